import pytest

import grader
from tests.sheets import ADALINE, ANSWERS, exercise, key, lecture, marked, mistakes, values, without

FORTY = lecture(epochs=2, epoch_error="none")


def items(result):
    return {item.code: item.amount for item in result.items}


@pytest.mark.parametrize(
    ("name", "score"),
    [
        ("right.csv", 1),
        ("carried-slip.csv", 0.7 + 0.3 * 8 / 9),
        ("bias-left-out.csv", 0.75),
        ("slides.yaml", 0.4 * 7 / 12 + 0.15 * 8 / 12 + 0.3 * 11 / 15 + 0.15 * 11 / 30),
    ],
)
def test_the_manuals_examples(name, score):
    assert grader.grade(lecture(), ANSWERS / name).score == pytest.approx(score)


def test_shares_are_scaled_to_the_skills_that_are_present():
    expected = {"sums": 40 / 85, "outputs": 15 / 85, "updates": 30 / 85}
    assert items(grader.grade(FORTY, key(FORTY))) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("shares", "sums"),
    [
        ({"sums": 50, "outputs": 10, "updates": 40}, 0.5),
        ({"sums": "1/2", "updates": 0.5}, 0.5),
        ({"sums": 60}, 0.5),
    ],
)
def test_the_spec_changes_the_shares(shares, sums):
    changed = lecture(marking={"shares": shares}, points=8)
    result = grader.grade(changed, {id: v for id, v in key(changed).items() if id.endswith(".s")})
    assert items(result)["sums"] == pytest.approx(sums)
    assert result.points == pytest.approx(8 * result.score)


def test_the_spec_changes_the_cost_of_a_misconception():
    lenient = lecture(marking={"misconception": "1/10"})
    assert grader.grade(lenient, ANSWERS / "bias-left-out.csv").score == pytest.approx(0.9)


def test_the_plain_score_stands_where_it_is_higher():
    strict = lecture(marking={"misconception": 1})
    result = grader.grade(strict, ANSWERS / "bias-left-out.csv")
    assert result.score == pytest.approx(
        sum(map(items(result).get, ("outputs", "updates", "checks")))
    )
    assert (result.score > 0.3, result.status) == (True, "graded")


def test_one_slip_costs_little_whatever_the_shares():
    lopsided = lecture(marking={"shares": {"checks": 100}}, ask=["s", "w1", "error"])
    result = grader.grade(lopsided, key(lopsided) | {"1.error": "4"})
    assert result.score == pytest.approx(0.85)
    assert items(result)["one_slip"] == pytest.approx(0.85 - 2 / 3)


def test_a_copy_earns_nothing_and_a_wrong_one_costs_an_update():
    assert grader.grade(FORTY, {"1.1.w1": "2", "1.1.w2": "3", "1.1.b": "3"}).score == 0
    result = grader.grade(FORTY, key(FORTY) | {"1.1.w1": "77"})
    assert items(result)["updates"] == pytest.approx(30 / 85 * 12 / 13)


def test_work_cut_short_is_scaled_and_goes_to_review():
    spec = lecture(stop={"tolerance": 1})
    sheet = without(key(spec), "2.", "3.", "final") | {"1.error": "0.5", "1.stop": "yes"}
    result = grader.grade(spec, sheet)
    assert result.score == pytest.approx((1 - 0.15 / 10) * 4 / 8)
    assert (marked(result, "wrong"), result.status) == (["1.error"], "review")


def test_unfinished_work_keeps_its_share():
    result = grader.grade(FORTY, without(key(FORTY), "2.", "final"))
    assert result.score == pytest.approx((40 / 2 + 15 / 2 + 30 * 3 / 12) / 85)
    assert result.status == "graded"


def test_zeros_with_the_targets_go_to_review():
    targets = {"1": "1", "2": "-1", "3": "1", "4": "-1"}
    sheet = {id: targets[id[2]] if id.endswith("y") else "0" for id in without(key(FORTY), "final")}
    result = grader.grade(FORTY, sheet)
    assert (result.score <= 0.2, result.status) == (True, "review")


def test_zeros_earn_little_where_the_key_starts_from_zeros():
    samples = [{"x": [0, 1], "target": -1}] * 3 + [{"x": [1, 1], "target": 1}]
    from_zeros = lecture(samples=samples, weights=[0, 0], bias=0, epochs=1)
    assert grader.grade(from_zeros, dict.fromkeys(key(from_zeros), "0")).score <= 0.2


def test_an_exercise_that_asks_only_for_unchanged_values_still_runs_from_0_to_1():
    idle = lecture(weights=[-4, 4], bias=2, ask=["final.w1"])
    assert [grader.grade(idle, sheet).score for sheet in ({"final.w1": "-4"}, {})] == [1, 0]


class TestRounding:
    @pytest.mark.parametrize(
        ("written", "verdict"), [("0.16", "wrong"), ("0.17", "correct"), ("0.18", "wrong")]
    )
    def test_an_exact_value_allows_no_neighbour(self, written, verdict):
        adaline = exercise(ADALINE, decimals=2)
        assert "1.1.w1" in marked(
            grader.grade(adaline, key(adaline) | {"1.1.w1": written}), verdict
        )

    @pytest.mark.parametrize(
        ("written", "verdict"), [("0.29", "correct"), ("0.292", "correct"), ("0.28", "wrong")]
    )
    def test_significant_digits(self, written, verdict):
        tanh = exercise(ADALINE, activation="tanh", significant=2)
        assert "1.1.y" in marked(grader.grade(tanh, key(tanh) | {"1.1.y": written}), verdict)

    def test_a_sum_that_rounds_to_zero_may_give_either_output(self):
        close = lecture(samples=[{"x": [1], "target": 1}], weights=[0.004], bias=None, decimals=2)
        for y in ("1", "-1"):
            assert marked(grader.grade(close, {"1.1.s": "0.00", "1.1.y": y}), "wrong") == []

    def test_short_values_are_told_once(self):
        tanh = exercise(ADALINE, activation="tanh", decimals=4)
        short = {id: values(tanh)[id][:4] for id in ("1.1.y", "1.2.y")}
        result = grader.grade(tanh, key(tanh) | short)
        assert mistakes(result) == [("slip", "too_coarse", ["1.1.y", "1.2.y"])]

    def test_a_weight_that_rounding_leaves_unchanged_may_be_left_out(self):
        keys = {"samples": [{"x": [3], "target": -1}], "weights": [2], "learning_rate": 0.25}
        saturated = exercise(ADALINE, activation="tanh", bias=None, decimals=2, **keys)
        sheet = {"1.1.s": "6", "1.1.y": "0.99", "1.1.e": "-1.99"}
        assert grader.grade(saturated, sheet).score == 1

    def test_a_rounded_product_added_to_an_endless_given(self):
        samples = [{"x": [-1, 3], "target": 1}, {"x": [-2, -1], "target": -1}]
        keys = {"weights": [2, "-1/7"], "bias": None, "learning_rate": "1/3", "decimals": 2}
        sheet = {"1.1.w1": "1.67", "1.1.w2": "0.85", "1.1.check_s": "0.87"}
        assert marked(grader.grade(lecture(samples=samples, **keys), sheet), "wrong") == []

    @pytest.mark.parametrize(("off", "status"), [("0.2", "review"), ("30", "graded")])
    def test_worst_case_rounding_over_unwritten_steps_hides_no_slip(self, off, status):
        distant = exercise(ADALINE, epochs=6, decimals=2, ask=["final.w1", "final.w2"])
        sheet = key(distant)
        sheet["final.w1"] = str(round(float(sheet["final.w1"]) + float(off), 2))
        result = grader.grade(distant, sheet)
        assert (marked(result, "wrong"), result.status) == (["final.w1"], status)

"""Sheets that avoid calculating, and right work with other digits or conventions than asked."""

from pathlib import Path

import pytest

import grader
from grader.engine.precision import Precision
from tests.contract.student import Habit, Student
from tests.marking.cases import FOUR_STEPS, KEY, LECTURE, codes, one_input, only, step
from tests.sheets import exercise, key, lecture, marked, mistakes, without

SHEETS = Path(__file__).parent / "sheets"


def graded(name):
    return grader.grade(grader.load(SHEETS / name / "spec.yaml"), SHEETS / name / "work.yaml")


def typed(tmp_path, spec, text):
    (tmp_path / "work.txt").write_text(text, encoding="utf-8")
    return grader.grade(spec, tmp_path / "work.txt")


class TestZerosAndCopies:
    def test_zero_deltas_and_copied_weights_earn_what_empty_boxes_do(self):
        result = graded("backprop-zeros")
        forward = {m.id: m.text for m in result.marks if m.id[4:].startswith(("s", "y", "loss"))}
        assert (result.status, result.score) == ("graded", pytest.approx(0.3))
        assert result.score == grader.grade(result.exercise, forward).score
        assert "not charged" not in grader.render(result, "text")

    @pytest.mark.parametrize("name", ["qlearning-copied-rewards", "bayes-copied-likelihoods"])
    def test_copied_givens_are_no_wrong_rule(self, name):
        result = graded(name)
        assert (result.reason_codes, result.score <= 0.2) == (["too_little_calculation"], True)
        assert {mistake.kind for mistake in result.mistakes} == {"slip"}

    def test_decisions_alone_earn_a_fifth(self):
        assert graded("knn-decisions-only").score == pytest.approx(0.2)

    def test_an_epoch_of_copied_rows_earns_what_its_right_values_do(self):
        first = {id: value for id, value in KEY.items() if id.startswith("1.")}
        again = {"2" + id[1:]: value for id, value in first.items()}
        right = {id: value for id, value in again.items() if KEY[id] == value}
        result = grader.grade(LECTURE, first | again)
        assert result.score == grader.grade(LECTURE, first | right).score

    def test_the_keys_final_weights_do_not_vouch_for_a_copied_epoch(self):
        spec = grader.load("delta_rule/adaline")
        right = key(spec)
        copied = {id: right.get("1" + id[1:], v) if id[0] == "2" else v for id, v in right.items()}
        same = {id: value for id, value in copied.items() if value == right[id]}
        assert grader.grade(spec, copied).score == grader.grade(spec, same).score

    def test_calculation_under_a_wrong_rule_is_not_taken_for_copies(self):
        layer = {
            "weights": [[0.5, -0.4], [0.3, -0.6]],
            "threshold": [-0.5, -0.9],
            "activation": "relu",
        }
        spec = exercise(
            {"model": "forward_pass"}, samples=[[-3, 2], [2, 0], [1, 0]], layers=[layer]
        )
        rules = [rule for rule in spec.wrong_rules if rule.code == "bias_sign"]
        result = grader.grade(spec, Student(spec, rules=rules).work().answers)
        assert (codes(result), result.items[-1].code) == (["bias_sign"], "misconception")

    def test_a_lone_zero_that_saves_much_work_goes_to_a_person(self):
        ended = without(KEY, "2.error", "2.stop", "3.", "final")
        result = grader.grade(LECTURE, ended | {"2.error": 0, "2.stop": "yes"})
        assert result.reason_codes == ["slip_or_no_calculation"]
        assert result.score == grader.grade(LECTURE, ended).score

    def test_a_zero_with_calculation_after_it_is_an_ordinary_slip(self):
        result = grader.grade(FOUR_STEPS, key(FOUR_STEPS) | {"1.1.s": 0})
        assert (result.status, result.score) == ("graded", pytest.approx(1 - 40 / 85 / 4))


class TestOtherDigits:
    @pytest.mark.parametrize(
        "name", ["three-figures", "three-figures-inverse", "three-figures-knn"]
    )
    def test_three_significant_figures_are_one_charge(self, name):
        result = graded(name)
        assert (result.status, codes(result)) == ("graded", ["too_coarse"])
        assert 0.85 <= result.score < 1

    @pytest.mark.parametrize("goes_on_from_short", [False, True])
    def test_small_probabilities_at_two_decimals_are_one_charge(self, goes_on_from_short):
        fruit = grader.load("naive_bayes/fruit")
        habit = Habit(goes_on_from_short=goes_on_from_short)
        result = grader.grade(fruit, Student(fruit, habit, precision=Precision(2)).work().answers)
        assert (result.status, codes(result)) == ("graded", ["too_coarse"])
        assert 0.85 <= result.score < 1

    def test_decimals_and_significant_figures_may_be_mixed(self):
        spec = grader.load("gaussian_bayes/curved")
        ways = ("{:.2f}", "{:.3g}", "{:.5f}")
        numbers = [e for e in spec.key.events if e.asked and e.line.cell.kind.is_number]
        mixed = {e.id: ways[n % 3].format(float(e.result)) for n, e in enumerate(numbers)}
        result = grader.grade(spec, key(spec) | mixed)
        assert (codes(result), marked(result, "wrong")) == (["too_coarse"], [])

    def test_a_probability_above_one_is_never_rounding(self):
        assert mistakes(graded("posterior-above-one")) == [
            ("slip", "unexplained", ["classify.1.posterior1"])
        ]

    def test_but_it_may_follow_from_a_mistake(self):
        spec = grader.load("bayes/screening")
        sheet = step("classify.1", joint=(0.096, 0.034), evidence=0.064, posterior1=1.5)
        assert marked(grader.grade(spec, sheet), "follow_through") == ["classify.1.posterior1"]

    def test_digits_that_are_written_out_are_not_taken_as_rounded_away(self):
        classes = [
            {"name": n, "prior": 0.5, "likelihood": p} for n, p in (("A", 0.016), ("B", 0.006))
        ]
        spec = exercise({"model": "bayes"}, classes=classes, decimals=2)
        result = grader.grade(spec, key(spec) | {"classify.1.posterior1": 0})
        assert marked(result, "wrong") == ["classify.1.posterior1"]

    @pytest.mark.parametrize(("written", "is_short"), [("2.20", False), ("2.2", True)])
    def test_a_final_zero_is_a_digit(self, written, is_short):
        rows = {"samples": [[1, 1, 0, 0], [0, 0, 0, 1]], "learning_rate": 0.6, "decimals": 2}
        weights = [[0.2, 0.6, 0.5, 0.9], [0.8, 0.4, 0.7, 0.3]]
        spec = exercise({"model": "kohonen"}, weights=weights, **rows)
        result = grader.grade(spec, key(spec) | {"1.2.d2": written})  # it is 2.2768
        assert (marked(result, "wrong"), codes(result) == ["too_coarse"]) == (["1.2.d2"], is_short)

    def test_an_equation_in_fractions_beside_short_values(self):
        spec = grader.load("gaussian_bayes/curved")
        short = {
            e.id: f"{float(e.result):.2f}" for e in spec.key.events if e.kind == "discriminant"
        }
        boundary = ["1/3", "2/3", "1/7", "-2", "1/9", "5/7"]
        result = grader.grade(spec, key(spec) | short | {"final.boundary": boundary})
        assert marked(result, "wrong") == ["final.boundary"]

    def test_an_update_that_two_decimals_swallow_is_part_of_the_habit(self):
        spec = grader.load("backprop/logistic")
        numbers = [e for e in spec.key.events if e.asked and e.line.cell.kind.is_number]
        mixed = {e.id: f"{float(e.result):.{2 + 2 * (n % 2)}f}" for n, e in enumerate(numbers)}
        assert codes(grader.grade(spec, mixed)) == ["too_coarse"]

    def test_two_decimals_of_a_small_value_are_one_charge(self):
        classes = [
            {"name": n, "prior": 0.5, "likelihood": p} for n, p in (("A", 0.03), ("B", 0.97))
        ]
        spec = exercise({"model": "bayes"}, classes=classes, rule="ratio")
        result = grader.grade(spec, key(spec) | {"classify.1.ratio": "0.03"})
        assert (codes(result), result.score) == (["too_coarse"], 0.85)

    def test_whole_numbers_that_a_wrong_rule_gives_exactly_are_not_rounded(self):
        moves = [("A", 3, "D"), ("A", 2, "A"), ("B", 8, "A")]
        moves = [{"state": s, "action": "up", "reward": r, "next": n} for s, r, n in moves]
        spec = exercise({"model": "q_learning"}, moves=moves, terminal=["D"], discount=0.9)
        result = grader.grade(spec, {"1.1.q": 3, "1.2.q": 5, "1.3.q": 13})  # 4.7 and 12.23
        assert codes(result) == ["discount_left_out"]


class TestLinksOfALine:
    classes = (
        {"name": "a", "prior": 0.6, "likelihood": 0.23},
        {"name": "b", "prior": 0.4, "likelihood": 0.69},
    )
    spec = exercise(
        {"model": "bayes"}, classes=classes, language="pl", ask=["evidence", "posterior1"]
    )

    @pytest.mark.parametrize(
        ("end", "found"),
        [
            ("0,3333 = 33%", []),
            ("1/3 ≈ 0,33", []),
            ("0,33...", []),
            ("0,33…", []),
            ("0,(3)", []),
            ("0,33", ["too_coarse"]),
            ("1/3 = 0,57", ["unexplained"]),
            ("1/3 = 0,4", ["unexplained"]),
        ],
    )
    def test_the_most_precise_of_equal_links_counts(self, tmp_path, end, found):
        result = typed(tmp_path, self.spec, f"P(x) = 0,414\nP(a|x) = 0,138/0,414 = {end}\n")
        assert (result.status, codes(result)) == ("graded", found)

    def test_the_shorter_link_may_be_stated_again(self, tmp_path):
        lines = "P(x) = 0,414\nP(a|x) = 1/3 ≈ 0,33\nWynik\nP(a|x) = 0,33\n"
        assert typed(tmp_path, self.spec, lines).score == 1

    def test_going_on_from_the_shorter_link_is_one_charge(self):
        spec = exercise(
            {"model": "kmeans"}, samples=[[0], [0], [1], [9]], centres=[[1], [9]], rounds=2
        )
        distances = {"2.1.d1": "0.33", "2.2.d1": "0.33", "2.3.d1": "0.67", "2.4.d1": "8.67"}
        result = grader.grade(spec, key(spec) | {"1.m1_1": "1/3 ≈ 0.33"} | distances)
        assert mistakes(result) == [("slip", "too_coarse", [*distances])]


class TestOtherConventions:
    def test_the_error_with_the_other_sign_is_charged_once(self):
        result = graded("error-s-minus-d")
        assert (codes(result), marked(result, "wrong")) == (["other_convention"], [])
        assert (result.status, result.score) == ("graded", pytest.approx(1 - 0.3 / 22))

    def test_one_that_the_model_names_costs_no_more(self):
        spec = grader.load("backprop/logistic")
        rules = [rule for rule in spec.wrong_rules if rule.code == "delta_sign"]
        result = grader.grade(spec, Student(spec, rules=rules).work().answers)
        assert (codes(result), 0.85 <= result.score < 1) == (["delta_sign"], True)

    def test_a_slip_beside_it_is_still_found(self):
        first = graded("error-s-minus-d")
        sheet = {mark.id: mark.text for mark in first.marks if mark.text} | {"2.4.w1": "0.77"}
        result = grader.grade(first.exercise, sheet)
        assert (codes(result)[0], marked(result, "wrong")) == ("other_convention", ["2.4.w1"])

    def test_half_of_each_epochs_error_is_charged_once(self):
        first = graded("error-s-minus-d")
        halved = {
            f"{n}.error": f"{float(key(first.exercise)[f'{n}.error']) / 2:.2f}" for n in (1, 2)
        }
        result = grader.grade(first.exercise, key(first.exercise) | halved)
        assert mistakes(result) == [("slip", "other_convention", [*halved])]

    @pytest.mark.parametrize(
        "name", ["convolution/edges", "kmeans/plane", "knn/vote", "q_learning/corridor"]
    )
    def test_doubled_results_are_no_convention(self, name):
        spec = grader.load(name)
        numbers = [each for each in spec.key.events if each.asked and each.line.cell.kind.is_number]
        doubled = {each.id: f"{2 * float(each.result):.4f}" for each in numbers}
        result = grader.grade(spec, key(spec) | doubled)
        assert "other_convention" not in codes(result)
        assert result.status == "review" or result.score <= 0.75

    def test_doubled_sums_that_only_decide_are_one(self):
        spec = exercise(
            {"model": "forward_pass"},
            samples=[[1, 3], [4, 1], [2, 7]],
            layers=[{"weights": [[2, -3]], "bias": [1], "activation": "unipolar"}],
        )
        doubled = {id: 2 * int(value) for id, value in key(spec).items() if ".s" in id}
        assert mistakes(grader.grade(spec, key(spec) | doubled)) == [
            ("slip", "other_convention", [*doubled])
        ]

    @pytest.mark.parametrize(
        ("centres", "is_finished"), [([[1], [10]], True), ([[0], [10]], False)]
    )
    def test_k_means_may_stop_when_no_centre_moves(self, centres, is_finished):
        spec = exercise({"model": "kmeans"}, samples=[[0], [2], [9], [11]], centres=centres)
        result = grader.grade(spec, without(key(spec), "2.", "1.stop"))
        assert (result.status, result.score == 1) == ("graded", is_finished)


class TestWhatIsNotWritten:
    def test_a_sparse_sheet_that_agrees_with_the_key_skipped_no_update(self):
        spec = one_input(
            (0, -1), (3, 1), (2, -1), (-2, -1), weight=0, rule="error", at_zero="zero",
            epochs=None, epoch_error=None, stop={"max_epochs": 3},
        )  # fmt: skip
        ids = ["1.2.w1", "1.1.check_s", "1.3.check_s", "2.2.s", "2.3.check_y", "2.4.check_s"]
        result = grader.grade(spec, only(key(spec), [*ids, "3.2.check_s", "3.stop"]))
        assert (result.status, result.mistakes) == ("graded", [])

    def test_a_wrong_output_that_only_the_weights_show_is_one_slip(self):
        spec = lecture(ask=["w1", "w2", "b"], rule="error")
        sheet = Student(spec, slips={"1.1.y": lambda right, _: -right}).work().answers
        result = grader.grade(spec, sheet)
        assert mistakes(result) == [("slip", "unexplained", ["1.1.y"])]
        assert (result.status, 0.85 <= result.score < 1) == ("graded", True)

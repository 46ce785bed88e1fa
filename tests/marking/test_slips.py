import json

import pytest

import grader
from tests.sheets import ADALINE, LECTURE as SPEC, as_json, exercise, key, lecture, mistakes
from tests.simulated.rounding import Habit
from tests.simulated.student import work

LECTURE = lecture()


def mistake_after(changes, exercise=LECTURE):
    (mistake,) = as_json(grader.grade(exercise, key(exercise) | changes))["mistakes"]
    return mistake


@pytest.mark.parametrize(
    ("id", "written", "code", "words"),
    [
        ("2.3.s", "16", "sign", "sign of the result"),
        ("2.3.s", "8", "sign", "sign of x₁·w₁"),
        ("2.3.s", "-6", "digit", "digit is missing"),
        ("2.3.s", "-61", "digit", "swapped"),
        ("2.3.s", "-1.6", "digit", "decimal point"),
        ("2.3.s", "-11", "term_dropped", "without the term x₂·w₂"),
        ("2.3.s", "-7", "wrong_operand", "−1 in place of w₁"),
        ("2.3.s", "-13", "wrong_operand", "neighbouring row"),
        ("1.2.s", "12", "bias_left_out", "b was left out"),
        ("1.3.s", "24", "stale_weights", "epoch's first weights"),
        ("1.2.b", "3", "bias_not_updated", "b was not updated"),
        ("1.2.w1", "2", "update_skipped", "old value was kept"),
        ("2.3.s", "-53", "unexplained", "you wrote −53. Nothing after it changed."),
        ("1.1.s", "9", "unexplained", "= 8; you wrote 9. Nothing"),
        ("1.2.s", "3 + 3·2 + 2·3 = 12", "unexplained", "the arithmetic slipped"),
        ("2.3.s", "1 + 3·(−4) + 5·(−1) = −6", "digit", "set up correctly, but a digit"),
        ("2.3.s", "3·(−4) + 5·(−1) = −17", "term_dropped", "without the term b"),
        ("2.3.s", "1 + 3·(−4) + 5·1 = −6", "sign", "sign of x₂·w₂"),
        ("2.3.s", "1 + 3·(−4) + 9·(−1) = −20", "wrong_operand", "put into x₂·w₂"),
    ],
)
def test_the_cause_of_one_wrong_number(id, written, code, words):
    mistake = mistake_after({id: written})
    assert (mistake["kind"], mistake["code"], mistake["at"]) == ("slip", code, [id])
    assert words in mistake["message"]


@pytest.mark.parametrize(
    ("weights", "code"),
    [((2, 3, 3), "update_skipped"), ((5, 5, 4), "update_sign"), ((-4, -1, 1), "other_rule")],
)
def test_three_weights_in_one_step_are_one_mistake(weights, code):
    ids = ["1.2.w1", "1.2.w2", "1.2.b"]
    mistake = mistake_after(dict(zip(ids, weights, strict=True)))
    assert (mistake["kind"], mistake["code"], mistake["at"]) == ("slip", code, ids)


def test_no_cause_is_named_when_two_fit():
    # 5 + 2·1 + 2·2 = 11 gives 7 without its last term, and with its middle one reversed.
    ambiguous = lecture(samples=[{"x": [2, 2], "target": 1}], weights=[1, 2], bias=5)
    assert mistake_after({"1.1.s": "7"}, ambiguous)["code"] == "unexplained"


def test_rules_that_explain_a_sheet_equally_are_all_listed_and_charged_once():
    # With every input −1, leaving the input out is the same as reversing the correction.
    keys = {"samples": [{"x": [-1], "target": 1}] * 3, "weights": [0.5], "bias": None}
    sheet = {"1.1.s": -0.5, "1.1.e": 1.5, "1.1.w1": 0.65, "1.2.s": -0.65, "1.2.e": 1.65}
    sheet |= {"1.2.w1": 0.815, "1.3.s": -0.815, "1.3.e": 1.815, "1.3.w1": 0.9965}
    result = grader.grade(exercise(ADALINE, **keys), sheet)
    assert {code for _, code, _ in mistakes(result)} == {"update_sign", "input_left_out"}
    assert result.score == 0.75
    assert all("equally well" in mistake["message"] for mistake in as_json(result)["mistakes"])


def test_a_right_sheet_is_never_diagnosed(monkeypatch):
    right = lecture()
    sheet = key(right)
    monkeypatch.setattr(type(right), "under", lambda *_: pytest.fail("the procedure was run again"))
    assert grader.grade(right, sheet).score == 1


@pytest.mark.parametrize(("t", "name", "copied"), [(2, "x1", 4), (4, "d", 1), (1, "d", -1)])
def test_a_given_miscopied_throughout_is_one_slip(tmp_path, t, name, copied):
    rows = [{"x1": s["x"][0], "x2": s["x"][1], "d": s["target"]} for s in SPEC["samples"]]
    rows[t - 1][name] = copied
    samples = [{"x": [row["x1"], row["x2"]], "target": row["d"]} for row in rows]
    own = key(lecture(samples=samples, epochs=3, epoch_error="none"))
    names = ["s", "y", "w1", "w2", "b"]
    table = [["epoch", "t", "x1", "x2", "d", *names]] + [
        [e, k, *row.values(), *(own[f"{e}.{k}.{n}"] for n in names)]
        for e in (1, 2, 3)
        for k, row in enumerate(rows, 1)
    ]
    (tmp_path / "a.csv").write_text("\n".join(",".join(map(str, row)) for row in table))
    result = grader.grade(lecture(epochs=3, epoch_error="none"), tmp_path / "a.csv")
    assert ([each.code for each in result.mistakes], result.status) == (
        ["given_miscopied"],
        "graded",
    )
    assert 0.85 <= result.score < 1


FOUR_SAMPLES = ADALINE | {
    "samples": [
        {"x": [1, 2], "target": 1},
        {"x": [2, -1], "target": -1},
        {"x": [-1, 1], "target": 1},
        {"x": [1, 1], "target": -1},
    ],
    "weights": [0.1, 0.2],
}


def test_one_slip_in_an_unwritten_sum_is_one_mistake():
    rows = [(0.14, 0.28, 0.14), (-0.29, 0.49, -0.07), (-0.32, 0.52, -0.04), (-0.44, 0.40, -0.16)]
    names = ["w1", "w2", "b"]
    sheet = {
        f"1.{t}.{n}": v for t, row in enumerate(rows, 1) for n, v in zip(names, row, strict=True)
    }
    result = grader.grade(exercise(FOUR_SAMPLES, decimals=2, ask=names), sheet)
    assert mistakes(result) == [("slip", "unexplained", ["1.2.w1", "1.2.w2", "1.2.b"])]
    assert result.score == pytest.approx(0.85)
    assert "e ≈ −2.15" in as_json(result)["mistakes"][0]["message"]


def test_a_wrong_rule_is_found_on_a_sheet_with_too_few_digits():
    sheet = work(
        FOUR_SAMPLES | {"decimals": 2}, rules=["update_sign"], habit=Habit("half_up", "short")
    )
    result = grader.grade(exercise(FOUR_SAMPLES), sheet.answers())
    assert [each.code for each in result.mistakes] == ["update_sign", "too_coarse"]
    assert 0.65 < result.score < 0.75


def test_values_that_need_no_rounding_show_no_habit_of_it():
    points = [[0, 3], [3, 4], [4, 0], [6, 8], [1, 0], [0, 2], [7, 0], [0, 8], [9, 0], [5, 5]]
    samples = [{"x": point, "target": "AB"[n % 2]} for n, point in enumerate(points)]
    knn = grader.loads(
        json.dumps({"model": "knn", "samples": samples, "classify": [[0, 0]], "k": 3})
    )
    result = grader.grade(knn, key(knn) | {"1.10.d": "7.079"})  # √50 is 7.071
    assert [(each.code, each.at) for each in result.mistakes] == [("unexplained", ["1.10.d"])]


def test_a_last_update_left_blank_costs_what_a_copy_of_the_old_weights_does():
    two = lecture(samples=SPEC["samples"][:2], epochs=1, epoch_error="none")
    blank = {"1.1.s": 8, "1.1.y": 1, "1.2.s": 15, "1.2.y": 1}
    results = [
        grader.grade(two, blank | old) for old in ({}, {"1.2.w1": 2, "1.2.w2": 3, "1.2.b": 3})
    ]
    assert results[0].score == results[1].score > 0.8
    assert mistakes(results[0]) == mistakes(results[1])

"""When a sheet counts as rounded throughout to fewer digits, and which values show it."""

import pytest

import grader
from tests.marking.cases import FOUR_SAMPLES, adaline, codes, one_input, step
from tests.sheets import exercise, key, lecture, marked, mistakes
from tests.simulated.rounding import Habit
from tests.simulated.student import work


def test_weights_that_are_copied_in_full_do_not_hide_the_habit():
    spec = one_input((1, 1), (2, 1), (3, 1), weight=0.2137, decimals=4)
    result = grader.grade(spec, key(spec) | {"1.1.s": 0.21, "1.2.s": 0.43, "1.3.s": 0.64})
    assert (codes(result), marked(result, "wrong")) == (["too_coarse"], [])


def test_a_sheet_whose_values_need_no_more_digits_is_not_coarse():
    spec = lecture(learning_rate=0.5)
    result = grader.grade(spec, key(spec) | {"1.1.s": "8.004"})
    assert (codes(result), marked(result, "wrong")) == (["unexplained"], ["1.1.s"])


def test_a_value_that_only_a_wrong_rule_changed_does_not_show_it():
    how = {"rules": ["bias_left_out"], "habit": Habit("half_up", "short")}
    sheet = work(FOUR_SAMPLES | {"decimals": 2}, **how).answers()
    result = grader.grade(exercise(FOUR_SAMPLES, decimals=4), sheet)
    assert codes(result) == ["bias_left_out", "too_coarse"]
    assert "1.1.s" not in result.mistakes[1].at  # 0.13 + 2·0.27 has no more digits


def test_a_change_that_the_rounding_swallows_is_part_of_the_habit():
    spec = adaline((1, 0.01, 1), weights=[0.37, 0.2], decimals=4)
    result = grader.grade(spec, step("1.1", s=0.37, e=0.63, w1=0.43, w2=0.2))
    assert mistakes(result) == [("slip", "too_coarse", ["1.1.s", "1.1.w1", "1.1.w2"])]


def test_a_miscopied_given_does_not_hide_the_sheets_own_precision():
    first, *rest = FOUR_SAMPLES["samples"]
    copied = FOUR_SAMPLES | {"decimals": 2, "samples": [first | {"x": [3, 2]}, *rest]}
    answers = work(copied, habit=Habit("half_up", "short")).answers() | {"1.1.x1": 3}
    result = grader.grade(exercise(FOUR_SAMPLES, decimals=4), answers)
    assert (result.status, "too_coarse" in [each.code for each in result.mistakes]) == (
        "graded",
        True,
    )


def test_rounding_over_unwritten_steps_is_never_a_final_misconception():
    samples = (0, -1), (-2, -1), (2, 1)
    keys = {"activation": "tanh", "learning_rate": 0.5, "epochs": 2, "decimals": 2, "ask": ["s"]}
    sums = zip(
        key(own := adaline(*samples, weights=[-0.2], **keys)),
        (0, 0.4, 1.92, 0, -1.92, 1.92),
        strict=True,
    )
    assert grader.grade(own, dict(sums)).status == "review"


@pytest.mark.parametrize("name", ["kmeans/plane", "apriori/shop", "roc/spam"])
def test_one_decimal_is_one_charge_where_values_repeat_or_end_in_zero(name):
    spec = grader.load(name)
    sheet = {
        each.id: f"{float(each.result):.1f}" if each.line.cell.kind.is_number else each.value
        for each in spec.key.events
        if each.asked
    }
    result = grader.grade(spec, sheet)
    assert (result.status, codes(result)) == ("graded", ["too_coarse"])

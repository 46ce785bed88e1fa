"""A wrong rule that shows in one step only, and when it is not blamed."""

import pytest

import grader
from tests.marking.cases import (
    FOUR_STEPS,
    adaline,
    codes,
    one_sum,
    step,
)
from tests.sheets import ADALINE, exercise, key, lecture, mistakes, without


@pytest.mark.parametrize(
    ("spec", "sheet", "code"),
    [
        # Each weight is just one off.
        (FOUR_STEPS, step("1.1", y=1, w1=3, w2=4, b=4), "update_always"),
        (FOUR_STEPS, step("1.2", w2=1, b=3), "bias_not_updated"),
        # The sum, 0.2 without the bias, is not written.
        (exercise(ADALINE, bias=0.3), step("1.1", e=0.8), "bias_left_out"),
        # η·e = 0.033 is rounded first, and 0.13 − 0.03·1 and 0.27 − 0.03·2 follow.
        (
            adaline((1, 2, 1), weights=[0.13, 0.27], decimals=2),
            step("1.1", e=0.33, w1=0.1, w2=0.21),
            "update_sign",
        ),
        (
            adaline((1, 3, 1), weights=[0.16, 0.17], decimals=2),
            step("1.1", e=0.33, w1=0.13, w2=0.08),
            "update_sign",
        ),
    ],
)
def test_the_rule_that_gives_the_steps_values_is_named(spec, sheet, code):
    assert codes(grader.grade(spec, sheet)) == [code]


@pytest.mark.parametrize(
    ("spec", "sheet"),
    [
        (FOUR_STEPS, step("1.2", s=15, b=3)),
        # Taking the output as 1 would make the error 0, and keep the weights too.
        (adaline((1, 1, 1), weights=[0.1, 0.2]), step("1.1", w1=0.1)),
        (adaline((1, 1, 1), weights=[0.1, 0.2]), step("1.1", w1=0.1, w2=0.2)),
        (adaline((1, 0, 1), weights=[0.1, 0.2]), step("1.1", w1=0.1, w2=0.2)),
    ],
)
def test_a_step_that_changes_no_weight_is_a_skipped_update_whatever_rule_fits(spec, sheet):
    assert codes(grader.grade(spec, sheet)) == ["update_skipped"]


@pytest.mark.parametrize(
    ("written", "skipped"),
    [
        ({"1.2.b": 2, "1.3.s": 23}, ["1.2.w1", "1.2.w2"]),  # 2 + 3·2 + 5·3
        ({"1.2.w2": 77, "1.2.b": 2, "1.3.s": 13}, ["1.2.w1"]),  # 2 + 3·2 + 5·1
    ],
)
def test_weights_that_are_left_out_and_not_updated_are_skipped(written, skipped):
    assert mistakes(grader.grade(FOUR_STEPS, written))[0] == ("slip", "update_skipped", skipped)


def test_too_few_digits_come_before_a_rule_that_happens_to_fit():
    # The error is 2.4. Taking the output as −1 would give 2 as well.
    result = grader.grade(adaline((1, 1), weights=[-1.4]), {"1.1.e": 2})
    assert codes(result) == ["too_coarse"]


def test_a_rule_for_sums_is_not_blamed_where_the_sum_is_written_and_right():
    # Without the bias the sum would be −6, and the output −1.
    result = grader.grade(one_sum([2], [-3], 10), step("1.1", s=4, y=-1))
    assert codes(result) == ["unexplained"]


def test_the_first_value_of_a_sheet_belies_a_rule_like_any_other():
    rows = [{"x": [1, 2], "target": 1}]
    weights = [[3, 4], [1, 1], [2, 1]]
    spec = exercise(
        {"model": "multiclass_perceptron"}, samples=rows, weights=weights, bias=[10, -20, -30]
    )
    result = grader.grade(spec, step("1.1", d1=21, d2=3, d3=4))  # only d₁ has its bias
    assert "bias_left_out" not in codes(result)


def test_a_rule_is_tried_on_the_operands_that_the_student_used():
    result = grader.grade(FOUR_STEPS, key(FOUR_STEPS) | {"1.1.w1": 77, "1.2.b": 3})
    assert codes(result) == ["unexplained", "bias_not_updated"]


def test_of_two_rules_that_give_several_values_one_is_named_and_the_other_is_its_rival():
    # With every input −1, leaving the input out is the same as reversing the correction.
    spec = adaline((-1, -1, 1), weights=[0.5, 0.2])
    (mistake,) = grader.grade(spec, step("1.1", e=1.7, w1=0.67, w2=0.37)).mistakes
    assert (mistake.code, len(mistake.rivals)) == ("update_sign", 1)


@pytest.mark.parametrize(
    ("further", "found"),
    [
        (step("2.2", w1=2, w2=3, b=3), ["update_sign"]),
        (step("2.1", w1=50, w2=70), ["unexplained"] * 2),
    ],
)
def test_in_an_epoch_that_was_not_asked(further, found):
    assert codes(grader.grade(FOUR_STEPS, key(FOUR_STEPS) | further)) == found


def test_no_rule_is_blamed_for_wild_values_just_past_the_keys_last_step():
    spec = adaline((1, 2, 3, 4, 1), weights=[0] * 4)  # the weights become 0.1·x, and then s = 3
    result = grader.grade(spec, step("2.1", e=-2, w1=50, w2=70))
    assert codes(result) == ["unexplained"] * 2


def test_nor_is_a_rule_under_which_the_value_does_not_exist():
    spec = grader.load("gaussian_bayes/sensor")
    result = grader.grade(spec, without(key(spec), "final.boundary") | {"final.root1": 7.77})
    assert codes(result) == ["unexplained"]


class TestOffTheKeysPath:
    """After a slip, the third output is wrong and is acted on, with the sign reversed."""

    sheet = without(key(FOUR_STEPS), "1.4", "final") | {"1.2.b": 77}
    sheet |= step("1.3", y=-1, w1=-4, w2=-4, b=1)

    def test_the_rule_is_tried_on_the_students_own_branch(self):
        assert codes(grader.grade(FOUR_STEPS, self.sheet))[-1] == "update_sign"

    def test_that_branch_is_not_kept_for_the_next_student(self):
        spec = lecture(epochs=1, epoch_error="none")
        grader.grade(spec, self.sheet)
        sheet = without(key(spec), "1.4", "final") | step("1.3", w1=2, w2=6, b=3)
        assert codes(grader.grade(spec, sheet)) == ["update_always"]

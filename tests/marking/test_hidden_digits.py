"""The digits that a student may have kept on the calculator, and where there are none."""

import pytest

import grader
from tests.marking.cases import (
    adaline,
    one_input,
    step,
    verdict,
)
from tests.sheets import exercise, key, lecture, marked


def is_accepted(spec, sheet, id):
    return verdict(grader.grade(spec, sheet), id) != "wrong"


class TestAnExerciseInWholeNumbers:
    spec = one_input((1, 1), (1000, 1), weight=5)

    def test_a_slip_hides_no_digits(self):
        assert not is_accepted(self.spec, {"1.1.w1": 0.123, "1.2.s": 123.5}, "1.2.s")

    def test_it_is_one_no_longer_if_the_student_chooses_a_fraction(self):
        spec = lecture(
            samples=[{"x": [x], "target": -1} for x in (1, 100)],
            weights="student",
            bias=None,
            epochs=1,
        )
        assert is_accepted(spec, {"start.w1": 0.1234, "1.2.s": -87.7}, "1.2.s")  # from −0.877

    def test_nor_is_it_one_if_only_the_keys_values_are_whole(self):
        # The key has the error 1 and the weight 1. After a slip, η·e is rounded to 0.078.
        assert is_accepted(adaline((10, 1), weights=[0]), step("1.1", e=0.777, w1=0.78), "1.1.w1")

    def test_nor_if_a_function_happens_to_give_a_whole_value(self):
        layers = [
            {"weights": [[0]], "activation": "tanh"},
            {"weights": [[100]], "activation": "linear"},
        ]
        spec = exercise({"model": "forward_pass"}, samples=[[1]], layers=layers)
        first, *_, last = (id for id in key(spec) if ".s" in id)
        assert is_accepted(spec, {first: 1, last: 76.2}, last)  # tanh 1 is 0.762


@pytest.mark.parametrize(
    ("first", "weight", "later_sum", "accepted"),
    [
        # 0.1 + 0.046 is 0.146, and 0.15 if the product is rounded.
        (0.1, 0.15, 14.6, True),
        (0.1, 0.15, 15.4, False),
        # 0.1234 + 0.046 is 0.1694, and 0.1734 if the product is rounded.
        (0.1234, 0.17, 17.34, True),
    ],
)
def test_a_sum_of_rounded_products_has_more_digits_only_if_a_given_has(
    first, weight, later_sum, accepted
):
    spec = adaline((1, round(first + 0.46, 4)), (100, 1), weights=[first], decimals=2)
    sheet = step("1.1", e=0.46, w1=weight) | {"1.2.s": later_sum}
    assert is_accepted(spec, sheet, "1.2.s") == accepted


def test_values_past_the_key_have_their_rounding_too():
    spec = adaline((3, 1), weights=[0.11], decimals=2)  # the weight becomes 0.311
    assert is_accepted(spec, step("2.1", s=0.93, e=0.07, w1=0.34), "2.1.w1")


def test_a_slip_at_the_end_of_a_long_sheet_is_found():
    spec = adaline((1, 0.5), (1, -0.5), weights=[0], learning_rate=1, epochs=60)
    assert marked(grader.grade(spec, key(spec) | {"final.w1": 77}), "wrong") == ["final.w1"]

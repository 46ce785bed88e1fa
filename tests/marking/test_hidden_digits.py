"""The digits that a student may have kept on the calculator, and where there are none."""

import pytest

import grader
from tests.marking.cases import (
    adaline,
    one_input,
    step,
    verdict,
)
from tests.sheets import exercise, key, lecture, marked, without
from tests.simulated.rounding import Habit
from tests.simulated.student import work


def is_accepted(spec, sheet, id):
    return verdict(grader.grade(spec, sheet), id) != "wrong"


class TestAnExerciseInWholeNumbers:
    spec = one_input((1, 1), (1000, 1), weight=5)

    def test_a_slip_hides_no_digits(self):
        assert not is_accepted(self.spec, {"1.1.w1": 0.123, "1.2.s": 123.5}, "1.2.s")

    def test_no_product_is_rounded(self):
        spec = lecture(samples=[{"x": [1, 1], "target": 1}] * 2, bias=None, epochs=1)
        sheet = step("1.1", w1=0.1239, w2=0.1239) | {"1.2.s": 0.246}
        assert not is_accepted(spec, sheet, "1.2.s")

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
        (0.1, 0.14, 14.9, False),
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


def test_in_significant_digits_it_has_more_where_the_products_differ_in_size():
    # 1.1·9.6 is rounded to 11, so the sum is 11.35 on the calculator, and the error 12 − 11.35.
    spec = adaline((9.6, 1, 12), weights=[1.1, 0.35], significant=2)
    assert is_accepted(spec, step("1.1", s=11, e=0.65), "1.1.e")


def test_values_past_the_key_have_their_rounding_too():
    spec = adaline((3, 1), weights=[0.11], decimals=2)  # the weight becomes 0.311
    assert is_accepted(spec, step("2.1", s=0.93, e=0.07, w1=0.31), "2.1.w1")  # η·e is cut to 0


def test_a_slip_at_the_end_of_a_long_sheet_is_found():
    spec = adaline((1, 0.5), (1, -0.5), weights=[0], learning_rate=1, epochs=100)
    assert marked(grader.grade(spec, key(spec) | {"final.w1": 77}), "wrong") == ["final.w1"]


class TestTheRootOfAWrittenEquation:
    # The boundary is −x + 41.886… = 0.
    line = exercise(
        {"model": "gaussian_bayes", "decimals": 2},
        classes=[
            {"name": "A", "prior": 0.8, "mean": 40, "variance": 1},
            {"name": "B", "prior": 0.2, "mean": 41, "variance": 1},
        ],
    )
    # The boundary is 0.125x² − 2.5x + 7.748 = 0, with the roots 3.83 and 16.2.
    curve = grader.load("gaussian_bayes/sensor")

    @pytest.mark.parametrize(
        ("boundary", "accepted"), [([-1, 41.89], False), ([-0.33, 13.96], True)]
    )
    def test_only_a_coefficient_that_was_scaled_may_hide_digits(self, boundary, accepted):
        sheet = step("final", boundary=boundary, root1=41.72)  # 13.96 / 0.3346
        assert is_accepted(self.line, sheet, "final.root1") == accepted

    def test_two_that_keep_their_exact_ratio_hide_none(self):
        sheet = key(self.curve) | step("final", boundary=[1, -20, 62], root2=15.9)
        assert not is_accepted(self.curve, sheet, "final.root2")

    def test_an_unwritten_equation_may_have_been_rounded(self):
        # b² − 4ac is cut to 2.37 and its root to 1.53, which gives 10 − 1.53 / 0.25.
        sheet = without(key(self.curve), "final.boundary") | {"final.root1": 3.88}
        assert is_accepted(self.curve, sheet, "final.root1")

    def test_with_nothing_written_before_it_that_root_is_not_simply_wrong(self):
        result = grader.grade(self.curve, {"final.root1": 3.88})
        assert verdict(result, "final.root1") == "correct" or result.status == "review"


def two_batches(activation, *samples, **keys):
    rows = [{"x": x, "target": target} for *x, target in samples]
    spec = {"model": "delta_rule", "mode": "batch", "epochs": 2}
    return spec | {"activation": activation, "samples": rows} | keys


@pytest.mark.parametrize(
    ("spec", "ask", "habit"),
    [
        (
            two_batches("tanh", (1, 1), (-1, -1), weights=[0.5], learning_rate=0.25, decimals=2),
            ["final.w1"],
            Habit("cut", "calculator", "rate_first"),
        ),
        (
            two_batches("bipolar_sigmoid", (1, 1, -1), (-1, 1, 1), weights=[0.3, 0])
            | {"learning_rate": 0.25, "significant": 2},
            ["s"],
            Habit("half_even", "short"),
        ),
        (
            two_batches("sigmoid", (-2, -2, 0), (0, -1, 1), (0, 2, 0), weights=[-0.1, 0.3])
            | {"bias": 0.2, "learning_rate": 0.5, "epoch_error": "running", "significant": 2},
            None,
            Habit("half_even", "mixed"),
        ),
    ],
    ids=["always cut", "only results rounded", "unchanged weights left out"],
)
def test_honest_rounding_may_drift_over_values_that_are_not_written(spec, ask, habit):
    sheet = work(spec, habit=habit).answers(["unchanged"], ask)
    result = grader.grade(exercise(spec, ask=ask), sheet)
    assert (result.score, result.status) == (1, "graded")


class TestASlopeTimesAYear:
    """The slope is 61/38.8 = 1.5722, and the digits that 1.57 hides are worth 4.4 in 2015."""

    spec = exercise(
        {"model": "least_squares"},
        x=[2015, 2016, 2018, 2019, 2023],
        y=[12, 15, 14, 19, 25],
        residuals=True,
        decimals=2,
    )

    @pytest.mark.parametrize(
        ("line", "fitted"),
        [
            ({"slope": "1.57", "intercept": "-3155.94"}, "11.97"),  # from the calculator
            ({"slope": "1.57", "intercept": "-3155.94"}, "7.61"),  # from what is written
            ({"slope": "1.57", "intercept": "-3151.57"}, "11.98"),
        ],
    )
    def test_either_number_may_be_used(self, line, fitted):
        sheet = {f"line.{name}": value for name, value in line.items()} | {"fit.1.y_hat": fitted}
        assert is_accepted(self.spec, sheet, "fit.1.y_hat")

    def test_a_value_between_the_two_goes_to_a_person(self):
        sheet = {"line.slope": "1.57", "line.intercept": "-3155.94", "fit.1.y_hat": "9.50"}
        result = grader.grade(self.spec, key(self.spec) | sheet)
        assert marked(result, "wrong") == ["fit.1.y_hat"]
        assert result.reason_codes == ["unwritten_rounding"]


@pytest.mark.parametrize(("mean", "is_right"), [("40", True), ("0", False), ("20", False)])
def test_a_given_ninth_is_not_rounded_to_nothing(mean, is_right):
    image = [[10, 20, 35], [52, 60, 71], [90, 14, 11]]
    spec = exercise({"model": "convolution"}, input=image, kernel=[["1/9"] * 3] * 3, decimals=0)
    assert is_accepted(spec, {"s1_1": mean}, "s1_1") == is_right

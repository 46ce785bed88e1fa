"""The range of an expression whose operands, or whose intermediate results, are rounded."""

import pytest

from grader.engine.equations import Coefficient
from grader.engine.events import Line
from grader.engine.expressions import ABS, NORMAL_CDF, Call, Extreme, Given, Pi, constant
from grader.engine.numbers import Number, UndefinedError
from grader.engine.precision import Precision
from grader.marking.ranges import hull, range_of, unrounded

A, B = (Line(index, "", (), None, constant(0), None) for index in (0, 1))


def span(low, high):
    return Number(low), Number(high)


def given(text):
    return Given(Number(text))


def to_one_decimal(ends):
    return hull([*ends, *(short for end in ends for short in Precision(1).short_forms(end))])


@pytest.mark.parametrize(
    ("expr", "a", "b", "result"),
    [
        (A - B, (1, 2), (10, 20), (-19, -8)),
        (A * B, (2, 3), (5, 7), (10, 21)),
        (A * B, (2, 3), (-7, -5), (-21, -10)),
        (A / B, (6, 12), (2, 3), (2, 6)),
        (A / B, (6, 12), ("1/3", "1/2"), (12, 36)),
        (A / B, (6, 12), (-3, -2), (-6, -2)),
        (A**2, ("-1/2", "1/3"), (0, 0), (0, "1/4")),
        (A**2, ("1/2", 3), (0, 0), ("1/4", 9)),
        (A**2, (-3, -2), (0, 0), (4, 9)),
        (Call(ABS, A), (-3, 2), (0, 0), (0, 3)),
        (Extreme([A, B], greatest=True), (1, 4), (2, 3), (2, 4)),
        (Extreme([A, B], greatest=False), (1, 4), (2, 3), (1, 3)),
    ],
)
def test_the_range_is_that_of_all_the_operands_values(expr, a, b, result):
    assert range_of(expr, {0: span(*a), 1: span(*b)}, unrounded) == span(*result)


@pytest.mark.parametrize("divisor", [(0, 1), (-1, 0), (-1, 1)])
def test_a_divisor_that_may_be_zero_gives_no_range(divisor):
    with pytest.raises(UndefinedError):
        range_of(A / B, {0: span(1, 1), 1: span(*divisor)}, unrounded)


@pytest.mark.parametrize(
    ("expr", "result"),
    [
        (given("0.26"), ("0.26", "0.26")),  # a given is shortened only if it never ends
        (given("2/3"), ("0.6", "0.7")),
        ((given("0.2") + given("0.06")) * given("10"), (2, 3)),  # a bracket may be rounded
        (given("0.26") * given("10"), ("2.6", "2.6")),
        (given("1") / given("4"), ("0.2", "0.3")),
    ],
)
def test_what_may_be_rounded_on_the_way(expr, result):
    assert range_of(expr, {}, to_one_decimal) == span(*result)


def test_pi_may_be_rounded():
    assert range_of(Pi(), {}, to_one_decimal) == (Number("3.1"), Pi().evaluate({}))


@pytest.mark.parametrize("factors", ["0.5 0.5 10", "0.5 10 0.5", "10 0.5 0.5", "10 1 0.5 0.5"])
def test_any_two_factors_may_be_multiplied_and_rounded_first(factors):
    product, *others = map(given, factors.split())
    for factor in others:
        product *= factor
    assert range_of(product, {}, to_one_decimal) == (2, 3)  # 0.25 is cut to 0.2, or rounded to 0.3


def test_a_printed_table_is_read_at_the_rows_on_either_side():
    # Tables have Φ(1.23) = 0.8907 (0.89065… cut off is 0.8906) and Φ(1.24) = 0.8925.
    low, high = range_of(Call(NORMAL_CDF, given("1.236")), {}, unrounded)
    assert (low, float(high)) == (Number("0.8906"), pytest.approx(0.89251, abs=1e-5))


def test_a_coefficient_ranges_from_the_equations_least_to_its_greatest():
    least, greatest = (1, 20, 300), (2, 21, 301)
    assert range_of(Coefficient(A, 1, None), {0: (least, greatest)}, unrounded) == (20, 21)

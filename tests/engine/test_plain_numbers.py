"""Plain Python numbers mix with quantities, as a model's author would write them."""

import math

import pytest

from grader.engine.events import Line
from grader.engine.expressions import COS, SIN, Call, Given
from grader.engine.numbers import Number, UndefinedError, power
from grader.marking.ranges import range_of, unrounded

X = Given(3)


@pytest.mark.parametrize(
    ("expr", "value"),
    [
        (2 * X + 0.1, "61/10"),
        (1 - X / 2, "-1/2"),
        (1 / X, "1/3"),
        (sum([X, X, 1]), "7"),
        (math.prod([X, X]), "9"),
        (2**X, "8"),
        (X**-2, "1/9"),
        ((X + 1) ** 0.5, "2"),
    ],
)
def test_arithmetic_is_exact(expr, value):
    assert expr.evaluate({}) == Number(value)


@pytest.mark.parametrize(("base", "exponent"), [(0, "-1"), (-8, "1/2"), (9, "1000000000")])
def test_a_power_without_a_value_is_refused_at_once(base, exponent):
    with pytest.raises(UndefinedError):
        power(Number(base), Number(exponent))


@pytest.mark.parametrize(("function", "reference"), [(SIN, math.sin), (COS, math.cos)])
@pytest.mark.parametrize(("low", "high"), [(0, 1), (1, 2), (-1, 1), (3, 5), (-9, 9), (-5, -4)])
def test_a_waves_range_has_its_peaks(function, reference, low, high):
    line = Line(0, "x", (), None, X, None)
    found = range_of(Call(function, line), {0: (Number(low), Number(high))}, unrounded)
    sampled = [reference(low + (high - low) * step / 5000) for step in range(5001)]
    assert [float(end) for end in found] == pytest.approx([min(sampled), max(sampled)], abs=1e-5)

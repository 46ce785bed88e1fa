import math
import random
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import gmpy2
import pytest

from grader.engine import numbers
from grader.engine.numbers import Number
from grader.engine.precision import Precision


def test_rounding_and_cutting_agree_with_the_decimal_module():
    rng = random.Random(1)
    for _ in range(500):
        value = Decimal(rng.randint(-99_999, 99_999)).scaleb(-rng.randint(0, 5))
        places = rng.randint(0, 3)
        expected = [
            value.quantize(Decimal(10) ** -places, way) for way in (ROUND_HALF_UP, ROUND_DOWN)
        ]
        found = Precision(places).short_forms(numbers.from_decimal(f"{value:f}"))
        assert [Decimal(numbers.spell(short)) for short in found] == expected


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [("419.5675", 3, "419.568"), ("-0.001", 2, "0.00"), ("-2.5", 0, "-3"), ("0.05", 3, "0.050")],
)
def test_halves_go_away_from_zero_and_zero_has_no_sign(value, places, text):
    assert numbers.fixed(numbers.from_decimal(value), places) == text


@pytest.mark.parametrize(
    ("value", "text"), [(Number(1, 3), "1/3"), (Number(-1, 8), "-0.125"), (Number(16), "16")]
)
def test_exact_values_are_spelled_exactly(value, text):
    assert numbers.spell(value) == text


@pytest.mark.parametrize(
    ("value", "short"), [("0.012345", "0.0123"), ("99950", "100000"), ("0", "0")]
)
def test_significant_digits(value, short):
    assert numbers.spell(Precision(3, significant=True).round(numbers.from_decimal(value))) == short


@pytest.mark.parametrize(
    ("ours", "reference"),
    [
        (numbers.exp, math.exp),
        (numbers.tanh, math.tanh),
        (numbers.ln, math.log),
        (numbers.sqrt, math.sqrt),
    ],
)
def test_functions_agree_with_the_math_module(ours, reference):
    for tenths in range(1, 60, 7):
        assert float(ours(Number(tenths, 10))) == pytest.approx(reference(tenths / 10), rel=1e-14)


def test_a_callers_gmpy2_settings_change_nothing():
    usual = numbers.exp(Number(1, 3)), numbers.bounded(Number(1, 3**100))
    with gmpy2.context(precision=8):
        assert (numbers.exp(Number(1, 3)), numbers.bounded(Number(1, 3**100))) == usual


def test_a_long_fraction_is_rounded_to_128_bits():
    long = Number(2**200 + 1, 3**120)
    short = numbers.bounded(long)
    assert short.numerator.bit_length() <= 128
    assert 0 < abs(short / long - 1) < Fraction(1, 2**127)


def test_values_out_of_bounds_raise():
    with pytest.raises(numbers.DivergedError):
        numbers.bounded(Number(-(10**30) - 1))
    with pytest.raises(numbers.UndefinedError):
        numbers.ln(Number(0))

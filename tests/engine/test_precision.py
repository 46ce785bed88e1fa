"""Units of the last place, the bounds of numbers, and how inexact ones are spelled."""

import pytest

from grader.engine import numbers
from grader.engine.numbers import TIE, Number
from grader.engine.precision import Precision

DECIMALS, SIGNIFICANT = Precision(2), Precision(2, significant=True)


@pytest.mark.parametrize(
    ("value", "unit"),
    [("0.1", "0.01"), ("0.099", "0.001"), ("-0.099", "0.001"), ("1", "0.1"), ("-250", "10")],
)
def test_the_unit_of_significant_digits_follows_the_value(value, unit):
    assert SIGNIFICANT.unit(Number(value)) == Number(unit)


def test_no_visible_number_is_close_to_zero_in_significant_digits():
    assert not SIGNIFICANT.close(Number(1, 10**20), Number(0))
    assert SIGNIFICANT.close(Number(0), TIE / 2)


@pytest.mark.parametrize(
    ("written", "right", "agrees"),
    [
        (Number("0.17"), Number("0.174"), True),
        (Number("0.18"), Number("0.174"), True),
        (Number("0.18"), Number("0.17"), False),
        (Number("0.16"), Number("0.17"), False),
        ("yes", "yes", True),
        ("yes", Number(1), False),
        (Number(1), "yes", False),
    ],
)
def test_numbers_agree_within_less_than_a_unit_and_words_exactly(written, right, agrees):
    assert DECIMALS.agrees(written, right) == agrees


@pytest.mark.parametrize(
    ("value", "decimals", "significant"),
    [("0.012", 3, 2), ("-0.012", 3, 2), ("1200", 0, 2), ("10.5", 1, 3), ("1/3", None, None)],
)
def test_the_digits_that_a_value_shows(value, decimals, significant):
    shown = [precision.digits_in(Number(value)) for precision in (DECIMALS, SIGNIFICANT)]
    assert shown == [decimals, significant]


def test_whole_numbers_are_rounded_only_to_significant_digits():
    assert [precision.round(Number(125)) for precision in (DECIMALS, SIGNIFICANT)] == [125, 130]


def test_the_bounds_themselves_are_kept_exactly():
    for value in (Number(10**30), Number(1, 10**40)):
        assert numbers.bounded(value) == value
    assert numbers.bounded(Number(1, 10**40 + 1)) != Number(1, 10**40 + 1)


def test_a_saturated_logistic_function_still_has_a_value():
    assert 0 < 1 / (1 + numbers.exp(Number(10**6))) < TIE


@pytest.mark.parametrize(
    ("value", "sign"), [(TIE, 0), (-TIE, 0), (2 * TIE, 1), (-2 * TIE, -1), (Number(-3), -1)]
)
def test_the_sign_ignores_inexactness(value, sign):
    assert numbers.sign(value) == sign


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Number(1, 8), "0.125"),
        (Number(2, 3), "0." + "6" * 19 + "7"),
        (Number(20, 3), "6." + "6" * 18 + "7"),
        (Number(10**12, 3), "3" * 12 + "." + "3" * 13),
        (Number(1, 3 * 10**19), "0." + "0" * 19 + "3" * 20),
        (Number(1, 3 * 10**20), "3." + "3" * 19 + "e-21"),
        (Number("0.1" + "0" * 19 + "1"), "0.1" + "0" * 19),
    ],
)
def test_an_inexact_value_is_spelled_to_twenty_digits_and_at_least_thirteen_places(value, text):
    assert numbers.spell(value, exact=False) == text


@pytest.mark.parametrize(
    ("value", "decimals", "significant"), [("0.012", 2, 3), ("250", 2, -1), ("0", 2, 1)]
)
def test_the_last_place_that_is_asked(value, decimals, significant):
    places = [precision.places(Number(value)) for precision in (DECIMALS, SIGNIFICANT)]
    assert places == [decimals, significant]

"""Exact rational numbers, kept bounded. The only module that touches gmpy2."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import gmpy2

from grader.errors import Message

if TYPE_CHECKING:
    # gmpy2 has no type stubs, and its rationals behave as Fraction does.
    from fractions import Fraction as Number
else:
    from gmpy2 import mpq as Number

__all__ = ["Number"]

ZERO = Number(0)
ONE = Number(1)
HALF = Number(1, 2)
TEN = Number(10)

LARGEST = Number(10**30)
TIE = Number(1, 10**30)
LARGEST_DENOMINATOR = 10**40
LONGEST_EXACT_POWER = 1200  # in bits
DIVIDES_BY_ZERO = Message("it divides by zero")
PRINTED_DIGITS = 20
LEAST_PRINTED_PLACES = 13  # one more than any exercise may ask for

# A private context, so that no caller's gmpy2 settings can change a trace.
_REALS = gmpy2.context(precision=128, emin=-1000, emax=1000)


class UndefinedError(ArithmeticError):
    """A calculation has no value. Its message, if any, says why, as in "it divides by zero"."""


class DivergedError(UndefinedError):
    """A value grew past LARGEST."""


def bounded(value: Number) -> Number:
    """The value itself, or its nearest 128-bit number once the fraction is too long."""
    if abs(value) > LARGEST:
        raise DivergedError(Message("it grows past 10^30"))
    if value.denominator > LARGEST_DENOMINATOR:
        return Number(gmpy2.mpfr(value, context=_REALS))
    return value


def as_number(value: "Number | int | float") -> Number:
    """A plain Python number, exactly as it was typed: 0.1 is one tenth."""
    return Number(repr(float(value))) if isinstance(value, float) else Number(value)


def _correctly_rounded(name: str, undefined: str = "") -> Callable[..., Number]:
    function = getattr(_REALS, name)

    def apply(*values: Number) -> Number:
        result = function(*[gmpy2.mpfr(value, context=_REALS) for value in values])
        if not gmpy2.is_finite(result):
            raise UndefinedError(undefined)
        return Number(result)

    return apply


_exp = _correctly_rounded("exp")
_EXP_LIMIT = Number(600)
tanh = _correctly_rounded("tanh")
_NO_LOGARITHM = Message("it takes the logarithm of a number that is not above zero")
ln = _correctly_rounded("log", _NO_LOGARITHM)
log2 = _correctly_rounded("log2", _NO_LOGARITHM)
log10 = _correctly_rounded("log10", _NO_LOGARITHM)
sqrt = _correctly_rounded("sqrt", Message("it takes the square root of a negative number"))
sin = _correctly_rounded("sin")
cos = _correctly_rounded("cos")
_real_power = _correctly_rounded(
    "pow", Message("it has a power that is too large, or not a real number")
)
_erfc = _correctly_rounded("erfc")
PI = Number(_REALS.const_pi())


def exp(value: Number) -> Number:
    """eˣ, held finite so that a saturated logistic function still has a value."""
    return _exp(min(value, _EXP_LIMIT))


def power(base: Number, exponent: Number | int) -> Number:
    """Exact for a whole exponent, unless the result would have hundreds of digits."""
    if exponent < 0 and not base:
        raise UndefinedError(DIVIDES_BY_ZERO)
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent.denominator == 1 and bits * abs(exponent.numerator) <= LONGEST_EXACT_POWER:
        return base ** int(exponent)
    return _real_power(base, exponent)


def floor(value: Number) -> Number:
    """A value that ties with a whole number counts as that number, as √2·√2 does."""
    return Number((value + TIE) // 1)


def ceil(value: Number) -> Number:
    return -floor(-value)


def normal_cdf(value: Number) -> Number:
    """Φ, the distribution function of the standard normal law."""
    return _erfc(-value * sqrt(HALF)) / 2


def sign(value: Number) -> Number:
    return ZERO if abs(value) <= TIE else ONE if value > 0 else -ONE


def from_decimal(digits: str) -> Number:
    """Read digits with an optional ASCII sign and decimal point."""
    whole, _, fraction = digits.partition(".")
    return Number(int(whole + fraction), 10 ** len(fraction))


def magnitude(value: Number) -> int:
    """The power of ten of the first significant digit; 0 for zero."""
    if not value:
        return 0
    size = abs(value)
    estimate = len(str(size.numerator)) - len(str(size.denominator))
    return estimate if size >= TEN**estimate else estimate - 1


def decimal_places(value: Number) -> int | None:
    """How many places write the value exactly; None if its decimals never end."""
    if value.denominator == 1:
        return 0
    rest, twos = gmpy2.remove(value.denominator, 2)
    rest, fives = gmpy2.remove(rest, 5)
    return int(max(twos, fives)) if rest == 1 else None


def cut(value: Number, unit: Number) -> Number:
    """Drop the digits below `unit`. As on a calculator, √1.7956 is 1.34 and not 1.3399…"""
    return int(value / unit + (TIE if value > 0 else -TIE)) * unit


def rounded(value: Number, unit: Number) -> Number:
    """Round to a multiple of `unit`, halves away from zero."""
    return int(value / unit + (HALF if value > 0 else -HALF)) * unit


def fixed(value: Number, places: int) -> str:
    """The value with exactly this many decimals, and never a negative zero."""
    scaled = int(rounded(value * 10**places, ONE))
    digits = str(abs(scaled)).rjust(places + 1, "0")
    minus = "-" if scaled < 0 else ""
    return f"{minus}{digits[:-places]}.{digits[-places:]}" if places else minus + digits


def spell(value: Number, *, exact: bool = True) -> str:
    """A decimal or a fraction; or, for an inexact value, its first PRINTED_DIGITS digits."""
    if value.denominator == 1:
        return str(value)
    places = decimal_places(value)
    if not exact and (places is None or places > PRINTED_DIGITS):
        power = magnitude(value)
        if power < -PRINTED_DIGITS:
            return f"{fixed(value / TEN**power, PRINTED_DIGITS - 1)}e{power}"
        return fixed(value, max(LEAST_PRINTED_PLACES, PRINTED_DIGITS - 1 - power))
    return str(value) if places is None else fixed(value, places)

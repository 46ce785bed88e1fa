"""Givens such as √2, 2√3 and 1/√2, which are held to 128 bits and printed as they are written."""

import re
from fractions import Fraction
from functools import lru_cache
from math import isqrt

from grader.engine.numbers import ONE, Number, bounded, from_decimal, sqrt

# The square's numerator and denominator stay below this, so that a root can be told by its value.
LARGEST_SQUARE = 10**6
_SIZE = r"(?:[0-9]{1,6}(?:\.[0-9]{1,6})?)"
_FACTOR = re.compile(rf"(?:({_SIZE})(?:[*·](?=√))?)?(?:√(?:({_SIZE})|\(({_SIZE})\)))?")


def read_root(text: str) -> Number | None:
    """None if it is no such number. Raises ZeroDivisionError."""
    tight = text.replace(" ", "").replace("sqrt", "√")
    is_negative = tight.startswith("-")
    sides = (tight[1:] if tight.startswith(("-", "+")) else tight).split("/")
    if "√" not in tight or len(sides) > 2:
        return None
    if len(sides) == 2 and re.fullmatch(r"\(.*√.*\)", sides[1]):
        sides[1] = sides[1][1:-1]
    elif len(sides) == 2 and re.match(r"[0-9].*√", sides[1]):
        return None  # 1/2√3 can be read in two ways
    squares = []
    for side in sides:
        if not side or not (found := _FACTOR.fullmatch(side)):
            return None
        factor, radicand = found[1] or "1", found[2] or found[3] or "1"
        squares.append(from_decimal(factor) ** 2 * from_decimal(radicand))
    square = squares[0] / (squares[1] if len(squares) == 2 else ONE)
    above, below = isqrt(square.numerator), isqrt(square.denominator)
    size = Number(above, below) if Number(above, below) ** 2 == square else bounded(sqrt(square))
    return -size if is_negative else size


def spell_root(value: Number) -> str | None:
    """As in 2√3, 1/√2 or √3/2; None if the value is not the root of a short fraction."""
    # A root is held in binary, which tells it from a decimal that was typed with many digits.
    if value.denominator < 10**30 or value.denominator & (value.denominator - 1):
        return None
    return _as_root(value)


@lru_cache(maxsize=256)
def _as_root(value: Number) -> str | None:
    exact = Fraction(int(value.numerator), int(value.denominator)) ** 2
    square = exact.limit_denominator(LARGEST_SQUARE)
    if not 0 < square.numerator < LARGEST_SQUARE or abs(exact - square) > square / 10**35:
        return None
    (factor, radicand), (divisor, below) = map(_split, square.as_integer_ratio())
    sign = "-" * (value < 0)
    if radicand == divisor == 1:
        return f"{sign}{factor}/√{below}" if below > 1 else None
    if radicand == below == 1:
        return None
    above = f"{factor if factor > 1 else ''}√{radicand * below}"
    return sign + above + f"/{divisor * below}" * (divisor * below > 1)


def _split(number: int) -> tuple[int, int]:
    """a and b, where √number = a√b and b is as small as it can be."""
    factor = next(n for n in range(isqrt(number), 0, -1) if number % (n * n) == 0)
    return factor, number // factor**2

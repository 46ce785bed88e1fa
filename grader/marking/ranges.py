"""The range of results that an expression can give when its parts may be rounded."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any

from grader.engine.decisions import Decision, Span
from grader.engine.equations import Coefficient
from grader.engine.events import Line
from grader.engine.expressions import (
    Call,
    Expr,
    Extreme,
    Given,
    Negative,
    Power,
    Product,
    Quotient,
    RealPower,
    Sum,
)
from grader.engine.numbers import (
    PI,
    ZERO,
    Number,
    UndefinedError,
    cut,
    decimal_places,
    power,
    rounded,
)
from grader.engine.roots import spell_root

# With more factors than this, partial products are tried from left to right only.
MAX_REORDERED_FACTORS = 4
# The last places of a printed table's arguments and entries.
TABLE_ARGUMENT, TABLE_ENTRY = Number(1, 100), Number(1, 10_000)
# Where a number is magnified this much, rounding it may change the result by this share at most.
MANY_TIMES, MOST_CHANGE = 10, Number(1, 3)

Rounding = Callable[[Span], Span]


def range_of(
    expr: Expr, spans: Mapping[int, Span], rounding: Rounding, *, rounds_brackets: bool = True
) -> Span:
    """`spans` has each earlier line's range. `rounding` is applied to each intermediate result."""
    if type(expr) is Given:
        point = expr.value, expr.value
        endless = expr.value.denominator != 1 and (
            decimal_places(expr.value) is None or spell_root(expr.value)
        )
        return _as_short_or_whole(point, rounding) if endless else point
    if type(expr) is Line:
        return spans[expr.index]
    if not expr.parts:
        return _as_short_or_whole((expr.evaluate(spans),) * 2, rounding)
    parts = [
        range_of(part, spans, rounding, rounds_brackets=rounds_brackets) for part in expr.parts
    ]
    if type(expr) is Sum:
        return sum([low for low, _ in parts], ZERO), sum([high for _, high in parts], ZERO)
    if type(expr) is Negative:
        return -parts[0][1], -parts[0][0]
    if type(expr) is Extreme:
        return expr.pick([low for low, _ in parts]), expr.pick([high for _, high in parts])
    if type(expr) is Coefficient:
        ends: Any = parts[0]
        return ends[0][expr.position], ends[1][expr.position]
    if isinstance(expr, Decision):
        return hull([outcome for outcome in expr.possible(parts) if isinstance(outcome, Number)])
    # A bracket such as (1 − y²) may be rounded before it is used.
    pairs = zip(expr.parts, parts, strict=True)
    parts = [
        rounding(span) if rounds_brackets and type(part) is Sum else span for part, span in pairs
    ]
    is_product = type(expr) is Product
    found = _product(parts, rounding) if is_product else rounding(_range_of_function(expr, parts))
    if rounding is not unrounded and _magnifies(expr, parts):
        return _without_lost_numbers(found, range_of(expr, spans, unrounded), rounding)
    return found


def _as_short_or_whole(point: Span, rounding: Rounding) -> Span:
    """A number such as π or 1/7 may be rounded, or taken from the calculator."""
    return hull([*point, *_without_lost_numbers(rounding(point), point, unrounded)])


def _magnifies(expr: Expr, parts: Sequence[Span]) -> bool:
    """Whether it makes a number that was rounded on the way many times as large."""
    if type(expr) is Quotient:
        return MANY_TIMES * abs(parts[1][0]) < 1
    has_steps = type(expr) is Product and (len(parts) > 2 or any(p.parts for p in expr.parts))
    return has_steps and any(abs(low) > MANY_TIMES for low, _ in parts)


def _without_lost_numbers(found: Span, exact: Span, rounding: Rounding) -> Span:
    """Cutting 0.00099 to 0.000 before dividing it by 0.05 loses the number, and is no rounding."""
    low, high = (
        end if abs(end - right) <= MOST_CHANGE * abs(right) else at_last
        for end, right, at_last in zip(found, exact, rounding(exact), strict=True)
    )
    return hull((low, high))


def hull(values: Sequence[Number]) -> Span:
    return min(values), max(values)


def unrounded(span: Span) -> Span:
    return span


def _times(first: Span, second: Span) -> Span:
    (a, b), (c, d) = first, second
    return hull((a * c, b * c) if c == d else (a * c, a * d, b * c, b * d))


def _product(factors: Sequence[Span], rounding: Rounding) -> Span:
    count = len(factors)
    if rounding is unrounded or not 2 < count <= MAX_REORDERED_FACTORS:
        result = factors[0]
        for factor in factors[1:]:
            result = rounding(_times(result, factor))
        return result
    # η·e·x may be worked as (η·e)·x, (e·x)·η or (η·x)·e, with a rounding after each product.
    partial: dict[tuple[int, ...], Span] = {(i,): factor for i, factor in enumerate(factors)}
    for size in range(2, count + 1):
        for group in combinations(range(count), size):
            ends: list[Number] = []
            for last in range(size if size > 2 else 1):
                ends += _times(partial[group[:last] + group[last + 1 :]], factors[group[last]])
            partial[group] = rounding(hull(ends))
    return partial[tuple(range(count))]


def _range_of_function(expr: Expr, parts: Sequence[Span]) -> Span:
    low, high = parts[-1]
    if type(expr) is Quotient:
        if low <= 0 <= high:
            raise UndefinedError
        return _times(parts[0], (1 / high, 1 / low))
    turning_points: Sequence[Number] = (low, ZERO, high) if low < 0 < high else (low, high)
    if type(expr) is Power:
        return hull([power(point, expr.exponent) for point in turning_points])
    if type(expr) is RealPower:
        least, most = parts[0]
        bases = (least, ZERO, most) if least < 0 < most else (least, most)
        return hull([power(base, exponent) for base in bases for exponent in (low, high)])
    assert type(expr) is Call
    if (peak := expr.function.peak) is not None:
        first = peak - (peak - low) // PI * PI
        turning_points = (low, min(first, high), min(first + PI, high), high)
    if expr.function.tabulated:
        entries = [expr.function.apply(row) for row in _widened((low, high), TABLE_ARGUMENT)]
        return _widened(hull(entries), TABLE_ENTRY)
    return hull([expr.function.apply(point) for point in turning_points])


def _widened(span: Span, unit: Number) -> Span:
    return hull([*span, *(shorten(end, unit) for end in span for shorten in (rounded, cut))])

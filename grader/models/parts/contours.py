"""For pictures: the span to draw, and the curves along which a function has one value."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import SupportsFloat, TypeAlias

from grader.engine.numbers import ONE, Number

Point: TypeAlias = tuple[float, float]
_Side: TypeAlias = frozenset[Point]  # of a square of the grid, by its two corners

SQUARES = 40


def span_around(numbers: Sequence[Number], parts: int = 10) -> tuple[Number, Number]:
    """Wider than these numbers by one of so many `parts` of their range, on each side."""
    margin = (max(numbers) - min(numbers)) / parts or ONE
    return min(numbers) - margin, max(numbers) + margin


def zero_lines(
    function: Callable[[float, float], float], spans: Sequence[tuple[float, float]]
) -> Iterator[list[Point]]:
    """`spans` has the least and the greatest number on each axis."""
    xs, ys = ([low + (high - low) * i / SQUARES for i in range(SQUARES + 1)] for low, high in spans)
    return contours(xs, ys, [[function(x, y) for y in ys] for x in xs], 0)


def contours(
    across: Sequence[SupportsFloat],
    up: Sequence[SupportsFloat],
    heights: Sequence[Sequence[SupportsFloat | None]],
    level: SupportsFloat,
) -> Iterator[list[Point]]:
    """The lines along which a function on a grid has one value, found by marching squares.

    `heights` has a list for each number `across`, with None where the function has no value.
    """
    xs, ys, floor = list(map(float, across)), list(map(float, up)), float(level)
    above = {
        (x, y): float(height) - floor
        for x, column in zip(xs, heights, strict=True)
        for y, height in zip(ys, column, strict=True)
        if height is not None
    }
    joined: dict[_Side, list[_Side]] = defaultdict(list)
    for (left, right), (low, high) in product(pairwise(xs), pairwise(ys)):
        corners = [(left, low), (right, low), (right, high), (left, high), (left, low)]
        if not all(corner in above for corner in corners):
            continue
        crossed = [
            frozenset((a, b)) for a, b in pairwise(corners) if (above[a] > 0) != (above[b] > 0)
        ]
        for first, second in zip(crossed[::2], crossed[1::2], strict=True):
            joined[first].append(second)
            joined[second].append(first)

    def crossing(side: _Side) -> Point:
        a, b = sorted(side)
        part = above[a] / (above[a] - above[b])
        return a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1])

    # Open curves come first, so that each is walked from one of its ends.
    for start in sorted(joined, key=lambda side: len(joined[side])):
        if len(line := _walk(joined, start)) > 1:
            yield list(map(crossing, line))


def _walk(joined: dict[_Side, list[_Side]], start: _Side) -> list[_Side]:
    """Uses up the links that it follows."""
    line = [start]
    while joined[line[-1]]:
        following = joined[line[-1]].pop()
        joined[following].remove(line[-1])
        line.append(following)
    return line

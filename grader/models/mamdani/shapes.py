"""Fuzzy sets on the number line: trapezoids, and tables of degrees."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from grader.engine.expressions import Expr, Given
from grader.engine.numbers import ONE, ZERO, Number

# A point on the line, and its degree of membership.
Corner: TypeAlias = tuple[Number, Number]


class Trapezoid(NamedTuple):
    """The degree rises from 0 at a to 1 at b, and falls from 1 at c to 0 at d."""

    a: Number
    b: Number
    c: Number
    d: Number

    @property
    def peak(self) -> Number:
        return (self.b + self.c) / 2

    @property
    def corners(self) -> list[Corner]:
        """An upright side has only its top."""
        return sorted(({self.a: ZERO, self.d: ZERO} | {self.b: ONE, self.c: ONE}).items())


def trapezoid(numbers: Sequence[Number]) -> Trapezoid:
    """Three numbers make a triangle, and one makes a single point."""
    if len(numbers) == 3:
        return Trapezoid(numbers[0], numbers[1], numbers[1], numbers[2])
    return Trapezoid(*numbers) if len(numbers) == 4 else Trapezoid(*[numbers[0]] * 4)


def degree(corners: Sequence[Corner], x: Expr, at: Number) -> Expr:
    """The membership of x, which lies `at` this number, on the line through the corners."""
    points = dict(corners)
    index = bisect_right(list(points), at)
    if at in points or index in (0, len(corners)):
        return Given(points.get(at, ZERO))
    (start, before), (end, after) = corners[index - 1 : index + 1]
    if before == after:
        return Given(before)
    width = Given(end) - start
    if (before, after) == (ONE, ZERO):
        return (end - x) / width
    share = (x - start) / width
    return share if (before, after) == (ZERO, ONE) else before + (Given(after) - before) * share


def degree_at(corners: Sequence[Corner], at: Number) -> Number:
    found: Number = degree(corners, Given(at), at).evaluate({})
    return found


def are_neighbours(left: Trapezoid, right: Trapezoid) -> bool:
    """Whether they overlap just where the first falls and the second rises."""
    return left.a <= right.a and left.c <= right.b and left.d <= right.d


def crossing(left: Trapezoid, right: Trapezoid) -> Number:
    """The degree at which the falling side of a set meets the rising side of its neighbour."""
    return (left.d - right.a) / (left.d - left.c + right.b - right.a)

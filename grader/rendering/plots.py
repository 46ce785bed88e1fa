"""Geometry for a picture of points and a line: as SVG coordinates, or as characters."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from grader.engine.numbers import TEN, Number, magnitude
from grader.engine.prose import Plane

Point = tuple[Number, Number]
Coefficients = Sequence[Number]

SIZE = 220  # of the square that the data fills, in SVG units
COLUMNS, ROWS = 41, 17
MARKERS = "●○"


class Scale(NamedTuple):
    low: Number
    high: Number
    ticks: Sequence[Number]

    def share(self, value: Number) -> Number:
        return (value - self.low) / (self.high - self.low)


def _scale(values: Sequence[Number]) -> Scale:
    """Round ticks, with some room beyond the outermost points."""
    spread = max(values) - min(values) or Number(2)
    power = TEN ** magnitude(spread / 3)
    step = next(power * n for n in (1, 2, 5, 10) if 4 * power * n >= spread)
    first, last = math.ceil(min(values) / step) - 1, math.floor(max(values) / step) + 1
    return Scale(first * step, last * step, [n * step for n in range(first, last + 1)])


class Plot:
    def __init__(self, plane: Plane, line: Coefficients, earlier: Coefficients | None) -> None:
        self.plane = plane
        points = [point for group in plane.groups for point in group.points]
        self.across, self.up = (_scale(values) for values in zip(*points, strict=True))
        self.positive_side, self.line = self._split(line)
        self.earlier = self._split(earlier)[1] if earlier and earlier != line else []

    def x(self, value: Number) -> Markup:
        return Markup(f"{float(SIZE * self.across.share(value)):.1f}")

    def y(self, value: Number) -> Markup:
        return Markup(f"{float(SIZE * (1 - self.up.share(value))):.1f}")

    def path(self, points: Sequence[Point]) -> str:
        return " ".join(f"{self.x(x)},{self.y(y)}" for x, y in points)

    def _split(self, line: Coefficients) -> tuple[list[Point], list[Point]]:
        """The part of the frame on the line's positive side, and where the line meets the frame."""
        (left, right, _), (bottom, top, _) = self.across, self.up
        corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
        side: list[Point] = []
        crossings: list[Point] = []
        for start, end in pairwise(corners):
            here, there = _height(line, start), _height(line, end)
            if here > 0:
                side.append(start)
            if (here > 0) != (there > 0):
                crossing = _between(start, end, here / (here - there))
                side.append(crossing)
                crossings.append(crossing)
        return side, crossings

    def characters(self) -> list[tuple[Number | None, str]]:
        """Rows from the top, the first and the last with their value on the upright axis."""
        canvas = [[" "] * COLUMNS for _ in range(ROWS)]

        def draw(point: Point, character: str) -> None:
            row = round((ROWS - 1) * (1 - self.up.share(point[1])))
            canvas[row][round((COLUMNS - 1) * self.across.share(point[0]))] = character

        for start, end in pairwise(self.line):
            for step in range(COLUMNS):
                draw(_between(start, end, Number(step, COLUMNS - 1)), "·")
        for group, marker in zip(self.plane.groups, MARKERS, strict=False):
            for point in group.points:
                draw(point, marker)
        labels = [self.up.high, *[None] * (ROWS - 2), self.up.low]
        return [(label, "".join(row)) for label, row in zip(labels, canvas, strict=True)]


def _height(line: Coefficients, point: Point) -> Number:
    return line[0] * point[0] + line[1] * point[1] + line[2]


def _between(start: Point, end: Point, part: Number) -> Point:
    return start[0] + part * (end[0] - start[0]), start[1] + part * (end[1] - start[1])

"""The course of a descent: on the function's graph, among its contours, or step by step."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from grader.engine.events import Cell
from grader.engine.expressions import Given
from grader.engine.numbers import Number, UndefinedError, bounded
from grader.engine.pictures import Chart, Series
from grader.engine.prose import Text, Valuer
from grader.models.gradient_descent.cells import F
from grader.models.gradient_descent.function import Function
from grader.models.parts.arrays import Quantities
from grader.models.parts.contours import contours

GRID_STEPS = 32
MOST_CONTOURS = 5
MOST_LABELS = 9
MOST_CURVES = 6

Course = Sequence[Sequence[Number]]


def course_chart(
    value: Valuer, function: Function | None, cells: Sequence[Cell], steps: Sequence[Quantities]
) -> Chart:
    course = [[value(each) for each in point] for point in steps]
    if function is None or len(cells) > 2:
        return _step_by_step(cells, course)
    axes = [cell.symbol for cell in cells]
    if len(cells) == 1:
        return Chart(Text("The steps on the graph"), [*axes, F], _on_graph(function, course))
    series = [*_contour_lines(function, course), *_path(course)]
    return Chart(Text("The steps among the contours"), axes, series)


def _step_by_step(cells: Sequence[Cell], course: Course) -> Chart:
    series = []
    for i, cell in enumerate(cells[:MOST_CURVES]):
        points = [(t, point[i]) for t, point in enumerate(course)]
        series += [Series(points, "line", i, cell.symbol), Series(points, "dots", i)]
    ticks = [(t, t) for t in range(len(course))] if len(course) <= MOST_LABELS else []
    return Chart(Text("The point after each step"), [Text("Step"), None], series, ticks)


def _on_graph(function: Function, course: Course) -> list[Series]:
    heights = [(x, _height(function, [x])) for x in _around([x for (x,) in course])]
    pieces = groupby(heights, key=lambda point: point[1] is not None)
    graph = [
        Series([(x, y or 0) for x, y in own], "line", None) for is_there, own in pieces if is_there
    ]
    on_it = [(x, y) for (x,) in course if (y := _height(function, [x])) is not None]
    return [*graph, *_path(on_it)]


def _contour_lines(function: Function, course: Course) -> list[Series]:
    """Through the first points of the course."""
    across, up = (_around([point[axis] for point in course]) for axis in (0, 1))
    heights = [[_height(function, [x, y]) for y in up] for x in across]
    levels = dict.fromkeys(_height(function, point) for point in course[:MOST_CONTOURS])
    return [
        Series(line, "dashed", None)
        for level in levels
        if level is not None
        for line in contours(across, up, heights, level)
    ]


def _path(points: Course) -> list[Series]:
    if len(points) > MOST_LABELS:
        return [Series(points, "arrow", 1)]
    arrows = [Series(pair, "arrow", 1) for pair in pairwise(points) if pair[0] != pair[1]]
    return [*arrows, Series(points, "dots", 0, labels=range(len(points)))]


def _around(values: Sequence[Number]) -> list[Number]:
    """Even steps over their span, and half of it to either side."""
    margin = (max(values) - min(values)) / 2 or 1
    low, high = (
        Number(f"{float(end):.6g}") for end in (min(values) - margin, max(values) + margin)
    )
    return [low + (high - low) * step / GRID_STEPS for step in range(GRID_STEPS + 1)]


def _height(function: Function, point: Sequence[Number]) -> Number | None:
    """None where the function has no value."""
    at = dict(zip(function.variables, map(Given, point), strict=True))
    try:
        return bounded(function.terms.at(at).evaluate({}))
    except UndefinedError:
        return None

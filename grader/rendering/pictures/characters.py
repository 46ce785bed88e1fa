"""A plot in characters, for text and Markdown."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from grader.engine.numbers import Number
from grader.engine.pictures import Point, Series
from grader.rendering.pictures.charts import MARKED, Axes
from grader.rendering.pictures.plots import Plot
from grader.rendering.pictures.regions import height

COLUMNS, ROWS = 41, 17
MARKERS = "●○▲△■□"
CENTRE, QUERY, BORDER = "+", "?", "·"


def drawn(plot: Plot) -> list[tuple[Number | None, str]]:
    """Rows from the top, the first and the last with their value on the upright axis."""
    rows = 1 if plot.is_flat else ROWS
    canvas = _borders(plot, rows)

    def draw(point: Point, character: str) -> None:
        row = 0 if plot.is_flat else round((rows - 1) * (1 - plot.up.share(point[1])))
        canvas[row][round((COLUMNS - 1) * plot.across.share(point[0]))] = character

    for index, group in enumerate(plot.plane.groups):
        for point in (*group.path, *group.points):
            draw(point, MARKERS[index % len(MARKERS)])
    for centre in (centre for group in plot.plane.groups for centre in group.centres):
        draw(centre, CENTRE)
    for _, point in plot.plane.queries:
        draw(point, QUERY)
    labels = [None] if plot.is_flat else [plot.up.high, *[None] * (rows - 2), plot.up.low]
    return [(label, "".join(row)) for label, row in zip(labels, canvas, strict=True)]


def chart_drawn(axes: Axes) -> list[tuple[Number | None, str]]:
    """As `drawn`. Markers cover lines, and an upright or level line is drawn as one."""
    canvas = [[" "] * COLUMNS for _ in range(ROWS)]

    def cell(point: Sequence[Number | float]) -> complex:
        spot = axes.spot(point)
        return complex((COLUMNS - 1) * spot.real / axes.width, (ROWS - 1) * spot.imag / axes.height)

    for series in sorted(axes.chart.series, key=lambda each: each.style in MARKED):
        cells = list(map(cell, series.points))
        if series.style in MARKED:
            marks = [(each, sign_of(series)) for each in cells]
        else:
            marks = [mark for start, end in pairwise(cells) for mark in _stroke(start, end)]
        for each, character in marks:
            canvas[round(each.imag)][round(each.real)] = character
    labels = [axes.up.high, *[None] * (ROWS - 2), axes.up.low]
    return [(label, "".join(row)) for label, row in zip(labels, canvas, strict=True)]


def sign_of(series: Series) -> str:
    signs = {"dots": MARKERS[(series.colour or 0) % len(MARKERS)], "rings": "◎", "crosses": CENTRE}
    return signs.get(series.style, "─")


def named_ticks(axes: Axes) -> str:
    """A line with each name under its place, or further right where there is no room."""
    line = ""
    for at, name in zip((at for at, _ in axes.chart.ticks), axes.tick_names, strict=True):
        column = round((COLUMNS - 1) * axes.across.share(float(at))) - len(name) // 2
        line = f"{line.ljust(column)}{name} "
    return line.rstrip()


def _stroke(start: complex, end: complex) -> Iterator[tuple[complex, str]]:
    way = end - start
    character = "│" if not way.real else "─" if not way.imag else BORDER
    count = ceil(max(abs(way.real), abs(way.imag)))
    return ((start + way * step / count, character) for step in range(count and count + 1))


def _borders(plot: Plot, rows: int) -> list[list[str]]:
    """A character is on a border if its four corners do not all lie in one region."""

    def region(column: int, row: int) -> int:
        x = plot.across.at((column - 0.5) / (COLUMNS - 1))
        y = plot.up.at(1 - (row - 0.5) / (ROWS - 1))
        heights = [height(score, x, y) for score in plot.scores]
        return plot.plane.regions[heights.index(max(heights))].group if heights else 0

    corners = [[region(column, row) for column in range(COLUMNS + 1)] for row in range(rows + 1)]
    return [
        [BORDER if len({*above[i : i + 2], *below[i : i + 2]}) > 1 else " " for i in range(COLUMNS)]
        for above, below in pairwise(corners)
    ]

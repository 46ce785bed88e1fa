"""Lines and points on two axes, in the coordinates of an SVG."""

from collections.abc import Sequence
from itertools import cycle

from grader.engine.numbers import Number
from grader.engine.pictures import Chart, Series
from grader.rendering.pictures.arrows import arrow
from grader.rendering.pictures.frames import scale, scales
from grader.rendering.pictures.labels import CHARACTER, Label, placed
from grader.rendering.writer import Writer

HEIGHT = 200
WIDTH = 280  # unless the chart is to scale, and so a square
MOST_WIDTH = 560
SMALL = 230, 90
MARKED = ("dots", "rings", "crosses")


class Axes:
    def __init__(self, chart: Chart, writer: Writer) -> None:
        self.chart = chart
        self._plain = writer.plain()
        points = [point for series in chart.series for point in series.points] or [(0, 0)]
        across, up = ([_short(point[axis]) for point in points] for axis in (0, 1))
        if chart.spans:
            # A point lies outside them if the solution goes on from a student's wrong value.
            spans = zip(chart.spans, (across, up), strict=True)
            self.across, self.up = (scale([*map(_short, s), *own], tight=True) for s, own in spans)
        elif chart.is_to_scale:
            self.across, self.up = scales(across, up, is_true=True)
        else:
            across += [_short(at) + Number(side) / 2 for at, _ in chart.ticks for side in (-1, 1)]
            self.across, self.up = scale(across, tight=True), scale(up, tight=True)
        if chart.ticks:
            self.across = self.across._replace(low=min(across), high=max(across))
        self.tick_names = [self._plain.write(name) for _, name in chart.ticks]
        room = len(self.tick_names) * (CHARACTER * max(map(len, self.tick_names), default=0) + 6)
        self.height = HEIGHT
        self.width = HEIGHT if chart.is_to_scale else min(max(WIDTH, room), MOST_WIDTH)
        if chart.is_small:
            self.width, self.height = SMALL
        self._rows = (0, 1) if room > MOST_WIDTH else (0,)
        longest = max(len(self._plain.write(tick)) for tick in self.up.ticks)
        self.left = CHARACTER * longest + 14
        self.below = 8 + 13 * len(self._rows) + (17 if chart.axes[0] else 0)

    def spot(self, point: Sequence[Number | float]) -> complex:
        x, y = self.across.share(float(point[0])), 1 - self.up.share(float(point[1]))
        return complex(round(self.width * x, 1), round(self.height * y, 1))

    def ticks_across(self) -> list[tuple[object, float, int]]:
        """Each with its row, since long names stand in two."""
        named = [(name, at) for at, name in self.chart.ticks]
        ticks: Sequence[tuple[object, Number | float]] = named or [
            (tick, tick) for tick in self.across.ticks
        ]
        return [
            (name, self.spot((at, 0)).real, row)
            for (name, at), row in zip(ticks, cycle(self._rows), strict=False)
        ]

    def ticks_up(self) -> list[tuple[Number, float]]:
        return [(tick, self.spot((0, tick)).imag) for tick in self.up.ticks]

    def at(self, point: Sequence[Number | float]) -> str:
        spot = self.spot(point)
        return f"{spot.real:g} {spot.imag:g}"

    def path(self, series: Series) -> str:
        line = "M" + "L".join(map(self.at, series.points))
        if series.style == "arrow" and len(series.points) > 1:
            return line + arrow(self.spot(series.points[-2]), self.spot(series.points[-1]))
        return line

    def area(self, series: Series) -> str:
        floor = max(self.up.low, min(Number(0), self.up.high))
        ends = (self.at((series.points[end][0], floor)) for end in (-1, 0))
        return f"{self.path(series)}L{'L'.join(ends)}z"

    def labels(self) -> list[Label]:
        names = [
            Label(self._plain.write(name), spot.real, spot.imag)
            for series in self.chart.series
            for name, spot in zip(series.labels, map(self.spot, series.points), strict=False)
            if name is not None
        ]
        marked = (series for series in self.chart.series if series.style in MARKED)
        return placed(names, (self.spot(p) for each in marked for p in each.points), self.width)


def _short(value: Number | float) -> Number:
    """Without a float's last digits, which would carry an axis on to its next tick."""
    return Number(f"{float(value):.9g}")

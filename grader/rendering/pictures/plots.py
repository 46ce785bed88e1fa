"""A plane of points, lines and regions, in the coordinates of an SVG."""

from collections.abc import Iterable, Iterator, Sequence

from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.pictures import Plane, Point, Segment
from grader.rendering.pictures import regions
from grader.rendering.pictures.arrows import arrow
from grader.rendering.pictures.frames import Scale, scale, scales
from grader.rendering.pictures.labels import Label, placed
from grader.rendering.pictures.regions import Score
from grader.rendering.writer import Writer

SIZE = 220  # of the square that the data fills
MARKER = 8  # the radius of the largest one
STRIP = 44  # the height where there is one axis only


class Plot:
    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.is_flat = len(plane.axes) == 1
        self.height = STRIP if self.is_flat else SIZE
        paths = [point for group in plane.groups for point in group.path]
        points = [point for group in plane.groups for point in (*group.points, *group.centres)]
        points += [*paths, *(point for _, point in plane.queries)]
        points += [segment.start for segment in plane.segments]
        across, up = [point[0] for point in points], [self._second(point) for point in points]
        if self.is_flat:
            self.across, self.up = scale(across), Scale(-ONE, ONE, ONE)
        elif paths:
            self.across, self.up = scale(across, tight=True), scale(up, tight=True)
        else:
            self.across, self.up = scales(across, up)
        self.scores = [_as_score(region.score) for region in plane.regions]

    def x(self, value: Number | float) -> str:
        return f"{SIZE * self.across.share(value):.1f}"

    def y(self, value: Number | float) -> str:
        return f"{self.height * (1 - self.up.share(value)):.1f}"

    def ticks_across(self) -> list[tuple[Number, str]]:
        return [(tick, self.x(tick)) for tick in self.across.ticks]

    def ticks_up(self) -> list[tuple[Number, str]]:
        return [(tick, self.y(tick)) for tick in self.up.ticks]

    def at(self, point: Point | regions.Corner) -> str:
        return f"{self.x(point[0])} {self.y(self._second(point))}"

    def through(self, points: Iterable[Point | regions.Corner]) -> str:
        return "M" + "L".join(map(self.at, points))

    def segment(self, segment: Segment) -> str:
        if segment.style == "link":
            return self.through(segment[:2])
        return arrow(self._spot(segment.start), self._spot(segment.end), MARKER)

    def labels(self, writer: Writer) -> list[Label]:
        groups, plain = self.plane.groups, writer.plain()
        names = [
            Label(plain.write(name), spot.real, spot.imag)
            for group in groups
            for name, spot in zip(group.labels, map(self._spot, group.points), strict=False)
        ]
        markers = (point for group in groups for point in (*group.points, *group.centres))
        return placed(names, map(self._spot, markers), SIZE) if names else []

    def areas(self) -> Iterator[tuple[int, str]]:
        """Each region's group and outline."""
        for index, region in enumerate(self.plane.regions):
            others = self.scores[:index] + self.scores[index + 1 :]
            if outline := self._outline(self.scores[index], others):
                yield region.group, outline

    def earlier(self) -> str:
        line = self.plane.earlier
        return "" if line is None else self._outline(_as_score(line), [[0.0] * 6])

    def _spot(self, point: Point) -> complex:
        return complex(*map(float, self.at(point).split()))

    def _outline(self, own: Score, others: Sequence[Score]) -> str:
        found = regions.outlines(own, others, self.across, self.up)
        return "".join(f"{self.through(polygon)}z" for polygon in found)

    @staticmethod
    def _second(point: Point | regions.Corner) -> Number:
        return Number(point[1]) if len(point) > 1 else ZERO


def _as_score(coefficients: Sequence[Number]) -> Score:
    """Two coefficients are those of x and 1, and three those of x, y and 1."""
    given = list(map(float, coefficients))
    if len(given) == 2:
        given.insert(1, 0.0)
    return [0.0] * (6 - len(given)) + given

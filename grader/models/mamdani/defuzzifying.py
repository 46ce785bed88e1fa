"""From the conclusions of the rules to one crisp output."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.events import Line
from grader.engine.expressions import Expr, Given, constant, total
from grader.engine.prose import Formula, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.mamdani import picture
from grader.models.mamdani.cells import (
    AREA,
    DENOMINATOR,
    LEFT,
    MOMENT,
    NUMERATOR,
    OUTPUT,
    RIGHT,
    PieceCells,
    Z,
)
from grader.models.mamdani.inference import Conclusion, Inference, greatest, least
from grader.models.mamdani.shapes import Trapezoid, crossing, degree_at
from grader.models.parts.arrays import mean_of
from grader.models.parts.ties import WithAllTied

_HOW_PIECED = Text(
    "Each set becomes a trapezoid whose top runs from {left} to {right}, with the area {area} and "
    "the moment {moment}.",
    left=LEFT,
    right=RIGHT,
    area=AREA,
    moment=MOMENT,
)


class Mass(NamedTuple):
    """An area or a degree, with its moment about 0."""

    size: Expr
    moment: Expr


class Mamdani(Inference):
    def run(self, tape: Tape) -> None:
        spec, conclusions = self.spec, self.conclusions(tape)
        degrees = self.sample(tape, conclusions)
        tape.at()
        if spec.averages_peaks:
            output = self.centre(tape, self.peaks(conclusions))
        elif spec.defuzzification == "centroid":
            whole = self.points(degrees) if degrees else self.areas(tape, conclusions)
            output = self.centre(tape, self.weighed(whole, conclusions))
        else:
            output = tape.record(OUTPUT, self.maximum(tape, degrees, conclusions))
        tape.draw(picture.result, spec, conclusions, degrees, output)

    def sample(self, tape: Tape, conclusions: Sequence[Conclusion]) -> list[Line]:
        """The degree of the joined set at each point, if the output is sampled."""
        output, degrees = self.spec.output, []
        for number, z in enumerate(tape.rows(self.spec.sampled_points, "sampled"), 1):
            tape.show(Formula(Z.numbered(number), "=", z))
            parts = []
            for (name, level), cell in zip(conclusions, self.cells.implied, strict=True):
                if degree := degree_at(output.corners[name], z):
                    part = self.implied(level, Given(degree))
                    parts.append(tape.record(cell, part) if output.universe else part)
                elif output.universe:
                    tape.repeat(cell, constant(0))
            degrees.append(tape.record(self.cells.joined, self.union(parts or [constant(0)])))
        if degrees:
            remedy = Message("the joined set is 0 at every point; sample it at more points")
            tape.require_positive(total(degrees), ("output",), remedy)
        return degrees

    def implied(self, level: Expr, degree: Expr) -> Expr:
        return least([level, degree]) if self.spec.implication == "clip" else level * degree

    def union(self, degrees: Sequence[Expr]) -> Expr:
        return greatest(degrees) if self.spec.aggregation == "max" else total(degrees)

    def centre(self, tape: Tape, whole: Mass) -> Line:
        moment = tape.record(NUMERATOR, whole.moment)
        return tape.record(OUTPUT, moment / tape.record(DENOMINATOR, whole.size))

    def weighed(self, whole: Mass, conclusions: Sequence[Conclusion]) -> Mass:
        return whole

    def peaks(self, conclusions: Sequence[Conclusion]) -> Mass:
        shapes = self.spec.output.shapes
        moments = (level * shapes[name].peak for name, level in conclusions)
        return Mass(total(level for _, level in conclusions), total(moments))

    def points(self, degrees: Sequence[Expr]) -> Mass:
        pairs = zip(self.spec.sampled_points, degrees, strict=True)
        return Mass(total(degrees), total(Given(z) * degree for z, degree in pairs))

    def areas(self, tape: Tape, conclusions: Sequence[Conclusion]) -> Mass:
        """Each conclusion is a trapezoid, and so is the overlap of two neighbours."""
        shapes, levels = self.spec.output.shapes, dict(conclusions)
        pieces = [
            self.piece(tape, cells, shapes[name], level)
            for cells, (name, level) in zip(self.cells.pieces, conclusions, strict=True)
        ]
        tape.show(_HOW_PIECED)
        shared = []
        pairs = zip(self.cells.overlaps, self.spec.overlaps, strict=True)
        for cells, (first, second) in pairs if self.spec.aggregation == "max" else ():
            tape.show(
                Text(
                    "The overlap of {first} and {second} was counted twice, so it is subtracted.",
                    first=first,
                    second=second,
                )
            )
            left, right = shapes[first], shapes[second]
            height = least([levels[first], levels[second], Given(crossing(left, right))])
            sides = Trapezoid(right.a, right.b, left.c, left.d)
            shared.append(self.piece(tape, cells, sides, tape.record(cells.level, height)))
        return Mass(
            self.less([each.size for each in pieces], [each.size for each in shared]),
            self.less([each.moment for each in pieces], [each.moment for each in shared]),
        )

    def less(self, pieces: Sequence[Expr], overlaps: Sequence[Expr]) -> Expr:
        return total([*pieces, *(-each for each in overlaps)])

    def piece(self, tape: Tape, cells: PieceCells, shape: Trapezoid, level: Expr) -> Mass:
        """A trapezoid of this height: a rectangle between two triangles."""
        start, end = Given(shape.a), Given(shape.d)
        left, right = self.top(shape, level)
        left, right = tape.record(cells.left, left), tape.record(cells.right, right)
        area = tape.record(cells.area, level * (end - start + right - left) / 2)
        if shape.b - shape.a == shape.d - shape.c:
            return Mass(area, tape.record(cells.moment, area * ((shape.a + shape.d) / 2)))
        rising = (left - start) / 2 * ((start + 2 * left) / 3)
        falling = (end - right) / 2 * ((2 * right + end) / 3)
        moment = level * (rising + (right - left) * ((left + right) / 2) + falling)
        return Mass(area, tape.record(cells.moment, moment))

    def top(self, shape: Trapezoid, level: Expr) -> tuple[Expr, Expr]:
        """Where the top of a conclusion begins and ends."""
        a, b, c, d = shape
        is_clipped = self.spec.implication == "clip"
        return (
            Given(a) + level * (b - a) if is_clipped and a < b else Given(b),
            Given(d) - level * (d - c) if is_clipped and c < d else Given(c),
        )

    def maximum(
        self, tape: Tape, degrees: Sequence[Expr], conclusions: Sequence[Conclusion]
    ) -> Expr:
        """The smallest, the largest or the mean of the points with the greatest degree."""
        heights = degrees or [level for _, level in conclusions]
        options = zip(self.cells.maxima.labels, (-height for height in heights), strict=True)
        chosen = tape.choose_silently(
            self.cells.maxima, WithAllTied(options, 1, "any", greatest=False)
        )
        assert isinstance(chosen.outcome, tuple)
        highest = [int(str(label)) for label in chosen.outcome]
        if degrees:
            numbers = [self.spec.sampled_points[k] for k in highest]
            tape.show(Text("The degree is greatest at: {points}.", points=numbers))
            points: list[Expr] = list(map(Given, numbers))
            lefts = rights = points
        else:
            taken = [conclusions[k] for k in highest]
            tape.show(Text("The highest level is that of: {sets}.", sets=[c.set for c in taken]))
            tops = [self.top(self.spec.output.shapes[name], level) for name, level in taken]
            lefts, rights = [left for left, _ in tops], [right for _, right in tops]
            points = [least(lefts), greatest(rights)]
        return {
            "smallest_of_maxima": least(lefts),
            "largest_of_maxima": greatest(rights),
            "mean_of_maxima": mean_of(points),
        }[self.spec.defuzzification]

"""What comes before the search for neighbours: scaled features, and nominal ones in a distance."""

from collections.abc import Sequence
from typing import TypeAlias

from grader.engine.expressions import (
    SQRT,
    Call,
    Expr,
    Extreme,
    Given,
    Symbol,
    constant,
    terms_of,
    total,
)
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.knn import cells
from grader.models.knn.spec import Features, KnnSpec
from grader.models.parts import distances, points
from grader.models.parts.arrays import Quantities, Rows, mean_of, record_each, scatter_by_squares

# Of one feature: its least and its greatest value, or its mean and its standard deviation.
Statistics: TypeAlias = tuple[Expr, Expr]


def numeric_givens(row: Features, symbol: Symbol) -> list[Given]:
    numbers = ((j, value) for j, value in enumerate(row, 1) if not isinstance(value, str))
    return [Given(value, symbol.numbered(j)) for j, value in numbers]


class Measurer:
    def __init__(self, spec: KnnSpec) -> None:
        self.spec = spec
        self.samples = points.sample_inputs(spec.samples) or [
            numeric_givens(row, points.X) for row in spec.inputs
        ]
        self.metric = distances.METRICS.get(spec.distance, distances.manhattan)
        self.lost_degrees = int(spec.divisor == "n-1")

    def statistics(self, tape: Tape) -> list[Statistics]:
        """For each numeric feature, if they are scaled."""
        spec = self.spec
        found: list[Statistics] = []
        columns = self.columns() if spec.scale != "none" else []
        for j, column in zip(spec.numeric, tape.rows(columns, "feature"), strict=False):
            if spec.scale == "min_max":
                least = tape.record(cells.LEAST, Extreme(column, greatest=False))
                most = tape.record(cells.MOST, Extreme(column, greatest=True))
                found.append((least, most))
                spread = most - least
            else:
                mean = tape.record(cells.MEAN, mean_of(column))
                shortcut = self.deviation(scatter_by_squares(column, column, mean, mean))
                scatter = total((x - mean) ** 2 for x in column)
                spread = tape.record(cells.DEVIATION, self.deviation(scatter), also=shortcut)
                found.append((mean, spread))
            remedy = Message(
                "feature {count} is the same in all samples, so it cannot be scaled; remove it",
                count=j + 1,
            )
            tape.require_positive(spread, ("scale",), remedy)
        return found

    def columns(self) -> list[list[Given]]:
        """Without their symbols, which are the same in every sample."""
        return [[Given(x.value) for x in column] for column in zip(*self.samples, strict=True)]

    def deviation(self, scatter: Expr) -> Expr:
        return Call(SQRT, scatter / constant(len(self.samples) - self.lost_degrees))

    def scaled_samples(self, tape: Tape, statistics: Sequence[Statistics]) -> Rows:
        if not statistics:
            return self.samples
        rows = tape.rows(self.samples, "scaled")
        return [self.scaled_point(tape, x, points.X, statistics) for x in rows]

    def scaled_point(
        self, tape: Tape, raw: Quantities, symbol: Symbol, statistics: Sequence[Statistics]
    ) -> Quantities:
        if not statistics:
            return raw
        values = [self.scaled(x, *own) for x, own in zip(raw, statistics, strict=True)]
        scaled = record_each(tape, cells.scaled_cells(self.spec, symbol), values)
        return self.coordinates(raw, scaled)

    def scaled(self, x: Expr, origin: Expr, other: Expr) -> Expr:
        """`other` is the greatest value, or the standard deviation."""
        unit = self.span(origin, other) if self.spec.scale == "min_max" else other
        return (x - origin) / unit

    def span(self, least: Expr, most: Expr) -> Expr:
        return most - least

    def coordinates(self, raw: Quantities, scaled: Quantities) -> Quantities:
        """Those that distances are taken between."""
        return scaled

    def distance(self, x: Quantities, z: Quantities, mismatches: Quantities) -> Expr:
        """Each nominal feature adds a term: 1 if the values differ, and otherwise 0."""
        if not mismatches:
            return self.metric(x, z)
        has_root = self.metric is distances.euclidean
        terms = terms_of((distances.squared if has_root else self.metric)(x, z)) if x else []
        summed = total([*terms, *mismatches])
        return Call(SQRT, summed) if has_root else summed

    def mismatches(self, sample: Features, case: Features) -> list[Expr]:
        pairs = zip(sample, case, strict=True)
        return [self.mismatch(a != b) for a, b in pairs if isinstance(a, str)]

    def mismatch(self, differs: bool) -> Expr:
        return constant(int(differs))

"""Points with names, given by their coordinates or by a matrix of the distances between them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from string import ascii_uppercase
from typing import Annotated, ClassVar, TypeAlias

from pydantic import AfterValidator

from grader.engine.events import Cell, Kind, Place
from grader.engine.expressions import Expr, Given, Symbol, Value
from grader.engine.forms import Axis, Block
from grader.engine.numbers import ZERO, Number
from grader.engine.prose import Table, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.fields import Name, NonNegative, Point, Salvaged, intact, listing
from grader.models.model import WrongRule
from grader.models.parts import points
from grader.models.parts.distances import (
    DISTANCE,
    METRICS,
    D,
    MetricName,
    distance_convention,
    wrong_metrics,
)
from grader.models.spec import Flaw, Spec
from grader.models.variation import Variation

LEAST_POINTS, MOST_POINTS = 3, 40
POINT = Text("Point")
_OTHER_POINT = Symbol("z", key="z")
_MATRIX = "distances"

Square: TypeAlias = Sequence[Sequence[Number]]
# The distance between two points, by their positions in either order.
Between: TypeAlias = Mapping[tuple[int, int], Expr]


def square_or_triangle(diagonal: Number) -> AfterValidator:
    """Completes either triangle of a symmetric matrix, with its diagonal or without."""

    def completed(rows: list[list[Number]]) -> list[list[Number]]:
        if not intact(rows):
            return rows
        lengths, rising = list(map(len, rows)), list(range(1, len(rows) + 1))
        if lengths == rising:
            rows = _from_lower_triangle(rows, diagonal)
        elif lengths == rising[::-1]:
            turned = _from_lower_triangle([row[::-1] for row in rows[::-1]], diagonal)
            rows = [row[::-1] for row in turned[::-1]]
        elif set(lengths) != {len(rows)}:
            raise ValueError(
                Message(
                    "the rows make neither a square nor a triangle; give a number for every pair "
                    "of points, with a decimal point and no decimal comma"
                )
            )
        if not LEAST_POINTS <= len(rows) <= MOST_POINTS:
            raise ValueError(
                Message(
                    "give a matrix of {least} to {most} points",
                    least=LEAST_POINTS,
                    most=MOST_POINTS,
                )
            )
        return rows

    return AfterValidator(completed)


def _from_lower_triangle(rows: list[list[Number]], diagonal: Number) -> list[list[Number]]:
    if any(row[-1] != diagonal for row in rows):
        rows = [[*row, diagonal] for row in ([], *rows)]
    return [[rows[max(i, j)][min(i, j)] for j in range(len(rows))] for i in range(len(rows))]


MatrixRows = list[Annotated[list[Annotated[NonNegative, Salvaged]], Salvaged]]
Samples = Annotated[
    list[Annotated[Point, Salvaged]], listing(LEAST_POINTS, MOST_POINTS, Message("points"))
]


class NamedPointsSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xzd"}
    # The keys that may give the points, each matrix with the number on its diagonal.
    matrices: ClassVar[Mapping[str, Number]] = {"distances": ZERO}

    samples: Samples | None = None
    """The coordinates of 3 to 40 points. On one axis a point is just a number."""
    distances: Annotated[MatrixRows, square_or_triangle(ZERO)] | None = None
    """The matrix of distances, instead of `samples`. Either triangle is enough, with the diagonal
    or without."""
    names: list[Name] | None = None
    """The names of the points. By default they are A, B, …, or beyond 26 points P1, P2, …"""
    distance: MetricName = "euclidean"
    """How the distance between two `samples` is measured."""

    @property
    def matrix(self) -> Square:
        """Empty where the points have coordinates."""
        return next(filter(None, (getattr(self, key) for key in self.matrices)), ())

    @property
    def count(self) -> int:
        return len(self.samples or self.matrix)

    @property
    def labels(self) -> tuple[str, ...]:
        if self.names:
            return tuple(self.names)
        if self.count > len(ascii_uppercase):
            return tuple(f"P{number}" for number in range(1, self.count + 1))
        return tuple(ascii_uppercase[: self.count])

    @property
    def has_points(self) -> bool:
        """Whether the points were read, so that a check may count on them and on their names."""
        given = [each for key in ("samples", *self.matrices) if (each := getattr(self, key))]
        return intact(given, self.names) and len(given) == 1 and len(self.labels) == self.count

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        keys = [key for key in ("samples", *self.matrices) if getattr(self, key) is not None]
        if not keys:
            yield Flaw(
                (), Message("the points are missing; give 'samples', or a matrix of 'distances'")
            )
            return
        for key in keys[1:]:
            yield from self.either(keys[0], key)
        if not intact(getattr(self, keys[0])):
            return
        if self.samples:
            yield from points.size_flaws(points.each_point(self.samples, "samples"))
        else:
            yield from self.either(keys[0], "distance")
            yield from _matrix_flaws(keys[0], self.matrix, self.matrices[keys[0]])
        if self.names is not None and intact(self.names):
            yield from points.repeated_names((("names", i), n) for i, n in enumerate(self.names))
            if len(self.names) != self.count:
                yield Flaw(
                    ("names",), Message("give {count} names, one for each point", count=self.count)
                )


def _matrix_flaws(key: str, rows: Square, diagonal: Number) -> Iterator[Flaw]:
    for i, row in enumerate(rows):
        if row[i] != diagonal:
            yield Flaw(
                (key, i, i), Message("it is on the diagonal; write {diagonal}", diagonal=diagonal)
            )
    for i, j in combinations(range(len(rows)), 2):
        if rows[i][j] != rows[j][i]:
            yield Flaw(
                (key, j, i),
                Message(
                    "it differs from its mirror image in row {count}, column {other}; "
                    "make them equal, or give only one triangle",
                    count=i + 1,
                    other=j + 1,
                ),
            )


def point_axis(labels: Sequence[str]) -> Axis:
    return Axis("point", len(labels), POINT, aliases=("sample", "punkt", "точка"), names=labels)


def column_cells(name: str, kind: Kind, symbol: Symbol, labels: Sequence[str]) -> list[Cell]:
    """One for each point, such as d(A), d(B), …"""
    return [
        Cell(f"{name}{number}", kind, symbol._replace(of=(label,)))
        for number, label in enumerate(labels, 1)
    ]


def between(symbol: Symbol, first: str, second: str) -> Symbol:
    return symbol._replace(of=(first, ",", second))


class Measuring:
    """A procedure that needs the distances between named points."""

    def __init__(self, spec: NamedPointsSpec, symbol: Symbol = D) -> None:
        self.labels = labels = spec.labels
        self.metric = METRICS[spec.distance]
        self.coordinates = [[Given(x) for x in sample] for sample in spec.samples or ()]
        self.matrix_cells = column_cells("d", DISTANCE, D, labels[:-1])
        self.given_matrix: dict[tuple[int, int], Expr] = {}
        for i, j in combinations(range(len(spec.matrix)), 2):
            given = Given(spec.matrix[i][j], between(symbol, labels[i], labels[j]))
            self.given_matrix[i, j] = self.given_matrix[j, i] = given

    def measured(self, i: int, j: int) -> Expr:
        return self.metric(self.coordinates[i], self.coordinates[j])

    def all_distances(self, tape: Tape) -> Between:
        """Works out the lower triangle, unless the matrix is given."""
        if self.given_matrix:
            return self.given_matrix
        found: dict[tuple[int, int], Expr] = {}
        for i, label in enumerate(self.labels):
            tape.at(_MATRIX, i + 1)
            for j, cell in enumerate(self.matrix_cells[:i]):
                name = between(D, self.labels[j], label)
                found[i, j] = found[j, i] = tape.record(cell, self.measured(j, i), name=name)
        return found

    def matrix_blocks(self) -> list[Block]:
        """Where `all_distances` writes."""
        columns = {cell.name: number for number, cell in enumerate(self.matrix_cells, 1)}

        def is_not_below_the_diagonal(place: Place, cell: Cell) -> bool:
            return columns[cell.name] >= int(place[1])

        place, title = (_MATRIX, point_axis(self.labels)), Text("Distances")
        block = Block(place, self.matrix_cells, title, omits=is_not_below_the_diagonal)
        return [] if self.given_matrix else [block]

    def names_of(self, positions: Iterable[int]) -> tuple[str, ...]:
        """These points, as the value of a set."""
        return tuple(self.labels[i] for i in sorted(positions))

    def positions_of(self, names: Value | None) -> list[int]:
        assert isinstance(names, tuple)
        return [i for i, label in enumerate(self.labels) if label in names]


def givens_table(spec: NamedPointsSpec, title: Text | None = None) -> Table:
    """`title` is that of a matrix."""
    if spec.samples:
        header: Sequence[object] = points.axes_of(len(spec.samples[0]))
        title = Text("Coordinates")
    else:
        header = spec.labels
    rows = zip(spec.labels, spec.samples or spec.matrix, strict=True)
    return Table(title or Text("Distances"), [POINT, *header], [[name, *row] for name, row in rows])


def measure_conventions(spec: NamedPointsSpec) -> list[Text]:
    if not spec.samples:
        return []
    return [distance_convention(spec.distance, len(spec.samples[0]), _OTHER_POINT)]


def wrong_measures(spec: NamedPointsSpec) -> Iterable[WrongRule]:
    return wrong_metrics(spec.distance) if spec.samples else ()


def _has_a_short_cut(spec: NamedPointsSpec) -> bool:
    """Whether the way through a third point is anywhere shorter than the given distance."""
    d = spec.distances or ()
    return any(d[i][j] > d[i][k] + d[k][j] for i, j, k in permutations(range(len(d)), 3))


def variation(*matrices: str) -> Variation:
    """Distances that obey the triangle inequality in the example obey it in every variant."""

    def stays_sensible(example: NamedPointsSpec, variant: NamedPointsSpec) -> bool:
        return not _has_a_short_cut(variant) or _has_a_short_cut(example)

    keys = ("distances", *matrices)
    return Variation(
        placed=("samples",),
        axes=("samples",),
        positive=keys,
        symmetric=keys,
        hollow=keys,
        is_sensible=stays_sensible,
    )

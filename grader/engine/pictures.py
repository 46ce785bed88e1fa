"""Pictures as plain numbers and words. Each format draws them in its own way."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from grader.engine.numbers import Number
from grader.engine.prose import Text

Point: TypeAlias = Sequence[Number]


class Group(NamedTuple):
    """All that is drawn in one colour. A `path` is a line through its points."""

    name: object
    points: Sequence[Point] = ()
    centres: Sequence[Point] = ()
    path: Sequence[Point] = ()


class Region(NamedTuple):
    """Where this score is the greatest. It has the coefficients of an equation, in their order."""

    group: int
    score: Sequence[Number]


class Segment(NamedTuple):
    start: Point
    end: Point
    style: Literal["link", "move"] = "link"


class Plane(NamedTuple):
    """Points on two axes, or on one. `queries` are numbered, and `earlier` is a dashed line."""

    caption: Text
    axes: Sequence[object]
    groups: Sequence[Group]
    regions: Sequence[Region] = ()
    segments: Sequence[Segment] = ()
    queries: Sequence[tuple[object, Point]] = ()
    earlier: Sequence[Number] | None = None
    notes: Sequence[object] = ()


class Node(NamedTuple):
    """`column` and `row` count from the top left, and may be fractions. `note` stands below."""

    column: float
    row: float
    label: object
    style: Literal["input", "unit", "box", "leaf"] = "unit"
    note: object = None


class Edge(NamedTuple):
    start: int
    end: int
    label: object = None


class Graph(NamedTuple):
    """A network or a tree."""

    caption: Text
    nodes: Sequence[Node]
    edges: Sequence[Edge]


class Tile(NamedTuple):
    lines: Sequence[object] = ()
    style: Literal["plain", "tinted", "filled"] = "plain"


class Board(NamedTuple):
    """Squares in rows: a grid world, or a pattern of pixels."""

    caption: Text
    rows: Sequence[Sequence[Tile]]


class Bar(NamedTuple):
    name: object
    value: Number
    chosen: bool


class Bars(NamedTuple):
    caption: Text
    bars: Sequence[Bar]


Picture: TypeAlias = Plane | Graph | Board | Bars

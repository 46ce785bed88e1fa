"""Pictures as plain numbers and words. Each format draws them in its own way."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from grader.engine.numbers import Number
from grader.engine.prose import Text

Point: TypeAlias = Sequence[Number]


class Group(NamedTuple):
    """All that is drawn in one colour. A `path` is a line through its points.

    `labels` stand beside the `points`, one for each.
    """

    name: object
    points: Sequence[Point] = ()
    centres: Sequence[Point] = ()
    path: Sequence[Point] = ()
    labels: Sequence[object] = ()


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
    is_chosen: bool = False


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


class Boards(NamedTuple):
    """Boards side by side, each above its own short caption: an input, a kernel and an output."""

    caption: Text
    boards: Sequence[Board]


class Series(NamedTuple):
    """Points that a chart draws in one way. Those with a `name` are in its legend.

    An `area` is a line with the space below it tinted, and an `arrow` is a line with a head.
    `colour` counts from 0, and None is grey. `labels` stand beside the points, one for each.
    """

    points: Sequence[Sequence[Number | float]]
    style: Literal["dots", "rings", "crosses", "line", "dashed", "area", "arrow"] = "dots"
    colour: int | None = 0
    name: object = None
    labels: Sequence[object] = ()


class Chart(NamedTuple):
    """Lines and points on two axes: a fitted line, an ROC curve, a margin or a dendrogram.

    `ticks` puts words in place of the numbers on the first axis. With `is_to_scale` a unit is as
    long on both axes, so that right angles and circles look right. `spans` fixes the least and the
    greatest value of each axis, and then all points must lie within them. Charts that are
    `is_small` stand two or three abreast.
    """

    caption: Text
    axes: Sequence[object]
    series: Sequence[Series]
    ticks: Sequence[tuple[Number | float, object]] = ()
    is_to_scale: bool = False
    spans: Sequence[tuple[Number | float, Number | float]] = ()
    is_small: bool = False


class Bar(NamedTuple):
    name: object
    value: Number
    chosen: bool


class Bars(NamedTuple):
    caption: Text
    bars: Sequence[Bar]


Picture: TypeAlias = Plane | Graph | Board | Boards | Chart | Bars

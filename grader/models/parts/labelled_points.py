"""Points that each have a class: their keys in a spec, and their table."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.engine.prose import Table, Text
from grader.errors import Message
from grader.models.fields import Name, Point, Salvaged, Section, listing
from grader.models.parts.points import MAX_SAMPLES, axes_of, numbered_table
from grader.models.spec import Spec


class LabelledPoint(Section):
    x: Point
    """Its coordinates."""
    target: Name
    """Its class, as a word or a number."""


LabelledPoints = Annotated[
    list[Annotated[LabelledPoint, Salvaged]],
    listing(1, MAX_SAMPLES, Message("points with classes")),
]


def class_names(points: Sequence[LabelledPoint]) -> list[str]:
    return list(dict.fromkeys(point.target for point in points))


def each_x(points: Sequence[LabelledPoint], key: str) -> Iterator[tuple[KeyPath, list[Number]]]:
    return (((key, t, "x"), point.x) for t, point in enumerate(points))


def of_class(points: Sequence[LabelledPoint], name: str) -> list[list[Number]]:
    return [point.x for point in points if point.target == name]


def labelled_table(spec: Spec, title: Text, points: Sequence[LabelledPoint]) -> Table:
    header = [*axes_of(len(points[0].x)), Text("Class")]
    return numbered_table(spec, title, header, [[*point.x, point.target] for point in points])

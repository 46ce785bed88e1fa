"""The plot of an algorithm that works on points in a plane: their classes, centres and a line."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from grader.engine.equations import monomials
from grader.engine.expressions import Expr
from grader.engine.numbers import ZERO, Number
from grader.engine.pictures import Group, Plane, Region, Segment
from grader.engine.prose import Formula, Polynomial, Text, Valuer
from grader.errors import Message, quoted, suggestion
from grader.models.custom.arrays import Data, Shape, described
from grader.models.custom.names import symbol_of
from grader.models.custom.spec import Picture
from grader.models.parts.points import axes_of
from grader.models.spec import Flaw

MOST_CLASSES = 6

# What each name of the algorithm stands for at one moment.
Moment: TypeAlias = Mapping[str, Data]


class Drawing(NamedTuple):
    """`draw` gets the moment of the last picture, and the present one."""

    draw: Callable[[Valuer, Moment, Moment], object]
    is_for_each_turn: bool = True  # of the outermost loop; else it is drawn once, at the end


def picture_flaws(picture: Picture, shapes: Mapping[str, set[Shape]]) -> Iterator[Flaw]:
    """`shapes` has those that each name takes."""
    count = next(iter(shapes.get(picture.points) or [()]))[:1]
    for key, name in picture:
        if name is not None and name not in shapes:
            yield Flaw(
                ("picture", key),
                Message(
                    "there is no {name}; {remedy}",
                    name=quoted(name),
                    remedy=suggestion(name, shapes),
                ),
            )
        for shape in shapes.get(name, ()):
            wanted = {"classes": count, "weights": (2,), "bias": ()}.get(key, (*shape[:1], 2))
            if shape != wanted or (key in ("points", "centres") and len(shape) != 2):
                needed = (
                    described(wanted)
                    if key in ("classes", "weights", "bias")
                    else Message("two columns")
                )
                yield Flaw(
                    ("picture", key),
                    Message(
                        "{name} is {shape}, but it needs {needed}",
                        name=name,
                        shape=described(shape),
                        needed=needed,
                    ),
                )


def plane(picture: Picture, value: Valuer, before: Moment, now: Moment) -> Plane | None:
    """None while the points have no value yet."""
    own, earlier = (_numbers(value, picture, moment) for moment in (now, before))
    if "points" not in own:
        return None
    line, old_line = _line(own), _line(earlier)
    moves = zip(earlier.get("centres", ()), own.get("centres", ()), strict=False)
    return Plane(
        Text("The points, after these steps"),
        axes_of(2),
        _groups(picture, own),
        [Region(0, line), Region(1, [ZERO] * 3)] if any(line[:2]) else (),
        [Segment(start, end, "move") for start, end in moves if start != end],
        earlier=old_line if old_line != line and any(old_line[:2]) else None,
        notes=[Formula(Polynomial(line, monomials(axes_of(2))), "=", ZERO)] * any(line[:2]),
    )


def numbers_at(value: Valuer, moment: Moment) -> dict[str, Any]:
    """What each name comes to: a number, or lists of numbers."""

    def numbers(data: Data) -> Any:
        if type(data) in (list, np.ndarray):
            return list(map(numbers, data))
        found = value(data) if isinstance(data, Expr) else data
        return Number(found) if type(found) is bool else found

    return {name: numbers(data) for name, data in moment.items()}


def _numbers(value: Valuer, picture: Picture, moment: Moment) -> dict[str, Any]:
    """The picture's values by its keys."""
    return numbers_at(value, {key: moment[name] for key, name in picture if name in moment})


def _line(numbers: Mapping[str, Any]) -> list[Number]:
    return [*numbers.get("weights", (ZERO, ZERO)), numbers.get("bias", ZERO)]


def _groups(picture: Picture, numbers: Mapping[str, Any]) -> list[Group]:
    """With centres, the classes are their positions. Else the greatest class comes first."""
    points, classes, centres = (numbers.get(key, []) for key in ("points", "classes", "centres"))

    def members(label: object) -> list[Any]:
        return [point for point, own in zip(points, classes, strict=False) if own == label]

    if centres:
        symbol = symbol_of(str(picture.centres))
        groups = [Group(symbol.numbered(k + 1), members(k), [c]) for k, c in enumerate(centres)]
        is_sorted = sum(len(group.points) for group in groups) == len(points)
        unsorted = [group._replace(points=()) for group in groups]
        return groups if is_sorted else [*unsorted, Group(Text("Samples"), points)]
    labels = sorted(set(classes), reverse=True)
    if not 0 < len(labels) <= MOST_CLASSES:
        return [Group(Text("Samples"), points)]
    symbol = symbol_of(str(picture.classes))
    return [Group(Formula(symbol, "=", label), members(label)) for label in labels]

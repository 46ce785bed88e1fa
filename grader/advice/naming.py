"""Names a value as the sheet does, and a given as the spec does."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, cast

from pydantic import BaseModel

from grader.engine.decisions import Comparison
from grader.engine.events import Event
from grader.engine.expressions import KeyPath
from grader.engine.forms import Form, is_hidden
from grader.engine.prose import Formula, Text
from grader.models.spec import Spec
from grader.rendering.places import joined, place_name

MOST_PLACES = 3


def value_name(form: Form, event: Event) -> Text:
    """As in "Epoch II, t = 3: weighted sum s"."""
    line = event.line
    if not form.block_at(line.place):
        return quantity_name(event)
    place = place_name(form, line.place, line.cell.name)
    return Text("{name}: {value}", name=place, value=quantity_name(event))


def quantity_name(event: Event) -> Text:
    """A condition has no letter and no place on the sheet, so its formula stands for it."""
    line, expr = event.line, event.line.expr
    symbol: object = line.symbol
    if is_hidden(line.cell) and isinstance(expr, Comparison):
        symbol = Formula(expr.parts[0], expr.sign, expr.parts[1])
    caption = line.cell.kind.caption
    if not symbol or (line.symbol and line.symbol.letter == caption.message):  # as in "lift lift"
        return caption
    return Text("{name} {value}", name=caption, value=symbol)


def value_names(form: Form, events: Sequence[Event]) -> Text:
    """The first few, and how many follow."""
    names, *others = (value_name(form, event) for event in events[:MOST_PLACES])
    for other in others:
        names = Text("{first}; {second}", first=names, second=other)
    if len(events) > MOST_PLACES:
        return Text("{names}; and {count} more", names=names, count=len(events) - MOST_PLACES)
    return names


def key_name(spec: Spec, path: KeyPath) -> object:
    """As in "samples, item 2, x", or with the name of a table's column, "rows, item 3, Sky"."""
    names: list[object] = [
        Text("item {number}", number=part + 1) if isinstance(part, int) else part for part in path
    ]
    *outer, last = path
    if isinstance(last, int) and len(outer) > 1:
        columns = getattr(spec, "columns", None) if outer[0] == "rows" else None
        if columns:
            names[-1] = columns[last]
        elif (
            len(reduce(_inner, outer, cast(Any, spec))) == 1
        ):  # a point on one axis is written as a number
            names.pop()
    return joined(names)


def _inner(item: Any, part: str | int) -> Any:
    return getattr(item, str(part)) if isinstance(item, BaseModel) else item[part]


def key_id(path: KeyPath) -> str:
    """As in "samples.2.x"."""
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in path)

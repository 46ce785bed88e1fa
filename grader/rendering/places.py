"""Places of a form, in words: "Epoch II, t = 3"."""

from collections.abc import Sequence
from functools import lru_cache

from grader.engine.events import Place
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.numbers import Number
from grader.engine.prose import Formula, Text

# Follows the name of a turn, above the values that come after its inner loop.
AT_THE_END = Text("at the end")

_NUMERALS = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
    (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip


@lru_cache(maxsize=256)
def roman(number: int) -> str:
    numeral = ""
    for value, letters in _NUMERALS:
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral


def row_name(axis: Axis, position: int) -> object:
    return axis.names[position - 1] if position <= len(axis.names) else axis.shown(position)


def axis_label(axis: Axis, position: int) -> object:
    name = row_name(axis, position)
    if axis.label:
        arguments = {**axis.label.arguments, "number": name, "roman": roman(position)}
        return Text(axis.label.message, **arguments)
    if isinstance(axis.heading, Symbol) and isinstance(name, int):
        return Formula(axis.heading, "=", Number(name))
    return Text("{name} {value}", name=axis.heading, value=name)


def place_labels(form: Form, block: Block, place: Place) -> list[object]:
    """One label for each part of the place. Outside all loops it is the block's title."""
    labels: list[object] = [
        axis_label(part, value)
        if isinstance(part, Axis) and isinstance(value, int)
        else form.part_title(block)
        for part, value in zip(block.place, place, strict=False)
    ]
    if not labels:
        return [form.part_title(block)]
    if _has_a_namesake(form, block.place[0]):
        labels[0] = joined([form.part_title(block), labels[0]])
    return labels


def place_name(form: Form, place: Place, cell_name: str) -> object:
    """Several blocks may hold a place, so the name of a cell says which one is meant."""
    block = form.block_of(place, cell_name) or form.block_at(place)
    assert block is not None
    return joined(place_labels(form, block, place))


def joined(labels: Sequence[object]) -> object:
    first, *rest = labels
    for label in rest:
        first = Text("{outer}, {inner}", outer=first, inner=label)
    return first


def _has_a_namesake(form: Form, part: Axis | str) -> bool:
    """Whether another outermost loop has a counter of the same name."""
    return isinstance(part, Axis) and any(
        loop.axis is not part and loop.axis.name == part.name for loop in form.outermost_loops
    )

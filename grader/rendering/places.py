"""Places of a form, in words: "Epoch II, t = 3"."""

from functools import lru_cache

from grader.engine.events import Place
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Form
from grader.engine.numbers import Number
from grader.engine.prose import Formula, Text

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
    return axis.names[position - 1] if axis.names else axis.shown(position)


def axis_label(axis: Axis, position: int) -> object:
    name = row_name(axis, position)
    if axis.label:
        return Text(axis.label.message, number=name, roman=roman(position))
    if isinstance(axis.heading, Symbol) and isinstance(name, int):
        return Formula(axis.heading, "=", Number(name))
    return Text("{name} {value}", name=axis.heading, value=name)


def place_labels(form: Form, place: Place) -> list[object]:
    """One label for each part of the place."""
    block = form.block_at(place)
    assert block is not None
    return [
        axis_label(part, value)
        if isinstance(part, Axis) and isinstance(value, int)
        else block.title
        for part, value in zip(block.place, place, strict=True)
    ]


def place_name(form: Form, place: Place) -> object:
    first, *rest = place_labels(form, place) or [""]
    for label in rest:
        first = Text("{outer}, {inner}", outer=first, inner=label)
    return first

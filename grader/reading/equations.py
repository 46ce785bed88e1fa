"""Reads a linear equation, in any arrangement or as the list of its coefficients."""

import re
from collections.abc import Sequence

from grader.engine.answers import Answer
from grader.engine.expressions import Value
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Text
from grader.reading import numbers
from grader.reading.spelling import name_key


def read_equation(text: str, unknowns: int, letter: str, decimal_comma: bool) -> Answer:
    """The unknowns are x1, x2, …, or the same with the course's own `letter`."""
    coefficients: Sequence[Value | None] = ()
    if "=" in text:
        coefficients = _coefficients(text, unknowns, letter, decimal_comma)
    elif len(text) <= numbers.MAX_LENGTH * unknowns:
        inside = text.strip().strip("[]()")
        separator = ";" if ";" in inside else ", " if ", " in inside else ","
        parts = inside.split(separator)
        coefficients = [numbers.read_number(part.strip(), decimal_comma).value for part in parts]
    entries = tuple(entry for entry in coefficients if entry is not None)
    if len(entries) == len(coefficients) == unknowns + 1:
        return Answer(text, entries)
    problem = Text("it is neither a linear equation nor a list of its coefficients")
    return numbers.unreadable(text, problem)


def _coefficients(text: str, unknowns: int, letter: str, decimal_comma: bool) -> Sequence[Number]:
    if numbers.refusal(text, decimal_comma):
        return ()
    text = numbers.prepared(text).replace("_", "")
    left, _, right = re.sub(rf"{re.escape(name_key(letter))}(?=\d)", "x", text).partition("=")
    tree = numbers.parse(f"({left})-({right})")
    axes = range(1, unknowns + 1)
    constant = numbers.value_of(tree, dict.fromkeys(axes, ZERO))
    ends = [numbers.value_of(tree, {j: ONE if j == i else ZERO for j in axes}) for i in axes]
    if constant is None or None in ends:
        return ()
    slopes = [end - constant for end in ends if end is not None]
    # Only a linear equation also agrees at a point away from the axes.
    probe = {i: Number(2 * i + 1) for i in axes}
    linear = constant + sum((slope * probe[i] for i, slope in enumerate(slopes, 1)), ZERO)
    return [*slopes, constant] if numbers.value_of(tree, probe) == linear else ()

"""Givens that may be one number, a list, a matrix or a list of matrices."""

from collections.abc import Sequence
from typing import Any

from grader.errors import Message
from grader.models.fields import NestedNumbers, read_number
from grader.models.parts.arrays import Entry

_FORMS = (
    Message("one number"),
    Message("a list"),
    Message("a matrix"),
    Message("a list of matrices"),
)


def shape_of(numbers: Any) -> tuple[int, ...]:
    return (len(numbers), *shape_of(numbers[0])) if isinstance(numbers, list) else ()


def nested(most_axes: int, longest: int) -> NestedNumbers:
    """Reads numbers in lists, whose rows must be equally long."""

    def read(text: object, depth: int = 0) -> Any:
        if not isinstance(text, list):
            return read_number(text)
        if depth == most_axes:
            raise ValueError(
                Message("it has too many brackets; write at most {forms}", forms=_FORMS[most_axes])
            )
        if not 0 < len(text) <= longest:
            raise ValueError(Message("give 1 to {longest} entries in each list", longest=longest))
        entries = [read(each, depth + 1) for each in text]
        if len(set(map(shape_of, entries))) > 1:
            raise ValueError(Message("its rows differ in length; make them all equally long"))
        return entries

    return NestedNumbers(lambda text: read(text), depth=most_axes)


def with_axes(numbers: Any, axes: int) -> Any:
    """In as many more brackets as it takes: as a matrix, a plain list is one row."""
    return numbers if len(shape_of(numbers)) >= axes else with_axes([numbers], axes)


def transposed(rows: Sequence[Sequence[Entry]]) -> list[list[Entry]]:
    return [list(column) for column in zip(*rows, strict=True)]

"""Reads a set of points that are written by their coordinates, as in (1, 2), (3, 4)."""

import re

from grader.engine.answers import Answer
from grader.engine.events import Cell
from grader.engine.prose import Text, some_of
from grader.reading.spelling import without_latex
from grader.reading.values.numbers import read_number, unreadable

_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# What may stand between the points: marks, a joining word, a transposition, or a name as in "x1 =".
_BETWEEN = re.compile(r"[^\W\d]+_?\d* ?=|\^?[Tᵀ]|\b(?:and|oraz|i|и)\b|[\s,;.{}()\[\]]")


def read_coordinates(text: str, cell: Cell, decimal_comma: bool) -> Answer | None:
    """None unless there are several points. One pair of brackets holds the members' names."""
    bare = without_latex(text)
    written = _BRACKETED.findall(bare)
    if not cell.coordinates or len(written) < 2:
        return None
    points = [
        tuple(read_number(each, decimal_comma, False).value for each in entries)
        for entries in (point.split(";" if ";" in point else ",") for point in written)
    ]
    is_all_read = not _BETWEEN.sub("", _BRACKETED.sub(",", bare))
    if not is_all_read or any(cell.coordinates.count(point) != 1 for point in points):
        problem = Text("it should be a list of some of: {labels}", labels=some_of(cell.labels))
        return unreadable(text, problem)
    pairs = zip(cell.labels, cell.coordinates, strict=True)
    return Answer(text, tuple(label for label, point in pairs if point in points))

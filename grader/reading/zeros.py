"""Dashes and empty boxes that stand for a zero, as for a pooling layer's parameters, or for no."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from grader.engine.answers import Sheet
from grader.engine.decisions import NO, YES
from grader.engine.events import place_id
from grader.engine.expressions import Expr, Sum, Values
from grader.specs.exercise import Exercise

# One empty box among calculated values is an oversight, and more are a way of writing.
LEAST_FOR_A_HABIT = 2


class Box(NamedTuple):
    """An asked number. One that `is_zero` takes no arithmetic, and a `constant` has no formula."""

    id: str
    skill: str | None
    is_zero: bool
    is_constant: bool


def dashed_zeros(exercise: Exercise, sheet: Sheet, dashed: Set[str]) -> Iterator[str]:
    """Dashes are zeros only in a skill that has other numbers, and no dash for anything else."""
    if not dashed:
        return
    for boxes in _by_skill(_boxes(exercise)):
        own = [box for box in boxes if box.id in dashed and box.id not in sheet.answers]
        if all(box.is_zero for box in own) and _has_work(boxes, sheet):
            yield from (box.id for box in own)


def empty_zeros(exercise: Exercise, sheet: Sheet) -> Iterator[str]:
    """The zeros that a skill's work passes over, if they are most of what it passes over."""
    boxes = _boxes(exercise)
    gaps = [box for box in boxes if box.id not in sheet.answers]
    if not any(box.is_zero for box in gaps):
        return
    if not all(box.is_zero for box in gaps):  # so the work may have broken off
        last = max((i for i, box in enumerate(boxes) if box.id in sheet.answers), default=0)
        boxes = boxes[: last + 1]
    for own in _by_skill(boxes):
        empty = [box for box in own if box.id not in sheet.answers]
        zeros = [box for box in empty if box.is_zero]
        is_meant = len(zeros) >= LEAST_FOR_A_HABIT or any(box.is_constant for box in zeros)
        if is_meant and 2 * len(zeros) > len(empty) and _has_work(own, sheet):
            yield from (box.id for box in zeros)


def unticked(exercise: Exercise, sheet: Sheet) -> Iterator[str]:
    """The boxes without an answer in a column of yes and no, where the sheet says only yes."""
    for name in _questions(exercise):
        places = (place for place in sheet.places if exercise.form.cell_at(place, name))
        column = {id: sheet.answers.get(id) for id in sorted(place_id(at, name) for at in places)}
        if {answer.value for answer in column.values() if answer} == {YES}:
            yield from (id for id, answer in column.items() if answer is None)


@lru_cache(maxsize=32)
def _questions(exercise: Exercise) -> Sequence[str]:
    """The yes-or-no cells in which a no is due. A loop's stop may be left out anyway."""
    lines = (event.line for event in exercise.key.events if event.asked and event.result == NO)
    return sorted({x.cell.name for x in lines if x.cell.labels == (YES, NO) and not x.ends_run})


def _has_work(boxes: Sequence[Box], sheet: Sheet) -> bool:
    return any((answer := sheet.answers.get(box.id)) and answer.value for box in boxes)


def _by_skill(boxes: Sequence[Box]) -> Iterator[Sequence[Box]]:
    found: dict[str | None, list[Box]] = defaultdict(list)
    for box in boxes:
        found[box.skill].append(box)
    return iter(found.values())


@lru_cache(maxsize=32)
def _boxes(exercise: Exercise) -> Sequence[Box]:
    """In the order of the work. Updates are left out, since there a dash says "unchanged"."""
    key = exercise.key
    lines = (event.line for event in key.events if event.asked)
    return [
        Box(line.id, line.cell.kind.skill, is_zero, is_zero and not line.expr.parts)
        for line in lines
        if line.cell.kind.is_number and line.replaces is None and not line.cell.kind.implied
        for is_zero in [not key.values[line.index] and _is_plain_zero(line.expr, key.values)]
    ]


def _is_plain_zero(expr: Expr, values: Values) -> bool:
    """As 0.8·0 + 0.2·0 is, but not 2 − 2."""
    if expr.evaluate(values):
        return False
    needed = all if isinstance(expr, Sum) or not expr.parts else any
    return needed(_is_plain_zero(part, values) for part in expr.parts)

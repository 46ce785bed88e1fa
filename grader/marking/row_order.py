"""The key with its rows in a student's order, where they may come in any.

Marking compares a value with the key's at the same id, so both must be about the same thing.
"""

from dataclasses import replace
from functools import lru_cache

from grader.engine.answers import Sheet
from grader.engine.decisions import AnyOrder
from grader.engine.expressions import Value
from grader.engine.solving import UnsolvableError
from grader.marking.reference import Reference


def in_the_order_of(sheet: Sheet, reference: Reference) -> Reference:
    key = reference.exercise.key.by_id
    written = {
        id: answer.value
        for id in _free_ids(reference)
        if (answer := sheet.answers.get(id)) and answer.value is not None
    }
    if all(key[id].result == value for id, value in written.items()):
        return reference
    return _solved_in_order(reference, tuple(written.items()))


@lru_cache(maxsize=32)
def _free_ids(reference: Reference) -> list[str]:
    return [line.id for line in reference.lines if isinstance(line.expr, AnyOrder)]


@lru_cache(maxsize=32)
def _solved_in_order(reference: Reference, order: tuple[tuple[str, Value], ...]) -> Reference:
    exercise = reference.exercise
    try:
        return Reference(replace(exercise, chosen={**(exercise.chosen or {}), **dict(order)}))
    except UnsolvableError:
        return reference

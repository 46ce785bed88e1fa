"""Givens that a student copied otherwise than the spec has them."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.expressions import Given
from grader.engine.forms import split_id
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.marking.task import Task
from grader.models.model import WrongRule, attributes_of
from grader.specs.exercise import Exercise

MISCOPIED = "given_miscopied"


class Miscopy(NamedTuple):
    given: Given
    copied: Number
    ids: list[str]
    reason: Text


def miscopies(task: Task) -> Sequence[Miscopy]:
    """Each one once, however many rows repeat it."""
    found: dict[tuple[Given, Number], Miscopy] = {}
    for id, answer in task.sheet.givens.items():
        place, name = split_id(id)
        givens, copied = task.exercise.form.givens_named(place, name), answer.value
        if (
            not givens
            or not isinstance(copied, Number)
            or any(task.precision.close(copied, each.value) for each in givens)
        ):
            continue
        given = givens[0]
        reason = Text(
            "{name} was copied as {copied}, but the exercise gives {given}",
            name=given.symbol,
            copied=copied,
            given=given.value,
        )
        found.setdefault((given, copied), Miscopy(given, copied, [], reason)).ids.append(id)
    return list(found.values())


def as_rule(exercise: Exercise, miscopy: Miscopy) -> WrongRule | None:
    """The procedure of a student who works from that copy throughout."""
    if not miscopy.given.path:
        return None
    spec = exercise.spec.with_value(miscopy.given.path, miscopy.copied)
    changes = attributes_of(exercise.model.procedure(spec))
    return WrongRule(MISCOPIED, "givens", miscopy.reason, changes)

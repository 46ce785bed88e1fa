"""Rounds of an algorithm, and the decision to stop."""

from collections.abc import Iterable
from typing import Annotated

from grader.engine.decisions import NO, YES, AtLimit, Decision
from grader.engine.events import Cell, Kind, Sort
from grader.engine.forms import Axis
from grader.engine.prose import Plural, Text
from grader.engine.tape import Tape
from grader.models.fields import whole

MAX_ROUNDS = 1000
USUAL_LIMIT = 20

Rounds = Annotated[int, whole(1, MAX_ROUNDS)]

AS_MANY_ROUNDS = Text("Fill in as many tables as the work takes, and leave the rest empty.")


def stop_cell(skill: str) -> Cell:
    kind = Kind("stop", Text("stop"), skill, Sort.DECISION, implied=True)
    return Cell("stop", kind, aliases=("stop?", "koniec", "стоп"), labels=(YES, NO))


def stops(
    tape: Tape, cell: Cell, rule: Decision, *, is_last: bool, also: Decision | None = None
) -> bool:
    return tape.stop(cell, AtLimit(rule) if is_last else rule, also)


def epoch_axis(count: int, *, open: bool = False) -> Axis:
    aliases = ("pass", "round", "cycle", "epoka", "эпоха")
    return Axis("epoch", count, Text("Epoch"), Text("Epoch {roman}"), aliases, open)


def round_axis(count: int, *, open: bool = False) -> Axis:
    aliases = ("iteration", "epoch", "runda", "iteracja", "итерация", "iterasi")
    return Axis("round", count, Text("Round"), Text("Round {number}"), aliases, open)


def exact_epochs(count: int) -> Text:
    return Plural("Work exactly {count} epoch.", "Work exactly {count} epochs.", count)


def most_epochs(count: int) -> Text:
    return Plural("Stop after at most {count} epoch.", "Stop after at most {count} epochs.", count)


def round_conventions(fixed: int | None, limit: int, stop_rule: Text) -> Iterable[Text]:
    if fixed is not None:
        return [Plural("Work exactly {count} round.", "Work exactly {count} rounds.", fixed)]
    at_most = Plural(
        "Stop after at most {count} round.", "Stop after at most {count} rounds.", limit
    )
    return [stop_rule, at_most]

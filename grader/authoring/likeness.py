"""How many answers two variants have in common."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple, TypeAlias

from grader.engine.events import Sort
from grader.engine.expressions import Value
from grader.engine.numbers import Number
from grader.specs.exercise import Exercise

Answers: TypeAlias = Mapping[str, Value]


class Likeness(NamedTuple):
    """Shares of the answers, from 0 to 1."""

    mean: float  # that two of the variants have in common
    worst: float  # that the most alike two have
    with_example: float  # that a variant has in common with the example, on average

    @property
    def shares_most_answers(self) -> bool:
        """Whether a student who copies from any classmate can expect half of the values."""
        return self.mean >= 0.5


def likeness_of(example: Exercise, drawn: Sequence[Exercise]) -> Likeness:
    """Among two or more variants of the example."""
    own, answers = calculated_answers(example), list(map(calculated_answers, drawn))
    pairs = [_share(*pair) for pair in combinations(answers, 2)]
    return Likeness(fmean(pairs), max(pairs), fmean(_share(each, own) for each in answers))


def calculated_answers(exercise: Exercise) -> Answers:
    """The calculated numbers and equations, as a student writes them.

    A copied value is left out. So is a decision, since one in two would agree by chance.
    """
    events = [
        event
        for event in exercise.key.events
        if event.line.cell.kind.sort in (Sort.NUMBER, Sort.EQUATION) and event.line.expr.parts
    ]
    rounded = exercise.precision.round
    return {
        event.id: rounded(event.result) if isinstance(event.result, Number) else event.result
        for event in [event for event in events if event.asked] or events
    }


def in_common(first: Answers, second: Answers) -> int:
    return len(first.items() & second.items())


def _share(first: Answers, second: Answers) -> float:
    return in_common(first, second) / max(1, len(first), len(second))

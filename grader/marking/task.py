"""What stays the same in every pass over one sheet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.engine.answers import Sheet
from grader.engine.events import Line, Place
from grader.engine.forms import Axis, Turn
from grader.engine.precision import Precision
from grader.specs.exercise import Exercise


@dataclass(slots=True)
class Budget:
    """How many more operands the trial passes over a sheet may look at."""

    left: int
    ran_out: bool = False  # a trial was wanted, and could not be made
    spent: list[int] = field(default_factory=list)  # by each pass, also under earlier budgets


class Task(NamedTuple):
    exercise: Exercise
    sheet: Sheet
    precision: Precision
    whole_numbers: bool  # the exercise has nothing that could be rounded
    long_givens: bool  # some given has more digits than are asked for
    key_lengths: Mapping[tuple[Axis, Place], int]  # by the loop, and the turns around it
    worked_turns: frozenset[Turn]  # those in which anything is written
    budget: Budget
    copies_count_in: Collection[str | None] = ()  # the skills that ask only for unchanged values
    own_precisions: Mapping[str, Precision] = {}  # by id, for values with fewer digits still

    def precision_at(self, line: Line) -> Precision:
        return self.own_precisions.get(line.id, self.precision)

    def last_in_key(self, turn: Turn) -> int:
        """The number of the key's last turn of the same loop, which the key may never enter."""
        return self.key_lengths.get(
            (turn.axis, turn.outer), 0 if turn.axis.open else turn.axis.count
        )

    def worked_beside(self, turn: Turn) -> set[int]:
        """The numbers of the worked turns of the same loop."""
        axis, outer, _ = turn
        return {
            each.number for each in self.worked_turns if each.axis is axis and each.outer == outer
        }

    def is_past_the_key(self, line: Line) -> bool:
        turns = self.exercise.form.turns_of(line.id)
        return any(turn.number > self.last_in_key(turn) for turn in turns)

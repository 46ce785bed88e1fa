"""What stays the same in every pass over one sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.engine.answers import Sheet
from grader.engine.events import Line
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
    key_rounds: int
    worked_rounds: frozenset[int]  # the rounds in which anything is written
    budget: Budget
    copies_count: bool = False  # the exercise asks for nothing but unchanged values
    own_precisions: Mapping[str, Precision] = {}  # by id, for values with fewer digits still

    def precision_at(self, line: Line) -> Precision:
        return self.own_precisions.get(line.id, self.precision)

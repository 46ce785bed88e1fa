"""What stays the same in every pass over one sheet."""

from typing import NamedTuple

from grader.engine.answers import Sheet
from grader.engine.precision import Precision
from grader.specs.exercise import Exercise


class Task(NamedTuple):
    exercise: Exercise
    sheet: Sheet
    precision: Precision
    whole_numbers: bool  # the exercise has nothing that could be rounded
    long_givens: bool  # some given has more digits than are asked for
    key_rounds: int
    worked_rounds: frozenset[int]  # the rounds in which anything is written
    copies_count: bool = False  # the exercise asks for nothing but unchanged values

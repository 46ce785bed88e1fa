"""The bounds of an algorithm, and the error that points at one of its lines."""

from collections.abc import Sequence
from math import prod

from grader.errors import Grouped, Message
from grader.models.custom.tree import Node

MAX_CHARACTERS = 10_000
LONGEST_NAME = 24
MAX_GIVENS = 200
MAX_TARGETS = 300  # assignments in the text
MAX_NODES = 4_000  # in a whole algorithm, once its helpers are written out
MAX_NESTING = 50  # of one formula
MAX_LOOP_DEPTH = 4
MAX_DIMENSIONS = 4
MAX_ENTRIES = 10_000  # of one array
MAX_STEPS = 250_000  # of one run: about one for each operation on one number
MAX_OPERATIONS = 2_000  # behind one value
MAX_OPTIONS = 100  # among which argmin and argmax choose
LARGEST_INVERTED = 5  # rows of a matrix for det and inv
MAX_COUNTED_TURNS = 1_000  # of a `while` that only counts
USUAL_MOST_TURNS = 50  # of a `while`


class AlgorithmError(Exception):
    """Its message gives the cause and the remedy. `line` counts from 1, and is 0 until known.

    A survey notes the `formulas` that it was working out, from the innermost one.
    """

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line
        self.formulas: list[Node] = []


class BadValueError(AlgorithmError):
    """An error that depends on the numbers, and so may lie in a branch that is never taken."""


class ShapeError(AlgorithmError):
    """Its message speaks only of shapes, so the formula to blame is put before it."""


class OutsideError(ShapeError, BadValueError):
    """An index lies outside its axis."""


class TooManyStepsError(AlgorithmError):
    """A budget is spent."""


class Budget:
    """Counts the steps of a run, also those that record nothing."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = MAX_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooManyStepsError(
                Message(
                    "the algorithm takes more than the limit of {most} steps; "
                    "check that each loop ends, or use fewer numbers or turns",
                    most=Grouped(MAX_STEPS),
                )
            )

    def spend_on_array(self, shape: Sequence[int]) -> None:
        """Call it before the array is made. An empty axis counts as 1, since a sum removes it."""
        entries = prod(shape) or prod(filter(None, shape))
        if entries > MAX_ENTRIES:
            raise ShapeError(
                Message(
                    "there would be more than the limit of {most} entries; use fewer",
                    most=Grouped(MAX_ENTRIES),
                )
            )
        self.spend(entries)

"""Tables whose rows may come in any order, such as those of clusters or of itemsets."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeAlias, TypeVar

from grader.engine.decisions import NO, YES, AnyOrder, Settled
from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis
from grader.engine.prose import Text
from grader.engine.tape import Tape

Members: TypeAlias = tuple[str, ...]
Row = TypeVar("Row")

# No sheet asks for it: the rows themselves show where a table ends.
END = Cell(
    "end", Kind("end", Text("end of the table"), None, Sort.DECISION, asked=False), labels=(YES, NO)
)
ANY_ORDER = Text("Write the members of a set in any order, with commas between them.")
ROWS_IN_ANY_ORDER = Text("Use as many rows as you need, in any order.")


def row_axis(most: int, *, open: bool = True) -> Axis:
    return Axis("row", most, Symbol("i"), aliases=("row", "nr", "lp", "№", "#"), open=open)


def chosen_set(tape: Tape, cell: Cell, remaining: Sequence[Members]) -> Members:
    """Any of the sets that are still to be listed. A student may have written another."""
    outcome = tape.choose(cell, AnyOrder(remaining or [()])).outcome
    assert isinstance(outcome, tuple)
    return tuple(map(str, outcome))


def open_rows(tape: Tape, place: Place, remaining: Sequence[object]) -> Iterator[None]:
    """Goes from row to row until the caller has emptied `remaining`, or as far as a student did."""
    for row in count(1):
        tape.at(*place, row)
        yield
        if tape.stop(END, Settled(NO if remaining else YES)):
            return


def run_together(members: Members, labels: Sequence[str]) -> str:
    """AB where every one of the `labels` is one character, and else {P1, P2}."""
    if len(members) == 1 or all(len(label) == 1 for label in labels):
        return "".join(members)
    return f"{{{', '.join(members)}}}"


def strike_out(remaining: list[Row], listed: Row) -> None:
    if listed in remaining:
        remaining.remove(listed)

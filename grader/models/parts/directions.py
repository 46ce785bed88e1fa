"""Vectors that are right with either sign, or with any length, such as an eigenvector."""

from collections.abc import Sequence

from grader.engine.events import Cell, Kind, Line, Sort
from grader.engine.expressions import SQRT, Call, Expr, Symbol, total
from grader.engine.freedom import OneOf
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.parts.arrays import Quantities, Rows, show_array

_FACTOR = Kind("factor", Text("the student's own factor"), None, Sort.CHOICE, asked=False)


def factor_cell(name: str) -> Cell:
    """A form must have it just before the vector's cells. No sheet shows it."""
    return Cell(name, _FACTOR, Symbol("a"))


def record_direction(
    tape: Tape,
    factor: Cell,
    cells: Sequence[Cell],
    entries: Quantities,
    also: Rows = (),
    *,
    any_length: bool = False,
) -> list[Line]:
    """Write a vector down with the student's own sign or length, which later values follow.

    `also` has other usual formulas for the whole vector. They must give it the same sign.
    """
    own = tape.free_factor(factor, cells, any_length=any_length)

    def scaled(expr: Expr) -> Expr:
        return expr if own.outcome == 1 else -expr if own.outcome == -1 else own * expr

    vector = []
    for cell, entry, *others in zip(cells, entries, *also, strict=True):
        ways = OneOf(tuple(map(scaled, others))) if others else None
        vector.append(tape.record(cell, scaled(entry), also=ways))
    if array := cells[0].array:
        show_array(tape, array.symbol, [vector])
    return vector


def length_of(vector: Quantities) -> Expr:
    return Call(SQRT, total(entry**2 for entry in vector))


def unit_vector(vector: Quantities) -> Quantities:
    return [entry / length_of(vector) for entry in vector]

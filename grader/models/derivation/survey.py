"""Running a procedure without its numbers, to find out which values the work writes and where."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from grader.engine.decisions import Decision
from grader.engine.events import Cell, Line, Place
from grader.engine.expressions import Value
from grader.engine.forms import Block, Form
from grader.engine.numbers import Number
from grader.engine.tape import Item, Procedure, Tape


class Surveyor:
    """A follower that calculates nothing. It takes each branch by made-up values that never tie."""

    def __init__(self) -> None:
        self.lines: list[Line] = []

    def __getitem__(self, index: int) -> Any:
        expr = self.lines[index].expr
        return expr.evaluate(self) if isinstance(expr, Decision) else Number(index + 1)

    def take(self, line: Line) -> None:
        self.lines.append(line)

    def branch(self, line: Line) -> Value:
        self.take(line)
        outcome: Value = self[line.index]
        return outcome

    def goes_beyond(self, place: Place) -> bool:
        return False


class _ShortTape(Tape):
    """Works only the first rounds and the first of all rows, so any spec takes the same time."""

    def __init__(self, surveyor: Surveyor, rounds: int) -> None:
        super().__init__(surveyor)
        self._rounds = rounds

    def rounds(self, fixed: int | None = None) -> Iterator[int]:
        return iter(range(1, self._rounds + 1))

    def rows(self, items: Iterable[Item], *outer: int | str) -> Iterator[Item]:
        return super().rows(islice(items, 1), *outer)


def with_cells(outline: Form, procedure: Procedure, rounds: int = 1) -> Form:
    """The outline, with the cells that the procedure records in each of its blocks.

    The procedure must record the same cells on every branch, and all of them in these `rounds`.
    """
    surveyor = Surveyor()
    procedure.run(_ShortTape(surveyor, rounds))
    cells: dict[Block, dict[str, Cell]] = {block: {} for block in outline.blocks}
    for place, lines in groupby(surveyor.lines, key=lambda line: line.place):
        block = outline.block_at(place)
        if block is None:
            raise ValueError(f"the procedure records values at {place}, but no block is there")
        for line in lines:
            cells[block].setdefault(line.cell.name, line.cell)
    filled = {block: replace(block, cells=by_arrays(own.values())) for block, own in cells.items()}
    return replace(outline, blocks=list(filled.values()), scored=filled[outline.scored])


def by_arrays(cells: Iterable[Cell]) -> list[Cell]:
    """A form shows an array whole, even if the work writes other values between its rows."""
    groups: dict[object, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(cell.array or cell, []).append(cell)
    return [cell for group in groups.values() for cell in group]

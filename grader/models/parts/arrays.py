"""Vectors and matrices: their cells on a form, their givens, and their display in a solution."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias, TypeVar

from grader.engine.events import Array, Cell, Kind, Line
from grader.engine.expressions import Expr, Given, KeyPath, Symbol, constant, dot, total
from grader.engine.numbers import Number
from grader.engine.prose import Matrix, Shown, Valuer
from grader.engine.tape import Tape

Entry = TypeVar("Entry")
Quantities: TypeAlias = Sequence[Expr]
Rows: TypeAlias = Sequence[Quantities]


def vector_cells(
    name: str, kind: Kind, symbol: Symbol, size: int, aliases: tuple[str, ...] = ()
) -> list[Cell]:
    """m1, m2, …; or after a name that ends in a digit, m1_1, m1_2, …"""
    array = Array(name, symbol, size, aliases=aliases)
    return [
        Cell(_entry_name(name, i), kind, symbol.numbered(i), array=array)
        for i in range(1, size + 1)
    ]


def matrix_cells(
    name: str, kind: Kind, symbol: Symbol, rows: int, columns: int, *, symmetric: bool = False
) -> list[list[Cell]]:
    array = Array(name, symbol._replace(letter=symbol.letter.upper()), columns, symmetric=symmetric)
    return [
        [
            Cell(f"{_entry_name(name, i)}_{j}", kind, symbol.numbered(i, j), array=array)
            for j in range(1, columns + 1)
        ]
        for i in range(1, rows + 1)
    ]


def with_row_number(cell: Cell) -> Cell:
    """In a solution its subscript begins with its row: s₃ for unit 3."""
    symbol = cell.symbol or Symbol(cell.name)
    bare = symbol._replace(subscript="")
    return replace(cell, symbol_at=lambda place: bare.numbered(place[1], symbol.subscript))


def flat(rows: Sequence[Sequence[Entry]]) -> list[Entry]:
    return [entry for row in rows for entry in row]


def given_vector(
    values: Sequence[Number], symbol: Symbol, name: str = "", path: KeyPath = ()
) -> list[Given]:
    """With a `name`, a student may copy the entries onto the sheet as x1, x2, …"""
    return [
        Given(value, symbol.numbered(i + 1), name and f"{name}{i + 1}", path and (*path, i))
        for i, value in enumerate(values)
    ]


def given_matrix(rows: Sequence[Sequence[Number]], symbol: Symbol) -> list[list[Given]]:
    return [
        [Given(value, symbol.numbered(i, j)) for j, value in enumerate(row, 1)]
        for i, row in enumerate(rows, 1)
    ]


def record_each(tape: Tape, cells: Sequence[Cell], values: Iterable[Expr]) -> list[Line]:
    return [tape.record(cell, value) for cell, value in zip(cells, values, strict=True)]


def record_updates(
    tape: Tape, cells: Sequence[Cell], old: Quantities, new: Quantities
) -> list[Line]:
    """Each new value replaces an old one, and may be left out where it is unchanged."""
    updates = zip(cells, new, old, strict=True)
    return [tape.record(cell, value, before) for cell, value, before in updates]


def record_symmetric(
    tape: Tape,
    cells: Sequence[Sequence[Cell]],
    entry: Callable[[int, int], Expr | None],
    name: object,
    also: Callable[[int, int], Expr] | None = None,
) -> Rows:
    """An entry below the diagonal repeats its mirror image, so a slip in both is one slip.

    Where `entry` gives None, the rules make it 0.
    """
    rows: list[list[Expr]] = []
    for i, own in enumerate(cells):
        row: list[Expr] = [tape.repeat(cell, rows[j][i]) for j, cell in enumerate(own[:i])]
        for j, cell in enumerate(own[i:], i):
            expr = entry(i, j)
            if expr is None:
                row.append(tape.repeat(cell, constant(0)))
            else:
                row.append(tape.record(cell, expr, also=also(i, j) if also else None))
        rows.append(row)
    show_array(tape, name, rows)
    return rows


def show_array(tape: Tape, name: object, rows: Rows) -> None:
    """Gather entries that were worked out one by one. A single entry needs no gathering."""
    if len(rows) > 1 or len(rows[0]) > 1:
        tape.draw(_as_matrix, name, rows)


def _as_matrix(value: Valuer, name: object, rows: Rows) -> Matrix:
    return Matrix(name, [[Shown(value(entry)) for entry in row] for row in rows])


def _entry_name(name: str, index: int) -> str:
    return f"{name}_{index}" if name[-1].isdigit() else f"{name}{index}"


def given_factor(value: Number, symbol: Symbol) -> Given | None:
    """A factor of 1 is not written."""
    return None if value == 1 else Given(value, symbol)


def mean_of(values: Quantities) -> Expr:
    return total(values) / constant(len(values)) if len(values) > 1 else values[0]


def scatter_by_squares(xs: Quantities, ys: Quantities, x_mean: Expr, y_mean: Expr) -> Expr:
    """Σxy − n·x̄·ȳ, the shortcut to Σ(x − x̄)(y − ȳ)."""
    return dot(xs, ys) - x_mean * y_mean * constant(len(xs))

"""The form as tables, whether blank, filled in with the key, or marked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from grader.engine.events import Cell, Event, Place, place_id
from grader.engine.forms import Axis, Block, Form
from grader.rendering.places import place_labels, row_name
from grader.rendering.writer import Capitalised

# A wider table would run off the page, so each of its rows is set as a card.
MOST_COLUMNS = 14


class Entry(NamedTuple):
    """One cell of a table. `style` is "given", "blank", "unasked", "value" or a verdict."""

    content: object = None
    style: str = "value"
    sign: str = ""


class Field(NamedTuple):
    """A value that stands alone, or the rows of a vector or a matrix."""

    name: object
    rows: Sequence[Sequence[Entry]]
    is_array: bool = False
    is_long: bool = False  # an equation or a set


class Card(NamedTuple):
    label: object
    fields: Sequence[Field]


class Rows(NamedTuple):
    header: Sequence[object]
    rows: Sequence[Sequence[Entry]]


class Grid(NamedTuple):
    """A round, or a part such as the result."""

    title: object
    parts: Sequence[Rows | Card]


# The entry for a cell and an id, or None where there is nothing to show.
Filler = Callable[[Cell, str], Entry | None]
_UNASKED = Entry(style="unasked")


def grids(form: Form, rounds: Iterable[int], fill: Filler) -> Iterator[Grid]:
    """Columns and parts in which the filler has nothing are left out."""
    numbers = list(rounds)
    for first, group in groupby(form.blocks, key=lambda block: block.place[0]):
        heads: Sequence[int | str] = [first] if isinstance(first, str) else numbers
        blocks = [(block, _columns(block, heads, fill)) for block in group]
        for head in heads:
            parts = [part for each in blocks for part in _parts(form, *each, head, fill)]
            if parts:
                yield Grid(place_labels(form, next(blocks[0][0].places_in(head)))[0], parts)


def rounds_of(events: Iterable[Event]) -> list[int]:
    heads = dict.fromkeys(event.line.place[0] for event in events)
    return [head for head in heads if isinstance(head, int)]


def cell_name(cell: Cell) -> object:
    return cell.symbol or Capitalised(cell.kind.caption)


def _columns(block: Block, heads: Sequence[int | str], fill: Filler) -> list[Cell]:
    places = [place for head in heads for place in block.places_in(head)]
    return [c for c in block.cells if any(_entry(block, c, place, fill) for place in places)]


def _entry(block: Block, cell: Cell, place: Place, fill: Filler) -> Entry | None:
    is_omitted = block.omits and block.omits(place, cell)
    return None if is_omitted else fill(cell, place_id(place, cell.name))


def _parts(
    form: Form, block: Block, columns: Sequence[Cell], head: int | str, fill: Filler
) -> Iterator[Rows | Card]:
    places, axis = list(block.places_in(head)), block.place[-1]
    if len(block.place) > 1 and isinstance(axis, Axis) and _fits_a_table(block, columns):
        filled = [[_entry(block, cell, place, fill) for cell in columns] for place in places]
        if any(map(any, filled)):
            header = [axis.heading, *(given.symbol for given in block.givens_at(places[0]))]
            rows = [
                [*_givens(block, axis, place), *(entry or _UNASKED for entry in entries)]
                for place, entries in zip(places, filled, strict=True)
            ]
            yield Rows([*header, *map(cell_name, columns)], rows)
        return
    for place in places:
        if fields := list(_fields(block, place, fill)):
            yield Card(place_labels(form, place)[-1] if len(place) > 1 else None, fields)


def _fits_a_table(block: Block, columns: Sequence[Cell]) -> bool:
    arrays = [cell.array for cell in columns if cell.array]
    has_matrix = any(arrays.count(array) > array.columns for array in set(arrays))
    return len(columns) + len(block.givens[0] if block.givens else ()) <= MOST_COLUMNS and (
        not has_matrix
    )


def _fields(block: Block, place: Place, fill: Filler) -> Iterator[Field]:
    for _, group in groupby(
        block.cells, key=lambda c: c.array if c.array and c.array.bracketed else c
    ):
        cells = list(group)
        entries = [_entry(block, cell, place, fill) for cell in cells]
        if not any(entries):
            continue
        first, flat = cells[0], [entry or _UNASKED for entry in entries]
        if first.array and len(cells) > 1:
            width = first.array.columns
            rows = [flat[start : start + width] for start in range(0, len(flat), width)]
            yield Field(first.array.symbol, rows, is_array=True)
        else:
            yield Field(cell_name(first), [flat], is_long=bool(first.monomials or first.is_set))


def _givens(block: Block, axis: Axis, place: Place) -> list[Entry]:
    assert isinstance(place[-1], int)
    values = [row_name(axis, place[-1]), *(given.value for given in block.givens_at(place))]
    return [Entry(value, "given") for value in values]

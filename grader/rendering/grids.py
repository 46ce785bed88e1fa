"""The form as tables, whether blank, filled in with the key, or marked."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from grader.engine.events import Cell, Place, place_id
from grader.engine.forms import Block, Extent, Form, Loop, places_of
from grader.engine.prose import Capitalised
from grader.rendering.places import AT_THE_END, axis_label, joined, place_labels, row_name

# A wider table would run off the page, so each of its rows is set as a card.
MOST_COLUMNS = 14
# To spare paper, the entries of small matrices are columns too, if they make no more than these.
MOST_FLATTENED_COLUMNS = 11


class Entry(NamedTuple):
    """One cell of a table. `style` is "given", "blank", "unasked", "value" or a verdict.

    A key also has "points" for a row's, "rate" for a single value's, and "uncounted".
    """

    content: object = None
    style: str = "value"
    sign: str = ""


class LongEntry(Entry):
    """One that holds a set, and so needs a wider column."""


class Field(NamedTuple):
    """A value that stands alone, or the rows of a vector or a matrix."""

    name: object
    rows: Sequence[Sequence[Entry]]
    is_array: bool = False
    is_long: bool = False  # an equation or a set
    points: object = None  # in a key


class Card(NamedTuple):
    label: object
    fields: Sequence[Field]


class Rows(NamedTuple):
    header: Sequence[object]
    rows: Sequence[Sequence[Entry]]


class Grid(NamedTuple):
    """A loop, one turn of a loop that has inner loops, or a part such as the result."""

    title: object
    parts: Sequence[Rows | Card]


# The entry for a cell and an id, or None where there is nothing to show.
Filler = Callable[[Cell, str], Entry | None]
_UNASKED = Entry(style="unasked")


def grids(form: Form, extent: Extent, fill: Filler, *, compact: bool = False) -> Iterator[Grid]:
    """Columns and parts in which the filler has nothing are left out."""
    layout = _Layout(form, extent, fill, compact=compact)
    for each in form.body:
        if isinstance(each, Loop) and not each.is_innermost:
            yield from layout.grids_of(each, ())
        elif parts := layout.parts_of(each, ()):
            yield Grid(form.part_title(each if isinstance(each, Block) else each.blocks[0]), parts)


def cell_name(cell: Cell) -> object:
    return cell.symbol or Capitalised(cell.kind.caption)


class _Layout:
    def __init__(self, form: Form, extent: Extent, fill: Filler, *, compact: bool) -> None:
        self._form, self._extent, self._fill, self._compact = form, extent, fill, compact
        self._places: dict[Block, list[Place]] = {}
        for place, block in form.places(extent):
            self._places.setdefault(block, []).append(place)
        self._columns: dict[Loop, list[tuple[Block, Cell]]] = {}

    def grids_of(self, loop: Loop, outer: Place) -> Iterator[Grid]:
        for place in places_of(loop, outer, self._extent):
            yield from self._grids_in_turn(loop, place)

    def _grids_in_turn(self, loop: Loop, place: Place) -> Iterator[Grid]:
        """One grid, unless the grids of a loop that has inner loops interrupt it."""
        labels = place_labels(self._form, loop.blocks[0], place)
        title, ending = joined(labels), joined([*labels, AT_THE_END])
        parts: list[Rows | Card] = []
        for each in loop.body:
            if isinstance(each, Loop) and not each.is_innermost:
                if parts:
                    yield Grid(title, parts)
                yield from self.grids_of(each, place)
                title, parts = ending if each is loop.inner_loops[-1] else joined(labels), []
            else:
                needs_label = isinstance(each, Block) and self._repeats_names(loop, each)
                parts += self.parts_of(each, place, ending if parts and needs_label else None)
        if parts:
            yield Grid(title, parts)

    def _repeats_names(self, loop: Loop, block: Block) -> bool:
        """Whether it follows an inner loop, and could be taken for a part of its last turn."""
        is_first = block is loop.body[0]
        return not is_first and bool(self._form.names_in_inner_loops(block))

    def parts_of(self, part: Block | Loop, outer: Place, label: object = None) -> list[Rows | Card]:
        """A block's card, or an innermost loop's table. One that is too wide is set as cards."""
        if isinstance(part, Block):
            fields = list(_fields(part, outer, self._fill))
            return [Card(label, fields)] if fields else []
        blocks = [each for each in part.body if isinstance(each, Block)]
        places = places_of(part, outer, self._extent)
        if not (blocks and places):
            return []
        with_givens = next((block for block in blocks if block.givens), blocks[0])
        columns = self._columns_of(part, blocks)
        is_sparse = _are_mostly_omitted(columns, places)
        cells = [cell for _, cell in columns]
        is_flattened = self._compact and len(places) > 1 and _can_be_flattened(cells)
        if (is_flattened or _fits_a_table(with_givens, cells)) and not is_sparse:
            return list(self._table(part, with_givens, places))
        return list(self._cards(part, blocks, places))

    def _columns_of(self, loop: Loop, blocks: Sequence[Block]) -> list[tuple[Block, Cell]]:
        """All the tables of one loop have the same columns."""
        if loop not in self._columns:
            self._columns[loop] = [
                (block, cell)
                for block in blocks
                for cell in block.cells
                if any(_entry(block, cell, place, self._fill) for place in self._places[block])
            ]
        return self._columns[loop]

    def _table(self, loop: Loop, with_givens: Block, places: Sequence[Place]) -> Iterator[Rows]:
        columns = self._columns[loop]
        filled = [[_entry(*column, place, self._fill) for column in columns] for place in places]
        if any(map(any, filled)):
            givens = [given.symbol for given in with_givens.givens_at(places[0])]
            rows = [
                [*_givens(with_givens, loop, place), *(entry or _UNASKED for entry in entries)]
                for place, entries in zip(places, filled, strict=True)
            ]
            yield Rows(
                [loop.axis.heading, *givens, *(cell_name(cell) for _, cell in columns)], rows
            )

    def _cards(
        self, loop: Loop, blocks: Sequence[Block], places: Sequence[Place]
    ) -> Iterator[Card]:
        for place in places:
            if fields := [each for block in blocks for each in _fields(block, place, self._fill)]:
                yield Card(axis_label(loop.axis, int(place[-1])), fields)


def _entry(block: Block, cell: Cell, place: Place, fill: Filler) -> Entry | None:
    is_omitted = block.omits and block.omits(place, cell)
    entry = None if is_omitted else fill(cell, place_id(place, cell.name))
    return LongEntry(*entry) if entry and cell.is_set else entry


def _are_mostly_omitted(columns: Sequence[tuple[Block, Cell]], places: Sequence[Place]) -> bool:
    """As where each turn of a loop fills in one entry of a matrix."""
    omitted = sum(b.omits(place, cell) for b, cell in columns if b.omits for place in places)
    return 2 * omitted > len(columns) * len(places)


def _fits_a_table(block: Block, columns: Sequence[Cell]) -> bool:
    count = len(columns) + len(block.givens[0] if block.givens else ())
    return count <= MOST_COLUMNS and not _has_a_matrix(columns)


def _can_be_flattened(columns: Sequence[Cell]) -> bool:
    """On paper, a table that is too wide goes on below."""
    return len(columns) <= MOST_FLATTENED_COLUMNS or not _has_a_matrix(columns)


def _has_a_matrix(columns: Sequence[Cell]) -> bool:
    arrays = [cell.array for cell in columns if cell.array]
    return any(arrays.count(array) > array.columns for array in set(arrays))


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


def _givens(block: Block, loop: Loop, place: Place) -> list[Entry]:
    assert isinstance(place[-1], int)
    values = [row_name(loop.axis, place[-1]), *(given.value for given in block.givens_at(place))]
    return [Entry(value, "given") for value in values]

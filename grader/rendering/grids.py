"""The form as tables, whether blank, filled in with the key, or marked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.engine.events import Cell, Place, place_id
from grader.engine.forms import Axis, Block, Form
from grader.rendering.places import place_labels
from grader.rendering.writer import Capitalised


class Entry(NamedTuple):
    """One cell of a table. `style` is "given", "blank", "unasked", "value" or a verdict."""

    content: object = None
    style: str = "value"
    sign: str = ""


class Field(NamedTuple):
    name: object
    entry: Entry


class Grid(NamedTuple):
    """A round, or a part such as the result: a table, values that stand alone, or both."""

    title: object
    header: Sequence[object]
    rows: Sequence[Sequence[Entry]]
    fields: Sequence[Field]


# The entry for a cell and an id, or None where there is nothing to show.
Filler = Callable[[Cell, str], Entry | None]


def grids(form: Form, rounds: Iterable[int], fill: Filler) -> Iterator[Grid]:
    """Columns and parts in which the filler has nothing are left out."""
    parts: dict[Axis | str, list[Block]] = {}
    for block in form.blocks:
        parts.setdefault(block.place[0], []).append(block)
    numbers = list(rounds)
    for first, blocks in parts.items():
        heads: Sequence[int | str] = [first] if isinstance(first, str) else numbers
        tables = [(b, _columns(b, heads, fill)) for b in blocks if len(b.place) > 1]
        for head in heads:
            fields = [
                Field(cell_name(cell), entry)
                for block in blocks
                if len(block.place) == 1
                for cell in block.cells
                if (entry := fill(cell, place_id((head,), cell.name)))
            ]
            header, rows = _table(*tables[0], head, fill) if tables else ([], [])
            if rows or fields:
                title = place_labels(form, next(blocks[0].places_in(head)))[0]
                yield Grid(title, header, rows, fields)


def cell_name(cell: Cell) -> object:
    return cell.symbol or Capitalised(cell.kind.caption)


def _columns(block: Block, heads: Sequence[int | str], fill: Filler) -> list[Cell]:
    places = [place for head in heads for place in block.places_in(head)]
    return [c for c in block.cells if any(fill(c, place_id(place, c.name)) for place in places)]


def _table(
    block: Block, columns: Sequence[Cell], head: int | str, fill: Filler
) -> tuple[list[object], list[list[Entry]]]:
    places = list(block.places_in(head))
    filled = [[fill(cell, place_id(place, cell.name)) for cell in columns] for place in places]
    if not any(map(any, filled)):
        return [], []
    header: list[object] = [part.heading for part in block.place[1:] if isinstance(part, Axis)]
    header += [given.symbol for given in block.givens_at(places[0])]
    rows = [
        [*_givens(block, place), *(entry or Entry(style="unasked") for entry in entries)]
        for place, entries in zip(places, filled, strict=True)
    ]
    return header + [cell_name(cell) for cell in columns], rows


def _givens(block: Block, place: Place) -> list[Entry]:
    values = [*place[1:], *(given.value for given in block.givens_at(place))]
    return [Entry(value, "given") for value in values]

"""How wide the columns and fields of a sheet or a key must be, in millimetres.

A box is sized by its cell and the precision that is asked for, and never by the answer.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from typing import TypeAlias

from grader.engine.events import Cell, Sort
from grader.engine.prose import Shown, Table, Text
from grader.rendering.grids import Card, Entry, Field, Grid, Rows
from grader.rendering.pdf.sizes import ems, longest_word
from grader.rendering.sheets import Box
from grader.rendering.writer import Writer

BOX_HEIGHT = 8
NARROWEST_BOX = 11  # for one short word, or a small whole number
NUMBER_BOX = 14  # for up to three decimals
LONGEST_BOX = 64
HANDWRITTEN_DIGIT = 2.4
PADDING = 2.6  # both sides of a cell's text together
LONGEST_LINE = 48
HEADING_TYPE = 0.9  # of the type size
SHEET_TYPE, KEY_TYPE = 10, 9  # in points, as `booklet` in page.typ sets them

# A width for each column of a table; or for each field of a card, its name's, entry's and points'.
Widths: TypeAlias = tuple[float, ...]


class Ruler:
    """With `slack`, printed numbers get that much more, so that other variants' fit as well."""

    def __init__(self, plain: Writer, type_size: float, slack: float = 0) -> None:
        self._plain, self._slack = plain, slack
        self.em = type_size * 25.4 / 72
        self.line = 1.3 * self.em
        self.row = 1.53 * self.em
        self._box = cache(self._box_for)

    def words(self, item: object) -> str:
        return self._plain.markup(item)

    def width(self, item: object) -> float:
        return ems(self.words(item)) * self.em

    def lines(self, item: object, room: float) -> int:
        return ceil(self.width(item) / room - 0.01) or 1

    def of_grid(self, grid: Grid) -> list[Widths]:
        return [
            self._of_card(part) if isinstance(part, Card) else self.of_table(part)
            for part in grid.parts
        ]

    def of_table(self, table: Rows | Table) -> Widths:
        return tuple(
            ceil(max(self._heading(name), *map(self.of_entry, cells)))
            for name, *cells in zip(table.header, *table.rows, strict=True)
        )

    def of_entry(self, cell: object) -> float:
        content = cell.content if isinstance(cell, Entry) else cell
        if isinstance(content, Box):
            return self._box(content.cell)
        words = self.words(content)
        is_a_number = self._slack and words[-1:].isdigit() and not isinstance(content, int | str)
        return _printed(words, self.em) + (self._slack if is_a_number else 0)

    def _heading(self, name: object) -> float:
        """A caption may take two lines or so, but mathematics is not broken."""
        words = self.words(name)
        needed = max(longest_word(words), ems(words) / 2) if isinstance(name, Text) else ems(words)
        return max(1, needed) * self.em * HEADING_TYPE + PADDING / 2

    def _of_card(self, card: Card) -> Widths:
        return tuple(ceil(width) for field in card.fields for width in self._of_field(field))

    def _of_field(self, field: Field) -> Sequence[float]:
        name = self.width(field.name)
        if isinstance(field.name, Text):
            name = min(name, LONGEST_LINE) + self.em
        else:  # slanted letters are wider, and an equals sign follows
            name = 1.1 * name + 1.7 * self.em
        entry = max(self.of_entry(each) for row in field.rows for each in row)
        return name, entry, 0 if field.points is None else self.of_entry(field.points) + self.em

    def _box_for(self, cell: Cell) -> float:
        if cell.monomials:
            return LONGEST_BOX
        lengths = [len(self.words(Shown(label))) for label in cell.labels]
        if cell.is_set:
            written = sum(length + 1 for length in lengths)
            return min(LONGEST_BOX * 0.75, max(2 * NUMBER_BOX, _handwritten(written)))
        if lengths and cell.kind.sort is not Sort.NUMBER:
            return min(LONGEST_BOX, max(NARROWEST_BOX, _handwritten(max(lengths))))
        precision = self._plain.exercise.precision
        decimals = precision.digits + precision.significant
        return max(NUMBER_BOX + HANDWRITTEN_DIGIT * max(0, decimals - 3), _handwritten(cell.digits))


@lru_cache(maxsize=4096)
def _printed(words: str, em: float) -> float:
    return max(longest_word(words) * em, min(ems(words) * em, LONGEST_LINE)) + PADDING


def _handwritten(characters: int) -> float:
    return HANDWRITTEN_DIGIT * characters + 3


def widest(measures: Sequence[Widths]) -> Widths:
    return tuple(map(max, zip(*measures, strict=True)))

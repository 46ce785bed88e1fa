"""Any handed-in file, once opened: rows of text, each a line or the cells of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from grader.engine.answers import Spot
from grader.engine.prose import Text

LONGEST_PAGE_NAME = 100

_spot = lru_cache(maxsize=4096)(Spot)  # a class's files have their values in the same cells


class Computed(str):
    """The value that a spreadsheet saved for a formula; or if it saved none, the formula."""

    formula: str

    def __new__(cls, saved: str, formula: str) -> "Computed":
        made = super().__new__(cls, saved or formula)
        made.formula = formula
        return made

    def __reduce__(self) -> tuple[object, ...]:
        """An opened file is sent to the process that marks it."""
        return Computed, (str(self), self.formula)


class Dated(str):
    """What a spreadsheet holds as a date or a time."""


class Row(NamedTuple):
    """A line of text has no `cells`. A row that may be a table's has both.

    A transposed row has `origins`: where each of its cells stood.
    """

    line: int
    text: str
    cells: Sequence[str] = ()
    page: str = ""
    origins: Sequence[Spot] = ()

    def spot(self, index: int | None = None) -> Spot:
        if index is not None and self.origins:
            return self.origins[index]
        return _spot(self.line, 0 if index is None else index + 1, self.page)


@dataclass(slots=True)
class Document:
    """`kind` is what the file was taken for. `effort` is its share of the limits on reading."""

    kind: Text
    rows: list[Row]
    pictures: int = 0
    effort: float = 0
    by_task: dict[int, list[Row]] | None = None  # kept by `rows_by_task`


def merged_row(line: int, cells: Sequence[str]) -> Row:
    """One text that is merged across a whole table is a heading."""
    is_heading = len(set(cells)) == 1 and any(map(str.isalpha, cells[0]))
    return Row(line, cells[0]) if is_heading else Row(line, "", cells)


def paged(pages: Mapping[str, Sequence[tuple[int, Sequence[str]]]]) -> list[Row]:
    """A workbook's sheets, one after another. Where there are several, each name is a heading."""
    filled = {
        name: rows for name, page in pages.items() if (rows := [r for r in page if any(r[1])])
    }
    found = []
    for name, rows in filled.items():
        page = name[:LONGEST_PAGE_NAME] if len(filled) > 1 else ""
        found += [Row(1, name, page=page)] * bool(page)
        found += [Row(line, "", cells, page) for line, cells in rows]
    return found


def as_line(row: Row) -> str:
    """A row that is no table's is read as text. A label beside its value then names it."""
    if row.text or not row.cells:
        return row.text
    filled = [cell for cell in row.cells if cell]
    if len(filled) < 2 or any("=" in cell for cell in filled):
        return "; ".join(filled)
    parts = [filled[0]]
    for before, cell in pairwise(filled):
        is_value, follows_value = (not any(map(str.isalpha, each)) for each in (cell, before))
        parts += [": " if len(filled) == 2 or (is_value and not follows_value) else "; ", cell]
    return "".join(parts).replace("::", ":")

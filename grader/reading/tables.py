"""Answers as a table: the place in the first columns, and a column for each name."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.engine.prose import Text, some_of
from grader.errors import InputError, Problem
from grader.reading.placing import Placer
from grader.reading.spelling import name_key

_SEPARATORS = ",;\t"
_STUDENT = frozenset(map(name_key, ("student", "студент")))
MAX_TITLE_LINES = 1200


class _Header(NamedTuple):
    """The column of each axis; and for the other columns, the title and what it names."""

    axes: Sequence[int]
    columns: dict[int, tuple[str, str | None]]


def read_table(placer: Placer, text: str, source: str) -> None:
    table = _Table(placer)
    separator = table.separator(text)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            if any("\n" in cell and separator in cell.partition("\n")[2] for cell in row):
                table.spill_over.append(str(rows.line_num))
            table.read_row([cell.strip() for cell in row], rows.line_num)
    except csv.Error as error:
        cause = f"the table is damaged ({error}); save it again as CSV"
        raise InputError(Problem(source, rows.line_num, cause)) from error
    if table.header is None:
        form = placer.vocabulary.form
        names = [axis.name for axis in table.axes] + [cell.name for cell in form.cells]
        remedy = f"start the table with a row like {','.join(names[:8])}"
        cause = "no header row was found" if text.strip() else "the file is empty"
        raise InputError(Problem(source, 1, f"{cause}; {remedy}"))
    if table.spill_over:
        placer.sheet.doubts.append(
            Text(
                "The cells do not line up with the header; a decimal comma or a stray quotation "
                "mark may be to blame. Lines: {lines}.",
                lines=some_of(table.spill_over),
            )
        )


class _Table:
    def __init__(self, placer: Placer) -> None:
        self._placer = placer
        self._vocabulary = placer.vocabulary
        self.axes = self._vocabulary.form.axes
        self.header: _Header | None = None
        self.spill_over: list[str] = []  # the lines whose cells do not fit the header
        self._round: int | str | None = None

    def separator(self, text: str) -> str:
        """The one that splits some line into a header. Commas in the values cannot mislead it."""
        for line in text.splitlines()[:MAX_TITLE_LINES]:
            for separator in _SEPARATORS:
                cells = [cell.strip(' "') for cell in line.split(separator)]
                if len(cells) > 1 and self._as_header(cells):
                    return separator
        return _SEPARATORS[0]

    def read_row(self, row: Sequence[str], line: int) -> None:
        filled = [cell for cell in row if cell]
        # A spreadsheet's "#REF!" at the start of a row is no comment.
        if not filled or (filled[0][0] == "#" and (len(filled) == 1 or filled[0][1:2] in " ")):
            return
        if header := self._as_header(row):
            self.header = header
        elif name_key(filled[0].rstrip(":")) in _STUDENT:
            self._placer.sheet.student = " ".join(filled[1:]) or None
        elif self.header:
            self._read_values(self.header, row, line)

    def _as_header(self, row: Sequence[str]) -> _Header | None:
        if next((cell for cell in row if cell), "0")[0] in "#0123456789":
            return None
        keys = [name_key(cell) for cell in row]
        axes = []
        for axis in self.axes:
            found = [keys.index(name) for name in self._vocabulary.axis_names(axis) if name in keys]
            if not found:
                return None
            axes.append(found[0])
        titles = {column: title for column, title in enumerate(row) if column not in axes}
        names = self._vocabulary.names_under(titles.values())
        return _Header(axes, {i: (title, names[title]) for i, title in titles.items()})

    def _read_values(self, header: _Header, row: Sequence[str], line: int) -> None:
        placer = self._placer
        place = tuple(self._place([row[i] if i < len(row) else "" for i in header.axes]))
        for column, text in enumerate(row):
            if not text or column in header.axes:
                continue
            title, name = header.columns.get(column, ("", None))
            if name:
                slot = self._vocabulary.slot_at(place, name)
                placer.put(slot, slot or f"{title} ({line})", text, line)
            elif not title:
                self.spill_over.append(str(line))
            elif name_key(title) in _STUDENT:
                placer.sheet.student = text
            else:
                placer.put(None, title, text)

    def _place(self, cells: Sequence[str]) -> Iterator[int | str]:
        """An empty first cell continues the round above it."""
        read = self._vocabulary.place_part
        if cells and cells[0]:
            self._round = read(cells[0])
        yield (head := self._round or 0)
        for cell in filter(None, cells[1:]):
            yield self._vocabulary.row(head, cell)

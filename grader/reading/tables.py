"""Answers as a table: the place in the first columns, and a column for each name."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.engine.forms import Axis
from grader.engine.prose import Text
from grader.errors import InputError, Problem
from grader.reading.placing import Placer, name_key

_SEPARATORS = ",;\t"
_STUDENT = frozenset(map(name_key, ("student", "студент")))
MAX_TITLE_LINES = 1200


class _Header(NamedTuple):
    """The column of each axis, and the titles of the other columns."""

    axes: Sequence[int]
    titles: dict[int, str]
    width: int


def read_table(placer: Placer, text: str, source: str) -> None:
    axes = [part for part in placer.vocabulary.form.scored.place if isinstance(part, Axis)]
    separator = _separator(text, axes)
    if separator is None:
        names = [axis.name for axis in axes] + [cell.name for cell in placer.vocabulary.form.cells]
        remedy = f"start the table with a row like {','.join(names[:8])}"
        cause = "no header row was found" if text.strip() else "the file is empty"
        raise InputError(Problem(source, 1, f"{cause}; {remedy}"))
    table = _Table(placer, axes)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            table.read_row([cell.strip() for cell in row], rows.line_num)
    except csv.Error as error:
        cause = f"the table is damaged ({error}); save it again as CSV"
        raise InputError(Problem(source, rows.line_num, cause)) from error


def _separator(text: str, axes: Sequence[Axis]) -> str | None:
    """The one that splits some line into a header. Commas in the values cannot mislead it."""
    for line in text.splitlines()[:MAX_TITLE_LINES]:
        for separator in _SEPARATORS:
            if separator in line and _header(
                [cell.strip(' "') for cell in line.split(separator)], axes
            ):
                return separator
    return None


def _header(row: Sequence[str], axes: Sequence[Axis]) -> _Header | None:
    if next((cell for cell in row if cell), "0")[0] in "#0123456789":
        return None
    keys = [name_key(cell) for cell in row]
    columns = []
    for axis in axes:
        names = [name_key(name) for name in (axis.name, *axis.aliases)]
        # Where both are present, "sample" counts the rows and "t" may be the target.
        column = next((keys.index(name) for name in reversed(names) if name in keys), None)
        if column is None:
            return None
        columns.append(column)
    titles = {column: cell for column, cell in enumerate(row) if cell and column not in columns}
    return _Header(columns, titles, len(row))


class _Table:
    def __init__(self, placer: Placer, axes: Sequence[Axis]) -> None:
        self._placer = placer
        self._axes = axes
        self._header: _Header | None = None
        self._names: dict[int, str] = {}
        self._round: int | str | None = None

    def read_row(self, row: Sequence[str], line: int) -> None:
        filled = [cell for cell in row if cell]
        if not filled or filled[0].startswith("#"):
            return
        if name_key(filled[0].rstrip(":")) in _STUDENT and not _header(row, self._axes):
            self._placer.sheet.student = " ".join(filled[1:]) or None
        elif header := _header(row, self._axes):
            known = self._placer.vocabulary.headers
            self._header = header
            self._names = {i: known.get(name_key(title), "") for i, title in header.titles.items()}
        elif self._header:
            self._read_values(self._header, row, line)

    def _read_values(self, header: _Header, row: Sequence[str], line: int) -> None:
        placer = self._placer
        if any(row[header.width :]):
            placer.sheet.doubts.append(
                Text(
                    "Line {line} has more cells than the header; a decimal comma may have split "
                    "a number.",
                    line=str(line),
                )
            )
        place = tuple(self._place([row[i] if i < len(row) else "" for i in header.axes]))
        for column, text in enumerate(row[: header.width]):
            if not text or column in header.axes:
                continue
            title = header.titles.get(column, "?")
            if name_key(title) in _STUDENT:
                placer.sheet.student = text
                continue
            name = self._names.get(column)
            slot = placer.vocabulary.slot_at(place, name) if name else None
            placer.put(slot, f"{title} ({line})" if name else title, text, line)

    def _place(self, cells: Sequence[str]) -> Iterator[int | str]:
        """An empty first cell continues the round above it."""
        read = self._placer.vocabulary.place_part
        if cells and cells[0]:
            self._round = read(cells[0])
        yield self._round or 0
        for cell in cells[1:]:
            if cell:
                yield read(cell) or 0

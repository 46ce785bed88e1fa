"""The students of a class, from a table that an LMS or a dean's office exported."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from grader.cohort import columns
from grader.cohort.columns import ID_TITLES, NOT_STUDENTS, folded, known_titles, name_columns
from grader.errors import InputError, Problem, quoted
from grader.reading.document import Dated, Row
from grader.reading.files import delimited, limits, opening
from grader.specs.files import read_bytes

MAX_STUDENTS = 5_000
MAX_LENGTH = 200  # of an id or a name
MAX_TITLE_ROWS = 50
MAX_PROBLEMS = 20

_SHORTENED = re.compile(r"(?i)\d([.,]\d+)?e\+\d+")


class Student(NamedTuple):
    """`name` is empty where the roster lists only ids."""

    id: str
    name: str


class _Entry(NamedTuple):
    student: Student
    row: Row
    flaw: str | None


class _RosterError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def read_roster(path: str, id_column: str | None, language: str) -> list[Student]:
    """The students in the file's order, from each sheet that lists some. Raises InputError."""
    try:
        entries = list(_entries(_rows(path, language), id_column))
        if not entries:
            raise _RosterError(1, "there are no students; list one in each row below the header")
        if len(entries) > MAX_STUDENTS:
            cause = f"the roster is past the limit of {MAX_STUDENTS:,} students; split it"
            raise _RosterError(entries[MAX_STUDENTS].row.line, cause)
    except _RosterError as error:
        raise InputError(Problem(path, error.line, str(error))) from error
    if problems := [
        Problem(path, row.line, f"{_place(row)} {why}") for row, why in _flaws(entries)
    ]:
        raise InputError(*problems[:MAX_PROBLEMS])
    return [entry.student for entry in entries]


def _rows(path: str, language: str) -> list[Row]:
    file = Path(path)
    data = read_bytes(file, path, limits.MAX_FILE_BYTES)
    remedy = "save the roster as CSV or xlsx"
    if opening.is_for_a_person(file, data):
        raise _RosterError(1, f"this kind of file cannot be read; {remedy}")
    try:
        if file.suffix.lower() in (".txt", "") and not data.startswith(b"PK"):
            rows = delimited.rows(opening.text_of(data, language))
        else:
            rows = opening.document(file, data, language).rows
    except limits.RefusedError as error:
        # The reader's own remedies are meant for a student who hands in work.
        raise _RosterError(1, f"{str(error).partition('; ')[0]}; {remedy}") from error
    return [row for row in rows if any(row.cells)]


def _entries(rows: Sequence[Row], id_column: str | None) -> Iterator[_Entry]:
    pages = [list(page) for _, page in groupby(rows, lambda row: row.page)]
    tables = [page[top:] for page in pages if (top := _header_index(page, id_column)) is not None]
    if rows and not tables:
        raise _unclear(max(rows[:MAX_TITLE_ROWS], key=lambda r: sum(map(bool, r.cells))), id_column)
    for header, *below in tables:
        yield from _table_entries(header, below, id_column)


def _header_index(rows: Sequence[Row], id_column: str | None) -> int | None:
    """The row that has the most column titles: a title above it may happen to have one."""
    scores = [
        known_titles(row.cells) + (id_column is not None and bool(_titled(row, id_column)))
        for row in rows[:MAX_TITLE_ROWS]
    ]
    return scores.index(max(scores)) if any(scores) else None


def _table_entries(header: Row, below: Sequence[Row], id_column: str | None) -> Iterator[_Entry]:
    # A list that was made for printing repeats its header on each page.
    rows = [r for r in below if r.cells != header.cells and folded(r.cells[0]) not in NOT_STUDENTS]
    if not rows:
        return
    ids = _id_index(header, rows, id_column)
    names = _name_indices(header, ids)
    for row in rows:
        id = columns.plain_id(_cell(row, ids))
        student = Student(id, " ".join(filter(None, (_cell(row, index) for index in names))))
        if any(student):
            is_date = any(isinstance(cell, Dated) for cell in row.cells[ids : ids + 1])
            yield _Entry(student, row, _flaw(student, has_names=bool(names), is_date=is_date))


def _id_index(header: Row, rows: Sequence[Row], id_column: str | None) -> int:
    if id_column is not None:
        found = _titled(header, id_column)
    else:
        # Moodle exports "ID number" even where the site does not use it.
        ranks = (
            [
                index
                for index, title in enumerate(header.cells)
                if folded(title) in titles and any(_cell(row, index) for row in rows)
            ]
            for titles in ID_TITLES
        )
        found = next(filter(None, ranks), [])
    if len(found) != 1:
        raise _unclear(header, id_column)
    return found[0]


def _name_indices(header: Row, ids: int) -> list[int]:
    others = [index for index, title in enumerate(header.cells) if title and index != ids]
    if found := name_columns(header.cells):
        return found
    if len(others) > 1:
        cause = f"no column has the names; give it the title 'name'. {columns.listed(header.cells)}"
        raise _RosterError(header.line, cause)
    return others


def _titled(header: Row, title: str) -> list[int]:
    return [i for i, cell in enumerate(header.cells) if cell and folded(cell) == folded(title)]


def _unclear(header: Row, id_column: str | None) -> _RosterError:
    if id_column is None:
        cause = "it is not clear which column has the students' ids"
    else:
        count = "more than one" if _titled(header, id_column) else "no"
        cause = f"there is {count} column {quoted(id_column)}"
    remedy = "give its title in the header row with --id-column"
    return _RosterError(header.line, f"{cause}; {remedy}. {columns.listed(header.cells)}")


def _cell(row: Row, index: int) -> str:
    return columns.plain(row.cells[index]) if index < len(row.cells) else ""


def _flaw(student: Student, *, has_names: bool, is_date: bool) -> str | None:
    if not student.id:
        return f"has no id for {quoted(student.name)}; fill it in, or remove the row"
    if has_names and not student.name:
        return f"has no name for {quoted(student.id)}; fill it in, or remove the row"
    if is_date or _SHORTENED.fullmatch(student.id):
        return f"has an id that a spreadsheet made into {quoted(student.id)}; enter it as text"
    if max(map(len, student)) > MAX_LENGTH:
        return f"has an id or a name of more than {MAX_LENGTH} characters; shorten it"
    return None


def _flaws(entries: Sequence[_Entry]) -> Iterator[tuple[Row, str]]:
    seen: dict[str, Row] = {}
    for student, row, flaw in entries:
        first = seen.setdefault(student.id.casefold(), row)
        if flaw:
            yield row, flaw
        elif first is not row:
            yield row, f"repeats the id {quoted(student.id)} of {_place(first)}; keep one"


def _place(row: Row) -> str:
    return f"row {row.line}" + (f" of the sheet {quoted(row.page)}" if row.page else "")

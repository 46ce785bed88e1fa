"""The instructor's own gradebook: the cells that take a grade and a comment."""

import html
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from grader.cohort import columns
from grader.cohort.class_lists import ClassList, is_points_row, refusal, titled
from grader.cohort.columns import folded
from grader.cohort.spliced_csv import Record, spliced
from grader.engine.numbers import Number, fixed, from_decimal, rounded
from grader.errors import InputError, Problem, quoted, some

PLACES = 2
_NUMBER = re.compile(r"(\d{1,9})(?:([.,])(\d{1,9}))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.])\d{3}(?!\1)[.,]\d+")
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")  # in Canvas: its title and its id
_LATE = re.compile(r"(?i)\blate\b|opóźn|spóźn|po terminie|опоздан|позже|закончился.*назад")
_DATE = re.compile(r"(?=.*\d{4})\D*(?:\d+\D+){3}.*")  # a day, a year and a time, in any language
_EMPTY = ("", "-")
_NOT_TO_BE_GRADED = ("ex", "na")  # Canvas: excused, and not assigned
_NO = frozenset(map(folded, ("no", "nie", "нет", "false", "nein", "non", "não", "nee", "ne", "ні")))


class Choices(NamedTuple):
    """What the instructor says, where the file does not. `titles` may be the assignment's."""

    grade_column: str | None = None
    comment_column: str | None = None
    out_of: Number | None = None
    titles: Sequence[str] = ()


class Slot(NamedTuple):
    """One student's cells. `value` is the grade that is there, if it is a number."""

    maximum: Number
    grade: str
    value: Number | None
    comment: str
    is_locked: bool
    is_late: bool

    def scaled(self, score: Number) -> Number:
        return min(self.maximum, rounded(score * self.maximum, Number(1, 10**PLACES)))

    def differs_from(self, score: Number) -> bool:
        return self.grade not in _EMPTY and self.value != self.scaled(score)


class Gradebook:
    """Raises InputError if the grade's column or its maximum is unclear."""

    def __init__(self, listing: ClassList, choices: Choices) -> None:
        self.listing = listing
        self._points = next(filter(is_points_row, listing.others), None)
        self._grade = self._grade_column(choices)
        self._comment = self._named(choices.comment_column, columns.COMMENT_TITLES)
        self._maximum = self._maximum_column()
        self._changeable = self._named(None, columns.CHANGEABLE_TITLES)
        if self._changeable is None and listing.lms == "moodle" and self._maximum is not None:
            self._changeable = self._maximum + 1  # in any language
        if self._comment is not None and self._comment in (self._grade, self._maximum):
            raise refusal(listing.path, listing.header, "the comments need a column of their own")
        self._status = self._named(None, columns.STATUS_TITLES)
        self._modified = self._modified_column()
        self.slots = [self._slot(row, choices.out_of) for row in listing.rows]

    @property
    def grade_title(self) -> str:
        return self.listing.header.cell(self._grade)

    @property
    def language(self) -> str | None:
        # A Russian Moodle may leave the title "Grade" untranslated.
        by_ids = columns.PARTICIPANT_LANGUAGES.get(folded(self.listing.header.cell(0)))
        return by_ids or columns.GRADE_LANGUAGES.get(folded(self.grade_title))

    def filled(self, grades: Mapping[int, Number], comments: Mapping[int, str]) -> bytes:
        """Both are by the student's index. A comment is HTML, as Moodle takes it."""
        mark, changes = self._decimal_mark(), list[tuple[Record, Mapping[int, str]]]()
        downloaded = self._time_of_download()
        for index, row in enumerate(self.listing.rows):
            cells = {}
            if index in grades:
                cells[self._grade] = fixed(grades[index], PLACES).replace(".", mark)
            if index in comments and self._comment is not None:
                cells[self._comment] = self._in_its_encoding(comments[index])
            if cells and self._modified is not None and _DATE.fullmatch(row.cell(self._modified)):
                cells[self._modified] = downloaded
            changes.append((row, cells))
        text = spliced(self.listing.text, self.listing.separator, changes)
        return text.encode(self.listing.encoding)

    def _time_of_download(self) -> str:
        """The time at which the file was saved, in a form that PHP reads in any time zone.

        Moodle skips a row whose grade changed after the time in its "last modified" cell. It reads
        that cell as English and in the server's zone, though it wrote it in the teacher's language
        and zone. With this time there, it skips just the grades that changed after the download.
        """
        saved = datetime.fromtimestamp(Path(self.listing.path).stat().st_mtime, UTC)
        return saved.isoformat(timespec="seconds")

    def _modified_column(self) -> int | None:
        """Moodle's "Last modified (grade)". In any language, it is the last column of times."""
        if self.listing.lms != "moodle":
            return None

        def has_times(index: int) -> bool:
            cells = (row.cell(index).strip() for row in self.listing.rows)
            return all(cell == "-" or _DATE.fullmatch(cell) for cell in cells)

        after = range(self._grade + 1, len(self.listing.header.cells))
        known = [i for i in after if folded(self.listing.header.cell(i)) in columns.MODIFIED_TITLES]
        timed = [index for index in after if index != self._comment and has_times(index)]
        return max(known or timed[1:], default=None)

    def _in_its_encoding(self, comment: str) -> str:
        encoding = self.listing.encoding
        return comment.encode(encoding, "xmlcharrefreplace").decode(encoding)

    def _named(self, title: str | None, usual: frozenset[str]) -> int | None:
        header = self.listing.header
        found = [i for i, cell in enumerate(header.cells) if folded(cell) in usual]
        if title is not None:
            found = titled(header, title) or self._assignments(title)
        if len(found) > 1 or (title is not None and not found):
            count, name = "more than one" if found else "no", title or header.cells[found[0]]
            raise refusal(self.listing.path, header, f"there is {count} column {quoted(name)}")
        return found[0] if found else None

    def _assignments(self, title: str | None = None) -> list[int]:
        """Canvas' columns of assignments: all, or those with this title or id."""
        matches = enumerate(map(_ASSIGNMENT.fullmatch, map(str.strip, self.listing.header.cells)))
        return [
            index
            for index, found in matches
            if found
            and (title is None or folded(title) in (folded(found[1]), found[2]))
            and not (self._points and self._points.cell(index).startswith("("))  # read only
        ]

    def _grade_column(self, choices: Choices) -> int:
        header, remedy = self.listing.header, "give its title with --grade-column"
        if choices.grade_column is not None or self.listing.lms != "canvas":
            found = self._named(choices.grade_column, frozenset(columns.GRADE_LANGUAGES))
            if found is None:
                raise refusal(self.listing.path, header, f"no column is for the grade; {remedy}")
            return found
        every = self._assignments()
        fitting = list({index for title in choices.titles for index in self._assignments(title)})
        if len(every) != 1 and len(fitting) != 1:
            titles = some((quoted(header.cells[index]) for index in every), 30) or "none"
            cause = f"it is not clear which assignment this is; {remedy}. It has: {titles}"
            raise InputError(Problem(self.listing.path, header.line, cause))
        return (fitting or every)[0]

    def _maximum_column(self) -> int | None:
        found = self._named(None, columns.MAXIMUM_TITLES)
        # In any language, Moodle puts it next to the grade.
        beside = {row.cell(self._grade + 1) for row in self.listing.rows}
        if found is None and self.listing.lms == "moodle" and len(beside) == 1:
            return self._grade + 1 if number_in(beside.pop()) else None
        return found

    def _slot(self, row: Record, out_of: Number | None) -> Slot:
        grade = columns.plain(row.cell(self._grade))
        return Slot(
            self._maximum_for(row, out_of),
            grade,
            number_in(grade),
            row.cell(self._comment).strip(),
            folded(row.cell(self._changeable)) in _NO or folded(grade) in _NOT_TO_BE_GRADED,
            bool(_LATE.search(row.cell(self._status))),
        )

    def _maximum_for(self, row: Record, out_of: Number | None) -> Number:
        record, index = (self._points, self._grade) if self._points else (row, self._maximum)
        text = columns.plain(record.cell(index))
        # 1,000 may be a thousand, or one with three decimals.
        is_unclear = re.fullmatch(r"[1-9]\d?[.,]\d{3}", text)
        if (maximum := number_in(text)) and not is_unclear:
            if out_of and out_of != maximum:
                cause = f"the maximum here is {quoted(text)}; leave out --out-of"
                raise InputError(Problem(self.listing.path, record.line, cause))
            return maximum
        if out_of:
            return out_of
        cause = f"{quoted(text)} is no clear maximum" if text else "the grade has no maximum"
        remedy = "give the points with --out-of. A grade on a scale of words cannot be filled in"
        raise InputError(Problem(self.listing.path, record.line, f"{cause}; {remedy}"))

    def _decimal_mark(self) -> str:
        """That of its maximum or of any grades. A spreadsheet may have dropped all decimals."""
        rows = [*filter(None, [self._points]), *self.listing.rows]
        points = enumerate(self._points.cells if self._points else ())
        graded = (self._maximum, self._grade, *(i for i, cell in points if number_in(cell)))
        cells = (row.cell(index) for index in graded for row in rows)
        marks = (found[1] for cell in cells if (found := re.search(r"\d([.,])\d+\s*$", cell)))
        return next(marks, "," if self.listing.separator == ";" else ".")


def number_in(cell: str) -> Number | None:
    text = columns.plain(cell)
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    found = _NUMBER.fullmatch(text)
    return found and from_decimal(f"{found[1]}.{found[3] or ''}")


def as_comment(text: str) -> str:
    """Text in a page, and in a spreadsheet."""
    escaped = html.escape(text.strip(), quote=False).replace("\n", "<br>")
    return re.sub(r"^[=+@-]", lambda sign: f"&#{ord(sign[0])};", escaped)

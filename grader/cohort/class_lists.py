"""Finds the students in a gradebook, as Moodle or Canvas writes it and a spreadsheet saves it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.cohort import columns
from grader.cohort.columns import folded
from grader.cohort.lms_names import Lms
from grader.cohort.register import Person
from grader.cohort.rosters import MAX_STUDENTS, MAX_TITLE_ROWS
from grader.cohort.spliced_csv import Record, records
from grader.errors import InputError, Problem, quoted
from grader.specs.files import encoding_of, read_bytes

MAX_BYTES = 10_000_000
_PARTICIPANT = re.compile(r"\D*?(\d{1,18})")
_WORD_AND_NUMBER = re.compile(
    r"([^\d@]{6,}|[\u3040-\ud7af]{2,} ?)\d+"
)  # East Asian words are short
_AS_CSV = "give the gradebook as the LMS downloads it, or save it as CSV UTF-8"


@dataclass(frozen=True)
class ClassList:
    """`rows` has each person's own record. `others` are the rest, such as Points Possible."""

    path: str
    text: str
    encoding: str
    separator: str
    header: Record
    lms: Lms | None
    people: Sequence[Person]
    rows: Sequence[Record]
    others: Sequence[Record]


def read_class_list(path: str, id_column: str | None = None) -> ClassList:
    """Raises InputError."""
    text, encoding = _text(path)
    separator = max(",;\t", key=lambda each: _header_in(text, each, id_column)[0])
    score, line = _header_in(text, separator, id_column)
    header, *below = [each for each in records(text, separator) if each.line >= line]
    lms, key = _lms_and_key(header, below)
    ids = [*titled(header, id_column or ""), *columns.id_columns(header.cells)]
    if id_column and len(titled(header, id_column)) != 1:
        raise refusal(path, header, f"there is no one column {quoted(id_column)}")
    if not score or (key is None and not ids):
        raise refusal(path, header, "no column has the students' ids; give one with --id-column")
    names, people, rows, others = _name_columns(header, below, lms), [], [], []
    # Moodle adds this column if the work is handed in by groups.
    groups = (i for i, cell in enumerate(header.cells) if folded(cell) in columns.GROUP_TITLES)
    group = next(groups, None) if lms == "moodle" else None
    for row in below:
        if person := _person(row, header, names, ids, key):
            people.append(person._replace(group=columns.plain(row.cell(group))))
            rows.append(row)
        else:
            others.append(row)
    if problems := list(islice(_flaws(path, header, people, rows), 20)):
        raise InputError(*problems)
    people = _with_own_ids(people)
    return ClassList(path, text, encoding, separator, header, lms, people, rows, others)


def _with_own_ids(people: list[Person]) -> list[Person]:
    """A number that several have, such as "-" or 0, is nobody's, and must give no variant."""
    counts = Counter(person.ids[0].casefold() for person in people)
    shared = [len(each.ids) > 1 and counts[each.ids[0].casefold()] > 1 for each in people]
    if not any(shared):
        return people
    pairs = zip(people, shared, strict=True)
    return _with_own_ids([each._replace(ids=each.ids[is_shared:]) for each, is_shared in pairs])


def titled(header: Record, title: str) -> list[int]:
    return [i for i, cell in enumerate(header.cells) if title and folded(cell) == folded(title)]


def refusal(path: str, header: Record, cause: str) -> InputError:
    return InputError(Problem(path, header.line, f"{cause}. {columns.listed(header.cells)}"))


def _text(path: str) -> tuple[str, str]:
    data = read_bytes(Path(path), path, MAX_BYTES)
    if data.startswith((b"PK", b"\xd0\xcf")):
        raise InputError(Problem(path, 1, f"an LMS takes no workbook back; {_AS_CSV}"))
    encoding = encoding_of(data, "en")
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise InputError(Problem(path, 1, f"its letters cannot be read; {_AS_CSV}")) from error
    if "\0" in text or not any(map(str.isalnum, text)):
        raise InputError(Problem(path, 1, f"the file is empty, or not text; {_AS_CSV}"))
    return text, encoding


def _header_in(text: str, separator: str, id_column: str | None) -> tuple[int, int]:
    """How much the likeliest row looks like a header, and its line."""
    rows = list(islice(records(text, separator), MAX_TITLE_ROWS))

    def score(row: Record) -> int:
        heads_participants = row is rows[0] and _are_participants(row, rows[1:])
        known = columns.known_titles(row.cells) + len(titled(row, id_column or ""))
        return known + heads_participants

    best = max(rows, key=score)
    return score(best), best.line


def _lms_and_key(header: Record, rows: Sequence[Record]) -> tuple[Lms | None, int | None]:
    """The system, and the column of the ids that it puts in file names."""
    titles = list(map(folded, header.cells))
    if "id" in titles and {"student", "lastname"} & {*titles} and _is_canvas(titles, rows):
        return "canvas", titles.index("id")
    for index, title in enumerate(titles):
        if title in columns.PARTICIPANT_TITLES:
            return "moodle", index
    return ("moodle", 0) if _are_participants(header, rows) else (None, None)


def _are_participants(header: Record, rows: Sequence[Record]) -> bool:
    """In any language, Moodle's rows begin with "Participant 123": the same word in each."""
    firsts = [_WORD_AND_NUMBER.fullmatch(row.cell(0)) for row in rows]
    return len(header.cells) > 5 and all(firsts) and len({each[1] for each in firsts if each}) == 1


def _name_columns(header: Record, rows: Sequence[Record], lms: Lms | None) -> list[int]:
    """In a language that is not known, Moodle's stands second, unless the marking is anonymous."""
    are_different = 5 * len({row.cell(1) for row in rows}) > 4 * len(rows) > 4
    is_foreign = lms == "moodle" and folded(header.cell(0)) not in columns.PARTICIPANT_TITLES
    return columns.name_columns(header.cells) or [1] * (is_foreign and are_different)


def _is_canvas(titles: Sequence[str], rows: Sequence[Record]) -> bool:
    return "section" in titles or any(map(is_points_row, rows[:3]))


def is_points_row(row: Record) -> bool:
    return "pointspossible" in map(folded, row.cells)


def _person(
    row: Record, header: Record, names: Sequence[int], ids: Sequence[int], key: int | None
) -> Person | None:
    own = [columns.plain_id(row.cell(index)) for index in ids]
    name = " ".join(filter(None, (columns.plain(row.cell(index)) for index in names)))
    number = _PARTICIPANT.fullmatch(columns.plain_id(row.cell(key)))
    if row.cells == header.cells or folded(name) in columns.NOT_STUDENTS:
        return None
    if key is None:
        return Person(name, tuple(dict.fromkeys(filter(None, own)))) if any(own) else None
    own.append(columns.plain_id(row.cell(key)))
    return number and Person(name, tuple(dict.fromkeys(filter(None, own))), str(int(number[1])))


def _flaws(
    path: str, header: Record, people: Sequence[Person], rows: Sequence[Record]
) -> Iterator[Problem]:
    if not 0 < len(people) <= MAX_STUDENTS:
        cause = f"a gradebook lists from 1 to {MAX_STUDENTS:,} students, and this {len(people):,}"
        yield Problem(path, header.line, cause)
    seen: dict[str, Record] = {}
    for person, row in zip(people, rows, strict=True):
        first = seen.setdefault(id := person.lms_id or person.ids[0].casefold(), row)
        if first is not row:
            yield Problem(path, row.line, f"the id {quoted(id)} of line {first.line} is repeated")
        if any(map(str.strip, row.cells[len(header.cells) :])):
            cause = "this row has more cells than the header; download the gradebook again"
            yield Problem(path, row.line, cause)

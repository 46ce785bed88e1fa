"""Sheets and keys for a whole class, made in two processes."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.authoring import variants
from grader.authoring.regrading import under_rules
from grader.cohort.file_names import safe_names
from grader.cohort.lms_names import Label, name_on_return
from grader.cohort.rosters import Student
from grader.jobs.drafts import drafted
from grader.jobs.workers import in_order
from grader.rendering import any_documents as documents
from grader.rendering.pdf.compiling import compiled, joined, require
from grader.rendering.sheets import as_text_in_spreadsheet
from grader.rendering.zips import zipped
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise
from grader.specs.loading import load

PRINT, SHEETS, KEYS, FOR_MOODLE = "print.pdf", "sheets", "keys", "sheets.zip"
CHUNK = 6  # students for one worker at a time


class Order(NamedTuple):
    """With `groups`, the students are groups A, B, …, and no id is printed.

    `labels` are what Moodle knows each student by, if their sheets are to go there. `rules` is
    a later version of the spec, under which these students' numbers are to be worked.
    """

    spec: str
    students: Sequence[Student]
    groups: bool
    format: str
    lang: str | None
    labels: Sequence[Label] = ()
    inputs: Sequence[str] = ()
    rules: str | None = None


class Packed(NamedTuple):
    sheets: int
    sharing: int  # how many have numbers that someone else has too
    others: int  # files among the sheets that this run did not write


class _Chunk(NamedTuple):
    issued: list[tuple[str, str]]  # each student's code, and their numbers
    sheets: list[bytes]
    keys: bytes


def groups(count: int) -> list[Student]:
    """A to Z, then AA, AB, …"""
    from openpyxl.utils import get_column_letter

    return [Student(get_column_letter(number), "") for number in range(1, count + 1)]


def pack(order: Order, folder: Path, progress: Callable[[int], None]) -> Packed:
    """All is made aside first, so a failed run leaves the folder as it was. Raises InputError."""
    require(documents.host(_loaded(order.spec)))
    try:
        with drafted(folder, order.inputs) as draft:
            issued = _write(order, draft, progress)
    finally:
        _loaded.cache_clear()
    counts = Counter(numbers for _, numbers in issued)
    others = sum(1 for _ in (folder / SHEETS).iterdir()) - len(issued)
    return Packed(len(issued), sum(count for count in counts.values() if count > 1), others)


def _write(order: Order, draft: Path, progress: Callable[[int], None]) -> list[tuple[str, str]]:
    (draft / SHEETS).mkdir()
    (draft / KEYS).mkdir()
    files = [f"{SHEETS}/{stem}.{order.format}" for stem in safe_names(order.students)]
    issued: list[tuple[str, str]] = []
    keys: list[bytes] = []

    def sheets() -> Iterator[bytes]:
        """They are joined while the workers go on."""
        for chunk in _chunks(order, [draft / file for file in files]):
            issued.extend(chunk.issued)
            keys.append(chunk.keys)
            yield from chunk.sheets
            progress(len(chunk.issued))

    (draft / PRINT).write_bytes(joined(sheets(), duplex=True))
    (draft / KEYS / "keys.pdf").write_bytes(joined(keys, duplex=False))
    table = csv.writer(out := io.StringIO())
    table.writerow(["id", "name", "variant", "file"])
    for student, (code, _), file in zip(order.students, issued, files, strict=True):
        table.writerow([*map(as_text_in_spreadsheet, student), code, file])
    (draft / KEYS / "variants.csv").write_bytes(out.getvalue().encode("utf-8-sig"))
    if order.labels:
        names = (str(name_on_return(label, f"sheet.{order.format}")) for label in order.labels)
        own = {name: (draft / file).read_bytes() for name, file in zip(names, files, strict=True)}
        (draft / FOR_MOODLE).write_bytes(zipped(own))
    return issued


def _chunks(order: Order, paths: Sequence[Path]) -> Iterator[_Chunk]:
    starts = range(0, len(paths), CHUNK)
    work = [
        (order._replace(students=order.students[i : i + CHUNK], labels=()), i, paths[i : i + CHUNK])
        for i in starts
    ]
    return in_order(_chunk, work)


def _chunk(work: tuple[Order, int, Sequence[Path]]) -> _Chunk:
    order, first, paths = work
    example, issued, sheets, keys = _loaded(order.spec), [], [], []
    host = documents.host(example)
    for index, (student, path) in enumerate(zip(order.students, paths, strict=True), first):
        if order.groups:
            own = variants.for_group(example, index, student.id)
        else:
            own = variants.for_student(example, student.id, student.name or None)
        if order.rules and isinstance(own, Exercise):
            own = under_rules(own, documents.host(_loaded(order.rules))) or own
        sheets.append(compiled([str(documents.blank_sheet(own, "pdf", order.lang))], host))
        keys.append(documents.key(own, "pdf", order.lang))
        page = (
            sheets[-1]
            if order.format == "pdf"
            else documents.blank_sheet(own, order.format, order.lang)
        )
        encoding = "utf-8-sig" if order.format == "csv" else "utf-8"
        path.write_bytes(page if isinstance(page, bytes) else page.encode(encoding))
        issued.append((own.code or "", variants.numbers_of(own)))
    return _Chunk(issued, sheets, compiled(keys, host, duplex=False))


@lru_cache(maxsize=2)
def _loaded(spec: str) -> Exercise | Exam:
    return load(spec)

"""Sheets and keys for a whole class, made in two processes."""

import csv
import io
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.authoring import variants
from grader.cohort.file_names import safe_names
from grader.cohort.rosters import Student
from grader.errors import InputError, Problem
from grader.rendering import any_documents as documents
from grader.rendering.pdf.compiling import compiled, joined, require
from grader.rendering.sheets import as_text_in_spreadsheet
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise
from grader.specs.loading import load

PRINT, SHEETS, KEYS = "print.pdf", "sheets", "keys"
CHUNK = 6  # students for one worker at a time
MOST_WORKERS = 2  # each takes about 170 MB


class Order(NamedTuple):
    """With `groups`, the students are groups A, B, …, and no id is printed."""

    spec: str
    students: Sequence[Student]
    groups: bool
    format: str
    lang: str | None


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
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".pack-", dir=folder.parent) as name:
            draft = Path(name)
            issued = _write(order, draft, progress)
            _move_in(draft, folder)
    except OSError as error:
        cause = (
            f"it cannot be written ({error.strerror}); close its files, or give -o another folder"
        )
        raise InputError(Problem(str(folder), 1, cause)) from error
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
    return issued


def _chunks(order: Order, paths: Sequence[Path]) -> Iterator[_Chunk]:
    starts = range(0, len(paths), CHUNK)
    work = [
        (order._replace(students=order.students[i : i + CHUNK]), i, paths[i : i + CHUNK])
        for i in starts
    ]
    workers = min(MOST_WORKERS, os.cpu_count() or 1, len(work) // 2)
    if workers < 2:
        yield from map(_chunk, work)
        return
    # Spawned, as on Windows: typst's threads would not survive a fork.
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        yield from pool.map(_chunk, work)
    finally:
        pool.shutdown(cancel_futures=True)


def _chunk(work: tuple[Order, int, Sequence[Path]]) -> _Chunk:
    order, first, paths = work
    example, issued, sheets, keys = _loaded(order.spec), [], [], []
    host = documents.host(example)
    for index, (student, path) in enumerate(zip(order.students, paths, strict=True), first):
        if order.groups:
            own = variants.for_group(example, index, student.id)
        else:
            own = variants.for_student(example, student.id, student.name or None)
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


@lru_cache(maxsize=1)
def _loaded(spec: str) -> Exercise | Exam:
    return load(spec)


def _move_in(draft: Path, folder: Path) -> None:
    """Only files of the same names are replaced, and only once each is known to be free."""
    files = [path.relative_to(draft) for path in draft.rglob("*") if path.is_file()]
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        if (folder / file).exists():
            (folder / file).open("ab").close()  # fails if a viewer has it locked
    for file in files:
        (draft / file).replace(folder / file)

"""The instructor's word on single sheets, from the overrides file."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from grader.cohort.gradebooks import number_in
from grader.engine.numbers import Number, spell
from grader.errors import InputError, quoted, suggestion
from grader.specs.files import read_text
from grader.specs.validation import Document
from grader.specs.yaml_tree import parse

FILE = "overrides.yaml"
ACCEPT = "accept"
OCCASION = "-"  # what follows it in `work` only makes an entry another one
MAX_BYTES = 10_000_000
MAX_VALUES = 1_000_000
KEYS = ("work", "values", "tasks", "mark", "out_of", "comment", "ignore", "student")
_BLANK = ("", "null", "~")


class Override(NamedTuple):
    """`work` identifies the files that it was meant for. `score` is from 0 to 1.

    It is known from run to run by its `entry`, a digest.
    """

    work: str = ""
    values: Mapping[str, str] = {}
    tasks: Mapping[int, Number] = {}  # by their places in the exam's file
    score: Number | None = None
    accepts: bool = False
    comment: str = ""
    ignore: Sequence[str] = ()
    students: Sequence[str] = ()
    entry: str = ""

    @property
    def is_blank(self) -> bool:
        return self._replace(work="", entry="") == Override()

    @property
    def judges(self) -> bool:
        """Whether it rests on what the files held."""
        return bool(self.values or self.tasks or self.accepts or self.score is not None)


# Checks the points for an exam's tasks. Raises InputError.
TaskPoints = Callable[[Mapping[str, object]], Mapping[int, Number]]


def text_at(path: Path) -> str:
    return read_text(path, str(path), MAX_BYTES) if os.path.lexists(path) else ""


def entries_in(text: str) -> set[str | None] | None:
    """None if the text is not sound."""
    try:
        pairs = parse(text, FILE, MAX_VALUES, MAX_BYTES).pairs() if _has_entries(text) else ()
        return {key.text for key, _ in pairs}
    except ValueError:
        return None


def _has_entries(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*[^#\s]", text))


def overrides_in(
    text: str, source: str, out_of: Number | None, task_points: TaskPoints | None
) -> dict[str, Override]:
    """`out_of` is what a bare mark is out of, where that is clear. Raises InputError."""
    if not _has_entries(text):
        return {}
    document = Document(parse(text, source, MAX_VALUES, MAX_BYTES), source)
    if not isinstance(document.data, dict):
        document.report((), "write a student's name and a colon, and the keys indented below it")
    entries = {} if document.problems else document.data
    found = {key: _Entry(document, key).read(out_of, task_points) for key in entries}
    if document.problems:
        raise InputError(*document.problems)
    return found


class _Entry:
    def __init__(self, document: Document, key: str) -> None:
        self._document, self._key = document, key
        self._data = self._mapping(own := document.data[key])
        for name in own.keys() - KEYS if isinstance(own, dict) else ():
            is_cut_off = own[name] in _BLANK and "comment" in self._data
            remedy = "put the comment in quotes" if is_cut_off else suggestion(name, KEYS)
            self._report(name, f"unknown key; {remedy}")

    def read(self, out_of: Number | None, task_points: TaskPoints | None) -> Override:
        mark = self._text("mark")
        accepts = mark.lower() == ACCEPT
        values = self._mapping(self._data.get("values", {}), "values")
        override = Override(
            self._text("work").partition(OCCASION)[0],
            {id: _as_typed(value) for id, value in values.items()},
            self._tasks(task_points),
            self._score(mark, out_of) if mark and not accepts else None,
            accepts,
            self._text("comment"),
            self._one_or_more("ignore"),
            tuple(filter(None, map(str.strip, self._one_or_more("student")))),
        )
        if override.is_blank:
            return override
        rulings = [each for each in sorted(self._data.items()) if each[0] != "comment"]
        entry = ascii((self._key, rulings or override.comment))
        return override._replace(entry=sha256(entry.encode()).hexdigest()[:16])

    def _report(self, name: str | None, message: str) -> None:
        self._document.report([self._key, *filter(None, [name])], message)

    def _mapping(self, data: object, name: str | None = None) -> dict[str, Any]:
        if not isinstance(data, dict) and data not in _BLANK:
            self._report(name, "write keys with values below it, indented by two more spaces")
        pairs = data.items() if isinstance(data, dict) else ()
        return {key: value for key, value in pairs if value not in _BLANK}

    def _text(self, name: str) -> str:
        if not isinstance(text := self._data.get(name, ""), str):
            self._report(name, "write plain text, in quotes if it has a colon or a bracket")
        return text.strip() if isinstance(text, str) else ""

    def _one_or_more(self, name: str) -> tuple[str, ...]:
        given = self._data.get(name, [])
        return tuple(map(str, given if isinstance(given, list) else [given]))

    def _score(self, mark: str, usual: Number | None) -> Number | None:
        points, _, whole = re.sub(r"\s*%$", "/100", mark).partition("/")
        out_of = number_in(stated) if (stated := whole or self._text("out_of")) else usual
        earned = number_in(points)
        if not out_of:
            self._report("mark", "say what it is out of, as in 7/10 or 70%")
        elif earned is None or earned > out_of:
            remedy = f"write 0 to {spell(out_of)}, a percentage, or {ACCEPT}"
            self._report("mark", f"{quoted(mark)} is no mark; {remedy}")
        else:
            return earned / out_of
        return None

    def _tasks(self, task_points: TaskPoints | None) -> Mapping[int, Number]:
        marks = self._mapping(self._data.get("tasks", {}), "tasks")
        if not marks:
            return {}
        if task_points is None:
            self._report("tasks", "this is for an exam's tasks by number, as in {2: 3.5}")
            return {}
        try:
            return task_points(marks)
        except InputError as error:
            self._report("tasks", error.problems[0].message)
            return {}


def _as_typed(value: object) -> str:
    return f"[{'; '.join(map(_as_typed, value))}]" if isinstance(value, list) else str(value)

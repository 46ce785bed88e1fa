"""One student's files, each opened once, however often they are then read."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.engine.prose import Text
from grader.errors import InputError, Problem
from grader.reading.document import Document
from grader.reading.files import limits, opening
from grader.specs.files import read_bytes


class File(NamedTuple):
    """`content` is a document; or the text of answers by id; or None if only a person can read it.

    A file with a `problem` could not be opened.
    """

    source: str
    content: Document | str | None
    problem: Problem | None = None


NO_FILE = File("", Document(Text("text"), []))


class Files(NamedTuple):
    """`corrections` are values by id that a person has put in place of those that are read."""

    files: Sequence[File]
    corrections: Mapping[str, str] = {}

    @property
    def typed(self) -> list[File]:
        return [file for file in self.files if file.content is not None]

    @property
    def problems(self) -> list[Problem]:
        return [file.problem for file in self.files if file.problem]


def from_path(source: str, language: str) -> File:
    try:
        return from_bytes(source, read_bytes(Path(source), source, limits.MAX_FILE_BYTES), language)
    except InputError as error:
        return File(source, None, error.problems[0])


def from_bytes(source: str, data: bytes, language: str) -> File:
    """`source` is the file's name, which tells its kind."""
    path = Path(source)
    try:
        if not data:
            raise limits.RefusedError(limits.EMPTY)
        if opening.is_for_a_person(path, data):
            return File(source, None)
        if path.suffix.lower() in opening.KEYED:
            return File(source, opening.text_of(data, language))
        return File(source, opening.document(path, data, language))
    except limits.RefusedError as error:
        return refused(source, str(error))


def refused(source: str, cause: str) -> File:
    return File(source, None, Problem(source, 1, cause))

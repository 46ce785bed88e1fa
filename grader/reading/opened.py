"""One student's files, each opened once, however often they are then read."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.engine.prose import Text
from grader.errors import InputError, Problem
from grader.reading.document import Document
from grader.reading.files import limits, opening
from grader.reading.files.limits import Tally
from grader.reading.files.trees import Keyed, values_in
from grader.specs.files import read_bytes


class File(NamedTuple):
    """`content` is a document; or the text of answers by id; or None if only a person can read it.

    A file with a `problem` could not be opened.
    """

    source: str
    content: Document | Keyed | None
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
    def effort(self) -> float:
        """Their share of the limits on reading."""
        return sum(file.content.effort for file in self.files if file.content is not None)

    @property
    def problems(self) -> list[Problem]:
        return [file.problem for file in self.files if file.problem]


def from_paths(sources: Iterable[str], language: str) -> list[File]:
    return open_all([(source, _bytes_at(source)) for source in sources], language)


def open_all(named: Iterable[tuple[str, bytes | Problem]], language: str) -> list[File]:
    """Opens the files of one hand-in, which share the limits. A file's name tells its kind.

    The smallest is opened first, so that a large file cannot crowd out the one with the work.
    """
    given = list(named)
    files = {i: File(name, None, p) for i, (name, p) in enumerate(given) if isinstance(p, Problem)}
    sound = [(len(d), i, name, d) for i, (name, d) in enumerate(given) if isinstance(d, bytes)]
    to_open, to_read = Tally(), Tally()
    for _, index, source, data in sorted(sound):
        try:
            files[index] = File(source, _content(source, data, language, to_open, to_read))
        except limits.RefusedError as error:
            files[index] = File(source, None, Problem(source, 1, str(error)))
        except InputError as error:
            files[index] = File(source, None, error.problems[0])
    return [files[index] for index in range(len(given))]


def _bytes_at(source: str) -> bytes | Problem:
    try:
        return read_bytes(Path(source), source, limits.MAX_FILE_BYTES)
    except InputError as error:
        return error.problems[0]


def _content(
    source: str, data: bytes, language: str, to_open: Tally, to_read: Tally
) -> Document | Keyed | None:
    path = Path(source)
    if not data:
        raise limits.RefusedError(limits.EMPTY)
    if opening.is_for_a_person(path, data):
        return None
    limits.within(len(data), limits.MAX_FILE_BYTES, "bytes")
    to_open.count(limits.FILES, 1)
    content: Document | Keyed
    before = to_read.used
    if path.suffix.lower() in opening.KEYED:
        text = opening.text_of(data, language, to_open)
        to_open.count(limits.KEYED_BYTES, len(text))
        content = Keyed(text, source)
        to_read.count(limits.ROWS, text.count(":"))
        to_read.count_values(list(values_in(content.tree)))
    else:
        content = opening.document(path, data, language, to_open)
        to_read.count_rows(content.rows)
    content.effort = to_read.used - before
    return content

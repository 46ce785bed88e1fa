"""Reads a submission: a mapping of ids to values, or files."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.engine.answers import Sheet
from grader.engine.prose import Text
from grader.errors import InputError, Problem
from grader.reading.document import Document
from grader.reading.files import limits, opening
from grader.reading.forks import Forks
from grader.reading.heads import code_in, rows_of_task, tasks_in, text_of
from grader.reading.interpreting import Interpreter, parts_of
from grader.reading.keyed import own_part, read_json, read_yaml
from grader.reading.phrases import phrases_for
from grader.reading.placing import Placer
from grader.reading.vocabulary import vocabulary_for
from grader.specs.exercise import Exercise
from grader.specs.files import read_bytes

HEAD_ROWS = 12  # among which a variant's code is looked for
NO_WORK = Text("No work that could be read was found in this file.")
ONLY_A_PICTURE = Text("This is a photo, a scan or another file that only a person can read.")


class Reading(NamedTuple):
    """One way to read a submission, with the forks that lead to the others."""

    sheet: Sheet
    forks: Forks


Reader = Callable[[Mapping[Hashable, int]], Reading]


def read_mapping(
    exercise: Exercise, work: Mapping[str, Any], language: str, task: int | None = None
) -> Sheet:
    """Takes the answers themselves, or a mapping with `answers` and `student` as a file has."""
    placer = Placer(exercise, None, language)
    if isinstance(work.get("answers"), Mapping):
        placer.sheet.student = None if work.get("student") is None else str(work["student"])
        placer.sheet.code = None if work.get("variant") is None else str(work["variant"])
        work = work["answers"]
    if task is not None:
        parts = [(key, own if isinstance(own, Mapping) else None) for key, own in work.items()]
        work = own_part(placer, parts, task) or {}
    slot, put = placer.vocabulary.slot, placer.put
    for id, value in work.items():
        put(slot(id), id, (value if type(value) is str else _as_text(value)).strip())
    placer.sheet.account.append(_BY_ID)
    return _finished(exercise, placer)


def open_files(
    exercise: Exercise, sources: Sequence[str], language: str, task: int | None = None
) -> Reader:
    """The typed files are read one after another, and photos are attached. Raises InputError."""
    opened = [(source, _opened(source, language)) for source in sources]
    typed = [(source, content) for source, content in opened if content is not None]
    phrases = phrases_for(vocabulary_for(exercise))
    documents = {s: _paged(s, c, len(typed)) for s, c in typed if isinstance(c, Document)}
    heads = (text_of(row) for document in documents.values() for row in document.rows[:HEAD_ROWS])
    code = code_in("\n".join(heads))
    tasks = [number for each in documents.values() if task for number in tasks_in(each.rows)]
    for document in documents.values() if task else ():
        document.rows = rows_of_task(document.rows, task or 0)
    parts = [part for document in documents.values() for part in parts_of(document, phrases)]

    def read(forced: Mapping[Hashable, int]) -> Reading:
        forks = Forks(forced)
        placer = Placer(exercise, (typed or opened)[0][0], language, forks)
        sheet, interpreter = placer.sheet, Interpreter(placer, forks)
        sheet.code, sheet.tasks = code, dict.fromkeys(tasks, False)
        sheet.attachments = [source for source, content in opened if content is None]
        sheet.pictures = len(sheet.attachments) + sum(each.pictures for each in documents.values())
        sheet.account += [Text("the file as {kind}", kind=each.kind) for each in documents.values()]
        interpreter.read(parts)
        keyed = [(source, content) for source, content in typed if isinstance(content, str)]
        for source, text in keyed:
            (read_json if source.lower().endswith(".json") else read_yaml)(
                placer, text, source, task
            )
            sheet.account.append(_BY_ID)
        if not sheet.answers and (
            sheet.pictures or sheet.leftovers or not (keyed or interpreter.found_a_table)
        ):
            sheet.doubts.append(ONLY_A_PICTURE if sheet.pictures else NO_WORK)
        return Reading(_finished(exercise, placer), forks)

    return read


_BY_ID = Text("the values by their ids")


def _opened(source: str, language: str) -> Document | str | None:
    """A document; or the text of answers by id; or None for what only a person can read."""
    path = Path(source)
    data = read_bytes(path, source, limits.MAX_FILE_BYTES)
    try:
        if not data:
            raise limits.RefusedError("the file is empty; hand in the one with the work")
        if opening.is_for_a_person(path, data):
            return None
        if path.suffix.lower() in opening.KEYED:
            return opening.text_of(data, language)
        return opening.document(path, data, language)
    except limits.RefusedError as error:
        raise InputError(Problem(source, 1, str(error))) from error


def _paged(source: str, document: Document, files: int) -> Document:
    """Among several files, each row says which is its own."""
    if files > 1:
        name = Path(source).name
        document.rows = [
            row._replace(page=" ".join(filter(None, (name, row.page)))) for row in document.rows
        ]
    return document


def about_the_student(expected: str | None, sheet: Sheet) -> list[Text]:
    if expected and sheet.student and expected.casefold() != sheet.student.casefold():
        return [Text("The sheet names another student: {id}.", id=sheet.student)]
    return []


def _finished(exercise: Exercise, placer: Placer) -> Sheet:
    sheet = placer.finish()
    sheet.doubts += about_the_student(exercise.student, sheet)
    return sheet


def _as_text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return f"[{'; '.join(map(_as_text, value))}]"
    return "" if value is None else str(value)

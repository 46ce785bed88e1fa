"""Reads a submission: a mapping of ids to values, or files."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from grader.engine import reasons
from grader.engine.answers import Sheet
from grader.engine.prose import Text, some_of
from grader.engine.reasons import Reason
from grader.errors import InputError, Problem
from grader.reading.document import Document
from grader.reading.files import limits
from grader.reading.files.limits import RefusedError, Tally
from grader.reading.files.trees import Keyed
from grader.reading.forks import Forks
from grader.reading.heads import code_in, rows_by_task, task_of_key, text_of
from grader.reading.interpreting import Interpreter
from grader.reading.keyed import own_part, read_tree
from grader.reading.opened import Files
from grader.reading.phrases import phrases_for
from grader.reading.placing import Placer
from grader.reading.preparing import parts_of
from grader.reading.values.numbers import unreadable
from grader.reading.vocabulary import LONGEST_ID, vocabulary_for
from grader.specs.exercise import Exercise

HEAD_ROWS = 12  # among which a variant's code is looked for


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
    _put_all(placer, work)
    placer.sheet.account.append(_BY_ID)
    return _finished(exercise, placer)


def _put_all(placer: Placer, work: Mapping[str, Any]) -> None:
    """Past the limit on characters a value is unreadable, so that a form is never refused."""
    slot, put = placer.vocabulary.slot, placer.put
    texts = [(value if type(value) is str else _as_text(value)).strip() for value in work.values()]
    left = limits.CHARACTERS.most
    is_long = limits.length_of("".join(texts)) > left  # else no value needs counting
    for id, text in zip(work, texts, strict=True):
        own = slot(id[:LONGEST_ID] if type(id) is str else id)
        if is_long and own:
            if (length := limits.parsed_length_of(text)) > left:
                for each in filter(lambda single: single.cell, own.singles):
                    placer.keep(each, unreadable(text, _TOO_MUCH_TEXT), None)
                continue
            left -= length
        put(own, id, text)


def reader_of(exercise: Exercise, work: Files, language: str, task: int | None = None) -> Reader:
    """The typed files are read one after another, and the rest attached. Raises InputError."""
    typed = work.typed
    if work.problems and not (typed or work.corrections):
        raise InputError(*work.problems)
    phrases = phrases_for(vocabulary_for(exercise.unlabelled))
    whole = [(name, content) for name, content, _ in typed if isinstance(content, Document)]
    code = code_in("\n".join(text_of(row) for _, each in whole for row in each.rows[:HEAD_ROWS]))
    tasks = [number for _, each in whole if task for number in rows_by_task(each)]
    documents = [_paged(name, _of_task(each, task), len(typed)) for name, each in whole]
    source = (typed or work.files)[0].source
    prepared = Tally(work.effort, parts=max(1, len(set(tasks))))
    with _refusing(source):
        parts = [part for each in documents for part in parts_of(each, phrases, prepared)]

    def read(forced: Mapping[Hashable, int]) -> Reading:
        forks = Forks(forced, prepared.copy())
        placer = Placer(exercise, source, language, forks)
        sheet, interpreter = placer.sheet, Interpreter(placer, forks)
        sheet.code, sheet.tasks = code, dict.fromkeys(tasks, False)
        sheet.attachments = [file.source for file in work.files if file.content is None]
        sheet.pictures = len(sheet.attachments) + sum(each.pictures for each in documents)
        sheet.account += [Text("the file as {kind}", kind=each.kind) for each in documents]
        with _refusing(source):
            interpreter.read(parts)
        keyed = [(name, content) for name, content, _ in typed if isinstance(content, Keyed)]
        for name, content in keyed:
            read_tree(placer, content.tree, name, task)
            sheet.account.append(_BY_ID)
        _correct(placer, work.corrections, task)
        if not sheet.answers and (
            sheet.pictures or sheet.leftovers or not (keyed or interpreter.found_a_table)
        ):
            sheet.review_reasons.append(
                reasons.ONLY_A_PICTURE if sheet.pictures else reasons.NO_WORK_FOUND
            )
        return Reading(_finished(exercise, placer), forks)

    return read


_BY_ID = Text("the values by their ids")
_TOO_MUCH_TEXT = Text("the values before it have too much text in all; write only the results")


@contextmanager
def _refusing(source: str) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        raise InputError(Problem(source, 1, str(error))) from error


def _of_task(document: Document, task: int | None) -> Document:
    return replace(document, rows=rows_by_task(document).get(task, [])) if task else document


def _paged(source: str, document: Document, files: int) -> Document:
    """Among several files, each row says which is its own."""
    if files == 1:
        return document
    name = Path(source).name
    rows = [row._replace(page=" ".join(filter(None, (name, row.page)))) for row in document.rows]
    return replace(document, rows=rows)


def _correct(placer: Placer, corrections: Mapping[str, str], task: int | None) -> None:
    """In an exam, each id begins with its task."""
    corrected = []
    for label, text in corrections.items():
        head, _, rest = label.partition(".")
        if task is None or task_of_key(head) in (task, None):
            id = rest if task and task_of_key(head) else label
            slot = placer.vocabulary.slot(id) if task is None or id != label else None
            if slot:
                placer.forget(slot)
            placer.put(slot, label, text)
            corrected.append(id)
    if corrected:
        placer.sheet.account.append(
            Text("{ids} as the instructor read them", ids=some_of(corrected))
        )


def about_the_student(expected: str | None, sheet: Sheet) -> list[Reason]:
    if expected and sheet.student and expected.casefold() != sheet.student.casefold():
        return [reasons.NAMES_ANOTHER_STUDENT.about(id=sheet.student)]
    return []


def _finished(exercise: Exercise, placer: Placer) -> Sheet:
    sheet = placer.finish()
    sheet.review_reasons += about_the_student(exercise.student, sheet)
    return sheet


def _as_text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return f"[{'; '.join(map(_as_text, value))}]"
    return "" if value is None else str(value)

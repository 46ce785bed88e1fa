"""Doubts that arise only where one student hands in several files."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import PurePath

from grader.engine import reasons
from grader.engine.answers import Answer
from grader.engine.prose import some_of
from grader.engine.reasons import Reason
from grader.marking.results import Result
from grader.reading.document import Document
from grader.reading.files import opening
from grader.reading.heads import rows_by_task
from grader.reading.opened import NO_FILE, File, Files
from grader.reading.work import reader_of


def about_the_files(
    result: Result, work: Files, language: str, task: int | None
) -> Iterator[Reason]:
    if result.exact_score == 1 and not result.mistakes and not result.review_reasons:
        return  # no other file could be the better one
    for problem in work.problems:
        if opening.may_hold_work(path := PurePath(problem.source)):
            yield reasons.FILE_NOT_OPENED.about(name=path.name)

    def answers(files: Files) -> Mapping[str, Answer]:
        return reader_of(result.exercise, files, language, task)({}).sheet.answers

    typed = work.typed if len(work.typed) > 1 else ()
    alone = [(PurePath(file.source).name, answers(Files([file]))) for file in typed]
    silent = [
        name
        for (name, own), file in zip(alone, typed, strict=True)
        if not own and _may_be_for(task, file)
    ]
    if silent and result.lacks_values:
        yield reasons.FILE_WITHOUT_WORK.about(names=some_of(silent))
    corrected = {*answers(Files([NO_FILE], work.corrections))} if work.corrections else set()
    rivals = [
        name
        for (one, first), (other, second) in combinations(alone, 2)
        if {id for id in first.keys() & second if first[id].value != second[id].value} - corrected
        for name in (one, other)
    ]
    if rivals:
        yield reasons.FILES_DISAGREE.about(names=some_of(rivals))


def _may_be_for(task: int | None, file: File) -> bool:
    """Moodle adds its online text even if that is empty. An exam's file may name its tasks."""
    own = file.content
    return isinstance(own, Document) and bool(own.rows) and not (task and rows_by_task(own))

"""The public functions. Import them from `grader`."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from grader.authoring import variants
from grader.errors import InputError as InputError
from grader.jobs import marking
from grader.jobs.task_labels import given_points
from grader.marking.exams import ExamResult as ExamResult
from grader.marking.results import Result as Result
from grader.reading.opened import Files, from_paths
from grader.rendering import any_documents, documents
from grader.specs.exam import Exam as Exam, ExamTrace as ExamTrace
from grader.specs.exercise import Exercise as Exercise, Trace as Trace
from grader.specs.loading import load as load, loads as loads

File = str | os.PathLike[str]


def solve(exercise: Exercise | Exam) -> Trace | ExamTrace:
    """The exercise's key: `trace.events` has every value in the order that it is worked out."""
    return ExamTrace(exercise) if isinstance(exercise, Exam) else Trace(exercise)


def grade(
    exercise: Exercise | Exam,
    work: Mapping[str, Any] | File | Sequence[File],
    lang: str | None = None,
    marks: Mapping[Any, object] | None = None,
) -> Result | ExamResult:
    """Mark answers by id, a file, or one student's several files.

    A file that cannot be read gives a `refused` result. `lang` is the language that the student
    wrote in, if it is not the spec's. `marks` are the points that a person gave an exam's tasks,
    by number, or in a shuffled exam by letter.
    """
    language = exercise.language_or(lang)
    if isinstance(work, str | os.PathLike):
        work = [work]
    given = given_points(exercise, marks or {})
    if isinstance(work, Mapping):
        return marking.grade(exercise, work, language, given)
    files = Files(from_paths([os.fspath(each) for each in work], language))
    return marking.grade(exercise, files, language, given)


def render(
    subject: Trace | Result | ExamTrace | ExamResult, format: str = "html", lang: str | None = None
) -> str | bytes:
    """A trace as a worked solution, or a result as feedback: text, md, html, json or pdf."""
    return any_documents.report(subject, format, lang)


def sheet(exercise: Exercise | Exam, format: str = "html", lang: str | None = None) -> str | bytes:
    """The blank answer sheet: md, html, csv or yaml as text, and pdf or xlsx as bytes."""
    source = any_documents.blank_sheet(exercise, format, lang)
    return documents.finished(source, any_documents.host(exercise), format)


def variant(
    exercise: Exercise | Exam, student: str | None = None, *, code: str | None = None
) -> Exercise | Exam:
    """As one student gets it, or as the sheet with this code has it. May raise InputError."""
    return variants.chosen(exercise, student, code)


def _in_a_notebook(subject: Trace | Result | ExamTrace | ExamResult) -> str:
    from grader.rendering.notebooks import framed

    return framed(render(subject, "html"))


# Jupyter looks for this name. It is set here since those classes know nothing of documents.
for _kind in (Trace, Result, ExamTrace, ExamResult):
    setattr(_kind, "_repr_html_", _in_a_notebook)  # noqa: B010

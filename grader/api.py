"""The public functions. Import them from `grader`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from grader.engine.answers import Sheet
from grader.errors import InputError as InputError
from grader.marking import grading
from grader.marking.results import Result as Result
from grader.reading.work import open_files, read_mapping
from grader.rendering import documents
from grader.settling import settled
from grader.specs.exercise import Exercise as Exercise, Trace as Trace
from grader.specs.loading import load as load, loads as loads

File = str | os.PathLike[str]


def solve(exercise: Exercise) -> Trace:
    """The exercise's key: `trace.events` has every value in the order that it is worked out."""
    return Trace(exercise)


def grade(
    exercise: Exercise, work: Mapping[str, Any] | File | Sequence[File], lang: str | None = None
) -> Result:
    """Mark answers by id, a file, or one student's several files.

    A file that cannot be read gives a `refused` result. `lang` is the language that the student
    wrote in, if it is not the spec's.
    """
    language = exercise.spec.language_or(lang)
    if isinstance(work, Mapping):
        return grading.grade(exercise, read_mapping(exercise, work, language))
    sources = [
        os.fspath(each) for each in ([work] if isinstance(work, str | os.PathLike) else work)
    ]
    try:
        return settled(exercise, open_files(exercise, sources, language))
    except InputError as error:
        return Result(exercise, Sheet(error.problems[0].source), problems=error.problems)


def render(subject: Trace | Result, format: str = "html", lang: str | None = None) -> str | bytes:
    """A trace as a worked solution, or a result as feedback: text, md, html, json or pdf."""
    if isinstance(subject, Trace):
        source = documents.solution(subject, format, lang)
    else:
        source = documents.feedback(subject, format, lang)
    return documents.finished(source, subject.exercise, format)


def sheet(exercise: Exercise, format: str = "html", lang: str | None = None) -> str | bytes:
    """The blank answer sheet: md, html, csv or yaml as text, and pdf or xlsx as bytes."""
    return documents.finished(documents.blank_sheet(exercise, format, lang), exercise, format)


def variant(exercise: Exercise, student: str) -> Exercise:
    """The exercise as one student gets it: the spec's numbers, with their id on each document."""
    return replace(exercise, student=student)

"""The documents of an exercise or of an exam, whichever it is. A PDF is still typst's source."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.rendering import documents, exams, statements
from grader.rendering.writer import Writer
from grader.specs.exam import Exam, ExamTrace
from grader.specs.exercise import Exercise, Trace

# Ways to set a PDF sheet: in smaller type and margins, and with no short task on two pages.
TIGHT = "#show: shelves.tight\n"
WHOLE_TASKS = "#show: shelves.whole-tasks\n"


def host(subject: Exercise | Exam) -> Exercise:
    """Whose paper, logo and templates a document takes."""
    return exams.host(subject) if isinstance(subject, Exam) else subject


def blank_sheet(subject: Exercise | Exam, format: str, lang: str | None) -> str | bytes:
    sheet = _blank_sheet(subject, format, lang)
    if format != "pdf":
        return sheet
    labels = tuple(name for name in ("name", "student", "code") if getattr(subject, name))
    return f"{_setting(subject.example or subject, lang, labels)}{sheet!s}"


def _blank_sheet(subject: Exercise | Exam, format: str, lang: str | None) -> str | bytes:
    if isinstance(subject, Exam):
        return exams.blank_sheet(subject, format, lang)
    return documents.blank_sheet(subject, format, lang)


@lru_cache(maxsize=16)
def _setting(example: Exercise | Exam, lang: str | None, labels: Sequence[str]) -> str:
    """The best of those that take the fewest pages.

    They are tried on the spec's own numbers, so that all its variants are set alike. The head
    of the page has a stand-in for each of the `labels`, since they take room.
    """
    from grader.rendering.pdf.compiling import page_count

    head: dict[str, Any] = dict.fromkeys(labels, "X")
    example = replace(example, **head) if isinstance(example, Exam) else example.labelled(**head)
    source, whose = str(_blank_sheet(example, "pdf", lang)), host(example)
    settings = [WHOLE_TASKS, TIGHT + WHOLE_TASKS] * isinstance(example, Exam) + ["", TIGHT]
    pages = cache(lambda setting: page_count(setting + source, whose))
    least = 1 if pages(settings[0]) == 1 else pages(TIGHT)
    return next(setting for setting in settings if pages(setting) <= least)


def key(subject: Exercise | Exam, format: str, lang: str | None) -> str:
    if isinstance(subject, Exam):
        return exams.key(subject, format, lang)
    return documents.key(subject, format, lang)


def title(subject: Exercise | Exam, writer: Writer) -> object:
    if isinstance(subject, Exam):
        return exams.title(subject, writer)
    return statements.title(subject, writer)


def waiting(result: Result | ExamResult, format: str, lang: str) -> str | bytes:
    """What a student gets while a person has the sheet: no score, no key and no suspicion."""
    subject = result.exercise if isinstance(result, Result) else result.exam
    writer = Writer(host(subject), format, lang)
    values = {"title": title(subject, writer), "comment": result.comment, "details": []}
    return documents.finished(
        documents.page("waiting", writer, None, **values), writer.exercise, format
    )


def report(
    subject: Trace | Result | ExamTrace | ExamResult, format: str, lang: str | None
) -> str | bytes:
    """A finished solution or feedback."""
    if isinstance(subject, Trace):
        source = documents.solution(subject, format, lang)
    elif isinstance(subject, Result):
        source = documents.feedback(subject, format, lang)
    elif isinstance(subject, ExamTrace):
        source = exams.solution(subject.exam, format, lang)
    else:
        source = exams.feedback(subject, format, lang)
    whose = subject.exercise if isinstance(subject, Trace | Result) else exams.host(subject.exam)
    return documents.finished(source, whose, format)

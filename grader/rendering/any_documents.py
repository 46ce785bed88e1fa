"""The documents of an exercise or of an exam, whichever it is. A PDF is still typst's source."""

from functools import lru_cache

from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.rendering import documents, exams, statements
from grader.rendering.writer import Writer
from grader.specs.exam import Exam, ExamTrace
from grader.specs.exercise import Exercise, Trace

# Smaller type and margins, for a sheet that this makes a page shorter.
TIGHT = "#show: shelves.tight\n"


def host(subject: Exercise | Exam) -> Exercise:
    """Whose paper, logo and templates a document takes."""
    return exams.host(subject) if isinstance(subject, Exam) else subject


def blank_sheet(subject: Exercise | Exam, format: str, lang: str | None) -> str | bytes:
    sheet = _blank_sheet(subject, format, lang)
    if format == "pdf" and _is_shorter_if_tight(subject.example or subject, lang):
        return f"{TIGHT}{sheet!s}"
    return sheet


def _blank_sheet(subject: Exercise | Exam, format: str, lang: str | None) -> str | bytes:
    if isinstance(subject, Exam):
        return exams.blank_sheet(subject, format, lang)
    return documents.blank_sheet(subject, format, lang)


@lru_cache(maxsize=16)
def _is_shorter_if_tight(example: Exercise | Exam, lang: str | None) -> bool:
    """It is tried on the spec's own numbers, so that all its variants are set alike."""
    from grader.rendering.pdf.compiling import page_count

    source, whose = str(_blank_sheet(example, "pdf", lang)), host(example)
    usual = page_count(source, whose)
    return usual > 1 and page_count(TIGHT + source, whose) < usual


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

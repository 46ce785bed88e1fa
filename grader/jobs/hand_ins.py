"""Marks one hand-in of a class's: on its sender's variant, and with the instructor's word."""

import re
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePath
from typing import NamedTuple

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.cohort import archives
from grader.cohort.archives import Content
from grader.cohort.lms_names import as_handed_in
from grader.cohort.overrides import Override
from grader.cohort.register import Person
from grader.cohort.submissions import Submission
from grader.engine import reasons
from grader.engine.answers import Sheet
from grader.engine.numbers import Number
from grader.engine.reasons import Reason
from grader.errors import InputError, Problem
from grader.jobs import marking
from grader.jobs.summarising import by_task
from grader.marking import rulings
from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.reading.opened import NO_FILE, File, Files, from_bytes
from grader.specs.exam import Exam

_CANVAS_HEADING = re.compile(rb"(?s)<body>\s*<h1>.*?</h1>")  # the assignment's title, and a name


class HandIn(NamedTuple):
    """Without a `submission`, the instructor gives a mark for work that is not here.

    `review_reasons` come from the whole class. `kept` is a score that the gradebook already has.
    An `occasion` is added to the digest of work on paper, which is else the same every week.
    """

    key: str
    submission: Submission | None
    sender: Person | None = None
    override: Override = Override()
    review_reasons: Sequence[Reason] = ()
    kept: Number | None = None
    occasion: str = ""


class Marked(NamedTuple):
    """`digest` changes with the files."""

    result: Result | ExamResult
    digest: str


def marked(subject: Subject, hand_in: HandIn, language: str) -> Marked:
    """It never raises for a student's file: one bad file must not stop a class."""
    contents = contents_of(hand_in)
    digest, override, review_reasons = (
        digest_of(hand_in.key, contents),
        hand_in.override,
        hand_in.review_reasons,
    )
    if not override.is_blank and override.work not in ("", digest):
        stale = reasons.OUTDATED_OVERRIDE.about(digest=digest + hand_in.occasion)
        override, review_reasons = Override(), [stale, *review_reasons]
    work = files_of(hand_in._replace(override=override), contents, language)
    try:
        result = _on_own_variant(subject, work, hand_in, override, language)
    except InputError:
        raise
    except Exception as error:
        result = _refused(subject, marking.failure(work.files[0].source, error))
    if hand_in.submission and hand_in.submission.earlier and not _is_whole(result):
        review_reasons = [*review_reasons, reasons.VALUES_IN_EARLIER_WORK]
    result = _ruled(rulings.sent_to_review(result, review_reasons), override, hand_in.kept)
    return Marked(_addressed(result, hand_in.sender), digest + hand_in.occasion)


def contents_of(hand_in: HandIn, *, earlier: bool = False) -> list[Content]:
    own = hand_in.submission
    return archives.contents(own.earlier if earlier else own.entries) if own else []


def files_of(hand_in: HandIn, contents: Sequence[Content], language: str) -> Files:
    """Where the latest hand-in is ignored, those before it count."""

    def wanted(found: Sequence[Content]) -> list[File]:
        own = (each for each in found if not _is_ignored(each.source, hand_in.override))
        return [_opened(each, language) for each in own]

    files = wanted(contents) or wanted(contents_of(hand_in, earlier=True))
    return Files(files or [NO_FILE], hand_in.override.values)


def is_wholly_ignored(submission: Submission, override: Override) -> bool:
    return all(_is_ignored(entry.source, override) for entry in submission.entries)


def _is_ignored(source: str, override: Override) -> bool:
    """By its name, with or without what the LMS puts before it."""
    if not override.ignore:
        return False
    name = PurePath(source).name
    return name in override.ignore or as_handed_in(name) in override.ignore


def _opened(content: Content, language: str) -> File:
    source, data = content
    if isinstance(data, Problem):
        return File(source, None, data)
    if source.endswith("_text.html"):
        data = _CANVAS_HEADING.sub(b"<body>", data, count=1)
    return from_bytes(source, data, language)


def digest_of(key: str, contents: Sequence[Content]) -> str:
    own = sorted(sha256(data).digest() for _, data in contents if isinstance(data, bytes))
    # It starts with a letter, so that no editor takes it for a number.
    return "w" + sha256(b"".join([key.encode(errors="replace"), *own])).hexdigest()[:9]


def _on_own_variant(
    subject: Subject, work: Files, hand_in: HandIn, override: Override, language: str
) -> Result | ExamResult:
    """A code on the sheet decides. Without one, the sender's id under which the work marks best."""

    def grade(own: Subject) -> Result | ExamResult:
        return marking.grade(own, work, language, override.tasks)

    if hand_in.sender is None or variants.seed_of(subject) is None or subject.code:
        return grade(subject)
    sheet = marking.identity_of(subject, work, language)
    if sheet.code and codes.read_code(sheet.code):
        try:
            return grade(variants.for_code(subject, sheet.code))
        except variants.EditedSpecError:
            return grade(subject)
    results: list[Result | ExamResult] = []
    for id in dict.fromkeys(filter(None, (*hand_in.sender.ids, sheet.student))):
        results.append(grade(variants.issued_to(subject, id)))
        if results[-1].score in (1, None):
            break
    return max(results, key=lambda result: result.score or 0) if results else grade(subject)


def _is_whole(result: Result | ExamResult) -> bool:
    return not any(own.lacks_values for own in by_task(result).values())


def _refused(subject: Subject, problem: Problem) -> Result | ExamResult:
    result = Result(variants.exercises_of(subject)[0], Sheet(problem.source), problems=[problem])
    if isinstance(subject, Exam):
        first = next(task.number for task in subject.tasks if task.exercise)
        return ExamResult(subject, problem.source, {first: result}, {})
    return result


def _ruled(
    result: Result | ExamResult, override: Override, kept: Number | None
) -> Result | ExamResult:
    if override.accepts:
        result = rulings.accepted(result)
    if (score := override.score if kept is None else kept) is not None:
        result = rulings.with_score(result, score)
    # A comment that came with a mark would contradict the grade that is kept instead.
    comment = "" if kept is not None and override.judges else override.comment
    return replace(result, comment=comment) if comment else result


def _addressed(result: Result | ExamResult, sender: Person | None) -> Result | ExamResult:
    if sender is None:
        return result
    id, name = next(iter(sender.ids), None), sender.name or None
    if isinstance(result, Result):
        return replace(result, exercise=result.exercise.labelled(student=id, name=name))
    return replace(result, exam=replace(result.exam, student=id, name=name))

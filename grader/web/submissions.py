"""Marks and stores submissions, and keeps each sheet's standing up to date."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from math import isclose
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Case, F, Q, When
from django.db.models.functions import Coalesce
from django.dispatch import Signal
from django.utils.timezone import now
from pydantic import TypeAdapter

from grader.cohort.summaries import Summary
from grader.engine import reasons
from grader.engine.answers import Sheet as Reading
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.jobs import marking
from grader.jobs.summarising import summary_of
from grader.marking.results import Result
from grader.marking.rulings import sent_to_review, task_with_score
from grader.reading.opened import Files, from_bytes
from grader.rendering import documents
from grader.specs.exercise import Exercise
from grader.web import classmates, policy, sheets, specs
from grader.web.models import Channel, File, Sheet, Submission, User, Version
from grader.web.rosters import enrolled
from grader.web.storing import record, writing

# Both are sent within the transaction that makes the change.
standing_changed = Signal()  # with the `sheet`
terms_changed = Signal()  # with the `assignment`, whose deadline or release may be another

FROM_STUDENTS = (Channel.FORM, Channel.FILE, Channel.API)  # these use an attempt


class Work(NamedTuple):
    """Answers by id, or else files by name."""

    language: str
    answers: Mapping[str, Any] = {}
    files: Sequence[tuple[str, bytes]] = ()
    corrections: Mapping[str, str] = {}

    def to_read(self) -> marking.Work:
        if not self.files:
            return {"answers": {**self.answers, **self.corrections}}
        opened = [from_bytes(name, data, self.language) for name, data in self.files]
        return Files(opened, self.corrections)


class NotTakenError(Exception):
    def __init__(self, reason: Text) -> None:
        self.reason = reason


def work_in(submission: Submission) -> Work:
    has_files = submission.channel in (Channel.FILE, Channel.CLASS_UPLOAD)
    files = submission.files.order_by("pk") if has_files else ()
    return Work(
        submission.language,
        json.loads(submission.answers),
        [(file.name, bytes(file.data)) for file in files],
        json.loads(submission.corrections),
    )


def exercise_for(submission: Submission, rules: Version | None = None) -> Exercise | None:
    sheet = submission.sheet
    version = rules or submission.version
    return specs.to_mark_by(sheet.assignment, submission.issued, version, sheet.variant)


def result_of(exercise: Exercise, work: Work) -> Result:
    """On these numbers, whichever student and variant the work names."""
    result = marking.grade_or_refuse(exercise, work.to_read(), work.language)
    if work.files and result.status == "graded" and not result.sheet.answers:
        return replace(result, review_reasons=[reasons.NO_ANSWERS])
    return result


def result_in_course(submission: Submission, exercise: Exercise, work: Work) -> Result:
    """As `result_of`, and in review if the work fits a classmate's variant better."""
    result = result_of(exercise, work)
    if classmates.fit_better(submission, result, partial(result_of, work=work)):
        return sent_to_review(result, [reasons.CLASSMATES_VARIANT])
    return result


def read(exercise: Exercise, work: Work) -> Reading:
    """Without the key. Files that cannot be opened give no answers."""
    return marking.identity_of(exercise, work.to_read(), work.language)


def as_marked(submission: Submission) -> Result | None:
    """The detail behind its score. None if this release would mark it otherwise than it was."""
    exercise = exercise_for(submission)
    result = result_of(exercise, work_in(submission)) if exercise else None
    if result is None or result.score != submission.score:
        return None
    if submission.final_score == result.score:
        return replace(result, review_reasons=())
    return task_with_score(result, Number(f"{submission.manual_score:.12f}"))


def as_stored(result: Result, language: str, course_language: str) -> dict[str, Any]:
    return {
        "status": result.status,
        "score": result.score,
        "result": documents.feedback(result, "json", language),
        "summary": json.dumps(summary_of(result, course_language)),
    }


def summary_in(text: str) -> Summary:
    return _summaries().validate_python(json.loads(text))


@cache
def _summaries() -> TypeAdapter[Summary]:
    return TypeAdapter(Summary)


def hand_in(
    sheet: Sheet, work: Work, channel: Channel, once: str | None = None
) -> tuple[Submission, bool]:
    """It is durable on return. With a `once` that was seen before, that submission, and False.

    Raises NotTakenError. Marking comes first, so that no lock waits for it.
    """
    arrived = now()
    exercise = sheets.exercise_on(sheets.drawn(sheet))
    assert sheet.version is not None
    submission = Submission(
        sheet=sheet,
        issued=sheet.version,
        version=sheet.rules or sheet.version,
        channel=channel,
        language=work.language,
        answers=json.dumps(work.answers),
        once=once,
        created=arrived,
    )
    result = result_in_course(submission, exercise, work)
    vars(submission).update(as_stored(result, work.language, sheet.assignment.course.language))
    with writing():
        if sheet.member.pk is None:
            sheet.member = enrolled(sheet.member)
        stored = sheets.locked(sheet)
        if once and (earlier := Submission.objects.filter(once=once).first()):
            transaction.set_rollback(True)  # of a student who was enrolled for nothing
            return earlier, False
        _use_an_attempt(stored, channel, arrived)
        submission.sheet = stored
        submission.save()
        for name, data in work.files:
            File.objects.create(sheet=stored, submission=submission, name=name, data=data)
        settle(stored, submission)
    return submission, True


def _use_an_attempt(sheet: Sheet, channel: Channel, at: datetime) -> None:
    if channel in FROM_STUDENTS:
        if reason := policy.refusal(sheet, at):
            raise NotTakenError(reason)
        sheet.attempts += 1


def settle(sheet: Sheet, newest: Submission | None = None) -> None:
    """The sheet must be locked."""
    counted = newest if newest and not sheet.assignment.counts_best else _counted(sheet)
    sheet.counted, sheet.status = counted, counted.final_status if counted else ""
    sheet.score = counted.final_score if counted and sheet.status == "graded" else None
    sheet.save(update_fields=["counted", "status", "score", "attempts"])
    standing_changed.send(Sheet, sheet=sheet)


def _counted(sheet: Sheet) -> Submission | None:
    """Where the best counts, one that a person has still to judge may be the best."""
    own = sheet.submissions.defer("result", "summary", "answers")
    if not sheet.assignment.counts_best:
        return own.order_by("pk").last()
    is_final = Q(status="graded") | Q(manual_score__isnull=False)
    rank = Case(When(is_final, then=Coalesce("manual_score", "score")), default=1 - 1e-9)
    return own.annotate(rank=rank).order_by(F("rank").desc(), "-pk").first()


def judge(
    submission: Submission, score: float | None, comment: str, user: User, *, accepts: bool = False
) -> None:
    """A `score` of None takes a manual mark back."""
    with writing():
        sheet = sheets.locked(submission.sheet)
        if (score, comment) != (submission.manual_score, submission.comment):
            told = "" if score is None else f"{score:.1%}"
            record(user, "marked", sheet.assignment, sheet.member, told)
        is_unchanged = isclose(score or 0, submission.manual_score or 0, abs_tol=1e-9)
        submission.is_accepted = accepts or (submission.is_accepted and is_unchanged)
        submission.manual_score, submission.comment = score, comment
        submission.save(update_fields=["manual_score", "is_accepted", "comment"])
        settle(sheet)


def withdraw(submission: Submission, user: User) -> None:
    """One that the staff put in by mistake. A student's own is never removed."""
    assert submission.channel not in FROM_STUDENTS
    with writing():
        sheet = sheets.locked(submission.sheet)
        submission.delete()
        record(user, "withdrawn", sheet.assignment, sheet.member)
        settle(sheet)


def correct(submission: Submission, corrections: Mapping[str, str], user: User) -> None:
    """Marks it again, with these values in place of those that were read."""
    exercise, assignment = exercise_for(submission), submission.sheet.assignment
    assert exercise is not None
    work = work_in(submission)._replace(corrections=corrections)
    result = result_in_course(submission, exercise, work)
    fields = as_stored(result, submission.language, assignment.course.language)
    with writing():
        sheet = sheets.locked(submission.sheet)
        Submission.objects.filter(pk=submission.pk).update(
            corrections=json.dumps(corrections),
            version=submission.version,
            revision=F("revision") + 1,
            # A provisional score that was accepted rested on the old reading.
            manual_score=Case(When(is_accepted=False, then="manual_score")),
            is_accepted=False,
            **fields,
        )
        record(user, "corrected", assignment, sheet.member)
        settle(sheet)
    submission.refresh_from_db()

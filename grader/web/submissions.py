"""Marks the work that is handed in, and stores it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.timezone import now
from pydantic import TypeAdapter

from grader.cohort.summaries import Summary
from grader.engine import reasons
from grader.engine.answers import Sheet as Reading
from grader.engine.prose import Text
from grader.engine.reasons import Reason
from grader.jobs import marking
from grader.jobs.summarising import summary_of
from grader.marking.results import Result
from grader.marking.rulings import sent_to_review, task_with_score
from grader.reading.opened import File as OpenedFile, Files, open_all
from grader.rendering import documents
from grader.specs.exercise import Exercise
from grader.web import classmates, marks, policy, sheets, specs, stored_feedback
from grader.web.models import Channel, File, Sheet, Submission, User, Version, exact
from grader.web.rosters import enrolled
from grader.web.storing import record, writing

FROM_STUDENTS = (Channel.FORM, Channel.FILE, Channel.API)  # these use an attempt


class Work(NamedTuple):
    """Answers by id, files by name, or both. `opened` has the files, if they are open already."""

    language: str
    answers: Mapping[str, Any] = {}
    files: Sequence[tuple[str, bytes]] = ()
    corrections: Mapping[str, str] = {}
    opened: Sequence[OpenedFile] = ()

    def to_read(self) -> marking.Work:
        if self.opened:
            return Files(self.opened, self.corrections)
        if not self.files:
            return {"answers": {**self.answers, **self.corrections}}
        form = json.dumps({"answers": self.answers}).encode()
        typed = [("form.json", form)] if self.answers else []
        return Files(open_all([*typed, *self.files], self.language), self.corrections)


class NotTakenError(Exception):
    def __init__(self, reason: Text) -> None:
        self.reason = reason


def listed_on(sheet: Sheet) -> QuerySet[Submission]:
    """The submissions that the sheet's owner sees, oldest first, without their long fields."""
    own = sheet.submissions.filter(is_withdrawn=False)
    return own.defer("result", "summary", "answers").order_by("pk")


def work_in(submission: Submission) -> Work:
    has_files = submission.channel in (Channel.FORM, Channel.FILE, Channel.CLASS_UPLOAD)
    files = submission.files.order_by("pk") if has_files else ()
    return Work(
        submission.language,
        json.loads(submission.answers),
        [(file.name, bytes(file.data)) for file in files],
        json.loads(submission.corrections),
    )


def exercise_for(submission: Submission, rules: Version | None = None) -> Exercise | None:
    sheet = submission.sheet
    variant = sheet.variant if submission.variant is None else submission.variant
    version = rules or submission.version
    return specs.to_mark_by(sheet.assignment, submission.issued, version, variant)


def result_of(exercise: Exercise, work: Work) -> Result:
    """Marks the work on these numbers, whichever student and variant it names."""
    return _marker_of(work)(exercise)


def _marker_of(work: Work) -> Callable[[Exercise], Result]:
    """Opens the work's files once, however many variants it is then marked on."""
    return partial(marking.grade_or_refuse, work=work.to_read(), language=work.language)


def result_in_course(submission: Submission, exercise: Exercise, work: Work) -> Result:
    """As `result_of`, with the reasons for review that only the rest of the course shows."""
    mark = _marker_of(work)
    result = mark(exercise)
    found = intake_reasons_of(submission)
    is_known = any(reason.code == reasons.CLASSMATES_VARIANT.code for reason in found)
    if not is_known and classmates.fit_better(submission, result, mark):
        found.append(reasons.CLASSMATES_VARIANT)
    return sent_to_review(result, found)


def intake_reasons_of(submission: Submission) -> list[Reason]:
    stored = json.loads(submission.intake_reasons)
    return [Reason(code, message, **arguments) for code, message, arguments in stored]


def read(exercise: Exercise, work: Work) -> Reading:
    """Without the key. Files that cannot be opened give no answers."""
    return marking.identity_of(exercise, work.to_read(), work.language)


def as_marked(submission: Submission) -> Result | None:
    """The detail behind its score. None if this release would mark it otherwise than it was."""
    exercise = exercise_for(submission)
    result = result_of(exercise, work_in(submission)) if exercise else None
    if result is None or not stored_feedback.agrees_with(submission, result):
        return None
    score = submission.mark.score
    if score is None or score == exact(result.score):
        return replace(result, review_reasons=())
    return task_with_score(result, score)


def correct(submission: Submission, corrections: Mapping[str, str], user: User) -> None:
    """Marks it again, with these values in place of those that were read."""
    exercise, assignment = exercise_for(submission), submission.sheet.assignment
    assert exercise is not None
    work = work_in(submission)._replace(corrections=corrections)
    result = result_in_course(submission, exercise, work)
    fields = as_stored(result, submission.language, assignment.course.language)
    with writing():
        sheet = sheets.locked(submission.sheet)
        stored = sheet.submissions.get(pk=submission.pk)
        stored.corrections, stored.version = json.dumps(corrections), submission.version
        marks.replace_marking(stored, **fields)
        record(user, "corrected", assignment, sheet.member)
        marks.recount(sheet)
    submission.refresh_from_db()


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
    sheet: Sheet, work: Work, channel: Channel, idempotency_key: str | None = None
) -> tuple[Submission, bool]:
    """Marks the work and then stores it, so that no lock waits for the marking."""
    return store(marked(sheet, work, channel, idempotency_key), work)


def marked(
    sheet: Sheet,
    work: Work,
    channel: Channel,
    idempotency_key: str | None = None,
    *,
    variant: int | None = None,
    intake_reasons: Sequence[Reason] = (),
) -> Submission:
    """A new submission of this work, with its automatic mark. Nothing is stored."""
    arrived = now()
    issued = sheets.drawn(sheet).version
    assert issued is not None
    submission = Submission(
        sheet=sheet,
        issued=issued,
        version=sheet.rules or issued,
        variant=variant,
        intake_reasons=json.dumps([(r.code, r.message, r.arguments) for r in intake_reasons]),
        channel=channel,
        language=work.language,
        answers=json.dumps(work.answers),
        idempotency_key=idempotency_key,
        created=arrived,
    )
    if (exercise := exercise_for(submission)) is None:
        submission.version = issued  # a group's numbers may not fit the rules of a regrade
        exercise = exercise_for(submission)
    assert exercise is not None
    result = result_in_course(submission, exercise, work)
    vars(submission).update(as_stored(result, work.language, sheet.assignment.course.language))
    return submission


def store(submission: Submission, work: Work) -> tuple[Submission, bool]:
    """Stores a marked submission with its files. Raises NotTakenError.

    If one with the same `idempotency_key` is stored and not withdrawn, this returns that one, and
    False.
    """
    sheet, idempotency_key = submission.sheet, submission.idempotency_key
    with writing():
        if sheet.member.pk is None:
            sheet.member = enrolled(sheet.member)
        stored = sheets.locked(sheet)
        if idempotency_key and (
            earlier := Submission.objects.filter(idempotency_key=idempotency_key).first()
        ):
            if not earlier.is_withdrawn:
                transaction.set_rollback(True)  # of a student who was enrolled for nothing
                return earlier, False
            Submission.objects.filter(pk=earlier.pk).update(idempotency_key=None)
        _use_an_attempt(stored, submission.channel, submission.created)
        submission.sheet = stored
        submission.save()
        for name, data in work.files:
            File.objects.create(sheet=stored, submission=submission, name=name, data=data)
        marks.recount(stored, submission)
    return submission, True


def _use_an_attempt(sheet: Sheet, channel: str, at: datetime) -> None:
    if channel in FROM_STUDENTS:
        if reason := policy.refusal(sheet, at):
            raise NotTakenError(reason)
        sheet.attempts += 1

"""Keeps a platform's gradebook in step with the sheets.

A change queues `follow` in its own transaction. That runs after the commit, so of a mark, a
link, an enrolment and a release that come at once, the last one's task sees them all.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.timezone import now

from grader.web import logs, policy
from grader.web.lti import gradebook
from grader.web.lti.calls import CallError
from grader.web.lti.gradebook import ScoreMessage
from grader.web.lti.models import EMPTY, Enrolment, Link, Score
from grader.web.models import Assignment, Role, Sheet
from grader.web.storing import writing
from grader.web.submissions import FROM_STUDENTS
from grader.web.tasks import task

FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
MOST_REFUSALS = 5
LEASE = timedelta(minutes=3)  # longer than a token and a score can take
_SECOND = timedelta(seconds=1)
_PRIORITY = -10  # someone is waiting for each of the other jobs


def after_mark(sheet: Sheet, **_: object) -> None:
    if not sheet.member.is_staff and _is_followed(sheet.assignment):
        follow.enqueue(assignment=sheet.assignment_id, member=sheet.member_id)


def after_terms(assignment: Assignment, **_: object) -> None:
    if _is_followed(assignment):
        follow.enqueue(assignment=assignment.pk)


def _is_followed(assignment: Assignment) -> bool:
    return not assignment.is_practice and hasattr(assignment.course, "lti")


def send_again(chosen: QuerySet[Score]) -> None:
    """Even those that the platform is thought to have."""
    with writing():
        assignments = set(chosen.values_list("link__assignment", flat=True))
        chosen.update(sent=None, failure="", detail="")
        for assignment in assignments:
            follow.enqueue(assignment=assignment)


@task(priority=_PRIORITY)
def follow(assignment: int | None = None, member: int | None = None) -> None:
    """Queues each score of this assignment, this member, or both, that the platform lacks."""
    with _repeated_on_failure(follow, assignment, member):
        for link, enrolment in _cells(assignment, member):
            with writing():
                locked = Score.objects.select_for_update()
                score, _ = locked.get_or_create(link=link, enrolment=enrolment)
                score.tries = 0
                _queue(score, _lacking(score)[1])


def _cells(assignment: int | None, member: int | None) -> Iterator[tuple[Link, Enrolment]]:
    links, enrolments = Link.objects.all(), Enrolment.objects.all()
    if assignment:
        links = links.filter(assignment_id=assignment)
    if member:
        enrolments = enrolments.filter(member_id=member)
        links = links.filter(context__in=enrolments.values("context"))
    for link in links:
        handed_in = Sheet.objects.filter(assignment_id=link.assignment_id).exclude(status="")
        students = handed_in.filter(member__role=Role.STUDENT).values("member")
        is_due = Q(member__in=students) | Q(pk__in=link.scores.values("enrolment"))
        yield from ((link, each) for each in enrolments.filter(is_due))


def _lacking(score: Score) -> tuple[ScoreMessage, datetime] | tuple[None, None]:
    """What the platform does not have yet, and from when it may have it."""
    sheets = Sheet.objects.select_related("assignment", "counted").defer(
        "draft", "counted__result", "counted__summary", "counted__answers"
    )
    sheet = sheets.filter(
        assignment_id=score.link.assignment_id,
        assignment__is_practice=False,
        member_id=score.enrolment.member_id,
        member__role=Role.STUDENT,
    ).first()
    value = EMPTY if sheet is None or sheet.score is None else sheet.score
    is_sendable = sheet and sheet.assignment.is_open and value != EMPTY
    start = policy.marks_shown_from(sheet) if sheet and is_sendable else None
    if value == score.sent or score.enrolment.member.is_staff:
        return None, None
    # What was sent is withdrawn, in review or another assignment's, and nothing may replace it yet.
    if score.stamp and score.sent != EMPTY and (start is None or start > now()):
        return ScoreMessage(EMPTY), policy.ALWAYS
    return (_message(score, sheet, value), start) if sheet and start else (None, None)


def _message(score: Score, sheet: Sheet, value: float) -> ScoreMessage:
    assert sheet.counted is not None
    channel, created = sheet.counted.channel, sheet.counted.created
    if channel not in FROM_STUDENTS:
        # The time when the staff entered this work says nothing about whether it was late.
        return ScoreMessage(value, min(created, policy.deadline_of(sheet) or created))
    # Canvas answers 422 to a new attempt when it allows no more. The score must still arrive.
    is_new = created != score.attempt_sent and score.detail != "422"
    return ScoreMessage(value, created, is_new)


def _queue(score: Score, due: datetime | None) -> None:
    """In place of whatever was queued for it. It must be locked."""
    score.turn, score.due = score.turn + 1, due and max(due, now())
    if due is None:
        score.failure = score.detail = ""
    score.save()
    if due:
        send.using(run_after=score.due).enqueue(score.pk, score.turn)


@task(priority=_PRIORITY)
def send(id: int, turn: int) -> None:
    """No lock is held while the platform is called."""
    with _repeated_on_failure(send, id, turn):
        with writing():
            score = Score.objects.select_for_update().filter(pk=id, turn=turn).first()
            if score is None or (message := _taken(score)) is None:
                return
        try:
            gradebook.put(score, message)
        except CallError as error:
            logs.note("score failed", logging.WARNING, score=id, why=error.failure)
            _finish(score, message, error)
        else:
            _finish(score, message, None)


def _taken(score: Score) -> ScoreMessage | None:
    """What to send now, if any. Its timestamp is given under the lock that it is read under,
    so a newer value always has a later one; and Moodle compares whole seconds.
    """
    message, start = _lacking(score)
    if start and score.busy_until and score.busy_until > now():
        start = max(start, now() + 2 * _SECOND)  # not every platform compares timestamps
    if start is None or start >= now():
        _queue(score, start)
        return None
    second = now().replace(microsecond=0)
    score.stamp = max(second, score.stamp + _SECOND) if score.stamp else second
    score.sent, score.busy_until = None, now() + LEASE  # from here it may hold either value
    score.save()
    return message


def _finish(taken: Score, message: ScoreMessage, error: CallError | None) -> None:
    with writing():
        score = Score.objects.select_for_update().filter(pk=taken.pk).first()
        if score is None:
            return
        if score.stamp != taken.stamp or score.link.line_item != taken.link.line_item:
            # This one outlived its lease or its column, so what the cell holds is not known.
            score.sent = None
            score.busy_until = None if score.stamp == taken.stamp else score.busy_until
            _queue(score, now())
        elif error:
            _note_failure(score, error)
        else:
            score.sent, score.busy_until, score.tries = message.value, None, 0
            if message.is_new_attempt:
                score.attempt_sent = message.submitted
            score.failure = score.detail = ""
            _queue(score, _lacking(score)[1])


def _note_failure(score: Score, error: CallError) -> None:
    """An outage is waited out, however long. A refusal is left for the instructor."""
    score.failure, score.detail, score.busy_until = error.failure, error.detail, None
    score.tries += 1
    if score.tries >= MOST_REFUSALS and gradebook.is_final(error):
        score.due = None
        score.save()
    else:
        _queue(score, now() + min(FIRST_WAIT * 2 ** min(score.tries - 1, 20), LONGEST_WAIT))


@contextmanager
def _repeated_on_failure(own: Any, *arguments: int | None) -> Iterator[None]:
    """The queue would drop a task that raises, as one that loses a deadlock does."""
    try:
        yield
    except Exception as error:
        logs.note("task failed", logging.ERROR, error, task=own.name)
        own.using(run_after=now() + timedelta(minutes=1)).enqueue(*arguments)

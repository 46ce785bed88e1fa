"""When a student may hand in, and when they may see a mark or a solution."""

from datetime import UTC, datetime

from django.db.models import Max
from django.utils.timezone import now

from grader.authoring import codes
from grader.engine.prose import Text
from grader.web import sheets
from grader.web.models import Release, Sheet, Submission

ALWAYS = datetime(2000, 1, 1, tzinfo=UTC)
TOO_LATE = Text("The deadline has passed.")
NO_ATTEMPT = Text("No attempt is left.")


def deadline_of(sheet: Sheet) -> datetime | None:
    """The student's own deadline. An extension never shortens it."""
    general = sheet.assignment.deadline
    return general and max(general, sheet.deadline or general)


def attempts_left(sheet: Sheet) -> int | None:
    limit = sheet.assignment.attempts
    return None if limit is None else max(0, limit + sheet.extra_attempts - sheet.attempts)


def refusal(sheet: Sheet, at: datetime | None = None) -> Text | None:
    """Why no more work is taken, if none is."""
    if (deadline := deadline_of(sheet)) and (at or now()) > deadline:
        return TOO_LATE
    return NO_ATTEMPT if attempts_left(sheet) == 0 else None


def marks_shown_from(sheet: Sheet) -> datetime | None:
    """When the student first sees their marks. None while no time is set."""
    release = sheet.assignment.marks
    if release == Release.AFTER_DEADLINE:
        return deadline_of(sheet)
    return ALWAYS if release == Release.AT_ONCE else None


def shows_marks(sheet: Sheet, at: datetime | None = None) -> bool:
    start = marks_shown_from(sheet)
    return start is not None and start < (at or now())


def shows_solution(sheet: Sheet) -> bool:
    at = now()
    if not is_solution_due(sheet, None, at):
        return False  # an extension could only delay it, so none need be looked up
    extensions = sheet.assignment.sheets.aggregate(last=Max("deadline"))
    return is_solution_due(sheet, extensions["last"], at)


def shows_solution_to(submission: Submission) -> bool:
    """Work on another student's numbers waits until that student may see the solution too."""
    return all(map(shows_solution, [submission.sheet, *_others_with_its_numbers(submission)]))


def shows_verdicts_on(submission: Submission) -> bool:
    """Whether right and wrong can be shown without helping someone outside the work's group."""

    def is_in_its_group(sheet: Sheet) -> bool:
        key = submission.group_key
        return bool(key and sheet.pk and sheet.submissions.filter(group_key=key).exists())

    others = _others_with_its_numbers(submission)
    return all(refusal(sheet) or is_in_its_group(sheet) for sheet in others)


def _others_with_its_numbers(submission: Submission) -> list[Sheet]:
    """A variant that nobody has may be that of a student who has not joined the course yet."""
    assignment, variant = submission.sheet.assignment, submission.variant
    if variant is None or variant < codes.GROUPS:
        return []
    return sheets.with_variant(assignment, variant) or [Sheet(assignment=assignment)]


def is_solution_due(sheet: Sheet, last_extension: datetime | None, at: datetime) -> bool:
    """A solution never comes before the marks, nor to a student who may still hand in."""
    assignment = sheet.assignment
    if assignment.solutions == Release.NOT_YET or refusal(sheet, at) is None:
        return False
    if not shows_marks(sheet, at):
        return False
    if assignment.solutions == Release.AT_ONCE:
        return True
    return bool(assignment.deadline and max(assignment.deadline, last_extension or ALWAYS) < at)

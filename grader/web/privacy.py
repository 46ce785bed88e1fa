"""All that is stored about one student: as a file, or gone."""

import json

from django.db import connection
from django.dispatch import Signal

from grader.cohort.file_names import safe_part
from grader.rendering.zips import zipped
from grader.web import accounts, upload_privacy
from grader.web.models import Event, File, Job, Member, Sheet, Submission, User
from grader.web.storing import record, writing

# Both come with the `member`. A receiver of the first returns a dict of what it holds on them.
exporting, erasing = Signal(), Signal()


def exported(member: Member) -> bytes:
    """A zip for the student. Withdrawn work may be someone else's, so its content stays out."""
    sheets = Sheet.with_trials.filter(member=member).select_related("assignment").order_by("pk")
    data = {
        "format": 1,
        "course": member.course.title,
        "id": member.student_id,
        "name": member.name,
        "last_sign_in": member.user and member.user.last_login,
        "sheets": list(map(_sheet, sheets)),
        "previewed_marks": upload_privacy.marks_of(member),
        "events": list(Event.objects.filter(member=member).values("created", "action", "detail")),
    }
    for _, more in exporting.send(Member, member=member):
        data |= more if isinstance(more, dict) else {}
    files = File.objects.filter(sheet__member=member).exclude(submission__is_withdrawn=True)
    own = {f"files/{file.pk}-{safe_part(file.name)}": bytes(file.data) for file in files}
    own |= upload_privacy.files_of(member)
    return zipped({"student.json": json.dumps(data, indent=1, default=str).encode(), **own})


def _sheet(sheet: Sheet) -> dict[str, object]:
    return {
        "assignment": sheet.assignment.title,
        "is_trial": sheet.is_trial,
        "draft": json.loads(sheet.draft),
        "extension": sheet.deadline,
        "extra_attempts": sheet.extra_attempts,
        "status": sheet.status,
        "score": sheet.score,
        "submissions": list(map(_submission, sheet.submissions.order_by("pk"))),
    }


def _submission(submission: Submission) -> dict[str, object]:
    plain = ("created", "channel", "manual_score", "is_accepted", "is_withdrawn", "comment")
    stored = () if submission.is_withdrawn else ("answers", "corrections", "result")
    return {name: getattr(submission, name) for name in plain} | {
        name: json.loads(getattr(submission, name)) for name in stored
    }


def erase(member: Member, by: User) -> None:
    """The course's printed sheets go too, since they hold the student's name."""
    with writing():
        erasing.send(Member, member=member)
        upload_privacy.erase(member)
        Job.objects.filter(assignment__course_id=member.course_id, kind=Job.Kind.PACK).delete()
        record(by, "erased", member.course)
        user = member.user
        member.delete()
        accounts.delete_if_unused(user)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")  # its log has old pages

"""What a course's uploads hold about one student: for their export, and for their erasure."""

import json
from collections.abc import Iterator
from pathlib import PurePosixPath

from django.db.models import QuerySet

from grader.cohort.file_names import safe_part
from grader.cohort.intake import Outcome
from grader.engine.prose import Text, some_of
from grader.web.models import Job, Member, UploadedFile, UploadedWork
from grader.web.uploaded_files import FileDecision


def is_running(member: Member) -> bool:
    """Whether a worker may be storing files of this student just now."""
    return _uploads(member).filter(finished=None).exists()


def files_of(member: Member) -> dict[str, bytes]:
    """The files that an open preview gives to the student, by their names in an export."""
    return {
        f"previews/{row.pk}-{safe_part(PurePosixPath(row.path).name)}": bytes(row.data)
        for row, decision in _decided(_files(member).exclude(signs=""))
        if member.pk in decision.owners
    }


def marks_of(member: Member) -> list[dict[str, object]]:
    """The marks that a preview has worked out for the student, and that are not applied."""
    works = UploadedWork.objects.filter(member=member).order_by("pk")
    return [
        {"assignment": title, "status": status, "score": score, "result": json.loads(result)}
        for title, status, score, result in works.values_list(
            "job__assignment__title", "status", "score", "result"
        )
    ]


def before_erasing(member: Member) -> list[Text]:
    """What to ask about, since it touches files that may be another student's."""
    unowned = _files(member).exclude(signs="").exclude(outcome=Outcome.GIVEN)
    paths = [
        row.path
        for row, decision in _decided(unowned)
        if member.pk in decision.candidates
        and (row.outcome == Outcome.UNDECIDED or len(decision.candidates) > 1)
    ]
    sentences = []
    if paths:
        sentences.append(
            Text(
                "These files in an open upload may be this student's or another's. They are "
                "deleted too: {names}.",
                names=some_of(paths),
            )
        )
    if _uploads(member).exclude(worksheet=b"").exists():
        sentences.append(
            Text(
                "An open upload has a gradebook from the LMS, which may name this student. It "
                "stays until you apply that upload or give it up."
            )
        )
    return sentences


def erase(member: Member) -> None:
    """Deletes the student's files and lines. Other students' files and a group's stay."""
    # The report of an upload that has no list of files is free text, which may name the student.
    _uploads(member).filter(files=None).delete()
    for row, decision in list(_decided(_files(member))):
        others = [id for id in decision.owners if id != member.pk]
        # A hidden file has no signs, but it is often named after the file beside it.
        is_hidden = row.outcome == Outcome.LEFT_OUT and not decision.size
        if not others and (member.pk in (decision.owners or decision.candidates) or is_hidden):
            row.delete()
        elif member.pk in decision.owners:
            row.decision = json.dumps(decision._replace(owners=others))
            row.save(update_fields=["decision"])


def _uploads(member: Member) -> QuerySet[Job]:
    return Job.objects.filter(assignment__course_id=member.course_id, kind__in=Job.UPLOAD_KINDS)


def _files(member: Member) -> QuerySet[UploadedFile]:
    return UploadedFile.objects.filter(job__assignment__course_id=member.course_id)


def _decided(rows: QuerySet[UploadedFile]) -> Iterator[tuple[UploadedFile, FileDecision]]:
    return ((row, FileDecision.of(row)) for row in rows.defer("data", "signs").order_by("pk"))

"""Two jobs: marking again under the latest version for a preview, and applying just that."""

from itertools import groupby
from typing import cast

from django.db.models import F, Q, QuerySet

from grader.marking.review import Status
from grader.web import assignments, jobs, marks, sheets, submissions
from grader.web.models import Assignment, Channel, Job, Proposal, Role, Submission
from grader.web.storing import record, writing

BATCH = 100


def preview(job: Job) -> None:
    assignment, version = job.assignment, assignments.latest(job.assignment)
    sent = Submission.objects.filter(sheet__assignment=assignment, sheet__member__role=Role.STUDENT)
    own = sent.exclude(channel=Channel.BY_HAND)
    ids = list(own.order_by("pk").values_list("pk", flat=True))
    progress, unfit = jobs.progress_of(job, len(ids)), 0
    for start in range(0, len(ids), BATCH):
        proposals = []
        for each in own.filter(pk__in=ids[start : start + BATCH]).select_related("sheet", "issued"):
            each.sheet.assignment = assignment
            if (exercise := submissions.exercise_for(each, version)) is None:
                unfit += 1
                continue
            work = submissions.work_in(each)
            each.version = version  # for the proposal only: it is not saved
            result = submissions.result_in_course(each, exercise, work)
            fields = submissions.as_stored(result, each.language, assignment.course.language)
            was = {"revision": each.revision, "before": each.score, "status_before": each.status}
            proposals.append(Proposal(job=job, submission=each, version=version, **was, **fields))
            progress(1)
        with writing():
            Proposal.objects.bulk_create(proposals, ignore_conflicts=True)
    jobs.finish(job, done=len(ids) - unfit)


def changes_in(preview: Job) -> QuerySet[Proposal]:
    """Those that change a status or a score, the greatest losses first."""
    is_same = Q(status=F("status_before")) & (Q(score=F("before")) | Q(score=None, before=None))
    own = preview.proposals.exclude(pk__in=preview.proposals.filter(is_same))
    return own.order_by((F("score") - F("before")).asc(nulls_first=True), "pk")


def count_outdated(assignment: Assignment) -> int:
    """Submissions that count, and were marked under an earlier version than the latest."""
    counted = assignment.sheets.filter(member__role=Role.STUDENT, counted__isnull=False)
    automatic = counted.filter(counted__manual_score=None)
    return automatic.exclude(counted__version=assignments.latest(assignment)).count()


def apply(job: Job) -> None:
    """A submission that has been marked again since the preview is left as it is."""
    assert job.preview is not None
    jobs.progress_of(job, job.preview.proposals.count())
    with jobs.finishing(job) as is_first:
        if not is_first:
            return
        applied = 0
        own = job.preview.proposals.select_related("submission__sheet__member", "version")
        in_order = own.order_by("submission__sheet_id").iterator(BATCH)
        for sheet, group in groupby(in_order, lambda each: each.submission.sheet):
            sheet.assignment = job.assignment
            stored = sheets.locked(sheet)
            proposals = list(group)
            applied += sum(map(_applied, proposals))
            if stored.rules is None or stored.rules.number < proposals[0].version.number:
                stored.rules = proposals[0].version  # for the student's next attempt
                stored.save(update_fields=["rules"])
            marks.recount(stored)
        Job.objects.filter(pk=job.pk).update(done=applied)
        job.preview.proposals.update(result="", summary="")
        record(job.user, "regraded", job.assignment, detail=applied)


def _applied(proposal: Proposal) -> bool:
    unchanged = Submission.objects.filter(pk=proposal.submission_id, revision=proposal.revision)
    if (submission := unchanged.first()) is None:
        return False
    submission.version = proposal.version
    status = cast(Status, proposal.status)
    marks.replace_marking(submission, status, proposal.score, proposal.result, proposal.summary)
    return True

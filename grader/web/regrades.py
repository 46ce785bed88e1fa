"""Two jobs: marking again under the latest version for a preview, and applying just that."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, cast

from django.db.models import F, Q, QuerySet

from grader.cohort.counting_mark import (
    FinalMark,
    Record,
    final_mark,
    mark_that_counts,
    marked_again,
)
from grader.engine.prose import Text
from grader.errors import InputError, Problem
from grader.marking.review import Status
from grader.web import assignments, jobs, marks, sheets, specs, submissions
from grader.web.models import (
    Assignment,
    Channel,
    Job,
    Proposal,
    Role,
    Sheet,
    Submission,
    Version,
    exact,
)
from grader.web.storing import record, writing

BATCH = 100
OUTDATED = Text("The spec was changed after this preview was made. Make a new preview.")


class MarkChange(NamedTuple):
    """What a regrade does to one submission, and to the mark that counts for its student."""

    submission: Submission
    number: int  # its place among its student's submissions, from 1
    before: FinalMark
    after: FinalMark
    counting_before: FinalMark
    counting_after: FinalMark
    counts: bool  # whether the mark that counts is this submission's, before or after

    @property
    def gain(self) -> float:
        """Work that goes to review has lost its whole score for now."""
        return float((self.after.score or 0) - (self.before.score or 0))

    @property
    def changes_what_counts(self) -> bool:
        old, new = self.counting_before, self.counting_after
        return (old.status, old.score) != (new.status, new.score)


def preview(job: Job) -> None:
    """Marks every submission again, and stores the results as proposals."""
    assignment = job.assignment
    # A job that is run a second time must keep to the version that it began with.
    Job.objects.filter(pk=job.pk, version=None).update(version=assignments.latest(assignment))
    job.refresh_from_db(fields=["version"])
    version = job.version
    assert version is not None
    own = _students_work(assignment).exclude(channel=Channel.BY_HAND)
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


def _students_work(assignment: Assignment) -> QuerySet[Submission]:
    return Submission.objects.filter(sheet__assignment=assignment, sheet__is_trial=False)


def is_outdated(preview: Job) -> bool:
    return preview.version_id != assignments.latest(preview.assignment).pk


def changes_in(preview: Job, *, is_applied: bool) -> list[MarkChange]:
    """The submissions whose automatic or final mark changes, the greatest losses first."""
    proposals = preview.proposals.defer("result", "summary")
    if not is_applied:
        proposals = proposals.filter(revision=F("submission__revision"))
    by_submission = {each.submission_id: each for each in proposals}
    light = (
        _students_work(preview.assignment)
        .select_related("sheet__member")
        .defer("result", "summary", "answers", "corrections", "sheet__draft", "sheet__key_prints")
    )
    changes: list[MarkChange] = []
    for _, on_one_sheet in groupby(light.order_by("sheet_id", "pk"), lambda each: each.sheet_id):
        changes += _changes_on_sheet(preview.assignment, list(on_one_sheet), by_submission)
    return sorted(changes, key=lambda change: change.gain)


def _changes_on_sheet(
    assignment: Assignment, own: list[Submission], proposals: dict[int, Proposal]
) -> Iterator[MarkChange]:
    before: dict[Submission, Record] = {}
    after: dict[Submission, Record] = {}
    for each in own:
        before[each] = after[each] = each.record
        if proposal := proposals.get(each.pk):
            status_before = cast(Status, proposal.status_before)
            before[each] = each.record._replace(status=status_before, score=exact(proposal.before))
            status = cast(Status, proposal.status)
            after[each] = marked_again(before[each], status, exact(proposal.score))
    old, new = (mark_that_counts(each, assignment.counting_rule) for each in (before, after))
    if old is None or new is None:
        return
    for number, each in enumerate(own, 1):
        if before[each] != after[each] and not each.is_withdrawn:
            marks_of_work = final_mark(before[each]), final_mark(after[each])
            counts = each in (old.key, new.key)
            yield MarkChange(each, number, *marks_of_work, old.mark, new.mark, counts)


def count_outdated(assignment: Assignment) -> int:
    """Marks that count, that a regrade could change, and that are from an earlier version."""
    counted = assignment.sheets.filter(member__role=Role.STUDENT, counted__isnull=False)
    automatic = counted.filter(Q(counted__manual_score=None) | Q(counted__is_accepted=True))
    return automatic.exclude(counted__version=assignments.latest(assignment)).count()


def sheets_under_older_rules(assignment: Assignment, version: Version) -> QuerySet[Sheet]:
    """The sheets that have been opened or printed, and are marked by an earlier version."""
    issued = assignment.sheets.filter(version__number__lt=version.number)
    return issued.exclude(rules__number__gte=version.number)


def apply(job: Job) -> None:
    """Stores a preview's marks, and gives its rules to the sheets that are out.

    A submission that has been marked again since the preview is left as it is. Raises InputError
    if the spec has been changed since.
    """
    preview, assignment = job.preview, job.assignment
    assert preview is not None
    jobs.progress_of(job, preview.proposals.count())
    fitting = _sheets_that_fit(assignment, preview.version) if preview.version else set()
    with jobs.finishing(job) as is_first:
        if not is_first:
            return
        Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
        if is_outdated(preview):
            raise InputError(Problem("", 1, OUTDATED.message))
        marked = set(preview.proposals.values_list("submission__sheet", flat=True))
        applied = 0
        for sheet in assignment.sheets.select_related("member").order_by("pk"):
            if sheet.pk in fitting:
                Sheet.objects.filter(pk=sheet.pk).update(rules=preview.version)
            if sheet.pk in marked:
                applied += _apply_to(sheets.locked(sheet), preview)
        Job.objects.filter(pk=job.pk).update(done=applied)
        record(job.user, "regraded", assignment, detail=applied)


def _sheets_that_fit(assignment: Assignment, version: Version) -> set[int]:
    """This solves each sheet, so it is done before anything is locked."""
    return {
        sheet.pk
        for sheet in sheets_under_older_rules(assignment, version).select_related("version")
        if sheet.version and specs.to_mark_by(assignment, sheet.version, version, sheet.variant)
    }


def _apply_to(sheet: Sheet, preview: Job) -> int:
    """Returns how many submissions were regraded. Their proposals stay, as a record of it."""
    applied = 0
    for proposal in preview.proposals.filter(submission__sheet=sheet).select_related("submission"):
        submission = proposal.submission
        if submission.revision != proposal.revision:
            proposal.delete()
            continue
        accepted = submission.manual_score if submission.is_accepted else None
        submission.sheet, submission.version_id = sheet, proposal.version_id
        status = cast(Status, proposal.status)
        marks.replace_marking(submission, status, proposal.score, proposal.result, proposal.summary)
        if accepted is not None and not submission.is_accepted:
            proposal.status_before, proposal.before = "graded", accepted
        proposal.result = proposal.summary = ""
        proposal.save()
        applied += 1
    marks.recount(sheet)
    return applied

"""The preview of an uploaded class: giving files to students, and applying it."""

import json
from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from grader.engine.prose import Text, some_of
from grader.rendering import file_list
from grader.web import class_uploads, rosters, tasks, uploaded_files
from grader.web.access import STAFF, job_in, user_of
from grader.web.downloads import picture_or_download
from grader.web.forms.class_uploads import FileChoices
from grader.web.models import Job, Member, UploadedFile, UploadedWork
from grader.web.pages import page, tell
from grader.web.parameters import paged, whole_number
from grader.web.storing import writing
from grader.web.uploaded_files import Choice, FileDecision
from grader.web.uploaded_works import TO_APPLY, Plan, State

OUTCOMES = {
    **{outcome.value: words for outcome, words in file_list.OUTCOMES.items()},
    uploaded_files.APPLIED: Text("It has been applied."),
    uploaded_files.REPEATED: Text("No change: these files were handed in before."),
}
STILL_RUNNING = Text(
    "This upload is being worked on, so your choices are not saved yet. "
    "Update the preview again in a moment."
)
NOT_APPLIED = Text(
    "Nothing was applied yet, because you changed a choice. "
    "Check the new preview, and then apply it."
)


class FileRow(NamedTuple):
    row: UploadedFile
    decision: FileDecision
    choice: Choice

    @property
    def is_picture(self) -> bool:
        return self.row.path.lower().endswith((".jpg", ".jpeg", ".png"))

    @property
    def cause(self) -> str:
        """Why it cannot be opened, without the advice that follows, which is for its student."""
        return self.decision.problem.partition("; ")[0]

    @property
    def shown_choice(self) -> str:
        return json.dumps(self.choice)


class MarkRow(NamedTuple):
    work: UploadedWork
    plan: Plan

    @property
    def replaces_a_mark(self) -> bool:
        before, after = self.plan.before, self.plan.after
        return self.work.state in TO_APPLY and bool(before.status) and before != after


def has_a_preview(job: Job) -> bool:
    return job.kind in Job.UPLOAD_KINDS and job.files.exclude(outcome="").exists()


def upload_page(request: HttpRequest, job: Job, me: Member) -> HttpResponse:
    return _posted(request, job, me) if request.method == "POST" else _preview(request, job, me)


def file(request: HttpRequest, id: int, number: int) -> HttpResponse:
    job, _ = job_in(request, id, STAFF)
    found = get_object_or_404(uploaded_files.waiting_in(job), pk=number)
    return picture_or_download(PurePosixPath(found.path).name, bytes(found.data))


def _posted(request: HttpRequest, job: Job, me: Member) -> HttpResponse:
    """Every button saves the choices. Only the preview that the page showed can be applied."""
    members, action = list(rosters.students_of(me.course)), request.POST.get("action")
    register = class_uploads.register_of(job.assignment, members)
    with writing():
        stored = Job.objects.select_for_update().only("finished").get(pk=job.pk)
        rows = list(job.files.defer("data", "signs"))
        choices = FileChoices(request.POST.dict(), rows, members, register)
        if choices.errors or (choices.edited and not stored.finished):
            return _preview(request, job, me, choices)
        is_open = uploaded_files.waiting_in(job).exists()
        is_current = is_open and request.POST.get("preview") == _preview_token(stored)
        if is_current and action == "close":
            uploaded_files.close(job)
        elif _save(request, job, choices.edited):
            if action == "apply":
                tell(request, NOT_APPLIED)
            tasks.start_again(job, Job.Kind.CLASS_UPLOAD, user_of(request))
        elif action and not (is_current and stored.finished):
            tell(request, Text("This page was out of date, so nothing was done. Check it again."))
        elif action:
            is_applying = action == "apply" and not job.has_failed
            kind = Job.Kind.APPLY_UPLOAD if is_applying else Job.Kind.CLASS_UPLOAD
            tasks.start_again(job, kind, user_of(request))
    number = whole_number(request.POST.get("page") or request.GET.get("page"))
    return redirect(reverse("job", args=[job.pk]) + f"?page={number}" * (number > 1))


def _save(request: HttpRequest, job: Job, edited: Mapping[UploadedFile, Choice]) -> bool:
    """Stores the choices, and tells of those that met a colleague's. False if none was stored."""
    gone, replaced = [], []
    for row, choice in edited.items():
        expected = request.POST[f"shown-{row.pk}"], json.dumps(choice)
        if not uploaded_files.waiting_in(job).filter(pk=row.pk).update(choice=json.dumps(choice)):
            gone.append(row.path)
        elif json.dumps(Choice.of(row)) not in expected:
            replaced.append(row.path)
    if gone:
        told = Text(
            "These files were applied or deleted meanwhile, so your choice was not used: {names}.",
            names=some_of(gone),
        )
        tell(request, told)
    if replaced:
        told = Text("Your choice has replaced a colleague's for: {names}.", names=some_of(replaced))
        tell(request, told)
    return len(gone) < len(edited)


def _preview_token(job: Job) -> str:
    """Tells this preview from every other one of the same upload."""
    return job.finished.isoformat() if job.finished else "unfinished"


def _preview(
    request: HttpRequest, job: Job, me: Member, unsaved: FileChoices | None = None
) -> HttpResponse:
    """With `unsaved` choices, the fields keep what was posted."""
    order = Case(*(When(outcome=each, then=rank) for rank, each in enumerate(OUTCOMES)))
    rows = job.files.defer("data", "signs").annotate(is_waiting=~Q(signs="")).order_by(order, "pk")
    shown = paged(request, rows)
    # A colleague's update may have moved an edited file to another page.
    edited = {row.pk for row in unsaved.edited} if unsaved else set()
    moved = rows.filter(pk__in=edited - {row.pk for row in shown})
    files = [FileRow(row, FileDecision.of(row), Choice.of(row)) for row in (*shown, *moved)]
    works = job.works.select_related("member").defer("result", "summary")
    marks = [MarkRow(work, Plan.of(work)) for work in works.order_by("member__name", "member__key")]
    marks.sort(key=lambda each: (each.work.state != State.CHANGED, not each.replaces_a_mark))
    states = Counter(each.work.state for each in marks)
    applied = job.submissions.select_related("sheet__member").defer(
        "result", "summary", "sheet__draft", "sheet__key_prints"
    )
    bundles = groupby(files, lambda each: (each.row.outcome, each.decision.bundle))
    return page(
        request,
        "class_upload",
        me,
        job.assignment,
        status=200 if unsaved is None else 400 if unsaved.errors else 409,
        job=job,
        report=json.loads(job.report),
        preview=_preview_token(job),
        is_open=uploaded_files.waiting_in(job).exists(),
        outcomes=OUTCOMES,
        counts=Counter(job.files.values_list("outcome", flat=True)),
        pages=shown,
        bundles=[list(own) for _, own in bundles],
        marks=marks,
        applied=list(applied.order_by("sheet__member__name", "pk")),
        states=states,
        ready=sum(states[each] for each in TO_APPLY),
        replacing=sum(each.replaces_a_mark for each in marks),
        members={each.pk: each for each in me.course.members.exclude(key=None)},
        errors=unsaved.errors if unsaved else {},
        warning=STILL_RUNNING if unsaved and not unsaved.errors else None,
        typed=request.POST if unsaved else {},
    )

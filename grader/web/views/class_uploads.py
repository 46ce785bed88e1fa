"""The preview of an uploaded class: giving files to students, and applying it."""

import json
from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from django.db.models import Case, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from grader.engine.prose import Text
from grader.rendering.file_list import OUTCOMES
from grader.web import class_uploads, rosters, tasks, uploaded_files
from grader.web.access import user_of
from grader.web.downloads import download
from grader.web.forms.class_uploads import FileChoices
from grader.web.models import Job, Member, UploadedFile, UploadedWork
from grader.web.pages import page, tell
from grader.web.parameters import paged, whole_number
from grader.web.storing import writing
from grader.web.uploaded_files import Choice, Told
from grader.web.uploaded_works import TO_APPLY, Plan, State
from grader.web.views.results import picture_type

KINDS = (Job.Kind.CLASS_UPLOAD, Job.Kind.APPLY_UPLOAD)


class FileRow(NamedTuple):
    row: UploadedFile
    told: Told
    choice: Choice


class MarkRow(NamedTuple):
    work: UploadedWork
    plan: Plan

    @property
    def replaces_a_mark(self) -> bool:
        before, after = self.plan.before, self.plan.after
        return self.work.state in TO_APPLY and bool(before.status) and before != after


def has_a_preview(job: Job) -> bool:
    return job.kind in KINDS and bool(job.finished) and job.files.exclude(outcome="").exists()


def upload_page(request: HttpRequest, job: Job, me: Member) -> HttpResponse:
    if request.method == "POST":
        return _posted(request, job, me)
    if "file" in request.GET:
        return _file(job, whole_number(request.GET["file"]))
    return _preview(request, job, me, {})


def _file(job: Job, id: int) -> HttpResponse:
    """Only a picture is shown in the browser. Whatever else a student sent is a download."""
    found = get_object_or_404(job.files, pk=id)
    if not (data := bytes(found.data)):
        raise Http404
    kind = picture_type(data)
    name = PurePosixPath(json.loads(found.signs)["name"]).name
    return HttpResponse(data, content_type=kind) if kind else download(name, data)


def _posted(request: HttpRequest, job: Job, me: Member) -> HttpResponse:
    """Only the preview that the page showed can be applied, and only if no choice has changed."""
    members, action = list(rosters.students_of(me.course)), request.POST.get("action")
    register = class_uploads.register_of(job.assignment, members)
    rows = list(job.files.defer("data", "signs"))
    choices = FileChoices(request.POST.dict(), rows, members, register)
    if choices.errors:
        return _preview(request, job, me, choices.errors)
    with writing():
        now = Job.objects.select_for_update().only("finished").get(pk=job.pk)
        if request.POST.get("preview") != _mark_of(now) or not uploaded_files.is_open(job):
            tell(request, Text("This page was out of date, so nothing was done. Check it again."))
        elif action == "close":
            uploaded_files.close(job)
        elif action == "apply" and not choices.changed and not job.has_failed:
            tasks.start_again(job, Job.Kind.APPLY_UPLOAD, user_of(request))
        else:
            for row in choices.changed:
                row.save(update_fields=["choice"])
            tasks.start_again(job, Job.Kind.CLASS_UPLOAD, user_of(request))
    return redirect("job", job.pk)


def _mark_of(job: Job) -> str:
    """Tells this preview from every other one of the same upload."""
    return job.finished.isoformat() if job.finished else "unfinished"


def _preview(
    request: HttpRequest, job: Job, me: Member, errors: Mapping[int, Text]
) -> HttpResponse:
    order = Case(*(When(outcome=each, then=rank) for rank, each in enumerate(OUTCOMES)))
    shown = paged(request, job.files.defer("data", "signs").order_by(order, "pk"))
    files = [FileRow(row, Told(*json.loads(row.decision)), Choice.of(row)) for row in shown]
    works = job.works.select_related("member").defer("result", "summary")
    marks = [MarkRow(work, Plan.of(work)) for work in works.order_by("member__name", "member__key")]
    marks.sort(key=lambda each: (each.work.state != State.CHANGED, not each.replaces_a_mark))
    states = Counter(each.work.state for each in marks)
    return page(
        request,
        "class_upload",
        me,
        job.assignment,
        status=400 if errors else 200,
        job=job,
        report=json.loads(job.report),
        preview=_mark_of(job),
        is_open=uploaded_files.is_open(job),
        outcomes=OUTCOMES,
        counts=Counter(job.files.values_list("outcome", flat=True)),
        pages=shown,
        bundles=[list(own) for _, own in groupby(files, lambda f: (f.row.outcome, f.told.bundle))],
        marks=marks,
        states=states,
        ready=sum(states[each] for each in TO_APPLY),
        replacing=sum(each.replaces_a_mark for each in marks),
        students={m.pk: m for m in rosters.students_of(me.course).only("name", "student_id")},
        errors=errors,
        typed=request.POST if errors else None,
    )

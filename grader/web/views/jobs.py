"""Starting long work, and watching it."""

import json

from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from grader.engine.prose import Text
from grader.web import regrades, tasks, uploaded_files
from grader.web.access import INSTRUCTOR, STAFF, graded_in, job_in, user_of
from grader.web.downloads import download
from grader.web.forms.assignments import Printing
from grader.web.forms.class_uploads import ClassUpload
from grader.web.models import Assignment, Job, Member
from grader.web.pages import page, status_of
from grader.web.parameters import posted
from grader.web.storing import writing
from grader.web.views import class_uploads
from grader.web.views.regrades import preview_page

TITLES = {
    Job.Kind.PACK: Text("Print"),
    Job.Kind.CLASS_UPLOAD: Text("Upload a class"),
    Job.Kind.APPLY_UPLOAD: Text("Upload a class"),
    Job.Kind.PREVIEW: Text("Regrade"),
    Job.Kind.REGRADE: Text("Regrade"),
}
TABS = {
    Job.Kind.PACK: "print",
    Job.Kind.CLASS_UPLOAD: "class-upload",
    Job.Kind.APPLY_UPLOAD: "class-upload",
    Job.Kind.PREVIEW: "regrade",
    Job.Kind.REGRADE: "regrade",
}


def printing(request: HttpRequest, id: int) -> HttpResponse:
    (assignment, me), form = graded_in(request, id, STAFF), Printing(posted(request))
    if form.is_valid():
        return _started(request, assignment, Job.Kind.PACK, format=form.cleaned_data["format"])
    return _offer(request, assignment, me, Job.Kind.PACK, form)


def class_upload(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = graded_in(request, id, STAFF)
    form = ClassUpload(posted(request), request.FILES or None)
    if form.is_valid():
        zipped, gradebook = form.cleaned_data["file"], form.cleaned_data["gradebook"]
        worksheet = gradebook.read() if gradebook else b""
        with writing():
            started = tasks.start(
                assignment, Job.Kind.CLASS_UPLOAD, user_of(request), worksheet=worksheet
            )
            uploaded_files.store_zip(started, zipped)
        return redirect("job", started.pk)
    return _offer(request, assignment, me, Job.Kind.CLASS_UPLOAD, form)


def regrade(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = graded_in(request, id, INSTRUCTOR)
    if request.method == "POST":
        return _started(request, assignment, Job.Kind.PREVIEW)
    return _offer(request, assignment, me, Job.Kind.PREVIEW, None)


def _started(
    request: HttpRequest, assignment: Assignment, kind: Job.Kind, **fields: object
) -> HttpResponse:
    return redirect("job", tasks.start(assignment, kind, user_of(request), **fields).pk)


def _offer(
    request: HttpRequest, assignment: Assignment, me: Member, kind: Job.Kind, form: Form | None
) -> HttpResponse:
    kinds = Job.UPLOAD_KINDS if kind in Job.UPLOAD_KINDS else [kind]
    earlier = (
        assignment.jobs.filter(kind__in=kinds).only("created", "assignment").order_by("-pk")[:5]
    )
    return page(
        request,
        "new_job",
        me,
        assignment,
        status=status_of(form),
        form=form,
        kind=kind,
        title=TITLES[kind],
        earlier=list(earlier),
    )


def job(request: HttpRequest, id: int) -> HttpResponse:
    found, me = job_in(request, id, STAFF)
    if found.kind == Job.Kind.PREVIEW and found.finished and not found.has_failed:
        response = preview_page(request, found, me)
    elif class_uploads.has_a_preview(found) and (found.finished or request.method == "POST"):
        response = class_uploads.upload_page(request, found, me)
    else:
        is_regrade = found.kind == Job.Kind.REGRADE
        response = page(
            request,
            "job",
            me,
            found.assignment,
            job=found,
            title=TITLES[Job.Kind(found.kind)],
            tab=TABS[Job.Kind(found.kind)],
            report=json.loads(found.report),
            outdated=regrades.count_outdated(found.assignment) if is_regrade else 0,
        )
    if found.finished and "HX-Request" in request.headers:
        response["HX-Refresh"] = "true"
    return response


def output(request: HttpRequest, id: int) -> HttpResponse:
    found, _ = job_in(request, id, STAFF)
    if not found.output:
        raise Http404
    return download("sheets.zip", bytes(found.output))

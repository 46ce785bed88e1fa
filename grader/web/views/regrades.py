"""A regrade's preview, and applying it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from grader.web import regrades, tasks
from grader.web.access import INSTRUCTOR, job_in, user_of
from grader.web.models import Job, Member
from grader.web.pages import page
from grader.web.parameters import paged
from grader.web.storing import writing


def preview_page(request: HttpRequest, preview: Job, me: Member, status: int = 200) -> HttpResponse:
    """What a finished preview would change, or what it did change."""
    assignment = preview.assignment
    applied = Job.objects.filter(preview=preview, has_failed=False).only("finished").first()
    changes = regrades.changes_in(preview, is_applied=bool(applied and applied.finished))
    students = {each.submission.sheet_id for each in changes if each.changes_what_counts}
    out = preview.version and regrades.sheets_under_older_rules(assignment, preview.version).count()
    return page(
        request,
        "regrade",
        me,
        assignment,
        status=status,
        job=preview,
        applied=applied,
        refusal=regrades.OUTDATED if regrades.is_outdated(preview) and not applied else None,
        changes=paged(request, changes),
        students=len(students),
        losing_full_marks=sum(each.before.score == 1 != each.after.score for each in changes),
        sheets_out=out,
    )


@require_POST
def apply(request: HttpRequest, id: int) -> HttpResponse:
    """A preview is applied once, however often its button is pressed."""
    preview, me = job_in(request, id, INSTRUCTOR)
    if preview.kind != Job.Kind.PREVIEW or preview.has_failed or not preview.finished:
        raise Http404
    with writing():
        Job.objects.select_for_update().only("pk").get(pk=id)
        if earlier := Job.objects.filter(preview=preview, has_failed=False).only("pk").first():
            return redirect("job", earlier.pk)
        if regrades.is_outdated(preview):
            return preview_page(request, preview, me, 409)
        Job.objects.filter(preview=preview).delete()
        job = tasks.start(preview.assignment, Job.Kind.REGRADE, user_of(request), preview=preview)
    return redirect("job", job.pk)

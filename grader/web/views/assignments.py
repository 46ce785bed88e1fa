"""An assignment as its staff see it: the class's marks, its terms, and one student's sheet."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from grader.engine.prose import Text
from grader.web import (
    assignments,
    confirming,
    marks,
    regrades,
    releases,
    rosters,
    sheets,
    submissions,
)
from grader.web.access import INSTRUCTOR, STAFF, assignment_in, graded_in, user_of
from grader.web.forms.assignments import Extension, GradedTerms, PracticeTerms
from grader.web.forms.marks import ManualMark
from grader.web.models import Assignment, Channel, Member, Role, Sheet
from grader.web.pages import page, status_of, tell
from grader.web.parameters import paged, posted, searched
from grader.web.storing import record, writing
from grader.web.views.errors import error_page

WAITING = ("review", "refused")


def overview(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = assignment_in(request, id, STAFF)
    students, stored = rosters.students_of(me.course), assignment.sheets.exclude(status="")
    counts = dict(
        stored.filter(member__role=Role.STUDENT).values_list("status").annotate(Count("pk"))
    )
    rows = paged(request, searched(request, students))
    shown = stored.filter(member__in=[each.pk for each in rows]).defer("draft")
    return page(
        request,
        "assignment",
        me,
        assignment,
        version=assignments.latest(assignment),
        marked=counts.get("graded", 0),
        waiting=sum(counts.get(each, 0) for each in WAITING),
        absent=students.count() - sum(counts.values()),
        outdated=regrades.count_outdated(assignment),
        rows=rows,
        sheets={each.member_id: each for each in shown},
    )


def terms(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = assignment_in(request, id, INSTRUCTOR)
    kind = PracticeTerms if assignment.is_practice else GradedTerms
    form = kind(posted(request), instance=assignment)
    if not form.is_valid():
        status, may_delete = status_of(form), not assignments.is_in_use(assignment)
        return page(
            request, "settings", me, assignment, status=status, form=form, may_delete=may_delete
        )
    with writing():
        if asked := confirming.question(
            request, me, releases.of_terms(assignment), assignment, form
        ):
            return asked
        form.save()
        changed = marks.recount_all(assignment) if "counts_best" in form.changed_data else 0
        record(user_of(request), "terms", assignment)
        marks.terms_changed.send(Assignment, assignment=assignment)
    tell(request, Text("Saved."))
    if changed:
        tell(request, Text("Students whose mark that counts has changed: {count}.", count=changed))
    return redirect("assignment", id)


@require_POST
def delete(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = assignment_in(request, id, INSTRUCTOR)
    if "confirm" not in request.POST:
        return error_page(request, 400, Text("Nothing was deleted: tick the box to confirm."))
    if not assignments.delete(assignment, user_of(request)):
        cause = Text("Students have sheets of this assignment, so it can only be hidden.")
        return error_page(request, 409, cause)
    tell(request, Text("The assignment is deleted."))
    return redirect("course", me.course_id)


def sheet(request: HttpRequest, id: int, student: int) -> HttpResponse:
    """One student's attempts, their extension, and a mark for work that is not here."""
    assignment, me = graded_in(request, id, STAFF)
    member = get_object_or_404(rosters.students_of(me.course), pk=student)
    own, action = sheets.of(assignment, member), request.POST.get("action")
    extension = Extension(posted(request) if action == "extend" else None, instance=own)
    mark = ManualMark(posted(request) if action == "mark" else None)
    mark.fields["score"].required, mark.fields["score"].help_text = True, ""
    if extension.is_valid():
        assignment_in(request, id, INSTRUCTOR)
        return _extend(request, me, own, extension)
    if mark.is_valid():
        return _mark_without_work(request, own, mark)
    stored = own.submissions.defer("result", "summary", "answers").order_by("pk") if own.pk else []
    return page(
        request,
        "sheet",
        me,
        assignment,
        status=max(status_of(extension), status_of(mark)),
        sheet=own,
        attempts=list(stored),
        extension=extension,
        mark=mark,
    )


def _extend(request: HttpRequest, me: Member, changed: Sheet, form: Extension) -> HttpResponse:
    assignment = changed.assignment
    with writing():
        consequences = releases.of_extension(changed)
        if asked := confirming.question(request, me, consequences, assignment, form):
            return asked
        stored = sheets.locked(changed)
        stored.deadline, stored.extra_attempts = changed.deadline, changed.extra_attempts
        stored.save(update_fields=["deadline", "extra_attempts"])
        record(user_of(request), "extended", assignment, stored.member)
        marks.mark_changed.send(Sheet, sheet=stored)
    tell(request, Text("Saved."))
    return redirect("sheet", assignment.pk, changed.member_id)


def _mark_without_work(request: HttpRequest, own: Sheet, mark: ManualMark) -> HttpResponse:
    nothing = submissions.Work(assignments.language_on(own))
    with writing():
        stored, _ = submissions.hand_in(own, nothing, Channel.BY_HAND)
        marks.judge(stored, mark.share, mark.cleaned_data["comment"], user_of(request))
    tell(request, Text("Saved."))
    if not_counting := marks.why_it_does_not_count(stored):
        tell(request, not_counting)
    return redirect("sheet", own.assignment_id, own.member_id)

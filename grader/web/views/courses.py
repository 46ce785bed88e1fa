"""The list of courses, and each course's own page, settings and log."""

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from grader.engine.prose import Text
from grader.web import policy, rosters
from grader.web.access import ANYONE, INSTRUCTOR, STAFF, member_in, user_of
from grader.web.forms.courses import CourseSettings
from grader.web.models import Course, Member, Role, Sheet
from grader.web.pages import page, status_of, tell, when
from grader.web.parameters import paged, posted
from grader.web.views.assignments import WAITING
from grader.web.words import language

ACTIONS = {
    "created": Text("Created the assignment"),
    "revised": Text("Saved a version of the spec"),
    "terms": Text("Changed the settings"),
    "deleted": Text("Deleted an assignment"),
    "enrolled": Text("Added students"),
    "renamed": Text("Renamed students"),
    "made_instructor": Text("Made someone an instructor"),
    "made_assistant": Text("Made someone an assistant"),
    "made_student": Text("Made someone a student"),
    "extended": Text("Gave an extension"),
    "marked": Text("Set a mark or a comment"),
    "corrected": Text("Corrected misread values"),
    "entered": Text("Entered a paper sheet"),
    "uploaded": Text("Uploaded a class's work"),
    "withdrawn": Text("Withdrew a submission"),
    "restored": Text("Restored a withdrawn submission"),
    "discarded": Text("Deleted a withdrawn submission"),
    "regraded": Text("Regraded submissions"),
    "erased": Text("Erased a student's data"),
}


def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = CourseSettings(posted(request), initial={"language": language(), "time_zone": "UTC"})
    if form.is_bound and not user.teaches:
        raise PermissionDenied
    if form.is_valid():
        return redirect("course", rosters.create_course(form.instance, user).pk)
    memberships = user.memberships.select_related("course").order_by("-course_id")
    return page(request, "home", status=status_of(form), form=form, memberships=list(memberships))


def course(request: HttpRequest, id: int) -> HttpResponse:
    me = member_in(request, id, ANYONE)
    if not me.is_staff:
        return page(request, "own_course", me, sheets=_own_sheets(me), policy=policy)
    of_students = Q(sheets__member__role=Role.STUDENT)
    assignments = me.course.assignments.order_by("pk").annotate(
        handed_in=Count("sheets", filter=of_students & ~Q(sheets__status="")),
        waiting=Count("sheets", filter=of_students & Q(sheets__status__in=WAITING)),
    )
    return page(
        request,
        "course",
        me,
        assignments=list(assignments),
        size=rosters.students_of(me.course).count(),
    )


def _own_sheets(me: Member) -> list[Sheet]:
    stored = {sheet.assignment_id: sheet for sheet in me.sheets.defer("draft")}
    found = []
    for assignment in me.course.assignments.filter(is_open=True).order_by("pk"):
        found.append(sheet := stored.get(assignment.pk) or Sheet(member=me))
        sheet.assignment = assignment
    return found


def settings(request: HttpRequest, id: int) -> HttpResponse:
    me = member_in(request, id, INSTRUCTOR)
    form = CourseSettings(posted(request), instance=me.course)
    if form.is_valid():
        form.save()
        tell(request, Text("Saved."))
        if "time_zone" in form.changed_data:
            _tell_deadlines(request, me.course)
        return redirect("course", id)
    return page(request, "settings", me, status=status_of(form), form=form)


def _tell_deadlines(request: HttpRequest, course: Course) -> None:
    """A deadline is a moment, so another time zone releases nothing. It only reads differently."""
    with timezone.override(course.time_zone):
        for each in course.assignments.filter(deadline__gt=timezone.now()).order_by("deadline"):
            assert each.deadline is not None
            told = Text(
                "The deadline of {title} has not moved. In the new time zone it is {deadline}.",
                title=each.title,
                deadline=when(each.deadline),
            )
            tell(request, told)


def log(request: HttpRequest, id: int) -> HttpResponse:
    me = member_in(request, id, STAFF)
    events = me.course.events.select_related("assignment", "member").order_by("-pk")
    return page(request, "log", me, events=paged(request, events), actions=ACTIONS)

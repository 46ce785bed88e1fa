"""Lets an instructor give a member of an LMS's course another role than the LMS does."""

from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from grader.engine.prose import Text
from grader.web import confirming, releases
from grader.web.access import INSTRUCTOR, user_of
from grader.web.lti import people
from grader.web.lti.models import Context
from grader.web.lti.views.courses import context_in
from grader.web.models import Member, Role
from grader.web.pages import page, tell
from grader.web.parameters import paged, searched, whole_number
from grader.web.storing import writing
from grader.web.views.errors import error_page

_ROLES = {
    Role.INSTRUCTOR: Text("Instructor"),
    Role.ASSISTANT: Text("Assistant"),
    Role.STUDENT: Text("Student"),
}


def roles(request: HttpRequest, id: int) -> HttpResponse:
    """Nobody sets their own role, so a course always has an instructor."""
    context, me = context_in(request, id, INSTRUCTOR)
    others = Member.objects.filter(pk__in=context.enrolments.values("member")).exclude(pk=me.pk)
    if request.method == "POST":
        member = get_object_or_404(others, pk=whole_number(request.POST.get("member")))
        return _set(request, context, me, member)
    staff_first = Case(When(role=Role.STUDENT, then=1), default=0)
    return page(
        request,
        "lti_roles",
        me,
        members=paged(request, searched(request, others).order_by(staff_first, "name", "pk")),
        kept=set(context.enrolments.filter(keeps_role=True).values_list("member", flat=True)),
        roles=_ROLES,
    )


def _set(request: HttpRequest, context: Context, me: Member, member: Member) -> HttpResponse:
    chosen = request.POST.get("role")
    if chosen not in ("", *Role.values):
        return error_page(request, 400, Text("Choose a role."))
    role = Role(chosen) if chosen else None
    with writing():
        if asked := confirming.question(request, me, _consequences(member, role)):
            return asked
        people.set_role(context, member.pk, role, user_of(request))
    tell(request, Text("The role is saved."))
    return redirect("lti-roles", me.course_id)


def _consequences(member: Member, role: Role | None) -> confirming.Consequences:
    """Without a role, the LMS decides again, and it makes a former student a student."""
    if member.is_staff and (role == Role.STUDENT or (role is None and member.key)):
        return releases.of_returning(member)
    if member.is_staff or role in (None, Role.STUDENT):
        return confirming.Consequences([])
    sentence = Text(
        "{name} will see every solution and every student's work, and will leave the gradebook.",
        name=member.name or member.student_id,
    )
    return confirming.Consequences([sentence])

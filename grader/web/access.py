"""Finds what a page is about, and only among the caller's own courses."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from grader.web.models import Assignment, Job, Member, Role, Submission, User

INSTRUCTOR = (Role.INSTRUCTOR,)
STAFF = (Role.INSTRUCTOR, Role.ASSISTANT)
ANYONE = tuple(Role)


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def member_in(request: HttpRequest, course: int, roles: Collection[str]) -> Member:
    """To an outsider the course does not exist. Its time zone becomes that of the page."""
    members = Member.objects.select_related("course").filter(user=user_of(request))
    member = get_object_or_404(members, course__pk=course)
    if member.role not in roles:
        raise PermissionDenied
    timezone.activate(member.course.time_zone)
    return member


def assignment_in(
    request: HttpRequest, id: int, roles: Collection[str]
) -> tuple[Assignment, Member]:
    assignment = get_object_or_404(Assignment, pk=id)
    member = member_in(request, assignment.course_id, roles)
    if not (assignment.is_open or member.is_staff):
        raise Http404
    assignment.course = member.course
    return assignment, member


def graded_in(request: HttpRequest, id: int, roles: Collection[str]) -> tuple[Assignment, Member]:
    assignment, member = assignment_in(request, id, roles)
    if assignment.is_practice:
        raise Http404
    return assignment, member


def student_in(request: HttpRequest, id: int, roles: Collection[str]) -> tuple[Member, Member]:
    """The member with this id, and the caller."""
    other = get_object_or_404(Member, pk=id)
    return other, member_in(request, other.course_id, roles)


def submission_in(
    request: HttpRequest, id: int, roles: Collection[str]
) -> tuple[Submission, Member]:
    found = Submission.objects.select_related("sheet__member", "issued", "version")
    submission = get_object_or_404(found, pk=id)
    submission.sheet.assignment, member = assignment_in(
        request, submission.sheet.assignment_id, roles
    )
    # Withdrawn work may be someone else's, and a trial may show the solution.
    is_hidden = submission.is_withdrawn or submission.sheet.is_trial
    if not member.is_staff and (submission.sheet.member_id != member.pk or is_hidden):
        raise Http404
    return submission, member


def job_in(request: HttpRequest, id: int, roles: Collection[str]) -> tuple[Job, Member]:
    job = get_object_or_404(Job.objects.defer("worksheet", "output"), pk=id)
    job.assignment, member = assignment_in(request, job.assignment_id, roles)
    return job, member

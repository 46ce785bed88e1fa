"""The HTTP API. Its replies hold the key, so only course staff have tokens."""

import json
from typing import Annotated, Any

from django.db import IntegrityError
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from ninja import Header, NinjaAPI, Query
from ninja.errors import HttpError
from ninja.parser import Parser
from ninja.security import HttpBearer

import grader
from grader.cohort.rosters import Student
from grader.errors import InputError
from grader.web import (
    accounts,
    api_schemas as schemas,
    assignments,
    rosters,
    seeds,
    sheets,
    specs,
    submissions,
)
from grader.web.access import INSTRUCTOR, STAFF
from grader.web.models import Assignment, Channel, Course, Member, Sheet, Submission, User
from grader.web.storing import digest

_USED = "this Idempotency-Key was used for another submission"
OWN_COURSE = "API"  # for assignments that name none


class _Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return accounts.user_with_token(token)


class _ExactParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """A decimal stays text, so that no digit is lost."""
        return json.loads(request.body, parse_float=str, parse_constant=str)


api = NinjaAPI(
    title="Tracegrade",
    version="1",
    auth=_Bearer(),
    parser=_ExactParser(),
    docs_url=None,
    urls_namespace="api",
)
_ERRORS = {frozenset((400, 401, 403, 404, 409, 413, 422)): schemas.Error}


@api.exception_handler(InputError)
def _refused(request: HttpRequest, error: InputError) -> HttpResponse:
    problems = [{"line": each.line, "message": each.message} for each in error.problems]
    return JsonResponse({"detail": str(error), "problems": problems}, status=422)


def _json(text: str | bytes, status: int = 200) -> HttpResponse:
    return HttpResponse(text, content_type="application/json", status=status)


def _user(request: HttpRequest) -> User:
    user: User = vars(request)["auth"]
    return user


def _courses(request: HttpRequest, roles: tuple[str, ...] = STAFF) -> QuerySet[Course]:
    return Course.objects.filter(members__user=_user(request), members__role__in=roles)


def _assignments(request: HttpRequest) -> QuerySet[Assignment]:
    own = {"course__members__user": _user(request), "course__members__role__in": STAFF}
    return Assignment.objects.filter(**own).select_related("course__lti")


@api.post("/solve", response={200: schemas.Trace, **_ERRORS})
def solve(request: HttpRequest, body: schemas.Solve) -> HttpResponse:
    """The key."""
    own = grader.variant(specs.exercise_of(body.spec), body.student, code=body.variant)
    return _json(grader.render(grader.solve(own), "json"))


@api.post("/grade", response={200: schemas.Result, **_ERRORS})
def grade(request: HttpRequest, body: schemas.Grade) -> HttpResponse:
    """Marks answers, and stores nothing."""
    own = grader.variant(specs.exercise_of(body.spec), body.student, code=body.variant)
    result = grader.grade(own, {"answers": body.answers}, body.lang)
    return _json(grader.render(result, "json", body.lang))


@api.get("/courses", response={200: schemas.Courses, **_ERRORS})
def list_courses(request: HttpRequest, page: Query[schemas.Page]) -> dict[str, object]:
    return page.of(_courses(request).order_by("pk"))


@api.get("/assignments", response={200: schemas.Assignments, **_ERRORS})
def list_assignments(request: HttpRequest, page: Query[schemas.Page]) -> dict[str, object]:
    return page.of(_assignments(request).order_by("pk"))


@api.post("/assignments", response={201: schemas.AssignmentWithSpec, **_ERRORS})
def create_assignment(request: HttpRequest, body: schemas.NewAssignment) -> HttpResponse:
    """A graded assignment. Students see it once it is opened on its page."""
    exercise = specs.exercise_of(body.spec)
    own, user = _courses(request, INSTRUCTOR), _user(request)
    if body.course is not None:
        course = get_object_or_404(own, pk=body.course)
    elif not user.teaches:
        raise HttpError(403, "name a course in which you are an instructor")
    else:
        found = own.filter(title=OWN_COURSE).order_by("pk").first()
        course = found or rosters.create_course(Course(title=OWN_COURSE), user)
    assignment = Assignment(course=course, title=body.title, attempts=body.attempts)
    # A program may work the variants out from its own copy of the spec, so its seed usually stays.
    may_repeat = not seeds.is_known_in(course, exercise)
    assignments.create(assignment, body.spec, user, may_repeat_seed=may_repeat)
    return _with_spec(assignment, 201)


@api.get("/assignments/{int:id}", response={200: schemas.AssignmentWithSpec, **_ERRORS})
def get_assignment(request: HttpRequest, id: int) -> HttpResponse:
    """`spec` has the assignment's own seed, and so gives each student's variant."""
    return _with_spec(get_object_or_404(_assignments(request), pk=id))


def _with_spec(assignment: Assignment, status: int = 200) -> HttpResponse:
    version = assignments.latest(assignment)
    own = {"version": version.number, "spec": specs.seeded_text(assignment, version)}
    return JsonResponse(schemas.Assignment.from_orm(assignment).model_dump() | own, status=status)


@api.post("/assignments/{int:id}/submissions", response={201: schemas.Submission, **_ERRORS})
def submit(
    request: HttpRequest,
    id: int,
    body: schemas.NewSubmission,
    key: Annotated[str | None, Header(alias="Idempotency-Key", max_length=255)] = None,
) -> HttpResponse:
    """Replies once it is durable. With a key that was used before, it repeats that reply."""
    assignment = get_object_or_404(_assignments(request), pk=id)
    if assignment.is_practice:
        raise HttpError(409, "a practice assignment takes no submissions")
    sheet = _sheet_of(assignment, body.student)
    is_new_student, course = sheet.member.pk is None, assignment.course_id
    if is_new_student and not _courses(request, INSTRUCTOR).filter(pk=course).exists():
        raise HttpError(403, "this student is not on the roster, and only an instructor adds one")
    work = submissions.Work(body.lang or assignments.language_on(sheet), body.answers)
    try:
        stored, is_new = submissions.hand_in(
            sheet, work, Channel.API, digest("api", id, key) if key else None
        )
    except submissions.NotTakenError as error:
        raise HttpError(409, error.reason.message) from error
    except IntegrityError as error:  # the key came with another student at the same moment
        raise HttpError(409, _USED) from error
    if not is_new and (stored.sheet.member.key, json.loads(stored.answers)) != (
        sheet.member.key,
        body.answers,
    ):
        raise HttpError(409, _USED)
    return JsonResponse(_as_item(stored), status=201)


def _sheet_of(assignment: Assignment, student: str) -> Sheet:
    """A student who is not on the roster joins it with their submission."""
    member = rosters.newcomer(assignment.course, Student(student, ""))
    stored = next(iter(Member.objects.filter(course=assignment.course, key=member.key)), None)
    if stored and stored.is_staff:
        raise HttpError(409, "this student is now one of the course's staff")
    return sheets.of(assignment, stored) if stored else Sheet(assignment=assignment, member=member)


@api.get("/assignments/{int:id}/submissions", response={200: schemas.Submissions, **_ERRORS})
def list_submissions(
    request: HttpRequest, id: int, page: Query[schemas.Page], counting: bool = False
) -> HttpResponse:
    """The oldest first. With `counting`, only each student's submission whose mark counts."""
    assignment = get_object_or_404(_assignments(request), pk=id)
    own = Submission.objects.filter(
        sheet__assignment=assignment, sheet__is_trial=False, is_withdrawn=False
    )
    if counting:
        own = own.filter(sheet__counted=F("pk"))
    found = page.of(own.select_related("sheet__member", "version").order_by("pk"))
    return JsonResponse(found | {"items": list(map(_as_item, found["items"]))})


def _as_item(submission: Submission) -> dict[str, object]:
    """A manual mark is the score; the marks and items remain the product's own."""
    item: dict[str, object] = json.loads(submission.result)
    status, score, is_by_a_person = submission.mark
    if is_by_a_person and score is not None:
        worth = specs.exercise_of(submission.version.text).spec.points
        item |= {"status": status, "score": float(score), "points": worth and float(score * worth)}
    return item | {
        "id": submission.pk,
        "student": submission.sheet.member.student_id,
        "created": submission.created.isoformat(),
        "answers": json.loads(submission.answers),
        "is_manual": is_by_a_person,
        "comment": submission.comment,
    }

"""A course's students and staff, and one student's data."""

import csv
import io
import re
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from grader.cohort.file_names import safe_part
from grader.cohort.rosters import Student, read_roster
from grader.engine.prose import Text
from grader.errors import InputError
from grader.web import accounts, privacy, rosters
from grader.web.access import INSTRUCTOR, STAFF, member_in, student_in, user_of
from grader.web.addresses import address_of
from grader.web.downloads import as_csv, download
from grader.web.forms.courses import NewStaff, Roster
from grader.web.models import Member, Role, new_secret
from grader.web.pages import page, status_of, tell
from grader.web.parameters import paged, posted, searched
from grader.web.storing import writing
from grader.web.views.errors import error_page


def roster(request: HttpRequest, id: int) -> HttpResponse:
    me = member_in(request, id, INSTRUCTOR if request.method == "POST" else STAFF)
    form = Roster(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            added = rosters.add(me.course, _students_in(form), user_of(request))
        except InputError as error:
            for problem in error.problems:
                form.add_error(None, problem.message.replace("with --id-column", "in this form"))
        else:
            tell(request, Text("Students added: {count}.", count=added))
            return redirect("roster", id)
    return page(
        request,
        "roster",
        me,
        status=status_of(form),
        form=form,
        students=paged(request, searched(request, rosters.students_of(me.course))),
        staff=me.course.members.exclude(role=Role.STUDENT).order_by("pk"),
        new_staff=NewStaff(),
    )


def _students_in(form: Roster) -> list[Student]:
    file, text = form.cleaned_data["file"], form.cleaned_data["text"]
    lines = [re.sub("[\t;]", ",", line, count=1).partition(",") for line in text.splitlines()]
    csv.writer(typed := io.StringIO()).writerows(
        [("id", "name"), *((id, name) for id, _, name in lines)]
    )
    with TemporaryDirectory() as folder:
        path = Path(folder) / safe_part(f"roster{PurePath(file.name).suffix if file else '.csv'}")
        path.write_bytes(file.read() if file else typed.getvalue().encode("utf-8-sig"))
        return read_roster(str(path), (file and form.cleaned_data["id_column"]) or None, "en")


def links(request: HttpRequest, id: int) -> HttpResponse:
    me = member_in(request, id, INSTRUCTOR)
    students = rosters.students_of(me.course)
    rows = [
        (each.student_id, each.name, address_of(request, "join", each.link)) for each in students
    ]
    return download("links.csv", as_csv([("id", "name", "link"), *rows]))


@require_POST
def invite_staff(request: HttpRequest, id: int) -> HttpResponse:
    me, form = member_in(request, id, INSTRUCTOR), NewStaff(request.POST)
    if not form.is_valid():
        return error_page(request, 400, Text("Choose a role."))
    secret = accounts.invite(course=me.course, role=form.cleaned_data["role"])
    return page(request, "link", me, link=address_of(request, "invitation", secret))


@require_POST
def remove_staff(request: HttpRequest, id: int) -> HttpResponse:
    """Nobody removes themselves, so a course always has an instructor."""
    other, me = student_in(request, id, INSTRUCTOR)
    if other == me or not other.is_staff:
        return error_page(request, 400, Text("Only another member of the staff can be removed."))
    accounts.remove_from_staff(other)
    return redirect("roster", me.course_id)


def student(request: HttpRequest, id: int) -> HttpResponse:
    member, me = _student(request, id, STAFF)
    sheets = {sheet.assignment_id: sheet for sheet in member.sheets.defer("draft")}
    graded = me.course.assignments.filter(is_practice=False).order_by("pk")
    rows = [(assignment, sheets.get(assignment.pk)) for assignment in graded]
    return page(
        request,
        "student",
        me,
        member=member,
        rows=rows,
        link=address_of(request, "join", member.link),
    )


@require_POST
def new_link(request: HttpRequest, id: int) -> HttpResponse:
    member, _ = _student(request, id, INSTRUCTOR)
    with writing():
        member.link = new_secret()
        member.save(update_fields=["link"])
        if member.user and member.user.login is None:
            member.user.set_unusable_password()  # a new one, which ends every session
            member.user.save()
    tell(request, Text("The old link no longer works, and whoever used it is signed out."))
    return redirect("student", id)


def export(request: HttpRequest, id: int) -> HttpResponse:
    member, _ = _student(request, id, INSTRUCTOR)
    return download(safe_part(f"student-{member.student_id}.zip"), privacy.exported(member))


@require_POST
def erase(request: HttpRequest, id: int) -> HttpResponse:
    member, me = _student(request, id, INSTRUCTOR)
    if rosters.key_of(request.POST.get("confirm", "")) != member.key:
        return error_page(
            request, 400, Text("Nothing was erased: type the student's id to confirm.")
        )
    if privacy.is_upload_waiting(me.course):
        cause = Text("Nothing was erased: a class's work is being taken in. Try again after that.")
        return error_page(request, 409, cause)
    privacy.erase(member, user_of(request))
    tell(request, Text("The student's data is erased."))
    return redirect("roster", me.course_id)


def _student(request: HttpRequest, id: int, roles: tuple[Role, ...]) -> tuple[Member, Member]:
    member, me = student_in(request, id, roles)
    if member.is_staff:
        raise Http404
    return member, me

"""A course's students and staff, and one student's data."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from grader.cohort.columns import plain
from grader.cohort.file_names import safe_part
from grader.engine.prose import Text, some_of
from grader.web import accounts, confirming, privacy, releases, rosters, upload_privacy
from grader.web.access import INSTRUCTOR, STAFF, member_in, student_in, user_of
from grader.web.addresses import address_of
from grader.web.confirming import Consequences
from grader.web.downloads import as_csv, download
from grader.web.forms.courses import NewStaff, Roster
from grader.web.models import NAME_LENGTH, Member, Role, new_secret
from grader.web.pages import page, status_of, tell
from grader.web.parameters import paged, posted, posted_fields, searched, whole_number
from grader.web.storing import writing
from grader.web.views.errors import error_page

_NAME = "name_"  # and a member's id: the field with their new name


def roster(request: HttpRequest, id: int) -> HttpResponse:
    me = member_in(request, id, INSTRUCTOR if request.method == "POST" else STAFF)
    if request.POST.get("action") == "rename":
        return _rename(request, me, _posted_names(request))
    form = Roster(posted(request), request.FILES or None)
    if form.is_valid():
        added = rosters.add(me.course, form.cleaned_data["students"], user_of(request))
        tell(request, Text("Students added: {count}.", count=added.count_new))
        if added.staff_ids:
            ids = some_of(added.staff_ids)
            tell(request, Text("These ids belong to members of the staff: {ids}.", ids=ids))
        return _rename(request, me, added.other_names)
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


def _posted_names(request: HttpRequest) -> dict[int, str]:
    return {
        whole_number(field.removeprefix(_NAME)): plain(name.replace("\0", ""))[:NAME_LENGTH]
        for field, name in posted_fields(request)
        if field.startswith(_NAME)
    }


def _rename(request: HttpRequest, me: Member, names: Mapping[int, str]) -> HttpResponse:
    """Asks first: a known id with another name is as often a mistyped id as a new spelling."""
    with writing():
        students = (
            rosters.students_of(me.course).filter(pk__in=names).select_for_update(no_key=True)
        )
        changes = [(each, names[each.pk]) for each in students if each.name != names[each.pk]]
        sentences = [
            Text(
                "The id {id} belongs to {old}. This student keeps their work and their link, "
                "and gets the name {new}.",
                id=member.student_id,
                old=member.name,
                new=name,
            )
            for member, name in changes
        ]
        fields = [("action", "rename"), *((f"{_NAME}{each.pk}", name) for each, name in changes)]
        if asked := confirming.question(request, me, Consequences(sentences), fields=fields):
            return asked
        if changes:
            rosters.rename(me.course, changes, user_of(request))
            tell(request, Text("Students renamed: {count}.", count=len(changes)))
    return redirect("roster", me.course_id)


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
    with writing():
        returning = releases.of_returning(other) if other.key else Consequences([])
        if asked := confirming.question(request, me, returning):
            return asked
        has_left = accounts.remove_from_staff(other)
    if has_left:
        tell(request, Text("{name} is no longer one of the staff.", name=other.name))
    else:
        told = Text("{name} is a student again, with all their earlier work.", name=other.name)
        tell(request, told)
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
    if upload_privacy.is_running(member):
        cause = Text("Nothing was erased: a class's work is being taken in. Try again after that.")
        return error_page(request, 409, cause)
    with writing():
        leaving = releases.of_leaving(member)
        consequences = Consequences(
            [*leaving.sentences, *upload_privacy.before_erasing(member)],
            leaving.basis,
            heading=Text("Nothing is erased yet. If you erase this student's data:"),
            yes=Text("Yes, erase it"),
        )
        if asked := confirming.question(request, me, consequences):
            return asked
    privacy.erase(member, user_of(request))
    tell(request, Text("The student's data is erased."))
    return redirect("roster", me.course_id)


def _student(request: HttpRequest, id: int, roles: tuple[Role, ...]) -> tuple[Member, Member]:
    member, me = student_in(request, id, roles)
    if member.is_staff:
        raise Http404
    return member, me

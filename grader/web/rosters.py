"""A course's students."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from grader.cohort.rosters import Student
from grader.web.models import Course, Member, Role, User
from grader.web.storing import is_inserted, record, writing


def key_of(student_id: str) -> str:
    return student_id.strip().casefold()


def students_of(course: Course) -> QuerySet[Member]:
    return Member.objects.filter(course=course, role=Role.STUDENT).order_by("name", "key")


def newcomer(course: Course, student: Student) -> Member:
    return Member(course=course, student_id=student.id, key=key_of(student.id), name=student.name)


def enrolled(member: Member) -> Member:
    """The stored one with this id, which may have come in a moment ago."""
    if is_inserted(member):
        return member
    return Member.objects.get(course=member.course, key=member.key)


class Added(NamedTuple):
    """`other_names` has the name that was listed for each student who is stored under another."""

    count_new: int
    other_names: dict[int, str]  # by the member's id
    staff_ids: list[str]  # listed ids that belong to former students who are now staff


def add(course: Course, students: Sequence[Student], user: User | None) -> Added:
    """Adds those who are new, and fills in missing names. Nobody is removed or renamed."""
    with writing():
        Course.objects.select_for_update().get(pk=course.pk)
        there = {member.key: member for member in course.members.exclude(key=None)}
        new, named, other_names, staff_ids = [], [], {}, []
        for each in (newcomer(course, student) for student in students):
            if (member := there.get(each.key)) is None:
                new.append(each)
            elif member.is_staff:
                staff_ids.append(member.student_id)
            elif each.name and not member.name:
                named.append((member, each.name))
            elif each.name and each.name != member.name:
                other_names[member.pk] = each.name
        _set_names(named)
        Member.objects.bulk_create(new, ignore_conflicts=True)
        record(user, "enrolled", course, detail=len(new))
    return Added(len(new), other_names, staff_ids)


def rename(course: Course, names: Sequence[tuple[Member, str]], user: User) -> None:
    with writing():
        _set_names(names)
        record(user, "renamed", course, detail=len(names))


def _set_names(names: Sequence[tuple[Member, str]]) -> None:
    """A student's account has the name too, which their pages show."""
    for member, name in names:
        member.name = name
        if member.user_id:
            User.objects.filter(pk=member.user_id, login=None).update(name=name)
    Member.objects.bulk_update([member for member, _ in names], ["name"], batch_size=200)


def create_course(course: Course, instructor: User) -> Course:
    with writing():
        course.save()
        course.members.create(user=instructor, role=Role.INSTRUCTOR, name=instructor.name)
    return course

"""A course's students."""

from collections.abc import Sequence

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


def add(course: Course, students: Sequence[Student], user: User | None) -> int:
    """Nobody is removed, and those who are there get the new spelling of their names."""
    with writing():
        Course.objects.select_for_update().get(pk=course.pk)
        there = {member.key: member for member in students_of(course)}
        listed = [newcomer(course, student) for student in students]
        renamed = []
        for each in listed:
            if (member := there.get(each.key)) and each.name and member.name != each.name:
                member.name = each.name
                renamed.append(member)
        new = [each for each in listed if each.key not in there]
        Member.objects.bulk_update(renamed, ["name"], batch_size=200)
        Member.objects.bulk_create(new, ignore_conflicts=True)
        record(user, "enrolled", course, detail=len(new))
    return len(new)


def create_course(course: Course, instructor: User) -> Course:
    with writing():
        course.save()
        course.members.create(user=instructor, role=Role.INSTRUCTOR, name=instructor.name)
    return course

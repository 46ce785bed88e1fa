"""A simulated course to look around in."""

from importlib.resources import files

from grader.authoring.simulating import simulated_name, simulated_work
from grader.cohort.rosters import Student
from grader.web import assignments, rosters, sheets
from grader.web.models import Assignment, Channel, Course, Member, Release, User
from grader.web.storing import writing
from grader.web.submissions import Work, hand_in

TITLE = "Simulated course"
SIZE, ABSENT = 30, 4  # the first few have not handed in


def simulated_course(instructor: User) -> Member:
    """It is made once. Gives a student who has still to do the work."""
    with writing():
        course = Course.objects.filter(title=TITLE, members__user=instructor).first()
        course = course or _made(instructor)
    return rosters.students_of(course).first() or rosters.enrolled(
        rosters.newcomer(course, _student(1))
    )


def _student(number: int) -> Student:
    return Student(f"s{number:02}", simulated_name(number))


def _made(instructor: User) -> Course:
    course = rosters.create_course(Course(title=TITLE), instructor)
    rosters.add(course, list(map(_student, range(1, SIZE + 1))), instructor)
    for title, name in (
        ("Practice: the perceptron", "perceptron/lecture"),
        ("Practice: k-means", "kmeans/plane"),
    ):
        practice = Assignment(course=course, title=title, is_practice=True, is_open=True)
        assignments.create(practice, _spec(name), instructor)
    homework = Assignment(course=course, title="Homework 1", is_open=True, attempts=2)
    homework.marks = homework.solutions = Release.AT_ONCE
    assignments.create(
        homework, _spec("perceptron/lecture") + "variants: {seed: demo}\n", instructor
    )
    for number, member in enumerate(rosters.students_of(course)[ABSENT:]):
        sheet = sheets.issued_to(homework, member)
        answers = simulated_work(sheets.exercise_on(sheet), number)
        answers |= {"1.2.s": "15 or 16"} if number == 1 else {}
        hand_in(sheet, Work("en", answers), Channel.FORM)
    return course


def _spec(name: str) -> str:
    return files("grader.exercises").joinpath(f"{name}.yaml").read_text(encoding="utf-8")

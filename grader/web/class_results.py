"""An assignment's stored results, in the shape that the library reports on."""

from functools import partial

from django.urls import reverse

from grader.authoring.variants import Subject
from grader.cohort import statistics
from grader.cohort.summaries import Link, Member, Summary
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.jobs import comparing, conventions
from grader.marking.results import Result
from grader.rendering.class_report import Report, TaskReport
from grader.specs.exercise import Exercise
from grader.web import assignments, rosters, specs, submissions
from grader.web.models import Assignment, Course, Role, Submission, Version, exact
from grader.web.words import in_words


def example_of(assignment: Assignment) -> Exercise:
    return specs.example_of(assignment, assignments.latest(assignment))


def worths_in(course: Course) -> dict[Assignment, Number]:
    """Of its graded assignments, by their latest versions."""
    own = Version.objects.filter(assignment__course=course, assignment__is_practice=False)
    texts = {
        each.assignment: each.text
        for each in own.select_related("assignment").order_by("assignment_id", "number")
    }
    return {
        each: specs.exercise_of(text).spec.points or Number(100) for each, text in texts.items()
    }


def members_of(assignment: Assignment) -> list[Member]:
    """One line for each student. Its key is the id of the submission that counts, if any does."""
    fields = ("member", "counted", "counted__summary", "counted__manual_score", "score")
    counted = {
        row[0]: row[1:]
        for row in assignment.sheets.filter(counted__isnull=False).values_list(*fields)
    }
    address = reverse("review", args=[0]).replace("/0/", "/{}/")
    found, label = [], in_words(Text("Open"))
    for pk, name, id in rosters.students_of(assignment.course).values_list(
        "pk", "name", "student_id"
    ):
        if pk not in counted:
            found.append(Member(f"absent {pk}", name or id, id, None))
            continue
        number, text, manual_score, score = counted[pk]
        summary = submissions.summary_in(text)
        if manual_score is not None:
            summary = _marked_by_a_person(summary, score)
        link = Link(label, address.format(number))
        found.append(Member(str(number), name or id, id, summary, links=[link]))
    return found


def _marked_by_a_person(summary: Summary, score: float) -> Summary:
    """Verdicts that were in doubt stay out of the class's statistics."""
    tasks = summary.tasks if summary.status == "graded" else []
    return summary._replace(
        status="graded", spelled_score=str(exact(score)), reasons=[], tasks=tasks, is_by_hand=True
    )


def report_of(assignment: Assignment) -> Report:
    example, members = example_of(assignment), members_of(assignment)
    summaries = {member.key: member.summary for member in members if member.summary}
    counted = statistics.of_task(members, 0)
    keys = counted.shared.keys[: conventions.SAMPLES] if counted.shared else []
    samples = [_sample(_stored(key)) for key in keys]

    def remark(key: str, other: Subject) -> Result:
        assert isinstance(other, Exercise)
        return submissions.result_of(other, submissions.work_in(_stored(key)))

    # The members of a group have the same work, which is no sign of copying.
    for id in _further_members_work(assignment):
        summaries.pop(str(id), None)
    signs = [sign for _, sign in comparing.other_variants(example, summaries, {}, remark)]
    task = TaskReport(example, counted, conventions.fitting_settings(samples) if samples else [])
    return Report(example, members, [task], [*signs, *comparing.shared_slips(example, summaries)])


def _further_members_work(assignment: Assignment) -> list[int]:
    """The ids of the counting submissions of each group, except for the group's first."""
    sheets = assignment.sheets.filter(counted__group_key__gt="", member__role=Role.STUDENT)
    first: dict[str, int] = {}
    rows = sheets.order_by("counted").values_list("counted__group_key", "counted")
    return [id for group, id in rows if first.setdefault(group, id) != id]


def _stored(key: str) -> Submission:
    return Submission.objects.select_related("sheet__assignment", "issued", "version").get(pk=key)


def _sample(submission: Submission) -> conventions.Sample:
    exercise = submissions.exercise_for(submission)
    assert exercise is not None
    remark = partial(submissions.result_of, work=submissions.work_in(submission))
    return conventions.Sample(remark(exercise), remark)

"""Chooses a new assignment's seed, from which each student's numbers follow."""

import secrets

from grader.authoring.variants import seed_of
from grader.specs.exercise import Exercise
from grader.web import rosters
from grader.web.models import Assignment, Course, Sheet


def for_new(assignment: Assignment, exercise: Exercise, *, may_repeat: bool) -> str:
    """The spec's own seed if it is unused, so that sheets printed from the same file still fit.

    With `may_repeat`, another course may have used it. No two assignments of one course share one.
    """
    seed = seed_of(exercise) or ""
    rivals = assignment.course.assignments.all() if may_repeat else Assignment.objects.all()
    is_free = seed.isprintable() and not rivals.filter(seed=seed).exists()
    return seed if seed and is_free and not assignment.is_practice else secrets.token_hex(12)


def is_known_in(course: Course, exercise: Exercise) -> bool:
    """Whether a student of this course has already had a sheet from the spec's seed."""
    seed, ids = seed_of(exercise) or "", rosters.students_of(course).values("key")
    known = Sheet.objects.filter(assignment__seed=seed, member__key__in=ids)
    return seed.isprintable() and known.exists()


def is_replaced(assignment: Assignment, exercise: Exercise) -> bool:
    """Whether sheets that the command printed from the spec have other numbers than the service."""
    return not assignment.is_practice and seed_of(exercise) not in (None, assignment.seed)

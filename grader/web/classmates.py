"""Finds out whether work fits the variant of another member of the course better than its own."""

import json
from collections.abc import Callable, Iterator, Set
from functools import lru_cache

from grader.authoring import variants
from grader.cohort.near_variants import nearer_variants
from grader.jobs.comparing import fits_better
from grader.jobs.summarising import key_prints, work_prints
from grader.marking.results import Result
from grader.specs.exercise import Exercise
from grader.web import rosters, sheets, specs
from grader.web.models import Channel, Submission, Version

# A variant, as the id of the version that it was drawn from and its number; and its key's prints.
Known = Iterator[tuple[tuple[int, int], Set[int]]]


def fit_better(
    submission: Submission, result: Result, remark: Callable[[Exercise], Result]
) -> bool:
    """`result` is the work on its own variant, and `remark` marks it on other numbers."""
    assignment = submission.sheet.assignment
    if not (result.exercise.spec.variants and result.mistakes) or assignment.is_practice:
        return False
    work, own_key = frozenset(work_prints(result)), key_prints(result.exercise)
    for version, number in nearer_variants(work, own_key, _variants_beside(submission)):
        issued = Version.objects.get(pk=version)
        other = specs.to_mark_by(assignment, issued, submission.version, number)
        if other and fits_better(remark(other), len(result.mistakes)):
            return True
    return False


def _variants_beside(submission: Submission) -> Known:
    """The variants that have been issued.

    Work that the staff bring in may be on sheets that were made outside the service, so then the
    other students' variants are drawn too.
    """
    assignment = submission.sheet.assignment
    issued = assignment.sheets.filter(version__isnull=False)
    for version, number, prints in issued.values_list("version", "variant", "key_prints"):
        if prints:
            yield (version, number), _parsed(prints)
        else:
            example = specs.example_of(assignment, Version.objects.get(pk=version))
            yield (version, number), _drawn(example, number)
    if submission.channel not in (Channel.FORM, Channel.FILE):
        example = specs.example_of(assignment, submission.issued)
        for member in rosters.students_of(assignment.course).exclude(sheets__in=issued):
            number = sheets.number_for(assignment, member)
            yield (submission.issued.pk, number), _drawn(example, number)


@lru_cache(maxsize=8192)
def _parsed(prints: str) -> Set[int]:
    return frozenset(json.loads(prints))


@lru_cache(maxsize=8192)
def _drawn(example: Exercise, number: int) -> Set[int]:
    (own,) = variants.exercises_of(variants.numbered(example, number))
    return frozenset(key_prints(own))

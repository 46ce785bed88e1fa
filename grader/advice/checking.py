"""All the advice on one exercise, in the order in which the author should read it."""

from grader.advice import Advice
from grader.advice.decisions import about_decisions
from grader.advice.effort import about_convergence, about_paper, about_workload
from grader.advice.hidden_rules import about_hidden_rules
from grader.advice.rounding import about_rounding
from grader.advice.suggestions import suggestions
from grader.advice.variety import about_variants
from grader.advice.warnings import warnings
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise


def advice(
    exercise: Exercise, *, is_example: bool = True, exam: Exam | None = None
) -> list[Advice]:
    """The author typed only the example, so a student's variant gets no advice on what to type."""
    return [
        *(warnings(exercise) if is_example else ()),
        about_workload(exercise),
        *about_convergence(exercise),
        *about_paper(exercise),
        *about_rounding(exercise),
        *about_decisions(exercise),
        *about_hidden_rules(exercise),
        *(suggestions(exercise) if is_example else ()),
        *(about_variants(exercise, exam) if is_example else ()),
    ]

"""A person's word on a result, which comes before the product's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from grader.engine.answers import Sheet
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.engine.reasons import Reason
from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.marking.score import Item

Outcome = TypeVar("Outcome", bound=Result | ExamResult)

BY_HAND = "by_hand"


def with_score(result: Result | ExamResult, score: Number) -> Result | ExamResult:
    """`score` is from 0 to 1."""
    if isinstance(result, Result):
        return task_with_score(result, score)
    if result.status == "graded":
        return replace(result, total=score)
    return ExamResult(result.exam, result.source, {}, {}, total=score)


def task_with_score(result: Result, score: Number) -> Result:
    """Verdicts that were in doubt are dropped: the person has judged the work instead."""
    if result.status != "graded" or result.exact_score is None:
        sheet = Sheet(result.source, result.sheet.student)
        result = Result(result.exercise, sheet, exact_score=Number(0))
    assert result.exact_score is not None
    item = Item(BY_HAND, score - result.exact_score, Text("Set by the instructor."))
    return replace(result, exact_score=score, items=[*result.items, item])


def accepted(result: Result | ExamResult) -> Result | ExamResult:
    """A provisional score becomes final. Where there is none, the work stays in review."""
    if isinstance(result, Result):
        return _accepted(result)
    if not result.was_read:
        return result
    results = {number: _accepted(own) for number, own in result.results.items()}
    return replace(result, results=results, about_the_whole=())


def _accepted(result: Result) -> Result:
    return result if result.exact_score is None else replace(result, review_reasons=())


def sent_to_review(result: Outcome, review_reasons: Sequence[Reason]) -> Outcome:
    if not review_reasons:
        return result
    if isinstance(result, Result):
        return replace(result, review_reasons=[*review_reasons, *result.review_reasons])
    return replace(result, about_the_whole=[*review_reasons, *result.about_the_whole])

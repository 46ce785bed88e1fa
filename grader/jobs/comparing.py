"""Notices work that fits another student's variant better than its own."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.prose import Text
from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.specs.exercise import Exercise

LEAST_SHARE = 0.9  # of the written values that must be the other key's


def among_the_class(results: Sequence[Result | ExamResult]) -> list[Result | ExamResult]:
    tasks: dict[int, dict[str, Exercise]] = {}
    for result in results:
        for number, own in _by_task(result).items():
            if (code := _code(result)) and own.exercise.spec.variants:
                tasks.setdefault(number, {})[code] = own.exercise
    found: list[Result | ExamResult] = []
    for result in results:
        checked = {n: _checked(own, tasks.get(n, {})) for n, own in _by_task(result).items()}
        found.append(checked[0] if isinstance(result, Result) else replace(result, results=checked))
    return found


def _by_task(result: Result | ExamResult) -> dict[int, Result]:
    return {0: result} if isinstance(result, Result) else dict(result.results)


def _code(result: Result | ExamResult) -> str | None:
    return (result.exercise if isinstance(result, Result) else result.exam).code


def _checked(result: Result, variants: dict[str, Exercise]) -> Result:
    if not (result.mistakes and variants):
        return result
    least = max(_agreeing(result, result.exercise) + 1, LEAST_SHARE * len(result.sheet.answers))
    for code, other in variants.items():
        if _agreeing(result, other) >= least:
            doubt = Text("The work fits the variant {code} better than its own.", code=code)
            return replace(result, doubts=[doubt, *result.doubts])
    return result


def _agreeing(result: Result, exercise: Exercise) -> int:
    key, agrees = exercise.key.by_id, exercise.precision.agrees
    answers = result.sheet.answers.items()
    return sum(id in key and agrees(answer.value, key[id].result) for id, answer in answers)

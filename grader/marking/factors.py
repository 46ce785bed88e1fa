"""Finds the sign or the length that a student gave to a vector, where any is right.

Each choice has a key of its own, and the sheet is marked against the one that fits it best. So a
value that has the first key's sign among values with the other sign is a mistake like any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from grader.engine.answers import Sheet
from grader.engine.events import Line
from grader.engine.freedom import FreeFactor
from grader.engine.numbers import ONE, Number, bounded, sign, sqrt
from grader.engine.solving import UnsolvableError
from grader.marking.causes import OTHER_CONVENTION
from grader.marking.diagnosis import Diagnosis, diagnose
from grader.marking.reference import Reference
from grader.marking.verdicts import Judgement

# A vector that is scaled down until it has only one digit left says nothing of its direction.
LEAST_UNITS = 10


def diagnose_with_own_factors(reference: Reference, sheet: Sheet) -> tuple[Reference, Diagnosis]:
    """The student's own key, and the sheet marked against it. In doubt it is the usual key.

    The factors are tried in every combination. One vector may be worked out from another, so a
    factor that is the student's own need not fit better until the other is theirs too.
    """
    best = reference, diagnose(reference, sheet)
    tried = [best]
    for line in reference.factors:
        for start, found in [each for each in tried if _has_faults_after(each[1], line)]:
            if _is_as_in_the_key(start, line, sheet):
                continue
            for factor, must_fit in _candidates(start, found, line, sheet):
                if not _has_faults_after(best[1], reference.factors[0]):
                    return best
                if (other := _with_factor(start, line.id, factor)) is None:
                    continue
                trial = diagnose(other, sheet)
                if not any(fault.line.id in must_fit for fault in _faults(trial)):
                    tried.append((other, trial))
                    best = min(best, tried[-1], key=lambda each: _misfit(each[1]))
    return best


def _is_as_in_the_key(reference: Reference, line: Line, sheet: Sheet) -> bool:
    """Whether the whole vector is written, and has the key's own sign and length."""
    assert isinstance(line.expr, FreeFactor)
    exercise = reference.exercise
    return all(
        (answer := sheet.answers.get(id))
        and isinstance(answer.value, Number)
        and exercise.precision.agrees(answer.value, exercise.key.by_id[id].result)
        for id in line.expr.entries
    )


def _has_faults_after(found: Diagnosis, line: Line) -> bool:
    return any(fault.line.index > line.index for fault in _faults(found))


def _misfit(found: Diagnosis) -> tuple[int, int]:
    """Another sign counts for each value that has it, so that each mended vector is a gain."""
    habits = sum(len(each.faults) if each.code == OTHER_CONVENTION else 1 for each in found.habits)
    return len(found.own.faults) + len(found.own.rules) + habits, len(_faults(found))


def _faults(found: Diagnosis) -> list[Judgement]:
    """Also those that a habit explains, such as another sign in a whole column."""
    return [fault for mistake in found.mistakes for fault in mistake.faults]


def _candidates(
    reference: Reference, found: Diagnosis, line: Line, sheet: Sheet
) -> Iterator[tuple[Number, Sequence[str]]]:
    """Each factor that is worth trying, with the ids of the values that must then be right.

    One entry can be made right by any factor, so a factor that is taken from the written vector
    must fit all of its entries.
    """
    yield -ONE, ()
    free = line.expr
    assert isinstance(free, FreeFactor)
    if not free.any_length or not all(id in found.plain.by_id for id in free.entries):
        return
    in_key: list[Any] = [reference.exercise.key.by_id[id].result for id in free.entries]
    due: list[Any] = [found.plain.by_id[id].expected.value for id in free.entries]
    if length := sqrt(Number(sum(entry * entry for entry in due))):
        yield from ((bounded(each / length), ()) for each in (ONE, -ONE))
    written: list[Any] = [id in sheet.answers and sheet.answers[id].value for id in free.entries]
    if not all(isinstance(entry, Number) for entry in written):
        return
    largest = max(written, key=abs)
    unit = reference.exercise.precision.unit(largest)
    if largest.denominator == 1 or abs(largest) >= LEAST_UNITS * unit:
        for entry in dict.fromkeys(own[written.index(largest)] for own in (in_key, due)):
            if sign(entry) and largest:
                yield bounded(largest / entry), free.entries


@lru_cache(maxsize=32)  # half of a class takes the other sign
def _with_factor(reference: Reference, id: str, factor: Number) -> Reference | None:
    exercise = reference.exercise
    try:
        return Reference(replace(exercise, chosen={**(exercise.chosen or {}), id: factor}))
    except UnsolvableError:
        return None

"""Whether a sheet shows too little sound calculation to have been worked by hand."""

from collections.abc import Iterable, Iterator

from grader.engine.events import Sort
from grader.engine.expressions import Given
from grader.marking.credit import Loss, Tally, is_trivial
from grader.marking.paths import Path
from grader.marking.reference import Reference
from grader.marking.score import Score
from grader.marking.verdicts import Judgement, Verdict

LEAST_FAILURES = 4


def looks_invented(score: Score, reference: Reference, path: Path, *, lone_slip: bool) -> bool:
    if not path.faults and not path.rules:
        return not score.items  # nothing but copies, each within the rounding
    core = [s.name for s in reference.exercise.model.skills if s.core and s.name in reference.due]
    one_value = lone_slip and len(path.faults) == 1 and score.is_complete(path.faults)
    if not (one_value and score.steps >= reference.steps) and _nothing_real(score, reference, core):
        return True
    if lone_slip:
        return False
    if len(path.faults) > 1 and not any(map(_uses_the_givens, _earned(score, score.tallies))):
        return True
    # Some wrong rules fit a sheet of zeros whole, but none fits zeros and ones by mere luck.
    if _has_only(path, {0, 1} if len(path.faults) > 1 else {0}):
        return True
    counts = [_failed_and_sound([score.tallies[name]]) for name in core or reference.due]
    failed, sound = _failed_and_sound(score.tallies.values(), numbers_only=True)
    # Where a core skill shows nothing at all, two failures are enough to doubt the rest.
    one_is_absent = len(counts) > 1 and not all(good for _, good in counts)
    if one_is_absent and path.rules and failed >= 2:
        return True
    least = 2 if one_is_absent else LEAST_FAILURES
    return failed >= max(LEAST_FAILURES, 2 * sound) or any(
        bad >= max(least if good else LEAST_FAILURES, good) for bad, good in counts
    )


def _has_only(path: Path, values: set[int]) -> bool:
    numbers = [j.written for j in path.judgements if j.line.cell.kind.is_number]
    return {*numbers} <= {None, *values} and len(numbers) - numbers.count(None) >= LEAST_FAILURES


def _nothing_real(score: Score, reference: Reference, core: list[str]) -> bool:
    """Whether all that earned credit was a matter of zeros, where the key calculates."""
    asked = (j for j in reference.judgements if j.scored and j.line.cell.kind.skill in core)
    return not any(map(_is_real, _earned(score, core))) and any(map(_is_real, asked))


def _earned(score: Score, skills: Iterable[str]) -> Iterator[Judgement]:
    return (each for name in skills for each in score.tallies[name].earned)


def _uses_the_givens(judgement: Judgement) -> bool:
    """As opposed to following from invented numbers alone, such as their sum."""
    if judgement.line.cell.kind.sort is Sort.DECISION:
        return False
    nodes = judgement.line.expr.nodes()
    return judgement.verdict is Verdict.CORRECT or any(
        type(node) is Given and node.symbol for node in nodes
    )


def _is_real(judgement: Judgement) -> bool:
    written, expected = judgement.written, judgement.expected
    if not (judgement.line.cell.kind.is_number and written) or is_trivial(expected):
        return False
    # On a sheet of ones, 1/1 and 1·1 follow without any work.
    return not (expected.tainted and any(each.value == written for each in expected.operands))


def _failed_and_sound(tallies: Iterable[Tally], *, numbers_only: bool = False) -> tuple[int, int]:
    """Among the written values. One that only happens to equal the key is no sign of work."""
    failed = sound = 0
    for tally in tallies:
        for loss, judgement in (*tally.lost, *((None, each) for each in tally.earned)):
            if not judgement.scored or (numbers_only and not judgement.line.cell.kind.is_number):
                continue
            if (
                loss is Loss.ZEROS
                or judgement.verdict is Verdict.WRONG
                or judgement.only_equals_key
            ):
                failed += 1
            elif loss is None:
                sound += 1
    return failed, sound

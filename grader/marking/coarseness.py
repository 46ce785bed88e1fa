"""A sheet that is rounded throughout to fewer digits than asked."""

from dataclasses import replace

from grader.engine.events import Sort
from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.marking.paths import Path, best_path
from grader.marking.reference import Reference

FEWEST_DIGITS = 2
# One value in ten may show more digits, as a slip or a moment's care would.
LONGER_ONE_IN = 10


def at_own_precision(reference: Reference, path: Path) -> Path | None:
    """The sheet marked at the precision that it keeps, if that explains any wrong value."""
    task = path.judge.task
    if path.judge.tolerance.exact or not path.judge.wrong:
        return None
    own = _kept_precision(path, task.precision)
    if own is None or not any(
        _is_close(own, wrong.written, wrong.expected.value) for wrong in path.judge.wrong
    ):
        return None
    coarse = best_path(reference, task._replace(precision=own))
    return coarse if len(coarse.judge.wrong) < len(path.judge.wrong) else None


def _kept_precision(path: Path, asked: Precision) -> Precision | None:
    shown = sorted(
        digits
        for judgement in path.judgements
        if judgement.line.cell.kind.sort is Sort.NUMBER
        and isinstance(judgement.written, Number)
        and not judgement.copy
        and (digits := asked.digits_in(judgement.written)) is not None
    )
    if not shown:
        return None
    digits = max(FEWEST_DIGITS, shown[-1 - len(shown) // LONGER_ONE_IN])
    return replace(asked, digits=digits) if digits < asked.digits else None


def _is_close(precision: Precision, written: object, right: object) -> bool:
    return (
        isinstance(written, Number)
        and isinstance(right, Number)
        and precision.close(written, right)
    )

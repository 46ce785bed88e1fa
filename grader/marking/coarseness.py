"""A sheet that is rounded throughout to fewer digits than asked."""

from dataclasses import replace

from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.marking.paths import Path

FEWEST_DIGITS = 2
# One value in ten may show more digits, as a slip or a moment's care would.
LONGER_ONE_IN = 10


def own_precision(path: Path) -> Precision | None:
    """The precision that the sheet keeps, if it is coarser than asked and has cost any digit."""
    asked = path.judge.task.precision
    if path.judge.tolerance.exact:
        return None
    numbers = [
        (judgement, judgement.written)
        for judgement in path.judgements
        if judgement.line.cell.kind.is_number
        and isinstance(judgement.written, Number)
        and not judgement.copy
    ]
    shown = sorted(n for _, written in numbers if (n := asked.digits_in(written)) is not None)
    if not shown:
        return None
    own = replace(asked, digits=max(FEWEST_DIGITS, shown[-1 - len(shown) // LONGER_ONE_IN]))
    should_be = (judgement.expected.value for judgement, _ in numbers)
    if own.digits < asked.digits and any(own.round(value) != value for value in should_be):
        return own
    return None

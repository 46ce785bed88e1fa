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
    rounded = [
        (written, judgement.expected.value, digits)
        for judgement in path.judgements
        if judgement.line.cell.kind.is_number
        and isinstance(written := judgement.written, Number)
        and not judgement.copy
        and (digits := asked.digits_in(written)) is not None
        and (written != judgement.expected.value or digits >= asked.digits)  # else it tells nothing
    ]
    shown = sorted(digits for _, _, digits in rounded)
    if not shown:
        return None
    own = replace(asked, digits=max(FEWEST_DIGITS, shown[-1 - len(shown) // LONGER_ONE_IN]))
    # A short slip or two, or the small whole numbers of an invented sheet, show no habit.
    is_shown = shown.count(own.digits) > 2 or any(own.close(n, right) for n, right, _ in rounded)
    return own if own.digits < asked.digits and is_shown else None

"""Significant digits in place of decimals, for an algorithm whose small values matter."""

from collections.abc import Sequence
from typing import Any

from grader.engine.events import Event, Run
from grader.engine.expressions import Sum
from grader.engine.numbers import Number
from grader.engine.precision import Precision

FOR_SMALL_VALUES = Precision(4, significant=True)
# Below the first, three decimals keep only one digit of a value. Below the second they keep none.
ONE_DIGIT, NO_DIGIT = Number(1, 100), Number(1, 1000)
MANY_TIMES = 10


def precision_for(key: Run) -> Precision | None:
    is_needed = any(_loses_digits(key, event) for event in key.events)
    return FOR_SMALL_VALUES if is_needed else None


def _loses_digits(key: Run, event: Event) -> bool:
    """A small term of a sum does no harm, nor does a sum that happens to be near 0."""
    line = event.line
    if type(line.expr) is Sum or not line.cell.kind.is_number:
        return False
    values: Sequence[Any] = key.values
    size = abs(values[line.index])
    sources = (abs(values[each.index]) for each in line.inputs if each.cell.kind.is_number)
    is_magnified = any(0 < each < min(ONE_DIGIT, size / MANY_TIMES) for each in sources)
    return bool(is_magnified or (event.asked and 0 < size < NO_DIGIT))

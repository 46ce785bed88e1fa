"""How much the steps of a run magnify the rounding of earlier values.

Issued variants depend on this measure, so it is in whole numbers, and may not change.
"""

from typing import Any

from grader.engine.events import Line, Run
from grader.engine.numbers import TIE, Number, UndefinedError
from grader.engine.precision import Precision

HARMLESS = Number(8)  # units of the last place
_LEEWAY = Number(5, 4)  # or an example with lucky numbers would have hardly any variants
_WHOLE = 2**16  # one unit of the last place that is asked
_NUDGE = Number(1, 2**20)  # of that unit
# In a long run, later roundings share the entries of earlier ones, which keeps the time linear.
_MOST_SOURCES = 32


def magnification(run: Run, precision: Precision) -> Number:
    """By how many units of its last place a value can be off, if each rounding is off by one.

    Each rounding is followed apart through the slopes of the later lines, so errors that cancel
    do not count. It is 0 for a run in which nothing is rounded.
    """
    values: list[Any] = list(run.values)
    errors: dict[int, dict[int, int]] = {}  # of each line, by the rounding that caused them
    roundings = worst = 0
    for event in run.events:
        line, value = event.line, event.result
        if not (line.cell.kind.is_number and isinstance(value, Number) and abs(value) > TIE):
            continue
        own: dict[int, int] = {}
        for earlier in line.inputs:
            if earlier.index in errors:
                slope = _slope(line, earlier, values, precision)
                for source, error in errors[earlier.index].items():
                    own[source] = own.get(source, 0) + slope * error // _WHOLE
        if line.expr.parts and precision.round(value) != value:
            source = roundings % _MOST_SOURCES
            own[source] = own.get(source, 0) + _WHOLE
            roundings += 1
        if own:
            errors[line.index] = own
            worst = max(worst, sum(map(abs, own.values())))
    return Number(worst, _WHOLE)


def most_allowed(of_example: Number) -> Number:
    """The greatest magnification that is fair in a variant."""
    return _LEEWAY * max(of_example, HARMLESS)


def _slope(line: Line, earlier: Line, values: list[Any], precision: Precision) -> int:
    """How far the line moves if the earlier one moves by a unit."""
    value, old = values[line.index], values[earlier.index]
    values[earlier.index] = old + _NUDGE * precision.unit(old)
    try:
        change = line.expr.evaluate(values) - value
    except UndefinedError:  # the value lies on the edge of a function's domain
        change = 0
    values[earlier.index] = old
    return int(_WHOLE * change / (_NUDGE * precision.unit(value)))

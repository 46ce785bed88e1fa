"""Advice on a step that magnifies the rounding of the values that it starts from."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from grader.advice import Advice
from grader.advice.naming import quantity_name, value_name
from grader.engine.decisions import Span
from grader.engine.events import Event
from grader.engine.numbers import TIE, Number, UndefinedError
from grader.engine.prose import Shown, Text
from grader.marking.ranges import hull, range_of, unrounded
from grader.marking.rounding import WIDEST_RANGE
from grader.specs.exercise import Exercise


class _Spread(NamedTuple):
    """What right work may give for a value. `units` is its width, in the last place asked."""

    units: Number
    event: Event
    span: Span
    source: Event  # the rounded value that widens it the most


def about_rounding(exercise: Exercise) -> Iterator[Advice]:
    wide = [spread for spread in _spreads(exercise) if spread.units > WIDEST_RANGE]
    if not wide:
        return
    worst = max(wide, key=lambda spread: spread.units)
    text = Text(
        "One step magnifies rounding so much that marking cannot be strict ({place}). Right work"
        " gives from {low} to {high} there, depending on how an earlier value is rounded"
        " ({source}). Choose numbers for which that value needs no rounding. If the data are large,"
        " as years are, use 1, 2, 3 in their place.",
        place=value_name(exercise.form, worst.event),
        low=Shown(worst.span[0]),
        high=Shown(worst.span[1]),
        source=quantity_name(worst.source),
    )
    yield Advice("magnified_rounding", text, [spread.event.id for spread in wide])


def _spreads(exercise: Exercise) -> Iterator[_Spread]:
    """Marking goes on from each written value, so only what one step adds to a range counts."""
    key, precision = exercise.key, exercise.precision
    exact: dict[int, Any] = {index: (value, value) for index, value in enumerate(key.values)}
    rounded: dict[int, Span] = {}
    for event in key.events:
        line, value = event.line, event.result
        if not (line.cell.kind.is_number and isinstance(value, Number) and abs(value) > TIE):
            continue
        if abs(precision.round(value) - value) > TIE:
            rounded[line.index] = hull([value, *precision.short_forms(value)])
        sources = {each.index: rounded[each.index] for each in line.inputs if each.index in rounded}
        if not (event.asked and sources):
            continue
        operands = {each.index: exact[each.index] for each in line.inputs}
        with suppress(UndefinedError):
            span = range_of(line.expr, operands | sources, unrounded)
            widths = {
                index: _width(range_of(line.expr, operands | {index: own}, unrounded))
                for index, own in sources.items()
            }
            source = key.events[max(widths, key=widths.__getitem__)]
            yield _Spread(_width(span) / precision.unit(value), event, span, source)


def _width(span: Span) -> Number:
    return span[1] - span[0]

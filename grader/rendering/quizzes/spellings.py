"""Every way to type an accepted answer, for gaps that compare text."""

from collections.abc import Iterator
from itertools import islice

from grader.engine.decisions import NONE
from grader.engine.expressions import Value
from grader.engine.numbers import TIE, Number, decimal_places, fixed
from grader.engine.precision import Precision
from grader.engine.prose import Shown
from grader.rendering.quizzes.gaps import Gap, Options
from grader.rendering.quizzes.tolerance import Window
from grader.rendering.writer import Writer

MOST_NUMBERS = 50


def can_be_listed(gap: Gap, precision: Precision) -> bool:
    if isinstance(gap.accepted, Options):
        return True
    return not list(islice(_numbers(gap.accepted, precision), MOST_NUMBERS, MOST_NUMBERS + 1))


def spellings(gap: Gap, writer: Writer) -> list[str]:
    """The key's come first."""
    accepted, precision = gap.accepted, writer.exercise.precision
    if isinstance(accepted, Options):
        found = [text for outcome in accepted.right for text in _of_outcome(outcome, writer)]
    else:
        numbers = [accepted.key, *_numbers(accepted, precision)]
        if gap.event.exact and isinstance(exact := gap.event.result, Number):
            numbers += [exact] * (decimal_places(exact) is not None)
        found = [text for number in numbers for text in _of_number(number, precision)]
    return list(dict.fromkeys(found))


def label(outcome: Value, writer: Writer) -> str:
    return str(writer.plain().write(Shown(outcome)))


def _numbers(window: Window, precision: Precision) -> Iterator[Number]:
    """Those in the window that have no more digits than asked."""
    number = precision.round(window.low)
    while number <= window.high:
        if number >= window.low:
            yield number
        # With significant digits the unit shrinks just above −1, −0.1 and so on.
        number += precision.unit(number + abs(number) * TIE)


def _of_number(number: Number, precision: Precision) -> Iterator[str]:
    least = decimal_places(number) or 0
    for places in range(least, max(least, precision.places(number)) + 1):
        digits = fixed(number, places)
        for text in (digits, digits.replace(".", ",")):
            yield from (text, text.replace("-", "−"))


def _of_outcome(outcome: Value, writer: Writer) -> Iterator[str]:
    text = label(outcome, writer)
    if isinstance(outcome, tuple) and outcome:
        members = [label(member, writer) for member in outcome]
        yield from (separator.join(members) for separator in (", ", ",", "; ", ";", " "))
    if outcome == ():
        yield from (label(NONE, writer), "{}")
    yield text.replace("−", "-") if isinstance(outcome, Number) else text
    yield text

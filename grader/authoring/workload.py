"""How much work a run is, how ugly its numbers are, and where its decisions are in doubt."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.engine.decisions import Comparison, Decision, Outcomes, Step
from grader.engine.events import Event, Run
from grader.engine.numbers import TIE, Number, magnitude
from grader.engine.precision import Precision
from grader.engine.ranking import Best, TooManyTiesError

# A decision is close if numbers this many units of the last place apart would turn it.
CLOSE = 2


class Size(NamedTuple):
    """A number's digits before its point, and after it: one more than asked if it is rounded."""

    whole: int
    places: int


def size_of(value: Number, precision: Precision) -> Size:
    places = precision.digits_in(value) if value.denominator != 1 else 0
    whole = magnitude(value) + 1 if abs(value) >= 10 else 1
    return Size(
        whole, precision.digits + 1 if places is None else min(places, precision.digits + 1)
    )


def sizes(run: Run, precision: Precision) -> dict[str, Size]:
    """The greatest of each, by the kind of value."""
    by_kind: dict[str, list[Number]] = {}
    for event in run.events:
        if isinstance(event.result, Number) and (kind := event.line.cell.kind).is_number:
            by_kind.setdefault(kind.name, []).append(event.result)
    return {name: _greatest_size(values, precision) for name, values in by_kind.items()}


def _greatest_size(values: Sequence[Number], precision: Precision) -> Size:
    places = [size_of(each, precision).places for each in values if each.denominator != 1]
    return Size(size_of(max(map(abs, values)), precision).whole, max(places, default=0))


def updates(run: Run) -> int:
    """The steps in which an old value is worked out anew."""
    lines = (event.line for event in run.events if event.line.cell.kind.state)
    return len({line.place for line in lines if line.expr is not line.replaces})


def zeros(run: Run) -> int:
    """A zero saves work in all that follows from it."""
    return sum(event.result == 0 for event in run.events if event.line.expr.parts)


def operations(run: Run) -> int:
    nodes = (node for event in run.events for node in event.line.expr.nodes() if node.parts)
    return sum(max(1, len(node.parts) - 1) for node in nodes)


class Doubt(NamedTuple):
    """A decision that ties, or that rounding could turn, with the outcomes that it may have."""

    event: Event
    outcomes: Outcomes  # none if there are too many to list
    is_a_tie: bool


def doubts(run: Run, precision: Precision) -> Iterator[Doubt]:
    """Ties include those that a rule settles, and each sum that lies on its activation's edge.

    A test of whether two numbers are equal is meant to find them so, and is no tie.
    """

    def within_rounding(number: Number) -> Number:
        return CLOSE * precision.unit(number) / 2

    for event in run.events:
        if not isinstance(decision := event.line.expr, Step | Best):
            continue
        numbers = [part.evaluate(run.values) for part in decision.parts]
        asks_if_equal = isinstance(decision, Comparison) and decision.sign in ("=", "≠")
        is_rounded = any(precision.round(number) != number for number in numbers)
        try:
            if not asks_if_equal and (tied := _rivals(decision, numbers, lambda _: 3 * TIE)):
                yield Doubt(event, tied, is_a_tie=True)
            elif is_rounded and (close := _rivals(decision, numbers, within_rounding)):
                yield Doubt(event, close, is_a_tie=False)
        except TooManyTiesError:
            yield Doubt(event, (), is_a_tie=True)


def decisions_in_doubt(run: Run, precision: Precision) -> int:
    return sum(1 for _ in doubts(run, precision))


def _rivals(
    decision: Decision, numbers: Sequence[Number], margin: Callable[[Number], Number]
) -> Outcomes:
    """The outcomes, if numbers within the margin can turn the decision; or else none."""
    spans = [(n - margin(n), n + margin(n)) for n in numbers]
    if isinstance(decision, Best):
        return decision.possible(spans) if decision.may_turn(spans) else ()
    outcomes = decision.possible(spans)
    return outcomes if len(outcomes) > 1 else ()

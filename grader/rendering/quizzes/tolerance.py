"""What honest rounding can make of each of the key's values.

A quiz cannot see what a student wrote before, so its tolerance must cover the whole way from the
givens. The worst case grows without bound, and would hide slips. Instead the key is worked again
under each steady habit, and a gap accepts from the least of the results to the greatest.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from math import ceil
from typing import Any, NamedTuple

from grader.engine.decisions import Decision, Span
from grader.engine.events import Event, Sort
from grader.engine.expressions import Expr, Value
from grader.engine.numbers import TIE, Number, UndefinedError, bounded, cut, rounded, sign
from grader.engine.precision import Precision
from grader.marking.ranges import hull, range_of, unrounded
from grader.specs.exercise import Exercise


class Window(NamedTuple):
    """The numbers that are accepted. `key` is the right one, rounded as the exercise asks."""

    key: Number
    low: Number
    high: Number


def _half_even(value: Number, unit: Number) -> Number:
    return round(value / unit) * unit


class _Habit:
    """The key's lines, as worked by someone who always goes on from shortened values.

    `on_the_way` is what else they shorten: "nothing", "products", or "brackets" too.
    """

    def __init__(
        self, precision: Precision, shorten: Callable[[Number, Number], Number], on_the_way: str
    ) -> None:
        self._precision, self._shorten = precision, shorten
        self._range = partial(
            range_of,
            rounding=unrounded if on_the_way == "nothing" else self._short,
            rounds_brackets=on_the_way == "brackets",
        )
        self.spans: dict[int, Any] = {}

    def take(self, event: Event) -> None:
        line = event.line
        # Decisions stay the key's, since the quiz has rows for no other way.
        self.spans[line.index] = (event.result, event.result)
        with suppress(UndefinedError):
            if line.cell.kind.sort is Sort.EQUATION:
                ends = zip(*map(self._worked, line.expr.parts), strict=True)
                self.spans[line.index] = tuple(ends)
            elif line.cell.kind.is_number:
                self.spans[line.index] = self._worked(line.expr)

    def outcomes(self, decision: Decision) -> Sequence[Value]:
        try:
            parts = [self._range(part, self.spans) for part in decision.parts]
            return decision.possible(parts)
        except UndefinedError:
            return ()

    def _worked(self, expr: Expr) -> Span:
        return self._short(self._range(expr, self.spans))

    def _short(self, span: Span) -> Span:
        return hull([self._shorten(bounded(end), self._precision.unit(end)) for end in span])


class Tolerance:
    def __init__(self, exercise: Exercise) -> None:
        self._precision = asked = exercise.precision
        self._values = exercise.key.values
        finer = Precision(asked.digits + 1, asked.significant)
        habits = product(
            (asked, finer), (rounded, _half_even, cut), ("nothing", "products", "brackets")
        )
        self._habits = [_Habit(*habit) for habit in habits]
        for habit, event in product(self._habits, exercise.key.events):
            habit.take(event)

    def number(self, event: Event) -> Window:
        assert isinstance(event.result, Number)
        ends = [end for habit in self._habits for end in habit.spans[event.line.index]]
        return self._window(event.result, ends)

    def ratio(self, event: Event, position: int, pivot: int) -> Window:
        """One of an equation's coefficients, divided by another."""
        exact: Any = event.result
        sides = [side for habit in self._habits for side in habit.spans[event.line.index]]
        sides += zip(*map(self._precision.short_forms, exact), strict=True)  # shortened only here
        ratios = [side[position] / side[pivot] for side in sides if side[pivot]]
        return self._window(exact[position] / exact[pivot], ratios)

    def outcomes(self, decision: Decision) -> list[Value]:
        """The key's outcome, then those that tie with it, or that rounding leads to."""
        others = (outcome for habit in self._habits for outcome in habit.outcomes(decision))
        return list(dict.fromkeys([*decision.outcomes(self._values), *others]))

    def _window(self, right: Number, others: Sequence[Number]) -> Window:
        ends = [end for value in (right, *others) for end in self._written(value)]
        return Window(self._precision.round(right), *hull(ends))

    def _written(self, value: Number) -> Iterator[Number]:
        """Rounded, cut off, and with any number of further digits."""
        short, unit = self._precision.round(value), self._precision.unit(value)
        yield short
        if abs(short - value) > TIE:
            tenth = unit / 10
            yield from (cut(value, unit), sign(value) * ceil(abs(value) / tenth) * tenth)

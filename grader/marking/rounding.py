"""Whether honest rounding explains a written value.

People round half up, half to even, or cut off; go on from the short value or the calculator's;
and round products on the way. A value is accepted when it is less than one unit of the asked
place from the range that those habits give. Each written value pins the range down again, to
what its own digits allow, so ranges do not accumulate.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from operator import attrgetter
from typing import Any, TypeVar

from grader.engine.decisions import Decision, Span
from grader.engine.events import Line, Sort
from grader.engine.expressions import Expr, Value
from grader.engine.freedom import FreeFactor
from grader.engine.numbers import ONE, Number, UndefinedError, bounded, cut, rounded
from grader.engine.precision import Precision
from grader.marking.ranges import MOST_CHANGE, Rounding, hull, range_of, unrounded
from grader.marking.readings import Reading
from grader.marking.task import Task

# Over several unwritten steps the worst case grows far beyond anything that a person does.
# There, a value must also lie within this many units of about what steady habits give.
STEADY_HABIT_MARGIN = 3
# Hidden digits that are magnified, as those of a slope are by a year, allow almost any value. In a
# range of more units than this, a value must follow from the written digits or the calculator's.
# After a mistake the calculator's digits are not known, so it may be off by a third.
WIDEST_RANGE = 100

# Round or cut, with products shortened too or not. The last two keep the calculator's digits, and
# take those that a written value hides to be the least possible, and the greatest.
_HABITS = (*product((rounded, cut), (False, True)), *[(lambda value, _: value, False)] * 2)

Worked = TypeVar("Worked")


class Tolerance:
    """Ranges for one pass over a sheet, worked out only when a value is not plainly right."""

    def __init__(self, task: Task) -> None:
        self.precision = task.precision
        self._precision_at = task.precision_at
        self.exact = task.whole_numbers and not task.precision.significant  # nothing to round
        self.unsteady: set[Reading] = set()  # options that only an unsteady habit could explain
        self._key = task.exercise.key
        self._answers = task.sheet.answers
        # A sum of rounded products has no further digits, unless they vary in length.
        self._may_hide_digits = task.long_givens or task.precision.significant
        self._spans: dict[Reading, Span] = {}
        self._steady: dict[Reading, Sequence[Number]] = {}
        self._calculated: dict[Reading, Any] = {}

    def accepts(self, option: Reading, written: Number) -> bool:
        """Whether a believable way of rounding leads from the option's operands to `written`."""
        precision = self._precision_at(option.line)
        if precision.close(written, option.value):
            return True
        if self.exact:
            return False
        low, high = self._range(option, _any_way(precision))
        if not _near(written, (low, high), precision):
            return False
        ways: Sequence[Span] = ()
        if _rests_on_unwritten_steps(option):
            ways = [self._by_steady_habits(option)]
        elif not option.tainted and high - low > _widest(option, precision):
            ways = self._by_written_or_all_digits(option)
        is_unsteady = ways and not any(
            _near(written, way, precision, STEADY_HABIT_MARGIN) for way in ways
        )
        if is_unsteady or (option.tainted and _is_another_number(written, option.value, precision)):
            self.unsteady.add(option)
            return False
        return True

    def _by_steady_habits(self, option: Reading) -> Span:
        results = _bottom_up(option, self._steady, attrgetter("operands"), self._steady_results)
        low, high = hull([option.value, *results])
        slack = (high - low) / 2  # nobody is quite steady
        return low - slack, high + slack

    def _by_written_or_all_digits(self, option: Reading) -> Sequence[Span]:
        """The range without the digits that written operands hide, and the calculator's value."""
        assert option.expr is not None
        written = (each for each in option.operands if each.basis and each.line.cell.kind.is_number)
        spans = self._operand_spans(option) | {n.line.index: (n.value, n.value) for n in written}
        calculated = _bottom_up(option, self._calculated, _sources, self._with_all_digits)
        rounding = _any_way(self._precision_at(option.line))
        return range_of(option.expr, spans, rounding), (calculated, calculated)

    def _with_all_digits(self, reading: Reading) -> Any:
        """The value in a calculator that has rounded nothing."""
        worked = reading.basis or reading
        if worked.expr is None or not reading.line.cell.kind.is_number:
            return reading.value
        with suppress(UndefinedError):
            operands = {each.line.index: self._calculated[each] for each in worked.operands}
            return bounded(worked.expr.evaluate(operands))
        return reading.value

    def outcomes(self, option: Reading) -> Sequence[Value]:
        """What a decision may be, when its operands may have more digits than were written."""
        decision = option.expr
        if self.exact or not isinstance(decision, Decision):
            return ()
        spans = self._operand_spans(option)
        try:
            return decision.possible([range_of(part, spans, unrounded) for part in decision.parts])
        except UndefinedError:
            return ()

    def allows_equation(self, option: Reading, written: Sequence[Number]) -> bool:
        """Whether `written` is the option's equation, up to a factor and to rounding."""
        if self.is_multiple(option.line, written, [(entry, entry) for entry in option.value]):
            return True
        return not self.exact and self.is_multiple(
            option.line, written, self._coefficient_ranges(option)
        )

    def _coefficient_ranges(self, option: Reading) -> Sequence[Span]:
        if option.expr is not None:
            operands = self._operand_spans(option)
            rounding = _any_way(self._precision_at(option.line))
            with suppress(UndefinedError):
                return [range_of(part, operands, rounding) for part in option.expr.parts]
        return [(entry, entry) for entry in option.value]

    def is_multiple(self, line: Line, written: Sequence[Number], spans: Sequence[Span]) -> bool:
        if len(written) != len(spans):
            return False
        if not any(written):
            return all(low <= 0 <= high for low, high in spans)
        return any(
            _is_scaled(written, spans, entry / end, self._precision_at(line))
            for entry, span in zip(written, spans, strict=True)
            for end in span
            if entry and end
        )

    def _operand_spans(self, reading: Reading) -> dict[int, Span]:
        return {operand.line.index: self._span_of(operand) for operand in reading.operands}

    def _span_of(self, reading: Reading) -> Span:
        return self._spans.get(reading) or _bottom_up(reading, self._spans, _sources, self._span)

    def _range(self, option: Reading, rounding: Rounding) -> Span:
        if option.expr is None:
            return option.value, option.value
        try:
            low, high = range_of(option.expr, self._operand_spans(option), rounding)
            return bounded(low), bounded(high)
        except UndefinedError:
            return option.value, option.value

    def _span(self, reading: Reading) -> Any:
        """Where the number lies that the student went on from."""
        value = reading.value
        if reading.line.cell.kind.sort is Sort.EQUATION and not self.exact:
            return self._equation_span(reading)
        if isinstance(reading.line.expr, FreeFactor):
            return self._factor_span(value, reading.line.expr)
        if self.exact or not reading.line.cell.kind.is_number:
            return value, value
        precision = self._precision_at(reading.line)
        rounding = _any_way(precision)
        if reading.basis is None:
            return rounding(self._range(reading, rounding))
        low, high = _digits_allow(value, precision)
        least, most = self._range(reading.basis, rounding if self._may_hide_digits else unrounded)
        if reading.assumes:
            # A wrong value may hide any digits, unless it is short where the right one is exact.
            is_short = (value / (10 * precision.unit(value))).denominator == 1
            is_exact = is_short and least == most == precision.round(least)
            return (value, value) if is_exact else (low, high)
        known = self._key.by_id.get(reading.line.id)
        if known and isinstance(known.result, Number) and low <= known.result <= high:
            least, most = min(least, known.result), max(most, known.result)
        hidden = [max(low, least), min(high, most)] if least <= high and low <= most else []
        # Nobody who writes 0.0087, where two decimals are asked, goes on from 0.00.
        answer = self._answers.get(reading.line.id)
        has_more_digits = answer and (answer.places or 0) > precision.places(value)
        keeps_them = has_more_digits and abs(value) < 10 * precision.unit(value)
        shortened = (value,) if keeps_them else rounding((value, value))
        return hull([*hidden, *shortened, reading.basis.value])

    def _factor_span(self, factor: Number, free: FreeFactor) -> Span:
        """It was found from the vector's largest entry, and is known only as well as that is."""
        written = (self._answers[id].value for id in free.entries if id in self._answers)
        largest = max((abs(each) for each in written if isinstance(each, Number)), default=ONE)
        error = factor * self.precision.unit(largest) / max(largest, self.precision.unit(largest))
        return hull([factor - error, factor + error])

    def _equation_span(self, reading: Reading) -> Any:
        """The least coefficients, and the greatest."""
        precision = self._precision_at(reading.line)
        if reading.basis is None:
            spans = [_shortened(precision, span) for span in self._coefficient_ranges(reading)]
        else:
            exact = self._exact_coefficients(reading.value, reading.basis)
            spans = [
                (entry, entry) if position in exact else _digits_allow(entry, precision)
                for position, entry in enumerate(reading.value)
            ]
        return tuple(zip(*spans, strict=True))

    def _exact_coefficients(self, written: Sequence[Number], basis: Reading) -> Collection[int]:
        """The positions of those that had nothing to round, if all were written to one scale."""
        ranges = enumerate(self._coefficient_ranges(basis))
        exact = {i: low for i, (low, high) in ranges if low == high and i < len(written)}
        factors = [written[i] / entry for i, entry in exact.items() if entry]
        return exact if len(set(factors)) == 1 and (len(factors) > 1 or factors[0] == 1) else ()

    def _steady_results(self, reading: Reading) -> Sequence[Number]:
        """The value under each steady habit."""
        if not reading.line.cell.kind.is_number:
            return [reading.value] * len(_HABITS)
        if reading.expr is None:
            return [reading.value] * (len(_HABITS) - 2) + list(self._span_of(reading))
        return [
            self._by_habit(reading, reading.expr, index, *habit)
            for index, habit in enumerate(_HABITS)
        ]

    def _by_habit(
        self,
        reading: Reading,
        expr: Expr,
        habit: int,
        shorten: Callable[[Number, Number], Number],
        on_the_way: bool,
    ) -> Number:
        def rounding(span: Span) -> Span:
            middle = (span[0] + span[1]) / 2
            short = shorten(middle, self.precision.unit(middle))
            return short, short

        points = {op.line.index: (self._steady[op][habit],) * 2 for op in reading.operands}
        try:
            return rounding(range_of(expr, points, rounding if on_the_way else unrounded))[0]
        except UndefinedError:
            value: Number = reading.value
            return value


def _near(written: Number, span: Span, precision: Precision, units: int = 1) -> bool:
    low, high = span
    return low - units * precision.unit(low) < written < high + units * precision.unit(high)


def _widest(option: Reading, precision: Precision) -> Number:
    """With significant digits, a small difference is only as precise as its large operands."""
    numbers = (each.value for each in (option, *option.operands) if each.line.cell.kind.is_number)
    return WIDEST_RANGE * max(map(precision.unit, numbers))


def _is_another_number(written: Number, due: Number, precision: Precision) -> bool:
    """Wrong operands can make a system nearly singular, and then its range holds anything."""
    gap = abs(written - due)
    return bool(due) and gap > max(MOST_CHANGE * abs(due), WIDEST_RANGE * precision.unit(due))


def _is_scaled(
    written: Sequence[Number], spans: Sequence[Span], factor: Number, precision: Precision
) -> bool:
    # An equation scaled down until its numbers vanish in the rounding says nothing.
    largest = max(map(abs, written))
    scale = 1 / largest if largest < 1 and abs(factor) < 1 else 1
    return all(
        _near(entry * scale, hull([low * factor * scale, high * factor * scale]), precision)
        for entry, (low, high) in zip(written, spans, strict=True)
    )


def _any_way(precision: Precision) -> Rounding:
    return partial(_shortened, precision)


def _shortened(precision: Precision, span: Span) -> Span:
    """The span, widened to hold its ends rounded or cut off."""
    ends = list(span)
    for end in span if span[0] != span[1] else span[:1]:
        ends += precision.short_forms(end)
    return hull(ends)


def _digits_allow(written: Number, precision: Precision) -> Span:
    """The numbers that round, or are cut off, to `written`."""
    unit = precision.unit(written)
    below, above = (unit / 2 if written > 0 else unit), (unit / 2 if written < 0 else unit)
    return written - below, written + above


def _sources(reading: Reading) -> Sequence[Reading]:
    return (reading.basis or reading).operands


def _rests_on_unwritten_steps(option: Reading) -> bool:
    waiting, seen = list(option.operands), set()
    while waiting:
        reading = waiting.pop()
        if reading.expr is not None and reading not in seen:
            is_correction = reading.line.index in reading.assumes  # of one wrong or missing value
            if reading.line.place != option.line.place and reading.expr.parts and not is_correction:
                return True
            seen.add(reading)
            waiting += reading.operands
    return False


def _bottom_up(
    top: Reading,
    known: dict[Reading, Worked],
    sources: Callable[[Reading], Sequence[Reading]],
    work: Callable[[Reading], Worked],
) -> Worked:
    """Fill `known` for a reading and all that it rests on. A long sheet is too deep to recurse."""
    waiting = [top]
    while top not in known:
        reading = waiting[-1]
        if unknown := [source for source in sources(reading) if source not in known]:
            waiting += unknown
        elif waiting.pop() not in known:
            known[reading] = work(reading)
    return known[top]

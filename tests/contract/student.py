"""A simulated student for any model: it runs the procedure, with its own habits and slips.

It shares the procedure with the product, but none of the marking. The models' own tests check
the procedures against independent calculations.
"""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from grader.engine.decisions import Decision, Step
from grader.engine.events import Line, Sort, spelled
from grader.engine.expressions import Call, Given, Power, Product, Quotient
from grader.engine.numbers import Number, bounded
from grader.engine.tape import Tape


@dataclass(frozen=True)
class Habit:
    mode: str = "half_up"  # or half_even, or cut
    goes_on_from_short: bool = False
    rounds_on_the_way: bool = False
    extra_places: int = 0


HABITS = [
    Habit(mode, short, on_the_way, extra)
    for mode in ("half_up", "half_even", "cut")
    for short, on_the_way in ((False, False), (True, False), (True, True))
    for extra in (0, 1)
]


@dataclass
class Student:
    """`slips` maps an id to a function from the right value and its line to what is written."""

    exercise: object
    habit: Habit | None = None
    slips: dict = field(default_factory=dict)
    carries: bool = True
    rules: tuple = ()
    precision: object = None  # if it is not the exercise's
    values: list = field(default_factory=list)
    lines: dict = field(default_factory=dict)
    answers: dict = field(default_factory=dict)

    def work(self):
        self.exercise.under(self.rules).run(Tape(self))
        return self

    def take(self, line):
        right = self._evaluate(line.expr)
        # Nobody rounds a string of digits, such as 01101.
        written = self._short(right) if self.habit and not line.cell.digits else right
        used = written if self.habit and self.habit.goes_on_from_short else right
        if line.id in self.slips:
            written = self.slips[line.id](written, line)
            used = written if self.carries else used
        self.values.append(used)
        self.lines[line.id] = line
        if self.exercise.asks_line(line):
            self.answers[line.id] = spelled(written, exact=False)

    def branch(self, line):
        self.take(line)
        return self.values[-1]

    def goes_beyond(self, place):
        return False

    def _evaluate(self, expr):
        if self.habit and self.habit.rounds_on_the_way and not isinstance(expr, Decision):
            expr = self._with_short_parts(expr)
        value = expr.evaluate(self.values)
        return bounded(value) if isinstance(value, Number) else value

    def _with_short_parts(self, expr):
        swaps = {}
        for part in expr.parts:
            swaps[part] = inner = self._with_short_parts(part)
            if type(part) in (Product, Quotient, Power, Call):
                swaps[part] = Given(self._short(inner.evaluate(self.values)))
        return expr if type(expr) is Line else expr.replacing(swaps)

    def _short(self, value):
        if not isinstance(value, Number):
            return tuple(map(self._short, value)) if isinstance(value, tuple) else value
        precision, exact = (
            self.precision or self.exercise.precision,
            Fraction(int(value.numerator), int(value.denominator)),
        )
        places = precision.digits + self.habit.extra_places
        if precision.significant and value:
            places -= 1 + (Decimal(exact.numerator) / exact.denominator).adjusted()
        units = abs(exact) * Fraction(10) ** places
        rounders = {
            "half_even": round,
            # A calculator shows 0.25 for 0.24999…9.
            "cut": lambda x: math.floor(x + Fraction(1, 10**20)),
            "half_up": lambda x: math.floor(x + Fraction(1, 2)),
        }
        short = rounders[self.habit.mode](units) * Fraction(10) ** -places
        return Number(short if value > 0 else -short)


def other_value(precision, rng):
    """A slip that no rounding explains: a number well off, or another outcome of a decision."""

    def off(value):
        step = max(Number(rng.randint(1, 3)), abs(value) / 2)
        step = precision.round(
            abs(value) * rng.randint(1, 3) if precision.significant and value else step
        )
        return value + (step if precision.significant else rng.choice((step, -step)))

    def slip(value, line):
        cell = line.cell
        if cell.kind.sort is Sort.EQUATION:
            return (*value[:-1], off(value[-1]))
        if cell.kind.is_number:
            return off(value)
        if cell.is_set:
            changed = {*value} ^ {rng.choice(cell.labels)} or {*cell.labels}
            return tuple(label for label in cell.labels if label in changed)
        outcomes = (
            line.expr.levels
            if isinstance(line.expr, Step)
            else getattr(line.expr, "labels", cell.labels)
        )
        return rng.choice([each for each in outcomes if each != value] or [value])

    return slip

"""The ways in which honest people round."""

import functools
import itertools
import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

MODES = ("half_up", "half_even", "cut")

# What the student goes on from. "step" is the calculator's value within a step, but the written
# weights at the start of the next; "mixed" is either, chosen afresh at every use.
CARRIES = ("short", "calculator", "step", "mixed")

# The order in which a correction's factors are multiplied, each partial product being rounded.
ORDERS = {
    "rate_first": ("rate", "error", "slope", "input"),
    "slope_first": ("error", "slope", "rate", "input"),
    "input_first": ("error", "input", "slope", "rate"),
    "error_last": ("rate", "input", "slope", "error"),
}

# "whole" rounds each finished product, such as w·x and η·e·x, but no partial one.
PRODUCTS = ("exact", "whole", *ORDERS)


@dataclass(frozen=True)
class Habit:
    mode: str = "half_up"
    carry: str = "calculator"
    products: str = "exact"
    extra_places: int = 0  # more digits than asked, or fewer if negative


HONEST_HABITS = tuple(
    itertools.starmap(Habit, itertools.product(MODES, CARRIES, PRODUCTS, (0, 1, 2)))
)


class Rounder:
    """A habit, applied at a task's precision."""

    def __init__(self, task, habit):
        self.task = task
        self.habit = habit

    def unit(self, value):
        """One in the last place that the student writes of this value."""
        places = self.task.decimals
        if self.task.significant and value:
            places = self.task.significant - 1 - _decimal(value).adjusted()
        return _unit(places + self.habit.extra_places)

    def short(self, value):
        unit = self.unit(value)
        if unit.numerator == 1 and unit.denominator % value.denominator == 0:
            return Fraction(value)  # short already, as most values are
        units = abs(value) / unit
        if self.habit.mode == "half_even":
            whole = round(units)
        else:
            whole = math.floor(units if self.habit.mode == "cut" else units + Fraction(1, 2))
        return unit * (whole if value > 0 else -whole)

    def term(self, value):
        """A finished product, as it goes into a sum."""
        return value if self.habit.products == "exact" else self.short(value)

    def correction(self, factors):
        """The product of `factors`, a dict with some of the names in ORDERS."""
        if self.habit.products not in ORDERS:
            return self.term(math.prod(factors.values()))
        # The slope is itself a product, so it is rounded before it is used.
        product, *rest = (
            self.short(factors[name]) if name == "slope" else factors[name]
            for name in ORDERS[self.habit.products]
            if name in factors
        )
        for factor in rest:
            product = self.short(product * factor)
        return product


def as_text(value):
    """A label, or a terminating decimal without trailing zeros."""
    return value if isinstance(value, str) else f"{_decimal(value):f}"


@functools.cache
def _unit(places):
    return Fraction(10) ** -places


def _decimal(value):
    return Decimal(value.numerator) / value.denominator

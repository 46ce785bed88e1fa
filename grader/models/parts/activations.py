"""Activation functions, their derivatives, and how a sheet states them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from grader.engine.expressions import EXP, SIGN, TANH, Call, Expr, Extreme, Symbol, constant
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Formula, Text
from grader.models.model import WrongRule

AtZero: TypeAlias = Literal["low", "high", "zero"]
Levels: TypeAlias = tuple[Number, Number, Number]  # the output above zero, at zero, and below

_1, _2 = constant(1), constant(2)


class Activation(NamedTuple):
    output: Callable[[Expr], Expr]
    slope: Callable[[Expr, Expr], Expr]  # f′, from the sum s and the output y
    lowest: int | None = None  # where the outputs lie between this and 1


SMOOTH: Mapping[str, Activation] = {
    "sigmoid": Activation(lambda s: _1 / (_1 + Call(EXP, -s)), lambda s, y: y * (_1 - y), 0),
    "bipolar_sigmoid": Activation(
        lambda s: _2 / (_1 + Call(EXP, -s)) - _1, lambda s, y: (_1 - y**2) / _2, -1
    ),
    "tanh": Activation(lambda s: Call(TANH, s), lambda s, y: _1 - y**2, -1),
    "relu": Activation(
        lambda s: Extreme((constant(0), s), greatest=True), lambda s, y: Call(SIGN, y)
    ),
    "square": Activation(lambda s: s**2, lambda s, y: _2 * s),
    "cube": Activation(lambda s: s**3, lambda s, y: constant(3) * s**2),
}
STEPS: Mapping[str, Number] = {"bipolar": -ONE, "unipolar": ZERO}  # each with its low output


def step_levels(activation: str, at_zero: AtZero) -> Levels:
    low = STEPS[activation]
    return ONE, {"low": low, "high": ONE, "zero": ZERO}[at_zero], low


def step_cases(
    s: Symbol, y: Symbol, levels: Levels, width: Number = ZERO, pivot: Symbol | None = None
) -> list[Text]:
    """y = 1 if s > 0, and so on. With a `pivot`, s is compared with that instead."""
    high, middle, low = levels
    above, below = (pivot, pivot) if pivot else (width, -width)
    cases = [(high, Formula(s, "≥" if middle == high else ">", above))]
    if middle == low:
        cases.append((low, Formula(s, "≤", above)))
    else:
        if middle != high:
            band = Formula(below, "≤", s, "≤", above) if width else Formula(s, "=", above)
            cases.append((middle, band))
        cases.append((low, Formula(s, "<", below)))
    return [
        Text("{value} if {condition}", value=Formula(y, "=", level), condition=condition)
        for level, condition in cases
    ]


def other_outputs_at_zero(levels: Levels) -> Iterator[WrongRule]:
    """For a procedure with the attribute `levels`."""
    high, middle, low = levels
    for other in (high, low):
        if other != middle:
            description = Text(
                "exactly at the threshold the output was taken as {used}, but this exercise has "
                "{right}",
                used=other,
                right=middle,
            )
            changes = {"levels": (high, other, low)}
            yield WrongRule("at_zero", "output", description, changes, needs_a_tie=True)


def other_rules_at_zero(right: str, rules: Iterable[str]) -> list[WrongRule]:
    """For a procedure with the attribute `at_zero`, which holds one of these `rules`."""
    description = Text("the other output was taken exactly at the threshold")
    others = [rule for rule in rules if rule != right]
    return [
        WrongRule("at_zero", "output", description, {"at_zero": rule}, needs_a_tie=True)
        for rule in others
    ]

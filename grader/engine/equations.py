"""Equations of at most the second degree, such as a decision boundary."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any, TypeAlias

from grader.engine.expressions import Expr, Operation, Symbol, Values
from grader.engine.numbers import Number

# The unknowns that a coefficient multiplies: (x₁, x₂), (x₁,), or none for the constant.
Monomial: TypeAlias = tuple[Symbol, ...]


def monomials(unknowns: Sequence[Symbol], degree: int = 1) -> tuple[Monomial, ...]:
    """In the order of an equation's coefficients: x₁², x₁x₂, x₂², x₁, x₂, 1."""
    return tuple(
        monomial
        for power in range(degree, -1, -1)
        for monomial in combinations_with_replacement(unknowns, power)
    )


class Equation(Operation):
    """A polynomial that is set to 0. Its value is its coefficients, right up to a factor."""

    __slots__ = ()

    def evaluate(self, values: Values) -> tuple[Number, ...]:
        return tuple(part.evaluate(values) for part in self.parts)


class Coefficient(Operation):
    """One coefficient of an earlier equation, as it was written."""

    __slots__ = ("position", "symbol")

    def __init__(self, equation: Expr, position: int, symbol: Symbol) -> None:
        self.parts = (equation,)
        self.position = position
        self.symbol = symbol

    def evaluate(self, values: Values) -> Any:
        return self.parts[0].evaluate(values)[self.position]

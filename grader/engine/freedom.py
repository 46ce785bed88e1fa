"""Where the work leaves a student free: a vector's sign or length, and the formula for a value."""

from collections.abc import Sequence
from typing import Any

from grader.engine.expressions import Expr, Operation, Values
from grader.engine.numbers import ONE, Number


class FreeFactor(Expr):
    """The factor by which a student's vector differs from the key's. In the key it is 1.

    It may be −1, or with `any_length` any number but 0. Nobody writes it down, so marking finds it
    from the work. `entries` has the ids of the vector's entries.
    """

    __slots__ = ("any_length", "entries")

    def __init__(self, entries: Sequence[str], *, any_length: bool) -> None:
        self.entries = entries
        self.any_length = any_length

    def evaluate(self, values: Values) -> Number:
        return ONE


class OneOf(Operation):
    """Several equal formulas, for a value that students may `also` reach by any of them."""

    __slots__ = ()

    def evaluate(self, values: Values) -> Any:
        return self.parts[0].evaluate(values)


def formulas_in(also: Expr) -> Sequence[Expr]:
    return also.parts if type(also) is OneOf else (also,)

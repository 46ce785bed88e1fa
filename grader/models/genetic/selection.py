"""The decisions of selection: an individual's rank, and where the roulette wheel stops."""

from collections.abc import Sequence

from grader.engine.decisions import Decision, Grounds, Outcomes, Span
from grader.engine.expressions import Expr, Values
from grader.engine.numbers import TIE, Number


class Roulette(Decision):
    """The number of the first individual whose cumulative share reaches the spin."""

    __slots__ = ()

    def __init__(self, spin: Expr, cumulative: Sequence[Expr]) -> None:
        self.parts = (spin, *cumulative)

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        (spin, _), *ends = spans
        found = []
        for number, (low, high) in enumerate(ends, 1):
            if high + TIE >= spin or number == len(ends):
                found.append(str(number))
            if low + TIE >= spin:
                break
        return tuple(found)

    def grounds(self, values: Values) -> Grounds:
        number, spin = int(self.evaluate(values)), self.parts[0]
        return (
            *((self.parts[number - 1], "<") if number > 1 else ()),
            spin,
            "≤",
            self.parts[number],
        )


class Rank(Decision):
    """The place of the first part among all, from 1 for the least. Equals take their mean place."""

    __slots__ = ()

    def __init__(self, own: Expr, others: Sequence[Expr]) -> None:
        self.parts = (own, *others)

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        """Each lesser part adds two halves, and each equal one adds one."""
        (least, most), *others = spans
        fewest = sum((least > high + TIE) + (least >= high - TIE) for _, high in others)
        greatest = sum((most > low + TIE) + (most >= low - TIE) for low, _ in others)
        return tuple(1 + Number(halves, 2) for halves in range(fewest, greatest + 1))

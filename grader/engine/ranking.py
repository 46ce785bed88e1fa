"""Decisions that pick the best option, or the best few."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from typing import Literal, TypeAlias

from grader.engine.decisions import Decision, Grounds, Outcomes, Span
from grader.engine.expressions import Expr, Extreme, Value, Values
from grader.engine.numbers import TIE, Number, UndefinedError, sign

# Which of equal options is taken. With `any` each is valid, and the key takes the first.
Ties: TypeAlias = Literal["any", "first", "last"]

MOST_WAYS_TO_TIE = 1000


class TooManyTiesError(UndefinedError):
    """More sets are equally valid than can be followed."""


class Best(Decision):
    """The label of the least part, or of the greatest."""

    __slots__ = ("greatest", "labels", "ties")

    def __init__(
        self, options: Iterable[tuple[Value, Expr]], ties: Ties, *, greatest: bool = False
    ) -> None:
        self.labels, self.parts = zip(*options, strict=True)
        self.ties = ties
        self.greatest = greatest

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return tuple(dict.fromkeys(self.labels[index] for (index,) in self._best(spans, 1)))

    def grounds(self, values: Values) -> Grounds:
        numbers = [part.evaluate(values) for part in self.parts]
        if len(numbers) == 2:
            return self.parts[0], "=><"[int(sign(numbers[0] - numbers[1]))], self.parts[1]
        best = Extreme(self.parts, greatest=self.greatest)
        return best, "=", self.parts[numbers.index(best.pick(numbers))]

    def may_turn(self, spans: Sequence[Span]) -> bool:
        """Whether it counts as a tie or a close call. Issued variants depend on the answer."""
        return len(self.possible(spans)) > 1

    def _best(self, spans: Sequence[Span], count: int) -> list[Sequence[int]]:
        """Each set of `count` positions that may come first."""
        if self.greatest:
            spans = [(-high, -low) for low, high in spans]
        ceiling = sorted([high for _, high in spans])[count - 1] + TIE
        near = [index for index, (low, _) in enumerate(spans) if low <= ceiling]
        if len(near) == count:
            return [near]
        floor = sorted([low for low, _ in spans])[count] - TIE
        sure = [index for index in near if spans[index][1] < floor]
        close = [index for index in near if spans[index][1] >= floor]
        places = count - len(sure)
        if self.ties == "last":
            close.reverse()
        if self.ties != "any" and all(_is_at(spans[index], ceiling - TIE) for index in close):
            return [sorted([*sure, *close[:places]])]
        if comb(len(close), places) > MOST_WAYS_TO_TIE:
            raise TooManyTiesError
        return [
            sorted([*sure, *taken])
            for taken in combinations(close, places)
            if self._may_precede(spans, taken, close)
        ] or [sorted([*sure, *close[:places]])]

    def _may_precede(self, spans: Sequence[Span], taken: Sequence[int], of: Sequence[int]) -> bool:
        """`of` is in order of preference, so passing one over takes more than a tie."""
        for rank, other in enumerate(of):
            for index in () if other in taken else taken:
                needs_lead = self.ties != "any" and index in of[rank:]
                if spans[index][0] > spans[other][1] + (-TIE if needs_lead else TIE):
                    return False
        return True


class BestFew(Best):
    """The set of the labels of the `count` best parts."""

    __slots__ = ("count",)

    def __init__(
        self, options: Iterable[tuple[Value, Expr]], count: int, ties: Ties, *, greatest: bool
    ) -> None:
        super().__init__(options, ties, greatest=greatest)
        self.count = count

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        sets = self._best(spans, self.count)
        return tuple(tuple(self.labels[index] for index in positions) for positions in sets)

    def grounds(self, values: Values) -> Grounds:
        return ()


def _is_at(span: Span, value: Number) -> bool:
    return value - TIE <= span[0] and span[1] <= value + TIE

"""Decisions: expressions whose value is one of a few outcomes.

Each is stated on ranges of its parts. That one statement serves exact values (a range of one
point), ties (several outcomes) and values that a student may have rounded.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from grader.engine.expressions import Expr, Given, Operation, Value, Values
from grader.engine.numbers import TIE, ZERO, Number, UndefinedError, ceil, floor
from grader.errors import Message

Span: TypeAlias = tuple[Number, Number]
Outcomes: TypeAlias = tuple[Value, ...]
# Numbers and signs, such as (s, ">", 0), for a solution to print before the outcome.
Grounds: TypeAlias = Sequence[Expr | str]

YES = "yes"
NO = "no"
NONE = "none"  # no class, or no winner
REJECT = "reject"  # declining to name a class

# Whether each relation holds where its left side is above, equal to and below its right side.
RELATIONS = {
    ">": (True, False, False), "≥": (True, True, False), "=": (False, True, False),
    "≤": (False, True, True), "<": (False, False, True), "≠": (True, False, True),
}  # fmt: skip
OPPOSITES = {">": "≤", "≥": "<", "=": "≠", "≤": ">", "<": "≥", "≠": "="}


class Decision(Operation):
    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        """Every valid outcome while each part lies in its span; the key takes the first."""
        raise NotImplementedError

    def grounds(self, values: Values) -> Grounds:
        return ()

    def outcomes(self, values: Values) -> Outcomes:
        return self.possible([(part.evaluate(values),) * 2 for part in self.parts])

    def tied(self, values: Values) -> Outcomes:
        """The outcomes that a solution names as right: not those that only say the same again."""
        return self.outcomes(values)

    def evaluate(self, values: Values) -> Any:
        return self.outcomes(values)[0]


class Step(Decision):
    """One of three levels: above, within or below the band from −width to width.

    With a `pivot`, the band lies around that instead of around zero.
    """

    __slots__ = ("levels", "width")

    def __init__(
        self,
        part: Expr,
        levels: tuple[Value, Value, Value],
        width: Number = ZERO,
        pivot: Expr | None = None,
    ) -> None:
        self.parts = (part,) if pivot is None else (part, pivot)
        self.levels = levels
        self.width = width

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        (low, high), edge = spans[0], self.width + TIE
        if len(spans) > 1:
            low, high = low - spans[1][1], high - spans[1][0]
        if low > edge:
            return self.levels[:1]
        if high < -edge:
            return self.levels[2:]
        return tuple(dict.fromkeys(self.levels[high <= edge : 2 + (low < -edge)]))

    def grounds(self, values: Values) -> Grounds:
        part, *pivot = self.parts
        width = self.width
        value = part.evaluate(values) - sum(each.evaluate(values) for each in pivot)
        below, above = pivot * 2 or (Given(-width), Given(width))
        if value > width + TIE:
            return part, ">", above
        if value < -width - TIE:
            return part, "<", below
        return (below, "≤", part, "≤", above) if width else (part, "=", above)


class Comparison(Step):
    """One of two outcomes, as a relation such as `left ≤ right` holds or does not."""

    __slots__ = ("sign",)

    def __init__(self, left: Expr, sign: str, right: Expr, holds: Value, fails: Value) -> None:
        above, equal, below = (holds if each else fails for each in RELATIONS[sign])
        super().__init__(left, (above, equal, below), pivot=right)
        self.sign = sign

    def grounds(self, values: Values) -> Grounds:
        left, order, right = super().grounds(values)
        holds = RELATIONS[self.sign][">=<".index(str(order))]
        return left, self.sign if holds else OPPOSITES[self.sign], right


class Reaches(Decision):
    """Yes if a count reaches the least that is asked. To equal it is usual, and no edge case."""

    __slots__ = ("sign",)

    def __init__(self, count: Expr, least: Expr, sign: str = "≥") -> None:
        self.parts = (count, least)
        self.sign = sign

    def _comparison(self) -> Comparison:
        return Comparison(self.parts[0], self.sign, self.parts[1], YES, NO)

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return self._comparison().possible(spans)

    def grounds(self, values: Values) -> Grounds:
        return self._comparison().grounds(values)


class WholeNumber(Decision):
    """The whole number that a calculated index comes to."""

    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        first, last = ceil(spans[0][0]), floor(spans[0][1])
        if first > last:
            raise UndefinedError(Message("an index is not a whole number"))
        return tuple(dict.fromkeys((first, last)))


class Lookup(Decision):
    """What a table has for the outcome of an earlier decision."""

    __slots__ = ("table",)

    def __init__(self, earlier: Expr, table: Mapping[Any, Value]) -> None:
        self.parts = (earlier,)
        self.table = table

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return (self.table[spans[0][0]],)


class Settled(Decision):
    """An outcome that the branches taken so far leave no doubt about."""

    __slots__ = ("outcome",)

    def __init__(self, outcome: Value) -> None:
        self.parts = ()
        self.outcome = outcome

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return (self.outcome,)


class Selected(Settled):
    """The one of several `labels` that the branch taken assigns."""

    __slots__ = ("labels",)

    def __init__(self, outcome: Value, labels: Sequence[Value]) -> None:
        super().__init__(outcome)
        self.labels = labels


class AnyOrder(Decision):
    """What a row is about, where the rows may come in any order: any of those that `remain`."""

    __slots__ = ("remain",)

    def __init__(self, remain: Iterable[Value]) -> None:
        self.parts = ()
        self.remain = tuple(dict.fromkeys(remain))

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return self.remain

    def tied(self, values: Values) -> Outcomes:
        return ()


class Within(Decision):
    """Yes if an error is 0 or below the tolerance."""

    __slots__ = ("tolerance",)

    def __init__(self, error: Expr, tolerance: Number) -> None:
        self.parts = (error,)
        self.tolerance = tolerance

    def _met(self, error: Number) -> bool:
        """Without a tolerance the rule reads ε = 0, which a negative slip does not meet."""
        return abs(error) <= TIE or (self.tolerance > 0 and error < self.tolerance - TIE)

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        low, high = spans[0]
        may_be_met = self._met(low) or low < 0 <= high + TIE
        return (YES,) * may_be_met + (NO,) * (not self._met(high))

    def grounds(self, values: Values) -> Grounds:
        error = self.parts[0]
        value = error.evaluate(values)
        if self.tolerance:
            return error, "<" if self._met(value) else "≥", Given(self.tolerance)
        return error, "=" if self._met(value) else ">" if value > 0 else "<", Given(ZERO)


class Unchanged(Decision):
    """Yes if, in every pair, the new value is the old one."""

    __slots__ = ()

    def __init__(self, pairs: Iterable[tuple[Expr, Expr]]) -> None:
        self.parts = tuple(part for pair in pairs for part in pair)

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        pairs = list(zip(spans[::2], spans[1::2], strict=True))
        may_agree = all(old[0] <= new[1] and new[0] <= old[1] for old, new in pairs)
        must_agree = all(old[0] == old[1] == new[0] == new[1] for old, new in pairs)
        return (YES,) * may_agree + (NO,) * (not must_agree)


class AtLimit(Decision):
    """A stop decision in the last round allowed.

    The run ends, so yes is right. So is no while the stop rule itself is unmet: that is how the
    question reads on a flowchart.
    """

    __slots__ = ("rule",)

    def __init__(self, rule: Decision) -> None:
        self.parts = rule.parts
        self.rule = rule

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return (YES, NO) if NO in self.rule.possible(spans) else (YES,)

    def tied(self, values: Values) -> Outcomes:
        return ()

    def grounds(self, values: Values) -> Grounds:
        return self.rule.grounds(values)

"""Why one number is wrong, from its expression tree and from any working typed beside it.

Among small numbers almost anything fits some story, so a cause is named only when it gives
exactly what was written, the value is not merely a little off, and no rival cause fits too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from grader.engine.events import Line
from grader.engine.expressions import Expr, Given, Negative, Sum, terms_of
from grader.engine.numbers import TEN, ZERO, Number, UndefinedError, decimal_places, spell
from grader.engine.prose import Formula, Shown, Text
from grader.marking.paths import Path
from grader.marking.verdicts import Judgement

UNEXPLAINED = "unexplained"
TOO_COARSE = "too_coarse"
# How far off a value must be, in units of its own last digit, for each cause to be believed.
LEAST_GAP_FOR_A_TERM = 2
LEAST_GAP_FOR_AN_OPERAND = 3
MAX_TERMS = 12


class Cause(NamedTuple):
    code: str
    reason: Text | None = None


class WrongNumber:
    def __init__(self, path: Path, judgement: Judgement, written: Number) -> None:
        self._path = path
        self._line = judgement.line
        self._values = judgement.expected.values
        self._precision = path.judge.task.precision
        self.written = written
        self.expected: Number = judgement.expected.value
        working = path.judge.task.sheet.answers[self._line.id].working
        self._typed = [] if working is None else [t.evaluate({}) for t in _signed_terms(working)]

    @property
    def gap(self) -> Number:
        """How far off the value is, in units of the last digit that either value shows."""
        places = [
            decimal_places(self.written),
            decimal_places(self._precision.round(self.expected)),
        ]
        return abs(self.written - self.expected) * TEN ** max(each or 0 for each in places)

    def is_too_coarse(self) -> bool:
        shown = self._precision.digits_in(self.written)
        if shown is None or not self.written or self._path.judge.tolerance.exact:
            return False
        return self.written in replace(self._precision, digits=shown).short_forms(self.expected)

    @property
    def was_set_up_right(self) -> bool:
        return bool(self._typed) and self._precision.close(sum(self._typed, ZERO), self.expected)

    def cause(self) -> Cause:
        if self._typed:
            return self._from_working()
        return self._from_result() or self._from_tree() or Cause(UNEXPLAINED)

    def gives(self, swaps: Mapping[Expr, Expr]) -> bool:
        """Whether the line, with these nodes exchanged, gives what was written."""
        try:
            return self._is_written(self._line.expr.replacing(swaps).evaluate(self._values))
        except UndefinedError:
            return False

    def _is_written(self, value: Number) -> bool:
        return value == self.written or self.written in self._precision.short_forms(value)

    def _from_result(self) -> Cause | None:
        if self._is_written(-self.expected):
            return Cause("sign", Text("the sign of the result is reversed"))
        if not self.written or (self.written > 0) != (self.expected > 0):
            return None
        written = spell(abs(self.written))
        for short in dict.fromkeys(map(abs, self._precision.short_forms(self.expected))):
            right = spell(short)
            digits = [i for i, digit in enumerate(right) if digit != "."]
            if any(right[:i] + right[i + 1 :] == written for i in digits):
                return Cause("digit", Text("a digit is missing"))
            if any(
                right[:i] + right[i + 1 : i + 2] + right[i] + right[i + 2 :] == written
                for i in digits
            ):
                return Cause("digit", Text("two digits are swapped"))
            if any(short * TEN**shift == abs(self.written) for shift in (-2, -1, 1, 2)):
                return Cause("digit", Text("the decimal point is in the wrong place"))
        return None

    def _from_tree(self) -> Cause | None:
        gap = self.gap
        if len(self._line.expr.parts) > MAX_TERMS or gap < LEAST_GAP_FOR_A_TERM:
            return None
        causes = list(self._term_causes())
        if not causes and gap >= LEAST_GAP_FOR_AN_OPERAND:
            causes = list(self._operand_causes())
        return causes[0] if len({cause.code for cause in causes}) == 1 else None

    def _term_causes(self) -> Iterator[Cause]:
        for node in self._line.expr.nodes():
            for term in terms_of(node) if type(node) is Sum else ():
                if self.gives({term: Given(ZERO)}):
                    yield _dropped(term)
                if self.gives({term: Negative(term)}):
                    yield _reversed(term)

    def _operand_causes(self) -> Iterator[Cause]:
        leaves = list(dict.fromkeys(node for node in self._line.expr.nodes() if not node.parts))
        older: dict[Expr, Expr] = {
            leaf: old for leaf in leaves if (old := self._older(leaf)) is not None
        }
        if older and self.gives(older):
            yield Cause(
                "wrong_operand", Text("it comes out with the values before the last change")
            )
        neighbours = [self._neighbours(leaves, shift) for shift in (-1, 1)]
        if any(row and self.gives(row) for row in neighbours):
            yield Cause(
                "wrong_operand", Text("it comes out with the numbers of a neighbouring row")
            )
        for swaps in (older, *neighbours, self._siblings(leaves)):
            for leaf, other in swaps.items():
                if self.gives({leaf: other}):
                    yield _confused(leaf, other.evaluate(self._values))

    def _older(self, leaf: Expr) -> Given | None:
        """The value that an updated operand had before its last change."""
        old: Expr | None = leaf
        while type(old) is Line and (old := old.replaces) is not None:
            value = (
                self._path.judge.readings.of[old.index][0].value
                if type(old) is Line
                else old.evaluate({})
            )
            if value != leaf.evaluate(self._values):
                return Given(value)
        return None

    def _neighbours(self, leaves: list[Expr], shift: int) -> dict[Expr, Expr]:
        *rest, row = self._line.place or ("",)
        if not isinstance(row, int):
            return {}
        form = self._path.judge.task.exercise.form
        return {
            leaf: other
            for leaf in leaves
            if type(leaf) is Given
            and (other := form.given_at((*rest, row + shift), leaf.name)) is not None
        }

    def _siblings(self, leaves: list[Expr]) -> dict[Expr, Expr]:
        """For a lone given such as x₁, the one beside it in the same row."""
        block = self._path.judge.task.exercise.form.block_at(self._line.place)
        row = [each for each in block.givens_at(self._line.place) if each.symbol] if block else []
        return {
            leaf: other
            for leaf in leaves
            for first, second in pairwise(row)
            for own, other in ((first, second), (second, first))
            if type(leaf) is Given and leaf.name == own.name and _same_letter(own, other)
        }

    def _from_working(self) -> Cause:
        """The working tells whether the line was set up wrongly or worked out wrongly."""
        typed = self._typed
        if self.was_set_up_right:
            if (cause := self._from_result()) is not None:
                reason = Text("the numbers are set up correctly, but {fault}", fault=cause.reason)
                return Cause(cause.code, reason)
            return Cause(
                UNEXPLAINED, Text("the numbers are set up correctly; the arithmetic slipped")
            )
        right = {part: part.evaluate(self._values) for part in _signed_terms(self._line.expr)}
        extra = list((Counter(typed) - Counter(right.values())).elements())
        lacking = Counter(right.values()) - Counter(typed)
        absent = [part for part, value in right.items() if value and value in lacking]
        if absent and sum(lacking[value] for value in lacking if value) == 1 and len(extra) <= 1:
            (term,) = terms_of(Sum((absent[0],)))
            if not extra:
                return _dropped(term)
            if extra[0] == -right[absent[0]]:
                return _reversed(term)
            if len(typed) == len(right):
                return Cause(
                    "wrong_operand", Text("a wrong number was put into {term}", term=Formula(term))
                )
        return Cause(UNEXPLAINED, Text("the working is not set up as the formula requires"))


def _signed_terms(expr: Expr) -> tuple[Expr, ...]:
    return expr.parts if type(expr) is Sum else (expr,)


def _same_letter(first: Given, second: Given) -> bool:
    return bool(first.symbol and second.symbol and first.symbol.letter == second.symbol.letter)


def _dropped(term: Expr) -> Cause:
    return Cause("term_dropped", Text("it comes out without the term {term}", term=Formula(term)))


def _reversed(term: Expr) -> Cause:
    return Cause("sign", Text("it comes out with the sign of {term} reversed", term=Formula(term)))


def _confused(leaf: Expr, used: Number) -> Cause:
    reason = Text(
        "it comes out with {used} in place of {name}", used=Shown(used), name=Formula(leaf)
    )
    return Cause("wrong_operand", reason)

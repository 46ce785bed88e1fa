"""The pieces of a printed formula: terms that fold "+ 1" and "− 1" away, and their subscripts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.engine.expressions import Expr, Given, Negative, Symbol, letter
from grader.engine.numbers import ZERO, Number
from grader.engine.prose import Factor, Notation, Subscripted


class Term(NamedTuple):
    """The value `expr + offset`. So an index from 0 can be shown from 1 without a "− 1 + 1"."""

    expr: Expr | None
    offset: Number = ZERO

    def plus(self, amount: Number | int) -> "Term":
        return Term(self.expr, self.offset + amount)

    def added(self, other: "Term") -> "Term":
        if self.expr is None or other.expr is None:
            return Term(other.expr if self.expr is None else self.expr, self.offset + other.offset)
        return Term(self.expr + other.expr, self.offset + other.offset)

    def less(self, other: "Term") -> "Term":
        if other.expr is None:
            return self.plus(-other.offset)
        if self.expr is None:
            return Term(-other.expr, self.offset - other.offset)
        return Term(self.expr - other.expr, self.offset - other.offset)

    def stepped(self, step: "Term", count: "Term") -> "Term":
        """This term after `count` steps."""
        if step.expr is None and abs(step.offset) == 1:
            return self.added(count) if step.offset > 0 else self.less(count)
        if step.expr is None and count.expr is None:
            return self.plus(step.offset * count.offset)
        return self.added(Term(step.shown * count.shown))

    @property
    def shown(self) -> Expr:
        if self.expr is None:
            return Given(self.offset)
        if not self.offset:
            return self.expr
        if type(self.expr) is Negative:
            return Given(self.offset) + self.expr
        return self.expr + self.offset if self.offset > 0 else self.expr - -self.offset


# For each axis of an array, the position that is meant, counted from 0.
At = tuple[Term, ...]


def counting(symbol: Symbol, shift: int = 1) -> Term:
    """A letter that is shown `shift` above its value."""
    return Term(letter(symbol), Number(-shift))


def subscripted(base: Symbol | Expr, at: Sequence[Term]) -> Expr:
    """wᵢ or x₁, with each position shown from 1."""
    shown = [each.plus(1).shown for each in at]
    plain = [text for each in shown if (text := _one_character(each))]
    if isinstance(base, Symbol) and len(plain) == len(shown):
        return letter(base.numbered(*plain) if plain else base)
    expr = letter(base) if isinstance(base, Symbol) else base
    return Notation(Subscripted(expr, listed(shown))) if shown else expr


def listed(items: Iterable[object]) -> list[object]:
    """With commas between them."""
    return [piece for item in items for piece in (",", item)][1:]


def related(left: Term, sign: str, right: Term) -> Expr:
    if left.expr is not None and (right.expr is None or right.offset == left.offset):
        left, right = Term(left.expr), right.plus(-left.offset)
    sides = [Factor(each) if type(each) is Notation else each for each in (left.shown, right.shown)]
    return Notation(sides[0], sign, sides[1], is_loose=True)


def operator(name: str, below: Sequence[object], body: Expr) -> Expr:
    """∑ᵢ aᵢ, or maxᵢ(aᵢ)."""
    if name in "∑∏":
        return Notation(
            Subscripted(name, below), Factor(body), is_loose=name == "∏", is_product=True
        )
    return Notation(Subscripted(name, below), "(", body, ")")


def _one_character(index: Expr) -> str:
    if type(index) is not Given:
        return ""
    if index.symbol is None:
        return str(index.value) if index.value.denominator == 1 else ""
    return index.symbol.letter if index.symbol.letter in tuple("ijkl") else ""

"""Sets an expression tree as a formula, or with numbers in place of its letters."""

from collections.abc import Callable, Mapping
from itertools import groupby
from typing import TypeAlias

from grader.engine.events import Line
from grader.engine.expressions import (
    ABS,
    Call,
    Expr,
    Given,
    Negative,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
)
from grader.engine.numbers import Number, decimal_places, fixed, spell
from grader.engine.precision import Precision
from grader.rendering.notations import PlainText

# The digits to show for an earlier line. Without one, letters are shown.
Substitution: TypeAlias = Callable[[Line], str] | None

# How tightly an expression holds together. One that is looser than its place needs brackets.
SUM, SIGNED, PRODUCT, ATOM = range(4)


class Typesetter:
    def __init__(
        self,
        notation: PlainText,
        precision: Precision,
        letters: Mapping[str, str],
        *,
        decimal_comma: bool,
    ) -> None:
        self.notation = notation
        self.precision = precision
        self._letters = letters
        self._local = str.maketrans("-.", "−," if decimal_comma else "−.")
        self._symbols: dict[Symbol, str] = {}

    def exactly(self, value: Number) -> str:
        """The digits of a given, or of a value as a student wrote it."""
        return spell(value, exact=value.denominator < 10**15).translate(self._local)

    def as_asked(self, value: Number) -> str:
        """The digits of a result. A rounded one keeps its trailing zeros."""
        short = self.precision.round(value)
        if short == value:
            return self.exactly(value)
        places = max(self.precision.places(short), decimal_places(short) or 0)
        return fixed(short, places if short or not self.precision.significant else 0).translate(
            self._local
        )

    def symbol(self, symbol: Symbol) -> str:
        if symbol not in self._symbols:
            letter, _, subscript = self._letters.get(symbol.key, symbol.letter).partition("_")
            subscript = ",".join(filter(None, (subscript, symbol.subscript)))
            self._symbols[symbol] = self.notation.symbol(letter, subscript, symbol.mark)
        return self._symbols[symbol]

    def terms(self, expr: Expr, numbers: Substitution = None) -> list[str]:
        """A sum, term by term with its signs; anything else as one piece."""
        if type(expr) is not Sum:
            return [self._set(expr, numbers)[0]]
        notation = self.notation
        signed = [self._term(part, numbers, first=not i) for i, part in enumerate(expr.parts)]
        if numbers is None:
            # Terms that read alike, one for each sample, are a sum over the samples.
            signed = [
                (sign, notation.prefix("∑") + term if len(list(run)) > 1 else term)
                for (sign, term), run in groupby(signed)
            ]
        (sign, first), *rest = signed
        lead = notation.prefix(sign) if sign == "−" else ""
        return [lead + first, *(notation.infix(sign) + term for sign, term in rest)]

    def _term(self, part: Expr, numbers: Substitution, *, first: bool) -> tuple[str, str]:
        if type(part) is Negative:
            return "−", self._within(part.parts[0], numbers, PRODUCT)
        return "+", self._within(part, numbers, SIGNED if first else PRODUCT)

    def _within(self, expr: Expr, numbers: Substitution, needed: int) -> str:
        markup, tightness = self._set(expr, numbers)
        return markup if tightness >= needed else self.notation.fenced(markup)

    def _set(self, expr: Expr, numbers: Substitution) -> tuple[str, int]:
        notation, parts = self.notation, expr.parts
        if not parts:
            return self._leaf(expr, numbers)
        if type(expr) is Sum:
            return "".join(self.terms(expr, numbers)), SUM
        if type(expr) is Product:
            factors = [self._within(part, numbers, PRODUCT) for part in parts]
            return notation.infix("·").join(factors), PRODUCT
        if type(expr) is Negative:
            return notation.prefix("−") + self._within(parts[0], numbers, PRODUCT), SIGNED
        if type(expr) is Quotient:
            above, below = (SUM, SUM) if notation.stacks_fractions else (PRODUCT, ATOM)
            dividend = self._within(parts[0], numbers, above)
            return notation.fraction(dividend, self._within(parts[1], numbers, below)), PRODUCT
        if type(expr) is Power:
            return notation.power(self._within(parts[0], numbers, ATOM), expr.exponent), PRODUCT
        assert type(expr) is Call
        argument = self._set(parts[0], numbers)[0]
        if expr.function is ABS:
            return notation.fenced(argument, "|", "|"), ATOM
        return notation.call(expr.function.name, argument), ATOM

    def _leaf(self, expr: Expr, numbers: Substitution) -> tuple[str, int]:
        if type(expr) is Line:
            if numbers is None:
                return self.symbol(expr.cell.symbol or Symbol(expr.cell.name)), ATOM
            digits = numbers(expr)
        elif numbers is None and type(expr) is Given and expr.symbol:
            return self.symbol(expr.symbol), ATOM
        else:
            digits = self.exactly(expr.evaluate({}))
        return self.notation.number(digits), SIGNED if digits[0] == "−" or "/" in digits else ATOM

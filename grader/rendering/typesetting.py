"""Sets an expression tree as a formula, or with numbers in place of its letters."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from grader.engine.equations import Coefficient
from grader.engine.events import Line
from grader.engine.expressions import (
    ABS,
    CEIL,
    FLOOR,
    Call,
    Expr,
    Extreme,
    Given,
    Negative,
    Pi,
    Power,
    Product,
    Quotient,
    RealPower,
    Sum,
    Symbol,
    Values,
)
from grader.engine.numbers import TEN, Number, decimal_places, fixed, magnitude, spell
from grader.engine.precision import Precision
from grader.engine.prose import OWN_WORDS, Factor, Notation, Polynomial, Subscripted, Text
from grader.engine.roots import spell_root
from grader.rendering.notations import PlainText, raised

# How tightly an expression holds together. One that is looser than its place needs brackets.
SUM, SIGNED, PRODUCT, ATOM = range(4)
# A sum or a list with more nodes than this may be broken between its terms.
UNBROKEN_NODES = 14
# With significant digits, smaller numbers are written with a power of ten.
SMALLEST_PLAIN = TEN**-4
_FENCES = {ABS: "||", FLOOR: "⌊⌋", CEIL: "⌈⌉"}
_TIGHT_SIGNS = "∑()[]|‖½…"


class Substitution(NamedTuple):
    """The values of earlier lines, and which keep all their digits. Without it, letters show."""

    values: Values
    written: Container[int]


class Typesetter:
    def __init__(
        self,
        notation: PlainText,
        precision: Precision,
        letters: Mapping[str, str],
        *,
        decimal_comma: bool,
        words: Callable[[Text], str],
        gathers_terms: bool,
    ) -> None:
        self._gathers_terms = gathers_terms
        self._words = words
        self.notation = notation
        self.precision = precision
        self._letters = letters
        self._local = str.maketrans("-.", "−," if decimal_comma else "−.")
        self.comma = notation.separator(";" if decimal_comma else ",")
        self._times = notation.infix("·")
        self._signs = {sign: notation.infix(sign) for sign in "+−"}
        # A document repeats a few symbols and numbers many times.
        self._symbols: dict[Symbol, str] = {}
        self._exact: dict[Number, str] = {}
        self._asked: dict[Number, str] = {}

    def exactly(self, value: Number) -> str:
        """The digits of a given, or of a value as a student wrote it."""
        return self._exact.get(value) or self._exact.setdefault(value, self._all_digits(value))

    def as_asked(self, value: Number) -> str:
        """The digits of a result. A rounded one keeps its trailing zeros."""
        return self._asked.get(value) or self._asked.setdefault(value, self._asked_digits(value))

    def _all_digits(self, value: Number) -> str:
        if self.precision.significant and 0 < abs(value) < SMALLEST_PLAIN:
            power = magnitude(value)
            if decimal_places(value) is not None:
                return f"{self.exactly(value / TEN**power)}·10{raised(power)}"
        digits = spell_root(value) or spell(value, exact=value.denominator < 10**15)
        return digits.translate(self._local)

    def _asked_digits(self, value: Number) -> str:
        short = self.precision.round(value)
        if short == value or (self.precision.significant and not short):
            return self.exactly(short)
        if self.precision.significant and abs(short) < SMALLEST_PLAIN:
            power = magnitude(short)
            mantissa = fixed(short / TEN**power, self.precision.digits - 1)
            return f"{mantissa.translate(self._local)}·10{raised(power)}"
        places = max(self.precision.places(short), decimal_places(short) or 0)
        return fixed(short, places).translate(self._local)

    def symbol(self, symbol: Symbol) -> str:
        if (markup := self._symbols.get(symbol)) is None:
            markup = _lettered(self.notation, symbol, self._letters.get(symbol.key, symbol.letter))
            if symbol.of:
                markup += self.notation.fenced("".join(map(self._argument, symbol.of)))
            self._symbols[symbol] = markup
        return markup

    def expression(self, expr: Expr, numbers: Substitution | None = None) -> str:
        return self._set(expr, numbers)[0]

    def piece(self, piece: object) -> str | None:
        """One part of a formula. None for a number or a value, which the writer sets."""
        notation = self.notation
        if isinstance(piece, Expr):
            return self.expression(piece)
        if isinstance(piece, Symbol):
            return self.symbol(piece)
        if isinstance(piece, Factor):
            return self._within(piece.expr, None, PRODUCT)
        if isinstance(piece, Polynomial):
            return self.polynomial(piece)
        if isinstance(piece, Subscripted):
            return self._subscripted(*piece)
        if isinstance(piece, Text) and piece.message == OWN_WORDS:
            return notation.word(str(piece.arguments["words"]))
        if isinstance(piece, Text):
            return notation.joining_word(self._words(piece))
        if not isinstance(piece, str):
            return None
        if piece == ",":
            return self.comma + notation.gap
        return notation.prefix(piece) if piece in _TIGHT_SIGNS else notation.infix(piece)

    def polynomial(self, polynomial: Polynomial) -> str:
        """−4·x₁ + 4·x₂ + 2, without the terms that vanish."""
        notation = self.notation
        terms: list[tuple[str, str]] = []
        for coefficient, monomial in zip(*polynomial, strict=True):
            factors = [self.symbol(unknown) for unknown in monomial]
            if len(set(monomial)) < len(monomial):
                factors = [notation.power(factors[0], notation.number("2"))]
            size = self.as_asked(abs(coefficient))
            if size != "1" or not factors:
                factors.insert(0, notation.number(size))
            if self.precision.round(coefficient):
                terms.append(("−" if coefficient < 0 else "+", self._times.join(factors)))
        return self._added(terms, may_break=True) if terms else notation.number("0")

    def _pieces(self, pieces: Sequence[object]) -> str:
        return "".join(filter(None, map(self.piece, pieces)))

    def _subscripted(self, base: Expr | str, pieces: Sequence[object]) -> str:
        notation = self.notation
        # A subscript has no decimals, so its commas stay commas in every language.
        comma, separator = self.comma + notation.gap, notation.prefix(",")
        below = separator.join(self._pieces(pieces).split(comma)).replace(notation.gap, "")
        if isinstance(base, Expr):
            return notation.subscripted(self._within(base, None, ATOM), below)
        name = notation.operator(base)
        return notation.subscripted(name, below) + notation.thin_space if below else name

    def _argument(self, part: Symbol | str) -> str:
        if isinstance(part, Symbol):
            return self.symbol(part)
        signs = {",": self.notation.separator(","), "|": self.notation.prefix("|")}
        return signs.get(part) or self.notation.word(part)

    def _sum(self, expr: Expr, numbers: Substitution | None) -> tuple[str, int]:
        terms = [self._term(part, numbers, first=not i) for i, part in enumerate(expr.parts)]
        repeats = self._gathers_terms and len(set(terms)) < len(terms)
        if numbers is None and repeats and any(map(_has_letter, expr.nodes())):
            # Terms that read alike, one for each sample, are a sum over the samples.
            terms = [
                (sign, self.notation.prefix("∑") + term if len(list(run)) > 1 else term)
                for (sign, term), run in groupby(terms)
            ]
        return self._added(terms, may_break=len(terms) > 1 and _is_long(expr)), SUM

    def _added(self, terms: list[tuple[str, str]], *, may_break: bool) -> str:
        (sign, first), *rest = terms
        markup = self.notation.prefix(sign) + first if sign == "−" else first
        gap = self.notation.gap if may_break else ""
        for sign, term in rest:
            markup += gap + self._signs[sign] + term
        return markup

    def _term(self, part: Expr, numbers: Substitution | None, *, first: bool) -> tuple[str, str]:
        if type(part) is Negative:
            return "−", self._within(part.parts[0], numbers, PRODUCT)
        return "+", self._within(part, numbers, SIGNED if first else PRODUCT)

    def _within(self, expr: Expr, numbers: Substitution | None, needed: int) -> str:
        markup, tightness = self._set(expr, numbers) if expr.parts else self._leaf(expr, numbers)
        return markup if tightness >= needed else self.notation.fenced(markup)

    def _set(self, expr: Expr, numbers: Substitution | None) -> tuple[str, int]:
        notation, parts = self.notation, expr.parts
        if not parts or type(expr) is Coefficient:
            return self._leaf(expr, numbers)
        if type(expr) is Sum:
            return self._sum(expr, numbers)
        if type(expr) is Product:
            factors = [self._within(part, numbers, PRODUCT) for part in parts]
            return (notation.gap * _is_long(expr) + self._times).join(factors), PRODUCT
        if type(expr) is Negative:
            return notation.prefix("−") + self._within(parts[0], numbers, PRODUCT), SIGNED
        if type(expr) is Quotient:
            stacked = notation.stacked(*(self.expression(part, numbers) for part in parts))
            return stacked or self._slashed(expr, numbers, PRODUCT), PRODUCT
        if type(expr) is Power:
            exponent = notation.number(str(expr.exponent))
            return notation.power(self._within(parts[0], numbers, ATOM), exponent), PRODUCT
        if type(expr) is RealPower:
            exponent = self._argument_of_call(parts[1], numbers).replace(notation.gap, "")
            return notation.power(self._within(parts[0], numbers, ATOM), exponent), PRODUCT
        if type(expr) is Extreme:
            comma = self.comma + notation.gap * (len(parts) > 3)
            arguments = comma.join(self.expression(part, numbers) for part in parts)
            return notation.call(expr.pick.__name__, arguments), ATOM
        assert type(expr) is Call
        argument = self._argument_of_call(parts[0], numbers)
        if fences := _FENCES.get(expr.function):
            return notation.fenced(argument, *fences), ATOM
        return notation.call(expr.function.name, argument), ATOM

    def _argument_of_call(self, expr: Expr, numbers: Substitution | None) -> str:
        """Brackets do not grow, so a fraction within them is set on one line."""
        if type(expr) is Negative and type(expr.parts[0]) is Quotient:
            return self.notation.prefix("−") + self._slashed(expr.parts[0], numbers, PRODUCT)
        if type(expr) is Quotient:
            return self._slashed(expr, numbers, SIGNED)
        return self.expression(expr, numbers)

    def _slashed(self, quotient: Expr, numbers: Substitution | None, needed: int) -> str:
        dividend, divisor = quotient.parts
        above, below = self._within(dividend, numbers, needed), self._within(divisor, numbers, ATOM)
        return above + self.notation.infix("/") + below

    def _leaf(self, expr: Expr, numbers: Substitution | None) -> tuple[str, int]:
        if type(expr) is Notation:
            return self._pieces(
                expr.pieces
            ), SUM if expr.is_loose else PRODUCT if expr.is_product else ATOM
        if type(expr) is Pi:
            return self.symbol(Symbol("π")), ATOM
        if type(expr) is Line or type(expr) is Coefficient:
            line = expr if type(expr) is Line else expr.parts[0]
            assert isinstance(line, Line)
            if numbers is None:
                return self.symbol(expr.symbol or Symbol(line.cell.name)), ATOM
            value = expr.evaluate(numbers.values)
            digits = self.exactly(value) if line.index in numbers.written else self.as_asked(value)
        elif numbers is None and type(expr) is Given and expr.symbol:
            return self.symbol(expr.symbol), ATOM
        else:
            digits = self.exactly(expr.evaluate({}))
        is_loose = digits[0] == "−" or "/" in digits or "·" in digits or "√" in digits[1:]
        return self.notation.number(digits), SIGNED if is_loose else ATOM


@lru_cache(maxsize=4096)
def _lettered(notation: PlainText, symbol: Symbol, own: str) -> str:
    """`own` is the course's letter for it, which may bring a subscript."""
    letter, _, subscript = own.partition("_")
    subscript = ",".join(filter(None, (subscript, symbol.subscript)))
    return notation.symbol(letter + symbol.mark, subscript, symbol.superscript)


def _is_long(expr: Expr) -> bool:
    return len(expr.nodes()) > UNBROKEN_NODES


def _has_letter(node: Expr) -> bool:
    return type(node) is Line or (type(node) is Given and node.symbol is not None)

"""Parses typed arithmetic into an expression tree. Nothing typed is ever executed."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, LarkError, Token, Transformer, v_args

from grader.engine import expressions
from grader.engine.expressions import Call, Expr, Given, Negative, Power, Sum
from grader.engine.numbers import ONE, TEN, bounded, from_decimal

MAX_POWER = 40
_FUNCTIONS = {
    function.name: function
    for function in (expressions.SQRT, expressions.LN, expressions.EXP, expressions.TANH)
}


class Unknown(Expr):
    """A variable of an equation, such as x1. `values` gives it a value by its subscript, or 0."""

    __slots__ = ("subscript",)

    def __init__(self, subscript: int) -> None:
        self.subscript = subscript

    def evaluate(self, values: expressions.Values) -> Any:
        return values[self.subscript]


@v_args(inline=True)
class _Builder(Transformer[Token, Expr]):
    def number(self, token: Token) -> Expr:
        digits, _, exponent = token.replace(",", ".").partition("e")
        return Given(bounded(from_decimal(digits) * TEN ** int(exponent or 0)))

    def percent(self, token: Token) -> Expr:
        return Given(self.number(token).evaluate({}) / 100)

    def unknown(self, token: Token, power: Token | None = None) -> Expr:
        unknown = Unknown(int(token[1:] or 0))
        if power not in (None, "2"):
            raise OverflowError
        return unknown**2 if power else unknown

    def sum(self, first: Expr, *rest: Any) -> Expr:
        signed = zip(rest[::2], rest[1::2], strict=True)
        return Sum((first, *(Negative(term) if sign == "-" else term for sign, term in signed)))

    def times(self, left: Expr, right: Expr) -> Expr:
        return left * right

    def over(self, left: Expr, right: Expr) -> Expr:
        return left / right

    def minus(self, _: Token, part: Expr) -> Expr:
        return Given(-part.value) if type(part) is Given else Negative(part)

    def plus(self, _: Token, part: Expr) -> Expr:
        return part

    def call(self, name: Token, argument: Expr) -> Expr:
        return Call(_FUNCTIONS[name], argument)

    def raised(self, base: Expr, power: Expr) -> Expr:
        exponent = power.evaluate({})
        # A power of a power could grow without bound, and nobody needs one.
        nested = any(type(node) is Power for node in base.nodes())
        if exponent.denominator != 1 or abs(exponent) > MAX_POWER or nested:
            raise OverflowError
        bounded(base.evaluate(defaultdict(lambda: ONE)))
        return Power(base, int(exponent))


@cache
def _parser() -> Lark:
    grammar = (files(__package__) / "arithmetic.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=_Builder())


def parse(text: str) -> Expr | None:
    """The tree, or None if the text is not arithmetic or its powers are out of bounds."""
    try:
        tree: Any = _parser().parse(text)
    except (LarkError, ArithmeticError, KeyError):
        return None
    return tree if isinstance(tree, Expr) else None

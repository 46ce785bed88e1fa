"""Reads a fitness function, such as `15*x - x^2`. Python's parser reads it; nothing executes it."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from grader.engine.expressions import ABS, COS, EXP, LN, SIN, SQRT, Call, Expr, Given, Pi
from grader.errors import Message, not_known, quoted
from grader.models.fields import read_number

LONGEST_FORMULA = 200
_FUNCTIONS = {"abs": ABS, "sqrt": SQRT, "exp": EXP, "ln": LN, "sin": SIN, "cos": COS}
_SIGNS: Mapping[type[ast.AST], Callable[[Any, Any], Expr]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_PASTED = str.maketrans({"^": "**", "²": "**2", "³": "**3", "−": "-", "·": "*"})
_NUMBER_BEFORE_FACTOR = re.compile(r"(?<![\w.])(\d+\.?\d*) ?(?=[a-z(])(?!e[-+]?\d)")
_REMEDY = Message(
    "use numbers, + - * / ^, brackets, pi and {names}, as in 15*x - x^2",
    names=", ".join(_FUNCTIONS),
)


@lru_cache(maxsize=32)
def parsed(formula: str) -> ast.expr:
    """Raises ValueError."""
    if len(formula) > LONGEST_FORMULA:
        raise ValueError(
            Message("it has more than {most} characters; shorten it", most=LONGEST_FORMULA)
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            code = _NUMBER_BEFORE_FACTOR.sub(r"\1*", formula.translate(_PASTED).strip())
            return ast.parse(code, mode="eval").body
    except (SyntaxError, ValueError) as error:
        raise ValueError(Message("this is no formula; {remedy}", remedy=_REMEDY)) from error


def names_in(formula: str) -> set[str]:
    return {node.id for node in ast.walk(parsed(formula)) if isinstance(node, ast.Name)}


def expression(syntax: ast.expr, known: Mapping[str, Expr]) -> Expr:
    """The formula, with these quantities for its names. Raises ValueError."""
    match syntax:
        case ast.Constant(int(number) | float(number)):
            return Given(read_number(repr(number)))
        case ast.Name("pi"):
            return Pi()
        case ast.Name(name):
            if name not in known:
                raise ValueError(not_known(name, list(known)))
            return known[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -expression(operand, known)
        case ast.BinOp(left, ast.Pow(), ast.Constant(int(exponent))) if exponent < 100:
            return expression(left, known) ** exponent
        case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
            return _SIGNS[type(sign)](expression(left, known), expression(right, known))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return Call(_FUNCTIONS[name], expression(argument, known))
    raise ValueError(
        Message(
            "{name} cannot be worked out; {remedy}",
            name=quoted(ast.unparse(syntax)),
            remedy=_REMEDY,
        )
    )

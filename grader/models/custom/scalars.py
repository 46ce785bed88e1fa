"""Arithmetic on single values. Constants are worked out at once, and the rest becomes a tree."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from grader.engine import numbers
from grader.engine.decisions import OPPOSITES, RELATIONS, Comparison
from grader.engine.expressions import Expr, Given, Negative, Pi, Product, Sum, Value
from grader.engine.numbers import Number, UndefinedError
from grader.errors import Grouped, Message
from grader.models.custom.limits import (
    MAX_NESTING,
    MAX_OPERATIONS,
    AlgorithmError,
    BadValueError,
    Budget,
)

# A Number rests on no given. A bool is the result of a condition that has been decided.
Scalar: TypeAlias = Number | bool | Expr

SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥", "==": "=", "!=": "≠"}
_LONGEST_COPIED = 32  # terms or factors; more keep their brackets when another is added
_TOO_LONG = Message(
    "one value takes more than the limit of {most} numbers and operations, or is nested too "
    "deeply; give its parts names of their own",
    most=Grouped(MAX_OPERATIONS),
)


class Test:
    """A comparison that has not been decided yet."""

    __slots__ = ("left", "right", "sign")

    def __init__(self, left: Expr, sign: str, right: Expr) -> None:
        self.left, self.sign, self.right = left, sign, right

    def opposite(self) -> "Test":
        return Test(self.left, OPPOSITES[self.sign], self.right)

    def decision(self, holds: Value, fails: Value) -> Comparison:
        return Comparison(self.left, self.sign, self.right, holds, fails)


def as_expr(value: Scalar) -> Expr:
    return value if isinstance(value, Expr) else Given(value)


def compared(sign: str, budget: Budget, left: Scalar, right: Scalar) -> Test | bool:
    if not (is_constant(left, budget) and is_constant(right, budget)):
        return Test(as_expr(left), sign, as_expr(right))
    order = worked_out(lambda: numbers.sign((as_expr(left) - as_expr(right)).evaluate({})))
    return RELATIONS[sign][1 - int(order)]


def is_constant(value: Scalar, budget: Budget) -> bool:
    """Whether it rests on no given and no written value, as √2 does. It pays for working it out."""
    if not isinstance(value, Expr):
        return True
    waiting = [value]
    while waiting:
        node = waiting.pop()
        if node.parts:
            budget.spend(len(node.parts))
            waiting += node.parts
        elif not (type(node) is Pi or (type(node) is Given and not node.symbol)):
            return False
    budget.spend(size_of(value))
    return True


def size_of(expr: Expr, room: int = MAX_OPERATIONS, depth: int = 0) -> int:
    """Counts a tree's nodes, and refuses a huge one early: shared parts can double it each step."""
    size = 1 + len(expr.parts)
    for part in expr.parts:
        if size > room or depth > 2 * MAX_NESTING:
            raise AlgorithmError(_TOO_LONG)
        if part.parts:
            size += size_of(part, room - size, depth + 1)
    return size


def add(left: Scalar, right: Scalar) -> Scalar:
    a, b = _bracketed(left, Sum), _bracketed(right, Sum)
    if type(b) is Sum:
        first = () if type(a) is Number and not a else a.parts if type(a) is Sum else (as_expr(a),)
        return _checked(Sum((*first, *b.parts)))
    return _checked(a + b)


def subtract(left: Scalar, right: Scalar) -> Scalar:
    return _checked(_bracketed(left, Sum) - _number(right))


def multiply(left: Scalar, right: Scalar) -> Scalar:
    a, b = _bracketed(left, Product), _number(right)
    if type(a) is Negative:  # −p·q reads better than (−p)·q
        return Negative(Product((a.parts[0], as_expr(b))))
    return _checked(a * b)


def divide(left: Scalar, right: Scalar) -> Scalar:
    if type(right) is Number and not right:
        raise BadValueError(
            Message("this line divides by zero; check the divisor, or guard it with an if")
        )
    return _checked(_number(left) / _number(right))


def raise_to(left: Scalar, right: Scalar) -> Scalar:
    base, exponent = _number(left), _number(right)
    if type(exponent) is not Number or exponent.denominator != 1:
        return as_expr(base) ** as_expr(exponent)
    if type(base) is not Number:
        return _checked(base ** int(exponent))
    return _checked(worked_out(lambda: numbers.power(base, exponent)))


def negate(value: Scalar) -> Scalar:
    return _checked(-_number(value))


def worked_out(calculation: Callable[[], Number]) -> Number:
    """For a constant or an index, which is needed at once."""
    try:
        return calculation()
    except UndefinedError as error:
        raise BadValueError(
            Message(
                "a value on this line cannot be worked out, since {error}; change its numbers",
                error=str(error),
            )
        ) from error


OPERATIONS: Mapping[str, Callable[[Scalar, Scalar], Scalar]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "**": raise_to,
}


def _number(value: Scalar) -> Any:
    """A condition counts as 1 or 0, which the solution shows."""
    return Given(value) if type(value) is bool else value


def _bracketed(value: Any, operation: type[Sum | Product]) -> Any:
    """Adding to a sum copies its terms, which would be slow for a long one."""
    if type(value) is operation and len(value.parts) > _LONGEST_COPIED:
        return operation((value,))
    return _number(value)


def _checked(result: Any) -> Scalar:
    if type(result) is Number:
        return worked_out(lambda: numbers.bounded(result))
    checked: Expr = result
    return checked

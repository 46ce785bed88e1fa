"""The functions that calculate, in terms of the engine's expressions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from statistics import median
from typing import Any, TypeAlias

from grader.engine import expressions
from grader.engine.expressions import Call, Expr, Extreme, Function, Given, Negative, Symbol, total
from grader.engine.numbers import ONE, ZERO, Number
from grader.errors import Message
from grader.models.custom.arrays import Data, described, multiplied, shape_of, shaped, summed
from grader.models.custom.limits import LARGEST_INVERTED, BadValueError, Budget, ShapeError
from grader.models.custom.scalars import Scalar, as_expr, divide, multiply, raise_to, subtract

# Writes down a value that a function needs many times, such as the mean within a variance.
Aside: TypeAlias = Callable[[Scalar, Symbol], Scalar]

ENGINE_FUNCTIONS: Mapping[str, Function] = {
    "abs": expressions.ABS,
    "sqrt": expressions.SQRT,
    "exp": expressions.EXP,
    "log": expressions.LN,
    "log2": expressions.LOG2,
    "log10": expressions.LOG10,
    "sin": expressions.SIN,
    "cos": expressions.COS,
    "tanh": expressions.TANH,
    "sign": expressions.SIGN,
    "floor": expressions.FLOOR,
    "ceil": expressions.CEIL,
}
NOTHING_TO_COMPARE = Message(
    "no value is selected, so none is the least or the greatest; "
    "change the givens, or guard the line with an if"
)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MEAN, _DETERMINANT = Symbol("mean"), Symbol("det")


def _call(function: Function, value: Scalar) -> Scalar:
    if function.exact and isinstance(value, Number):
        return function.apply(value)
    return Call(function, as_expr(value))


def extreme(values: Sequence[Scalar], *, greatest: bool) -> Scalar:
    return _picked(values, max if greatest else min)


def _picked(values: Sequence[Scalar], pick: Callable[[Any], Any]) -> Scalar:
    if not values:
        raise BadValueError(NOTHING_TO_COMPARE)
    if len(values) == 1 or not any(isinstance(value, Expr) for value in values):
        found: Scalar = values[0] if len(values) == 1 else pick(values)
        return found
    return Extreme.picked_by(pick, map(as_expr, values))


def sigmoid(value: Scalar) -> Expr:
    return Given(ONE) / (Given(ONE) + Call(expressions.EXP, -as_expr(value)))


ENTRYWISE: Mapping[str, Callable[..., Scalar]] = {
    **{name: partial(_call, function) for name, function in ENGINE_FUNCTIONS.items()},
    "sigmoid": sigmoid,
    "relu": lambda value: extreme([ZERO, value], greatest=True),
    "maximum": lambda *values: extreme(values, greatest=True),
    "minimum": lambda *values: extreme(values, greatest=False),
}


def mean(values: Sequence[Scalar]) -> Scalar:
    if not values:
        raise BadValueError(
            Message(
                "no value is selected, so there is no mean; "
                "change the givens, or guard the line with an if"
            )
        )
    return divide(summed(values), Number(len(values))) if len(values) > 1 else summed(values)


def in_order(values: Sequence[Scalar]) -> list[Scalar]:
    return [_picked(values, _Nth(rank)) for rank in range(len(values))]


class _Nth:
    """Picks the number that has this position, from 0, once all are in order."""

    def __init__(self, rank: int) -> None:
        self._rank = rank
        self.__name__ = "sort" + str(rank + 1).translate(_SUBSCRIPTS)

    def __call__(self, numbers: Iterable[Number]) -> Number:
        return sorted(numbers)[self._rank]


REDUCTIONS: Mapping[str, Callable[[Sequence[Scalar]], Scalar]] = {
    "sum": summed,
    "prod": multiplied,
    "mean": mean,
    "median": partial(_picked, pick=median),
    "min": partial(extreme, greatest=False),
    "max": partial(extreme, greatest=True),
}


def variance(values: Sequence[Scalar], lost_degrees: int, aside: Aside) -> Scalar:
    centre = aside(mean(values), _MEAN)
    if len(values) <= lost_degrees:
        raise BadValueError(
            Message("a variance needs more values than its ddof; use more, or write ddof=0")
        )
    squares = [raise_to(subtract(value, centre), Number(2)) for value in values]
    return divide(summed(squares), Number(len(values) - lost_degrees))


def length(values: Sequence[Scalar], order: int) -> Scalar:
    if order == 1:
        return summed([ENTRYWISE["abs"](value) for value in values])
    return ENTRYWISE["sqrt"](summed([raise_to(value, Number(2)) for value in values]))


def determinant(matrix: Data, budget: Budget) -> Scalar:
    return _determinant(_square(matrix), budget)


def inverse(matrix: Data, aside: Aside, budget: Budget) -> Data:
    """By cofactors, as it is done by hand."""
    rows = _square(matrix)
    divisor, size = aside(_determinant(rows, budget), _DETERMINANT), len(rows)
    entries = [
        divide(_signed(_determinant(_minor(rows, j, i), budget), i + j), divisor)
        for i in range(size)
        for j in range(size)
    ]
    return shaped(entries, (size, size))


def _square(matrix: Data) -> list[list[Scalar]]:
    shape = shape_of(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ShapeError(
            Message("the argument is {shape}; use a square matrix", shape=described(shape))
        )
    if shape[0] > LARGEST_INVERTED:
        raise ShapeError(
            Message(
                "the matrix has more than the limit of {most} rows; use fewer",
                most=LARGEST_INVERTED,
            )
        )
    rows: list[list[Scalar]] = matrix.tolist()
    return rows


def _determinant(rows: Sequence[Sequence[Scalar]], budget: Budget) -> Scalar:
    budget.spend(1 + 3 * len(rows))
    if len(rows) < 2:
        return rows[0][0] if rows else ONE
    terms = [
        _signed(multiply(entry, _determinant(_minor(rows, 0, j), budget)), j)
        for j, entry in enumerate(rows[0])
    ]
    return total(map(as_expr, terms))


def _minor(rows: Sequence[Sequence[Any]], i: int, j: int) -> list[list[Any]]:
    return [[*row[:j], *row[j + 1 :]] for row in (*rows[:i], *rows[i + 1 :])]


def _signed(value: Scalar, power: int) -> Scalar:
    return Negative(as_expr(value)) if power % 2 else value

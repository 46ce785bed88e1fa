"""Expression trees. One tree gives a value, its formula, its inputs and its likely slips."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import lru_cache
from operator import is_
from typing import Any, NamedTuple, NoReturn, Protocol, TypeAlias, cast

from grader.engine import numbers
from grader.engine.numbers import Number, UndefinedError
from grader.engine.roots import spell_root

Value: TypeAlias = Number | str | tuple["Value", ...]
Plain: TypeAlias = Number | int | float
Operand: TypeAlias = "Expr | Plain"
KeyPath: TypeAlias = tuple[str | int, ...]  # from the top of a spec to one of its values


class Values(Protocol):
    """The value of each earlier line, by the line's index."""

    def __getitem__(self, index: int, /) -> Any: ...


class Symbol(NamedTuple):
    """A letter with its subscript. `key` is the name by which a spec may change the letter."""

    letter: str
    subscript: str = ""
    key: str = ""
    mark: str = ""  # a prime, which stays whatever the letter
    superscript: str = ""
    of: tuple[Any, ...] = ()  # symbols, words, "," and "|" to follow in brackets, as in P(k|x)

    def numbered(self, *indices: int | str) -> Symbol:
        """w₁₂ for (1, 2). Commas part the indices once any has two characters."""
        return _numbered(self, indices)


@lru_cache(maxsize=4096)
def _numbered(symbol: Symbol, indices: tuple[int | str, ...]) -> Symbol:
    """Every sample has the same few."""
    parts = [part for part in (symbol.subscript, *map(str, indices)) if part]
    return symbol._replace(subscript=("," if max(map(len, parts)) > 1 else "").join(parts))


class Expr:
    """A quantity. It has no truth value, so a procedure can branch only through the tape."""

    __slots__ = ()
    parts: tuple[Expr, ...] = ()

    def evaluate(self, values: Values) -> Any:
        raise NotImplementedError

    def nodes(self) -> list[Expr]:
        """This node and all below it, stopping at references to earlier lines."""
        found = [self]
        for part in self.parts:
            found += part.nodes() if part.parts else (part,)
        return found

    def replacing(self, swaps: Mapping[Expr, Expr]) -> Expr:
        """The same tree with some of its nodes exchanged."""
        if self in swaps or not self.parts:
            return swaps.get(self, self)
        parts = tuple([part.replacing(swaps) for part in self.parts])
        if all(map(is_, parts, self.parts)):
            return self
        # Most operations hold nothing but their parts, and copying is slow.
        is_bare = type(self) in (Sum, Product, Quotient, Negative)
        changed: Any = object.__new__(type(self)) if is_bare else copy(self)
        changed.parts = parts
        return cast(Expr, changed)

    def __add__(self, other: Operand) -> Expr:
        term = other if isinstance(other, Expr) else Given(other)
        return Sum((*self.parts, term) if type(self) is Sum else (self, term))

    def __sub__(self, other: Operand) -> Expr:
        return self + Negative(quantity(other))

    def __mul__(self, other: Operand) -> Expr:
        factor = other if isinstance(other, Expr) else Given(other)
        return Product((*self.parts, factor) if type(self) is Product else (self, factor))

    def __truediv__(self, other: Operand) -> Expr:
        return Quotient((self, quantity(other)))

    def __pow__(self, exponent: Operand) -> Expr:
        if type(exponent) is int and exponent >= 0:
            return Power(self, exponent)
        return RealPower((self, quantity(exponent)))

    def __radd__(self, other: Plain) -> Expr:
        return Given(other) + self if other else self  # sum() starts from 0

    def __rsub__(self, other: Plain) -> Expr:
        return Given(other) - self

    def __rmul__(self, other: Plain) -> Expr:
        return Given(other) * self if other != 1 else self  # math.prod() starts from 1

    def __rtruediv__(self, other: Plain) -> Expr:
        return Given(other) / self

    def __rpow__(self, other: Plain) -> Expr:
        return Given(other) ** self

    def __neg__(self) -> Expr:
        return Negative(self)

    def __abs__(self) -> Expr:
        return Call(ABS, self)

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a quantity has no truth value: branch with tape.choose")

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __hash__ = object.__hash__


class Given(Expr):
    """A number from the spec. Without a symbol it is a constant, such as the 1 in 1 − y.

    One that a student may copy onto the sheet has a `name` there, and its `path` in the spec.
    """

    __slots__ = ("name", "path", "symbol", "value")

    def __init__(
        self, value: Plain, symbol: Symbol | None = None, name: str = "", path: KeyPath = ()
    ) -> None:
        self.value: Number = value if type(value) is Number else numbers.as_number(value)
        self.symbol = symbol
        self.name = name
        self.path = path

    def evaluate(self, values: Values) -> Number:
        return self.value


class Free(Expr):
    """A number that each student chooses; `example` is the one that a solution uses."""

    __slots__ = ("example",)

    def __init__(self, example: Number) -> None:
        self.example = example

    def evaluate(self, values: Values) -> Number:
        return self.example


class Pi(Expr):
    __slots__ = ()

    def evaluate(self, values: Values) -> Number:
        return numbers.PI


class Operation(Expr):
    __slots__ = ("parts",)

    def __init__(self, parts: tuple[Expr, ...]) -> None:
        self.parts = parts


class Sum(Operation):
    __slots__ = ()

    def evaluate(self, values: Values) -> Number:
        result = numbers.ZERO
        for part in self.parts:
            result += part.evaluate(values)
        return result


class Product(Operation):
    __slots__ = ()

    def evaluate(self, values: Values) -> Number:
        result = numbers.ONE
        for part in self.parts:
            result *= part.evaluate(values)
        return result


class Quotient(Operation):
    __slots__ = ()

    def evaluate(self, values: Values) -> Any:
        dividend, divisor = self.parts[0].evaluate(values), self.parts[1].evaluate(values)
        if not divisor:
            raise UndefinedError(numbers.DIVIDES_BY_ZERO)
        return dividend / divisor


class Negative(Operation):
    __slots__ = ()

    def __init__(self, part: Expr) -> None:
        self.parts = (part,)

    def evaluate(self, values: Values) -> Any:
        return -self.parts[0].evaluate(values)


class Power(Operation):
    """A whole power."""

    __slots__ = ("exponent",)

    def __init__(self, base: Expr, exponent: int) -> None:
        self.parts = (base,)
        self.exponent = exponent

    def evaluate(self, values: Values) -> Any:
        return numbers.power(self.parts[0].evaluate(values), self.exponent)


class RealPower(Operation):
    """A base to the power of an exponent, which may be any quantity."""

    __slots__ = ()

    def evaluate(self, values: Values) -> Number:
        return numbers.power(self.parts[0].evaluate(values), self.parts[1].evaluate(values))


class Function(NamedTuple):
    """A function of one number.

    It must be monotonic on each side of zero, or else be a wave that has a `peak` every 2π.
    """

    name: str
    apply: Callable[[Number], Number]
    exact: bool = False
    tabulated: bool = False  # people look it up in a printed table
    peak: Number | None = None


ABS = Function("abs", abs, exact=True)
EXP = Function("exp", numbers.exp)
TANH = Function("tanh", numbers.tanh)
LN = Function("ln", numbers.ln)
LOG2 = Function("log₂", numbers.log2)
LOG10 = Function("log₁₀", numbers.log10)
SIN = Function("sin", numbers.sin, peak=numbers.PI / 2)
COS = Function("cos", numbers.cos, peak=numbers.ZERO)
FLOOR = Function("floor", numbers.floor, exact=True)
CEIL = Function("ceil", numbers.ceil, exact=True)
SQRT = Function("sqrt", numbers.sqrt)
SIGN = Function("sgn", numbers.sign, exact=True)
NORMAL_CDF = Function("Φ", numbers.normal_cdf, tabulated=True)


class Call(Operation):
    __slots__ = ("function",)

    def __init__(self, function: Function, argument: Expr) -> None:
        self.parts = (argument,)
        self.function = function

    def evaluate(self, values: Values) -> Number:
        return self.function.apply(self.parts[0].evaluate(values))


class Extreme(Operation):
    """The least of its parts, or the greatest."""

    __slots__ = ("pick",)

    def __init__(self, parts: Iterable[Expr], *, greatest: bool) -> None:
        self.parts = tuple(parts)
        self.pick: Callable[[Iterable[Number]], Number] = max if greatest else min

    @classmethod
    def picked_by(cls, pick: Callable[[Any], Number], parts: Iterable[Expr]) -> Extreme:
        """Another choice by size, such as the median. `pick` has a name, and never falls as a
        part grows.
        """
        found = cls(parts, greatest=True)
        found.pick = pick
        return found

    def evaluate(self, values: Values) -> Number:
        return self.pick([part.evaluate(values) for part in self.parts])


def is_inexact(node: Expr) -> bool:
    if type(node) is Given:
        return spell_root(node.value) is not None
    if type(node) is RealPower:
        exponent = node.parts[1]
        return type(exponent) is not Given or exponent.value.denominator != 1
    return type(node) is Pi or (type(node) is Call and not node.function.exact)


def quantity(value: Operand) -> Expr:
    """A plain number becomes a constant of the formula."""
    return value if isinstance(value, Expr) else Given(value)


def terms_of(expr: Expr) -> list[Expr]:
    """What a sum adds or subtracts, without the signs. Anything else is its own one term."""
    parts = expr.parts if type(expr) is Sum else (expr,)
    return [part.parts[0] if type(part) is Negative else part for part in parts]


def constant(numerator: int, denominator: int = 1) -> Given:
    return Given(Number(numerator, denominator))


def letter(symbol: Symbol | None) -> Expr:
    """A quantity that stands only in a formula."""
    return Given(numbers.ZERO, symbol)


def total(terms: Iterable[Expr]) -> Expr:
    parts = tuple(terms) or (constant(0),)
    return parts[0] if len(parts) == 1 else Sum(parts)


def dot(first: Iterable[Expr], second: Iterable[Expr]) -> Expr:
    return total(a * b for a, b in zip(first, second, strict=True))


def product(*factors: Expr | None) -> Expr:
    """The product of the factors that are present; None stands for an unwritten 1."""
    parts = tuple([factor for factor in factors if factor is not None])
    return parts[0] if len(parts) == 1 else Product(parts)


def blend(old: Expr, new: Expr, share: Expr | None) -> Expr:
    """(1 − η)·old + η·new, which equals old + η·(new − old)."""
    return new if share is None else (constant(1) - share) * old + share * new

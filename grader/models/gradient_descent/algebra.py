"""A function as a sum of terms, with its derivatives. Brackets are kept, as they are by hand."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from grader.engine import expressions
from grader.engine.expressions import Call, Expr, Given, product, total
from grader.engine.numbers import ONE, ZERO, Number, UndefinedError, bounded, power
from grader.errors import Message

FUNCTIONS = {
    "exp": expressions.EXP,
    "ln": expressions.LN,
    "sin": expressions.SIN,
    "cos": expressions.COS,
    "tanh": expressions.TANH,
    "abs": expressions.ABS,
    "sgn": expressions.SIGN,
}
HALF = Number(1, 2)


@dataclass(frozen=True)
class Applied:
    """One of the FUNCTIONS, with its argument."""

    name: str
    argument: "Terms"


# A variable's name, a sum in brackets, or a function's value.
Base: TypeAlias = "str | Terms | Applied"


@dataclass(frozen=True)
class Term:
    coefficient: Number
    powers: tuple[tuple[Base, Number], ...] = ()


@dataclass(frozen=True)
class Terms:
    """A sum. With no terms it is 0."""

    terms: tuple[Term, ...] = ()

    def __add__(self, other: "Terms") -> "Terms":
        return _collected((*self.terms, *other.terms))

    def __neg__(self) -> "Terms":
        return number(-ONE) * self

    def __mul__(self, other: "Terms") -> "Terms":
        first, second = self._as_one_term(), other._as_one_term()
        powers = dict(first.powers)
        for base, exponent in second.powers:
            powers[base] = powers.get(base, ZERO) + exponent
        left = tuple((base, exponent) for base, exponent in powers.items() if exponent)
        return _collected([Term(bounded(first.coefficient * second.coefficient), left)])

    def __pow__(self, exponent: Number) -> "Terms":
        """Raises UndefinedError."""
        if not exponent:
            return number(ONE)
        term = self._as_one_term()
        if exponent.denominator != 1:  # √(x²) is not x, so only a bare variable loses its brackets
            is_bare = term.coefficient == 1 and [own for _, own in term.powers] == [1]
            return raised(term.powers[0][0] if is_bare else self, exponent)
        if exponent < 0 and not term.coefficient:
            raise UndefinedError(Message("it divides by zero"))
        powers = tuple((base, own * exponent) for base, own in term.powers)
        return _collected([Term(bounded(power(term.coefficient, exponent)), powers)])

    def _as_one_term(self) -> Term:
        if len(self.terms) > 1:
            return Term(ONE, ((self, ONE),))
        return self.terms[0] if self.terms else Term(ZERO)

    @property
    def constant(self) -> Number | None:
        """Its value, if it is a plain number."""
        term = self._as_one_term()
        return None if term.powers else term.coefficient

    def derivative(self, variable: str) -> "Terms":
        found = Terms()
        for term in self.terms:
            for i, (base, exponent) in enumerate(term.powers):
                lowered = [(base, exponent - 1)] if exponent != 1 else []
                powers = (*term.powers[:i], *lowered, *term.powers[i + 1 :])
                outer = Terms((Term(term.coefficient * exponent, powers),))
                found += outer * _derivative_of(base, variable)
        return found

    def at(self, point: Mapping[str, Expr]) -> Expr:
        """With these quantities in the place of its variables."""
        return total(_term_at(term, point) for term in self.terms)

    def under_logarithms(self) -> Iterator["Terms"]:
        """The argument of each logarithm in it, the inner ones first."""
        for term in self.terms:
            for base, _ in term.powers:
                if isinstance(base, Terms):
                    yield from base.under_logarithms()
                elif isinstance(base, Applied):
                    yield from base.argument.under_logarithms()
                    yield from [base.argument] * (base.name == "ln")


def number(value: Number) -> Terms:
    return _collected([Term(value)])


def raised(base: Base, exponent: Number = ONE) -> Terms:
    return Terms((Term(ONE, ((base, exponent),)),))


def _collected(terms: Iterable[Term]) -> Terms:
    """Like terms are added up, and those that vanish are left out."""
    sums: dict[frozenset[object], Term] = {}
    for term in _unbracketed(terms):
        earlier = sums.get(key := frozenset(term.powers), Term(ZERO, term.powers))
        sums[key] = Term(earlier.coefficient + term.coefficient, earlier.powers)
    return Terms(tuple(term for term in sums.values() if term.coefficient))


def _unbracketed(terms: Iterable[Term]) -> Iterator[Term]:
    for term in terms:
        match term.powers:
            case [(Terms() as inner, 1)] if term.coefficient == 1:
                yield from inner.terms
            case _:
                yield term


def _derivative_of(base: Base, variable: str) -> Terms:
    if isinstance(base, str):
        return number(Number(base == variable))
    if isinstance(base, Terms):
        return base.derivative(variable)
    inner = base.argument.derivative(variable)
    return inner * _outer_derivative(base) if inner.terms else inner


def _outer_derivative(applied: Applied) -> Terms:
    argument = applied.argument
    match applied.name:
        case "exp":
            return raised(applied)
        case "ln":
            return argument**-ONE
        case "sin":
            return raised(Applied("cos", argument))
        case "cos":
            return -raised(Applied("sin", argument))
        case "tanh":
            return number(ONE) + -raised(applied, Number(2))
        case "abs":
            return raised(Applied("sgn", argument))
    return Terms()


def _term_at(term: Term, point: Mapping[str, Expr]) -> Expr:
    above = [_power_at(base, own, point) for base, own in term.powers if own > 0]
    below = [_power_at(base, -own, point) for base, own in term.powers if own < 0]
    size = abs(term.coefficient)
    value = product(Given(size) if size != 1 or not above else None, *above)
    if below:
        value /= product(*below)
    return -value if term.coefficient < 0 else value


def _power_at(base: Base, exponent: Number, point: Mapping[str, Expr]) -> Expr:
    if isinstance(base, Applied):
        value: Expr = Call(FUNCTIONS[base.name], base.argument.at(point))
    else:
        value = point[base] if isinstance(base, str) else base.at(point)
    if exponent == HALF:
        return Call(expressions.SQRT, value)
    if exponent == 1:
        return value
    return value ** (int(exponent) if exponent.denominator == 1 else exponent)

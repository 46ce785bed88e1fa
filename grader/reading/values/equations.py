"""Reads an equation, in any arrangement or as the list of its coefficients."""

import re
from collections.abc import Sequence
from math import prod

from grader.engine.answers import Answer
from grader.engine.equations import Monomial
from grader.engine.expressions import Expr, Symbol, Value
from grader.engine.numbers import TIE, ZERO, Number, UndefinedError
from grader.engine.prose import Text
from grader.reading.spelling import name_key
from grader.reading.values import numbers
from grader.reading.values.lists import split_list


def read_equation(
    text: str, monomials: Sequence[Monomial], letter: str, decimal_comma: bool
) -> Answer:
    """The unknowns are x1, x2, …, or the same with the course's own `letter`."""
    coefficients: Sequence[Value | None]
    if "=" in text:
        tree = _one_sided(text, letter, decimal_comma)
        coefficients = () if tree is None else _coefficients(tree, monomials)
    else:
        # A list may leave out squares that vanish.
        parts = split_list(text, len(monomials), sum(len(each) < 2 for each in monomials)) or []
        coefficients = [numbers.read_number(part, decimal_comma).value for part in parts]
    entries = tuple(entry for entry in coefficients if entry is not None)
    if entries and len(entries) == len(coefficients):
        return Answer(text, (ZERO,) * (len(monomials) - len(entries)) + entries)
    problem = Text("it is neither an equation of the right degree nor a list of its coefficients")
    return numbers.unreadable(text, problem)


def _one_sided(text: str, letter: str, decimal_comma: bool) -> Expr | None:
    if numbers.refusal(text, decimal_comma):
        return None
    text = numbers.prepared(text).replace("_", "")
    unknown = rf"(?<![a-z]){re.escape(name_key(letter))}(?![a-z])"
    left, _, right = re.sub(unknown, "x", text).partition("=")
    return numbers.parse(f"({left})-({right})")


def _coefficients(tree: Expr, monomials: Sequence[Monomial]) -> Sequence[Number]:
    """Found from the values at a few points, so that any arrangement will do."""
    unknowns = [each[0] for each in monomials if len(each) == 1]

    def at(point: dict[Symbol, int]) -> Number:
        values = {number: Number(point.get(x, 0)) for number, x in enumerate(unknowns, 1)}
        # A lone unknown needs no subscript.
        value = numbers.value_of(tree, values | {0: values[1]} if len(values) == 1 else values)
        if value is None:
            raise UndefinedError
        return value

    def coefficient(monomial: Monomial) -> Number:
        if not monomial:
            return at({})
        first, last = monomial[0], monomial[-1]
        if len(monomial) == 1:
            return (at({first: 1}) - at({first: -1})) / 2
        if first == last:
            return (at({first: 1}) + at({first: -1})) / 2 - at({})
        return at({first: 1, last: 1}) - at({first: 1}) - at({last: 1}) + at({})

    # Only a polynomial of this degree also agrees at a point away from the axes.
    probe = {x: 2 * index + 3 for index, x in enumerate(unknowns)}
    try:
        found = [coefficient(monomial) for monomial in monomials]
        pairs = zip(found, monomials, strict=True)
        miss = at(probe) - sum(each * prod(probe[x] for x in term) for each, term in pairs)
    except UndefinedError:
        return ()
    return found if abs(miss) <= TIE else ()

"""A potential K(x, z) = Σ φ(x)·φ(z), whose terms φ are products of Hermite polynomials.

The total potential is then a polynomial, which is held as the coefficients of its monomials.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product as choices_from
from math import prod
from typing import NamedTuple, TypeAlias

from grader.engine.events import Array, Cell, Kind, Line
from grader.engine.expressions import Expr, Given, Symbol, constant, letter, product, total
from grader.engine.forms import Block
from grader.engine.numbers import Number
from grader.engine.prose import Formula, Text, Valuer
from grader.engine.tape import Tape
from grader.models.parts.arrays import Quantities, Rows, given_vector, record_updates
from grader.models.parts.points import X, axes_of, counter
from grader.models.potential_functions.spec import PotentialSpec, by_degree
from grader.models.potential_functions.training import TOTAL_AT_X, K, Training, Z, signed

# The power of each input in a monomial, or its degree in a term of the series.
Powers: TypeAlias = tuple[int, ...]

C = Symbol("c", key="c")
_OWN = Kind("potential", Text("coefficient of the sample's potential"), "potentials", routine=True)
_UPDATE = Kind("update", Text("coefficient"), "corrections", state=True)
_FINAL = Kind("final_coefficient", Text("final coefficient"), "corrections", implied=True)


@cache
def hermite(degree: int) -> dict[int, int]:
    """By power, the coefficients of Hₙ = 2x·Hₙ₋₁ − 2(n − 1)·Hₙ₋₂, from the highest down."""
    if degree < 2:
        return {degree: 2**degree}
    last, before = hermite(degree - 1), hermite(degree - 2)
    return {
        power: 2 * last.get(power - 1, 0) - 2 * (degree - 1) * before.get(power, 0)
        for power in range(degree, -1, -2)
    }


def polynomial(terms: Iterable[tuple[Powers, Number | int]], x: Quantities) -> Expr:
    def term(powers: Powers, factor: Number) -> Expr:
        if any(powers):
            return signed(factor, product(*_factors(powers, x)))
        return Given(factor) if factor > 0 else -Given(-factor)

    return total(term(powers, Number(factor)) for powers, factor in terms if factor)


def hermite_of(degree: int, x: Expr) -> Expr:
    return polynomial((((power,), factor) for power, factor in hermite(degree).items()), [x])


def _factors(powers: Powers, x: Quantities) -> Iterator[Expr]:
    for entry, power in zip(x, powers, strict=True):
        if power:
            yield entry**power if power > 1 else entry


def monomials_of(spec: PotentialSpec) -> list[Powers]:
    return by_degree({own for term in spec.series for own in choices_from(*map(hermite, term))})


class Expanded(NamedTuple):
    """The coefficients of each sample's potential, and of the total."""

    potentials: Rows
    total: Quantities


class Series(Training[Expanded]):
    def __init__(self, spec: PotentialSpec) -> None:
        super().__init__(spec)
        self.monomials = monomials_of(spec)
        self.own_cells = self._cells("k", _OWN, K)
        self.step_cells = self._cells("c", _UPDATE, C)

    def _cells(self, name: str, kind: Kind, symbol: Symbol) -> list[Cell]:
        """Each is numbered by its powers: c2_1 multiplies x₁²·x₂."""
        array = Array(name, symbol, len(self.monomials), bracketed=False)
        return [
            Cell(name + "_".join(map(str, powers)), kind, symbol.numbered(*powers), array=array)
            for powers in self.monomials
        ]

    def start(self, tape: Tape) -> Expanded:
        potentials = []
        for sample in tape.rows(self.spec.samples, "potential"):
            z = given_vector(sample.x, Z)
            cells = zip(self.own_cells, self.monomials, strict=True)
            potentials.append([tape.record(cell, self.coefficient(m, z)) for cell, m in cells])
            tape.draw(self._written_out, K._replace(of=(X, ",", Z)), potentials[-1])
        return Expanded(potentials, [constant(0) for _ in self.monomials])

    def coefficient(self, powers: Powers, z: Quantities) -> Expr:
        """Of one monomial in K(x, z). Each term that has the monomial adds to it."""
        parts = []
        for term in self.spec.series:
            if factor := prod(hermite(n).get(p, 0) for n, p in zip(term, powers, strict=True)):
                parts.append(signed(Number(self.factor_from_x(factor)), self.term_at(term, z)))
        return total(parts)

    def factor_from_x(self, factor: int) -> int:
        return factor

    def term_at(self, term: Powers, z: Quantities) -> Expr:
        factors = [
            hermite_of(degree, entry) for degree, entry in zip(term, z, strict=True) if degree
        ]
        return product(*factors or [constant(1)])

    def total_of(self, state: Expanded, t: int) -> Expr:
        if not any(isinstance(each, Line) for each in state.total):
            return constant(0)
        return self.total_at(state, self.samples[t])

    def total_at(self, state: Expanded, x: Quantities) -> Expr:
        pairs = zip(state.total, self.monomials, strict=True)
        return total(product(c, *_factors(powers, x)) for c, powers in pairs)

    def corrected(self, tape: Tape, state: Expanded, t: int, r: Line | None) -> Expanded:
        old = new = state.total
        if r is not None:
            new = [c + r * k for c, k in zip(old, state.potentials[t], strict=True)]
        lines = record_updates(tape, self.step_cells, old, new)
        if r is not None:
            tape.draw(self._written_out, TOTAL_AT_X, lines)
        return state._replace(total=lines)

    def finish(self, tape: Tape, state: Expanded) -> Expanded:
        tape.at("final")
        lines = record_updates(tape, self.final_cells(), state.total, state.total)
        tape.draw(self._written_out, TOTAL_AT_X, lines)
        return state._replace(total=lines)

    def _written_out(self, value: Valuer, name: Symbol, coefficients: Quantities) -> Formula:
        terms = zip(self.monomials, map(value, coefficients), strict=True)
        return Formula(name, "=", polynomial(terms, list(map(letter, axes_of(self.spec.size)))))

    def first_block(self) -> Block:
        place = ("potential", counter(self.spec, len(self.samples)))
        return Block(place, self.own_cells, Text("Potentials of the samples"), self.samples)

    def final_cells(self) -> Sequence[Cell]:
        return [replace(cell, kind=_FINAL) for cell in self.step_cells]

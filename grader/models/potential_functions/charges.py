"""A potential that falls with distance. The total is g(x) = Σ qₜ·K(x, xₜ), with charges qₜ."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.engine.events import Cell, Kind, Line, Place
from grader.engine.expressions import EXP, Call, Expr, Symbol, constant, product, total
from grader.engine.forms import Block
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.parts.arrays import (
    Quantities,
    given_factor,
    given_vector,
    vector_cells,
    with_row_number,
)
from grader.models.parts.distances import METRICS
from grader.models.parts.points import counter
from grader.models.potential_functions.spec import PotentialSpec
from grader.models.potential_functions.training import TOTAL, K, Training, Z, signed

ALPHA, Q = Symbol("α", key="alpha"), Symbol("q", key="q")
_POTENTIAL = Kind("potential", Text("potential"), "potentials", routine=True, least=0, most=1)
_CHARGE = Kind("charge", Text("charge"), "corrections")


class Charged(NamedTuple):
    """`between` has the potential for each pair of samples, the later one first.

    `corrections` are listed by sample, and `charges` are their sums once training has finished.
    """

    between: Mapping[tuple[int, int], Expr]
    corrections: Mapping[int, Sequence[Line]]
    charges: Mapping[int, Expr]


class Charges(Training[Charged]):
    def __init__(self, spec: PotentialSpec) -> None:
        super().__init__(spec)
        self.metric = METRICS[spec.distance]
        self.alpha = given_factor(spec.alpha, ALPHA)
        self.sources = [given_vector(sample.x, Z) for sample in spec.samples]
        self.case_cells = vector_cells("k", _POTENTIAL, K, len(spec.samples))
        self.pair_cells = list(map(with_row_number, self.case_cells[:-1]))
        self.charge_cells = vector_cells("q", _CHARGE, Q, len(spec.samples))

    def potential(self, x: Quantities, z: Quantities) -> Expr:
        return self.falling(product(self.alpha, self.metric(x, z)))

    def falling(self, scaled: Expr) -> Expr:
        return Call(EXP, -scaled) if self.spec.potential == "exponential" else 1 / (1 + scaled)

    def start(self, tape: Tape) -> Charged:
        if not self.spec.training:
            return Charged({}, {}, dict(enumerate(given_vector(self.signs, Q))))
        between: dict[tuple[int, int], Expr] = {}
        for t, x in enumerate(tape.rows(self.samples, "potential")):
            for s, z in enumerate(self.sources[:t]):
                between[t, s] = tape.record(self.pair_cells[s], self.potential(x, z))
        return Charged(between, {}, {})

    def total_of(self, state: Charged, t: int) -> Expr:
        terms = []
        for s, corrections in sorted(state.corrections.items()):
            charge = sum(r.outcome for r in corrections if isinstance(r.outcome, Number))
            potential = constant(1) if s == t else state.between[max(s, t), min(s, t)]
            terms.append(signed(Number(charge), potential))
        return total(terms)

    def corrected(self, tape: Tape, state: Charged, t: int, r: Line | None) -> Charged:
        if r is None:
            return state
        own = [*state.corrections.get(t, ()), r]
        return state._replace(corrections={**state.corrections, t: own})

    def finish(self, tape: Tape, state: Charged) -> Charged:
        tape.at("final")
        charges = {}
        for t, cell in enumerate(self.charge_cells):
            if t in state.corrections:
                charges[t] = tape.record(cell, total(state.corrections[t]))
            else:
                tape.repeat(cell, constant(0))
        return state._replace(charges=charges)

    def total_at(self, state: Charged, x: Quantities) -> Expr:
        return total(q * self.potential(x, self.sources[t]) for t, q in state.charges.items())

    def record_total_at(self, tape: Tape, state: Charged, x: Quantities) -> Expr:
        """The potential of a sample without a charge may be left out."""
        terms = []
        for t, (cell, z) in enumerate(zip(self.case_cells, self.sources, strict=True)):
            if t in state.charges:
                terms.append(state.charges[t] * tape.record(cell, self.potential(x, z)))
            else:
                tape.repeat(cell, self.potential(x, z))
        return tape.record(TOTAL, total(terms))

    def first_block(self) -> Block:
        def is_not_below_the_diagonal(place: Place, cell: Cell) -> bool:
            return self.pair_cells.index(cell) + 1 >= int(place[1])

        return Block(
            ("potential", counter(self.spec, len(self.samples))),
            self.pair_cells,
            Text("Potentials between the samples"),
            self.samples,
            is_not_below_the_diagonal,
        )

    def final_cells(self) -> Sequence[Cell]:
        return self.charge_cells

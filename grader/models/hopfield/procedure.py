"""Hopfield: wᵢⱼ = Σ pᵢ·pⱼ over the patterns; then sᵢ = Σ wᵢⱼ·yⱼ and yᵢ = f(sᵢ), until stable."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.decisions import Step, Unchanged
from grader.engine.events import Cell
from grader.engine.expressions import Expr, Symbol, Value, total
from grader.engine.numbers import ONE, Number
from grader.engine.tape import Tape
from grader.models.hopfield.form import STOP, S, Y, final_cells, weight_cells
from grader.models.hopfield.picture import state_after_round
from grader.models.hopfield.spec import HopfieldSpec
from grader.models.parts.arrays import Quantities, Rows, given_vector, record_symmetric, show_array
from grader.models.parts.neuron.cells import OUTPUT, WEIGHT
from grader.models.parts.points import inputs_of
from grader.models.parts.rounds import stops

PATTERN = Symbol("p", key="p")


@dataclass(frozen=True, kw_only=True)
class Hopfield:
    """A wrong rule replaces one of the fields from `keeps_diagonal` on."""

    spec: HopfieldSpec
    weights: Sequence[Sequence[Cell]]

    keeps_diagonal: bool
    stored_low: Number  # what a low state counts as in the weights
    is_synchronous: bool
    adds_probe: bool
    at_zero: str

    def run(self, tape: Tape) -> None:
        spec, w = self.spec, self.store(tape)
        y: list[Expr] = list(given_vector(spec.probe, OUTPUT))
        states: list[Value | None] = list(spec.probe)
        for round in tape.rounds(spec.rounds):
            before = list(y)
            for i in spec.sequence:
                tape.at(round, i + 1)
                net = self.net_input(i, w[i], before if self.is_synchronous else y)
                s = tape.record(S, net)
                y[i] = line = tape.choose(Y, self.activation(s, states[i]))
                states[i] = line.outcome
            tape.at(round)
            show_array(tape, OUTPUT, [list(y)])
            tape.draw(state_after_round, spec, list(y))
            unchanged = Unchanged(zip(before, y, strict=True))
            if not spec.rounds and stops(tape, STOP, unchanged, is_last=round >= spec.max_rounds):
                break
        tape.at("final")
        final = [tape.repeat(cell, state) for cell, state in zip(final_cells(spec), y, strict=True)]
        show_array(tape, OUTPUT, [final])

    def store(self, tape: Tape) -> Rows:
        tape.at("weights")
        patterns = [
            given_vector([ONE if state > 0 else self.stored_low for state in pattern], PATTERN)
            for pattern in self.spec.patterns
        ]

        def entry(i: int, j: int) -> Expr | None:
            return total(p[i] * p[j] for p in patterns) if i != j or self.keeps_diagonal else None

        return record_symmetric(tape, self.weights, entry, WEIGHT._replace(letter="W"))

    def net_input(self, i: int, row: Quantities, y: Quantities) -> Expr:
        own = [inputs_of(self.spec.probe)[i]] if self.adds_probe else []
        return total([*own, *(w * state for w, state in zip(row, y, strict=True))])

    def activation(self, s: Expr, old: Value | None) -> Step:
        assert old is not None
        low = self.spec.low
        return Step(s, (ONE, {"keep": old, "high": ONE, "low": low}[self.at_zero], low))


def procedure(spec: HopfieldSpec) -> Hopfield:
    return Hopfield(
        spec=spec,
        weights=weight_cells(spec),
        keeps_diagonal=spec.diagonal == "kept",
        stored_low=-ONE,
        is_synchronous=spec.mode == "synchronous",
        adds_probe=spec.external_input,
        at_zero=spec.at_zero,
    )

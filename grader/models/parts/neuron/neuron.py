"""One neuron's givens, and the formulas that every rule for training it shares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Expr, Free, Given, KeyPath, Symbol, product, total
from grader.engine.numbers import ZERO, Number
from grader.engine.tape import Tape
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.spec import NeuronSpec
from grader.models.parts.points import inputs_of

# w₁, w₂, … and last, if the neuron has one, the bias or the threshold.
Weights: TypeAlias = Sequence[Expr]
Inputs: TypeAlias = Sequence[Expr]
NetInput: TypeAlias = Callable[[Inputs, Weights], Expr]


class Example(NamedTuple):
    x: Sequence[Given]
    d: Given


def examples(spec: NeuronSpec) -> list[Example]:
    return [
        Example(
            inputs_of(spec.samples[t].x, ("samples", t, "x")),
            Given(spec.samples[t].target, cells.TARGET, "target", ("samples", t, "target")),
        )
        for t in spec.sequence
    ]


def givens_in_rows(spec: NeuronSpec) -> list[list[Given]]:
    return [[*x, d] if spec.has_targets else [*x] for x, d in examples(spec)]


def offset_symbol(spec: NeuronSpec) -> Symbol | None:
    if spec.offset is None:
        return None
    return cells.THRESHOLD if spec.bias is None else cells.BIAS


def weight_cells(spec: NeuronSpec, kind: Kind) -> Sequence[Cell]:
    return cells.weight_cells(kind, spec.inputs, offset_symbol(spec))


def first_weights(spec: NeuronSpec, example: Number = ZERO) -> list[tuple[Cell, Given | Free]]:
    """Each first weight: a given, or the student's choice, for which a solution takes `example`."""
    weights = [spec.weights] * spec.inputs if isinstance(spec.weights, str) else spec.weights
    values = [*weights] if spec.offset is None else [*weights, spec.offset]
    paths: list[KeyPath] = [("weights", i) for i in range(spec.inputs)]
    paths.append(("threshold" if spec.bias is None else "bias",))
    return [
        (cell, Free(example) if isinstance(w, str) else Given(w, cell.symbol, cell.name, path))
        for cell, w, path in zip(
            weight_cells(spec, cells.FIRST_WEIGHT), values, paths, strict=False
        )
    ]


def without_bias(x: Inputs, w: Weights) -> Expr:
    return total(xi * wi for xi, wi in zip(x, w, strict=False))


def with_bias(x: Inputs, w: Weights) -> Expr:
    return total([w[-1], *(xi * wi for xi, wi in zip(x, w, strict=False))])


def with_threshold(x: Inputs, w: Weights) -> Expr:
    return without_bias(x, w) - w[-1]


def net_input_of(spec: NeuronSpec) -> NetInput:
    formulas = {None: without_bias, cells.BIAS: with_bias, cells.THRESHOLD: with_threshold}
    return without_bias if spec.compares_threshold else formulas[offset_symbol(spec)]


@dataclass(frozen=True, kw_only=True)
class Neuron:
    """A wrong rule replaces one of the fields from `net_input` on."""

    spec: NeuronSpec
    samples: Sequence[Example]
    first: Sequence[tuple[Cell, Given | Free]]
    updates: Sequence[Cell]
    finals: Sequence[Cell]

    net_input: NetInput
    rate: Given | None
    trains_bias: bool
    subtracts: bool = False
    uses_input: bool = True
    sums_are_stale: bool = False

    def start(self, tape: Tape) -> Weights:
        tape.at("start")
        return [tape.record(cell, w) if isinstance(w, Free) else w for cell, w in self.first]

    def corrected(self, w: Weights, lessons: Sequence[tuple[Sequence[Expr], Inputs]]) -> Weights:
        """wᵢ + η·signal·xᵢ, with a term for each lesson: a signal's factors and the inputs."""
        inputs = len(lessons[0][1])
        new = []
        for i, weight in enumerate(w):
            is_offset = i == inputs
            if self.trains_bias or not is_offset:
                # A threshold is subtracted from the sum, so it moves the other way.
                is_threshold = is_offset and self.spec.bias is None
                subtract = self.subtracts != is_threshold
                has_input = self.uses_input and not is_offset
                terms = (
                    product(self.rate, *signal, x[i] if has_input else None)
                    for signal, x in lessons
                )
                weight = total([weight, *(-term if subtract else term for term in terms)])
            new.append(weight)
        return new

    def finish(self, tape: Tape, w: Weights) -> Weights:
        tape.at("final")
        return [tape.repeat(cell, wi) for cell, wi in zip(self.finals, w, strict=True)]


def neuron_fields(spec: NeuronSpec, example_weight: Number = ZERO) -> dict[str, Any]:
    """The fields of a Neuron, for the constructor of a subclass."""
    return {
        "spec": spec,
        "samples": examples(spec),
        "first": first_weights(spec, example_weight),
        "updates": weight_cells(spec, cells.UPDATE),
        "finals": weight_cells(spec, cells.FINAL_WEIGHT),
        "net_input": net_input_of(spec),
        "rate": None if spec.rate == 1 else Given(spec.rate, cells.RATE),
        "trains_bias": spec.train_bias,
    }

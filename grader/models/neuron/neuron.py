"""One neuron's givens, and the formulas that every rule for training it shares."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from grader.engine.decisions import AtLimit, Decision, Unchanged, Within
from grader.engine.events import Cell, Kind, Line
from grader.engine.expressions import Expr, Free, Given, Symbol, product, total
from grader.engine.numbers import ZERO, Number
from grader.engine.prose import Heading, Text
from grader.engine.tape import Tape
from grader.models.neuron import cells
from grader.models.neuron.spec import NeuronSpec

# w₁, w₂, … and last, if the neuron has one, the bias or the threshold.
Weights: TypeAlias = Sequence[Expr]
Inputs: TypeAlias = Sequence[Expr]

SECOND_PASS = Heading(Text("Error with the epoch's last weights"))
NEXT_EPOCH = Text("Go on to the next epoch.")
NONE_CHANGED = Text("No weight changed in this epoch.")
SOME_CHANGED = Text("The weights changed in this epoch.")
STOPS = Text("Training stops.")
OUT_OF_EPOCHS = Text("No further epoch is allowed.")


class Example(NamedTuple):
    x: Sequence[Given]
    d: Given


def inputs_of(x: Sequence[Number]) -> list[Given]:
    return [Given(value, cells.input_symbol(i), f"x{i}") for i, value in enumerate(x, 1)]


def examples(spec: NeuronSpec) -> list[Example]:
    return [
        Example(inputs_of(sample.x), Given(sample.target, cells.TARGET, "target"))
        for sample in spec.samples
    ]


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
    return [
        (cell, Free(example) if isinstance(value, str) else Given(value, cell.symbol, cell.name))
        for cell, value in zip(weight_cells(spec, cells.FIRST_WEIGHT), values, strict=True)
    ]


def without_bias(x: Inputs, w: Weights) -> Expr:
    return total(xi * wi for xi, wi in zip(x, w, strict=False))


def with_bias(x: Inputs, w: Weights) -> Expr:
    return total([w[-1], *(xi * wi for xi, wi in zip(x, w, strict=False))])


def with_threshold(x: Inputs, w: Weights) -> Expr:
    return without_bias(x, w) - w[-1]


def net_input_of(spec: NeuronSpec) -> Callable[[Inputs, Weights], Expr]:
    formulas = {None: without_bias, cells.BIAS: with_bias, cells.THRESHOLD: with_threshold}
    return formulas[offset_symbol(spec)]


@dataclass(frozen=True, kw_only=True)
class Neuron:
    """A wrong rule replaces one of the fields from `net_input` on."""

    spec: NeuronSpec
    samples: Sequence[Example]
    first: Sequence[tuple[Cell, Given | Free]]
    updates: Sequence[Cell]
    finals: Sequence[Cell]

    net_input: Callable[[Inputs, Weights], Expr]
    check_net_input: Callable[[Inputs, Weights], Expr]
    rate: Given | None
    trains_bias: bool
    subtracts: bool = False
    uses_input: bool = True
    sums_are_stale: bool = False
    checks_are_stale: bool = False

    def start(self, tape: Tape) -> Weights:
        tape.at("start")
        return [tape.record(cell, w) if isinstance(w, Free) else w for cell, w in self.first]

    def corrected(self, w: Weights, lessons: Sequence[tuple[Sequence[Expr], Inputs]]) -> Weights:
        """wᵢ + η·signal·xᵢ, with a term for each lesson: a signal's factors and the inputs."""
        inputs = len(lessons[0][1])
        new = []
        for i, weight in enumerate(w):
            if i < inputs or self.trains_bias:
                # A threshold is subtracted from the sum, so it moves the other way.
                subtract = self.subtracts != (i == inputs and self.spec.bias is None)
                terms = (
                    product(self.rate, *signal, x[i] if i < inputs and self.uses_input else None)
                    for signal, x in lessons
                )
                weight = total([weight, *(-term if subtract else term for term in terms)])
            new.append(weight)
        return new

    def record_weights(self, tape: Tape, old: Weights, new: Weights) -> Weights:
        return [tape.record(*update) for update in zip(self.updates, new, old, strict=True)]

    def second_pass(self, tape: Tape, epoch: int, history: Sequence[Weights]) -> Iterator[Line]:
        """Each sample's sum again, with the epoch's last weights."""
        tape.show(SECOND_PASS)
        w = history[0 if self.checks_are_stale else -1]
        for t, (x, _) in enumerate(self.samples, 1):
            tape.at(epoch, t)
            yield tape.record(cells.CHECK_S, self.check_net_input(x, w))
        tape.at(epoch)

    def stops(self, tape: Tape, epoch: int, error: Line | None, history: Sequence[Weights]) -> bool:
        """Apply the stop rule. `history` has the epoch's first weights and those of each step."""
        if self.spec.fixed_epochs is not None:
            return False
        rule: Decision
        if error is None:
            steps = pairwise(history)
            rule = Unchanged(pair for old, new in steps for pair in zip(old, new, strict=True))
        else:
            rule = Within(error, self.spec.stop.tolerance)
        last = epoch >= self.spec.stop.max_epochs
        stopped = tape.stop(cells.STOP, AtLimit(rule) if last else rule)
        if error is None and not last:
            tape.show(NONE_CHANGED if stopped else SOME_CHANGED)
        tape.show(STOPS if stopped else NEXT_EPOCH)
        if last:
            tape.show(OUT_OF_EPOCHS)
        return stopped

    def finish(self, tape: Tape, w: Weights) -> Weights:
        tape.at("final")
        return [tape.record(cell, wi, wi) for cell, wi in zip(self.finals, w, strict=True)]


def neuron_fields(spec: NeuronSpec, example_weight: Number = ZERO) -> dict[str, Any]:
    """The fields of a Neuron, for the constructor of a subclass."""
    rate = spec.learning_rate
    return {
        "spec": spec,
        "samples": examples(spec),
        "first": first_weights(spec, example_weight),
        "updates": weight_cells(spec, cells.UPDATE),
        "finals": weight_cells(spec, cells.FINAL_WEIGHT),
        "net_input": net_input_of(spec),
        "check_net_input": net_input_of(spec),
        "rate": None if rate == 1 else Given(rate, cells.RATE),
        "trains_bias": spec.train_bias,
    }

"""One neuron's givens, and the formulas that every rule for training it shares."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Expr, Free, Given, KeyPath, Symbol, product, total
from grader.engine.numbers import ZERO, Number
from grader.engine.tape import Tape
from grader.models.parts.arrays import given_factor
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.spec import NeuronSpec
from grader.models.parts.points import inputs_of

# w₁, w₂, … and last, if the neuron has one, the bias or the threshold.
Weights: TypeAlias = Sequence[Expr]
Inputs: TypeAlias = Sequence[Expr]
NetInput: TypeAlias = Callable[[Inputs, Weights], Expr]
# What one sample teaches: the factors that stand between η and xᵢ, and the inputs.
Lesson: TypeAlias = tuple[Sequence[Expr | None], Inputs]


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


class Neuron:
    def __init__(self, spec: NeuronSpec, example_weight: Number = ZERO) -> None:
        self.spec = spec
        self.samples = examples(spec)
        self.first = first_weights(spec, example_weight)
        self.updates = weight_cells(spec, cells.UPDATE)
        self.net_input = net_input_of(spec)
        self.rate = given_factor(spec.rate, cells.RATE)
        self.trains_bias = spec.train_bias

    @property
    def givens_in_rows(self) -> list[list[Given]]:
        return [[*x, d] if self.spec.has_targets else [*x] for x, d in self.samples]

    def run(self, tape: Tape) -> None:
        raise NotImplementedError

    def start(self, tape: Tape) -> Weights:
        tape.at("start")
        return [tape.record(cell, w) if isinstance(w, Free) else w for cell, w in self.first]

    def weights_in_use(self, history: Sequence[Weights]) -> Weights:
        """`history` has the epoch's first weights, and those after each step so far."""
        return history[-1]

    def corrected(self, w: Weights, lessons: Sequence[Lesson]) -> Weights:
        """wᵢ + η·signal·xᵢ, with a term for each lesson."""
        inputs, new = len(lessons[0][1]), list(w)
        for i in range(inputs):
            new[i] = self.new_weight(w[i], [self.correction(signal, x[i]) for signal, x in lessons])
        if self.trains_bias and len(w) > inputs:
            move = self.new_threshold if self.spec.bias is None else self.new_weight
            new[-1] = move(w[-1], [self.correction(signal, None) for signal, _ in lessons])
        return new

    def correction(self, signal: Sequence[Expr | None], x: Expr | None) -> Expr:
        """η·signal·x. A bias has no input."""
        return product(self.rate, *signal, x)

    def new_weight(self, weight: Expr, corrections: Sequence[Expr]) -> Expr:
        return total([weight, *corrections])

    def new_threshold(self, threshold: Expr, corrections: Sequence[Expr]) -> Expr:
        """A threshold is subtracted from the sum, so it moves the other way."""
        return total([threshold, *(-each for each in corrections)])

    def finish(self, tape: Tape, w: Weights) -> Weights:
        tape.at("final")
        finals = weight_cells(self.spec, cells.FINAL_WEIGHT)
        return [tape.repeat(cell, wi) for cell, wi in zip(finals, w, strict=True)]

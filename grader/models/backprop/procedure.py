"""Backpropagation: δ from the last layer to the first, and a step for each weight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.engine.events import Cell, Kind
from grader.engine.expressions import (
    LN,
    Call,
    Expr,
    Given,
    Symbol,
    constant,
    dot,
    product,
    total,
)
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.backprop.spec import BackpropSpec
from grader.models.model import Skill
from grader.models.parts import points
from grader.models.parts.activations import SMOOTH
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_factor,
    given_vector,
    record_each,
    record_updates,
    show_array,
    vector_cells,
)
from grader.models.parts.network import rules
from grader.models.parts.network.forward import Network, Response
from grader.models.parts.network.layers import Parameters, Stage, stages
from grader.models.parts.neuron.cells import BIAS, RATE, TARGET, UPDATE

SKILLS = (
    Skill("sums", Text("Weighted sums"), 15, core=True),
    Skill("outputs", Text("Outputs"), 10),
    Skill("loss", Text("Loss"), 5),
    Skill("deltas", Text("Deltas"), 30, core=True),
    Skill("gradients", Text("Gradients"), 20, core=True),
    Skill("updates", Text("Weight updates"), 20, core=True),
)

E = Symbol("E", key="loss")
GRADIENT = Symbol("g", key="g")
CHANGE = Symbol("Δw", key="change")
LOSS = Cell(
    "loss",
    Kind("loss", Text("loss"), "loss", is_a_loss=True, least=0),
    E,
    ("E", "error", "błąd", "ошибка"),
)
DELTA = Cell("delta", Kind("delta", Text("delta"), "deltas"), Symbol("δ", key="delta"), ("δ",))
_GRADIENT = Kind("gradient", Text("gradient"), "gradients")
_CHANGE = Kind("change", Text("change of a weight"), "gradients")
_1, _2 = constant(1), constant(2)


class Example(NamedTuple):
    x: Sequence[Given]
    d: Quantities


class Backward(NamedTuple):
    """One layer's deltas, and for each weight its gradient or its change."""

    deltas: Quantities
    steps: Rows


class BackwardCells:
    """One layer's part of the backward pass."""

    def __init__(self, spec: BackpropSpec, stage: Stage) -> None:
        self.deltas = stage.for_each_unit(DELTA)
        if spec.rule == "gradient":
            self.steps = stage.for_each_weight("g", _GRADIENT, GRADIENT)
        else:
            self.steps = stage.for_each_weight("dw", _CHANGE, CHANGE)
        self.parameters = stage.parameter_cells(UPDATE)


def output_losses(spec: BackpropSpec) -> list[Cell]:
    """Each output's part of a squared loss, for those who write it down."""
    outputs = len(spec.layers[-1].weights)
    if outputs == 1 or spec.loss == "cross_entropy":
        return []
    cells = vector_cells("loss", replace(LOSS.kind, name="output_loss", asked=False), E, outputs)
    return [replace(cell, array=None) for cell in cells]


class Backprop(Network):
    def __init__(self, spec: BackpropSpec) -> None:
        super().__init__(stages(spec.network))
        self.spec = spec
        self.samples = points.sample_inputs(spec.samples)
        self.examples = [
            Example(x, given_vector(sample.target, TARGET))
            for x, sample in zip(self.samples, spec.samples, strict=True)
        ]
        self.backward_cells = [BackwardCells(spec, stage) for stage in self.stages]
        self.loss_cells = output_losses(spec)
        self.rate = given_factor(spec.learning_rate, RATE)
        self.trains_bias = spec.train_bias

    def run(self, tape: Tape) -> None:
        first: Parameters = [stage.given_parameters() for stage in self.stages]
        parameters = first
        for epoch in tape.rounds(self.spec.epochs):
            parameters = self.train(tape, epoch, parameters)
            tape.draw(rules.drawn, Text("The network after this epoch"), self.stages, parameters)
        for example in tape.rows(self.examples if self.spec.forward_after else (), "after"):
            self.respond(tape, example, self.trained(first, parameters))

    def train(self, tape: Tape, epoch: int, parameters: Parameters) -> Parameters:
        """One epoch, with an update after each sample."""
        for example in tape.rows(self.examples, epoch):
            responses = self.respond(tape, example, parameters)
            new: list[Rows] = []
            later = None
            for stage, old in zip(reversed(self.stages), reversed(parameters), strict=True):
                found = self.backward(tape, stage, responses, example.d, later)
                new.insert(0, self.update(tape, stage, old, found))
                later = found.deltas, self.weights_backwards(old, new[0])
            parameters = new
        return parameters

    def respond(self, tape: Tape, example: Example, parameters: Parameters) -> list[Response]:
        """The forward pass, and the loss."""
        tape.show(Text("Forward pass"))
        responses = self.forward(tape, example.x, parameters)
        terms = self.loss_terms(responses[-1].y, example.d)
        parts = [tape.record(*each) for each in zip(self.loss_cells, terms, strict=False)]
        tape.record(LOSS, total(parts or terms))
        return responses

    def trained(self, first: Parameters, last: Parameters) -> Parameters:
        """The weights of the forward pass after the training."""
        return last

    def loss_terms(self, y: Quantities, d: Quantities) -> list[Expr]:
        pairs = list(zip(y, d, strict=True))
        if self.spec.loss != "cross_entropy":
            return [self.squared_loss(target, output) for output, target in pairs]
        if self.stages[-1].layer.activation != "softmax":
            pairs += [(_1 - output, _1 - target) for output, target in pairs]
        # A term with the weight 0 is left out, since its logarithm may have no value.
        return [-(weight * Call(LN, p)) for p, weight in pairs if weight.evaluate({})]

    def backward(
        self,
        tape: Tape,
        stage: Stage,
        responses: Sequence[Response],
        d: Quantities,
        later: tuple[Quantities, Rows] | None,
    ) -> Backward:
        """`later` has the deltas and the weights of the next layer, if there is one."""
        cells, (x, s, y) = self.backward_cells[stage.number - 1], responses[stage.number - 1]
        tape.show(Text("Backward pass, layer {number}", number=stage.number))
        if later is None:
            found = [self.output_delta(*each) for each in zip(d, s, y, strict=True)]
        else:
            next_deltas, weights = later
            blames = [dot(next_deltas, [row[j] for row in weights]) for j in range(stage.units)]
            found = [self.hidden_delta(stage, *each) for each in zip(blames, s, y, strict=True)]
        deltas = record_each(tape, cells.deltas, found)
        steps = [
            record_each(tape, row, [self.step(delta, xi) for xi in x])
            for row, delta in zip(cells.steps, deltas, strict=True)
        ]
        return Backward(deltas, steps)

    def update(self, tape: Tape, stage: Stage, old: Rows, found: Backward) -> Rows:
        cells, (deltas, steps) = self.backward_cells[stage.number - 1], found
        inputs = len(steps[0])
        new = []
        for own, row, unit_steps, delta in zip(cells.parameters, old, steps, deltas, strict=True):
            moved = [self.moved(*each) for each in zip(row, unit_steps, strict=False)]
            moved += [self.moved_offset(stage, each, delta) for each in row[inputs:]]
            new.append(record_updates(tape, own, row, moved))
        if array := cells.parameters[0][0].array:
            show_array(tape, array.symbol, [row[:inputs] for row in new])
        return new

    def squared_loss(self, d: Expr, y: Expr) -> Expr:
        return (d - y) ** 2 if self.spec.loss == "squared" else (d - y) ** 2 / _2

    def miss(self, d: Expr, y: Expr) -> Expr:
        return y - d if self.spec.rule == "gradient" else d - y

    def output_delta(self, d: Expr, s: Expr, y: Expr) -> Expr:
        last, miss = self.stages[-1], self.miss(d, y)
        if self.spec.loss == "cross_entropy":
            return product(self.steepness(last), miss)
        return self.hidden_delta(last, _2 * miss if self.spec.loss == "squared" else miss, s, y)

    def hidden_delta(self, stage: Stage, blame: Expr, s: Expr, y: Expr) -> Expr:
        activation, steepness = SMOOTH.get(str(stage.layer.activation)), self.steepness(stage)
        if activation is None:
            return blame
        return product(blame, steepness, activation.slope(product(steepness, s), y))

    def weights_backwards(self, old: Rows, new: Rows) -> Rows:
        """The weights through which a layer passes its deltas back."""
        return old

    def step(self, delta: Expr, x: Expr) -> Expr:
        """A weight's gradient; or by the delta rule, its change."""
        return product(None if self.spec.rule == "gradient" else self.rate, delta, x)

    def moved(self, weight: Expr, step: Expr) -> Expr:
        return self.new_weight(
            weight, product(self.rate if self.spec.rule == "gradient" else None, step)
        )

    def moved_offset(self, stage: Stage, offset: Expr, delta: Expr) -> Expr:
        move = self.new_weight if stage.offset == BIAS else self.new_threshold
        return move(offset, product(self.rate, delta)) if self.trains_bias else offset

    def new_weight(self, weight: Expr, change: Expr) -> Expr:
        return weight - change if self.spec.rule == "gradient" else weight + change

    def new_threshold(self, threshold: Expr, change: Expr) -> Expr:
        """A threshold is subtracted from the sum, so it moves the other way."""
        return threshold + change if self.spec.rule == "gradient" else threshold - change


class LossAlone(Backprop):
    """The forward pass and the loss of each sample, without any training."""

    def run(self, tape: Tape) -> None:
        parameters = [stage.given_parameters() for stage in self.stages]
        for example in tape.rows(self.examples, "sample"):
            self.respond(tape, example, parameters)

"""Backpropagation: δ from the last layer to the first, and a step for each weight."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.events import Cell
from grader.engine.expressions import LN, Call, Expr, Given, constant, dot, product, total
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.backprop.form import LOSS, BackwardCells, output_losses
from grader.models.backprop.spec import BackpropSpec
from grader.models.parts.activations import SMOOTH
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_vector,
    record_each,
    record_updates,
    show_array,
)
from grader.models.parts.network.forward import Network, Response
from grader.models.parts.network.layers import Parameters, Stage, stages
from grader.models.parts.network.rules import drawn
from grader.models.parts.neuron.cells import BIAS, RATE, TARGET
from grader.models.parts.points import inputs_of

_1, _2 = constant(1), constant(2)


@dataclass(frozen=True, kw_only=True)
class Backprop(Network):
    spec: BackpropSpec
    backward_cells: Sequence[BackwardCells]
    loss_cells: Sequence[Cell]

    rate: Given | None
    halves: bool  # the squared error
    trains_bias: bool
    from_target: bool  # δ has d − y, not y − d
    subtracts: bool
    uses_slope: bool = True
    reuses_new_weights: bool = False

    def run(self, tape: Tape) -> None:
        parameters: Parameters = [stage.given_parameters() for stage in self.stages]
        for epoch in tape.rounds(self.spec.epochs):
            for t, sample in enumerate(self.spec.samples):
                tape.at(epoch, t + 1)
                tape.show(Text("Forward pass"))
                responses = self.forward(tape, inputs_of(sample.x, ("samples", t, "x")), parameters)
                d = given_vector(sample.target, TARGET)
                terms = self.loss_terms(responses[-1].y, d)
                parts = [tape.record(*each) for each in zip(self.loss_cells, terms, strict=False)]
                tape.record(LOSS, total(parts or terms))
                parameters = self.backward(tape, responses, d, parameters)
            tape.draw(drawn, Text("The network after this epoch"), self.stages, parameters)

    def loss_terms(self, y: Quantities, d: Quantities) -> list[Expr]:
        pairs = list(zip(y, d, strict=True))
        if self.spec.loss != "cross_entropy":
            squares: list[Expr] = [(target - output) ** 2 for output, target in pairs]
            return [each / _2 for each in squares] if self.halves else squares
        if self.stages[-1].layer.activation != "softmax":
            pairs += [(_1 - output, _1 - target) for output, target in pairs]
        # A term with the weight 0 is left out, since its logarithm may have no value.
        return [-(weight * Call(LN, p)) for p, weight in pairs if weight.evaluate({})]

    def backward(
        self, tape: Tape, responses: Sequence[Response], d: Quantities, old: Parameters
    ) -> Parameters:
        new: list[Rows] = []
        deltas: Quantities = ()
        for index in reversed(range(len(self.stages))):
            stage, cells = self.stages[index], self.backward_cells[index]
            x, s, y = responses[index]
            tape.show(Text("Backward pass, layer {number}", number=stage.number))
            if stage is self.stages[-1]:
                found = [self.output_delta(*each) for each in zip(d, s, y, strict=True)]
            else:
                later = new[0] if self.reuses_new_weights else old[index + 1]
                blames = [dot(deltas, [row[j] for row in later]) for j in range(stage.units)]
                found = [self.hidden_delta(stage, *each) for each in zip(blames, s, y, strict=True)]
            deltas = record_each(tape, cells.deltas, found)
            new.insert(0, self.update(tape, stage, cells, old[index], deltas, x))
        return new

    def output_delta(self, d: Expr, s: Expr, y: Expr) -> Expr:
        last = self.stages[-1]
        miss = d - y if self.from_target else y - d
        if self.spec.loss == "cross_entropy":
            return product(self.steepness(last), miss)
        return self.hidden_delta(last, _2 * miss if self.spec.loss == "squared" else miss, s, y)

    def hidden_delta(self, stage: Stage, blame: Expr, s: Expr, y: Expr) -> Expr:
        activation, steepness = SMOOTH.get(str(stage.layer.activation)), self.steepness(stage)
        if activation is None or not self.uses_slope:
            return blame
        return product(blame, steepness, activation.slope(product(steepness, s), y))

    def update(
        self,
        tape: Tape,
        stage: Stage,
        cells: BackwardCells,
        old: Rows,
        deltas: Quantities,
        x: Quantities,
    ) -> Rows:
        steps = [
            record_each(tape, row, [self.step(delta, xi) for xi in x])
            for row, delta in zip(cells.steps, deltas, strict=True)
        ]
        new = []
        for own, row, unit_steps, delta in zip(cells.parameters, old, steps, deltas, strict=True):
            moved = [self.moved(*each) for each in zip(row, unit_steps, strict=False)]
            moved += [self.moved_offset(stage, each, delta) for each in row[len(x) :]]
            new.append(record_updates(tape, own, row, moved))
        if array := cells.parameters[0][0].array:
            show_array(tape, array.symbol, [row[: len(x)] for row in new])
        return new

    def step(self, delta: Expr, x: Expr) -> Expr:
        """A weight's gradient; or by the delta rule, its change."""
        return product(None if self.spec.rule == "gradient" else self.rate, delta, x)

    def moved(self, weight: Expr, step: Expr) -> Expr:
        change = product(self.rate if self.spec.rule == "gradient" else None, step)
        return weight - change if self.subtracts else weight + change

    def moved_offset(self, stage: Stage, offset: Expr, delta: Expr) -> Expr:
        if not self.trains_bias:
            return offset
        # A threshold is subtracted from the sum, so it moves the other way.
        change = product(self.rate, delta)
        return offset - change if self.subtracts == (stage.offset == BIAS) else offset + change


def procedure(spec: BackpropSpec) -> Backprop:
    layers = stages(spec.network)
    return Backprop(
        spec=spec,
        stages=layers,
        backward_cells=[BackwardCells(spec, stage) for stage in layers],
        loss_cells=output_losses(spec),
        rate=None if spec.learning_rate == 1 else Given(spec.learning_rate, RATE),
        halves=spec.loss != "squared",
        trains_bias=spec.train_bias,
        from_target=spec.rule == "delta",
        subtracts=spec.rule == "gradient",
    )

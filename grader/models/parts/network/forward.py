"""The forward pass: for each unit s = b + Σ xᵢ·wᵢ and y = f(s), layer after layer."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.decisions import Step
from grader.engine.expressions import EXP, Call, Expr, Given, product, total
from grader.engine.tape import Tape
from grader.models.parts.activations import SMOOTH, AtZero, step_levels
from grader.models.parts.arrays import Quantities, Rows, given_factor, record_each
from grader.models.parts.network.layers import SLOPE, Parameters, Stage
from grader.models.parts.neuron.cells import BIAS
from grader.models.parts.neuron.neuron import with_bias, with_threshold, without_bias


class Response(NamedTuple):
    """What one layer was given, and what it made of it."""

    x: Quantities
    s: Quantities
    y: Quantities


class Network:
    def __init__(
        self, stages: Sequence[Stage], at_zero: AtZero = "low", *, compares_threshold: bool = False
    ) -> None:
        self.stages = stages
        self.at_zero = at_zero
        self.compares_threshold = compares_threshold

    def forward(self, tape: Tape, x: Quantities, parameters: Parameters) -> list[Response]:
        responses = []
        for stage, rows in zip(self.stages, parameters, strict=True):
            s = record_each(tape, stage.sums, self.sums(stage, x, rows))
            y = s  # a linear layer has no cells for its outputs
            if stage.outputs:
                y = record_each(tape, stage.outputs, self.outputs(stage, s, rows))
            responses.append(Response(x, s, y))
            x = self.passed_on(responses[-1])
        return responses

    def sums(self, stage: Stage, x: Quantities, rows: Rows) -> list[Expr]:
        return [self.net_input(stage, x, row) for row in rows]

    def net_input(self, stage: Stage, x: Quantities, w: Quantities) -> Expr:
        if stage.offset and not self.compares(stage):
            return self.with_offset(stage, x, w)
        return without_bias(x, w)

    def with_offset(self, stage: Stage, x: Quantities, w: Quantities) -> Expr:
        return with_bias(x, w) if stage.offset == BIAS else with_threshold(x, w)

    def outputs(self, stage: Stage, s: Quantities, rows: Rows) -> Quantities:
        if not stage.is_step:
            return self.smooth_outputs(stage, s)
        levels = step_levels(str(stage.layer.activation), self.at_zero)
        pivots = [row[-1] if self.compares(stage) else None for row in rows]
        return [Step(each, levels, pivot=pivot) for each, pivot in zip(s, pivots, strict=True)]

    def smooth_outputs(self, stage: Stage, s: Quantities) -> Quantities:
        scaled = [product(self.steepness(stage), each) for each in s]
        if stage.layer.activation == "softmax":
            return [Call(EXP, own) / total(Call(EXP, each) for each in scaled) for own in scaled]
        return list(map(SMOOTH[str(stage.layer.activation)].output, scaled))

    def steepness(self, stage: Stage) -> Given | None:
        return given_factor(stage.layer.slope, SLOPE)

    def passed_on(self, response: Response) -> Quantities:
        """The next layer's inputs."""
        return response.y

    def compares(self, stage: Stage) -> bool:
        return self.compares_threshold and stage.is_step and bool(stage.layer.threshold)

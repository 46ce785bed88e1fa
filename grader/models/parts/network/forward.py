"""The forward pass: for each unit s = b + Σ xᵢ·wᵢ and y = f(s), layer after layer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.engine.decisions import Step
from grader.engine.expressions import EXP, Call, Expr, Given, product, total
from grader.engine.tape import Tape
from grader.models.parts.activations import SMOOTH, AtZero, step_levels
from grader.models.parts.arrays import Quantities, Rows, record_each
from grader.models.parts.network.layers import SLOPE, Parameters, Stage
from grader.models.parts.neuron.cells import BIAS
from grader.models.parts.neuron.neuron import with_bias, with_threshold, without_bias


class Response(NamedTuple):
    """What one layer was given, and what it made of it."""

    x: Quantities
    s: Quantities
    y: Quantities


@dataclass(frozen=True, kw_only=True)
class Network:
    """A wrong rule replaces one of the fields from `at_zero` on."""

    stages: Sequence[Stage]
    compares_threshold: bool = False

    at_zero: AtZero = "low"
    uses_bias: bool = True
    reverses_bias: bool = False
    passes_sums_on: bool = False
    activates: bool = True
    uses_steepness: bool = True
    reads_columns: bool = False

    def forward(self, tape: Tape, x: Quantities, parameters: Parameters) -> list[Response]:
        responses = []
        for stage, rows in zip(self.stages, parameters, strict=True):
            s = record_each(tape, stage.sums, self.sums(stage, x, rows))
            y = s  # a linear layer has no cells for its outputs
            if stage.outputs:
                y = record_each(tape, stage.outputs, self.outputs(stage, s, rows))
            responses.append(Response(x, s, y))
            x = s if self.passes_sums_on else y
        return responses

    def sums(self, stage: Stage, x: Quantities, rows: Rows) -> list[Expr]:
        if self.reads_columns and len(x) == len(rows):
            rows = [[*(row[j] for row in rows), *own[len(x) :]] for j, own in enumerate(rows)]
        formula = with_bias if (stage.offset == BIAS) != self.reverses_bias else with_threshold
        if not (stage.offset and self.uses_bias) or self.compares(stage):
            formula = without_bias
        return [formula(x, row) for row in rows]

    def outputs(self, stage: Stage, s: Quantities, rows: Rows) -> Quantities:
        name = str(stage.layer.activation)
        if stage.is_step:
            levels = step_levels(name, self.at_zero)
            pivots = [row[-1] if self.compares(stage) else None for row in rows]
            return [Step(each, levels, pivot=pivot) for each, pivot in zip(s, pivots, strict=True)]
        if name == "linear" or not self.activates:
            return s
        scaled = [product(self.steepness(stage), each) for each in s]
        if name == "softmax":
            return [Call(EXP, own) / total(Call(EXP, each) for each in scaled) for own in scaled]
        return list(map(SMOOTH[name].output, scaled))

    def steepness(self, stage: Stage) -> Given | None:
        slope = stage.layer.slope
        return Given(slope, SLOPE) if slope != 1 and self.uses_steepness else None

    def compares(self, stage: Stage) -> bool:
        return self.compares_threshold and stage.is_step and bool(stage.layer.threshold)

"""A forward pass for each sample, with given weights or with the student's own."""

from dataclasses import dataclass

from grader.engine.decisions import Unchanged
from grader.engine.expressions import Expr, Free, Given
from grader.engine.tape import Tape
from grader.models.forward_pass.form import CHOSEN, WORKS, stages_of
from grader.models.forward_pass.spec import ForwardSpec
from grader.models.model import WrongRule
from grader.models.parts.arrays import Rows
from grader.models.parts.network.forward import Network
from grader.models.parts.network.layers import Stage
from grader.models.parts.network.rules import wrong_passes
from grader.models.parts.points import inputs_of


@dataclass(frozen=True, kw_only=True)
class ForwardPass(Network):
    spec: ForwardSpec

    def run(self, tape: Tape) -> None:
        tape.at("start")
        parameters = [self.parameters(tape, stage) for stage in self.stages]
        outputs: list[tuple[Expr, Expr]] = []
        for t, sample in enumerate(self.spec.samples):
            tape.at("sample", t + 1)
            x = inputs_of(sample.x, ("samples", t, "x"))
            y = self.forward(tape, x, parameters)[-1].y
            outputs += zip(y, map(Given, sample.target or ()), strict=False)
        if self.spec.is_design:
            tape.at("final")
            tape.record(WORKS, Unchanged(outputs))

    def parameters(self, tape: Tape, stage: Stage) -> Rows:
        given = stage.given_parameters()
        if not self.spec.is_design:
            return given
        return [
            [tape.record(cell, Free(example.value)) for cell, example in zip(*pair, strict=True)]
            for pair in zip(stage.parameter_cells(CHOSEN), given, strict=True)
        ]


def procedure(spec: ForwardSpec) -> ForwardPass:
    return ForwardPass(
        spec=spec,
        stages=stages_of(spec),
        compares_threshold=spec.compare_threshold,
        at_zero=spec.at_zero,
    )


def wrong_rules(spec: ForwardSpec) -> list[WrongRule]:
    return list(wrong_passes(procedure(spec)))

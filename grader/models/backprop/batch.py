"""Batch training: the weights stay fixed for an epoch, and then move by the sum of all steps."""

from collections.abc import Sequence

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Expr, Symbol, constant, total
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.backprop.procedure import Backprop, Backward, Example
from grader.models.backprop.spec import BackpropSpec
from grader.models.parts.arrays import Quantities, Rows, record_each
from grader.models.parts.network.layers import Parameters, Stage

GRADIENT_SUM = Symbol("Σg", key="sum_g")
CHANGE_SUM = Symbol("ΣΔw", key="sum_change")
DELTA_SUM = Symbol("Σδ", key="sum_delta")
_SUM = Kind("batch_sum", Text("sum over the samples"), "gradients")


class BatchBackprop(Backprop):
    def __init__(self, spec: BackpropSpec) -> None:
        super().__init__(spec)
        self.takes_mean = spec.reduction == "mean"
        name, symbol = ("g", GRADIENT_SUM) if spec.rule == "gradient" else ("dw", CHANGE_SUM)
        self.step_sums = [
            stage.for_each_weight(f"sum_{name}", _SUM, symbol) for stage in self.stages
        ]
        self.delta_sums = [
            stage.for_each_unit(Cell("sum_delta", _SUM, DELTA_SUM))
            if stage.offset and spec.train_bias
            else []
            for stage in self.stages
        ]

    def train(self, tape: Tape, epoch: int, parameters: Parameters) -> Parameters:
        passes = [
            self.back_only(tape, example, parameters) for example in tape.rows(self.examples, epoch)
        ]
        tape.at(epoch)
        tape.show(Text("The weights now move, by the sums over all samples."))
        layers = zip(self.stages, parameters, zip(*passes, strict=True), strict=True)
        return [self.update_once(tape, *layer) for layer in layers]

    def back_only(self, tape: Tape, example: Example, parameters: Parameters) -> list[Backward]:
        """Each layer's deltas and steps for one sample, from the first layer to the last."""
        responses = self.respond(tape, example, parameters)
        found: list[Backward] = []
        for stage in reversed(self.stages):
            later = (found[0].deltas, parameters[stage.number]) if found else None
            found.insert(0, self.backward(tape, stage, responses, example.d, later))
        return found

    def update_once(self, tape: Tape, stage: Stage, old: Rows, passes: Sequence[Backward]) -> Rows:
        index = stage.number - 1
        steps = [
            record_each(tape, cells, self.sums_of([each.steps[j] for each in passes]))
            for j, cells in enumerate(self.step_sums[index])
        ]
        deltas = self.sums_of([each.deltas for each in passes])
        if self.delta_sums[index]:
            deltas = record_each(tape, self.delta_sums[index], deltas)
        reduced = Backward(
            list(map(self.reduced, deltas)), [list(map(self.reduced, row)) for row in steps]
        )
        return self.update(tape, stage, old, reduced)

    def sums_of(self, samples: Rows) -> Quantities:
        return [total(column) for column in zip(*samples, strict=True)]

    def reduced(self, summed: Expr) -> Expr:
        return summed / constant(len(self.examples)) if self.takes_mean else summed

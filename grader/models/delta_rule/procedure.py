"""Training by the delta rule: wᵢ ← wᵢ + η·e·f′(s)·xᵢ."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.engine.events import Cell, Line
from grader.engine.expressions import Expr, constant, total
from grader.engine.tape import Tape
from grader.models.delta_rule.form import CHECK_Y, E, Y
from grader.models.delta_rule.spec import DeltaRuleSpec
from grader.models.parts.activations import SMOOTH, Activation
from grader.models.parts.arrays import record_updates
from grader.models.parts.neuron.cells import ERROR, S
from grader.models.parts.neuron.neuron import Weights, neuron_fields
from grader.models.parts.neuron.picture import trajectories
from grader.models.parts.neuron.stopping import BATCH_UPDATE, CheckedNeuron


@dataclass(frozen=True, kw_only=True)
class DeltaRule(CheckedNeuron):
    spec: DeltaRuleSpec

    activation: Activation | None  # None is linear: the sum is the output
    miss: Callable[[Expr, Expr], Expr]  # e, from d and y
    learns_from_target: bool = False
    uses_slope: bool = True

    def run(self, tape: Tape) -> None:
        w = self.start(tape)
        course = [w]
        for epoch in tape.rounds(self.spec.fixed_epochs):
            history, misses, lessons = [w], [], []
            for t, (x, d) in enumerate(self.samples, 1):
                tape.at(epoch, t)
                s = tape.record(S, self.net_input(x, history[0] if self.sums_are_stale else w))
                y = self.output(tape, Y, s)
                e = tape.record(E, self.miss(d, y))
                lessons.append((self.signal(d, s, y, e), x))
                new = w
                if self.spec.mode == "online" or t == len(self.samples):
                    if len(lessons) > 1:
                        tape.show(BATCH_UPDATE)
                    new, lessons = self.corrected(w, lessons), []
                w = record_updates(tape, self.updates, w, new)
                history.append(w)
                misses.append(e)
            course += history[1:]
            if self.stops(tape, epoch, self.epoch_error(tape, epoch, history, misses), history):
                break
        self.finish(tape, w)
        tape.draw(trajectories, self.updates, course)

    def output(self, tape: Tape, cell: Cell, s: Line) -> Line:
        return tape.record(cell, self.activation.output(s)) if self.activation else s

    def signal(self, d: Expr, s: Expr, y: Expr, e: Expr) -> Sequence[Expr]:
        factors: list[Expr] = [constant(2)] if self.spec.rule == "double_error" else []
        factors.append(d if self.learns_from_target else e)
        if self.activation and self.uses_slope:
            factors.append(self.activation.slope(s, y))
        return factors

    def epoch_error(
        self, tape: Tape, epoch: int, history: Sequence[Weights], misses: Sequence[Expr]
    ) -> Line | None:
        tape.at(epoch)
        if self.spec.epoch_error == "none":
            return None
        if self.spec.epoch_error == "final_weights":
            outputs = [
                self.output(tape, CHECK_Y, s) for s in self.second_pass(tape, epoch, history)
            ]
            misses = [d - y for (_, d), y in zip(self.samples, outputs, strict=True)]
        squares = total(e**2 for e in misses)
        return tape.record(ERROR, squares / constant(self.divisor) if self.divisor > 1 else squares)

    @property
    def divisor(self) -> int:
        """What the sum of squared errors is divided by."""
        halving = 2 if self.spec.loss == "half_squared" else 1
        return halving * (len(self.samples) if self.spec.error_total == "mean" else 1)


def procedure(spec: DeltaRuleSpec) -> DeltaRule:
    return DeltaRule(
        **neuron_fields(spec), activation=SMOOTH.get(spec.activation), miss=lambda d, y: d - y
    )

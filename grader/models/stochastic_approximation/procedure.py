"""Stochastic approximation: w ← w − Γ·∇C, for the output y = wᵀφ(x)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from grader.engine.events import Cell
from grader.engine.expressions import SIGN, Call, Expr, Given, Symbol, constant, product
from grader.engine.numbers import Number
from grader.engine.tape import Tape
from grader.models.parts.arrays import record_updates
from grader.models.parts.neuron.cells import STEP
from grader.models.parts.neuron.neuron import Inputs, Neuron, Weights, neuron_fields
from grader.models.parts.neuron.picture import trajectories
from grader.models.stochastic_approximation.form import GAIN, Y, gradient_cells
from grader.models.stochastic_approximation.spec import ApproximationSpec, Gain

SCALE = Symbol("c", key="c")


@dataclass(frozen=True, kw_only=True)
class Approximation(Neuron):
    spec: ApproximationSpec
    gradients: Sequence[Cell]

    schedule: Gain
    loss: str
    gain_restarts: bool = False

    def run(self, tape: Tape) -> None:
        history = [self.start(tape)]
        for epoch in tape.rounds(self.spec.fixed_epochs):
            first = history[-1]
            for t, (x, d) in enumerate(self.samples, 1):
                tape.at(epoch, t)
                w, phi = history[-1], self.features(x)
                gain = self.record_gain(tape, t if self.gain_restarts else len(history))
                y = tape.record(Y, self.net_input(phi, first if self.sums_are_stale else w))
                slopes = self.gradient(y, d, phi)
                g = [tape.record(*each) for each in zip(self.gradients, slopes, strict=False)]
                history.append(record_updates(tape, self.updates, w, self.stepped(w, gain, g)))
        self.finish(tape, history[-1])
        tape.draw(trajectories, self.updates, history)

    def features(self, x: Inputs) -> Inputs:
        """φ(x), without its constant."""
        if self.spec.features == "linear":
            return x
        return [*(a**2 if a is b else a * b for a, b in combinations_with_replacement(x, 2)), *x]

    def record_gain(self, tape: Tape, step: int) -> Expr:
        c, delay, listed = self.schedule
        if delay is None:
            return tape.repeat(GAIN, Given(listed[min(step, len(listed)) - 1] if listed else c))
        return tape.record(
            GAIN, self.falling(Given(Number(step - 1 + self.spec.first_index), STEP))
        )

    def falling(self, step: Expr) -> Expr:
        c, delay, _ = self.schedule
        return Given(c) / (step + constant(delay) if delay else step)

    def gradient(self, y: Expr, d: Expr, phi: Inputs) -> list[Expr]:
        """Of the loss, by each weight and then by the bias."""
        slope = Call(SIGN, y - d) if self.loss == "absolute" else y - d
        twice = constant(2) if self.loss == "squared" else None
        return [product(twice, slope, each if self.uses_input else None) for each in [*phi, None]]

    def stepped(self, w: Weights, gain: Expr, g: Sequence[Expr]) -> Weights:
        new, scales = list(w), self.spec.weight_gains
        for i, slope in enumerate(g[: self.spec.inputs + self.trains_bias]):
            step = product(Given(scales[i], SCALE.numbered(i + 1)) if scales else None, gain, slope)
            new[i] = w[i] + step if self.subtracts else w[i] - step
        return new


def procedure(spec: ApproximationSpec) -> Approximation:
    return Approximation(
        **neuron_fields(spec), gradients=gradient_cells(spec), schedule=spec.gain, loss=spec.loss
    )

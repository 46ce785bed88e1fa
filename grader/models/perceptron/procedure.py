"""Training a perceptron, step for step as on the lecture's flowchart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from grader.engine.decisions import NONE, Step
from grader.engine.events import Line
from grader.engine.expressions import Expr, constant, total
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Formula, Text
from grader.engine.tape import Tape
from grader.models.neuron.cells import ERROR, OUTPUT, TARGET, S
from grader.models.neuron.neuron import Neuron, Weights, inputs_of, neuron_fields
from grader.models.perceptron.form import CHECK_Y, Y, boundary_cell, class_cell
from grader.models.perceptron.picture import Picture, boundary
from grader.models.perceptron.spec import PerceptronSpec

# From the target d and the output y to the factors that stand between η and xᵢ.
Signal: TypeAlias = Callable[[Expr, Expr], Sequence[Expr]]
SIGNALS: Mapping[str, Signal] = {
    "target": lambda d, y: [d],
    "error": lambda d, y: [d - y],
    "half_error": lambda d, y: [(d - y) / constant(2)],
}

KEEP = Text("{test}: the weights stay as they are.", test=Formula(OUTPUT, "=", TARGET))
CHANGE = Text("{test}: update the weights.", test=Formula(OUTPUT, "≠", TARGET))


@dataclass(frozen=True, kw_only=True)
class Perceptron(Neuron):
    spec: PerceptronSpec
    picture: Picture

    levels: tuple[Number, Number, Number]
    signal_when_wrong: Signal
    signal_when_right: Signal | None = None

    def run(self, tape: Tape) -> None:
        w = self.start(tape)
        for epoch in tape.rounds(self.spec.fixed_epochs):
            history, outputs = [w], []
            for t, (x, d) in enumerate(self.samples, 1):
                tape.at(epoch, t)
                s = tape.record(S, self.net_input(x, history[0] if self.sums_are_stale else w))
                y = tape.choose(Y, self.activation(s))
                right = y.outcome == d.value
                tape.show(KEEP if right else CHANGE)
                signal = self.signal_when_right if right else self.signal_when_wrong
                new = self.corrected(w, [(signal(d, y), x)]) if signal else w
                w = self.record_weights(tape, w, new)
                history.append(w)
                outputs.append(y)
            error = self.epoch_error(tape, epoch, history, outputs)
            stopped = self.stops(tape, epoch, error, history)
            self.picture.show(tape, history[0], w)
            if stopped:
                break
        w = self.finish(tape, w)
        tape.record(boundary_cell(self.spec), boundary(self.spec, w))
        self.classify(tape, w)

    def activation(self, s: Expr) -> Step:
        return Step(s, self.levels, self.spec.dead_zone or ZERO)

    def epoch_error(
        self, tape: Tape, epoch: int, history: Sequence[Weights], outputs: Sequence[Line]
    ) -> Line | None:
        tape.at(epoch)
        if self.spec.epoch_error == "none":
            return None
        if self.spec.epoch_error == "final_weights":
            sums = self.second_pass(tape, epoch, history)
            outputs = [tape.record(CHECK_Y, self.activation(s)) for s in sums]
        pairs = zip(self.samples, outputs, strict=True)
        return tape.record(ERROR, total(abs(d - y) for (_, d), y in pairs))

    def classify(self, tape: Tape, w: Weights) -> None:
        for t, point in enumerate(self.spec.classify, 1):
            tape.at("classify", t)
            s = tape.record(S, self.net_input(inputs_of(point), w))
            y = tape.record(Y, self.activation(s))
            if named := class_cell(self.spec):
                first, second, _ = named.labels
                at_zero = second if self.spec.low == 0 else NONE
                tape.record(named, Step(y, (first, at_zero, second)))


def procedure(spec: PerceptronSpec) -> Perceptron:
    return Perceptron(
        **neuron_fields(spec, _weight_that_must_learn(spec)),
        picture=Picture(spec),
        levels=spec.levels,
        signal_when_wrong=SIGNALS[spec.rule_in_force],
    )


def _weight_that_must_learn(spec: PerceptronSpec) -> Number:
    """A first weight for the solution to show where students choose their own."""
    if any(sample.target != spec.levels[1] for sample in spec.samples):
        return ZERO
    return ONE if spec.levels[1] != ONE else -ONE

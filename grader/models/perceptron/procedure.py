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
from grader.models.parts.activations import Levels
from grader.models.parts.arrays import record_updates
from grader.models.parts.neuron.cells import ERROR, OUTPUT, TARGET, S
from grader.models.parts.neuron.neuron import Weights, neuron_fields
from grader.models.parts.neuron.picture import boundary, show_boundary
from grader.models.parts.neuron.stopping import BATCH_UPDATE, CheckedNeuron
from grader.models.parts.points import inputs_of
from grader.models.perceptron.form import CHECK_Y, Y, boundary_cell, class_cell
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
SKIP = Text("{test}: this sample brings no correction.", test=Formula(OUTPUT, "=", TARGET))
SAVE = Text("{test}: this sample brings a correction.", test=Formula(OUTPUT, "≠", TARGET))


@dataclass(frozen=True, kw_only=True)
class Perceptron(CheckedNeuron):
    spec: PerceptronSpec

    levels: Levels
    signal_when_wrong: Signal
    signal_when_right: Signal | None = None

    def run(self, tape: Tape) -> None:
        w = self.start(tape)
        for epoch in tape.rounds(self.spec.fixed_epochs):
            history, outputs = self.train(tape, epoch, w)
            w = history[-1]
            error = self.epoch_error(tape, epoch, history, outputs)
            show_boundary(tape, self.spec, history[0], w, self.spec.classes or ("L1", "L2"))
            if self.stops(tape, epoch, error, history):
                break
        w = self.finish(tape, w)
        tape.record(boundary_cell(self.spec), boundary(self.spec, w))
        self.classify(tape, w)

    def train(self, tape: Tape, epoch: int, w: Weights) -> tuple[list[Weights], list[Line]]:
        """One epoch. Returns the weights before it and after each step, and the outputs."""
        history, outputs, lessons = [w], [], []
        is_online, restarts = self.spec.mode == "online", self.spec.restarts
        for t, (x, d) in enumerate(self.samples, 1):
            tape.at(epoch, t)
            used = history[0] if self.sums_are_stale else w
            s = tape.record(S, self.net_input(x, used))
            y = tape.choose(Y, self.activation(s, used))
            right = y.outcome == d.value
            if right:
                tape.show(KEEP if is_online else SKIP)
                signal = self.signal_when_right
            else:
                tape.show(CHANGE if is_online else SAVE)
                signal = self.signal_when_wrong
            if signal:
                lessons.append((signal(d, y), x))
            new = w
            if lessons and (is_online or t == len(self.samples)):
                tape.show(None if is_online else BATCH_UPDATE)
                new, lessons = self.corrected(w, lessons), []
            w = record_updates(tape, self.updates, w, new)
            history.append(w)
            outputs.append(y)
            if restarts and not right:
                break
        return history, outputs

    def activation(self, s: Expr, w: Weights) -> Step:
        pivot = w[-1] if self.spec.compare_threshold else None
        return Step(s, self.levels, self.spec.dead_zone or ZERO, pivot)

    def epoch_error(
        self, tape: Tape, epoch: int, history: Sequence[Weights], outputs: Sequence[Line]
    ) -> Line | None:
        tape.at(epoch)
        if self.spec.error_pass == "none":
            return None
        if self.spec.error_pass == "final_weights":
            sums = self.second_pass(tape, epoch, history)
            outputs = [tape.record(CHECK_Y, self.activation(s, history[-1])) for s in sums]
        pairs = zip(self.samples, outputs, strict=True)
        return tape.record(ERROR, total(abs(d - y) for (_, d), y in pairs))

    def classify(self, tape: Tape, w: Weights) -> None:
        for t, point in enumerate(self.spec.classify, 1):
            tape.at("classify", t)
            s = tape.record(S, self.net_input(inputs_of(point), w))
            y = tape.record(Y, self.activation(s, w))
            if named := class_cell(self.spec):
                first, second, _ = named.labels
                at_zero = second if self.spec.low == 0 else NONE
                tape.record(named, Step(y, (first, at_zero, second)))


def procedure(spec: PerceptronSpec) -> Perceptron:
    return Perceptron(
        **neuron_fields(spec, _weight_that_must_learn(spec)),
        levels=spec.levels,
        signal_when_wrong=SIGNALS[spec.rule_in_force],
    )


def _weight_that_must_learn(spec: PerceptronSpec) -> Number:
    """A first weight for the solution to show where students choose their own."""
    if any(sample.target != spec.levels[1] for sample in spec.samples):
        return ZERO
    return ONE if spec.levels[1] != ONE else -ONE

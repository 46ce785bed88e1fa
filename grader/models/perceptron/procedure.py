"""Rosenblatt's perceptron: a step activation, and a correction after each wrong output."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from grader.engine.decisions import NONE, Step
from grader.engine.equations import monomials
from grader.engine.events import Cell, Kind, Line, Sort
from grader.engine.expressions import Expr, constant, total
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Formula, Text
from grader.engine.tape import Tape
from grader.models.parts import points
from grader.models.parts.arrays import record_updates
from grader.models.parts.boundaries import BOUNDARY_ALIASES
from grader.models.parts.neuron import cells, stopping
from grader.models.parts.neuron.cells import OUTPUT, TARGET
from grader.models.parts.neuron.neuron import Weights
from grader.models.parts.neuron.picture import boundary, show_boundary
from grader.models.perceptron.spec import PerceptronSpec

Y, CHECK_Y = cells.output_cells(Sort.DECISION)
_BOUNDARY = Kind("boundary", Text("decision boundary"), "updates", Sort.EQUATION, asked=False)
_CLASS = Kind("class", Text("class"), "outputs", Sort.DECISION)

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


class Perceptron(stopping.CheckedNeuron):
    """Step for step as on the lecture's flowchart."""

    spec: PerceptronSpec

    def __init__(self, spec: PerceptronSpec) -> None:
        super().__init__(spec, _weight_that_must_learn(spec))
        self.levels = spec.levels
        self.rule = SIGNALS[spec.rule_in_force]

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
        for t, (x, d) in enumerate(tape.rows(self.samples, epoch), 1):
            used = self.weights_in_use(history)
            s = tape.record(cells.S, self.net_input(x, used))
            y = tape.choose(Y, self.activation(s, used))
            is_right = y.outcome == d.value
            if is_right:
                tape.show(KEEP if is_online else SKIP)
            else:
                tape.show(CHANGE if is_online else SAVE)
            if signal := self.signal(d, y, is_right):
                lessons.append((signal, x))
            new = w
            if lessons and (is_online or t == len(self.samples)):
                tape.show(None if is_online else stopping.BATCH_UPDATE)
                new, lessons = self.corrected(w, lessons), []
            w = record_updates(tape, self.updates, w, new)
            history.append(w)
            outputs.append(y)
            if restarts and not is_right:
                break
        return history, outputs

    def activation(self, s: Expr, w: Weights) -> Step:
        pivot = w[-1] if self.spec.compare_threshold else None
        return Step(s, self.levels, self.spec.dead_zone or ZERO, pivot)

    def signal(self, d: Expr, y: Expr, is_right: bool) -> Sequence[Expr] | None:
        """Only a wrong output brings a correction."""
        return None if is_right else self.rule(d, y)

    def epoch_error(
        self, tape: Tape, epoch: int, history: Sequence[Weights], outputs: Sequence[Line]
    ) -> Line | None:
        tape.at(epoch)
        if self.spec.error_pass == "none":
            return None
        if self.spec.error_pass == "final_weights":
            sums = self.second_pass(tape, epoch, history)
            outputs = [tape.record(CHECK_Y, self.activation(s, history[-1])) for s in sums]
        pairs = zip(self.samples, outputs, strict=False)
        return tape.record(cells.ERROR, total(abs(d - y) for (_, d), y in pairs))

    def classify(self, tape: Tape, w: Weights) -> None:
        for point in tape.rows(self.spec.classify, "classify"):
            s = tape.record(cells.S, self.net_input(points.inputs_of(point), w))
            y = tape.record(Y, self.activation(s, w))
            if self.spec.classes:
                first, second = self.spec.classes
                named = Cell("class", _CLASS, None, points.CLASS_ALIASES, (first, second, NONE))
                tape.record(named, Step(y, (first, second if self.spec.low == 0 else NONE, second)))


def _weight_that_must_learn(spec: PerceptronSpec) -> Number:
    """A first weight for the solution to show where students choose their own."""
    if any(sample.target != spec.levels[1] for sample in spec.samples):
        return ZERO
    return ONE if spec.levels[1] != ONE else -ONE


def boundary_cell(spec: PerceptronSpec) -> Cell:
    terms = monomials(points.axes_of(spec.inputs))
    return Cell("boundary", _BOUNDARY, aliases=BOUNDARY_ALIASES, monomials=terms)

"""Hebb's rule: wᵢ ← wᵢ + η·signal·xᵢ, where the signal is the target or the output."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.engine.decisions import Step
from grader.engine.events import Cell, Sort
from grader.engine.expressions import Expr, letter
from grader.engine.forms import Form
from grader.engine.prose import Formula, Statement, Text
from grader.engine.tape import Tape
from grader.models.hebb.spec import HebbSpec
from grader.models.model import WrongRule
from grader.models.parts import activations
from grader.models.parts.activations import SMOOTH, STEPS, Levels
from grader.models.parts.arrays import record_updates
from grader.models.parts.neuron import cells, statement as shared
from grader.models.parts.neuron.cells import OUTPUT, SUM, TARGET
from grader.models.parts.neuron.form import training_form
from grader.models.parts.neuron.neuron import Neuron, neuron_fields
from grader.models.parts.neuron.picture import show_boundary
from grader.models.parts.neuron.wrong_rules import other_signal, wrong_sums, wrong_updates
from grader.models.parts.rounds import exact_epochs

SKILLS = cells.SKILLS[:3]


@dataclass(frozen=True, kw_only=True)
class Hebb(Neuron):
    spec: HebbSpec
    sum_cell: Cell
    output_cell: Cell | None  # a linear neuron's output is its sum
    levels: Levels | None
    signal: str  # "target", "output" or "sum"

    def run(self, tape: Tape) -> None:
        w = self.start(tape)
        for epoch in tape.rounds(self.spec.fixed_epochs):
            first = w
            for t, (x, d) in enumerate(self.samples, 1):
                tape.at(epoch, t)
                used = first if self.sums_are_stale else w
                s = tape.record(self.sum_cell, self.net_input(x, used))
                y = tape.record(self.output_cell, self.output(s)) if self.output_cell else s
                signal = {"target": d, "output": y, "sum": s}[self.signal]
                w = record_updates(tape, self.updates, w, self.corrected(w, [([signal], x)]))
            show_boundary(tape, self.spec, first, w)
        self.finish(tape, w)

    def output(self, s: Expr) -> Expr:
        return Step(s, self.levels) if self.levels else SMOOTH[self.spec.activation].output(s)


def _response(spec: HebbSpec) -> tuple[Cell, ...]:
    """The sum and the output. With targets the update needs neither, so they are not asked."""
    y, _ = cells.output_cells(Sort.DECISION if spec.activation in STEPS else Sort.NUMBER)
    row = (cells.S,) if spec.activation == "linear" else (cells.S, y)
    return tuple(replace(c, kind=replace(c.kind, asked=not spec.has_targets)) for c in row)


def form(spec: HebbSpec) -> Form:
    return training_form(spec, _response(spec))


def procedure(spec: HebbSpec) -> Hebb:
    is_step = spec.activation in STEPS
    sum_cell, *output_cells = _response(spec)
    return Hebb(
        **neuron_fields(spec),
        sum_cell=sum_cell,
        output_cell=output_cells[0] if output_cells else None,
        levels=activations.step_levels(spec.activation, spec.at_zero) if is_step else None,
        signal="target" if spec.has_targets else "output",
    )


def statement(spec: HebbSpec) -> Statement:
    neuron = procedure(spec)
    return Statement(shared.task(neuron), shared.givens(neuron), list(_conventions(neuron)))


def _conventions(neuron: Hebb) -> Iterator[Text]:
    spec, signal = neuron.spec, OUTPUT
    yield shared.sum_convention(neuron)
    if neuron.levels:
        yield shared.output_convention(activations.step_cases(SUM, OUTPUT, neuron.levels))
    elif spec.activation == "linear":
        signal = SUM
    else:
        yield shared.output_convention(Formula(OUTPUT, "=", neuron.output(letter(SUM))))
    formulas = shared.update_formulas(neuron, [letter(TARGET if spec.has_targets else signal)])
    yield shared.online_convention(formulas)
    if spec.has_targets and spec.ask is None:
        yield Text(
            "The update does not depend on the neuron's response, which need not be written."
        )
    yield from shared.rate_conventions(spec)
    yield exact_epochs(spec.most_epochs)


def wrong_rules(spec: HebbSpec) -> list[WrongRule]:
    d, y, s = map(letter, (TARGET, OUTPUT, SUM))
    rules = list(wrong_updates(spec))
    if spec.has_targets:
        return [*rules, WrongRule("other_rule", "update", other_signal(y, d), {"signal": "output"})]
    if spec.activation != "linear":
        rules.append(
            WrongRule("activation_left_out", "update", other_signal(s, y), {"signal": "sum"})
        )
    if levels := procedure(spec).levels:
        rules += activations.other_outputs_at_zero(levels)
    return [*wrong_sums(spec), *rules]

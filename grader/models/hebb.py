"""Hebb's rule: wᵢ ← wᵢ + η·signal·xᵢ, where the signal is the target or the output."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from grader.engine.decisions import Step
from grader.engine.events import Sort
from grader.engine.expressions import Expr, letter
from grader.engine.numbers import ZERO
from grader.engine.prose import Formula, Statement, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.fields import Exact, Salvaged, listing
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import activations, usual_names
from grader.models.parts.activations import AtZero
from grader.models.parts.arrays import record_updates
from grader.models.parts.neuron import cells, statement as shared
from grader.models.parts.neuron.cells import OUTPUT, SUM, TARGET
from grader.models.parts.neuron.form import training_form
from grader.models.parts.neuron.neuron import Neuron
from grader.models.parts.neuron.picture import show_boundary
from grader.models.parts.neuron.spec import RatedSpec, Sample
from grader.models.parts.neuron.wrong_rules import other_signal, wrong_sums, wrong_updates
from grader.models.parts.points import MAX_SAMPLES
from grader.models.parts.rounds import exact_epochs
from grader.models.spec import Flaw
from grader.models.variation import NEURON


class HebbSample(Sample):
    target: Exact = ZERO  # read only where it was given

    @property
    def has_target(self) -> bool:
        return "target" in self.model_fields_set


class HebbSpec(RatedSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbsyt"},
        "target": "d",
        "learning_rate": "η",
    }

    samples: Annotated[  # type: ignore[assignment]
        list[Annotated[HebbSample, Salvaged]], listing(1, MAX_SAMPLES, Message("samples"))
    ]
    """The training samples, in order. Each is `{x: [...], target: ...}`. All have a target, or none
    does."""
    activation: Literal["bipolar", "unipolar", "linear", "sigmoid", "bipolar_sigmoid", "tanh"] = (
        "bipolar"
    )
    """The activation f. `bipolar` gives −1 or 1, and `unipolar` 0 or 1."""
    at_zero: AtZero = "low"
    """A step's output at s = 0."""

    @property
    def has_targets(self) -> bool:
        return self.samples[0].has_target

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        without = [index for index, _ in self.sound_samples() if not self.samples[index].has_target]
        if 0 < len(without) < len(list(self.sound_samples())):
            remedy = Message("it has no target, though others do; give every sample one, or none")
            yield Flaw(("samples", without[0]), remedy)


class Hebb(Neuron):
    spec: HebbSpec

    def __init__(self, spec: HebbSpec) -> None:
        super().__init__(spec)
        is_step = spec.activation in activations.STEPS
        self.levels = activations.step_levels(spec.activation, spec.at_zero) if is_step else None
        output, _ = cells.output_cells(Sort.DECISION if is_step else Sort.NUMBER)
        # With targets the update needs neither the sum nor the output, so they are not asked.
        self.sum_cell, self.output_cell = (
            replace(cell, kind=replace(cell.kind, asked=not spec.has_targets))
            for cell in (cells.S, output)
        )

    def run(self, tape: Tape) -> None:
        w = self.start(tape)
        for epoch in tape.rounds(self.spec.fixed_epochs):
            history = [w]
            for x, d in tape.rows(self.samples, epoch):
                s = y = tape.record(self.sum_cell, self.net_input(x, self.weights_in_use(history)))
                if self.spec.activation != "linear":
                    y = tape.record(self.output_cell, self.output(s))
                new = self.corrected(w, [([self.signal(d, s, y)], x)])
                w = record_updates(tape, self.updates, w, new)
                history.append(w)
            show_boundary(tape, self.spec, history[0], w)
        self.finish(tape, w)

    def output(self, s: Expr) -> Expr:
        if self.levels:
            return Step(s, self.levels)
        return activations.SMOOTH[self.spec.activation].output(s)

    def signal(self, d: Expr, s: Expr, y: Expr) -> Expr:
        return d if self.spec.has_targets else y


def statement(spec: HebbSpec) -> Statement:
    neuron = Hebb(spec)
    return Statement(shared.task(neuron), shared.givens(neuron), list(_conventions(neuron)))


def _conventions(neuron: Hebb) -> Iterator[Text]:
    spec = neuron.spec
    d, s, y = map(letter, (TARGET, SUM, OUTPUT))
    yield shared.sum_convention(neuron)
    if neuron.levels:
        yield shared.output_convention(activations.step_cases(SUM, OUTPUT, neuron.levels))
    elif spec.activation == "linear":
        y = s
        yield usual_names.activation(usual_names.ACTIVATIONS["linear"]).for_closed_book()
    else:
        yield shared.smooth_output_convention(
            Formula(OUTPUT, "=", neuron.output(s)), spec.activation
        )
    if spec.has_targets:
        yield Text("Use Hebb's rule with a teacher.").for_closed_book()
    else:
        yield Text("Use Hebb's rule without a teacher.").for_closed_book()
    yield shared.online_convention(shared.update_formulas(neuron, [neuron.signal(d, s, y)]))
    if spec.has_targets and spec.asked is None:
        yield Text(
            "The update does not depend on the neuron's response, which need not be written."
        ).examined()
    yield from shared.rate_conventions(spec)
    yield exact_epochs(spec.most_epochs)


def wrong_rules(spec: HebbSpec) -> list[WrongRule]:
    d, y, s = map(letter, (TARGET, OUTPUT, SUM))
    rules = list(wrong_updates(spec))
    if spec.has_targets:
        from_output = {"signal": lambda self, d, s, y: y}
        return [*rules, WrongRule("other_rule", "update", other_signal(y, d), from_output)]
    if spec.activation != "linear":
        from_sum = {"signal": lambda self, d, s, y: s}
        rules.append(WrongRule("activation_left_out", "update", other_signal(s, y), from_sum))
    if levels := Hebb(spec).levels:
        rules += activations.other_outputs_at_zero(levels)
    return [*wrong_sums(spec), *rules]


MODEL = Model(
    name="hebb",
    title=Text("Training a neuron by Hebb's rule"),
    area=Area.NEURAL_NETWORKS,
    common_names=("Hebbian learning", "Hebb net"),
    spec=HebbSpec,
    skills=cells.SKILLS[:3],
    form=lambda spec: training_form(Hebb(spec)),
    procedure=Hebb,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=NEURON,
)

"""The delta rule, as in ADALINE: wᵢ ← wᵢ + η·e·f′(s)·xᵢ, down the gradient of the squared error."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from grader.engine.decisions import Step
from grader.engine.events import Cell, Kind, Line, Sort
from grader.engine.expressions import Expr, Symbol, constant, letter, total
from grader.engine.forms import ASIDE, Form
from grader.engine.numbers import ONE, ZERO, spell
from grader.engine.prose import Box, Formula, Statement, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.fields import sound
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import usual_names
from grader.models.parts.activations import SMOOTH
from grader.models.parts.arrays import record_updates
from grader.models.parts.neuron import statement as shared, stopping, wrong_rules as mistaken
from grader.models.parts.neuron.cells import ERROR, OUTPUT, SKILLS, SUM, TARGET, S, output_cells
from grader.models.parts.neuron.form import training_form
from grader.models.parts.neuron.neuron import Weights
from grader.models.parts.neuron.picture import trajectories
from grader.models.parts.neuron.spec import StoppingSpec
from grader.models.parts.rounds import Rounds
from grader.models.spec import Flaw
from grader.models.variation import NEURON

MISS = Symbol("e", key="e")
Y, CHECK_Y = output_cells(Sort.NUMBER)
E = Cell(
    "e",
    Kind("sample_error", Text("error"), "outputs"),
    MISS,
    aliases=("d-y", "t-y", "d-s", "t-net", "t-yin", "t-a", "t-o", "d-o", "y-ŷ", "err"),
)


def _no_step(name: object) -> object:
    # Many Polish courses call the perceptron's (d − y) rule "reguła delta".
    if name in ("bipolar", "unipolar", "step", "sign"):
        raise ValueError(
            Message(
                "the delta rule needs a smooth activation; "
                "for a step activation write model: perceptron with rule: error"
            )
        )
    return name


class DeltaRuleSpec(StoppingSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {**StoppingSpec.usual_letters, "e": "e"}

    activation: Annotated[
        Literal["linear", "sigmoid", "bipolar_sigmoid", "tanh"], BeforeValidator(_no_step)
    ] = "linear"
    """The activation f. With `linear` the neuron is ADALINE."""
    rule: Literal["error", "double_error"] = "error"
    """The correction. `error` is η·e·f′·x, and `double_error` is η·2·e·f′·x."""
    epoch_error: Literal["none", "running", "final_weights"] = "none"
    """Where an epoch's error comes from. `running` takes the epoch's own outputs, and
    `final_weights` a second pass with its last weights."""
    loss: Literal["squared", "half_squared"] = "squared"
    """A sample's part of the epoch's error. `squared` is e², and `half_squared` is e²/2."""
    error_total: Literal["sum", "mean"] = "sum"
    """How the samples' parts make the epoch's error."""
    epochs: Rounds | None = None
    """Exactly this many epochs, instead of `stop`. Without either key, one epoch is run."""

    @property
    def fixed_epochs(self) -> int | None:
        return None if "stop" in self.model_fields_set else self.epochs or 1

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        lowest = SMOOTH[self.activation].lowest if self.activation in SMOOTH else None
        for index, sample in self.sound_samples():
            if lowest is not None and sound(sample.target) and not lowest <= sample.target <= 1:
                yield Flaw(
                    ("samples", index, "target"),
                    Message(
                        "the {activation} activation cannot give the target {number}; "
                        "write one from {lowest} to 1, or change activation",
                        activation=self.activation,
                        number=spell(sample.target),
                        lowest=lowest,
                    ),
                )


class DeltaRule(stopping.CheckedNeuron):
    spec: DeltaRuleSpec

    def __init__(self, spec: DeltaRuleSpec) -> None:
        super().__init__(spec)
        self.activation = SMOOTH.get(spec.activation)  # None is linear: the sum is the output

    def run(self, tape: Tape) -> None:
        w = self.start(tape)
        course = [w]
        for epoch in tape.rounds(self.spec.fixed_epochs):
            history, misses, lessons = [w], [], []
            for t, (x, d) in enumerate(tape.rows(self.samples, epoch), 1):
                s = tape.record(S, self.net_input(x, self.weights_in_use(history)))
                y = self.output(tape, Y, s)
                e = tape.record(E, self.miss(d, y))
                lessons.append((self.signal(d, s, y, e), x))
                new = w
                if self.spec.mode == "online" or t == len(self.samples):
                    if len(lessons) > 1:
                        tape.show(stopping.BATCH_UPDATE)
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

    def miss(self, d: Expr, y: Expr) -> Expr:
        return d - y

    def signal(self, d: Expr, s: Expr, y: Expr, e: Expr) -> Sequence[Expr | None]:
        twice = constant(2) if self.spec.rule == "double_error" else None
        return twice, e, self.derivative(s, y)

    def derivative(self, s: Expr, y: Expr) -> Expr | None:
        return self.activation.slope(s, y) if self.activation else None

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
            misses = [d - y for (_, d), y in zip(self.samples, outputs, strict=False)]
        return tape.record(ERROR, self.scaled(total(e**2 for e in misses)))

    def scaled(self, squares: Expr) -> Expr:
        """Squared errors, halved or averaged if the spec says so."""
        halving = 2 if self.spec.loss == "half_squared" else 1
        divisor = halving * (len(self.samples) if self.spec.error_total == "mean" else 1)
        return squares / constant(divisor) if divisor > 1 else squares


def form(spec: DeltaRuleSpec) -> Form:
    # With an activation, δ usually has the derivative in it too.
    delta = (E.name,) if spec.activation == "linear" else (ASIDE, E.name)
    return training_form(DeltaRule(spec), meanings={"δ": delta})


def statement(spec: DeltaRuleSpec) -> Statement:
    neuron = DeltaRule(spec)
    if neuron.activation:
        compute = Box(Text("Compute the sum {s} and the output {y}", s=SUM, y=OUTPUT))
    else:
        compute = Box(Text("Compute the sum {s}", s=SUM))
    step = [compute, Box(Text("Compute the error {e}", e=MISS))]
    step += [Box(Text("Update the weights"))] * (spec.mode == "online")
    chart = shared.flowchart(spec, step, stopping.ending_boxes(spec))
    return Statement(shared.task(neuron), shared.givens(neuron), list(_conventions(neuron)), chart)


def _conventions(neuron: DeltaRule) -> Iterator[Text]:
    s, d, e = letter(SUM), letter(TARGET), letter(MISS)
    y = letter(OUTPUT) if neuron.activation else s
    yield shared.sum_convention(neuron)
    if neuron.activation:
        yield shared.smooth_output_convention(
            Formula(y, "=", neuron.activation.output(s)), neuron.spec.activation
        )
    else:
        yield usual_names.activation(usual_names.ACTIVATIONS["linear"]).for_closed_book()
    descended = "squared" if neuron.spec.rule == "double_error" else "half_squared"
    yield Text(
        "Use the delta rule. It descends the gradient of this loss: {name}.",
        name=usual_names.LOSSES[descended],
    ).for_closed_book()
    yield Text(
        "Error of a sample: {formula}.", formula=Formula(e, "=", neuron.miss(d, y))
    ).examined(usual_names.TARGET_MINUS_OUTPUT)
    formulas = shared.update_formulas(neuron, neuron.signal(d, s, y, e))
    is_online = neuron.spec.mode == "online"
    yield (shared.online_convention if is_online else stopping.batch_convention)(formulas)
    yield from shared.rate_conventions(neuron.spec)
    if neuron.spec.epoch_error == "final_weights":
        e = d - stopping.final_output(neuron.spec, OUTPUT if neuron.activation else SUM)
    if neuron.spec.error_total == "mean" and neuron.spec.epoch_error != "none":
        yield Text("The epoch error is a mean: it is divided by the number of samples.")
    name = Text("the sum of the squared errors")
    if neuron.spec.loss == "half_squared":
        name = Text("half the sum of the squared errors")
    yield from stopping.stopping_conventions(neuron.spec, neuron.scaled(e**2), name)


def wrong_rules(spec: DeltaRuleSpec) -> list[WrongRule]:
    target_for_error = mistaken.other_signal(letter(TARGET), letter(MISS))
    from_target = {"signal": lambda self, d, s, y, e: DeltaRule.signal(self, d, s, y, d)}
    rules = [
        *mistaken.wrong_sums(spec, online=spec.mode == "online"),
        *mistaken.wrong_updates(spec),
        WrongRule("update_sign", "error", mistaken.WRONG_SIGN, {"miss": lambda self, d, y: y - d}),
        WrongRule("other_rule", "update", target_for_error, from_target),
    ]
    if spec.activation == "linear":
        return [*rules, *_thresholded_outputs(spec)]
    return [*rules, mistaken.DERIVATIVE_LEFT_OUT]


def _thresholded_outputs(spec: DeltaRuleSpec) -> Iterator[WrongRule]:
    description = Text(
        "the error was taken from the thresholded output, as for a perceptron, instead of from "
        "the sum {s}",
        s=SUM,
    )
    unipolar = all(sample.target in (ZERO, ONE) for sample in spec.samples)
    for low in (ZERO, -ONE) if unipolar else (-ONE,):
        for levels in ((ONE, ONE, low), (ONE, low, low)):
            changes = {"miss": lambda self, d, s, levels=levels: d - Step(s, levels)}
            yield WrongRule("other_rule", "error", description, changes)


MODEL = Model(
    name="delta_rule",
    title=Text("Training a neuron by the delta rule"),
    area=Area.NEURAL_NETWORKS,
    common_names=("Adaline", "Widrow-Hoff rule", "LMS", "least mean squares"),
    spec=DeltaRuleSpec,
    skills=SKILLS,
    form=form,
    procedure=DeltaRule,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=NEURON,
)

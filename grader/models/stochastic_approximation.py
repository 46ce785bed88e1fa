"""Stochastic approximation: w ← w − γ·∇C with a gain γ that falls, for the output y = wᵀφ(x)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import PlainValidator

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import (
    SIGN,
    Call,
    Expr,
    Given,
    KeyPath,
    Symbol,
    constant,
    letter,
    product,
)
from grader.engine.numbers import ONE, Number
from grader.engine.prose import Formula, Statement, Text
from grader.engine.tape import Tape
from grader.errors import Message, quoted
from grader.models.fields import Exact, Positive, Vector, intact, read_number
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import usual_names
from grader.models.parts.arrays import record_updates
from grader.models.parts.neuron import statement as shared, wrong_rules as mistaken
from grader.models.parts.neuron.cells import BIAS, OUTPUT, STEP, TARGET, WEIGHT, output_cells
from grader.models.parts.neuron.form import training_form
from grader.models.parts.neuron.neuron import Inputs, Neuron, Weights
from grader.models.parts.neuron.picture import trajectories
from grader.models.parts.neuron.spec import NeuronSpec, OrStudent
from grader.models.parts.points import MAX_INPUTS
from grader.models.parts.rounds import exact_epochs
from grader.models.spec import Flaw
from grader.models.variation import NEURON

SKILLS = (
    Skill("gains", Text("Gains"), 5),
    Skill("outputs", Text("Outputs"), 30, core=True),
    Skill("gradients", Text("Gradients"), 30, core=True),
    Skill("updates", Text("Weight updates"), 35, core=True),
)

GAMMA = Symbol("γ", key="gain")
G = Symbol("g", key="g")
GAIN = Cell("gain", Kind("gain", Text("gain"), "gains"), GAMMA, ("γ", "gamma"))
Y, _ = output_cells(Sort.NUMBER)
_GRADIENT = Kind("gradient", Text("gradient"), "gradients")
SCALE = Symbol("c", key="c")
_FALLING = re.compile(r"\(?(.+?)\)?/(?:[tkn]|\([tkn]\+(\d{1,4})\))")


class Gain(NamedTuple):
    """c/(t + delay); or without a delay, the constant c; or one of `listed` for each step."""

    c: Number = ONE
    delay: int | None = None
    listed: tuple[Number, ...] = ()


def _read_gain(value: object) -> Gain:
    if isinstance(value, list) and value:
        gain = Gain(listed=tuple(map(read_number, value)))
    elif match := _FALLING.fullmatch(str(value)[:80].replace(" ", "")):
        gain = Gain(read_number(match[1]), int(match[2] or 0))
    elif isinstance(value, str) and not re.search("[a-df-z]", value):
        gain = Gain(read_number(value))
    else:
        raise ValueError(
            Message(
                "{text} is no gain; write 1/t, 2/(t+1), a number or a list", text=quoted(str(value))
            )
        )
    if min([gain.c, *gain.listed]) <= 0:
        raise ValueError(Message("write a gain above 0"))
    return gain


class ApproximationSpec(NeuronSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbytgc"},
        "loss": "C",
        "target": "d",
        "gain": "γ",
    }

    gain: Annotated[Gain, PlainValidator(_read_gain)] = Gain(delay=0)
    """The gain γ of each step. Write `c/t` or `c/(t+k)` with numbers for c and k, a constant, or a
    list with one for each step. The default is `1/t`. With `first_index: 0` the first step is 0."""
    weight_gains: list[Positive] | None = None
    """The factors cᵢ, for each weight and then the bias. They are the diagonal of Γ/γ. By default
    all are 1."""
    loss: Literal["half_squared", "squared", "absolute"] = "half_squared"
    """The loss of one sample. `half_squared` is (y − d)²/2, and `squared` is (y − d)². The gradient
    of `absolute` is 0 at y = d."""
    features: Literal["linear", "quadratic"] = "linear"
    """The features φ(x). `linear` is x itself. `quadratic` is x₁², x₁x₂, x₂², x₁, x₂, in that
    order."""
    weights: Annotated[Vector, OrStudent]
    """The initial weights, one for each feature."""
    threshold: Annotated[Exact, OrStudent] | None = None
    """This model takes no threshold. Write `bias` for a constant term."""

    @property
    def inputs(self) -> int:
        size = len(self.samples[0].x)
        return size if self.features == "linear" else size * (size + 3) // 2

    def points_in_plane(self) -> Iterator[tuple[KeyPath, list[Number]]]:
        return ((path, x) for path, x in super().points_in_plane() if path != ("weights",))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if self.threshold is not None:
            yield Flaw(
                ("threshold",), Message("nothing is compared here; write bias for a constant term")
            )
        if not intact(self.samples, self.features, self.weights, self.gain, self.epochs):
            return
        if self.inputs > MAX_INPUTS:
            yield Flaw(
                ("features",),
                Message("the limit is {most} weights; use fewer inputs", most=MAX_INPUTS),
            )
        elif not isinstance(self.weights, str) and len(self.weights) != self.inputs:
            yield Flaw(
                ("weights",),
                Message(
                    "give {count}, one for each {features} feature",
                    count=self.inputs,
                    features=self.features,
                ),
            )
        steps, count = self.most_epochs * len(self.samples), self.inputs + (self.bias is not None)
        if self.gain.listed and len(self.gain.listed) < steps:
            yield Flaw(
                ("gain",),
                Message("give {steps} gains, one for each step of each epoch", steps=steps),
            )
        if self.gain.delay == 0 and self.first_index == 0:
            yield Flaw(
                ("gain",), Message("counted from 0, the first gain divides by 0; write 1/(t+1)")
            )
        if self.weight_gains and intact(self.weight_gains) and len(self.weight_gains) != count:
            yield Flaw(
                ("weight_gains",),
                Message("give {count}: one for each weight, then for any bias", count=count),
            )


class Approximation(Neuron):
    spec: ApproximationSpec

    def __init__(self, spec: ApproximationSpec) -> None:
        super().__init__(spec)
        self.schedule = spec.gain
        self.loss = spec.loss
        names = [cell.name.removeprefix("w") for cell in self.updates]
        trained = [name for name in names if name != "b" or spec.train_bias]
        self.gradients = [Cell(f"g{name}", _GRADIENT, G.numbered(name)) for name in trained]

    def run(self, tape: Tape) -> None:
        w = self.start(tape)
        course = [w]
        for epoch in tape.rounds(self.spec.fixed_epochs):
            history = [w]
            for t, (x, d) in enumerate(tape.rows(self.samples, epoch), 1):
                phi = self.features(x)
                gain = self.record_gain(tape, self.step_number(epoch, t))
                y = tape.record(Y, self.net_input(phi, self.weights_in_use(history)))
                slopes = [self.gradient(y, d, each) for each in (*phi, None)]
                g = [tape.record(*each) for each in zip(self.gradients, slopes, strict=False)]
                w = record_updates(tape, self.updates, w, self.stepped(w, gain, g))
                history.append(w)
            course += history[1:]
        self.finish(tape, w)
        tape.draw(trajectories, self.updates, course)

    def features(self, x: Inputs) -> Inputs:
        """φ(x), without its constant."""
        if self.spec.features == "linear":
            return x
        return [*(a**2 if a is b else a * b for a, b in combinations_with_replacement(x, 2)), *x]

    def step_number(self, epoch: int, t: int) -> int:
        """The count runs on across epochs."""
        return (epoch - 1) * len(self.samples) + t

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

    def gradient(self, y: Expr, d: Expr, feature: Expr | None) -> Expr:
        """Of the loss, by the weight of this feature; or without one, by the bias."""
        slope = Call(SIGN, y - d) if self.loss == "absolute" else y - d
        return product(constant(2) if self.loss == "squared" else None, slope, feature)

    def stepped(self, w: Weights, gain: Expr, g: Sequence[Expr]) -> Weights:
        new, scales = list(w), self.spec.weight_gains
        for i, slope in enumerate(g[: self.spec.inputs + self.trains_bias]):
            scale = Given(scales[i], SCALE.numbered(i + 1)) if scales else None
            new[i] = self.descended(w[i], product(scale, gain, slope))
        return new

    def descended(self, weight: Expr, step: Expr) -> Expr:
        return weight - step


def statement(spec: ApproximationSpec) -> Statement:
    method = Approximation(spec)
    task = [
        Text("Fit the weights by stochastic approximation, taking the samples in order.").stating(
            usual_names.IN_ORDER
        )
    ]
    conventions = [*_conventions(method), *shared.rate_conventions(spec)]
    conventions.append(exact_epochs(spec.most_epochs))
    return Statement(task + shared.task(method)[1:], shared.givens(method), conventions)


def _conventions(method: Approximation) -> Iterator[Text]:
    spec, y, d = method.spec, letter(OUTPUT), letter(TARGET)
    phi = method.features([letter(given.symbol) for given in method.samples[0].x])
    w = [letter(cell.symbol) for cell in method.updates]
    yield shared.output_convention(Formula(y, "=", method.net_input(phi, w))).examined(
        Text(
            "The output is linear in these features, in the order of the weights: {features}.",
            features=list(map(Formula, phi)),
        ).needed(),
        *shared.letters_in_words(spec),
    )
    squared = (y - d) ** 2
    loss = {"absolute": abs(y - d), "squared": squared, "half_squared": squared / constant(2)}
    slopes = zip(method.gradients, (method.gradient(y, d, x) for x in (*phi, None)), strict=False)
    yield Text(
        "The loss is {loss}, and its gradient has {gradient}.",
        loss=Formula(Symbol("C", key="loss"), "=", loss[spec.loss]),
        gradient=[Formula(letter(cell.symbol), "=", slope) for cell, slope in slopes],
    ).examined(
        usual_names.loss(spec.loss),
        *[Text("Where the error is 0, the gradient is 0.")] * (spec.loss == "absolute"),
    )
    scale = letter(SCALE.numbered("i")) if spec.weight_gains else None
    weight = letter(WEIGHT.numbered("i"))
    step = product(scale, letter(GAMMA), letter(G.numbered("i")))
    yield shared.online_convention([Formula(weight, "←", method.descended(weight, step))])
    if spec.bias is not None and spec.train_bias:
        yield Text("{bias} is updated like the other weights.", bias=BIAS).examined()
    if spec.weight_gains:
        scales = [Formula(SCALE.numbered(i), "=", c) for i, c in enumerate(spec.weight_gains, 1)]
        yield Text("Each weight has its own factor: {factors}.", factors=scales)
        yield Text("It multiplies the gain.").for_closed_book()
    if spec.gain.delay is None:
        gains = list(spec.gain.listed) or Formula(GAMMA, "=", spec.gain.c)
        yield Text("Gain, step by step: {gains}.", gains=gains)
    else:
        yield Text(
            "Gain: {formula}, where {n} counts the steps from {first} and runs on across epochs.",
            formula=Formula(GAMMA, "=", method.falling(letter(STEP))),
            n=STEP,
            first=spec.first_index,
        ).needed()


def wrong_rules(spec: ApproximationSpec) -> Iterator[WrongRule]:
    yield from mistaken.wrong_sums(spec)
    if spec.bias is not None and spec.train_bias:
        yield mistaken.bias_not_updated(BIAS)
    yield replace(mistaken.UPDATE_SIGN, changes={"descended": lambda self, w, step: w + step})
    no_feature = {"gradient": lambda self, y, d, _: Approximation.gradient(self, y, d, None)}
    yield replace(mistaken.INPUT_LEFT_OUT, changes=no_feature)
    description = Text("the gradient is that of another loss than this exercise's")
    for loss in ("half_squared", "squared", "absolute"):
        if loss != spec.loss:
            yield WrongRule("other_loss", "gradient", description, {"loss": loss})
    yield from _wrong_gains(spec)


def _wrong_gains(spec: ApproximationSpec) -> Iterator[WrongRule]:
    c, delay, listed = gain = spec.gain
    if spec.most_epochs > 1 and (listed or delay is not None):
        restarted = Text("the count of steps began again in each epoch")
        yield WrongRule("gain_restarted", "gain", restarted, {"step_number": lambda self, _, t: t})
    if delay is None:
        return
    first = gain._replace(c=c / (spec.first_index + delay), delay=None)
    yield WrongRule("gain_constant", "gain", Text("the first gain was kept"), {"schedule": first})
    for other in (delay - 1, delay + 1):
        if other + spec.first_index > 0:
            changes = {"schedule": gain._replace(delay=other)}
            yield WrongRule("gain_shifted", "gain", Text("the steps were counted one off"), changes)


MODEL = Model(
    name="stochastic_approximation",
    title=Text("Stochastic approximation"),
    area=Area.CLASSIFIERS,
    common_names=("Robbins-Monro algorithm", "increment correction"),
    spec=ApproximationSpec,
    skills=SKILLS,
    form=lambda spec: training_form(Approximation(spec)),
    procedure=Approximation,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=NEURON,
)

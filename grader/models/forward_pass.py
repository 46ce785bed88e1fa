"""The outputs of one neuron or of layers; or weights that give the wanted outputs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from grader.engine.decisions import NO, YES, Unchanged
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Free, Given, KeyPath
from grader.engine.forms import Block, Form
from grader.engine.numbers import ONE, ZERO, Number, spell
from grader.engine.prose import Formula, Matrix, Statement, Table, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.derivation import with_cells
from grader.models.fields import Exact, Point, Positive, Salvaged, Section, Vector, intact, listing
from grader.models.model import Area, Model, Skill
from grader.models.parts import points, usual_names
from grader.models.parts.activations import STEPS, AtZero
from grader.models.parts.arrays import Rows, record_each
from grader.models.parts.network import rules
from grader.models.parts.network.forward import Network
from grader.models.parts.network.layers import Stage, stages
from grader.models.parts.network.spec import (
    ActivationName,
    Layer,
    Layers,
    layer_flaws,
    with_activation,
)
from grader.models.parts.neuron.cells import OUTPUT, SUM, TARGET, output_cells
from grader.models.parts.neuron.spec import NeuronLetters, OrStudent
from grader.models.spec import Flaw
from grader.models.variation import NETWORK

MOST_PRODUCTS = 200_000

SKILLS = (
    Skill("sums", Text("Weighted sums"), 60, core=True),
    Skill("outputs", Text("Outputs"), 40),
    Skill("design", Text("Weights that work"), 100),
)

CHOSEN = Kind("chosen_weight", Text("chosen weight"), None, Sort.CHOICE)
_LINEAR_OUTPUT, _ = output_cells(Sort.NUMBER)
WORKS = Cell(
    "works",
    Kind("goal", Text("the weights give every target"), "design", Sort.GOAL, asked=False),
    labels=(YES, NO),
)


class Sample(Section):
    x: Point
    target: Point | None = None


_Input = Annotated[Sample, BeforeValidator(lambda v: v if isinstance(v, dict) else {"x": v})]


class ForwardSpec(NeuronLetters):
    """`weights`, `bias` and `threshold` may also hold the word "student"."""

    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbsyt"},
        "target": "d",
        "slope": "β",
    }

    samples: Annotated[
        list[Annotated[_Input, Salvaged]], listing(1, points.MAX_SAMPLES, Message("samples"))
    ]
    """The inputs. Each is a list, or `{x, target}`."""
    weights: Annotated[Vector, OrStudent] | None = None
    """The weights of one neuron, instead of `layers`. With `student`, the student must find weights
    that give the targets."""
    bias: Annotated[Exact, OrStudent] | None = None
    """The neuron's bias, which is added to the sum."""
    threshold: Annotated[Exact, OrStudent] | None = None
    """The neuron's threshold, instead of `bias`. It is subtracted from the sum."""
    slope: Positive = ONE
    """The neuron's β in y = f(β·s)."""
    layers: Layers | None = None
    """The layers, from the input to the output."""
    activation: ActivationName = "bipolar"
    """The activation of the neuron, and of each layer that names none. `bipolar` gives −1 or 1, and
    `unipolar` 0 or 1."""
    activations: Annotated[list[ActivationName], listing(2, 10, Message("activations"))] | None = (
        None
    )
    """Several activations for one neuron, instead of `activation`. Each gives its own output from
    the same sum."""
    at_zero: AtZero = "low"
    """A step's output exactly at the threshold."""
    compare_threshold: bool = False
    """Whether a step compares the sum with its threshold. The threshold is then not subtracted."""

    @property
    def is_design(self) -> bool:
        """Whether the student is to find the weights."""
        return isinstance(self.weights, str)

    @property
    def network(self) -> list[Layer]:
        """For a design, one that works. With `activations`, the same neuron with each."""
        if self.layers:
            return with_activation(self.layers, self.activation)
        weights, bias, threshold = self.weights, self.bias, self.threshold
        if self.is_design:
            *weights, found = self._example or [ONE]
            bias, threshold = (found, None) if threshold is None else (None, -found)
        one = Layer.model_construct(
            weights=[weights or []],
            bias=None if bias is None else [bias],
            threshold=None if threshold is None else [threshold],
            slope=self.slope,
        )
        names = self.activations or [self.activation]
        return [layer for name in names for layer in with_activation([one], name)]

    @cached_property
    def _example(self) -> list[Number] | None:
        return separating(
            [each.x for each in self.samples], [each.target == [ONE] for each in self.samples]
        )

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(*dict(self).values()):
            return
        if flaws := [*self._key_flaws(), *(self._design_flaws() if self.is_design else ())]:
            yield from flaws
            return
        paths: list[KeyPath] = [("layers", i) for i in range(len(self.layers or ()))] or [()]
        for layers in [[each] for each in self.network] if self.activations else [self.network]:
            yield from layer_flaws(layers, len(self.samples[0].x), paths)
        if self.compare_threshold and not any(
            layer.threshold and layer.activation in STEPS for layer in self.network
        ):
            yield Flaw(
                ("compare_threshold",), Message("it takes a threshold and a step activation")
            )

    def _key_flaws(self) -> Iterator[Flaw]:
        yield from points.size_flaws(
            (("samples", t), each.x) for t, each in enumerate(self.samples)
        )
        yield from self.either("bias", "threshold")
        for key in ("bias", "threshold", "slope", *["weights"] * (not self.is_design)):
            yield from self.either("layers", key)
        for key in ("activation", "layers", "compare_threshold"):
            yield from self.either(key, "activations")
        if self.activations and self.is_design:
            yield Flaw(
                ("activations",), Message("weights can be found for one activation only; name one")
            )
        if self.weights is None and self.layers is None:
            yield Flaw((), Message("give the weights of one neuron, or layers"))
        for key, offset in (("bias", self.bias), ("threshold", self.threshold)):
            if offset is not None and isinstance(offset, str) != self.is_design:
                yield Flaw(
                    (key,), Message("write student for both this and the weights, or for neither")
                )

    def _design_flaws(self) -> Iterator[Flaw]:
        last = self.layers[-1] if self.layers else None
        name = (last and last.activation) or self.activation
        units = len(last.weights) if last else 1
        if name not in STEPS:
            yield Flaw(
                ("weights",),
                Message("exact targets take a step activation; write unipolar or bipolar"),
            )
            return
        for t, sample in enumerate(self.samples):
            target = sample.target or ()
            if len(target) != units or not set(target) <= {ONE, STEPS[name]}:
                yield Flaw(
                    ("samples", t),
                    Message(
                        "give a target for each output: with the {name} activation, 1 or {number}",
                        name=name,
                        number=spell(STEPS[name]),
                    ),
                )
                return
        if not last and len({len(each.x) for each in self.samples}) == 1 and not self._example:
            yield Flaw(
                ("weights",),
                Message(
                    "no single neuron was found that gives these targets; "
                    "add layers that do, and students will see only their shape"
                ),
            )


def separating(points: Sequence[Sequence[Number]], high: Sequence[bool]) -> list[Number] | None:
    """Weights, then a bias, that put just the `high` points above zero: by the perceptron rule."""
    signed = [
        [x if up else -x for x in (*p, Number(1))] for p, up in zip(points, high, strict=True)
    ]
    w = [ZERO] * len(signed[0])
    for _ in range(max(1, MOST_PRODUCTS // (len(signed) * len(w)))):
        before = w
        for point in signed:
            if sum(a * b for a, b in zip(w, point, strict=True)) <= 0:
                w = [a + b for a, b in zip(w, point, strict=True)]
        if w is before:
            return w
    return None


class ForwardPass(Network):
    """A forward pass for each sample, with given weights or with the student's own."""

    def __init__(self, spec: ForwardSpec) -> None:
        super().__init__(
            stages(spec.network), spec.at_zero, compares_threshold=spec.compare_threshold
        )
        self.spec = spec
        self.samples = points.sample_inputs(spec.samples)
        for stage in self.stages if spec.is_design else ():
            stage.unasked()

    def run(self, tape: Tape) -> None:
        tape.at("start")
        parameters = [self.parameters(tape, stage) for stage in self.stages]
        outputs: list[tuple[Expr, Expr]] = []
        for x, sample in tape.rows(zip(self.samples, self.spec.samples, strict=True), "sample"):
            y = self.forward(tape, x, parameters)[-1].y
            outputs += zip(y, map(Given, sample.target or ()), strict=False)
        if self.spec.is_design:
            tape.at("final")
            tape.record(WORKS, Unchanged(outputs))

    def parameters(self, tape: Tape, stage: Stage) -> Rows:
        given = stage.given_parameters()
        if not self.spec.is_design:
            return given
        return [
            [tape.record(cell, Free(example.value)) for cell, example in zip(*pair, strict=True)]
            for pair in zip(stage.parameter_cells(CHOSEN), given, strict=True)
        ]


class SeveralActivations(ForwardPass):
    """One neuron's sum, put through each activation. Each stage is the neuron with one."""

    def __init__(self, spec: ForwardSpec) -> None:
        super().__init__(spec)
        self.stages = [Stage(layer, 1, 1) for layer in spec.network]
        self.output_cells = [
            Cell(f"y{i}", (stage.outputs or [_LINEAR_OUTPUT])[0].kind, OUTPUT.numbered(i))
            for i, stage in enumerate(self.stages, 1)
        ]

    def run(self, tape: Tape) -> None:
        neuron = self.stages[0]
        rows = neuron.given_parameters()
        for x in tape.rows(self.samples, "sample"):
            s = record_each(tape, neuron.sums, self.sums(neuron, x, rows))
            for stage, cell in zip(self.stages, self.output_cells, strict=True):
                (y,) = self.outputs(stage, s, rows) if stage.outputs else s
                tape.record(cell, y)

    def conventions(self) -> Iterator[Text]:
        yield Text("Weighted sum: {formula}.", formula=rules.sum_formula(self, self.stages[0]))
        yield from rules.offsets_in_words(self)
        for i, stage in enumerate(self.stages, 1):
            y = OUTPUT.numbered(i)
            cases = list(rules.activation_formulas(self, stage, y))
            yield Text(
                "Output: {cases}.", cases=cases if stage.outputs else Formula(y, "=", SUM)
            ).examined(
                Text(
                    "Activation for {output}: {name}.",
                    output=y,
                    name=rules.activation_in_words(self, stage, y),
                )
            )


def network_for(spec: ForwardSpec) -> ForwardPass:
    return SeveralActivations(spec) if spec.activations else ForwardPass(spec)


def form(spec: ForwardSpec) -> Form:
    net = network_for(spec)
    place = ("sample", points.counter(spec, len(net.samples)))
    passes = Block(place, title=Text("Forward pass"), givens=net.samples)
    blocks = [passes]
    if spec.is_design:
        start, final = (
            Block(("start",), title=Text("Weights")),
            Block(("final",), title=points.RESULT),
        )
        blocks = [start, passes, final]
    return with_cells(Form(blocks, passes, has_steps=False), net)


def statement(spec: ForwardSpec) -> Statement:
    net, size = network_for(spec), len(spec.samples[0].x)
    header: list[object] = [*points.axes_of(size), *[TARGET] * spec.is_design]
    rows = [[*each.x, *[each.target] * spec.is_design] for each in spec.samples]
    givens: list[Table | Matrix] = [points.numbered_table(spec, Text("Samples"), header, rows)]
    if isinstance(net, SeveralActivations):
        task = Text("Compute the neuron's output for each sample, with each of the activations.")
        givens += rules.given_weights(net.stages[:1])
        pictures = rules.given_pictures(net.stages[:1])
        return Statement([task], givens, list(net.conventions()), pictures=pictures)
    if spec.is_design:
        task = Text(
            "Find weights with which every sample gives its target. Many are right."
        ).stating(usual_names.target(TARGET))
    else:
        task = Text("Compute the network's response to each sample.")
        givens += rules.given_weights(net.stages)
    pictures = rules.given_pictures(net.stages, blank=spec.is_design)
    return Statement([task], givens, list(rules.layer_conventions(net)), pictures=pictures)


MODEL = Model(
    name="forward_pass",
    title=Text("The forward pass"),
    area=Area.NEURAL_NETWORKS,
    common_names=(
        "feedforward network",
        "forward propagation",
        "McCulloch-Pitts neuron",
        "activation function",
        "logic gate",
        "neuron output",
    ),
    spec=ForwardSpec,
    skills=SKILLS,
    form=form,
    procedure=network_for,
    statement=statement,
    wrong_rules=lambda spec: rules.wrong_passes(network_for(spec)),
    variation=NETWORK,
)

"""Backpropagation: δ from the last layer to the first, and a step for each weight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.engine.events import Cell, Kind
from grader.engine.expressions import (
    LN,
    SIGN,
    Call,
    Expr,
    Given,
    Symbol,
    constant,
    dot,
    letter,
    product,
    total,
)
from grader.engine.forms import Block, Form
from grader.engine.numbers import HALF
from grader.engine.prose import Formula, Statement, Text
from grader.engine.tape import Tape
from grader.models.backprop.spec import BackpropSpec
from grader.models.derivation import with_cells
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import points
from grader.models.parts.activations import SMOOTH
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_factor,
    given_vector,
    record_each,
    record_updates,
    show_array,
    vector_cells,
)
from grader.models.parts.network import rules
from grader.models.parts.network.forward import Network, Response
from grader.models.parts.network.layers import Parameters, Stage, stages
from grader.models.parts.neuron import statement as shared, wrong_rules as mistaken
from grader.models.parts.neuron.cells import BIAS, OUTPUT, RATE, SUM, TARGET, UPDATE, WEIGHT
from grader.models.parts.rounds import epoch_axis, exact_epochs
from grader.models.variation import NETWORK

SKILLS = (
    Skill("sums", Text("Weighted sums"), 15, core=True),
    Skill("outputs", Text("Outputs"), 10),
    Skill("loss", Text("Loss"), 5),
    Skill("deltas", Text("Deltas"), 30, core=True),
    Skill("gradients", Text("Gradients"), 20, core=True),
    Skill("updates", Text("Weight updates"), 20, core=True),
)

E = Symbol("E", key="loss")
GRADIENT = Symbol("g", key="g")
CHANGE = Symbol("Δw", key="change")
LOSS = Cell(
    "loss", Kind("loss", Text("loss"), "loss", least=0), E, ("E", "error", "błąd", "ошибка")
)
DELTA = Cell("delta", Kind("delta", Text("delta"), "deltas"), Symbol("δ", key="delta"), ("δ",))
_GRADIENT = Kind("gradient", Text("gradient"), "gradients")
_CHANGE = Kind("change", Text("change of a weight"), "gradients")
_DELTA = DELTA.symbol or Symbol("δ")
_1, _2 = constant(1), constant(2)


class BackwardCells:
    """One layer's part of the backward pass."""

    def __init__(self, spec: BackpropSpec, stage: Stage) -> None:
        self.deltas = stage.for_each_unit(DELTA)
        if spec.rule == "gradient":
            self.steps = stage.for_each_weight("g", _GRADIENT, GRADIENT)
        else:
            self.steps = stage.for_each_weight("dw", _CHANGE, CHANGE)
        self.parameters = stage.parameter_cells(UPDATE)


def output_losses(spec: BackpropSpec) -> list[Cell]:
    """Each output's part of a squared loss, for those who write it down."""
    outputs = len(spec.layers[-1].weights)
    if outputs == 1 or spec.loss == "cross_entropy":
        return []
    cells = vector_cells("loss", replace(LOSS.kind, name="output_loss", asked=False), E, outputs)
    return [replace(cell, array=None) for cell in cells]


class Backprop(Network):
    def __init__(self, spec: BackpropSpec) -> None:
        super().__init__(stages(spec.network))
        self.spec = spec
        self.samples = points.sample_inputs(spec.samples)
        self.backward_cells = [BackwardCells(spec, stage) for stage in self.stages]
        self.loss_cells = output_losses(spec)
        self.rate = given_factor(spec.learning_rate, RATE)
        self.trains_bias = spec.train_bias

    def run(self, tape: Tape) -> None:
        parameters: Parameters = [stage.given_parameters() for stage in self.stages]
        for epoch in tape.rounds(self.spec.epochs):
            for x, sample in tape.rows(zip(self.samples, self.spec.samples, strict=True), epoch):
                tape.show(Text("Forward pass"))
                responses = self.forward(tape, x, parameters)
                d = given_vector(sample.target, TARGET)
                terms = self.loss_terms(responses[-1].y, d)
                parts = [tape.record(*each) for each in zip(self.loss_cells, terms, strict=False)]
                tape.record(LOSS, total(parts or terms))
                parameters = self.backward(tape, responses, d, parameters)
            tape.draw(rules.drawn, Text("The network after this epoch"), self.stages, parameters)

    def loss_terms(self, y: Quantities, d: Quantities) -> list[Expr]:
        pairs = list(zip(y, d, strict=True))
        if self.spec.loss != "cross_entropy":
            return [self.squared_loss(target, output) for output, target in pairs]
        if self.stages[-1].layer.activation != "softmax":
            pairs += [(_1 - output, _1 - target) for output, target in pairs]
        # A term with the weight 0 is left out, since its logarithm may have no value.
        return [-(weight * Call(LN, p)) for p, weight in pairs if weight.evaluate({})]

    def backward(
        self, tape: Tape, responses: Sequence[Response], d: Quantities, old: Parameters
    ) -> Parameters:
        new: list[Rows] = []
        deltas: Quantities = ()
        for index in reversed(range(len(self.stages))):
            stage, cells = self.stages[index], self.backward_cells[index]
            x, s, y = responses[index]
            tape.show(Text("Backward pass, layer {number}", number=stage.number))
            if stage is self.stages[-1]:
                found = [self.output_delta(*each) for each in zip(d, s, y, strict=True)]
            else:
                later = self.weights_backwards(old[index + 1], new[0])
                blames = [dot(deltas, [row[j] for row in later]) for j in range(stage.units)]
                found = [self.hidden_delta(stage, *each) for each in zip(blames, s, y, strict=True)]
            deltas = record_each(tape, cells.deltas, found)
            new.insert(0, self.update(tape, stage, cells, old[index], deltas, x))
        return new

    def update(
        self,
        tape: Tape,
        stage: Stage,
        cells: BackwardCells,
        old: Rows,
        deltas: Quantities,
        x: Quantities,
    ) -> Rows:
        steps = [
            record_each(tape, row, [self.step(delta, xi) for xi in x])
            for row, delta in zip(cells.steps, deltas, strict=True)
        ]
        new = []
        for own, row, unit_steps, delta in zip(cells.parameters, old, steps, deltas, strict=True):
            moved = [self.moved(*each) for each in zip(row, unit_steps, strict=False)]
            moved += [self.moved_offset(stage, each, delta) for each in row[len(x) :]]
            new.append(record_updates(tape, own, row, moved))
        if array := cells.parameters[0][0].array:
            show_array(tape, array.symbol, [row[: len(x)] for row in new])
        return new

    def squared_loss(self, d: Expr, y: Expr) -> Expr:
        return (d - y) ** 2 if self.spec.loss == "squared" else (d - y) ** 2 / _2

    def miss(self, d: Expr, y: Expr) -> Expr:
        return y - d if self.spec.rule == "gradient" else d - y

    def output_delta(self, d: Expr, s: Expr, y: Expr) -> Expr:
        last, miss = self.stages[-1], self.miss(d, y)
        if self.spec.loss == "cross_entropy":
            return product(self.steepness(last), miss)
        return self.hidden_delta(last, _2 * miss if self.spec.loss == "squared" else miss, s, y)

    def hidden_delta(self, stage: Stage, blame: Expr, s: Expr, y: Expr) -> Expr:
        activation, steepness = SMOOTH.get(str(stage.layer.activation)), self.steepness(stage)
        if activation is None:
            return blame
        return product(blame, steepness, activation.slope(product(steepness, s), y))

    def weights_backwards(self, old: Rows, new: Rows) -> Rows:
        """The weights through which a layer passes its deltas back."""
        return old

    def step(self, delta: Expr, x: Expr) -> Expr:
        """A weight's gradient; or by the delta rule, its change."""
        return product(None if self.spec.rule == "gradient" else self.rate, delta, x)

    def moved(self, weight: Expr, step: Expr) -> Expr:
        return self.new_weight(
            weight, product(self.rate if self.spec.rule == "gradient" else None, step)
        )

    def moved_offset(self, stage: Stage, offset: Expr, delta: Expr) -> Expr:
        move = self.new_weight if stage.offset == BIAS else self.new_threshold
        return move(offset, product(self.rate, delta)) if self.trains_bias else offset

    def new_weight(self, weight: Expr, change: Expr) -> Expr:
        return weight - change if self.spec.rule == "gradient" else weight + change

    def new_threshold(self, threshold: Expr, change: Expr) -> Expr:
        """A threshold is subtracted from the sum, so it moves the other way."""
        return threshold + change if self.spec.rule == "gradient" else threshold - change


def form(spec: BackpropSpec) -> Form:
    net = Backprop(spec)
    place = (epoch_axis(spec.epochs), points.counter(spec, len(net.samples)))
    steps = Block(place, givens=net.samples)
    after = Text("Write the weights after the update. Unchanged ones may be left out.")
    outline = Form([steps], steps, [after], has_steps=spec.epochs * len(net.samples) > 1)
    return with_cells(outline, net)


def statement(spec: BackpropSpec) -> Statement:
    net, first = Backprop(spec), spec.samples[0]
    header = [
        *points.axes_of(len(first.x)),
        *(TARGET.numbered(j + 1) for j in range(len(first.target))),
    ]
    rows = [[*sample.x, *sample.target] for sample in spec.samples]
    return Statement(
        [Text("Train the network by backpropagation, updating the weights after each sample.")],
        [
            points.numbered_table(spec, shared.TRAINING_SEQUENCE, header, rows),
            *rules.given_weights(net.stages),
        ],
        [*rules.layer_conventions(net), *_deltas(net), *_updates(net), exact_epochs(spec.epochs)],
        pictures=rules.given_pictures(net.stages),
    )


def _deltas(net: Backprop) -> Iterator[Text]:
    s, y, delta = letter(SUM), letter(OUTPUT), letter(_DELTA)
    last = net.stages[-1]
    output, d = y if last.outputs else s, Given(HALF, TARGET)
    loss = total(net.loss_terms([output], [d]))
    summed = ("∑", "(", loss, ")") if last.units > 1 else (loss,)
    yield Text("Loss: {formula}.", formula=Formula(E, "=", *summed))
    formula = Formula(delta, "=", net.output_delta(d, s, output))
    yield Text("In the last layer: {formula}.", formula=formula)
    term = letter(_DELTA.numbered("k")) * letter(WEIGHT.numbered("k", "j"))
    for stage in reversed(net.stages[:-1]):
        formula = Formula(
            _DELTA.numbered("j"), "=", net.hidden_delta(stage, total([term, term]), s, y)
        )
        yield Text(
            "In layer {number}: {formula}, over the next layer's units, with their old weights.",
            number=stage.number,
            formula=formula,
        )
    if any(stage.layer.activation == "relu" for stage in net.stages):
        slope = Formula(Call(SIGN, y))
        yield Text(
            "{slope} is the slope of ReLU: 1 where the output is above 0, else 0.", slope=slope
        )


def _updates(net: Backprop) -> Iterator[Text]:
    spec, delta = net.spec, letter(_DELTA.numbered("j"))
    step = letter((GRADIENT if spec.rule == "gradient" else CHANGE).numbered("j", "i"))
    weight = letter(WEIGHT.numbered("j", "i"))
    formulas = [
        Formula(step, "=", net.step(delta, letter(points.X.numbered("i")))),
        Formula(weight, "←", net.moved(weight, step)),
    ]
    offsets = {stage.offset: stage for stage in net.stages if stage.offset}
    for symbol, stage in offsets.items() if spec.train_bias else ():
        offset = letter(symbol.numbered("j"))
        formulas.append(Formula(offset, "←", net.moved_offset(stage, offset, delta)))
    yield shared.online_convention(formulas)
    for symbol in () if spec.train_bias else offsets:
        yield Text("{bias} is not trained: it keeps its initial value.", bias=symbol)
    if net.rate is not None:
        yield shared.rate_convention(Formula(RATE, "=", spec.learning_rate))


def wrong_rules(spec: BackpropSpec) -> list[WrongRule]:
    net = Backprop(spec)
    return [*_signs(), *_omissions(net), *rules.wrong_passes(net)]


def _signs() -> Iterator[WrongRule]:
    other_update = {"new_weight": Backprop.new_threshold, "new_threshold": Backprop.new_weight}
    other_delta = {"miss": lambda self, d, y: Backprop.miss(self, y, d)}
    yield WrongRule("update_sign", "update", mistaken.WRONG_SIGN, other_update)
    yield WrongRule("update_sign", "delta", mistaken.WRONG_SIGN, other_delta)
    turned = Text("δ has the opposite sign to this exercise's, though the updates make up for it")
    yield WrongRule("delta_sign", "delta", turned, other_update | other_delta)


def _omissions(net: Backprop) -> Iterator[WrongRule]:
    unscaled = {"hidden_delta": lambda self, stage, blame, s, y: blame}
    yield replace(mistaken.DERIVATIVE_LEFT_OUT, changes=unscaled)
    if net.spec.loss == "half_squared":
        whole = {"squared_loss": lambda self, d, y: (d - y) ** 2}
        yield WrongRule("half_left_out", "loss", Text("the factor ½ was left out"), whole)
    if len(net.stages) > 1:
        reused = Text("the backward pass used weights that had just been updated")
        newest = {"weights_backwards": lambda self, old, new: new}
        yield WrongRule("updated_weights_reused", "delta", reused, newest)
    if net.rate is not None:
        yield mistaken.RATE_LEFT_OUT
    if offset := next((stage.offset for stage in net.stages if stage.offset), None):
        trained = Text("{bias} was updated, though this exercise keeps it fixed", bias=offset)
        frozen = WrongRule("bias_updated", "bias", trained, {"trains_bias": True})
        yield mistaken.bias_not_updated(offset) if net.trains_bias else frozen


MODEL = Model(
    name="backprop",
    title=Text("Backpropagation"),
    area=Area.NEURAL_NETWORKS,
    common_names=(
        "back propagation",
        "multilayer perceptron",
        "MLP",
        "neural network training",
        "generalised delta rule",
    ),
    spec=BackpropSpec,
    skills=SKILLS,
    form=form,
    procedure=Backprop,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=NETWORK,
)

"""Backpropagation: its form, its statement and the ways to get it wrong."""

from collections.abc import Iterator
from dataclasses import replace

from grader.engine.expressions import (
    SIGN,
    Call,
    Expr,
    Given,
    Symbol,
    letter,
    total,
)
from grader.engine.forms import Block, Form
from grader.engine.numbers import HALF
from grader.engine.prose import Formula, Statement, Text
from grader.models.backprop.batch import CHANGE_SUM, DELTA_SUM, GRADIENT_SUM, BatchBackprop
from grader.models.backprop.procedure import CHANGE, DELTA, GRADIENT, SKILLS, Backprop, E, LossAlone
from grader.models.backprop.spec import BackpropSpec
from grader.models.derivation import with_cells
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import points, usual_names
from grader.models.parts.network import rules
from grader.models.parts.neuron import statement as shared, wrong_rules as mistaken
from grader.models.parts.neuron.cells import OUTPUT, SUM, TARGET, WEIGHT
from grader.models.parts.rounds import epoch_axis, exact_epochs
from grader.models.variation import NETWORK

_DELTA = DELTA.symbol or Symbol("δ")
_TARGET = Given(HALF, TARGET)
_BATCHES = {
    "sum": Text("Update the weights once an epoch, by the sum of the samples' gradients."),
    "mean": Text("Update the weights once an epoch, by the mean of the samples' gradients."),
}


def network_for(spec: BackpropSpec) -> Backprop:
    if spec.find == "loss":
        return LossAlone(spec)
    return BatchBackprop(spec) if spec.mode == "batch" else Backprop(spec)


def form(spec: BackpropSpec) -> Form:
    net = network_for(spec)
    epoch, samples = epoch_axis(spec.epochs), points.counter(spec, len(net.samples))
    if spec.find == "loss":
        passes = Block(("sample", samples), title=Text("Calculation"), givens=net.samples)
        return with_cells(Form([passes], passes, has_steps=len(net.samples) > 1), net)
    steps = Block((epoch, samples), givens=net.samples)
    blocks = [steps, *[Block((epoch,))] * (spec.mode == "batch")]
    if spec.forward_after:
        title = Text("With the new weights")
        blocks.append(Block(("after", samples), title=title, givens=net.samples))
    after = Text("Write the weights after the update. Unchanged ones may be left out.").asking(
        "w", "b"
    )
    outline = Form(blocks, steps, [after], has_steps=spec.epochs * len(net.samples) > 1)
    return with_cells(replace(outline, sequel="after" * spec.forward_after), net)


def statement(spec: BackpropSpec) -> Statement:
    net, first = network_for(spec), spec.samples[0]
    header = [
        *points.axes_of(len(first.x)),
        *(TARGET.numbered(j + 1) for j in range(len(first.target))),
    ]
    rows = [[*sample.x, *sample.target] for sample in spec.samples]
    title, conventions = Text("Samples"), [*rules.layer_conventions(net), _loss(net)]
    if spec.find == "weights":
        title = shared.TRAINING_SEQUENCE
        conventions += [*_deltas(net), *_updates(net), exact_epochs(spec.epochs)]
    return Statement(
        list(_task(spec)),
        [points.numbered_table(spec, title, header, rows), *rules.given_weights(net.stages)],
        conventions,
        pictures=rules.given_pictures(net.stages),
    )


def _task(spec: BackpropSpec) -> Iterator[Text]:
    if spec.find == "loss":
        yield Text("Find the network's output and its loss for each sample.").asking("loss")
    elif spec.mode == "batch":
        yield Text("Train the network by backpropagation, updating the weights once an epoch.")
    else:
        yield Text("Train the network by backpropagation, updating the weights after each sample.")
    if spec.forward_after:
        yield Text("Then repeat the forward pass with the new weights, and find the loss.").asking(
            "after"
        )


def _output_letter(net: Backprop) -> Expr:
    """A linear layer's output is its sum."""
    return letter(OUTPUT if net.stages[-1].outputs else SUM)


def _loss(net: Backprop) -> Text:
    loss = total(net.loss_terms([_output_letter(net)], [_TARGET]))
    summed = ("∑", "(", loss, ")") if net.stages[-1].units > 1 else (loss,)
    return Text("Loss: {formula}.", formula=Formula(E, "=", *summed)).examined(
        usual_names.target(TARGET),
        usual_names.loss(net.spec.loss),
        *[Text("The loss is summed over the outputs.")] * (net.stages[-1].units > 1),
    )


def _delta_in_words(spec: BackpropSpec) -> Text:
    if spec.rule == "gradient":
        return Text("{delta} is the derivative of the loss by a unit's weighted sum.", delta=_DELTA)
    return Text(
        "{delta} is minus the derivative of the loss by a unit's weighted sum.", delta=_DELTA
    )


def _deltas(net: Backprop) -> Iterator[Text]:
    s, y, delta = letter(SUM), letter(OUTPUT), letter(_DELTA)
    formula = Formula(delta, "=", net.output_delta(_TARGET, s, _output_letter(net)))
    yield Text("In the last layer: {formula}.", formula=formula).examined(_delta_in_words(net.spec))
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
        ).examined(Text("The slope of ReLU at 0 is 0."))


def _updates(net: Backprop) -> Iterator[Text]:
    spec, delta = net.spec, letter(_DELTA.numbered("j"))
    step = letter((GRADIENT if spec.rule == "gradient" else CHANGE).numbered("j", "i"))
    weight = letter(WEIGHT.numbered("j", "i"))
    for_one_sample = Formula(step, "=", net.step(delta, letter(points.X.numbered("i"))))
    if isinstance(net, BatchBackprop):
        summed = GRADIENT_SUM if spec.rule == "gradient" else CHANGE_SUM
        step = net.reduced(letter(summed.numbered("j", "i")))
        delta = net.reduced(letter(DELTA_SUM.numbered("j")))
    formulas = [Formula(weight, "←", net.moved(weight, step))]
    offsets = {stage.offset: stage for stage in net.stages if stage.offset}
    for symbol, stage in offsets.items() if spec.train_bias else ():
        offset = letter(symbol.numbered("j"))
        formulas.append(Formula(offset, "←", net.moved_offset(stage, offset, delta)))
    if spec.mode == "batch":
        yield Text(
            "Keep the weights fixed during an epoch, and find {step} for each sample. Then take "
            "the sums over the samples, and update the weights once: {formulas}.",
            step=for_one_sample,
            formulas=formulas,
        ).examined(_BATCHES[spec.reduction])
    else:
        yield shared.online_convention([for_one_sample, *formulas])
    yield from (shared.offset_training(symbol, spec.train_bias) for symbol in offsets)
    yield shared.constant_rate_convention(spec.learning_rate)


def wrong_rules(spec: BackpropSpec) -> list[WrongRule]:
    net = network_for(spec)
    if spec.find == "loss":
        return [*_wrong_losses(spec), *rules.wrong_passes(net)]
    return [*_signs(), *_omissions(net), *rules.wrong_passes(net), *_wrong_endings(spec)]


def _wrong_endings(spec: BackpropSpec) -> Iterator[WrongRule]:
    if spec.mode == "batch" and len(spec.samples) > 1:
        takes_mean = spec.reduction == "mean"
        undivided = Text("the sum over the samples was not divided by their number")
        divided = Text("the mean over the samples was taken instead of their sum")
        other = undivided if takes_mean else divided
        yield WrongRule("other_reduction", "batch", other, {"takes_mean": not takes_mean})
        only_last = Text("only the last sample was counted in the update")
        last = {"sums_of": lambda self, samples: samples[-1]}
        yield WrongRule("last_sample_only", "batch", only_last, last)
    if spec.forward_after:
        stale = Text("the last forward pass kept the old weights of the hidden layers")
        mixed = {"trained": lambda self, first, last: [*first[:-1], last[-1]]}
        yield from [WrongRule("stale_weights", "sum", stale, mixed)] * (len(spec.layers) > 1)


def _signs() -> Iterator[WrongRule]:
    other_update = {"new_weight": Backprop.new_threshold, "new_threshold": Backprop.new_weight}
    other_delta = {"miss": lambda self, d, y: Backprop.miss(self, y, d)}
    yield WrongRule("update_sign", "update", mistaken.WRONG_SIGN, other_update)
    yield WrongRule("update_sign", "delta", mistaken.WRONG_SIGN, other_delta)
    turned = Text("δ has the opposite sign to this exercise's, though the updates make up for it")
    yield WrongRule("delta_sign", "delta", turned, other_update | other_delta)


def _wrong_losses(spec: BackpropSpec) -> Iterator[WrongRule]:
    if spec.loss == "half_squared":
        whole = {"squared_loss": lambda self, d, y: (d - y) ** 2}
        yield WrongRule("half_left_out", "loss", Text("the factor ½ was left out"), whole)


def _omissions(net: Backprop) -> Iterator[WrongRule]:
    unscaled = {"hidden_delta": lambda self, stage, blame, s, y: blame}
    yield replace(mistaken.DERIVATIVE_LEFT_OUT, changes=unscaled)
    yield from _wrong_losses(net.spec)
    if len(net.stages) > 1 and net.spec.mode == "online":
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
    procedure=network_for,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=NETWORK,
)

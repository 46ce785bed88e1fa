"""What a student is told about a backpropagation exercise."""

from collections.abc import Iterator

from grader.engine.expressions import SIGN, Call, Given, Symbol, letter, total
from grader.engine.numbers import HALF
from grader.engine.prose import Formula, Statement, Text
from grader.models.backprop.form import CHANGE, DELTA, GRADIENT, E
from grader.models.backprop.procedure import Backprop, procedure
from grader.models.backprop.spec import BackpropSpec
from grader.models.parts.network import rules
from grader.models.parts.neuron import statement as shared
from grader.models.parts.neuron.cells import OUTPUT, RATE, SUM, TARGET, WEIGHT
from grader.models.parts.points import X, axes_of, numbered_table
from grader.models.parts.rounds import exact_epochs

_DELTA = DELTA.symbol or Symbol("δ")


def statement(spec: BackpropSpec) -> Statement:
    net, first = procedure(spec), spec.samples[0]
    header = [*axes_of(len(first.x)), *(TARGET.numbered(j + 1) for j in range(len(first.target)))]
    rows = [[*sample.x, *sample.target] for sample in spec.samples]
    return Statement(
        [Text("Train the network by backpropagation, updating the weights after each sample.")],
        [
            numbered_table(spec, shared.TRAINING_SEQUENCE, header, rows),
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
        Formula(step, "=", net.step(delta, letter(X.numbered("i")))),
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

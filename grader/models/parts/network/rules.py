"""A network as a sheet states it, and the ways to get its forward pass wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.engine.expressions import EXP, Call, Expr, Symbol, letter, product
from grader.engine.pictures import Graph
from grader.engine.prose import Formula, Matrix, Text, Valuer
from grader.models.model import WrongRule
from grader.models.parts import usual_names
from grader.models.parts.activations import other_rules_at_zero, step_cases, step_levels
from grader.models.parts.arrays import Quantities, Rows
from grader.models.parts.network.forward import Network
from grader.models.parts.network.layers import SLOPE, Parameters, Stage
from grader.models.parts.network.picture import network
from grader.models.parts.neuron.cells import BIAS, OUTPUT, SUM, THRESHOLD, WEIGHT
from grader.models.parts.neuron.neuron import with_bias, with_threshold, without_bias
from grader.models.parts.neuron.statement import offset_in_words
from grader.models.parts.neuron.wrong_rules import bias_left_out
from grader.models.parts.points import X


def drawn(
    value: Valuer,
    caption: Text,
    stages: Sequence[Stage],
    parameters: Parameters,
    blank: bool = False,
) -> Graph | None:
    layers = [
        ([cell.symbol for cell in stage.outputs or stage.sums], stage.offset, rows)
        for stage, rows in zip(stages, parameters, strict=True)
    ]
    return network(value, caption, layers, blank=blank)


def given_pictures(stages: Sequence[Stage], *, blank: bool = False) -> list[Graph]:
    parameters = [stage.given_parameters() for stage in stages]
    picture = drawn(
        lambda given: given.evaluate({}), Text("The network"), stages, parameters, blank
    )
    return [picture] if picture else []


def given_weights(stages: Sequence[Stage]) -> Iterator[Matrix]:
    for stage in stages:
        symbol = WEIGHT._replace(letter="W") if stage.units > 1 else WEIGHT
        yield Matrix(stage.own(symbol), stage.layer.weights)
        if stage.offset:
            yield Matrix(stage.own(stage.offset), [stage.layer.offsets])


def layer_conventions(net: Network) -> Iterator[Text]:
    if len(net.stages) > 1:
        yield Text("Each layer's inputs are the outputs of the layer before it.").examined()
    if any(stage.units > 1 for stage in net.stages):
        yield Text("A matrix of weights has a row for each unit, and a column for each input.")
    for stage in net.stages:
        told = [sum_formula(net, stage), *activation_formulas(net, stage)]
        name = activation_in_words(net, stage)
        if len(net.stages) > 1:
            yield Text("Layer {number}: {formulas}.", number=stage.number, formulas=told).examined(
                Text("Activation of layer {number}: {name}.", number=stage.number, name=name)
            )
        else:
            yield Text("For each unit: {formulas}.", formulas=told).examined(
                usual_names.activation(name)
            )
    yield from offsets_in_words(net)


def activation_in_words(net: Network, stage: Stage, y: Symbol = OUTPUT) -> list[object]:
    if stage.is_step:
        return list(activation_formulas(net, stage, y))
    name = usual_names.ACTIVATIONS[str(stage.layer.activation)]
    if net.steepness(stage) is None:
        return [name]
    return [
        name,
        Text(
            "with the sum first multiplied by {slope}", slope=Formula(SLOPE, "=", stage.layer.slope)
        ),
    ]


def offsets_in_words(net: Network) -> Iterator[Text]:
    offsets = (stage.offset for stage in net.stages if stage.offset and not net.compares(stage))
    return (offset_in_words(offset).for_closed_book() for offset in dict.fromkeys(offsets))


def sum_formula(net: Network, stage: Stage) -> Formula:
    w, x = letter(WEIGHT.numbered("i")), letter(X.numbered("i"))
    (formula,) = net.sums(stage, [x] * 3, [[w, w, w, letter(stage.offset)]])
    return Formula(SUM, "=", formula)


def activation_formulas(net: Network, stage: Stage, y: Symbol = OUTPUT) -> Iterator[object]:
    name, s = str(stage.layer.activation), letter(SUM)
    if stage.is_step:
        pivot = THRESHOLD if net.compares(stage) else None
        yield from step_cases(SUM, y, step_levels(name, net.at_zero), pivot=pivot)
    elif name == "linear":
        yield Text("the output is the sum itself")
    elif name == "softmax":
        own, other = (letter(SUM.numbered(index)) for index in "jk")
        own_term, term = (Call(EXP, product(net.steepness(stage), each)) for each in (own, other))
        yield Formula(OUTPUT.numbered("j"), "=", own_term, "/", "∑", term)
    else:
        yield Formula(y, "=", net.outputs(stage, [s], [])[0])
    if net.steepness(stage) is not None:
        yield Formula(SLOPE, "=", stage.layer.slope)


def wrong_passes(net: Network) -> Iterator[WrongRule]:
    if offset := next((s.offset for s in net.stages if not net.compares(s) and s.offset), None):
        yield replace(bias_left_out(offset), changes={"net_input": _without_offset})
        turned = Text("{bias} went into the sum with the opposite sign", bias=offset)
        yield WrongRule("bias_sign", "sum", turned, {"with_offset": _with_offset_reversed})
    forgotten = Text("the activation was left out, and the sum itself was passed on")
    if any(stage.outputs for stage in net.stages[:-1]):
        sums = {"passed_on": lambda self, response: response.s}
        yield WrongRule("activation_left_out", "sum", forgotten, sums)
    if any(stage.outputs and not stage.is_step for stage in net.stages):
        linear = {"smooth_outputs": lambda self, stage, s: s}
        yield WrongRule("activation_left_out", "output", forgotten, linear)
    if any(stage.units == len(stage.layer.weights[0]) > 1 for stage in net.stages):
        columns = Text("a unit's weights were read from a column instead of a row")
        yield WrongRule("weights_transposed", "sum", columns, {"sums": _sums_by_columns})
    if any(stage.layer.slope != 1 for stage in net.stages):
        level = Text("the slope {slope} was left out of the activation", slope=SLOPE)
        yield WrongRule("slope_left_out", "output", level, {"steepness": lambda self, stage: None})
    if any(stage.is_step for stage in net.stages):
        yield from other_rules_at_zero(net.at_zero, ("low", "high"))


def _without_offset(net: Network, stage: Stage, x: Quantities, w: Quantities) -> Expr:
    return without_bias(x, w)


def _with_offset_reversed(net: Network, stage: Stage, x: Quantities, w: Quantities) -> Expr:
    return with_threshold(x, w) if stage.offset == BIAS else with_bias(x, w)


def _sums_by_columns(net: Network, stage: Stage, x: Quantities, rows: Rows) -> list[Expr]:
    if len(x) == len(rows):
        rows = [[*(row[j] for row in rows), *own[len(x) :]] for j, own in enumerate(rows)]
    return Network.sums(net, stage, x, rows)

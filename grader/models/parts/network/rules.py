"""A network as a sheet states it, and the ways to get its forward pass wrong."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import EXP, Call, Symbol, letter, product
from grader.engine.pictures import Graph
from grader.engine.prose import Formula, Matrix, Text, Valuer
from grader.models.model import WrongRule
from grader.models.parts.activations import step_cases, step_levels
from grader.models.parts.network.forward import Network
from grader.models.parts.network.layers import SLOPE, Parameters, Stage
from grader.models.parts.network.picture import network
from grader.models.parts.neuron.cells import OUTPUT, SUM, THRESHOLD, WEIGHT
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
        yield Text("Each layer's inputs are the outputs of the layer before it.")
    if any(stage.units > 1 for stage in net.stages):
        yield Text("A matrix of weights has a row for each unit, and a column for each input.")
    for stage in net.stages:
        w, x = letter(WEIGHT.numbered("i")), letter(X.numbered("i"))
        (formula,) = net.sums(stage, [x] * 3, [[w, w, w, letter(stage.offset)]])
        told = [Formula(SUM, "=", formula), *_activation(net, stage)]
        if len(net.stages) > 1:
            yield Text("Layer {number}: {formulas}.", number=stage.number, formulas=told)
        else:
            yield Text("For each unit: {formulas}.", formulas=told)


def _activation(net: Network, stage: Stage) -> Iterator[object]:
    name, s = str(stage.layer.activation), letter(SUM)
    if stage.is_step:
        pivot = THRESHOLD if net.compares(stage) else None
        yield from step_cases(SUM, OUTPUT, step_levels(name, net.at_zero), pivot=pivot)
    elif name == "linear":
        yield Text("the output is the sum itself")
    elif name == "softmax":
        own, other = (letter(SUM.numbered(index)) for index in "jk")
        own_term, term = (Call(EXP, product(net.steepness(stage), each)) for each in (own, other))
        yield Formula(OUTPUT.numbered("j"), "=", own_term, "/", "∑", term)
    else:
        yield Formula(OUTPUT, "=", net.outputs(stage, [s], [])[0])
    if net.steepness(stage) is not None:
        yield Formula(SLOPE, "=", stage.layer.slope)


def wrong_passes(net: Network) -> Iterator[WrongRule]:
    offset: Symbol | None = next(
        (s.offset for s in net.stages if not net.compares(s) and s.offset), None
    )
    if offset:
        left_out = Text("{bias} was left out of the sum", bias=offset)
        yield WrongRule("bias_left_out", "sum", left_out, {"uses_bias": False})
        turned = Text("{bias} went into the sum with the opposite sign", bias=offset)
        yield WrongRule("bias_sign", "sum", turned, {"reverses_bias": True})
    forgotten = Text("the activation was left out, and the sum itself was passed on")
    if any(stage.outputs for stage in net.stages[:-1]):
        yield WrongRule("activation_left_out", "sum", forgotten, {"passes_sums_on": True})
    if any(stage.outputs and not stage.is_step for stage in net.stages):
        yield WrongRule("activation_left_out", "output", forgotten, {"activates": False})
    if any(stage.units == len(stage.layer.weights[0]) > 1 for stage in net.stages):
        columns = Text("a unit's weights were read from a column instead of a row")
        yield WrongRule("weights_transposed", "sum", columns, {"reads_columns": True})
    if any(stage.layer.slope != 1 for stage in net.stages):
        level = Text("the slope {slope} was left out of the activation", slope=SLOPE)
        yield WrongRule("slope_left_out", "output", level, {"uses_steepness": False})
    for other in ("low", "high") if any(stage.is_step for stage in net.stages) else ():
        if other != net.at_zero:
            at_zero = Text("the other output was taken exactly at the threshold")
            yield WrongRule("at_zero", "output", at_zero, {"at_zero": other})

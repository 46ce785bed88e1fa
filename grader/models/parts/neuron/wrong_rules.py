"""Wrong rules that any trained neuron invites."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.engine.expressions import Expr, Symbol
from grader.engine.prose import Formula, Text
from grader.models.model import WrongRule
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.neuron import Neuron, net_input_of, offset_symbol, without_bias
from grader.models.parts.neuron.spec import NeuronSpec

WRONG_SIGN = Text("the correction was applied with the opposite sign")
UPDATE_SIGN = WrongRule(
    "update_sign",
    "update",
    WRONG_SIGN,
    {"new_weight": Neuron.new_threshold, "new_threshold": Neuron.new_weight},
)
RATE_LEFT_OUT = WrongRule(
    "rate_left_out",
    "update",
    Text("the learning rate {rate} was left out of the correction", rate=cells.RATE),
    {"rate": None},
)
INPUT_LEFT_OUT = WrongRule(
    "input_left_out",
    "update",
    Text("the correction was not multiplied by the input"),
    {"correction": lambda self, signal, x: Neuron.correction(self, signal, None)},
)
DERIVATIVE_LEFT_OUT = WrongRule(
    "derivative_left_out",
    "update",
    Text("the activation's derivative was left out of the correction"),
    {"derivative": lambda self, *arguments: None},
)


def other_signal(used: Expr, right: Expr) -> Text:
    return Text(
        "the correction used {used} where this exercise's rule has {right}",
        used=Formula(used),
        right=Formula(right),
    )


def bias_left_out(bias: Symbol) -> WrongRule:
    left_out = Text("{bias} was left out of the sum", bias=bias)
    return WrongRule("bias_left_out", "sum", left_out, {"net_input": without_bias})


def bias_not_updated(bias: Symbol) -> WrongRule:
    frozen = Text("{bias} was not updated with the weights", bias=bias)
    return WrongRule("bias_not_updated", "bias", frozen, {"trains_bias": False})


def oldest_weights(procedure: object, history: Sequence[object]) -> object:
    """In the place of a formula that takes the newest."""
    return history[0]


def wrong_sums(spec: NeuronSpec, *, online: bool = True) -> Iterator[WrongRule]:
    # A student may or may not take a wrong sum into the second pass, so each has two versions.
    second_pass, right = spec.error_pass == "final_weights", net_input_of(spec)
    if (bias := offset_symbol(spec)) and right is not without_bias:
        rule = bias_left_out(bias)
        if second_pass:
            checked_right = {"second_sum": lambda self, x, w: right(x, w)}
            yield replace(rule, changes={**rule.changes, **checked_right})
        yield rule
    if online:
        stale = Text("the sum used the epoch's first weights instead of the newest ones")
        changes = {"weights_in_use": oldest_weights}
        yield WrongRule("stale_weights", "sum", stale, changes)
        if second_pass:
            yield WrongRule(
                "stale_weights", "sum", stale, {**changes, "weights_to_check": oldest_weights}
            )


def wrong_updates(spec: NeuronSpec) -> Iterator[WrongRule]:
    if (bias := offset_symbol(spec)) and spec.train_bias:
        yield bias_not_updated(bias)
    yield UPDATE_SIGN
    if spec.rate != 1:
        yield RATE_LEFT_OUT
    yield INPUT_LEFT_OUT

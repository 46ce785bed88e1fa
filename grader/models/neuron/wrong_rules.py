"""Wrong rules that any trained neuron invites."""

from collections.abc import Iterator

from grader.engine.expressions import Expr
from grader.engine.prose import Formula, Text
from grader.models.model import WrongRule
from grader.models.neuron import cells
from grader.models.neuron.neuron import offset_symbol, without_bias
from grader.models.neuron.spec import NeuronSpec

WRONG_SIGN = Text("the correction was applied with the opposite sign")


def other_signal(used: Expr, right: Expr) -> Text:
    return Text(
        "the correction used {used} where this exercise's rule has {right}",
        used=Formula(used),
        right=Formula(right),
    )


def neuron_wrong_rules(spec: NeuronSpec, *, online: bool = True) -> Iterator[WrongRule]:
    # A student may or may not take a wrong sum into the second pass, so each has two versions.
    second_pass = spec.epoch_error == "final_weights"
    if bias := offset_symbol(spec):
        left_out = Text("{bias} was left out of the sum", bias=bias)
        changes: dict[str, object] = {"net_input": without_bias}
        yield WrongRule("bias_left_out", "sum", left_out, changes)
        if second_pass:
            changes = {**changes, "check_net_input": without_bias}
            yield WrongRule("bias_left_out", "sum", left_out, changes)
        if spec.train_bias:
            frozen = Text("{bias} was not updated with the weights", bias=bias)
            yield WrongRule("bias_not_updated", "bias", frozen, {"trains_bias": False})
    if online:
        stale = Text("the sum used the epoch's first weights instead of the newest ones")
        changes = {"sums_are_stale": True}
        yield WrongRule("stale_weights", "sum", stale, changes)
        if second_pass:
            yield WrongRule("stale_weights", "sum", stale, {**changes, "checks_are_stale": True})
    yield WrongRule("update_sign", "update", WRONG_SIGN, {"subtracts": True})
    if spec.learning_rate != 1:
        no_rate = Text("the learning rate {rate} was left out of the correction", rate=cells.RATE)
        yield WrongRule("rate_left_out", "update", no_rate, {"rate": None})
    x = cells.input_symbol("i")
    no_input = Text("the correction was not multiplied by the input {x}", x=x)
    yield WrongRule("input_left_out", "update", no_input, {"uses_input": False})

"""How students get the delta rule wrong."""

from collections.abc import Iterator

from grader.engine.decisions import Step
from grader.engine.numbers import ONE, ZERO
from grader.engine.prose import Text
from grader.models.delta_rule.form import MISS
from grader.models.delta_rule.spec import DeltaRuleSpec
from grader.models.model import WrongRule
from grader.models.neuron.cells import SUM, TARGET
from grader.models.neuron.statement import letter
from grader.models.neuron.wrong_rules import WRONG_SIGN, neuron_wrong_rules, other_signal


def wrong_rules(spec: DeltaRuleSpec) -> list[WrongRule]:
    target_for_error = other_signal(letter(TARGET), letter(MISS))
    rules = [
        *neuron_wrong_rules(spec, online=spec.mode == "online"),
        WrongRule("update_sign", "error", WRONG_SIGN, {"miss": lambda d, y: y - d}),
        WrongRule("other_rule", "update", target_for_error, {"learns_from_target": True}),
    ]
    if spec.activation == "linear":
        return [*rules, *_thresholded_outputs(spec)]
    no_slope = Text("the activation's derivative was left out of the correction")
    return [*rules, WrongRule("derivative_left_out", "update", no_slope, {"uses_slope": False})]


def _thresholded_outputs(spec: DeltaRuleSpec) -> Iterator[WrongRule]:
    description = Text(
        "the error was taken from the thresholded output, as for a perceptron, instead of from "
        "the sum {s}",
        s=SUM,
    )
    unipolar = all(sample.target in (ZERO, ONE) for sample in spec.samples)
    for low in (ZERO, -ONE) if unipolar else (-ONE,):
        for levels in ((ONE, ONE, low), (ONE, low, low)):
            changes = {"miss": lambda d, s, levels=levels: d - Step(s, levels)}
            yield WrongRule("other_rule", "error", description, changes)

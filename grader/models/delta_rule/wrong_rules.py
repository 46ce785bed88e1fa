"""How students get the delta rule wrong."""

from collections.abc import Iterator

from grader.engine.decisions import Step
from grader.engine.expressions import letter
from grader.engine.numbers import ONE, ZERO
from grader.engine.prose import Text
from grader.models.delta_rule.form import MISS
from grader.models.delta_rule.spec import DeltaRuleSpec
from grader.models.model import WrongRule
from grader.models.parts.neuron.cells import SUM, TARGET
from grader.models.parts.neuron.wrong_rules import (
    DERIVATIVE_LEFT_OUT,
    WRONG_SIGN,
    other_signal,
    wrong_sums,
    wrong_updates,
)


def wrong_rules(spec: DeltaRuleSpec) -> list[WrongRule]:
    target_for_error = other_signal(letter(TARGET), letter(MISS))
    rules = [
        *wrong_sums(spec, online=spec.mode == "online"),
        *wrong_updates(spec),
        WrongRule("update_sign", "error", WRONG_SIGN, {"miss": lambda d, y: y - d}),
        WrongRule("other_rule", "update", target_for_error, {"learns_from_target": True}),
    ]
    if spec.activation == "linear":
        return [*rules, *_thresholded_outputs(spec)]
    return [*rules, DERIVATIVE_LEFT_OUT]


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

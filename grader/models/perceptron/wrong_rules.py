"""How students get the perceptron's rule wrong."""

from collections.abc import Iterator

from grader.engine.numbers import ONE, ZERO
from grader.engine.prose import Formula, Text
from grader.models.model import WrongRule
from grader.models.neuron.cells import OUTPUT, SUM, TARGET
from grader.models.neuron.statement import letter
from grader.models.neuron.wrong_rules import neuron_wrong_rules, other_signal
from grader.models.perceptron.procedure import SIGNALS
from grader.models.perceptron.spec import PerceptronSpec


def wrong_rules(spec: PerceptronSpec) -> list[WrongRule]:
    always = Text("the weights were updated although the output was right")
    return [
        *neuron_wrong_rules(spec),
        WrongRule("update_always", "when", always, {"signal_when_right": SIGNALS["target"]}),
        *_other_rules(spec),
        *_other_outputs_at_zero(spec),
    ]


def _other_rules(spec: PerceptronSpec) -> Iterator[WrongRule]:
    right, d, y = spec.rule_in_force, letter(TARGET), letter(OUTPUT)
    for rule in ("target", "error"):
        if rule != right:
            description = other_signal(SIGNALS[rule](d, y)[0], SIGNALS[right](d, y)[0])
            yield WrongRule(
                "other_rule", "update", description, {"signal_when_wrong": SIGNALS[rule]}
            )


def _other_outputs_at_zero(spec: PerceptronSpec) -> Iterator[WrongRule]:
    high, middle, low = spec.levels
    for other in (ONE, low) if not spec.dead_zone else ():
        if other != middle:
            description = Text(
                "at {zero} the output was taken as {used}, but this exercise has {right}",
                zero=Formula(SUM, "=", ZERO),
                used=other,
                right=Formula(OUTPUT, "=", middle),
            )
            yield WrongRule("at_zero", "output", description, {"levels": (high, other, low)})

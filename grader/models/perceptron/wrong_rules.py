"""How students get the perceptron's rule wrong."""

from collections.abc import Iterator

from grader.engine.expressions import letter
from grader.engine.prose import Text
from grader.models.model import WrongRule
from grader.models.parts.activations import other_outputs_at_zero
from grader.models.parts.neuron.cells import OUTPUT, TARGET
from grader.models.parts.neuron.wrong_rules import other_signal, wrong_sums, wrong_updates
from grader.models.perceptron.procedure import SIGNALS
from grader.models.perceptron.spec import PerceptronSpec


def wrong_rules(spec: PerceptronSpec) -> list[WrongRule]:
    always = Text("the weights were updated although the output was right")
    return [
        *wrong_sums(spec, online=spec.mode == "online" and not spec.restarts),
        *wrong_updates(spec),
        WrongRule("update_always", "when", always, {"signal_when_right": SIGNALS["target"]}),
        *_other_rules(spec),
        *(() if spec.dead_zone else other_outputs_at_zero(spec.levels)),
    ]


def _other_rules(spec: PerceptronSpec) -> Iterator[WrongRule]:
    right, d, y = spec.rule_in_force, letter(TARGET), letter(OUTPUT)
    for rule in ("target", "error"):
        if rule != right:
            description = other_signal(SIGNALS[rule](d, y)[0], SIGNALS[right](d, y)[0])
            yield WrongRule(
                "other_rule", "update", description, {"signal_when_wrong": SIGNALS[rule]}
            )

"""The delta rule's keys."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from grader.engine.numbers import spell
from grader.models.fields import sound
from grader.models.parts.activations import SMOOTH
from grader.models.parts.neuron.spec import StoppingSpec
from grader.models.spec import Flaw


def _no_step(name: object) -> object:
    # Many Polish courses call the perceptron's (d − y) rule "reguła delta".
    if name in ("bipolar", "unipolar", "step", "sign"):
        raise ValueError(
            "the delta rule needs a smooth activation; for a step activation write "
            "model: perceptron with rule: error"
        )
    return name


class DeltaRuleSpec(StoppingSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {**StoppingSpec.usual_letters, "e": "e"}

    activation: Annotated[
        Literal["linear", "sigmoid", "bipolar_sigmoid", "tanh"], BeforeValidator(_no_step)
    ] = "linear"
    rule: Literal["error", "double_error"] = "error"
    epoch_error: Literal["none", "running", "final_weights"] = "none"
    loss: Literal["squared", "half_squared"] = "squared"
    error_total: Literal["sum", "mean"] = "sum"

    @property
    def fixed_epochs(self) -> int | None:
        return None if "stop" in self.model_fields_set else self.epochs or 1

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        lowest = SMOOTH[self.activation].lowest if self.activation in SMOOTH else None
        for index, sample in self.sound_samples():
            if lowest is not None and sound(sample.target) and not lowest <= sample.target <= 1:
                yield Flaw(
                    ("samples", index, "target"),
                    f"the {self.activation} activation cannot give the target "
                    f"{spell(sample.target)}; write one from {lowest} to 1, or change activation",
                )

"""The delta rule's keys."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from grader.engine.numbers import spell
from grader.models.fields import sound
from grader.models.parts.activations import SMOOTH
from grader.models.parts.neuron.spec import StoppingSpec
from grader.models.parts.rounds import Rounds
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
    """The activation f. With `linear` the neuron is ADALINE."""
    rule: Literal["error", "double_error"] = "error"
    """The correction. `error` is η·e·f′·x, and `double_error` is η·2·e·f′·x."""
    epoch_error: Literal["none", "running", "final_weights"] = "none"
    """Where an epoch's error comes from. `running` takes the epoch's own outputs, and
    `final_weights` a second pass with its last weights."""
    loss: Literal["squared", "half_squared"] = "squared"
    """A sample's part of the epoch's error. `squared` is e², and `half_squared` is e²/2."""
    error_total: Literal["sum", "mean"] = "sum"
    """How the samples' parts make the epoch's error."""
    epochs: Rounds | None = None
    """Exactly this many epochs, instead of `stop`. Without either key, one epoch is run."""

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

"""The keys of Hebb's rule."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from grader.engine.numbers import ZERO
from grader.models.fields import Exact, Salvaged, listing
from grader.models.parts.activations import AtZero
from grader.models.parts.neuron.spec import RatedSpec, Sample
from grader.models.parts.points import MAX_SAMPLES
from grader.models.spec import Flaw


class HebbSample(Sample):
    target: Exact = ZERO  # read only where it was given

    @property
    def has_target(self) -> bool:
        return "target" in self.model_fields_set


class HebbSpec(RatedSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbsyt"},
        "target": "d",
        "learning_rate": "η",
    }

    samples: Annotated[  # type: ignore[assignment]
        list[Annotated[HebbSample, Salvaged]], listing(1, MAX_SAMPLES, "samples")
    ]
    """The training samples, in order. Each is `{x: [...], target: ...}`. All have a target, or none
    does."""
    activation: Literal["bipolar", "unipolar", "linear", "sigmoid", "bipolar_sigmoid", "tanh"] = (
        "bipolar"
    )
    """The activation f. `bipolar` gives −1 or 1, and `unipolar` 0 or 1."""
    at_zero: AtZero = "low"
    """A step's output at s = 0."""

    @property
    def has_targets(self) -> bool:
        return self.samples[0].has_target

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        without = [index for index, _ in self.sound_samples() if not self.samples[index].has_target]
        if 0 < len(without) < len(list(self.sound_samples())):
            remedy = "it has no target, though others do; give every sample one, or none"
            yield Flaw(("samples", without[0]), remedy)

"""The keys of a neuron that learns from a training sequence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field, ValidatorFunctionWrapHandler

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, ZERO, Number
from grader.errors import Message
from grader.models.fields import (
    Exact,
    NonNegative,
    OrWords,
    Positive,
    Salvaged,
    Section,
    Vector,
    listing,
    sound,
)
from grader.models.parts.points import MAX_SAMPLES, size_flaws
from grader.models.parts.rounds import USUAL_LIMIT, Rounds
from grader.models.spec import Flaw, Spec

STUDENT: Literal["student"] = "student"


def _or_student(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    return STUDENT if value == STUDENT else handler(value)


OrStudent = OrWords(_or_student, words=(STUDENT,))


class Sample(Section):
    x: Vector
    target: Exact


class NeuronLetters(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbsyt"},
        "target": "d",
        "error": "ε",
        "learning_rate": "η",
    }

    @property
    def letters(self) -> Mapping[str, str]:
        """Where a course writes t for something else, such as the target, k counts the samples."""
        return {"t": "k", **self.symbols} if "t" in self.symbols.values() else self.symbols


class NeuronSpec(NeuronLetters):
    """`weights`, `bias` and `threshold` may also hold the word STUDENT."""

    samples: Annotated[
        list[Annotated[Sample, Salvaged]], listing(1, MAX_SAMPLES, Message("samples"))
    ]
    """The training samples, in order. Each is `{x: [...], target: ...}`."""
    weights: Annotated[Vector, OrStudent]
    """The initial weights, one for each input. With `student`, each student chooses their own."""
    bias: Annotated[Exact, OrStudent] | None = None
    """The initial bias, which is added to the sum. By default there is none."""
    threshold: Annotated[Exact, OrStudent] | None = None
    """The initial threshold, instead of `bias`. It is subtracted from the sum, so its correction is
    subtracted too."""
    train_bias: bool = True
    """Whether the bias or threshold is trained too."""
    epochs: Rounds | None = None
    """How many epochs to run. By default it is one."""

    @property
    def inputs(self) -> int:
        """How many weights there are, besides the bias."""
        return len(self.samples[0].x)

    @property
    def offset(self) -> Number | str | None:
        """The bias or the threshold, whichever the neuron has."""
        return self.threshold if self.bias is None else self.bias

    @property
    def compares_threshold(self) -> bool:
        """Whether the sum is compared with the threshold, which otherwise is subtracted."""
        return False

    @property
    def sequence(self) -> Sequence[int]:
        """The positions of the samples, in the order that an epoch takes them."""
        return range(len(self.samples))

    @property
    def has_targets(self) -> bool:
        return True

    @property
    def rate(self) -> Number:
        """The constant factor of each correction."""
        return ONE

    @property
    def fixed_epochs(self) -> int | None:
        """How many epochs to run, or None if a stop rule decides."""
        return self.epochs or 1

    @property
    def most_epochs(self) -> int:
        return self.epochs or 1

    @property
    def error_pass(self) -> str:
        """Where an epoch's error comes from."""
        return "none"

    def sound_samples(self) -> Iterator[tuple[int, Sample]]:
        for index, sample in enumerate(self.samples if sound(self.samples) else ()):
            if sound(sample):
                yield index, sample

    def points_in_plane(self) -> Iterator[tuple[KeyPath, list[Number]]]:
        """Each list that must have one number for each input, with its path."""
        for index, sample in self.sound_samples():
            yield ("samples", index, "x"), sample.x
        if not isinstance(self.weights, str):
            yield ("weights",), self.weights

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("bias", "threshold")
        yield from size_flaws(self.points_in_plane())


class RatedSpec(NeuronSpec):
    learning_rate: Positive = ONE
    """The learning rate η."""

    @property
    def rate(self) -> Number:
        return self.learning_rate


class Limit(Section):
    max_epochs: Rounds = USUAL_LIMIT
    """Training stops after at most this many epochs."""


class Stop(Limit):
    tolerance: NonNegative = ZERO
    """Training stops when the epoch's error is 0 or below this."""


class StoppingSpec(RatedSpec):
    """A neuron whose training is checked after each epoch."""

    mode: Literal["online", "batch"] = "online"
    """When the corrections are applied. `online` is after each sample. With `batch` the weights
    stay fixed, and an epoch's corrections are added in its last row."""
    epoch_error: Literal["final_weights", "running", "none"] = "final_weights"
    """Where an epoch's error Σ|d − y| comes from. `final_weights` takes a second pass with the
    epoch's last weights, and `running` takes the epoch's own outputs."""
    stop: Stop = Field(default_factory=Stop)
    """When training stops. With `epoch_error: none`, it stops after an epoch in which no weight
    changed."""
    epochs: Rounds | None = None
    """Exactly this many epochs, instead of `stop`. There are then no stop decisions."""

    @property
    def fixed_epochs(self) -> int | None:
        return self.epochs

    @property
    def most_epochs(self) -> int:
        return self.fixed_epochs or self.stop.max_epochs

    @property
    def error_pass(self) -> str:
        return self.epoch_error

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("stop", "epochs")
        tolerance = self.stop.tolerance if sound(self.stop) else ZERO
        if self.error_pass == "none" and sound(tolerance) and tolerance:
            yield Flaw(
                ("stop", "tolerance"),
                Message(
                    "there is no error to compare with it; "
                    "set epoch_error to running or final_weights"
                ),
            )

"""The keys of a neuron that learns from a training sequence."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

from grader.engine.events import Place
from grader.engine.numbers import ONE, ZERO, Number
from grader.models.fields import (
    Exact,
    NonNegative,
    Positive,
    Salvaged,
    Section,
    Vector,
    requiring,
    sound,
    whole,
)
from grader.models.spec import Flaw, Spec

STUDENT: Literal["student"] = "student"
MAX_EPOCHS = 1000
MAX_INPUTS = 100
MAX_SAMPLES = 500


def _or_student(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    return STUDENT if value == STUDENT else handler(value)


class Sample(Section):
    x: Vector
    target: Exact


class Stop(Section):
    tolerance: NonNegative = ZERO
    max_epochs: Annotated[int, whole(1, MAX_EPOCHS)] = 20


class NeuronSpec(Spec):
    """`weights`, `bias` and `threshold` may also hold the word STUDENT."""

    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbsyt"},
        "target": "d",
        "error": "ε",
        "learning_rate": "η",
    }

    samples: Annotated[
        list[Annotated[Sample, Salvaged]],
        requiring(lambda rows: 0 < len(rows) <= MAX_SAMPLES, f"give 1 to {MAX_SAMPLES} samples"),
    ]
    weights: Annotated[Vector, WrapValidator(_or_student)]
    bias: Annotated[Exact, WrapValidator(_or_student)] | None = None
    threshold: Annotated[Exact, WrapValidator(_or_student)] | None = None
    train_bias: bool = True
    learning_rate: Positive = ONE
    epoch_error: Literal["final_weights", "running", "none"] = "final_weights"
    stop: Stop = Field(default_factory=Stop)
    epochs: Annotated[int, whole(1, MAX_EPOCHS)] | None = None

    @property
    def letters(self) -> Mapping[str, str]:
        """Where a course writes t for something else, such as the target, k counts the samples."""
        return {"t": "k", **self.symbols} if "t" in self.symbols.values() else self.symbols

    @property
    def inputs(self) -> int:
        return len(self.samples[0].x)

    @property
    def offset(self) -> Number | str | None:
        """The bias or the threshold, whichever the neuron has."""
        return self.threshold if self.bias is None else self.bias

    @property
    def fixed_epochs(self) -> int | None:
        """How many epochs to run, or None if the stop rule decides."""
        return self.epochs

    def with_given(self, place: Place, name: str, value: Number) -> Self | None:
        def changed(vector: list[Number]) -> list[Number]:
            return [value if name[1:] == str(i) else old for i, old in enumerate(vector, 1)]

        if place == ("start",) and name == "b":
            return self.model_copy(update={"threshold" if self.bias is None else "bias": value})
        if place == ("start",):
            return self.model_copy(update={"weights": changed(self.weights)})
        epoch, t = place
        if isinstance(epoch, str) or isinstance(t, str):
            return None
        samples = list(self.samples)
        update = {"target": value} if name == "target" else {"x": changed(samples[t - 1].x)}
        samples[t - 1] = samples[t - 1].model_copy(update=update)
        return self.model_copy(update={"samples": samples})

    def sound_samples(self) -> Iterator[tuple[int, Sample]]:
        for index, sample in enumerate(self.samples if sound(self.samples) else ()):
            if sound(sample):
                yield index, sample

    def points_in_plane(self) -> Iterator[tuple[tuple[str | int, ...], list[Number]]]:
        """Each list that must have one number for each input, with its path."""
        for index, sample in self.sound_samples():
            yield ("samples", index, "x"), sample.x
        if not isinstance(self.weights, str):
            yield ("weights",), self.weights

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("bias", "threshold")
        yield from self.either("stop", "epochs")
        yield from self._size_flaws()
        tolerance = self.stop.tolerance if sound(self.stop) else ZERO
        if self.epoch_error == "none" and sound(tolerance) and tolerance:
            yield Flaw(
                ("stop", "tolerance"),
                "there is no error to compare with it; set epoch_error to running or final_weights",
            )

    def _size_flaws(self) -> Iterator[Flaw]:
        vectors = [(path, vector) for path, vector in self.points_in_plane() if sound(vector)]
        if not vectors:
            return
        inputs = Counter(len(vector) for _, vector in vectors).most_common(1)[0][0]
        if inputs > MAX_INPUTS:
            yield Flaw(("samples",), f"the limit is {MAX_INPUTS} inputs; use fewer")
        for path, vector in vectors:
            if len(vector) != inputs:
                yield Flaw(
                    path,
                    f"its length is {len(vector)}, but the other lists have {inputs}; give one "
                    "number for each input, with a decimal point and no decimal comma",
                )

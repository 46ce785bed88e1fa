"""The perceptron's keys. The defaults are the lecture's."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field, ValidatorFunctionWrapHandler

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, Number, spell
from grader.errors import Message
from grader.models.fields import (
    Exact,
    NonNegative,
    OrWords,
    Salvaged,
    Section,
    Vector,
    intact,
    listing,
    requiring,
    sound,
    whole,
)
from grader.models.parts.activations import STEPS, AtZero, Levels, step_levels
from grader.models.parts.alternatives import by_shape, is_a_list
from grader.models.parts.neuron.spec import OrStudent, StoppingSpec
from grader.models.parts.points import MAX_CLASSES, MAX_SAMPLES, each_point
from grader.models.spec import Flaw

_ORDERS = ("cyclic", "restart")


def _two_names(names: list[str]) -> bool:
    distinct = {name.strip().casefold() for name in names}
    return len(names) == len(distinct) == 2 and all(0 < len(name) <= 40 for name in distinct)


def _or_word(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    if isinstance(value, str) and value not in _ORDERS:
        raise ValueError(Message("write cyclic, restart, or a list of the samples' numbers"))
    return value if isinstance(value, str) else handler(value)


class PerceptronSpec(StoppingSpec):
    """`order` may also hold the word cyclic or restart."""

    activation: Literal["bipolar", "unipolar"] = "bipolar"
    """The step function. `bipolar` gives −1 or 1, and `unipolar` 0 or 1."""
    at_zero: AtZero = "low"
    """The output at s = 0."""
    dead_zone: NonNegative | None = None
    """The output is 0 while |s| is at most this. It is used instead of `at_zero`."""
    compare_threshold: bool = False
    """Whether s is compared with the threshold instead of with 0. It then has no threshold in
    it."""
    rule: Literal["target", "error", "half_error"] | None = None
    """The correction. `target` is η·d·x, the default for `bipolar`. `error` is η·(d − y)·x, the
    default for `unipolar`. `half_error` is half of that."""
    order: (
        Annotated[
            list[Annotated[int, whole(0, MAX_SAMPLES)]],
            listing(1, MAX_SAMPLES, Message("numbers")),
            OrWords(_or_word, words=_ORDERS),
        ]
        | None
    ) = None
    """The order of the samples. It is `cyclic` by default. With `restart` an update ends the epoch,
    which has no error. A list of the samples' numbers, as in `[1, 3, 3, 2]`, is the training
    sequence itself."""
    classify: Annotated[
        list[Annotated[Vector, Salvaged]], listing(0, MAX_SAMPLES, Message("points"))
    ] = Field(default_factory=list)
    """The points to classify with the final weights."""
    classes: (
        Annotated[
            list[str],
            requiring(_two_names, Message("give two different short names, as in [L1, L2]")),
        ]
        | None
    ) = None
    """Names for the outputs 1 and −1 (or 0), as in `[L1, L2]`."""

    @property
    def low(self) -> Number:
        return STEPS[self.activation]

    @property
    def levels(self) -> Levels:
        return step_levels(self.activation, self.at_zero if self.dead_zone is None else "zero")

    @property
    def compares_threshold(self) -> bool:
        return self.compare_threshold

    @property
    def restarts(self) -> bool:
        """Whether an epoch ends with its first update."""
        return str(self.order) == "restart"

    @property
    def sequence(self) -> Sequence[int]:
        if isinstance(self.order, list):
            return [number - self.first_index for number in self.order]
        return super().sequence

    @property
    def error_pass(self) -> str:
        return "none" if self.restarts else self.epoch_error

    @property
    def rule_in_force(self) -> str:
        return self.rule or ("target" if self.activation == "bipolar" else "error")

    def points_in_plane(self) -> Iterator[tuple[KeyPath, list[Number]]]:
        yield from super().points_in_plane()
        yield from each_point(self.classify, "classify")

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if self.at_zero != "zero":
            yield from self.either("dead_zone", "at_zero")
        if self.compare_threshold is True and (self.threshold is None or self.dead_zone):
            yield Flaw(("compare_threshold",), Message("it takes a threshold, and no dead zone"))
        yield from self._order_flaws()
        if not sound(self.activation):
            return
        other, other_low = ("unipolar", 0) if self.activation == "bipolar" else ("bipolar", -1)
        for index, sample in self.sound_samples():
            if sound(sample.target) and sample.target not in (ONE, self.low):
                cause = Message(
                    "the {activation} activation cannot give the target {number}; write 1 or {low}",
                    activation=self.activation,
                    number=spell(sample.target),
                    low=self.low,
                )
                if sample.target == other_low:
                    cause = Message("{cause}, or set activation: {other}", cause=cause, other=other)
                yield Flaw(("samples", index, "target"), cause)

    def _order_flaws(self) -> Iterator[Flaw]:
        has_error = "epoch_error" in self.model_fields_set and self.epoch_error != "none"
        if self.restarts and (has_error or self.mode == "batch"):
            yield Flaw(
                ("order",), Message("restart goes with neither an epoch error nor mode: batch")
            )
        if isinstance(self.order, list) and sound(self.samples) and intact(self.first_index):
            first, last = self.first_index, len(self.samples) - 1 + self.first_index
            for index, number in enumerate(self.order):
                if not first <= number <= last:
                    yield Flaw(
                        ("order", index),
                        Message(
                            "the samples are numbered {first} to {last}", first=first, last=last
                        ),
                    )


def _is_a_matrix(value: object, _: object) -> bool:
    return isinstance(value, list) and bool(value) and all(type(row) is list for row in value)


_Keyed = Sequence[tuple[KeyPath, object]]
_Rows = Annotated[list[Vector], listing(2, MAX_CLASSES, Message("rows, one for each output"))]
_ForEachOutput = Annotated[Exact | Vector, by_shape(Exact, Vector, is_a_list)]


class Sample(Section):
    x: Vector
    target: _ForEachOutput


class OutputsSpec(PerceptronSpec):
    """A perceptron with one output, or with several. Then its numbers have one more dimension."""

    samples: Annotated[  # type: ignore[assignment]
        list[Annotated[Sample, Salvaged]], listing(1, MAX_SAMPLES, Message("samples"))
    ]
    """The training samples, in order. Each is `{x: [...], target: ...}`. With several outputs the
    target is a list."""
    weights: Annotated[  # type: ignore[assignment]
        Vector | _Rows, by_shape(Vector, _Rows, _is_a_matrix), OrStudent
    ]
    """The initial weights, one for each input. For several outputs, give a row for each. With
    `student`, each student chooses their own."""
    bias: Annotated[_ForEachOutput, OrStudent] | None = None  # type: ignore[assignment]
    """The initial bias, which is added to the sum. By default there is none. Several outputs take
    one for all, or one each."""
    threshold: Annotated[_ForEachOutput, OrStudent] | None = None  # type: ignore[assignment]

    @property
    def has_several_outputs(self) -> bool:
        return isinstance(self.weights, list) and isinstance(self.weights[0], list)

    @property
    def units(self) -> list[PerceptronSpec]:
        """Each of several outputs, as a perceptron of its own."""
        offset_key = "threshold" if self.bias is None else "bias"
        return [
            self.with_values(
                {
                    ("weights",): row,
                    (offset_key,): _of_output(self.offset, j),
                    **{
                        ("samples", t, "target"): _of_output(sample.target, j)
                        for t, sample in enumerate(self.samples)
                    },
                }
            )
            for j, row in enumerate(self.weights)
        ]

    def flaws(self) -> Iterator[Flaw]:
        targets: _Keyed = [
            (("samples", t, "target"), sample.target) for t, sample in self.sound_samples()
        ]
        offsets = [(("bias",), self.bias), (("threshold",), self.threshold)]
        if self.has_several_outputs:
            shapes = list(self._flaws_of_several(targets, offsets))
            yield from shapes
            if not shapes and intact(self.samples, self.bias, self.threshold):
                yield from dict.fromkeys(flaw for unit in self.units for flaw in unit.flaws())
        elif lists := [path for path, value in (*targets, *offsets) if type(value) is list]:
            # Weights that could not be read may well have been meant as rows.
            for path in lists if intact(self.weights) else ():
                yield Flaw(
                    path, Message("write one number, or give the weights a row for each output")
                )
        else:
            yield from super().flaws()

    def _flaws_of_several(self, targets: _Keyed, offsets: _Keyed) -> Iterator[Flaw]:
        count = len(self.weights)
        if any(isinstance(target, Number) for _, target in targets):
            yield Flaw(
                ("weights",),
                Message(
                    "with a row for each output, give each sample a list of {count} targets; "
                    "for a row to each class, write model: multiclass_perceptron",
                    count=count,
                ),
            )
        for path, value in (*targets, *offsets):
            if isinstance(value, str) or (isinstance(value, list) and len(value) != count):
                yield Flaw(
                    path, Message("give {count} numbers, one for each row of weights", count=count)
                )
        if self.restarts:
            yield Flaw(("order",), Message("restart takes one output; write cyclic"))
        if self.classes is not None:
            yield Flaw(("classes",), Message("they name the two values of one output; remove them"))


def _of_output(value: object, j: int) -> object:
    """One number stands for all outputs."""
    return value[j] if isinstance(value, list) else value

"""The perceptron's keys. The defaults are the lecture's."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, Number, spell
from grader.models.fields import (
    NonNegative,
    OrWords,
    Salvaged,
    Vector,
    intact,
    listing,
    requiring,
    sound,
    whole,
)
from grader.models.parts.activations import STEPS, AtZero, Levels, step_levels
from grader.models.parts.neuron.spec import OrStudent, StoppingSpec
from grader.models.parts.points import MAX_SAMPLES, each_point
from grader.models.spec import Flaw

_ORDERS = ("cyclic", "restart")


def _two_names(names: list[str]) -> bool:
    distinct = {name.strip().casefold() for name in names}
    return len(names) == len(distinct) == 2 and all(0 < len(name) <= 40 for name in distinct)


def _one_row(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    if isinstance(value, list) and len(value) > 1 and all(type(row) is list for row in value):
        raise ValueError("for a row of weights to each class, write model: multiclass_perceptron")
    return handler(value)


def _or_word(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    if isinstance(value, str) and value not in _ORDERS:
        raise ValueError("write cyclic, restart, or a list of the samples' numbers")
    return value if isinstance(value, str) else handler(value)


class PerceptronSpec(StoppingSpec):
    """`order` may also hold the word cyclic or restart."""

    weights: Annotated[Vector, OrStudent, WrapValidator(_one_row)]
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
            listing(1, MAX_SAMPLES, "numbers"),
            OrWords(_or_word, words=_ORDERS),
        ]
        | None
    ) = None
    """The order of the samples. It is `cyclic` by default. With `restart` an update ends the epoch,
    which has no error. A list of the samples' numbers, as in `[1, 3, 3, 2]`, is the training
    sequence itself."""
    classify: Annotated[list[Annotated[Vector, Salvaged]], listing(0, MAX_SAMPLES, "points")] = (
        Field(default_factory=list)
    )
    """The points to classify with the final weights."""
    classes: (
        Annotated[
            list[str], requiring(_two_names, "give two different short names, as in [L1, L2]")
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
            yield Flaw(("compare_threshold",), "it takes a threshold, and no dead zone")
        yield from self._order_flaws()
        if not sound(self.activation):
            return
        other, other_low = ("unipolar", 0) if self.activation == "bipolar" else ("bipolar", -1)
        for index, sample in self.sound_samples():
            if sound(sample.target) and sample.target not in (ONE, self.low):
                or_switch = f", or set activation: {other}" if sample.target == other_low else ""
                yield Flaw(
                    ("samples", index, "target"),
                    f"the {self.activation} activation cannot give the target "
                    f"{spell(sample.target)}; write 1 or {self.low}{or_switch}",
                )

    def _order_flaws(self) -> Iterator[Flaw]:
        has_error = "epoch_error" in self.model_fields_set and self.epoch_error != "none"
        if self.restarts and (has_error or self.mode == "batch"):
            yield Flaw(("order",), "restart goes with neither an epoch error nor mode: batch")
        if isinstance(self.order, list) and sound(self.samples) and intact(self.first_index):
            first, last = self.first_index, len(self.samples) - 1 + self.first_index
            for index, number in enumerate(self.order):
                if not first <= number <= last:
                    yield Flaw(("order", index), f"the samples are numbered {first} to {last}")

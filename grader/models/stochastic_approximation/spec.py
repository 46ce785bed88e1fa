"""The keys of stochastic approximation."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import PlainValidator

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, Number
from grader.errors import quoted
from grader.models.fields import Exact, Positive, Vector, intact, read_number
from grader.models.parts.neuron.spec import NeuronSpec, OrStudent
from grader.models.parts.points import MAX_INPUTS
from grader.models.spec import Flaw

_FALLING = re.compile(r"\(?(.+?)\)?/(?:[tkn]|\([tkn]\+(\d{1,4})\))")


class Gain(NamedTuple):
    """c/(t + delay); or without a delay, the constant c; or one of `listed` for each step."""

    c: Number = ONE
    delay: int | None = None
    listed: tuple[Number, ...] = ()


def _read_gain(value: object) -> Gain:
    if isinstance(value, list) and value:
        gain = Gain(listed=tuple(map(read_number, value)))
    elif match := _FALLING.fullmatch(str(value)[:80].replace(" ", "")):
        gain = Gain(read_number(match[1]), int(match[2] or 0))
    elif isinstance(value, str) and not re.search("[a-df-z]", value):
        gain = Gain(read_number(value))
    else:
        raise ValueError(f"{quoted(str(value))} is no gain; write 1/t, 2/(t+1), a number or a list")
    if min([gain.c, *gain.listed]) <= 0:
        raise ValueError("write a gain above 0")
    return gain


class ApproximationSpec(NeuronSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbytgc"},
        "loss": "C",
        "target": "d",
        "gain": "γ",
    }

    gain: Annotated[Gain, PlainValidator(_read_gain)] = Gain(delay=0)
    """The gain γ of each step. Write `c/t` or `c/(t+k)` with numbers for c and k, a constant, or a
    list with one for each step. The default is `1/t`. With `first_index: 0` the first step is 0."""
    weight_gains: list[Positive] | None = None
    """The factors cᵢ, for each weight and then the bias. They are the diagonal of Γ/γ. By default
    all are 1."""
    loss: Literal["half_squared", "squared", "absolute"] = "half_squared"
    """The loss of one sample. `half_squared` is (y − d)²/2, and `squared` is (y − d)². The gradient
    of `absolute` is 0 at y = d."""
    features: Literal["linear", "quadratic"] = "linear"
    """The features φ(x). `linear` is x itself. `quadratic` is x₁², x₁x₂, x₂², x₁, x₂, in that
    order."""
    weights: Annotated[Vector, OrStudent]
    """The initial weights, one for each feature."""
    threshold: Annotated[Exact, OrStudent] | None = None
    """This model takes no threshold. Write `bias` for a constant term."""

    @property
    def inputs(self) -> int:
        size = len(self.samples[0].x)
        return size if self.features == "linear" else size * (size + 3) // 2

    def points_in_plane(self) -> Iterator[tuple[KeyPath, list[Number]]]:
        return ((path, x) for path, x in super().points_in_plane() if path != ("weights",))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if self.threshold is not None:
            yield Flaw(("threshold",), "nothing is compared here; write bias for a constant term")
        if not intact(self.samples, self.features, self.weights, self.gain, self.epochs):
            return
        if self.inputs > MAX_INPUTS:
            yield Flaw(("features",), f"the limit is {MAX_INPUTS} weights; use fewer inputs")
        elif not isinstance(self.weights, str) and len(self.weights) != self.inputs:
            yield Flaw(("weights",), f"give {self.inputs}, one for each {self.features} feature")
        steps, count = self.most_epochs * len(self.samples), self.inputs + (self.bias is not None)
        if self.gain.listed and len(self.gain.listed) < steps:
            yield Flaw(("gain",), f"give {steps} gains, one for each step of each epoch")
        if self.gain.delay == 0 and self.first_index == 0:
            yield Flaw(("gain",), "counted from 0, the first gain divides by 0; write 1/(t+1)")
        if self.weight_gains and intact(self.weight_gains) and len(self.weight_gains) != count:
            yield Flaw(("weight_gains",), f"give {count}: one for each weight, then for any bias")

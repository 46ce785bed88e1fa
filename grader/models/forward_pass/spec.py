"""The keys of a forward pass."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, Number, spell
from grader.models.fields import Exact, Point, Positive, Salvaged, Section, Vector, intact, listing
from grader.models.forward_pass.example import separating
from grader.models.parts.activations import STEPS, AtZero
from grader.models.parts.network.spec import (
    ActivationName,
    Layer,
    Layers,
    layer_flaws,
    with_activation,
)
from grader.models.parts.neuron.spec import NeuronLetters, OrStudent
from grader.models.parts.points import MAX_SAMPLES, size_flaws
from grader.models.spec import Flaw


class Sample(Section):
    x: Point
    target: Point | None = None


_Input = Annotated[Sample, BeforeValidator(lambda v: v if isinstance(v, dict) else {"x": v})]


class ForwardSpec(NeuronLetters):
    """`weights`, `bias` and `threshold` may also hold the word "student"."""

    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbsyt"},
        "target": "d",
        "slope": "β",
    }

    samples: Annotated[list[Annotated[_Input, Salvaged]], listing(1, MAX_SAMPLES, "samples")]
    """The inputs. Each is a list, or `{x, target}`."""
    weights: Annotated[Vector, OrStudent] | None = None
    """The weights of one neuron, instead of `layers`. With `student`, the student must find weights
    that give the targets."""
    bias: Annotated[Exact, OrStudent] | None = None
    """The neuron's bias, which is added to the sum."""
    threshold: Annotated[Exact, OrStudent] | None = None
    """The neuron's threshold, instead of `bias`. It is subtracted from the sum."""
    slope: Positive = ONE
    """The neuron's β in y = f(β·s)."""
    layers: Layers | None = None
    """The layers, from the input to the output."""
    activation: ActivationName = "bipolar"
    """The activation of the neuron, and of each layer that names none. `bipolar` gives −1 or 1, and
    `unipolar` 0 or 1."""
    at_zero: AtZero = "low"
    """A step's output exactly at the threshold."""
    compare_threshold: bool = False
    """Whether a step compares the sum with its threshold. The threshold is then not subtracted."""

    @property
    def is_design(self) -> bool:
        """Whether the student is to find the weights."""
        return isinstance(self.weights, str)

    @property
    def network(self) -> list[Layer]:
        """For a design, one that works."""
        if self.layers:
            return with_activation(self.layers, self.activation)
        weights, bias, threshold = self.weights, self.bias, self.threshold
        if self.is_design:
            *weights, found = self._example or [ONE]
            bias, threshold = (found, None) if threshold is None else (None, -found)
        one = Layer.model_construct(
            weights=[weights or []],
            bias=None if bias is None else [bias],
            threshold=None if threshold is None else [threshold],
            slope=self.slope,
        )
        return with_activation([one], self.activation)

    @cached_property
    def _example(self) -> list[Number] | None:
        return separating(
            [each.x for each in self.samples], [each.target == [ONE] for each in self.samples]
        )

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(*dict(self).values()):
            return
        if flaws := [*self._key_flaws(), *(self._design_flaws() if self.is_design else ())]:
            yield from flaws
            return
        paths: list[KeyPath] = [("layers", i) for i in range(len(self.layers or ()))] or [()]
        yield from layer_flaws(self.network, len(self.samples[0].x), paths)
        if self.compare_threshold and not any(
            layer.threshold and layer.activation in STEPS for layer in self.network
        ):
            yield Flaw(("compare_threshold",), "it takes a threshold and a step activation")

    def _key_flaws(self) -> Iterator[Flaw]:
        yield from size_flaws((("samples", t), each.x) for t, each in enumerate(self.samples))
        yield from self.either("bias", "threshold")
        for key in ("bias", "threshold", "slope", *["weights"] * (not self.is_design)):
            yield from self.either("layers", key)
        if self.weights is None and self.layers is None:
            yield Flaw((), "give the weights of one neuron, or layers")
        for key, offset in (("bias", self.bias), ("threshold", self.threshold)):
            if offset is not None and isinstance(offset, str) != self.is_design:
                yield Flaw((key,), "write student for both this and the weights, or for neither")

    def _design_flaws(self) -> Iterator[Flaw]:
        last = self.layers[-1] if self.layers else None
        name = (last and last.activation) or self.activation
        units = len(last.weights) if last else 1
        if name not in STEPS:
            yield Flaw(
                ("weights",), "exact targets take a step activation; write unipolar or bipolar"
            )
            return
        for t, sample in enumerate(self.samples):
            target = sample.target or ()
            if len(target) != units or not set(target) <= {ONE, STEPS[name]}:
                yield Flaw(
                    ("samples", t),
                    f"give a target for each output: with the {name} activation, 1 or "
                    f"{spell(STEPS[name])}",
                )
                return
        if not last and len({len(each.x) for each in self.samples}) == 1 and not self._example:
            yield Flaw(
                ("weights",),
                "no single neuron was found that gives these targets; add layers that do, and "
                "students will see only their shape",
            )

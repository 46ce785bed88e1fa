"""The keys of a layer of neurons."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, TypeAlias

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, Number
from grader.errors import Message, not_with
from grader.models.fields import Point, Positive, Salvaged, Section, listing
from grader.models.parts.activations import STEPS
from grader.models.parts.points import MAX_INPUTS
from grader.models.spec import Flaw

MAX_LAYERS = 10

ActivationName: TypeAlias = Literal[
    "bipolar",
    "unipolar",
    "sigmoid",
    "bipolar_sigmoid",
    "tanh",
    "linear",
    "relu",
    "softmax",
    "square",
    "cube",
]


class Layer(Section):
    weights: Annotated[list[Annotated[Point, Salvaged]], listing(1, MAX_INPUTS, Message("rows"))]
    """A row of weights for each unit."""
    bias: Point | None = None
    """A bias for each unit, or one for all of them."""
    threshold: Point | None = None
    """Thresholds instead of `bias`. They are subtracted from the sums."""
    activation: ActivationName | None = None
    """The layer's own activation."""
    slope: Positive = ONE
    """β in y = f(β·s)."""

    @property
    def offsets(self) -> Sequence[Number]:
        given = self.bias or self.threshold or []
        return given * len(self.weights) if len(given) == 1 else given


Layers = Annotated[list[Annotated[Layer, Salvaged]], listing(1, MAX_LAYERS, Message("layers"))]


def with_activation(layers: Sequence[Layer], usual: str) -> list[Layer]:
    return [each.model_copy(update={"activation": each.activation or usual}) for each in layers]


def layer_flaws(layers: Sequence[Layer], inputs: int, paths: Sequence[KeyPath]) -> Iterator[Flaw]:
    source = Message("input")
    for layer, path in zip(layers, paths, strict=True):
        units = len(layer.weights)
        if any(len(row) != inputs for row in layer.weights):
            yield Flaw(
                (*path, "weights"),
                Message(
                    "the layers do not fit: each unit's row needs {inputs} weights, one for each "
                    "{source}",
                    inputs=inputs,
                    source=source,
                ),
            )
        if layer.bias and layer.threshold:
            yield Flaw(
                (*path, "threshold"),
                not_with("bias"),
            )
        elif layer.offsets and len(layer.offsets) != units:
            key = "bias" if layer.bias else "threshold"
            yield Flaw(
                (*path, key),
                Message("give one number for all the units, or {units}, one for each", units=units),
            )
        if layer.slope != 1 and layer.activation in (*STEPS, "linear"):
            yield Flaw(
                (*path, "slope"),
                Message(
                    "the {activation} activation takes none; remove it", activation=layer.activation
                ),
            )
        if layer.activation == "softmax" and units < 2:
            yield Flaw(
                (*path, "activation"), Message("softmax takes at least two units; write sigmoid")
            )
        inputs, source = units, Message("unit of the layer before")

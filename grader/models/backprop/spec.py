"""The keys of backpropagation."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from grader.engine.numbers import ONE, spell
from grader.errors import Message
from grader.models.fields import Point, Positive, Salvaged, Section, intact, listing
from grader.models.parts.activations import SMOOTH, STEPS
from grader.models.parts.network.spec import (
    ActivationName,
    Layer,
    Layers,
    layer_flaws,
    with_activation,
)
from grader.models.parts.neuron.spec import NeuronLetters
from grader.models.parts.points import MAX_SAMPLES, size_flaws
from grader.models.parts.rounds import Rounds
from grader.models.spec import Flaw

_KEYS_OF_TRAINING = frozenset(
    ("rule", "learning_rate", "train_bias", "epochs", "mode", "reduction", "forward_after")
)


class Sample(Section):
    x: Point
    target: Point


class BackpropSpec(NeuronLetters):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xwbsyt"},
        "target": "d",
        "learning_rate": "η",
        "slope": "β",
        "loss": "E",
        "delta": "δ",
        "g": "g",
        "change": "Δw",
        "sum_g": "Σg",
        "sum_change": "ΣΔw",
        "sum_delta": "Σδ",
    }

    samples: Annotated[
        list[Annotated[Sample, Salvaged]], listing(1, MAX_SAMPLES, Message("samples"))
    ]
    """The training samples, in order. Each is `{x: [...], target: [...]}`."""
    layers: Layers
    """The layers, from the input to the output."""
    activation: ActivationName = "sigmoid"
    """The activation of each layer that names none. `relu` has f′(0) = 0. `softmax` goes in the
    last layer, with cross-entropy. The steps `bipolar` and `unipolar` are refused, since they have
    no useful derivative."""
    loss: Literal["half_squared", "squared", "cross_entropy"] = "half_squared"
    """The loss of one sample. `half_squared` is ½Σ(d − y)², and `squared` is Σ(d − y)².
    `cross_entropy` needs sigmoid or softmax in the last layer."""
    rule: Literal["gradient", "delta"] = "gradient"
    """The sign convention of δ. With `gradient`, δ has y − d and w ← w − η·δ·x. With `delta`, δ has
    d − y, Δw = η·δ·x and w ← w + Δw."""
    learning_rate: Positive = ONE
    """The learning rate η."""
    train_bias: bool = True
    """Whether the biases and thresholds are trained too."""
    epochs: Rounds = 1
    """How many epochs to run."""
    mode: Literal["online", "batch"] = "online"
    """When the weights are updated. `online` is after each sample. `batch` is once an epoch, from
    the gradients of all samples."""
    reduction: Literal["sum", "mean"] = "sum"
    """Whether a batch's update takes the sum of the samples' gradients, or their mean."""
    forward_after: bool = False
    """Whether the training is followed by a forward pass and a loss for each sample."""
    find: Literal["weights", "loss"] = "weights"
    """Where the work ends. It goes on to the new `weights`, or stops at each sample's `loss`."""

    @property
    def letters(self) -> Mapping[str, str]:
        """A change or a sum is named after what it is of, unless it has a letter of its own."""
        own = super().letters
        own = {"change": f"Δ{own['w']}", **own} if "w" in own else own
        summed = own.keys() & {"g", "change", "delta"}
        return {**{f"sum_{key}": f"Σ{own[key]}" for key in sorted(summed)}, **own}

    @property
    def network(self) -> list[Layer]:
        return with_activation(self.layers, self.activation)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if self.find == "loss":
            for key in sorted(self.model_fields_set & _KEYS_OF_TRAINING):
                yield Flaw(
                    (key,), Message("with find: loss nothing is trained; remove one of them")
                )
        elif self.reduction == "mean" and self.mode == "online":
            yield Flaw(("reduction",), Message("a mean is taken over a batch; add mode: batch"))
        if not intact(self.samples, self.layers, self.activation, self.loss):
            return
        layers = self.network
        yield from size_flaws((("samples", t, "x"), each.x) for t, each in enumerate(self.samples))
        paths = [("layers", index) for index in range(len(layers))]
        yield from layer_flaws(layers, len(self.samples[0].x), paths)
        for layer, path in zip(layers, paths, strict=True):
            if layer.activation in STEPS:
                yield Flaw(
                    path, Message("a step has no useful derivative; write sigmoid, tanh or relu")
                )
            is_cross_entropy = layer is layers[-1] and self.loss == "cross_entropy"
            if layer.activation == "softmax" and not is_cross_entropy:
                yield Flaw(
                    path, Message("softmax goes in the last layer, with loss: cross_entropy")
                )
            if is_cross_entropy and layer.activation not in ("sigmoid", "softmax"):
                yield Flaw(
                    ("loss",), Message("cross_entropy takes sigmoid or softmax in the last layer")
                )
        yield from self._target_flaws(layers[-1])

    def _target_flaws(self, last: Layer) -> Iterator[Flaw]:
        name = str(last.activation)
        lowest = SMOOTH[name].lowest if name in SMOOTH else 0 if name == "softmax" else None
        for t, sample in enumerate(self.samples):
            path, target = ("samples", t, "target"), sample.target
            if len(target) != len(last.weights):
                yield Flaw(
                    path,
                    Message(
                        "give {count}, one for each unit of the last layer", count=len(last.weights)
                    ),
                )
            elif lowest is not None and not lowest <= min(target) <= max(target) <= 1:
                yield Flaw(
                    path,
                    Message(
                        "the {name} activation cannot give it; keep from {lowest} to 1",
                        name=name,
                        lowest=lowest,
                    ),
                )
            elif name == "softmax" and sum(target) != 1:
                added = spell(sum(target[1:], target[0]))
                yield Flaw(
                    path,
                    Message(
                        "these add up to {added}; with softmax they must add up to 1", added=added
                    ),
                )

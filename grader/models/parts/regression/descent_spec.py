"""The keys of a linear model that is trained by gradient descent."""

from collections.abc import Iterator
from typing import Annotated, Literal

from grader.engine.numbers import ZERO
from grader.errors import Message
from grader.models.fields import Exact, NonNegative, Point, Positive, intact, whole
from grader.models.parts.points import MAX_SAMPLES
from grader.models.parts.regression.spec import DataSpec
from grader.models.parts.rounds import Rounds
from grader.models.spec import Flaw


class DescentSpec(DataSpec):
    weights: Point | None = None
    """The weights to start from, one for each input. By default all are 0."""
    bias: Exact = ZERO
    """The bias, or intercept, to start from."""
    intercept: bool = True
    """Whether the model has a bias at all."""
    learning_rate: Positive | None = None
    """The learning rate η. Without it nothing is trained, and the weights are used as they are
    given."""
    epochs: Rounds = 1
    """How many times the training goes through the samples."""
    mode: Literal["batch", "online"] = "batch"
    """When the weights are updated. `batch` updates them once in an epoch, and `online` after each
    sample, as stochastic gradient descent does."""
    batch_size: Annotated[int, whole(1, MAX_SAMPLES)] | None = None
    """How many samples make a mini-batch, instead of `mode`. The last one may have fewer."""
    reduction: Literal["mean", "sum"] = "mean"
    """How the loss and the gradient of several samples are made from those of each."""
    error: Literal["output-target", "target-output"] = "output-target"
    """The sign of the error e. The weights come out the same with either."""
    ridge: NonNegative = ZERO
    """The λ of an L2 penalty on the weights. The bias has no penalty."""
    penalty: Literal["half", "whole", "half_mean"] = "half"
    """What multiplies Σw² in the loss. It is λ/2 for `half`, λ for `whole`, and λ/(2n) for
    `half_mean`."""
    step_loss: bool = True
    """Whether the loss is asked for before each update."""
    final_loss: bool = False
    """Whether the loss is asked for with the final weights. Without training it always is, if there
    are samples."""
    final_gradient: bool = False
    """Whether the gradient is asked for with the final weights, or without training with the given
    ones."""

    @property
    def trains(self) -> bool:
        return self.learning_rate is not None

    @property
    def samples_in_a_step(self) -> int:
        count = len(self.x or ())
        return min(count, self.batch_size or (1 if self.mode == "online" else count))

    @property
    def has_final_loss(self) -> bool:
        return self.final_loss or (bool(self.x) and not self.trains)

    @property
    def has_final_pass(self) -> bool:
        return self.has_final_loss or self.final_gradient

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("mode", "batch_size")
        if not intact(self):
            return
        if not self.x and (self.trains or self.has_final_pass or not self.predict):
            yield Flaw(
                ("x",), Message("there are no samples; give x and y, or only weights and predict")
            )
        elif self.weights and len(self.weights) != self.inputs:
            yield Flaw(
                ("weights",),
                Message(
                    "give {count}, one for each input; write the constant term under bias",
                    count=self.inputs,
                ),
            )
        if self.bias and not self.intercept:
            yield Flaw(
                ("bias",), Message("the model has none, since intercept is false; leave it out")
            )
        if not self.trains and (self.epochs > 1 or self.mode == "online" or self.batch_size):
            yield Flaw(("learning_rate",), Message("the training needs one; write it, as in 0.1"))
        elif not (self.trains or self.weights):
            yield Flaw(
                ("learning_rate",),
                Message(
                    "there is nothing to work out; "
                    "give a learning rate to train the model, or give its weights"
                ),
            )

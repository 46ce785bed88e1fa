"""Wrong rules that any gradient descent on a linear model invites."""

from collections.abc import Iterator
from dataclasses import replace

from grader.engine.expressions import Expr, constant
from grader.engine.prose import Text
from grader.models.model import WrongRule
from grader.models.parts.arrays import Quantities
from grader.models.parts.neuron import wrong_rules as neuron
from grader.models.parts.neuron.cells import BIAS
from grader.models.parts.regression.descent import RIDGE, Descent
from grader.models.parts.regression.descent_spec import DescentSpec
from grader.models.parts.regression.linear import Coefficients, bias_left_out


def wrong_descents(spec: DescentSpec, loss: str) -> Iterator[WrongRule]:
    if spec.intercept:
        yield bias_left_out(BIAS)
    if not (spec.trains or spec.final_gradient):
        return
    yield from _wrong_gradients(spec, loss)
    if spec.trains:
        yield from _wrong_updates(spec)


def _wrong_gradients(spec: DescentSpec, loss: str) -> Iterator[WrongRule]:
    description = Text("the errors were not multiplied by the inputs in the gradient")
    no_input = {"term": lambda self, row, x: type(self).term(self, row, None)}
    yield WrongRule("input_left_out", "gradient", description, no_input)
    if spec.samples_in_a_step > 1:
        summed = Text("the sum over the samples was not divided by their number")
        averaged = Text("the sum over the samples was divided by their number")
        other, description = ("sum", summed) if spec.reduction == "mean" else ("mean", averaged)
        yield WrongRule("other_reduction", "gradient", description, {"reduction": other})
    if loss in ("squared", "half_squared"):
        description = Text("the gradient is that of another loss than this exercise's")
        other, factor = ("half_squared", None) if loss == "squared" else ("squared", constant(2))
        yield WrongRule("other_loss", "gradient", description, {"loss": other})
        yield WrongRule("other_loss", "gradient", description, {"factor": lambda self: factor})
    if spec.ridge:
        description = Text("the penalty with {ridge} was left out", ridge=RIDGE)
        yield WrongRule("penalty_left_out", "gradient", description, {"ridge": None})


def _wrong_updates(spec: DescentSpec) -> Iterator[WrongRule]:
    yield replace(neuron.UPDATE_SIGN, changes={"moved": _moved_backwards})
    if spec.learning_rate != 1:
        yield replace(neuron.RATE_LEFT_OUT, changes={"change": lambda self, slope: slope})
    if spec.intercept:
        yield replace(neuron.bias_not_updated(BIAS), changes={"stepped": _bias_kept})
    if spec.samples_in_a_step < len(spec.x or ()):
        stale = Text("the sum used the epoch's first weights instead of the newest ones")
        yield WrongRule("stale_weights", "sum", stale, {"weights_in_use": neuron.oldest_weights})


def _moved_backwards(descent: Descent, weight: Expr, slope: Expr) -> Expr:
    change = descent.change(slope)
    return weight - change if descent.ascends else weight + change


def _bias_kept(descent: Descent, w: Coefficients, g: Quantities) -> list[Expr]:
    return [*Descent.stepped(descent, w, g)[:-1], w.all[-1]]

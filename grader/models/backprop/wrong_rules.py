"""How students get backpropagation wrong."""

from collections.abc import Iterator

from grader.engine.prose import Text
from grader.models.backprop.procedure import Backprop, procedure
from grader.models.backprop.spec import BackpropSpec
from grader.models.model import WrongRule
from grader.models.parts.network.rules import wrong_passes
from grader.models.parts.neuron import wrong_rules as shared


def wrong_rules(spec: BackpropSpec) -> list[WrongRule]:
    net = procedure(spec)
    return [*_signs(net), *_omissions(net), *wrong_passes(net)]


def _signs(net: Backprop) -> Iterator[WrongRule]:
    other_update, other_delta = (
        {"subtracts": not net.subtracts},
        {"from_target": not net.from_target},
    )
    yield WrongRule("update_sign", "update", shared.WRONG_SIGN, other_update)
    yield WrongRule("update_sign", "delta", shared.WRONG_SIGN, other_delta)
    turned = Text("δ has the opposite sign to this exercise's, though the updates make up for it")
    yield WrongRule("delta_sign", "delta", turned, other_update | other_delta)


def _omissions(net: Backprop) -> Iterator[WrongRule]:
    yield shared.DERIVATIVE_LEFT_OUT
    if net.spec.loss == "half_squared":
        yield WrongRule(
            "half_left_out", "loss", Text("the factor ½ was left out"), {"halves": False}
        )
    if len(net.stages) > 1:
        reused = Text("the backward pass used weights that had just been updated")
        yield WrongRule("updated_weights_reused", "delta", reused, {"reuses_new_weights": True})
    if net.rate is not None:
        yield shared.RATE_LEFT_OUT
    if offset := next((stage.offset for stage in net.stages if stage.offset), None):
        trained = Text("{bias} was updated, though this exercise keeps it fixed", bias=offset)
        frozen = WrongRule("bias_updated", "bias", trained, {"trains_bias": True})
        yield shared.bias_not_updated(offset) if net.trains_bias else frozen

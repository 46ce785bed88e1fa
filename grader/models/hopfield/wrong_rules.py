"""How students get a Hopfield network wrong."""

from collections.abc import Iterator

from grader.engine.numbers import ZERO
from grader.engine.prose import Text
from grader.models.hopfield.spec import HopfieldSpec
from grader.models.model import WrongRule


def wrong_rules(spec: HopfieldSpec) -> list[WrongRule]:
    return [*_wrong_weights(spec), *_wrong_recall(spec)]


def _wrong_weights(spec: HopfieldSpec) -> Iterator[WrongRule]:
    if spec.diagonal == "zero":
        kept = Text("the diagonal of the weights was not set to 0")
        yield WrongRule("diagonal_kept", "weights", kept, {"keeps_diagonal": True})
    if spec.low == 0:
        binary = Text("the patterns were stored with 0 and 1, instead of −1 and 1")
        yield WrongRule("zeros_stored", "weights", binary, {"stored_low": ZERO})


def _wrong_recall(spec: HopfieldSpec) -> Iterator[WrongRule]:
    if spec.mode == "synchronous":
        other = Text("the units were updated one by one, instead of all at once")
    else:
        other = Text("the sums used the state before the round, instead of the newest one")
    yield WrongRule("other_mode", "sum", other, {"is_synchronous": spec.mode != "synchronous"})
    if spec.external_input:
        left_out = Text("the probe was left out of the sum")
        yield WrongRule("probe_left_out", "sum", left_out, {"adds_probe": False})
    for rule in ("keep", "high", "low"):
        if rule != spec.at_zero:
            at_zero = Text("the other output was taken exactly at the threshold")
            yield WrongRule("at_zero", "output", at_zero, {"at_zero": rule})

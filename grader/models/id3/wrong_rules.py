"""How students get ID3 wrong."""

from grader.engine import numbers
from grader.engine.expressions import LN, Function
from grader.engine.prose import Text
from grader.models.id3.spec import Id3Spec
from grader.models.model import WrongRule

_LOG10 = Function("log₁₀", lambda value: numbers.ln(value) / numbers.ln(numbers.TEN))
_OTHER_BASE = Text("the logarithm was not taken to the base 2")
_ALWAYS = (
    WrongRule("other_logarithm", "entropy", _OTHER_BASE, {"logarithm": LN}),
    WrongRule("other_logarithm", "entropy", _OTHER_BASE, {"logarithm": _LOG10}),
    WrongRule(
        "entropy_sign", "entropy", Text("the entropy's minus sign was left out"), {"negates": False}
    ),
    WrongRule(
        "entropies_not_weighted",
        "gain",
        Text("the entropies were averaged without regard to their numbers of examples"),
        {"weighs": False},
    ),
    WrongRule(
        "remainder_for_gain",
        "gain",
        Text("the weighted entropy was taken as the gain, without subtracting it"),
        {"subtracts_remainder": False},
    ),
)


def wrong_rules(spec: Id3Spec) -> list[WrongRule]:
    reused = Text("the root's entropy was used at a lower node")
    lower = WrongRule("root_entropy_reused", "entropy", reused, {"keeps_root_entropy": True})
    return [*_ALWAYS, *[lower] * (spec.most_nodes > 1)]

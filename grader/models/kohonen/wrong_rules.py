"""How students get a Kohonen map wrong."""

from grader.engine.prose import Text
from grader.models.kohonen.spec import KohonenSpec
from grader.models.model import WrongRule
from grader.models.parts.distances import FARTHEST, wrong_metrics
from grader.models.parts.neuron.wrong_rules import WRONG_SIGN

_ALWAYS = (
    FARTHEST,
    WrongRule("update_sign", "update", WRONG_SIGN, {"pull": lambda x, w: w - x}),
    WrongRule(
        "weight_not_subtracted",
        "update",
        Text("the rate multiplied the input itself, not its difference from the weight"),
        {"pull": lambda x, w: x},
    ),
    WrongRule(
        "stale_weights",
        "distance",
        Text("the units were compared by the epoch's first weights instead of the newest ones"),
        {"scores_are_stale": True},
    ),
)


def wrong_rules(spec: KohonenSpec) -> list[WrongRule]:
    rules = [*_ALWAYS, *(wrong_metrics(spec.distance) if spec.winner == "distance" else ())]
    if spec.decay != 1 and spec.epochs > 1:
        kept = Text("the learning rate was not reduced")
        rules.append(WrongRule("rate_not_reduced", "rate", kept, {"decays": False}))
    if any(spec.radius):
        alone = Text("only the winner learned, without its neighbours")
        rules.append(WrongRule("neighbours_left_out", "when", alone, {"moves_neighbours": False}))
    return rules

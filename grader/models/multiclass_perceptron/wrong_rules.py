"""How students get the rule for several classes wrong."""

from grader.engine.prose import Text
from grader.models.model import WrongRule
from grader.models.multiclass_perceptron.spec import MulticlassSpec
from grader.models.parts.neuron import wrong_rules as shared
from grader.models.parts.neuron.cells import BIAS

_ALWAYS = (
    WrongRule(
        "every_rival_punished",
        "update",
        Text("every other class was punished, even one below the true class"),
        {"punishes_all": True},
    ),
    WrongRule(
        "reward_left_out", "update", Text("the true class was not rewarded"), {"rewards": False}
    ),
    WrongRule(
        "tie_not_punished",
        "comparison",
        Text("a rival that only equals the true class was not punished"),
        {"ties_count": False},
    ),
)


def wrong_rules(spec: MulticlassSpec) -> list[WrongRule]:
    if spec.punish == "winner":
        other = Text("every rival that is not below the true class was punished, not only one")
    else:
        other = Text("only the greatest rival was punished")
    changes = {"only_winner": spec.punish != "winner"}
    rules = [*_ALWAYS, WrongRule("other_rule", "comparison", other, changes)]
    if spec.bias is not None:
        rules += [shared.bias_left_out(BIAS), shared.bias_not_updated(BIAS)]
    return rules + [shared.RATE_LEFT_OUT] * (spec.learning_rate != 1)

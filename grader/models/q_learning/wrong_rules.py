"""How students get Q-learning wrong."""

from grader.engine.prose import Text
from grader.models.model import WrongRule
from grader.models.q_learning.spec import QLearningSpec

_TARGETS = (
    WrongRule(
        "discount_left_out", "target", Text("the discount factor was left out"), {"discount": None}
    ),
    WrongRule(
        "reward_discounted",
        "target",
        Text("the discount factor multiplied the reward too"),
        {"discounts_reward": True},
    ),
    WrongRule(
        "current_state_used",
        "target",
        Text("the greatest value was taken in the current state instead of the next one"),
        {"looks_ahead": False},
    ),
    WrongRule(
        "stale_values",
        "target",
        Text("the next state's initial values were used instead of the newest ones"),
        {"values_are_stale": True},
    ),
)
_UPDATES = (
    WrongRule("rate_left_out", "update", Text("the learning rate was left out"), {"rate": None}),
    WrongRule(
        "old_value_not_subtracted",
        "update",
        Text("the old value was not subtracted from the target"),
        {"subtracts_old": False},
    ),
)


def wrong_rules(spec: QLearningSpec) -> list[WrongRule]:
    return [*_TARGETS, *(() if spec.learning_rate is None else _UPDATES)]

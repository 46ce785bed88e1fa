"""How students get k nearest neighbours wrong."""

from grader.engine.prose import Text
from grader.models.knn.spec import KnnSpec
from grader.models.model import WrongRule
from grader.models.parts.distances import FARTHEST, wrong_metrics


def wrong_rules(spec: KnnSpec) -> list[WrongRule]:
    rules = [*wrong_metrics(spec.distance), FARTHEST]
    if spec.task == "classification" and spec.k > 1:
        no_vote = Text("the class of the single nearest sample was taken, without a vote")
        rules.append(WrongRule("vote_left_out", "vote", no_vote, {"nearest_decides": True}))
    return rules

"""k nearest neighbours, and the ways to get it wrong."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from grader.engine.expressions import constant, dot, letter
from grader.engine.prose import Formula, Text
from grader.engine.ranking import Best, BestFew
from grader.models.knn.cells import SKILLS, form
from grader.models.knn.procedure import WEIGHTINGS, Knn, Neighbours
from grader.models.knn.spec import KnnSpec
from grader.models.knn.statement import statement
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.choosing import Options
from grader.models.parts.deciding.rules import other_divisor
from grader.models.parts.distances import FARTHEST, D, wrong_metrics
from grader.models.variation import Variation


def wrong_rules(spec: KnnSpec) -> Iterator[WrongRule]:
    if spec.distance != "hamming":
        yield from wrong_metrics(spec.distance)
    yield replace(FARTHEST, changes={"nearest": _farthest})
    if spec.weights != "uniform":
        yield from _wrong_weights(spec)
    elif spec.task == "classification" and max(spec.ks) > 1:
        no_vote = Text("the class of the single nearest sample was taken, without a vote")
        yield WrongRule("vote_left_out", "vote", no_vote, {"vote": _class_of_nearest})
    if spec.scale != "none":
        yield from _wrong_scalings(spec)
    if len(spec.numeric) < spec.size:
        matches = Text("the features that are equal were counted, instead of those that differ")
        reverse = {"mismatch": lambda self, differs: constant(int(not differs))}
        yield WrongRule("matches_counted", "distance", matches, reverse)


def _wrong_weights(spec: KnnSpec) -> Iterator[WrongRule]:
    right = Formula(WEIGHTINGS[spec.weights](letter(D)))
    others = [each for name, each in WEIGHTINGS.items() if name != spec.weights]
    others.append(lambda d: d)
    for weighting in others:
        used = Formula(weighting(letter(D)))
        other = Text("the weight was taken as {used} instead of {right}", used=used, right=right)
        yield WrongRule("other_weight", "weight", other, {"weighting": weighting})
    if spec.task == "regression":
        by_k = Text("the weighted sum was divided by k, not by the sum of the weights")
        mean = {"weighted_mean": lambda self, weights, y: dot(weights, y) / constant(len(y))}
        yield WrongRule("divided_by_k", "vote", by_k, mean)


def _wrong_scalings(spec: KnnSpec) -> Iterator[WrongRule]:
    unscaled = Text("the distances were taken between the values as they were before scaling")
    raw_values = {"coordinates": lambda self, raw, scaled: raw}
    yield WrongRule("scaling_not_used", "distance", unscaled, raw_values)
    if spec.scale == "z_score":
        yield other_divisor(spec.divisor)
    else:
        by_most = Text("the value was divided by the greatest one, not by the range")
        yield WrongRule("divided_by_max", "scale", by_most, {"span": lambda self, _, most: most})


def _farthest(knn: Knn, options: Options, k: int) -> BestFew:
    ties = "first" if knn.spec.ties == "all" else knn.spec.ties
    return BestFew(options, k, ties, greatest=True)


def _class_of_nearest(knn: Knn, neighbours: Neighbours, votes: Counter[str]) -> Best:
    if len(votes) < 2:
        return Knn.vote(knn, neighbours, votes)
    return Best([(each.target, each.distance) for each in neighbours], "any")


MODEL = Model(
    name="knn",
    title=Text("k nearest neighbours"),
    area=Area.CLASSIFIERS,
    common_names=(
        "nearest neighbour",
        "nearest neighbor",
        "k nearest neighbors",
        "instance-based learning",
    ),
    spec=KnnSpec,
    skills=SKILLS,
    form=form,
    procedure=Knn,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(
        placed=("samples.*.x", "classify"), columns=("rows",), axes=("samples.*.x", "classify")
    ),
)

"""How students get the minimum-distance classifier wrong."""

from collections.abc import Iterator

from grader.engine.prose import Text
from grader.models.minimum_distance.spec import MinimumDistanceSpec
from grader.models.model import WrongRule
from grader.models.parts.clustering.rules import WRONG_ROUNDS, wrong_means
from grader.models.parts.deciding.rules import HALF_LEFT_OUT
from grader.models.parts.distances import FARTHEST, wrong_metrics


def wrong_rules(spec: MinimumDistanceSpec) -> list[WrongRule]:
    return [FARTHEST, *_wrong_scores(spec), *(WRONG_ROUNDS if spec.is_clustered else ())]


def _wrong_scores(spec: MinimumDistanceSpec) -> Iterator[WrongRule]:
    if spec.classify and spec.distance != "manhattan":
        distances = Text("distances were given instead of discriminants")
        discriminants = Text("discriminants were given instead of distances")
        other = distances if spec.uses_discriminants else discriminants
        yield WrongRule("other_score", "score", other, {"takes_other_score": True})
    if spec.is_clustered or not spec.uses_discriminants:
        yield from wrong_metrics(spec.distance)
    if samples := sum(len(each.samples or ()) for each in spec.classes):
        yield from wrong_means(samples)
    if spec.uses_discriminants or spec.has_boundary:
        yield HALF_LEFT_OUT
        added = Text("half the prototype's squared length was added instead of subtracted")
        yield WrongRule("offset_sign", "score", added, {"adds_offset": True})

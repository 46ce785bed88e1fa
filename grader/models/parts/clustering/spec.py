"""The keys that steer k-means."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from grader.engine.ranking import Ties
from grader.models.parts.distances import MetricName
from grader.models.parts.rounds import USUAL_LIMIT, Rounds
from grader.models.spec import Flaw, Spec


class ClusteringSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xmdt"}

    distance: MetricName = "euclidean"
    ties: Ties = "any"
    rounds: Rounds | None = None
    max_rounds: Rounds = USUAL_LIMIT

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("rounds", "max_rounds")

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
    """How distances are measured. A centre is always the mean."""
    ties: Ties = "any"
    """Which of several tied choices is taken. With `any` each one is right, and the marking follows
    it."""
    rounds: Rounds | None = None
    """Exactly this many rounds of k-means, instead of `max_rounds`."""
    max_rounds: Rounds = USUAL_LIMIT
    """k-means stops after at most this many rounds."""

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("rounds", "max_rounds")

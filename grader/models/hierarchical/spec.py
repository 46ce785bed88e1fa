"""The keys of an exercise in hierarchical clustering."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal, TypeAlias

from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.ranking import Ties
from grader.errors import Message
from grader.models.fields import NonNegative, intact, whole
from grader.models.parts.named_points import (
    MOST_POINTS,
    MatrixRows,
    NamedPointsSpec,
    square_or_triangle,
)
from grader.models.spec import Flaw

LinkageName: TypeAlias = Literal["single", "complete", "average", "weighted", "centroid", "ward"]


class HierarchicalSpec(NamedPointsSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xzdshm"}
    matrices: ClassVar[Mapping[str, Number]] = {"distances": ZERO, "similarities": ONE}

    similarities: Annotated[MatrixRows, square_or_triangle(ONE)] | None = None
    """A matrix of similarities, instead of `samples`. It has 1 on its diagonal, and the most
    similar clusters are merged."""
    linkage: LinkageName = "single"
    """How the distance between two clusters is measured."""
    height: Literal["distance", "half"] = "distance"
    """Whether a merge is drawn at the distance between its clusters, or at half of it, as in a
    phylogenetic tree."""
    ties: Ties = "any"
    """Which of several equally close pairs is merged. With `any` each one is right, and the marking
    follows it."""
    merges: Annotated[int, whole(1, MOST_POINTS)] | None = None
    """How many merges to make. By default they go on until one cluster is left."""
    clusters: Annotated[int, whole(2, MOST_POINTS)] | None = None
    """Asks at the end for the members of this many clusters."""
    cut: NonNegative | None = None
    """Asks at the end for the clusters that a cut at this height gives, instead of `clusters`."""

    @property
    def steps(self) -> int:
        return self.merges or self.count - 1

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("clusters", "cut")
        yield from self.either("merges", "cut")
        yield from self.either("similarities", "height")
        if not (self.has_points and intact(self.linkage, self.merges, self.clusters)):
            return
        yield from self._linkage_flaws()
        most = self.count - 1
        for key, wanted in (("merges", self.merges), ("clusters", self.clusters)):
            if wanted and wanted > most:
                yield Flaw(
                    (key,),
                    Message(
                        "there are only {count} points; write at most {most}",
                        count=self.count,
                        most=most,
                    ),
                )
        if self.clusters and self.count - self.steps > self.clusters:
            needed = self.count - self.clusters
            yield Flaw(
                ("merges",),
                Message(
                    "{clusters} clusters take {needed} merges; write as many",
                    clusters=self.clusters,
                    needed=needed,
                ),
            )
        if self.similarities and max(map(max, self.similarities)) > 1:
            yield Flaw(
                ("similarities",), Message("a similarity is above 1; write numbers from 0 to 1")
            )

    def _linkage_flaws(self) -> Iterator[Flaw]:
        if self.linkage == "centroid" and not self.samples:
            yield Flaw(("linkage",), Message("a centroid needs coordinates; give 'samples'"))
        if self.linkage == "ward" and (self.similarities or self.distance == "manhattan"):
            yield Flaw(
                ("linkage",),
                Message(
                    "Ward's method is defined for no other measure; "
                    "give Euclidean distances, or choose another linkage"
                ),
            )

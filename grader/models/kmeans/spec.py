"""The keys of k-means."""

from collections.abc import Iterator
from typing import Annotated

from grader.models.fields import Name, listing, sound
from grader.models.parts.clustering.spec import ClusteringSpec
from grader.models.parts.points import MAX_CLASSES, Points, each_point, repeated_names, size_flaws
from grader.models.spec import Flaw


class KMeansSpec(ClusteringSpec):
    samples: Points
    """The points to cluster. On one axis a point is just a number."""
    centres: Annotated[Points, listing(2, MAX_CLASSES, "centres")]
    """The initial centres, from 2 to 50."""
    names: list[Name] | None = None
    """The names of the clusters. By default they are 1, 2, …"""

    @property
    def labels(self) -> list[str]:
        return self.names or [str(j) for j in range(1, len(self.centres) + 1)]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from size_flaws(
            [*each_point(self.samples, "samples"), *each_point(self.centres, "centres")]
        )
        if self.names is not None and sound(self.names, self.centres):
            yield from repeated_names((("names", j), name) for j, name in enumerate(self.names))
            if len(self.names) != len(self.centres):
                yield Flaw(("names",), f"give {len(self.centres)} names, one for each centre")

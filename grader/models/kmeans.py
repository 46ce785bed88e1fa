"""k-means clustering, until no sample moves."""

from collections.abc import Iterator
from typing import Annotated

from grader.engine.events import Kind
from grader.engine.forms import Form
from grader.engine.prose import Statement, Table, Text
from grader.engine.tape import Tape
from grader.models.fields import Name, listing, sound
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import clustering, points
from grader.models.parts.arrays import given_vector
from grader.models.parts.choosing import tie_convention
from grader.models.parts.clustering import ASSIGNMENTS, STOPPING, Layout, M
from grader.models.parts.distances import DISTANCES, FARTHEST, distance_convention, wrong_metrics
from grader.models.spec import Flaw
from grader.models.variation import Variation

SKILLS = (DISTANCES, ASSIGNMENTS, Skill("centres", Text("New centres"), 30, core=True), STOPPING)
_CENTRE = Kind("centre", Text("coordinate of a centre"), "centres", state=True)


class KMeansSpec(clustering.ClusteringSpec):
    samples: points.Points
    """The points to cluster. On one axis a point is just a number."""
    centres: Annotated[points.Points, listing(2, points.MAX_CLASSES, "centres")]
    """The initial centres, from 2 to 50."""
    names: list[Name] | None = None
    """The names of the clusters. By default they are 1, 2, …"""

    @property
    def labels(self) -> list[str]:
        return self.names or [str(j) for j in range(1, len(self.centres) + 1)]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from points.size_flaws(
            [
                *points.each_point(self.samples, "samples"),
                *points.each_point(self.centres, "centres"),
            ]
        )
        if self.names is not None and sound(self.names, self.centres):
            yield from points.repeated_names(
                (("names", j), name) for j, name in enumerate(self.names)
            )
            if len(self.names) != len(self.centres):
                yield Flaw(("names",), f"give {len(self.centres)} names, one for each centre")


class KMeans(clustering.Clustering):
    def __init__(self, spec: KMeansSpec) -> None:
        centres = [given_vector(centre, M.numbered(j)) for j, centre in enumerate(spec.centres, 1)]
        super().__init__(spec, centres)
        self.layout = _layout(spec)

    def run(self, tape: Tape) -> None:
        self.cluster(tape, self.layout)


def _layout(spec: KMeansSpec) -> Layout:
    choices = [range(len(spec.centres))] * len(spec.samples)
    return Layout(points.givens_of(spec.samples, "samples"), choices, spec.labels, _CENTRE)


def form(spec: KMeansSpec) -> Form:
    steps, ending = _layout(spec).blocks(spec)
    return Form([steps, ending], steps, clustering.instructions(spec))


def statement(spec: KMeansSpec) -> Statement:
    size, named = len(spec.samples[0]), zip(spec.labels, spec.centres, strict=True)
    rows = [[label, M.numbered(j), *centre] for j, (label, centre) in enumerate(named, 1)]
    return Statement(
        [Text("Group the samples by k-means, starting from the given centres.")],
        [
            points.point_table(spec, Text("Samples"), spec.samples),
            Table(
                Text("Initial centres"),
                [Text("Cluster"), Text("Centre"), *points.axes_of(size)],
                rows,
            ),
        ],
        [
            distance_convention(spec.distance, size, M.numbered("j")),
            *clustering.clustering_conventions(spec),
            tie_convention(spec.ties),
        ],
    )


def wrong_rules(spec: KMeansSpec) -> list[WrongRule]:
    means = clustering.wrong_means(len(spec.samples))
    return [*wrong_metrics(spec.distance), FARTHEST, *means, *clustering.WRONG_ROUNDS]


MODEL = Model(
    name="kmeans",
    title=Text("k-means clustering"),
    area=Area.UNSUPERVISED,
    common_names=("Lloyd's algorithm", "centroid clustering"),
    spec=KMeansSpec,
    skills=SKILLS,
    form=form,
    procedure=KMeans,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(placed=("samples", "centres"), axes=("samples", "centres")),
)

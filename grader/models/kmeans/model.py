"""k-means on its own: its form, procedure, statement and wrong rules."""

from dataclasses import dataclass

from grader.engine.events import Kind
from grader.engine.forms import Form
from grader.engine.prose import Statement, Table, Text
from grader.engine.tape import Tape
from grader.models.kmeans.spec import KMeansSpec
from grader.models.model import Skill, WrongRule
from grader.models.parts.arrays import given_vector
from grader.models.parts.choosing import tie_convention
from grader.models.parts.clustering import rules
from grader.models.parts.clustering.form import ASSIGNMENTS, STOPPING, Layout, M, instructions
from grader.models.parts.clustering.procedure import Clustering
from grader.models.parts.distances import (
    DISTANCES,
    FARTHEST,
    METRICS,
    distance_convention,
    wrong_metrics,
)
from grader.models.parts.points import axes_of, givens_of, point_table

SKILLS = (DISTANCES, ASSIGNMENTS, Skill("centres", Text("New centres"), 30, core=True), STOPPING)
_CENTRE = Kind("centre", Text("coordinate of a centre"), "centres", state=True)


@dataclass(frozen=True, kw_only=True)
class KMeans(Clustering):
    layout: Layout

    def run(self, tape: Tape) -> None:
        self.cluster(tape, self.layout)


def _layout(spec: KMeansSpec) -> Layout:
    choices = [range(len(spec.centres))] * len(spec.samples)
    return Layout(givens_of(spec.samples, "samples"), choices, spec.labels, _CENTRE)


def form(spec: KMeansSpec) -> Form:
    steps, ending = _layout(spec).blocks(spec)
    return Form([steps, ending], steps, instructions(spec))


def procedure(spec: KMeansSpec) -> KMeans:
    centres = [given_vector(centre, M.numbered(j)) for j, centre in enumerate(spec.centres, 1)]
    metric = METRICS[spec.distance]
    return KMeans(spec=spec, layout=_layout(spec), first_centres=centres, metric=metric)


def statement(spec: KMeansSpec) -> Statement:
    size, named = len(spec.samples[0]), zip(spec.labels, spec.centres, strict=True)
    rows = [[label, M.numbered(j), *centre] for j, (label, centre) in enumerate(named, 1)]
    return Statement(
        [Text("Group the samples by k-means, starting from the given centres.")],
        [
            point_table(spec, Text("Samples"), spec.samples),
            Table(Text("Initial centres"), [Text("Cluster"), Text("Centre"), *axes_of(size)], rows),
        ],
        [
            distance_convention(spec.distance, size, M.numbered("j")),
            *rules.clustering_conventions(spec),
            tie_convention(spec.ties),
        ],
    )


def wrong_rules(spec: KMeansSpec) -> list[WrongRule]:
    means = rules.wrong_means(len(spec.samples))
    return [*wrong_metrics(spec.distance), FARTHEST, *means, *rules.WRONG_ROUNDS]

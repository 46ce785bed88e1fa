"""k-means: give each sample to the nearest centre, move each centre to its samples' mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from grader.engine.decisions import NO, Settled, Unchanged
from grader.engine.events import Line
from grader.engine.expressions import Expr, constant, total
from grader.engine.prose import Heading, Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.parts.arrays import Quantities, Rows, record_updates, show_array
from grader.models.parts.clustering.form import STOP, Layout, M
from grader.models.parts.clustering.picture import clusters
from grader.models.parts.clustering.spec import ClusteringSpec
from grader.models.parts.distances import Metric
from grader.models.parts.rounds import stops

NONE_MOVED = Text("No sample changed its cluster.")


def mean(values: Quantities, old: Expr | None = None) -> Expr:
    return total(values) / constant(len(values)) if len(values) > 1 else values[0]


@dataclass(frozen=True, kw_only=True)
class Clustering:
    """A wrong rule replaces one of the fields from `metric` on."""

    spec: ClusteringSpec
    layout: Layout | None
    first_centres: Rows

    metric: Metric
    takes_farthest: bool = False
    # From one coordinate of a cluster's samples, and the centre's old one, to its new one.
    average: Callable[[Quantities, Any], Expr] = mean
    centres_are_stale: bool = False

    def cluster(self, tape: Tape, layout: Layout) -> Rows:
        """Returns the last centres."""
        centres, spec = self.first_centres, self.spec
        before: Sequence[Line] = ()
        for round in tape.rounds(spec.rounds):
            used = self.first_centres if self.centres_are_stale else centres
            assigned = [
                self.assign(tape, layout, round, t, used) for t in range(len(layout.samples))
            ]
            tape.at(round)
            members = _members(layout, assigned)
            moved = self.move(tape, layout, centres, members, _members(layout, before))
            tape.draw(clusters, layout, members, centres, moved)
            stayed = Unchanged(zip(chain(*centres), chain(*moved), strict=True))
            centres = moved
            if spec.rounds is None:
                rule = Unchanged(zip(before, assigned, strict=True)) if before else Settled(NO)
                if [each.outcome for each in before] == [each.outcome for each in assigned]:
                    tape.show(NONE_MOVED)
                if stops(tape, STOP, rule, is_last=round >= spec.max_rounds, also=stayed):
                    break
            before = assigned
        return centres

    def assign(self, tape: Tape, layout: Layout, round: int, t: int, centres: Rows) -> Line:
        tape.at(round, t + 1)
        x, labels = layout.samples[t], layout.cluster.labels
        distances = [
            (labels[j], tape.record(layout.distances[j], self.metric(x, centres[j])))
            for j in layout.choices[t]
        ]
        nearest = Best(distances, self.spec.ties, greatest=self.takes_farthest)
        return tape.choose(layout.cluster, nearest)

    def move(
        self,
        tape: Tape,
        layout: Layout,
        centres: Rows,
        members: Sequence[Sequence[int]],
        members_before: Sequence[Sequence[int]],
    ) -> Rows:
        moved = []
        tape.show(Heading(Text("New centres")))
        for j, (cells, old, own) in enumerate(zip(layout.centres, centres, members, strict=True)):
            numbers = [t + self.spec.first_index for t in own] or Text("none")
            name = layout.cluster.labels[j]
            tape.show(Text("Samples of cluster {name}: {numbers}.", name=name, numbers=numbers))
            new = old
            if own and own != members_before[j]:
                columns = zip(*(layout.samples[t] for t in own), strict=True)
                new = [self.average(*each) for each in zip(columns, old, strict=True)]
            moved.append(record_updates(tape, cells, old, new))
            show_array(tape, M.numbered(j + 1), moved[-1:])
        return moved


def _members(layout: Layout, assigned: Sequence[Line]) -> list[list[int]]:
    members: dict[object, list[int]] = {label: [] for label in layout.cluster.labels}
    for t, line in enumerate(assigned):
        members[line.outcome].append(t)
    return list(members.values())

"""k-means: give each sample to the nearest centre, then move each centre to its samples' mean.

It is a model of its own, and a source of prototypes for the minimum-distance classifier.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import ClassVar

from grader.engine.decisions import NO, Settled, Unchanged
from grader.engine.events import Cell, Kind, Line, Place, Sort
from grader.engine.expressions import Expr, Given, Symbol, constant, total
from grader.engine.forms import Block
from grader.engine.pictures import Group, Plane, Segment
from grader.engine.prose import Heading, Text, Valuer
from grader.engine.ranking import Ties
from grader.engine.tape import Tape
from grader.models.model import Skill, WrongRule
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    flat,
    mean_of,
    record_updates,
    show_array,
    vector_cells,
)
from grader.models.parts.choosing import Chooser
from grader.models.parts.distances import DISTANCE, METRICS, D, MetricName
from grader.models.parts.points import axes_of, counter
from grader.models.parts.rounds import (
    AS_MANY_ROUNDS,
    USUAL_LIMIT,
    Rounds,
    round_axis,
    round_conventions,
    stop_cell,
    stops,
)
from grader.models.spec import Flaw, Spec

M = Symbol("m", key="m")
POINT = Text("Point")
ASSIGNMENTS = Skill("assignments", Text("Assignments"), 20)
STOPPING = Skill("stopping", Text("Stopping"), 5)
STOP = stop_cell(STOPPING.name)

_DISTANCE_WORDS = ("distance", "dist", "odległość", "расстояние", "jarak")
_CLUSTER_WORDS = (
    *("assignment", "assigned to", "assigned cluster", "belongs to", "goes to cluster", "group"),
    *("skupienie", "klaster", "grupa", "кластер", "номер кластера"),
)
_CLUSTER = Kind("assignment", Text("cluster"), ASSIGNMENTS.name, Sort.DECISION)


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


class Layout:
    """`choices` has, for each sample, the positions of the centres that it may join.

    Samples without `names` are known by their numbers.
    """

    def __init__(
        self,
        samples: Sequence[Sequence[Given]],
        choices: Sequence[range],
        labels: Sequence[str],
        centre: Kind,
        names: Sequence[str] = (),
    ) -> None:
        self.samples = samples
        self.choices = choices
        self.names = names
        self.distances = [
            replace(cell, aliases=tuple(f"{word}{j}" for word in _DISTANCE_WORDS))
            for j, cell in enumerate(vector_cells("d", DISTANCE, D, len(labels)), 1)
        ]
        self.cluster = Cell("cluster", _CLUSTER, aliases=_CLUSTER_WORDS, labels=tuple(labels))
        self.centres = self.centre_cells(centre)

    def centre_cells(self, kind: Kind) -> list[list[Cell]]:
        size = len(self.samples[0])
        return [
            vector_cells(f"m{j}", kind, M.numbered(j), size, _centre_names(j, label))
            for j, label in enumerate(self.cluster.labels, 1)
        ]

    def called(self, positions: Sequence[int], first_index: int) -> list[str | int]:
        return [self.names[t] if self.names else t + first_index for t in positions]

    def blocks(self, spec: ClusteringSpec) -> tuple[Block, Block]:
        rounds = round_axis(spec.rounds or spec.max_rounds, open=spec.rounds is None)
        samples = counter(spec, len(self.samples))
        if self.names:
            samples = replace(samples, heading=POINT, names=self.names)
        rows = (rounds, samples)
        return (
            Block(rows, [*self.distances, self.cluster], givens=self.samples, omits=self._omits),
            Block((rounds,), flat(self.centres) + [STOP] * rounds.open),
        )

    @cached_property
    def _positions(self) -> dict[Cell, int]:
        return {cell: position for position, cell in enumerate(self.distances)}

    def _omits(self, place: Place, cell: Cell) -> bool:
        choices = self.choices[int(place[1]) - 1]
        return self._positions.get(cell, choices[0]) not in choices


def _centre_names(number: int, label: str) -> tuple[str, ...]:
    words = ("c", "m", "z", "μ", "centre", "center", "centroid", "środek", "центр", "центроид")
    return tuple(f"{word}{which}" for word in words for which in (number, label))


class Clustering(Chooser):
    def __init__(self, spec: ClusteringSpec, first_centres: Rows) -> None:
        self.spec = spec
        self.first_centres = first_centres
        self.metric = METRICS[spec.distance]
        self.ties = spec.ties

    def cluster(self, tape: Tape, layout: Layout, chosen: Rows = ()) -> Rows:
        """Returns the last centres. A student may have `chosen` the first ones."""
        first, spec = chosen or self.first_centres, self.spec
        centres = first
        before: Sequence[Line] = ()
        for round in tape.rounds(spec.rounds):
            used = self.centres_in_use(first, centres)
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
                    tape.show(Text("No sample changed its cluster."))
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
        return tape.choose(layout.cluster, self.least(distances))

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
            numbers = layout.called(own, self.spec.first_index) or Text("none")
            name = layout.cluster.labels[j]
            tape.show(Text("Samples of cluster {name}: {numbers}.", name=name, numbers=numbers))
            new = old
            if own and own != members_before[j]:
                columns = zip(*(layout.samples[t] for t in own), strict=True)
                new = [self.average(*each) for each in zip(columns, old, strict=True)]
            moved.append(record_updates(tape, cells, old, new))
            show_array(tape, M.numbered(j + 1), moved[-1:])
        return moved

    def centres_in_use(self, first: Rows, newest: Rows) -> Rows:
        return newest

    def average(self, values: Quantities, old: Expr | None = None) -> Expr:
        """One coordinate of a new centre, from that of its samples. The old one plays no part."""
        return mean_of(values)


def _members(layout: Layout, assigned: Sequence[Line]) -> list[list[int]]:
    members: dict[object, list[int]] = {label: [] for label in layout.cluster.labels}
    for t, line in enumerate(assigned):
        members[line.outcome].append(t)
    return list(members.values())


def clusters(
    value: Valuer, layout: Layout, members: Sequence[Sequence[int]], old: Rows, new: Rows
) -> Plane | None:
    size = len(layout.samples[0])
    if size > 2:
        return None
    groups, moves = [], []
    for label, own, *ends in zip(layout.cluster.labels, members, old, new, strict=True):
        start, end = (list(map(value, centre)) for centre in ends)
        points = [list(map(value, layout.samples[t])) for t in own]
        names = [layout.names[t] for t in own if layout.names]
        groups.append(Group(Text("cluster {name}", name=label), points, [end], labels=names))
        moves += [Segment(start, end, "move")] * (start != end)
    caption = Text("The clusters after this round. Crosses are centres, and arrows their moves")
    return Plane(caption, axes_of(size), groups, segments=moves)


def instructions(spec: ClusteringSpec) -> list[Text]:
    centres = Text("Below each table, write the new centres. Unchanged ones may be left out.")
    return [centres.asking("m"), *[AS_MANY_ROUNDS] * (not spec.rounds)]


def clustering_conventions(spec: ClusteringSpec) -> Iterator[Text]:
    yield Text(
        "In each round, first give every sample to its nearest centre. Then move each centre to "
        "the mean of its samples. An empty cluster keeps its centre."
    ).examined(
        Text(
            "Use the batch form of k-means (Lloyd's algorithm). An empty cluster keeps its centre."
        )
    )
    rule = Text("Stop after a round in which no sample changed its cluster. That round counts.")
    yield from round_conventions(spec.rounds, spec.max_rounds, rule)


def wrong_means(samples: int) -> Iterator[WrongRule]:
    yield WrongRule(
        "sum_not_divided",
        "mean",
        Text("the samples were added up, but not divided by their number"),
        {"average": lambda self, values, old=None: total(values)},
    )
    yield WrongRule(
        "divided_by_all",
        "mean",
        Text("the sum was divided by the number of all the samples, not of those in it"),
        {"average": lambda self, values, old=None: total(values) / constant(samples)},
    )


WRONG_ROUNDS = (
    WrongRule(
        "old_centre_counted",
        "mean",
        Text("the old centre was counted in the mean, as if it were a sample"),
        {"average": lambda self, values, old: mean_of([old, *values])},
    ),
    WrongRule(
        "stale_centres",
        "distance",
        Text("the distances were taken to the initial centres instead of the newest ones"),
        {"centres_in_use": lambda self, first, newest: first},
    ),
)

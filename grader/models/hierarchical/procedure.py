"""Agglomerative clustering: merge the two closest clusters, and update the matrix of distances."""

from collections.abc import Sequence
from itertools import combinations, takewhile
from typing import TypeAlias

from grader.engine.decisions import Decision, Grounds, Outcomes, Span
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Given, Symbol, Value, Values, constant, letter
from grader.engine.numbers import TIE
from grader.engine.prose import Shown, Table, Text, Valuer
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.hierarchical.dendrogram import Cluster, dendrogram
from grader.models.hierarchical.linkages import OVER_ALL_PAIRS, Merge, linkages
from grader.models.hierarchical.spec import HierarchicalSpec
from grader.models.parts.arrays import Quantities, mean_of, record_each, vector_cells
from grader.models.parts.choosing import Options
from grader.models.parts.distances import D
from grader.models.parts.listing import chosen_set, open_rows, run_together, strike_out
from grader.models.parts.named_points import Between, Measuring, between, column_cells

# The distance between two clusters, in either order.
Matrix: TypeAlias = dict[tuple[Cluster, Cluster], Expr]

MERGES, CUT = "merges", "cut"
MOST_CLUSTERS_TABULATED = 12
LONGEST_NAME = 24  # of a cluster in a formula, which cannot be broken within a name
S = Symbol("s", key="s")
HEIGHT = Cell(
    "height",
    Kind("height", Text("height"), "heights", least=0),
    Symbol("h", key="h"),
    ("level", "wysokość", "poziom", "высота", "уровень"),
)
_MERGED = Kind("merge", Text("new cluster"), "merges", Sort.DECISION)
_MERGED_WORDS = ("merge", "pair", "cluster", "para", "skupienie", "пара", "кластер")
_CENTROID = Kind("centroid", Text("coordinate of the centroid"), "updates")
_DISTANCE = Kind("linkage", Text("distance to the new cluster"), "updates", least=0)
_SIMILARITY = Kind("linkage", Text("similarity to the new cluster"), "updates", least=0)
_NUMBER = Kind("number_of_clusters", Text("number of clusters"), "clusters", Sort.DECISION)
_MEMBERS = Kind("cluster", Text("members"), "clusters", Sort.DECISION)


class ClosestPair(Best):
    __slots__ = ()

    def grounds(self, values: Values) -> Grounds:
        """The solution shows the whole matrix instead."""
        return ()


class ClustersAtCut(Decision):
    """How many clusters are left when the next merge would lie beyond the cut."""

    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        """Each part is how far one merge lies beyond it."""
        fewest, most = (
            len(list(takewhile(lambda beyond: beyond <= TIE, ends)))
            for ends in ([high for _, high in spans], [low for low, _ in spans])
        )
        return tuple(str(len(spans) + 1 - merges) for merges in range(fewest, most + 1))


class Hierarchical(Measuring):
    def __init__(self, spec: HierarchicalSpec) -> None:
        self.spec = spec
        self.symbol = S if spec.similarities else D
        super().__init__(spec, self.symbol)
        self.linkages = linkages(
            of_similarities=bool(spec.similarities), of_squares=spec.distance == "squared"
        )
        self.linkage = self.linkages[spec.linkage]
        self.takes_the_greatest = bool(spec.similarities)
        self.merged = Cell("merged", _MERGED, None, _MERGED_WORDS, self.labels, is_set=True)
        axes = len(self.coordinates[0]) if spec.linkage == "centroid" else 0
        self.centroid = vector_cells("m", _CENTROID, Symbol("m", key="m"), axes)
        kind = _SIMILARITY if spec.similarities else _DISTANCE
        self.links = column_cells("link", kind, self.symbol, self.labels)
        numbers = tuple(str(number) for number in range(1, spec.count + 1))
        self.number = Cell("clusters", _NUMBER, labels=numbers)
        self.members = Cell("members", _MEMBERS, labels=self.labels, is_set=True)

    def run(self, tape: Tape) -> None:
        spec, of_points = self.spec, self.all_distances(tape)
        centres = self.coordinates or [[]] * spec.count
        clusters = [Cluster([i], centre) for i, centre in enumerate(centres)]
        matrix = {(clusters[i], clusters[j]): d for (i, j), d in of_points.items()}
        partitions, heights = [clusters], []
        for step in range(1, spec.steps + 1):
            tape.at(MERGES, step)
            if len(clusters) > 2 and (step > 1 or spec.samples):
                tape.draw(self.matrix_table, clusters, matrix)
            new = self.merge(tape, clusters, matrix)
            others = [each for each in clusters if each not in new.parts]
            if others:
                self.update(tape, new, others, matrix, of_points)
            clusters = sorted([new, *others], key=lambda each: each.members[0])
            partitions.append(clusters)
            heights += [new.height] if new.height is not None else []
        tape.at(CUT)
        final = self.cut(tape, partitions, heights) if spec.clusters or spec.cut is not None else ()
        tape.at(CUT)
        tape.draw(dendrogram, spec, clusters, final, letter(HEIGHT.symbol))

    def merge(self, tape: Tape, clusters: Sequence[Cluster], matrix: Matrix) -> Cluster:
        pairs = {
            self.names_of([*first.members, *second.members]): (first, second)
            for first, second in combinations(clusters, 2)
        }
        options = [(union, matrix[pair]) for union, pair in pairs.items()]
        written = tape.choose(self.merged, self.closest(options)).outcome
        pair = pairs[_most_like(written, list(pairs))]
        distance = matrix[pair]
        height = tape.record(HEIGHT, distance / 2 if self.spec.height == "half" else distance)
        members = sorted([*pair[0].members, *pair[1].members])
        columns = zip(*(self.coordinates[i] for i in members if self.coordinates), strict=True)
        centre: Quantities = list(map(mean_of, columns))
        if self.centroid and len(clusters) > 2:
            centre = record_each(tape, self.centroid, centre)
        return Cluster(members, centre, pair, height)

    def closest(self, options: Options) -> Best:
        return ClosestPair(options, self.spec.ties, greatest=self.takes_the_greatest)

    def update(
        self, tape: Tape, new: Cluster, others: Sequence[Cluster], matrix: Matrix, points: Between
    ) -> None:
        """A cluster's distance stands under its first point, and its other points repeat it."""
        cluster_of = {i: cluster for cluster in (new, *others) for i in cluster.members}
        for i, cell in enumerate(self.links):
            other = cluster_of[i]
            if other is new:
                tape.repeat(cell, constant(1 if self.spec.similarities else 0))
            elif i != other.members[0]:
                tape.repeat(cell, matrix[new, other])
            else:
                matrix[new, other] = matrix[other, new] = tape.record(
                    cell,
                    self.linkage(self.as_seen_by(other, new, matrix)),
                    also=self.over_all_pairs(new, other, points),
                    name=between(self.symbol, self.name_of(new), self.name_of(other)),
                )

    def as_seen_by(self, other: Cluster, new: Cluster, matrix: Matrix) -> Merge:
        first, second = new.parts
        n1, n2, n3 = (constant(len(each.members)) for each in (first, second, other))
        to_parts = matrix[first, other], matrix[second, other]
        centres = new.centre, other.centre
        return Merge(to_parts, matrix[first, second], (n1, n2, n3), centres, self.metric)

    def over_all_pairs(self, new: Cluster, other: Cluster, points: Between) -> Expr | None:
        gather = OVER_ALL_PAIRS.get(self.linkage)
        return (
            gather([points[i, j] for i in new.members for j in other.members]) if gather else None
        )

    def cut(
        self, tape: Tape, partitions: Sequence[Sequence[Cluster]], heights: Quantities
    ) -> Sequence[Cluster]:
        spec, number = self.spec, self.spec.clusters or 0
        if spec.cut is not None:
            level = Given(spec.cut)
            beyond = (level - each if spec.similarities else each - level for each in heights)
            number = int(str(tape.choose(self.number, ClustersAtCut(tuple(beyond))).outcome))
        clusters = partitions[spec.count - number]
        remaining = [self.names_of(each.members) for each in clusters]
        for _ in tape.rows(clusters, CUT) if spec.clusters else open_rows(tape, (CUT,), remaining):
            strike_out(remaining, chosen_set(tape, self.members, remaining))
        return clusters

    def name_of(self, cluster: Cluster) -> str:
        names = self.names_of(cluster.members)
        whole = run_together(names, self.labels)
        return whole if len(whole) <= LONGEST_NAME or len(names) == 1 else f"{{{names[0]}, …}}"

    def matrix_table(
        self, value: Valuer, clusters: Sequence[Cluster], matrix: Matrix
    ) -> Table | None:
        if len(clusters) > MOST_CLUSTERS_TABULATED:
            return None
        rows = [
            [Shown(value(matrix[own, other])) if j < i else "" for j, other in enumerate(clusters)]
            for i, own in enumerate(clusters)
        ]
        names = list(map(self.name_of, clusters))
        return Table(
            Text("The matrix before this merge"),
            ["", *names[:-1]],
            [[name, *row[:-1]] for name, row in zip(names[1:], rows[1:], strict=True)],
        )


def _most_like(written: Value | None, unions: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    """A miswritten cluster may be no union of two clusters. The work goes on from the nearest."""
    assert isinstance(written, tuple)
    if written in unions:
        return unions[unions.index(written)]
    own = set(written)
    return min(unions, key=lambda union: (len(own - {*union}), len({*union} - own)))

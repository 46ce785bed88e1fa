"""DBSCAN: each point's neighbourhood, the core points, and the clusters that grow from them."""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations
from typing import NamedTuple, TypeAlias

from grader.engine.decisions import NO, YES, Comparison, Decision, Outcomes, Reaches, Settled, Span
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Symbol, Values, constant, total
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.dbscan.picture import clustered_points, marked_matrix
from grader.models.dbscan.spec import DbscanSpec
from grader.models.parts.listing import chosen_set, open_rows
from grader.models.parts.named_points import Measuring

# For each point, the positions of the other points in its neighbourhood.
Neighbours: TypeAlias = Sequence[Set[int]]

POINTS, OTHERS, CLUSTERS = "points", "others", "clusters"
MOST_IN_DOUBT = 8  # points, each of which doubles the number of right answers
COUNT = Cell("count", Kind("count", Text("number of neighbours"), "counts"), Symbol("n", key="n"))
_CORE_WORDS = ("rdzeń", "rdzeniowy", "centralny", "ядро", "основная", "корневая")
_BORDER_WORDS = ("border point", "boundary", "brzegowy", "graniczny", "граничная", "пограничная")
_NOISE_WORDS = ("noise point", "outlier", "szum", "шум", "шумовая", "выброс")
_CORE = Kind("core", Text("core point"), "types", Sort.DECISION)
CORE = Cell("core", _CORE, None, _CORE_WORDS, (YES, NO))
_NEIGHBOURS = Kind("neighbourhood", Text("neighbourhood"), "neighbourhoods", Sort.DECISION)
_NEIGHBOUR_WORDS = ("neighbors", "neighborhood", "sąsiedzi", "соседи")
_BORDER = Kind("border", Text("border points"), "types", Sort.DECISION)
_NOISE = Kind("noise", Text("noise points"), "types", Sort.DECISION)
_MEMBERS = Kind("cluster", Text("members"), "clusters", Sort.DECISION)


class Neighbourhood(Decision):
    """The points within the radius of one. Its own name may be written or left out."""

    __slots__ = ("labels", "lists_itself", "own", "sign")

    def __init__(
        self, procedure: "Dbscan", own: int, distances: Sequence[Expr], radius: Expr
    ) -> None:
        self.parts = (*distances, radius)
        self.labels, self.own = procedure.labels, own
        self.sign, self.lists_itself = procedure.sign, procedure.counts_itself

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        is_near = Comparison(self.parts[0], self.sign, self.parts[-1], YES, NO)
        others = (i for i in range(len(self.labels)) if i != self.own)
        ways = {i: is_near.possible((d, spans[-1])) for i, d in zip(others, spans, strict=False)}
        sure = {i for i, outcomes in ways.items() if NO not in outcomes}
        in_doubt = [i for i, outcomes in ways.items() if len(outcomes) > 1]
        own = [{self.own}, set()] if self.lists_itself else [set(), {self.own}]
        sets = (sorted({*sure, *some, *itself}) for some in _subsets(in_doubt) for itself in own)
        return tuple(tuple(self.labels[i] for i in positions) for positions in sets)

    def tied(self, values: Values) -> Outcomes:
        return ()


class Cluster(NamedTuple):
    core: Set[int]
    border: Set[int]  # some of these may be within the reach of another cluster too


class Dbscan(Measuring):
    def __init__(self, spec: DbscanSpec) -> None:
        super().__init__(spec)
        self.spec = spec
        self.sign = "≤" if spec.boundary == "inside" else "<"
        self.counts_itself = spec.counts_itself
        self.neighbours = Cell("neighbours", _NEIGHBOURS, None, _NEIGHBOUR_WORDS, self.labels, True)
        self.border = Cell("border", _BORDER, None, _BORDER_WORDS, self.labels, is_set=True)
        self.noise = Cell("noise", _NOISE, None, _NOISE_WORDS, self.labels, is_set=True)
        self.members = Cell("members", _MEMBERS, labels=self.labels, is_set=True)

    def run(self, tape: Tape) -> None:
        distances, points = self.all_distances(tape), range(len(self.labels))
        neighbours, core = [], set()
        for i in tape.rows(points, POINTS):
            row = [distances[i, j] for j in points if j != i]
            near = tape.choose(self.neighbours, Neighbourhood(self, i, row, self.spec.radius))
            neighbours.append(set(self.positions_of(near.outcome)) - {i})
            ones = [constant(1)] * (len(neighbours[i]) + self.counts_itself)
            if tape.choose(CORE, self.is_core(tape.record(COUNT, total(ones)))).outcome == YES:
                core.add(i)
        tape.at(OTHERS)
        spreading = self.spreading(core, neighbours)
        reached = {j for i in spreading for j in neighbours[i]} - core
        border = self.written(tape, self.border, reached) - core
        self.written(tape, self.noise, set(points) - core - border)
        clusters = self.list_clusters(tape, list(_clusters(core, spreading, border, neighbours)))
        if self.coordinates and len(self.coordinates[0]) == 2:
            tape.draw(clustered_points, self.spec, clusters, core)
        else:
            tape.draw(marked_matrix, self.spec, distances, neighbours, core)

    def is_core(self, count: Expr) -> Reaches:
        return Reaches(count, constant(self.spec.min_points))

    def spreading(self, core: Set[int], neighbours: Neighbours) -> Set[int]:
        """The points whose neighbours join their cluster."""
        return core

    def written(self, tape: Tape, cell: Cell, points: Set[int]) -> set[int]:
        return set(self.positions_of(tape.choose(cell, Settled(self.names_of(points))).outcome))

    def list_clusters(self, tape: Tape, remaining: list[Cluster]) -> list[Sequence[int]]:
        listed: list[Sequence[int]] = []
        if self.spec.shared_border == "first":
            remaining = list(_without_shared_points(remaining))
        for _ in open_rows(tape, (CLUSTERS,), remaining):
            taken = {i for members in listed for i in members}
            ways = {
                self.names_of(members): cluster
                for cluster in remaining
                for members in self.ways_to_list(tape, cluster, remaining, taken)
            }
            members = chosen_set(tape, self.members, list(ways))
            if members in ways:
                remaining.remove(ways[members])
                listed.append(self.positions_of(members))
        return listed

    def ways_to_list(
        self, tape: Tape, cluster: Cluster, remaining: Sequence[Cluster], taken: Set[int]
    ) -> Iterator[Set[int]]:
        """A border point may be left to a cluster that is still to be listed."""
        own = cluster.border - taken
        shared = own & {i for other in remaining if other is not cluster for i in other.border}
        too_many = Message("too many border points are shared; set shared_border: first")
        tape.require_positive(constant(MOST_IN_DOUBT + 1 - len(shared)), (), too_many)
        for left_out in _subsets(sorted(shared)):
            yield (cluster.core | own) - set(left_out)


def grown(start: Set[int], through: Set[int], neighbours: Neighbours) -> set[int]:
    """All the points that can be reached from these, in steps from the points `through`."""
    found, waiting = set(start), list(start)
    while waiting:
        new = neighbours[waiting.pop()] - found
        found |= new
        waiting += new & through
    return found


def _clusters(
    core: Set[int], spreading: Set[int], border: Set[int], neighbours: Neighbours
) -> Iterator[Cluster]:
    left = set(core)
    while left:
        reached = grown({min(left)}, spreading - (core - left), neighbours)
        yield Cluster(reached & left, reached & border)
        left -= reached


def _without_shared_points(clusters: Sequence[Cluster]) -> Iterator[Cluster]:
    taken: set[int] = set()
    for cluster in clusters:
        yield cluster._replace(border=cluster.border - taken)
        taken |= cluster.border


def _subsets(points: Sequence[int]) -> list[Sequence[int]]:
    """The empty one first. Of too many points, only none and all are tried."""
    if len(points) > MOST_IN_DOUBT:
        return [(), points]
    return [some for size in range(len(points) + 1) for some in combinations(points, size)]

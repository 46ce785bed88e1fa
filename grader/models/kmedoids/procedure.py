"""k-medoids: give each point to the nearest medoid, and look for medoids that cost less."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from grader.engine.decisions import NO, YES, AnyOrder, Grounds, Outcomes, Reaches, Settled, Span
from grader.engine.events import Cell, Kind, Line, Place, Sort
from grader.engine.expressions import Expr, Extreme, Symbol, Value, Values, constant, total
from grader.engine.numbers import TIE
from grader.engine.prose import Heading, Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.kmedoids.picture import clusters
from grader.models.kmedoids.spec import KMedoidsSpec
from grader.models.parts.arrays import Quantities, vector_cells
from grader.models.parts.choosing import Chooser
from grader.models.parts.distances import DISTANCE, D
from grader.models.parts.listing import Members, strike_out
from grader.models.parts.named_points import Between, Measuring
from grader.models.parts.rounds import stop_cell, stops

# The position of each cluster's medoid among the points.
Medoids: TypeAlias = Sequence[int]

START, FINAL = "start", "final"
E, M = Symbol("E", key="E"), Symbol("m", key="m")
STOP = stop_cell("stopping")
COST = Cell("cost", Kind("cost", Text("cost"), "costs", least=0), E, ("koszt", "стоимость"))
CHANGE = Cell("change", Kind("change", Text("change of the cost"), "costs"), Symbol("s", key="s"))
SUM = Cell(
    "sum", Kind("sum", Text("sum of distances in the cluster"), "costs", least=0), CHANGE.symbol
)
KEEP = Cell("keep", Kind("keep", Text("keep"), "medoids", Sort.DECISION), labels=(YES, NO))
_SWAP = Kind("swap", Text("cost after a swap"), "costs", least=0)
_CANDIDATE = Kind("candidate", Text("candidate"), "medoids", Sort.DECISION)
_CLUSTER = Kind("assignment", Text("cluster"), "assignments", Sort.DECISION)
_CLUSTER_WORDS = ("nearest medoid", "skupienie", "кластер")
_MEDOID = Kind("medoid", Text("new medoid"), "medoids", Sort.DECISION)
_MEDOIDS = Kind("medoids", Text("medoids"), "medoids", Sort.DECISION)


class BestSwap(Best):
    """The first option is to swap nothing, and another one must cost less than that."""

    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        (low, high), swaps = spans[0], spans[1:]
        may_stay = all(low <= most + TIE for _, most in swaps)
        pairs = zip(self.labels[1:], swaps, strict=True)
        cheaper = {label for label, (least, _) in pairs if least < high - TIE}
        best = [label for label in super().possible(spans) if label in cheaper]
        return (*self.labels[:1] * may_stay, *best)

    def grounds(self, values: Values) -> Grounds:
        return ()


class Nearest(Best):
    """A cluster, by its number or by the name of its medoid. The key gives the number."""

    __slots__ = ("names",)

    def __init__(self, best: Best, names: Mapping[Value, str]) -> None:
        options = zip(best.labels, best.parts, strict=True)
        super().__init__(options, best.ties, greatest=best.greatest)
        self.names = names

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        numbers = super().possible(spans)
        return (*numbers, *(self.names[each] for each in numbers if each in self.names))

    def tied(self, values: Values) -> Outcomes:
        return tuple(each for each in self.outcomes(values) if each in self.labels)

    def may_turn(self, spans: Sequence[Span]) -> bool:
        return len(super().possible(spans)) > 1

    def position(self, outcome: Value | None) -> int:
        """A student may have named a point that is no medoid, and any cluster then serves."""
        own = (j for j, each in enumerate(self.labels) if outcome in (each, self.names.get(each)))
        return next(own, 0)


class KMedoids(Measuring, Chooser):
    def __init__(self, spec: KMedoidsSpec) -> None:
        super().__init__(spec)
        self.spec, self.ties = spec, spec.ties
        self.initial = spec.positions(spec.medoids)
        self.tries_all_swaps = spec.method == "pam"
        self.numbers = numbers = tuple(str(j) for j in range(1, len(self.initial) + 1))
        # Where the points are numbered too, a number always means the cluster.
        self.names = () if any(map(str.isdecimal, self.labels)) else self.labels
        # With a whole matrix at hand, a distance to a medoid would only be copied.
        measured = len(numbers) if spec.samples and not self.tries_all_swaps else 0
        self.to_medoids = vector_cells("d", DISTANCE, D, measured)
        self.cluster = Cell("cluster", _CLUSTER, None, _CLUSTER_WORDS, (*numbers, *self.names))
        self.swaps = [
            replace(cell, array=None) for cell in vector_cells("swap", _SWAP, E, len(numbers))
        ]
        self.candidate = Cell("candidate", _CANDIDATE, labels=self.labels)
        self.new_medoids = [
            Cell(f"m{j}", _MEDOID, M.numbered(j), (f"medoid{j}",), self.labels) for j in numbers
        ]
        self.medoids = Cell("medoids", _MEDOIDS, labels=self.labels, is_set=True)

    def run(self, tape: Tape) -> None:
        matrix = self.all_distances(tape) if self.tries_all_swaps else self.given_matrix
        if self.spec.trials:
            self.try_given_medoids(tape, matrix)
        else:
            self.improve(tape, matrix)

    def improve(self, tape: Tape, matrix: Between) -> None:
        spec, medoids = self.spec, self.initial
        for round in tape.rounds(spec.rounds):
            members, distances = self.assign(tape, (round,), self.in_use(medoids), matrix)
            tape.at(round)
            tape.show(Heading(Text("Round {number}, the cost", number=round)))
            cost = tape.record(COST, self.cost(distances))
            if self.tries_all_swaps:
                new = self.swap(tape, round, medoids, cost, matrix)
            else:
                new = self.pick_again(tape, round, medoids, members, matrix)
            tape.draw(clusters, self.spec, members, medoids)
            rule, medoids = Settled(YES if new == medoids else NO), new
            if spec.rounds is None and stops(tape, STOP, rule, is_last=round >= spec.max_rounds):
                break

    def try_given_medoids(self, tape: Tape, matrix: Between) -> None:
        best = self.initial
        members, distances = self.assign(tape, (START,), best, matrix)
        tape.at(START)
        least = tape.record(COST, self.cost(distances))
        tape.draw(clusters, self.spec, members, best)
        for number, trial in enumerate(map(self.spec.positions, self.spec.trials or ()), 1):
            members, distances = self.assign(tape, (number,), self.in_use(trial), matrix)
            tape.at(number)
            cost = tape.record(COST, self.cost(distances))
            change = tape.record(CHANGE, cost - least)
            if tape.choose(KEEP, Reaches(change, constant(0), "<")).outcome == YES:
                best, least = trial, cost
            tape.draw(clusters, self.spec, members, trial)
        tape.at(FINAL)
        tape.choose(self.medoids, Settled(self.names_of(best)))

    def in_use(self, newest: Medoids) -> Medoids:
        return newest

    def distance(self, i: int, j: int, matrix: Between) -> Expr:
        if not matrix:
            return self.measured(i, j)
        return constant(0) if i == j else matrix[i, j]

    def assign(
        self, tape: Tape, place: Place, medoids: Medoids, matrix: Between
    ) -> tuple[list[list[int]], Quantities]:
        """Returns the members of each cluster, and each point's distance to its own medoid."""
        members: list[list[int]] = [[] for _ in medoids]
        own = []
        pairs = zip(self.numbers, medoids, strict=True)
        names: dict[Value, str] = {j: self.names[i] for j, i in pairs if self.names}
        for i in tape.rows(range(len(self.labels)), *place):
            row = [self.distance(i, medoid, matrix) for medoid in medoids]
            for j, cell in enumerate(self.to_medoids):
                is_itself = i == medoids[j]
                row[j] = tape.repeat(cell, constant(0)) if is_itself else tape.record(cell, row[j])
            nearest = Nearest(self.least(zip(self.numbers, row, strict=True)), names)
            j = nearest.position(tape.choose(self.cluster, nearest).outcome)
            members[j].append(i)
            own += [row[j]] * (i != medoids[j])
        return members, own

    def cost(self, distances: Quantities) -> Expr:
        return total(distances)

    def pick_again(
        self,
        tape: Tape,
        round: int,
        medoids: Medoids,
        members: Sequence[Sequence[int]],
        matrix: Between,
    ) -> list[int]:
        cluster_of = {i: own for own in members for i in own}
        sums: list[Line] = []
        for i in tape.rows(range(len(self.labels)), round):
            others = [self.distance(i, j, matrix) for j in cluster_of[i] if j != i]
            sums.append(tape.record(SUM, total(others)))
        tape.at(round)
        new = []
        for cell, old, own in zip(self.new_medoids, medoids, members, strict=True):
            # Where any choice is right, the key keeps the old medoid, and so comes to an end.
            ranked = sorted(own, key=lambda i: self.ties == "any" and i != old)
            options = [(self.labels[i], sums[i]) for i in ranked]
            best = self.best_point(options) if own else Settled(self.labels[old])
            new.append(self.labels.index(str(tape.choose(cell, best).outcome)))
        return new

    def best_point(self, sums: Sequence[tuple[str, Expr]]) -> Best:
        return Best(sums, self.ties)

    def swap(
        self, tape: Tape, round: int, medoids: Medoids, cost: Expr, matrix: Between
    ) -> list[int]:
        remaining = [label for i, label in enumerate(self.labels) if i not in medoids]
        costs: dict[tuple[int, int], tuple[Members, Expr]] = {}
        for _ in tape.rows(range(len(remaining)), round):
            name = str(tape.choose(self.candidate, AnyOrder(remaining)).outcome)
            strike_out(remaining, name)
            i = self.labels.index(name)
            for j, cell in enumerate(self.swaps):
                tried = [*medoids[:j], i, *medoids[j + 1 :]]
                costs[i, j] = (
                    self.names_of(set(tried)),
                    tape.record(cell, self.cost_of(tried, matrix)),
                )
        tape.at(round)
        options = [(self.names_of(medoids), cost), *(costs[swap] for swap in sorted(costs))]
        chosen = tape.choose(self.medoids, BestSwap(options, self.ties))
        return _in_the_old_places(medoids, self.positions_of(chosen.outcome))

    def cost_of(self, medoids: Medoids, matrix: Between) -> Expr:
        others = (i for i in range(len(self.labels)) if i not in medoids)
        rows = ([matrix[i, medoid] for medoid in medoids] for i in others)
        return self.cost([Extreme(row, greatest=False) for row in rows])


def _in_the_old_places(old: Medoids, chosen: Sequence[int]) -> list[int]:
    """A new medoid takes the cluster of the one that left. A student may have named too few."""
    new = iter([each for each in chosen if each not in old])
    return [each if each in chosen else next(new, each) for each in old]

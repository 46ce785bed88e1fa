"""k nearest neighbours: every distance, the k least, and their commonest class or their mean."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from typing import NamedTuple, TypeAlias

from grader.engine.expressions import Expr, Given, constant, dot, total
from grader.engine.pictures import Bar, Bars, Group, Plane, Segment
from grader.engine.prose import Text, Valuer
from grader.engine.ranking import Best, BestFew
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.fields import read_number
from grader.models.knn import cells
from grader.models.knn.cells import QUERY, Outcome, Y
from grader.models.knn.features import Measurer, numeric_givens
from grader.models.knn.spec import KnnSpec
from grader.models.parts import points
from grader.models.parts.arrays import Quantities, Rows, mean_of
from grader.models.parts.choosing import Options
from grader.models.parts.ties import WithAllTied

MOST_BARS = 15
WEIGHTINGS: Mapping[str, Callable[[Expr], Expr]] = {
    "inverse": lambda d: 1 / d,
    "inverse_square": lambda d: 1 / d**2,
}
_ON_A_SAMPLE = Message("it lies on a sample, whose weight would divide by 0; change one of the two")


class Neighbour(NamedTuple):
    target: str
    distance: Expr
    weight: Expr


Neighbours: TypeAlias = Sequence[Neighbour]


class Knn(Measurer):
    def __init__(self, spec: KnnSpec) -> None:
        super().__init__(spec)
        self.outcomes = cells.outcomes(spec)
        self.weight_cells = cells.weight_cells(spec)
        self.weighting = WEIGHTINGS.get(spec.weights)

    def run(self, tape: Tape) -> None:
        statistics = self.statistics(tape)
        samples = self.scaled_samples(tape, statistics)
        for case, features in enumerate(self.spec.cases, 1):
            tape.at(case)
            query = self.scaled_point(tape, numeric_givens(features, QUERY), QUERY, statistics)
            rows = tape.rows(zip(samples, self.spec.inputs, strict=True), case)
            distances = [
                tape.record(
                    cells.DISTANCE_CELL, self.distance(x, query, self.mismatches(own, features))
                )
                for x, own in rows
            ]
            tape.at(case)
            chosen = [self.choose(tape, outcome, distances) for outcome in self.outcomes]
            near = set().union(*chosen)
            weights = self.weigh(tape, case, distances, near)
            everyone = list(map(Neighbour, self.spec.targets, distances, weights))
            for outcome, own in zip(self.outcomes, chosen, strict=True):
                neighbours = [everyone[t] for t in own]
                tape.record(outcome.answer, self.predict(tape, outcome, neighbours))
            if len(self.spec.numeric) == self.spec.size <= 2:
                tape.draw(_neighbourhood, self.spec, samples, (case, query), sorted(near))
            elif len(distances) <= MOST_BARS:
                tape.draw(_distance_bars, self.spec, distances, near)

    def choose(self, tape: Tape, outcome: Outcome, distances: Quantities) -> list[int]:
        """The positions of the nearest samples."""
        labels = outcome.neighbours.labels
        nearest = self.nearest(zip(labels, distances, strict=True), outcome.k)
        taken = tape.choose(outcome.neighbours, nearest).outcome
        assert isinstance(taken, tuple)
        return [t for t, label in enumerate(labels) if label in taken]

    def nearest(self, options: Options, k: int) -> BestFew:
        if self.spec.ties == "all":
            return WithAllTied(options, k, "any", greatest=False)
        return BestFew(options, k, self.spec.ties, greatest=False)

    def weigh(self, tape: Tape, case: int, distances: Quantities, near: Set[int]) -> Quantities:
        """A far sample counts for nothing, but a student may also write its weight by the rule."""
        if self.weighting is None:
            return [constant(1)] * len(distances)
        weights, nothing = [], constant(0)
        for t, (cell, distance) in enumerate(zip(self.weight_cells, distances, strict=True)):
            tape.require_positive(distance, ("classify", case - 1), _ON_A_SAMPLE)
            by_rule = self.weighting(distance)
            if t in near:
                weights.append(tape.record(cell, by_rule))
            else:
                weights.append(tape.record(cell, nothing, replaces=nothing, also=by_rule))
        return weights

    def predict(self, tape: Tape, outcome: Outcome, neighbours: Neighbours) -> Expr:
        if self.spec.task == "regression":
            values = [Given(read_number(each.target), Y) for each in neighbours]
            if self.weighting and values:
                return self.weighted_mean([each.weight for each in neighbours], values)
            return mean_of(values or [constant(0)])
        if outcome.votes:
            return self.weighted_vote(tape, outcome, neighbours)
        votes = Counter(each.target for each in neighbours)
        counted = [
            Text("{name}: {value}", name=each, value=votes[each]) for each in self.spec.names
        ]
        tape.show(Text("Votes: {votes}.", votes=counted))
        return self.vote(neighbours, votes)

    def weighted_mean(self, weights: Quantities, values: Quantities) -> Expr:
        return dot(weights, values) / total(weights)

    def weighted_vote(self, tape: Tape, outcome: Outcome, neighbours: Neighbours) -> Best:
        votes = []
        for name, cell in zip(self.spec.names, outcome.votes, strict=True):
            weights = [each.weight for each in neighbours if each.target == name]
            write = tape.record if weights else tape.repeat
            votes.append((name, write(cell, total(weights))))
        return Best(votes, "any", greatest=True)

    def vote(self, neighbours: Neighbours, votes: Counter[str]) -> Best:
        most = max(votes.values(), default=0)
        leading = [(name, distance) for name, distance, _ in neighbours if votes[name] == most]
        if self.spec.vote_ties == "nearest" and len({name for name, _ in leading}) > 1:
            return Best(leading, "any")
        return Best(
            [(name, constant(votes[name])) for name in self.spec.names], "any", greatest=True
        )


def _distance_bars(value: Valuer, spec: KnnSpec, distances: Quantities, near: Set[int]) -> Bars:
    bars = [
        Bar(Text("{name} ({value})", name=t + spec.first_index, value=target), value(d), t in near)
        for t, (target, d) in enumerate(zip(spec.targets, distances, strict=True))
    ]
    return Bars(Text("The distances to the samples. The nearest ones are marked"), bars)


def _neighbourhood(
    value: Valuer, spec: KnnSpec, samples: Rows, case: tuple[int, Quantities], near: Sequence[int]
) -> Plane:
    number, query = case[0], list(map(value, case[1]))
    drawn = [list(map(value, x)) for x in samples]
    labelled = list(zip(drawn, spec.targets, strict=True))
    groups = [Group(name, [x for x, target in labelled if target == name]) for name in spec.names]
    if spec.task == "regression":
        groups = [Group(Text("Samples"), drawn)]
    axes = [x._replace(mark="′" * (spec.scale != "none")) for x in points.axes_of(spec.size)]
    links = [Segment(query, drawn[t]) for t in near]
    caption = Text("The case, joined to its nearest samples")
    return Plane(caption, axes, groups, segments=links, queries=[(number, query)])

"""k nearest neighbours: every distance, the k least, and a vote or a mean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.decisions import Outcomes, Span
from grader.engine.events import Cell
from grader.engine.expressions import Expr, Given, Symbol, constant
from grader.engine.numbers import TIE
from grader.engine.pictures import Group, Plane, Segment
from grader.engine.prose import Text, Valuer
from grader.engine.ranking import Best, BestFew
from grader.engine.tape import Tape
from grader.models.fields import read_number
from grader.models.knn.form import DISTANCE_CELL, Y, answer_cell, inputs, neighbours_cell
from grader.models.knn.spec import KnnSpec
from grader.models.parts.arrays import Quantities, Rows, given_vector
from grader.models.parts.clustering.procedure import mean
from grader.models.parts.distances import METRICS, Metric
from grader.models.parts.points import axes_of

QUERY = Symbol("z", key="z")


class _WithAllTied(BestFew):
    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        ceilings = sorted(high for _, high in spans), sorted(low for low, _ in spans)
        widest, narrowest = (
            tuple(
                label
                for label, span in zip(self.labels, spans, strict=True)
                if span[end] <= ceiling[self.count - 1] + TIE
            )
            for end, ceiling in enumerate(ceilings)
        )
        return (widest, narrowest) if self.count <= len(narrowest) < len(widest) else (widest,)


@dataclass(frozen=True, kw_only=True)
class Knn:
    """A wrong rule replaces one of the fields from `metric` on."""

    spec: KnnSpec
    samples: Rows
    neighbours: Cell
    answer: Cell

    metric: Metric
    takes_farthest: bool = False
    nearest_decides: bool = False

    def run(self, tape: Tape) -> None:
        spec, labels = self.spec, self.neighbours.labels
        for case, point in enumerate(spec.classify, 1):
            query, distances = given_vector(point, QUERY), []
            for t, x in enumerate(self.samples, 1):
                tape.at(case, t)
                distances.append(tape.record(DISTANCE_CELL, self.metric(x, query)))
            tape.at(case)
            taken = tape.choose(self.neighbours, self.nearest(distances)).outcome
            assert isinstance(taken, tuple)
            near = [t for t, label in enumerate(labels) if label in taken]
            tape.record(self.answer, self.predict(tape, near, distances))
            tape.draw(_neighbourhood, spec, case, near)

    def nearest(self, distances: Quantities) -> BestFew:
        spec, options = self.spec, zip(self.neighbours.labels, distances, strict=True)
        if spec.ties == "all" and not self.takes_farthest:
            return _WithAllTied(options, spec.k, "any", greatest=False)
        ties = "first" if spec.ties == "all" else spec.ties
        return BestFew(options, spec.k, ties, greatest=self.takes_farthest)

    def predict(self, tape: Tape, near: Sequence[int], distances: Quantities) -> Expr:
        spec = self.spec
        targets = [spec.samples[t].target for t in near]
        if spec.task == "regression":
            return mean([Given(read_number(each), Y) for each in targets] or [constant(0)])
        votes = Counter(targets)
        counted = [Text("{name}: {value}", name=name, value=votes[name]) for name in spec.names]
        tape.show(Text("Votes: {votes}.", votes=counted))
        most = max(votes.values(), default=0)
        leading = [
            (n, distances[t])
            for n, t in zip(targets, near, strict=True)
            if self.nearest_decides or votes[n] == most
        ]
        is_tied = len({name for name, _ in leading}) > 1
        if is_tied and (self.nearest_decides or spec.vote_ties == "nearest"):
            return Best(leading, "any")
        return Best([(name, constant(votes[name])) for name in spec.names], "any", greatest=True)


def _neighbourhood(value: Valuer, spec: KnnSpec, case: int, near: Sequence[int]) -> Plane | None:
    query = spec.classify[case - 1]
    if len(query) > 2:
        return None
    groups = [Group(name, [s.x for s in spec.samples if s.target == name]) for name in spec.names]
    if spec.task == "regression":
        groups = [Group(Text("Samples"), [sample.x for sample in spec.samples])]
    links = [Segment(query, spec.samples[t].x) for t in near]
    caption = Text("The case, joined to its nearest samples")
    return Plane(caption, axes_of(len(query)), groups, segments=links, queries=[(case, query)])


def procedure(spec: KnnSpec) -> Knn:
    return Knn(
        spec=spec,
        samples=inputs(spec),
        neighbours=neighbours_cell(spec),
        answer=answer_cell(spec),
        metric=METRICS[spec.distance],
    )

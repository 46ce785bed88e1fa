"""k nearest neighbours: every distance, the k least, and a vote or a mean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from grader.engine.events import Cell
from grader.engine.expressions import Expr, Given, Symbol, constant
from grader.engine.prose import Text
from grader.engine.ranking import Best, BestFew
from grader.engine.tape import Tape
from grader.models.fields import read_number
from grader.models.knn.form import DISTANCE_CELL, Y, answer_cell, inputs, neighbours_cell
from grader.models.knn.picture import neighbourhood
from grader.models.knn.spec import KnnSpec
from grader.models.knn.ties import WithAllTied
from grader.models.parts.arrays import Quantities, Rows, given_vector
from grader.models.parts.clustering.procedure import mean
from grader.models.parts.distances import METRICS, Metric

QUERY = Symbol("z", key="z")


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
            tape.draw(neighbourhood, spec, case, near)

    def nearest(self, distances: Quantities) -> BestFew:
        spec, options = self.spec, zip(self.neighbours.labels, distances, strict=True)
        if spec.ties == "all" and not self.takes_farthest:
            return WithAllTied(options, spec.k, "any", greatest=False)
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


def procedure(spec: KnnSpec) -> Knn:
    return Knn(
        spec=spec,
        samples=inputs(spec),
        neighbours=neighbours_cell(spec),
        answer=answer_cell(spec),
        metric=METRICS[spec.distance],
    )

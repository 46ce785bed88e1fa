"""The least ‖x − m‖, or the greatest d(x) = mᵀx − ½·mᵀm."""

from dataclasses import dataclass

from grader.engine.expressions import Expr, Symbol, constant, dot, total
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.minimum_distance.form import W0, Cells, clustering_layout
from grader.models.minimum_distance.picture import decision_regions
from grader.models.minimum_distance.spec import MinimumDistanceSpec
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_vector,
    record_each,
    show_array,
)
from grader.models.parts.boundaries import record_boundaries, written_out
from grader.models.parts.clustering.form import M
from grader.models.parts.clustering.procedure import Clustering
from grader.models.parts.distances import METRICS, D
from grader.models.parts.points import X, givens_of


@dataclass(frozen=True, kw_only=True)
class MinimumDistance(Clustering):
    spec: MinimumDistanceSpec
    cells: Cells

    halves: bool = True
    adds_offset: bool = False
    takes_other_score: bool = False

    def run(self, tape: Tape) -> None:
        spec = self.spec
        known = self.cluster(tape, self.layout) if self.layout else self.first_centres
        rows = [self.prototype(tape, j, m) for j, m in enumerate(known)]
        tape.at("final")
        if spec.has_boundary:
            record_boundaries(tape, self.cells.boundaries, rows)
        for t, x in enumerate(givens_of(spec.classify, "classify"), 1):
            tape.at("classify", t)
            self.classify(tape, x, rows)
        tape.draw(decision_regions, spec, rows)

    def prototype(self, tape: Tape, j: int, m: Quantities) -> Quantities:
        """Its coordinates, which are worked out unless they are known, and last −½·mᵀm."""
        tape.at("prototype", j + 1)
        if not m:
            samples = givens_of(self.spec.classes[self.spec.prototypes[j].owner].samples)
            columns = zip(self.cells.mean, zip(*samples, strict=True), strict=True)
            m = [tape.record(cell, self.average(column, None)) for cell, column in columns]
            show_array(tape, M.numbered(j + 1), [m])
        if not self.spec.uses_discriminants:
            return [*m, self.offset(m)]
        w0 = tape.record(W0, self.offset(m))
        tape.draw(
            written_out, Symbol("d", str(j + 1), D.key, of=(X,)), [*m, w0], self.cells.monomials
        )
        return [*m, w0]

    def offset(self, m: Quantities) -> Expr:
        length = total(each**2 for each in m)
        term = length / constant(2) if self.halves else length
        return term if self.adds_offset else -term

    def classify(self, tape: Tape, x: Quantities, rows: Rows) -> None:
        spec, greatest = self.spec, self.spec.uses_discriminants != self.takes_other_score
        scores = [dot(m, x) + w0 if greatest else self.metric(x, m) for *m, w0 in rows]
        d = record_each(tape, self.cells.scores, scores)
        owners = [spec.classes[each.owner].name for each in spec.prototypes]
        best = Best(
            zip(owners, d, strict=True), spec.ties, greatest=greatest != self.takes_farthest
        )
        tape.record(self.cells.decision, best)


def procedure(spec: MinimumDistanceSpec) -> MinimumDistance:
    numbered = enumerate(spec.prototypes, 1)
    return MinimumDistance(
        spec=spec,
        cells=Cells(spec),
        layout=clustering_layout(spec),
        first_centres=[given_vector(each.start or (), M.numbered(j)) for j, each in numbered],
        metric=METRICS[spec.distance],
    )

"""The scatter matrices, the direction that parts two classes best, and the projections onto it."""

from collections.abc import Sequence
from functools import partial

from grader.engine.decisions import Step
from grader.engine.expressions import Expr, dot, total
from grader.engine.numbers import ONE
from grader.engine.prose import Formula
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.fisher_lda import picture
from grader.models.fisher_lda.form import (
    BETWEEN,
    CRITERION,
    DET,
    HIGHER,
    LENGTH,
    PROJECTED_MEANS,
    PROJECTION,
    SIGN,
    THRESHOLD,
    WITHIN,
    A,
    Cells,
    M,
    S,
    of_class,
)
from grader.models.fisher_lda.spec import FisherSpec
from grader.models.parts import points
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_matrix,
    given_vector,
    mean_of,
    record_each,
    record_symmetric,
    scatter_by_squares,
    show_array,
)
from grader.models.parts.directions import record_direction, unit_vector
from grader.models.parts.matrices import cofactor, determinant
from grader.models.parts.two_classes import class_values

_SAME_MEANS = Message(
    "the two means are equal, so no direction parts the classes; move one of them"
)
_SINGULAR = Message(
    "the within-class scatter is singular or not positive definite; "
    "spread the samples in every direction, or change the matrix"
)


class Fisher:
    def __init__(self, spec: FisherSpec) -> None:
        self.spec = spec
        self.cells = Cells(spec)
        self.samples = [points.givens_of(own.samples) for own in spec.classes]
        self.divisor = spec.divisor

    def run(self, tape: Tape) -> None:
        spec, cells = self.spec, self.cells
        tape.at("means")
        means = [self.mean(tape, k) for k in (0, 1)]
        gap = [a - b for a, b in zip(*means, strict=True)]
        tape.require_positive(total(map(abs, gap)), ("classes",), _SAME_MEANS)
        tape.at("scatter")
        within = self.within(tape, means)
        if spec.between:
            record_symmetric(tape, cells.between, lambda i, j: gap[i] * gap[j], BETWEEN)
        det, inverse = self.invert(tape, within)
        tape.at("final")
        # Dividing by the determinant last loses fewer digits.
        by_cofactors = [
            total(cofactor(within, j, i) * each for j, each in enumerate(gap)) / det
            for i in range(spec.size)
        ]
        entries = self.direction(within, inverse, gap)
        w = record_direction(
            tape, LENGTH, cells.direction, entries, [by_cofactors], any_length=True
        )
        if spec.unit_length:
            w = record_direction(tape, SIGN, cells.unit, unit_vector(w))
        if spec.criterion:
            ratio = dot(w, gap) ** 2 / _quadratic_form(within, w)
            tape.record(CRITERION, ratio, also=_quadratic_form(inverse, gap))
        self.project(tape, w, means)

    def mean(self, tape: Tape, k: int) -> Quantities:
        if given := self.spec.classes[k].mean:
            return given_vector(given, of_class(M, k))
        columns = zip(*self.samples[k], strict=True)
        mean = record_each(tape, self.cells.means[k], map(mean_of, columns))
        show_array(tape, of_class(M, k), [mean])
        return mean

    def within(self, tape: Tape, means: Rows) -> Rows:
        if self.spec.within:
            return given_matrix(self.spec.within, WITHIN)
        first, second = (self.scatter(tape, k, self.centre(k, means)) for k in (0, 1))
        entry = partial(_sum_at, first, second)
        return record_symmetric(tape, self.cells.within, entry, WITHIN)

    def centre(self, k: int, means: Rows) -> Quantities:
        return means[k]

    def scatter(self, tape: Tape, k: int, mean: Quantities) -> Rows:
        if given := self.spec.classes[k].scatter:
            return given_matrix(given, of_class(S, k))
        samples = self.samples[k]
        columns = list(zip(*samples, strict=True))

        def entry(i: int, j: int) -> Expr:
            gaps = ((x[i] - mean[i], x[j] - mean[j]) for x in samples)
            return self.averaged(total(a**2 if i == j else a * b for a, b in gaps), len(samples))

        def shortcut(i: int, j: int) -> Expr:
            scatter = scatter_by_squares(columns[i], columns[j], mean[i], mean[j])
            return self.averaged(scatter, len(samples))

        return record_symmetric(tape, self.cells.scatters[k], entry, of_class(S, k), shortcut)

    def averaged(self, scatter: Expr, count: int) -> Expr:
        return scatter if self.divisor == "none" else scatter / (count - (self.divisor == "n-1"))

    def invert(self, tape: Tape, within: Rows) -> tuple[Expr, Rows]:
        tape.at("inverse")
        path = ("within",) if self.spec.within else ("classes",)
        for size in range(1, len(within) + 1):
            corner = [row[:size] for row in within[:size]]
            tape.require_positive(determinant(corner), path, _SINGULAR)
        det = tape.record(DET, determinant(within))

        def entry(i: int, j: int) -> Expr:
            return self.cofactor(within, j, i) / det

        name = Formula(A, "=", WITHIN._replace(superscript="−1"))
        return det, record_symmetric(tape, self.cells.inverse, entry, name)

    def cofactor(self, matrix: Rows, i: int, j: int) -> Expr:
        return cofactor(matrix, i, j)

    def direction(self, within: Rows, inverse: Rows, gap: Quantities) -> Quantities:
        return [dot(row, gap) for row in inverse]

    def threshold(self, projected: Quantities, counts: Sequence[Expr | int]) -> Expr:
        if self.spec.threshold != "weighted":
            return mean_of(projected)
        weighted = total(mean * count for mean, count in zip(projected, counts, strict=True))
        return weighted / (counts[0] + counts[1])

    def project(self, tape: Tape, w: Quantities, means: Rows) -> None:
        spec, threshold, levels = self.spec, None, None
        if spec.has_threshold:
            projected = record_each(tape, PROJECTED_MEANS, (dot(w, mean) for mean in means))
            counts = list(map(len, self.samples))
            threshold = tape.record(THRESHOLD, self.threshold(projected, counts))
        if spec.classify:
            order = Step(projected[0], (ONE, ONE, -ONE), pivot=projected[1])
            first, second = class_values(spec.names)
            is_first_higher = tape.choose_silently(HIGHER, order).outcome == ONE
            levels = (first, first, second) if is_first_higher else (second, first, first)
        tape.draw(picture.discriminant, spec, w, means, threshold)
        for x in tape.rows(points.givens_of(spec.projected_samples), "sample"):
            tape.record(PROJECTION, dot(w, x))
        for x in tape.rows(points.givens_of(spec.classify, "classify"), "classify"):
            y = tape.record(PROJECTION, dot(w, x))
            assert levels is not None
            tape.record(self.cells.decision, Step(y, levels, pivot=threshold))


def _sum_at(first: Rows, second: Rows, i: int, j: int) -> Expr:
    return first[i][j] + second[i][j]


def _quadratic_form(matrix: Rows, vector: Quantities) -> Expr:
    return dot(vector, [dot(row, vector) for row in matrix])

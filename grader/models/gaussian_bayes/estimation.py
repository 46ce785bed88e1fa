"""Each class's mean and covariance, and the covariance's determinant and inverse."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from grader.engine.expressions import Expr, Given, KeyPath, constant, dot, total
from grader.engine.numbers import Number
from grader.engine.prose import Formula
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.gaussian_bayes.form import DET, INVERSE, VARIANCE, C, Cells, M, of_class
from grader.models.gaussian_bayes.spec import GaussianSpec
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_matrix,
    given_vector,
    record_symmetric,
    scatter_by_squares,
    show_array,
)
from grader.models.parts.matrices import cofactor, determinant
from grader.models.parts.points import givens_of

_SINGULAR = Message(
    "the covariance is singular or not positive definite, so it gives no density; "
    "spread the samples in every direction, or change the matrix"
)


class Spread(NamedTuple):
    """A covariance, ready for use. The identity has no parts, and one axis only its variance."""

    matrix: Rows = ()
    determinant: Expr | None = None
    inverse: Rows = ()

    def entry(self, i: int, j: int) -> Expr:
        """Of the inverse."""
        if self.inverse:
            return self.inverse[i][j]
        return constant(1) / self.matrix[0][0] if self.matrix else constant(int(i == j))

    def solve(self, u: Quantities) -> Quantities:
        """C⁻¹u."""
        if self.inverse:
            return [dot(row, u) for row in self.inverse]
        return [u[0] / self.matrix[0][0]] if self.matrix else u

    def squared_length(self, u: Quantities) -> Expr:
        """uᵀC⁻¹u."""
        if self.inverse:
            return dot(u, self.solve(u))
        return u[0] ** 2 / self.matrix[0][0] if self.matrix else total(each**2 for each in u)

    def squares(self, size: int) -> Quantities:
        """The coefficients of x₁², x₁x₂, … in −½·xᵀC⁻¹x."""
        return [
            -self.entry(i, i) / constant(2) if i == j else -self.entry(i, j)
            for i, j in combinations_with_replacement(range(size), 2)
        ]


class Gaussian(NamedTuple):
    mean: Quantities
    spread: Spread


class Estimator:
    spec: GaussianSpec
    cells: Cells
    lost_degrees: int  # 1 where the divisor is n − 1

    def estimate(self, tape: Tape) -> list[Gaussian]:
        spec, means, matrices, spreads = self.spec, [], [], []
        for k, own in enumerate(spec.classes):
            tape.at("class", k + 1)
            samples = givens_of(own.samples)
            if samples:
                mean = self.mean(tape, k, samples)
            else:
                mean = given_vector(own.mean or (), of_class(M, k))
            means.append(mean)
            if spec.has_own_matrices:
                matrices.append(
                    _given(own.matrix, k) if own.matrix else self.covariance(tape, k, samples, mean)
                )
            if spec.sharing == "per_class":
                spreads.append(self.invert(tape, matrices[-1], k, ("classes", k)))
        if spec.sharing == "shared":
            tape.at("shared")
            common = spec.common_matrix
            matrix = _given(common, None) if common else self.pooled(tape, matrices)
            path = ("covariance",) if isinstance(spec.covariance, list) else ("classes",)
            spreads = [self.invert(tape, matrix, None, path)] * len(means)
        return list(map(Gaussian, means, spreads or [Spread()] * len(means)))

    def mean(self, tape: Tape, k: int, samples: Rows) -> Quantities:
        mean = [
            tape.record(cell, total(column) / constant(len(column)))
            for cell, column in zip(self.cells.mean, zip(*samples, strict=True), strict=True)
        ]
        show_array(tape, of_class(M, k), [mean])
        return mean

    def covariance(self, tape: Tape, k: int, samples: Rows, mean: Quantities) -> Rows:
        divisor = constant(len(samples) - self.lost_degrees)
        columns = list(zip(*samples, strict=True))

        def entry(i: int, j: int) -> Expr:
            scatter = total(
                (x[i] - mean[i]) ** 2 if i == j else (x[i] - mean[i]) * (x[j] - mean[j])
                for x in samples
            )
            return self.averaged(scatter, divisor)

        def shortcut(i: int, j: int) -> Expr:
            return scatter_by_squares(columns[i], columns[j], mean[i], mean[j]) / divisor

        return record_symmetric(tape, self.cells.covariance, entry, of_class(C, k), shortcut)

    def averaged(self, scatter: Expr, divisor: Expr) -> Expr:
        return scatter / divisor

    def pooled(self, tape: Tape, matrices: Sequence[Rows]) -> Rows:
        weights = self.pooling_weights()

        def entry(i: int, j: int) -> Expr:
            if len(set(weights)) == 1:
                return total(matrix[i][j] for matrix in matrices) / constant(len(matrices))
            pairs = zip(weights, matrices, strict=True)
            weighted = total(Given(weight) * matrix[i][j] for weight, matrix in pairs)
            whole = sum(weights[1:], weights[0])
            return weighted if whole == 1 else weighted / Given(whole)

        return record_symmetric(tape, self.cells.covariance, entry, C)

    def pooling_weights(self) -> Sequence[Number]:
        """By the classes' divisors; or, where some covariance is given, by their priors."""
        counts = [len(each.samples or ()) for each in self.spec.classes]
        return [Number(n - self.lost_degrees) for n in counts] if all(counts) else self.spec.priors

    def invert(self, tape: Tape, matrix: Rows, k: int | None, path: KeyPath) -> Spread:
        for size in range(1, len(matrix) + 1):
            corner = [row[:size] for row in matrix[:size]]
            tape.require_positive(determinant(corner), path, _SINGULAR)
        if len(matrix) == 1:
            return Spread(matrix, matrix[0][0])
        det = tape.record(DET, determinant(matrix))

        def entry(i: int, j: int) -> Expr:
            return self.cofactor(matrix, j, i) / det

        name = Formula(of_class(INVERSE, k), "=", C._replace(superscript="−1"))
        return Spread(matrix, det, record_symmetric(tape, self.cells.inverse, entry, name))

    def cofactor(self, matrix: Rows, i: int, j: int) -> Expr:
        return cofactor(matrix, i, j)


def _given(matrix: Sequence[Sequence[Number]], k: int | None) -> Rows:
    if len(matrix) == 1:
        return [[Given(matrix[0][0], of_class(VARIANCE, k))]]
    return given_matrix(matrix, of_class(C, k))

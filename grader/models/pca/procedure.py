"""The covariance matrix, its eigenvalues and eigenvectors, and the scores of each point."""

from typing import Any

from grader.engine.expressions import SIGN, SQRT, Call, Expr, dot, letter, product, total
from grader.engine.freedom import OneOf
from grader.engine.numbers import Number
from grader.engine.prose import Formula, Text
from grader.engine.tape import Tape
from grader.errors import Message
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
)
from grader.models.parts.directions import record_direction, unit_vector
from grader.models.parts.matrices import determinant, minor
from grader.models.pca import picture
from grader.models.pca.eigen import CubicRoot, UsableSolutions, solutions
from grader.models.pca.form import LAMBDA, C, Cells, M, VectorCells
from grader.models.pca.spec import PcaSpec

# Eigenvalues count as equal if they differ by less than this part of their sum.
_LEAST_GAP = Number(1, 10**6)
_NO_SPREAD = Message("a feature that does not vary cannot be standardised; change its numbers")
_NO_VARIANCE = Message("there is no variance to share out; change the numbers")
_NEGATIVE = Message(
    "it has a negative eigenvalue, so it is no covariance matrix; change its numbers"
)
_EQUAL = Message(
    "two eigenvalues are equal, so their eigenvectors may have any direction; "
    "change the numbers, or set eigenvectors: kept and keep only the components before them"
)


class Pca:
    def __init__(self, spec: PcaSpec) -> None:
        self.spec = spec
        self.cells = Cells(spec)
        self.samples = points.givens_of(spec.rows)
        self.lost_degrees = int(spec.divisor == "n-1")
        self.centres_scores = spec.scores_from == "centred"

    def run(self, tape: Tape) -> None:
        spec = self.spec
        mean, deviation = self.moments(tape)
        centred = [
            record_each(tape, self.cells.centred, self.centred(x, mean, deviation))
            for x in tape.rows(self.samples, "centred")
        ]
        if spec.covariance:
            matrix: Rows = given_matrix(spec.covariance, C)
        else:
            matrix = self.covariance(tape, centred, mean)
        eigenvalues = self.eigenvalues(tape, matrix)
        vectors = self.eigenvectors(tape, matrix, eigenvalues)
        shown = centred if spec.standardise else self.samples
        tape.draw(picture.components, spec, shown, mean, eigenvalues, vectors)
        kept = self.kept(vectors)
        for x, own in tape.rows(zip(self.samples, centred, strict=True) if kept else (), "score"):
            self.project(tape, own if self.centres_scores else x, kept, mean, deviation)
        for x in tape.rows(points.givens_of(spec.project), "project"):
            point = self.centred(x, mean, deviation) if self.centres_scores else x
            self.project(tape, point, kept, mean, deviation)

    def moments(self, tape: Tape) -> tuple[Quantities, Quantities]:
        """The mean and the standard deviations. Each is empty if the exercise has none."""
        if not self.samples:
            return given_vector(self.spec.mean or (), M), ()
        tape.at("mean")
        columns = list(zip(*self.samples, strict=True))
        mean = record_each(tape, self.cells.mean, map(mean_of, columns))
        if not self.spec.standardise:
            return mean, ()
        squares = [total((x - m) ** 2 for x in own) for own, m in zip(columns, mean, strict=True)]
        for each in squares:
            tape.require_positive(each, self.spec.source, _NO_SPREAD)
        deviations = (Call(SQRT, self.averaged(each)) for each in squares)
        return mean, record_each(tape, self.cells.deviation, deviations)

    def centred(self, x: Quantities, mean: Quantities, deviation: Quantities) -> Quantities:
        gaps = [a - m for a, m in zip(x, mean, strict=True)] if mean else x
        return [gap / s for gap, s in zip(gaps, deviation, strict=True)] if deviation else gaps

    def averaged(self, scatter: Expr) -> Expr:
        return scatter / (len(self.samples) - self.lost_degrees)

    def covariance(self, tape: Tape, centred: Rows, mean: Quantities) -> Rows:
        tape.at("covariance")
        columns = list(zip(*self.samples, strict=True))

        def entry(i: int, j: int) -> Expr:
            return self.averaged(total(d[i] ** 2 if i == j else d[i] * d[j] for d in centred))

        def shortcut(i: int, j: int) -> Expr:
            return self.averaged(scatter_by_squares(columns[i], columns[j], mean[i], mean[j]))

        also = None if self.spec.standardise else shortcut
        return record_symmetric(tape, self.cells.covariance, entry, C, also)

    def eigenvalues(self, tape: Tape, matrix: Rows) -> Quantities:
        """From the greatest down, each with its share of their sum."""
        tape.at("values")
        cells, size, source = self.cells, len(matrix), self.spec.source
        formulas = [total(matrix[i][i] for i in range(size)), determinant(matrix)]
        if size > 2:
            formulas.insert(1, total(determinant(minor(matrix, i, i)) for i in range(size)))
        coefficients = record_each(tape, cells.coefficients, formulas)
        trace = coefficients[0]
        tape.require_positive(trace, source, _NO_VARIANCE)
        tape.show(Text("Find the roots of {polynomial}.", polynomial=_polynomial(coefficients)))
        found: list[Expr] = []
        for rank, cell in enumerate(cells.eigenvalues):
            formula, *others = self.roots(matrix, coefficients, rank)
            if len(found) == size - 1:
                others += [trace - total(found), coefficients[-1] / product(*found)]
            found.append(tape.record(cell, formula, also=OneOf(tuple(others))))
        tape.require_positive(found[-1] + trace * _LEAST_GAP, source, _NEGATIVE)
        for k in range(min(self.spec.vector_count, size - 1)):
            tape.require_positive(found[k] - found[k + 1] - trace * _LEAST_GAP, source, _EQUAL)
        shares: list[Expr] = []
        for cell, own in zip(cells.shares, found, strict=True):
            rest = [1 - total(shares)] * (len(shares) == size - 1)
            shares.append(tape.record(cell, own / total(found), also=OneOf((own / trace, *rest))))
        return found

    def roots(self, matrix: Rows, coefficients: Quantities, rank: int) -> Quantities:
        """The formulas for a root of the characteristic equation, counted from the greatest."""
        if len(matrix) > 2:
            return [CubicRoot(coefficients, rank)]
        (a, b), (c, d), (trace, det) = *matrix, coefficients
        ways = ((trace, trace**2 - 4 * det), (a + d, (a - d) ** 2 + 4 * b * c))
        return [
            (both - Call(SQRT, discriminant) if rank else both + Call(SQRT, discriminant)) / 2
            for both, discriminant in ways
        ]

    def eigenvectors(self, tape: Tape, matrix: Rows, eigenvalues: Quantities) -> Rows:
        tape.at("vectors")
        vectors: list[Quantities] = []
        for cells, eigenvalue in zip(self.cells.vectors, eigenvalues, strict=False):
            first, *others = self.solutions(tape, cells, matrix, eigenvalue)
            tape.show(Text("Solve {equation}.", equation=_eigenvector_equation(cells, eigenvalue)))
            solution = record_each(tape, cells.solution, first)
            also = [self.normalised(each) for each in others]
            if vectors and len(matrix) == 2:  # the second is at right angles to the first
                also.append(self.at_right_angles(vectors[0], solution))
            unit = self.normalised(solution)
            vectors.append(record_direction(tape, cells.sign, cells.unit, unit, also))
        return vectors

    def solutions(self, tape: Tape, cells: VectorCells, matrix: Rows, eigenvalue: Expr) -> Rows:
        """Those that the rows of (C − λI)·u = 0 give, all pointing the same way."""
        ways = solutions(matrix, eigenvalue)
        usable: Any = tape.choose_silently(cells.rows, UsableSolutions(ways)).outcome
        return [[each if n > 0 else -each for each in ways[int(abs(n)) - 1]] for n in usable]

    def at_right_angles(self, unit: Quantities, along: Quantities) -> Quantities:
        turned = [unit[1], -unit[0]]
        return [each * Call(SIGN, dot(turned, along)) for each in turned]

    def normalised(self, vector: Quantities) -> Quantities:
        return unit_vector(vector)

    def kept(self, vectors: Rows) -> Rows:
        return vectors[: self.spec.components]

    def project(
        self, tape: Tape, point: Quantities, kept: Rows, mean: Quantities, deviation: Quantities
    ) -> None:
        scores = record_each(tape, self.cells.scores, (dot(point, vector) for vector in kept))
        for j, cell in enumerate(self.cells.rebuilt):
            along = dot(scores, [vector[j] for vector in kept])
            along = deviation[j] * along if deviation else along
            tape.record(cell, mean[j] + along if mean and self.centres_scores else along)


def _eigenvector_equation(cells: VectorCells, eigenvalue: Expr) -> Formula:
    unknown = letter(cells.unknown)
    return Formula(letter(C) * unknown, "=", eigenvalue * unknown)


def _polynomial(coefficients: Quantities) -> Formula:
    """The characteristic one: λ² − tr(C)·λ + det(C), or its like of the third degree."""
    unknown, degree = letter(LAMBDA), len(coefficients)
    polynomial = unknown**degree
    for rank, coefficient in enumerate(coefficients, 1):
        power = degree - rank
        term = coefficient * (unknown**power if power > 1 else unknown) if power else coefficient
        polynomial = polynomial - term if rank % 2 else polynomial + term
    return Formula(polynomial)

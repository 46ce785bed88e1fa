"""The algebra of a covariance matrix, written as it is worked on paper."""

from itertools import combinations_with_replacement
from typing import NamedTuple

from grader.engine.expressions import Expr, constant, dot, total
from grader.models.parts.arrays import Quantities, Rows


def determinant(rows: Rows) -> Expr:
    if len(rows) == 1:
        return rows[0][0]
    terms = (entry * determinant(minor(rows, 0, j)) for j, entry in enumerate(rows[0]))
    return total(-term if j % 2 else term for j, term in enumerate(terms))


def minor(rows: Rows, i: int, j: int) -> Rows:
    return [[*row[:j], *row[j + 1 :]] for row in (*rows[:i], *rows[i + 1 :])]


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

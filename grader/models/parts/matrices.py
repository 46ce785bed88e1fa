"""Determinants and cofactors of small matrices, as they are expanded by hand."""

from grader.engine.expressions import Expr, constant, total
from grader.models.parts.arrays import Rows


def determinant(rows: Rows) -> Expr:
    """By the first row. That of a matrix with no rows is 1."""
    if len(rows) < 2:
        return rows[0][0] if rows else constant(1)
    terms = (entry * determinant(minor(rows, 0, j)) for j, entry in enumerate(rows[0]))
    return total(-term if j % 2 else term for j, term in enumerate(terms))


def minor(rows: Rows, i: int, j: int) -> Rows:
    """The matrix without row i and column j."""
    return [[*row[:j], *row[j + 1 :]] for row in (*rows[:i], *rows[i + 1 :])]


def cofactor(rows: Rows, i: int, j: int) -> Expr:
    unsigned = determinant(minor(rows, i, j))
    return -unsigned if (i + j) % 2 else unsigned

"""What the eigenvalues and eigenvectors of a small symmetric matrix need beyond arithmetic."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product

from grader.engine.decisions import Decision, Outcomes, Span
from grader.engine.expressions import Expr
from grader.engine.numbers import TIE, Number, bounded, sign
from grader.models.parts.arrays import Quantities, Rows, flat

_NEWTON_STEPS = 3
# A solution that is this many times shorter than the longest is mostly rounding error.
_TOO_SHORT = 20


class CubicRoot(Decision):
    """A root of λ³ − a·λ² + b·λ − c, counted from the greatest. By hand it is found by trial."""

    __slots__ = ("rank",)

    def __init__(self, coefficients: Quantities, rank: int) -> None:
        self.parts = tuple(coefficients)
        self.rank = rank

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        corners = dict.fromkeys(product(*spans))
        return tuple(_roots(*corner)[self.rank] for corner in corners)


@lru_cache(maxsize=256)
def _roots(a: Number, b: Number, c: Number) -> Sequence[Number]:
    """By Viète's formula. Where rounding has made two roots complex, they are taken as equal."""
    centre = a / 3
    radius = math.sqrt(max(0.0, float(centre * centre - b / 3)))
    height = (2 * centre**3 - b * centre + c) / 2
    angle = math.acos(max(-1, min(1, float(height) / radius**3))) if radius else 0
    offsets = (2 * radius * math.cos((angle + math.tau * k) / 3) for k in range(3))
    return sorted((_refined(centre + Number(each), a, b, c) for each in offsets), reverse=True)


def _refined(root: Number, a: Number, b: Number, c: Number) -> Number:
    """Exact if it is a fraction, and else with all the digits that the engine keeps."""

    def cubic(x: Number) -> Number:
        return ((x - a) * x + b) * x - c

    scale = math.lcm(*(int(each.denominator) for each in (a, b, c)))
    if not cubic(fraction := Number(round(root * scale), scale)):
        return fraction if abs(fraction - root) < abs(a) / 10**6 else root
    for _ in range(_NEWTON_STEPS):
        slope = (3 * root - 2 * a) * root + b
        if abs(slope) <= a * a / 10**6:  # a double root, where the method would jump away
            break
        root = bounded(root - cubic(root) / slope)
    return root


def solutions(matrix: Rows, eigenvalue: Expr) -> list[Quantities]:
    """The vectors u that one row of (C − λI)·u = 0 gives, or in three dimensions two rows."""
    if len(matrix) == 2:
        (a, b), (c, d) = matrix
        return [[b, eigenvalue - a], [eigenvalue - d, c]]
    rows = [
        [entry - eigenvalue if i == j else entry for j, entry in enumerate(row)]
        for i, row in enumerate(matrix)
    ]
    return [
        [u[i] * v[j] - u[j] * v[i] for i, j in ((1, 2), (2, 0), (0, 1))]
        for u, v in combinations(rows, 2)
    ]


class UsableSolutions(Decision):
    """Which of some parallel vectors are not nearly 0, and whether each must be turned round.

    The outcome has their numbers, from 1. A number is negative if the vector's first entry that
    is not 0 is negative.
    """

    __slots__ = ("size",)

    def __init__(self, vectors: Rows) -> None:
        self.parts = tuple(flat(vectors))
        self.size = len(vectors[0])

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        entries = [(low + high) / 2 for low, high in spans]
        vectors = [entries[i : i + self.size] for i in range(0, len(entries), self.size)]
        longest = max(map(abs, entries))
        usable = {
            number: vector
            for number, vector in enumerate(vectors, 1)
            if max(map(abs, vector)) * _TOO_SHORT >= longest
        }
        first = next(iter(usable.values()))
        lead = next((i for i, entry in enumerate(first) if abs(entry) > longest * TIE * 10**10), 0)
        turn = sign(first[lead]) or 1

        def agrees(vector: Sequence[Number]) -> bool:
            return turn * sum(a * b for a, b in zip(first, vector, strict=True)) >= 0

        return (tuple(Number(n if agrees(vector) else -n) for n, vector in usable.items()),)

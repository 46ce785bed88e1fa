"""Linear equations that a student may solve in any way, so that only the solution is written."""

from collections.abc import Sequence
from functools import lru_cache

from grader.engine.decisions import Decision, Outcomes, Span
from grader.engine.numbers import ONE, ZERO, Number, UndefinedError, bounded
from grader.errors import Message
from grader.models.parts.arrays import Quantities, Rows, flat

# Numbers that come from exp have 128 bits, so a pivot that should be 0 may be this large.
_LEAST_PIVOT = Number(1, 10**24)


def solved(matrix: Sequence[Sequence[Number]], right: Sequence[Number]) -> list[Number]:
    """Raises UndefinedError unless there is exactly one solution."""
    return [row[0] for row in _eliminated(matrix, [[each] for each in right])]


def _eliminated(
    matrix: Sequence[Sequence[Number]], right: Sequence[Sequence[Number]]
) -> list[list[Number]]:
    """The Gauss-Jordan method, for several right sides at once."""
    rows, size = [[*a, *b] for a, b in zip(matrix, right, strict=True)], len(matrix)
    for j in range(size):
        best = max(range(j, size), key=lambda i: abs(rows[i][j]))
        rows[j], rows[best] = rows[best], rows[j]
        if abs(pivot := rows[j][j]) < _LEAST_PIVOT:
            raise UndefinedError(Message("the equations have no single solution"))
        rows[j] = own = [bounded(each / pivot) for each in rows[j]]
        for i, row in enumerate(rows):
            if i != j and (factor := row[j]):
                rows[i] = [a - factor * b for a, b in zip(row, own, strict=True)]
    return [list(map(bounded, row[size:])) for row in rows]


class Unknown(Decision):
    """One entry of the solution of A·x = b."""

    __slots__ = ("position", "size")

    def __init__(self, matrix: Rows, right: Quantities, position: int) -> None:
        self.parts = (*flat(matrix), *right)
        self.size = len(right)
        self.position = position

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        return tuple(dict.fromkeys(_ranges(tuple(spans), self.size)[self.position]))


@lru_cache(maxsize=64)  # each unknown of a system asks for the same
def _ranges(spans: Sequence[Span], size: int) -> list[Span]:
    """Rounded coefficients change little, so their effect is taken to the first order."""
    middles = _in_rows([(low + high) / 2 for low, high in spans], size)
    solution = solved(middles[:-1], middles[-1])
    if all(low == high for low, high in spans):
        return [(each, each) for each in solution]
    *errors, right_errors = _in_rows([(high - low) / 2 for low, high in spans], size)
    residuals = [_sized(row, solution) + own for row, own in zip(errors, right_errors, strict=True)]
    identity = [[ONE if i == j else ZERO for j in range(size)] for i in range(size)]
    reaches = (_sized(row, residuals) for row in _eliminated(middles[:-1], identity))
    return [(x - reach, x + reach) for x, reach in zip(solution, reaches, strict=True)]


def _in_rows(entries: Sequence[Number], size: int) -> list[Sequence[Number]]:
    return [entries[start : start + size] for start in range(0, len(entries), size)]


def _sized(first: Sequence[Number], second: Sequence[Number]) -> Number:
    """The dot product of their absolute values."""
    return sum((abs(a * b) for a, b in zip(first, second, strict=True)), ZERO)

"""Weights for a solution to show, where students are to find their own."""

from collections.abc import Sequence

from grader.engine.numbers import ZERO, Number

MOST_PRODUCTS = 200_000


def separating(points: Sequence[Sequence[Number]], high: Sequence[bool]) -> list[Number] | None:
    """Weights, then a bias, that put just the `high` points above zero: by the perceptron rule."""
    signed = [
        [x if up else -x for x in (*p, Number(1))] for p, up in zip(points, high, strict=True)
    ]
    w = [ZERO] * len(signed[0])
    for _ in range(max(1, MOST_PRODUCTS // (len(signed) * len(w)))):
        before = w
        for point in signed:
            if sum(a * b for a, b in zip(w, point, strict=True)) <= 0:
                w = [a + b for a, b in zip(w, point, strict=True)]
        if w is before:
            return w
    return None

"""Picks, among thousands of candidate variants at once, those with a clear trend and round means.

This is a mere sieve: the procedure itself then checks what passes.
"""

from collections.abc import Callable
from typing import Any

from grader.engine.expressions import KeyPath
from grader.models.least_squares.spec import LeastSquaresSpec

ENOUGH = 4  # candidates, which are those with the clearest trend
_NOT_ZERO = 1e-9


def promising(spec: LeastSquaresSpec, column: Callable[[KeyPath, Any], Any], rounds: int) -> Any:
    """`column` gives a value of the spec in every candidate, and in the example first."""
    import numpy as np

    if not (spec.is_a_line and spec.x and spec.y):
        return None
    x = np.array([column(("x", t, 0), each) for t, (each,) in enumerate(spec.x)])
    y = np.array([column(("y", t), each) for t, each in enumerate(spec.y)])
    x_mean, y_mean = x.mean(axis=0), y.mean(axis=0)
    dx, dy = x - x_mean, y - y_mean
    sxx, syy = ((each**2).sum(axis=0) + _NOT_ZERO**2 for each in (dx, dy))
    sxy = (dx * dy).sum(axis=0)
    is_fair = _different_values(x) >= _different_values(x)[0]
    means = [x_mean, y_mean] if spec.method_in_force == "deviations" else []
    for values in (*means, sxy / sxx):
        is_fair &= _is_as_round(values, spec.precision.digits)
    r_squared = sxy**2 / (sxx * syy)
    own = r_squared[0]
    is_fair &= r_squared < max(own + _NOT_ZERO, 1 - _NOT_ZERO)  # an exact fit saves work
    clearest = np.sort(r_squared * is_fair)[-ENOUGH]
    return is_fair & (r_squared >= np.clip(clearest, own / 2, own))


def _different_values(x: Any) -> Any:
    """How many each candidate has, less one."""
    ordered = x.copy()
    ordered.sort(axis=0)
    return (ordered[1:] > ordered[:-1]).sum(axis=0)


def _is_as_round(values: Any, most_places: int) -> Any:
    """Whether each has no more decimal places than the first."""
    for places in range(most_places + 1):
        is_round = abs(values - values.round(places)) < _NOT_ZERO
        if is_round[0]:
            return is_round
    return True

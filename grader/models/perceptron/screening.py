"""Picks, among thousands of candidate variants at once, those that train as the example does.

Only about one in 300 does. This is a mere sieve: the procedure itself then checks what passes.
"""

from collections.abc import Callable
from typing import Any

from grader.engine.expressions import KeyPath
from grader.models.perceptron.spec import OutputsSpec

_NOT_ZERO = 1e-9


def promising(spec: OutputsSpec, column: Callable[[KeyPath, Any], Any], epochs: int) -> Any:
    """`column` gives a value of the spec in every candidate, and in the example first."""
    import numpy as np

    if spec.has_several_outputs:
        return None
    if not isinstance(spec.weights, list) or spec.mode == "batch" or spec.restarts:
        return None
    w = [column(("weights", i), each) for i, each in enumerate(spec.weights)]
    offset = -1 if spec.threshold is not None else 1
    given = spec.threshold if offset < 0 else spec.bias
    if isinstance(given, str):
        return None
    b = offset * column(("threshold" if offset < 0 else "bias",), given or 0)
    is_doubled = spec.rule_in_force == "error" and spec.activation == "bipolar"
    rate, edge = float(spec.learning_rate) * (1 + is_doubled), float(spec.dead_zone or 0)
    samples = [
        (
            [column(("samples", t, "x", i), each) for i, each in enumerate(spec.samples[t].x)],
            1.0 if spec.samples[t].target == 1 else -1.0,
        )
        for t in spec.sequence
    ]
    updates = last = np.zeros_like(b)
    is_on_edge = np.zeros_like(b, bool)
    for epoch in range(1, epochs + 2):  # one more shows whether the last one settled it
        before = updates
        for x, side in samples:
            margin = side * sum((each * own for each, own in zip(x, w, strict=True)), b)
            is_wrong = margin < edge + _NOT_ZERO
            is_on_edge |= abs(abs(margin) - edge) < _NOT_ZERO
            step = rate * side * is_wrong
            w = [own + step * each for each, own in zip(x, w, strict=True)]
            b = b + step if given is not None and spec.train_bias else b
            updates = updates + is_wrong
        last = np.where(updates > before, epoch, last)
    return (updates == updates[0]) & (last == last[0]) & ~is_on_edge

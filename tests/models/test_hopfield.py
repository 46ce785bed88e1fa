"""The Hopfield network, against numpy."""

import numpy as np

from tests.models.checks import Solved, seeds


def random_spec(draw, scale):
    units, low, mode = (
        15 if scale > 1 else 5,
        draw.of(0, -1),
        draw.of("asynchronous", "synchronous"),
    )
    probe, *patterns = ([draw.of(1, low) for _ in range(units)] for _ in range(3))
    return {
        "patterns": patterns,
        "probe": [low, *probe[1:]],
        "mode": mode,
        "order": None if mode == "synchronous" else draw.rng.sample(range(1, units + 1), units),
        "diagonal": draw.of("zero", "kept"),
        "at_zero": draw.of("keep", "high", "low"),
        "external_input": draw.of(False, True),
        "max_rounds": 4,
    }


@seeds
def test_hopfield(seed):
    key = Solved("hopfield", seed)
    spec, probe = key.spec, np.array(key.spec["probe"])
    patterns, low = np.where(np.array(spec["patterns"]) > 0, 1, -1), probe[0]
    w = patterns.T @ patterns - np.eye(len(probe)) * len(patterns) * (spec["diagonal"] == "zero")
    key.expect("weights.w{}_{}", w)
    y = probe.copy()
    for _ in range(spec["max_rounds"]):
        before = y.copy()
        for i in np.array(spec.get("order", range(1, len(y) + 1))) - 1:
            s = w[i] @ (y if "order" in spec else before) + probe[i] * spec["external_input"]
            y[i] = (
                1
                if s > 0
                else low
                if s < 0
                else {"keep": y[i], "high": 1, "low": low}[spec["at_zero"]]
            )
    key.expect("final.state{}", y)

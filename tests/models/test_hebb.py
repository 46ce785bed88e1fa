"""Hebb's rule, against numpy."""

import numpy as np

from tests.models.checks import Solved, seeds
from tests.models.references import (
    ACTIVATIONS,
)


def random_spec(draw, scale):
    size, taught = draw.whole(1, 3), draw.of(False, True)
    points = draw.points(4 * scale, size)
    return {
        "samples": [{"x": x} | ({"target": draw.of(1, -1)} if taught else {}) for x in points],
        "weights": draw.point(size),
        "bias": draw.whole(-2, 2),
        "learning_rate": draw.of(1, 0.5),
        "activation": draw.of("bipolar", "unipolar", "tanh"),
    }


@seeds
def test_hebb(seed):
    key = Solved("hebb", seed)
    w = np.r_[key.spec["weights"], key.spec["bias"]].astype(float)
    for t, sample in enumerate(key.spec["samples"], 1):
        x = np.r_[sample["x"], 1]
        key.expect(f"1.{t}.y", y := ACTIVATIONS[key.spec["activation"]](w @ x))
        w += key.spec["learning_rate"] * sample.get("target", y) * x
    key.expect("final.w{}", w[:-1])
    key.expect("final.b", w[-1])

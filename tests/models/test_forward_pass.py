"""The forward pass, against numpy and SciPy."""

import numpy as np
import pytest

from tests.models.checks import Solved
from tests.models.drawn import SMOOTH
from tests.models.references import (
    ACTIVATIONS,
    forward,
    parameters,
)

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [
    {
        "model": "forward_pass",
        "activation": "unipolar",
        "weights": "student",
        "samples": [{"x": [0], "target": 0}, {"x": [1], "target": 1}],
    },
    {
        "model": "forward_pass",
        "activations": ["linear", "unipolar", "sigmoid"],
        "weights": [1, -2],
        "bias": 0.5,
        "samples": [[3, 1], [1, 1]],
    },
]


def random_spec(draw, scale):
    return draw.of(*[random_layers] * 4, random_activations)(draw, scale)


def random_activations(draw, scale):
    return {
        "samples": draw.points(3 * scale, 3, 3),
        "weights": draw.tenths(3),
        "bias": 0.25,
        "activations": [draw.of(*SMOOTH), draw.of("unipolar", "bipolar", "tanh")],
    }


def random_layers(draw, scale):
    sizes = [draw.whole(1, 3) for _ in range(draw.whole(2, 4))]
    layers = draw.layers(sizes, [*SMOOTH, "unipolar", "bipolar"])
    if sizes[-1] > 1 and draw.of(False, True):
        layers[-1] |= {"activation": "softmax", "slope": draw.of(1, 2)}
    return {"samples": draw.points(3 * scale, sizes[0], 3), "layers": layers}


@pytest.mark.parametrize("seed", range(30))
def test_forward_pass(seed):
    key = Solved("forward_pass", seed)
    (expect_layers if "layers" in key.spec else expect_activations)(key)


def expect_activations(key):
    spec = key.spec
    s = np.dot(spec["samples"], spec["weights"]) + spec["bias"]
    key.expect("sample.{}.s", s)
    key.expect("sample.{}.y{}", np.transpose([ACTIVATIONS[f](s) for f in spec["activations"]]))


def expect_layers(key):
    layers = key.spec["layers"]
    is_alone = len(layers) == 1 == len(layers[0]["weights"])
    for t, x in enumerate(key.spec["samples"], 1):
        for n, (s, y) in enumerate(zip(*forward(layers, parameters(layers), x), strict=True), 1):
            unit = "" if is_alone else f"{n}_{{}}"
            key.expect(f"sample.{t}.s{unit}", s)
            if layers[n - 1]["activation"] != "linear":
                key.expect(f"sample.{t}.y{unit}", y)

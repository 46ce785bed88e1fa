"""Backpropagation, against numerical gradients."""

import numpy as np

from tests.models.checks import Solved, seeds
from tests.models.drawn import SMOOTH, bundled_spec
from tests.models.references import (
    forward,
    parameters,
    slope_of,
)

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [
    bundled_spec("backprop/logistic") | {"layers": [{"weights": [[1, 2]], "slope": 2}]}
]


def random_spec(draw, scale):
    sizes = [2, *(draw.whole(1, 3) for _ in range(draw.whole(1, 3)))]
    layers, loss = draw.layers(sizes, SMOOTH), draw.of("half_squared", "squared", "cross_entropy")
    if loss == "cross_entropy":
        layers[-1]["activation"] = draw.of("sigmoid", "softmax")
    if layers[0]["activation"] != "linear":
        layers[0]["slope"] = draw.of(1, 2)
    targets = ([int(j == on % sizes[-1]) for j in range(sizes[-1])] for on in range(2 * scale))
    return {
        "samples": [{"x": draw.point(2, 2), "target": target} for target in targets],
        "layers": layers,
        "loss": loss,
        "rule": draw.of("gradient", "delta"),
        "learning_rate": draw.of(0.1, 0.5),
        "train_bias": draw.of(True, False),
        "decimals": 4,
    }


def loss_of(spec, y, d):
    if spec["loss"] != "cross_entropy":
        return ((d - y) ** 2).sum() / (1 if spec["loss"] == "squared" else 2)
    is_softmax = spec["layers"][-1]["activation"] == "softmax"
    return -(d @ np.log(y)) - (0 if is_softmax else (1 - d) @ np.log(1 - y))


@seeds
def test_backprop(seed):
    key = Solved("backprop", seed)
    spec, layers = key.spec, key.spec["layers"]
    matrices = parameters(layers)
    for t, sample in enumerate(spec["samples"], 1):

        def loss(sample=sample):
            y = forward(layers, matrices, sample["x"])[1][-1]
            return loss_of(spec, y, np.array(sample["target"]))

        key.expect(f"1.{t}.loss", loss())
        sums = forward(layers, matrices, sample["x"])[0]
        if any(
            each["activation"] == "relu" and abs(s).min() < 1e-5
            for each, s in zip(layers, sums, strict=True)
        ):
            return  # at a kink there is no derivative to compare with
        gradients = [slope_of(loss, matrix) for matrix in matrices]
        for n, (matrix, gradient) in enumerate(zip(matrices, gradients, strict=True), 1):
            unit, weight = (
                ("", "{1}") if len(layers) == 1 == len(matrix) else (f"{n}_{{}}", f"{n}_{{}}_{{}}")
            )
            if spec["rule"] == "gradient":
                key.expect(f"1.{t}.g{weight}", gradient[:, :-1])
            gradient[:, -1] *= spec["train_bias"]
            matrix -= spec["learning_rate"] * gradient
            key.expect(f"1.{t}.w{weight}", matrix[:, :-1])
            key.expect(f"1.{t}.b{unit}", matrix[:, -1])

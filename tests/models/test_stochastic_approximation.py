"""Stochastic approximation, against numerical gradients."""

import numpy as np
from sklearn.preprocessing import PolynomialFeatures

from tests.models.checks import Solved, seeds
from tests.models.drawn import bundled_spec
from tests.models.references import (
    slope_of,
)

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [bundled_spec("stochastic_approximation/line") | {"weight_gains": [1, 2]}]


def random_spec(draw, scale):
    size, features = draw.whole(1, 2), draw.of("linear", "quadratic")
    count = size if features == "linear" else size * (size + 3) // 2
    return {
        "samples": [{"x": x, "target": draw.whole(-4, 4)} for x in draw.points(2 * scale, size, 2)],
        "weights": draw.tenths(count),
        "bias": 0.5,
        "features": features,
        "gain": draw.of("0.2/t", "0.5/(t+1)", 0.1),
        "weight_gains": draw.of(None, [draw.of(0.5, 1) for _ in range(count + 1)]),
        "loss": draw.of("half_squared", "squared", "absolute"),
        "epochs": 2,
    }


@seeds
def test_stochastic_approximation(seed):
    key = Solved("stochastic_approximation", seed)
    spec, w = key.spec, np.r_[key.spec["weights"], 0.5]
    losses = {"half_squared": lambda e: e**2 / 2, "squared": lambda e: e**2, "absolute": abs}
    for n, sample in enumerate(spec["samples"] * 2, 1):
        x = sample["x"]
        squares = PolynomialFeatures((2, 2), include_bias=False).fit_transform([x])[0]
        phi = np.r_[squares if spec["features"] == "quadratic" else [], x, 1]
        gain = {"0.2/t": 0.2 / n, "0.5/(t+1)": 0.5 / (n + 1), 0.1: 0.1}[spec["gain"]]
        slope = slope_of(
            lambda d=sample["target"], phi=phi, w=w: losses[spec["loss"]](w @ phi - d), w
        )
        slope = slope.round(3) if spec["loss"] == "absolute" else slope  # 0 at the kink
        w -= gain * np.array(spec.get("weight_gains", 1)) * slope
    key.expect("final.w{}", w[:-1])
    key.expect("final.b", w[-1])

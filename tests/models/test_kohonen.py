"""The Kohonen map, against numpy."""

import numpy as np
import pytest
from scipy.stats import norm

from tests.models.checks import Solved


def random_spec(draw, scale):
    topology = draw.of(
        {"topology": "line"}, {"topology": "ring"}, {"topology": "grid", "columns": 2}
    )
    step = {"radius": draw.of([0], [1], [1, 0]), "neighbour_factor": draw.of(1, 0.5)}
    gaussian = {"neighbourhood": "gaussian", "sigma": draw.of([1], [2, 1], [1.5, 0.8])}
    return (
        topology
        | draw.of(step, step, gaussian)
        | {
            "samples": draw.points(2 * scale, 2),
            "weights": draw.points(draw.of(2, 4, 6), 2),
            "learning_rate": draw.of(0.5, 0.3),
            "decay": draw.of(1, 0.5),
            "winner": draw.of("distance", "dot_product"),
            "epochs": 2,
        }
    )


@pytest.mark.parametrize("seed", range(30))
def test_kohonen(seed):
    key = Solved("kohonen", seed)
    spec, w = key.spec, np.array(key.spec["weights"], float)
    units, diagonal = np.arange(len(w)), np.hypot if "sigma" in spec else np.maximum
    for epoch in (1, 2):
        rate = spec["learning_rate"] * spec["decay"] ** (epoch - 1)
        size = spec.get("radius", spec.get("sigma"))[1 - epoch]
        for t, x in enumerate(spec["samples"], 1):
            merit = w @ x if spec["winner"] == "dot_product" else -((w - x) ** 2).sum(1)
            winner = int(key[f"{epoch}.{t}.winner"]) - 1
            assert merit[winner] > merit.max() - 1e-9
            steps = {
                "line": abs(units - winner),
                "ring": np.minimum((units - winner) % len(w), (winner - units) % len(w)),
                "grid": diagonal(abs(units // 2 - winner // 2), abs(units % 2 - winner % 2)),
            }[spec["topology"]]
            if "sigma" in spec:
                pull = norm(0, size).pdf(steps) / norm(0, size).pdf(0)
                key.expect(f"{epoch}.{t}.h{{}}", pull)
            else:
                pull = np.where(steps == 0, 1, (steps <= size) * spec["neighbour_factor"])
            w += rate * pull[:, None] * (x - w)
            key.expect(f"{epoch}.{t}.w{{}}_{{}}", w)

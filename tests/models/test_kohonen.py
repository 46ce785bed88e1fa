"""The Kohonen map, against numpy."""

import numpy as np

from tests.models.checks import Solved, seeds


def random_spec(draw, scale):
    topology = draw.of(
        {"topology": "line"}, {"topology": "ring"}, {"topology": "grid", "columns": 2}
    )
    return topology | {
        "samples": draw.points(2 * scale, 2),
        "weights": draw.points(draw.of(2, 4, 6), 2),
        "learning_rate": draw.of(0.5, 0.3),
        "decay": draw.of(1, 0.5),
        "radius": draw.of([0], [1], [1, 0]),
        "neighbour_factor": draw.of(1, 0.5),
        "winner": draw.of("distance", "dot_product"),
        "epochs": 2,
    }


@seeds
def test_kohonen(seed):
    key = Solved("kohonen", seed)
    spec, w = key.spec, np.array(key.spec["weights"], float)
    units = np.arange(len(w))
    for epoch in (1, 2):
        rate, radius = (
            spec["learning_rate"] * spec["decay"] ** (epoch - 1),
            spec["radius"][1 - epoch],
        )
        for t, x in enumerate(spec["samples"], 1):
            merit = w @ x if spec["winner"] == "dot_product" else -((w - x) ** 2).sum(1)
            winner = int(key[f"{epoch}.{t}.winner"]) - 1
            assert merit[winner] > merit.max() - 1e-9
            steps = {
                "line": abs(units - winner),
                "ring": np.minimum((units - winner) % len(w), (winner - units) % len(w)),
                "grid": np.maximum(abs(units // 2 - winner // 2), abs(units % 2 - winner % 2)),
            }[spec["topology"]]
            pull = np.where(steps == 0, 1, (steps <= radius) * spec["neighbour_factor"])
            w += rate * pull[:, None] * (x - w)
            key.expect(f"{epoch}.{t}.w{{}}_{{}}", w)

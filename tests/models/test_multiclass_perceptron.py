"""The perceptron with several classes, against numpy."""

import numpy as np

from tests.models.checks import Solved, seeds


def random_spec(draw, scale):
    return {
        "samples": [{"x": x, "target": draw.whole(1, 3)} for x in draw.points(3 * scale, 2)],
        "weights": draw.points(3, 2, 3),
        "bias": draw.of(None, draw.point(3, 2)),
        "punish": draw.of("rivals", "winner"),
        "learning_rate": draw.of(1, 0.5),
        "epochs": 2,
    }


@seeds
def test_multiclass_perceptron(seed):
    key = Solved("multiclass_perceptron", seed)
    spec = key.spec
    w = np.c_[spec["weights"], spec.get("bias", [0] * 3)].astype(float)
    for sample in spec["samples"] * 2:
        x, true = np.r_[sample["x"], "bias" in spec], sample["target"] - 1
        d = w @ x
        rivals = [k for k in range(3) if k != true and d[k] >= d[true]]
        rivals = sorted(rivals, key=lambda k: -d[k])[: 1 if spec["punish"] == "winner" else 3]
        w[rivals] -= spec["learning_rate"] * x
        w[true] += spec["learning_rate"] * x * bool(rivals)
    key.expect("final.w{}_{}", w[:, :-1])

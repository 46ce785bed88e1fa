"""k nearest neighbours, against scikit-learn."""

import numpy as np
from sklearn.neighbors import NearestNeighbors

from tests.models.checks import Solved, best, seeds
from tests.models.references import (
    METRICS,
    distances,
)


def random_spec(draw, scale):
    task = draw.of("classification", "regression")
    targets = range(1, 30) if task == "regression" else "ABC"
    return {
        "samples": [{"x": x, "target": draw.of(*targets)} for x in draw.points(7 * scale, 2, 9)],
        "classify": draw.points(2, 2, 9),
        "k": draw.whole(1, 4),
        "task": task,
        "distance": draw.of(*METRICS),
        "ties": draw.of("any", "first", "last", "all"),
        "vote_ties": draw.of("any", "nearest"),
    }


@seeds
def test_knn(seed):
    key = Solved("knn", seed)
    spec, k = key.spec, key.spec["k"]
    x, targets = ([sample[name] for sample in spec["samples"]] for name in ("x", "target"))
    key.expect("{}.{}.d", d := distances(spec["classify"], x, spec))
    index = NearestNeighbors(
        n_neighbors=k, metric=METRICS[spec["distance"]], algorithm="brute"
    ).fit(x)
    for case, nearest in enumerate(index.kneighbors(spec["classify"])[0], 1):
        own, row = [int(label) - 1 for label in key[f"{case}.neighbours"]], d[case - 1]
        within = list(np.flatnonzero(row < nearest[-1] + 1e-9))
        preferred = sorted(
            within, key=lambda t: (round(row[t], 9), -t if spec["ties"] == "last" else t)
        )
        assert own == (within if spec["ties"] == "all" else sorted(preferred[:k]))
        taken = [targets[t] for t in own]
        if spec["task"] == "regression":
            key.expect(f"{case}.prediction", np.mean(taken))
            continue
        closeness = -1e-3 * row[own] * (spec["vote_ties"] == "nearest")
        assert key[f"{case}.class"] in best(
            [taken.count(each) for each in taken] + closeness, taken
        )

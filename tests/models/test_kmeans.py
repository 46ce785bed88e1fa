"""k-means, against scikit-learn."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

from tests.models.checks import Solved, best, number, seeds
from tests.models.references import (
    METRICS,
    distances,
)
from tests.sheets import exercise, values


def random_spec(draw, scale):
    size = draw.whole(1, 3)
    return {
        "samples": draw.points(7 * scale, size, 9),
        "centres": draw.points(draw.whole(2, 3), size, 9),
        "distance": draw.of(*METRICS),
        "ties": draw.of("any", "first"),
    }


@seeds
def test_kmeans_round_by_round(seed):
    key = Solved("kmeans", seed)
    x, centres = np.array(key.spec["samples"]), np.array(key.spec["centres"], float)
    before = None
    for round in range(1, 21):
        key.expect(f"{round}.{{}}.d{{}}", d := distances(x, centres, key.spec))
        own = np.array([int(key[f"{round}.{t + 1}.cluster"]) - 1 for t in range(len(x))])
        assert list(own) == [best(-row, range(len(row)))[0] for row in d]
        for j in set(own):
            centres[j] = x[own == j].mean(0)
        key.expect(f"{round}.m{{}}_{{}}", centres)
        assert (key[f"{round}.stop"] == "yes") == (list(own) == before)
        if list(own) == before:
            break
        before = list(own)


@seeds
def test_kmeans_ends_where_scikit_learn_does(seed):
    x = np.random.default_rng(seed).integers(-999, 999, (30, 2)) / 100
    key = values(exercise({"model": "kmeans", "samples": x.tolist(), "centres": x[:3].tolist()}))
    ours = [number(value) for id, value in key.items() if ".m" in id][-6:]
    assert ours == pytest.approx(
        KMeans(3, init=x[:3], n_init=1, tol=0).fit(x).cluster_centers_.ravel()
    )

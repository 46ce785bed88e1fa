"""The minimum-distance classifier, against scikit-learn."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

import grader
from tests.models.checks import Solved, best, number, seeds
from tests.models.references import (
    METRICS,
    distances,
)
from tests.sheets import values


def random_spec(draw, scale):
    size, source = draw.whole(1, 3), draw.of("prototypes", "samples")
    count = 3 * scale if source == "samples" else draw.whole(1, 2)
    return {
        "classes": [
            {"name": name, source: draw.points(count, size)} for name in draw.of("AB", "ABC")
        ],
        "classify": draw.points(2 * scale, size),
    } | draw.of({"rule": "discriminant"}, {"distance": draw.of(*METRICS)})


@seeds
def test_minimum_distance(seed):
    key = Solved("minimum_distance", seed)
    spec, x = key.spec, np.array(key.spec["classify"])
    owned = [
        (own["name"], m)
        for own in spec["classes"]
        for m in own.get("prototypes") or [np.mean(own["samples"], 0)]
    ]
    names, m = zip(*owned, strict=True)
    d = distances(x, m, spec)
    key.expect("classify.{}.d{}", ((x**2).sum(1)[:, None] - d**2) / 2 if "rule" in spec else d)
    for t, row in enumerate(d, 1):
        assert key[f"classify.{t}.class"] in best(-row, names)
    if "final.boundary" in key.values:
        *normal, offset = map(number, key["final.boundary"])
        assert [*normal, np.mean(m, 0) @ normal + offset] == pytest.approx([*np.subtract(*m), 0])


def test_prototypes_from_kmeans_are_each_classs_own():
    spec = grader.load("minimum_distance/clusters")
    ours = [number(value) for id, value in values(spec).items() if ".m" in id][-8:]
    theirs = [
        KMeans(2, init=np.array(own.centres, float), n_init=1).fit(np.array(own.samples, float))
        for own in spec.spec.classes
    ]
    assert ours == pytest.approx(np.ravel([each.cluster_centers_ for each in theirs]))

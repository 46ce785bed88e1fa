"""k-means, against scikit-learn."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

import grader
from tests.models.checks import Solved, best, number, seeds
from tests.models.drawn import bundled_spec
from tests.models.references import (
    METRICS,
    distances,
)
from tests.sheets import exercise, key, marked, values

OWN_CHOICE = bundled_spec("kmeans/line") | {"centres": "student", "k": 2}
# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [OWN_CHOICE]


def random_spec(draw, scale):
    size = draw.whole(1, 3)
    samples, k = draw.points(7 * scale, size, 9), draw.whole(2, 3)
    named = {f"P{t}": point for t, point in enumerate(samples, 1)}
    start = draw.of(
        {"samples": samples, "centres": draw.points(k, size, 9)},
        {"samples": samples, "centres": draw.points(k, size, 9)},
        {"samples": named, "centres": ["P5", "P2", "P7"][:k]},
        {"samples": draw.of(samples, named), "centres": "student", "k": k},
    )
    return start | {
        "distance": draw.of(*METRICS),
        "ties": draw.of("any", "first"),
    }


@seeds
def test_kmeans_round_by_round(seed):
    key = Solved("kmeans", seed)
    samples, centres = key.spec["samples"], key.spec["centres"]
    x = np.array(list(samples.values()) if isinstance(samples, dict) else samples)
    if centres == "student":
        centres = list(dict.fromkeys(map(tuple, x)))[: key.spec["k"]]
        key.expect("start.m{}_{}", centres)
    centres = np.array(
        [samples[each] if isinstance(each, str) else each for each in centres], float
    )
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


def test_work_is_marked_from_the_students_own_centres():
    own, start = exercise(OWN_CHOICE), {"start.m1_1": "15", "start.m2_1": "10"}
    work = key(exercise(bundled_spec("kmeans/line"), centres=[15, 10]))
    result = grader.grade(own, start | work)
    assert (result.score, result.status) == (1, "graded")
    assert marked(grader.grade(own, start | work | {"1.1.d1": "13"}), "wrong") == ["1.1.d1"]
    assert grader.grade(own, work).status == "review"


def test_a_variants_centres_are_still_the_named_samples():
    example = exercise(bundled_spec("kmeans/named"), variants={"seed": "a"})
    variant = grader.variant(example, "s01")
    assert variant.spec.samples != example.spec.samples
    assert [values(variant)[id] for id in ("1.1.d1", "1.3.d2")] == ["0", "0"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"centres": ["P1", "P9"]}, "no sample is called 'P9'"),
        ({"samples": [1, 2, 3]}, "name the samples"),
        ({"samples": {"1": [1, 2], "P1": [1, 2], "P3": [0, 0]}}, "with a letter"),
        ({"samples": {"P1": [1, 2], "P2": [1], "P3": [0, 0]}}, "samples, P2: its length is 1"),
        ({"centres": "student"}, "as in k: 2"),
        ({"centres": "student", "k": 9}, "not so many"),
        ({"k": 3}, "there are 2 centres"),
    ],
)
def test_faulty_names_and_counts_are_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(bundled_spec("kmeans/named"), **changes)

"""Hierarchical clustering, against SciPy and against published examples."""

from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, squareform

import grader
from tests.models.checks import Solved, number, seeds
from tests.models.point_specs import EIGHT_POINTS, matrix_of, positions, random_points, rows_of
from tests.published.printed import entries, faults
from tests.sheets import exercise, key as answers_of, marked, values

LINKAGES = ("single", "complete", "average", "weighted", "centroid", "ward")
SIMILARITIES = {"model": "hierarchical", "similarities": [[0.9], [0.1, 0.7], [0.65, 0.6, 0.4]]}
FURTHER_SPECS = [
    SIMILARITIES,
    {"model": "hierarchical", "samples": [[1, 1], [2, 3], [6, 3], [8, 8]], "linkage": "centroid"},
]


def random_spec(draw, scale):
    count = 5 if scale == 1 else 14
    ending = draw.of({}, {"clusters": draw.whole(2, 3)}, {"cut": draw.whole(2, 6)})
    settings = {"linkage": draw.of(*LINKAGES), "ties": draw.of("any", "first", "last")}
    return random_points(draw, count) | settings | ending | {"height": draw.of(None, None, "half")}


def between_clusters(spec, first, second):
    """By each linkage's definition. Each point of a cluster has a weight, which a merge halves."""
    d, name = matrix_of(spec), spec["linkage"]
    a, b = list(first), list(second)
    block = d[np.ix_(a, b)]
    if name == "weighted":
        return np.array([*first.values()]) @ block @ np.array([*second.values()])
    if name == "centroid":
        means = [np.mean([spec["samples"][i] for i in own], axis=0) for own in (a, b)]
        return matrix_of(spec | {"samples": means})[0, 1]
    if name == "ward":
        squares = d if spec.get("distance") == "squared" else d**2
        scatter = [squares[np.ix_(own, own)].sum() / len(own) for own in (a + b, a, b)]
        growth = scatter[0] - scatter[1] - scatter[2]
        return growth if spec.get("distance") == "squared" else np.sqrt(growth)
    return {"single": np.min, "complete": np.max, "average": np.mean}[name](block)


@pytest.mark.parametrize("seed", range(40))
def test_each_merge_follows_the_definition_of_its_linkage(seed):
    key = Solved("hierarchical", seed)
    spec, count = key.spec, len(matrix_of(key.spec))
    clusters, partitions, heights = [{i: 1} for i in range(count)], [], []
    for step in range(1, count):
        partitions.append(sorted(map(sorted, clusters)))
        merged = positions(key, f"merges.{step}.merged")
        first, second = (each for each in clusters if each.keys() <= set(merged))
        least = min(between_clusters(spec, *pair) for pair in combinations(clusters, 2))
        assert between_clusters(spec, first, second) == pytest.approx(least)
        heights.append(least / 2 if spec.get("height") else least)
        new = {i: weight / 2 for i, weight in (first | second).items()}
        clusters = [each for each in clusters if each not in (first, second)]
        for other in clusters:
            for i in other:
                key.expect(f"merges.{step}.link{i + 1}", between_clusters(spec, new, other))
        clusters.append(new)
    partitions.append([list(range(count))])
    key.expect("merges.{}.height", heights)
    listed = [positions(key, id) for id in rows_of(key, "cut.{}.members")]
    if "cut" in spec:
        below = next((n for n, h in enumerate(heights) if h > spec["cut"] + 1e-9), count - 1)
        assert (listed, key["cut.clusters"]) == (partitions[below], str(count - below))
    elif "clusters" in spec:
        assert listed == partitions[count - spec["clusters"]]


@seeds
def test_the_heights_are_scipys(seed):
    samples, name = np.random.default_rng(seed).integers(0, 10_000, (7, 2)), LINKAGES[seed % 6]
    key = values(exercise({"model": "hierarchical", "samples": samples.tolist(), "linkage": name}))
    heights = [number(key[f"merges.{step}.height"]) for step in range(1, 7)]
    assert heights == pytest.approx(linkage(samples, name)[:, 2])


@pytest.mark.parametrize("name", LINKAGES[:4])
def test_similarities_merge_as_their_distances_do(name):
    key = values(exercise(SIMILARITIES, linkage=name, cut=0.62))
    heights = 1 - linkage(1 - np.array([0.9, 0.1, 0.65, 0.7, 0.6, 0.4]), name)[:, 2]
    assert [number(key[f"merges.{step}.height"]) for step in (1, 2, 3)] == pytest.approx(heights)
    assert key["cut.clusters"] == str(4 - sum(heights >= 0.62))


@pytest.mark.parametrize(
    "rows",
    [[[0], [2, 0], [6, 5, 0]], [[2], [6, 5]], [[0, 2, 6], [0, 5], [0]], [[2, 6], [5]]],
)
def test_either_triangle_stands_for_the_matrix(rows):
    spec = exercise({"model": "hierarchical", "distances": rows}).spec
    assert np.array(spec.distances, float).tolist() == squareform([2, 6, 5]).tolist()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "the points are missing"),
        ({"distances": [[0, 1, 2], [1, 0, 3], [2, 4, 0]]}, "mirror image"),
        ({"distances": [[1, 2], [3, 4], [5, 6]]}, "neither a square nor a triangle"),
        ({"distances": [[1], [2, "x"]]}, "not a number"),
        ({"distances": [[1], [2, 3]], "linkage": "centroid"}, "needs coordinates"),
        ({"samples": [1, 2, 4], "names": ["a", "A", "b"]}, "used twice"),
        ({"samples": [1, 2, 4], "clusters": 3}, "at most 2"),
        ({"samples": [1, 2, 4, 8], "clusters": 2, "merges": 1}, "take 2 merges"),
    ],
)
def test_a_bad_spec_is_explained(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise({"model": "hierarchical"} | keys)


def test_a_tie_taken_the_other_way_is_followed():
    spec = {"model": "hierarchical", "samples": [0, 2, 4, 9], "linkage": "complete", "clusters": 3}
    answers = answers_of(exercise(spec, ties="last"))
    assert answers["merges.1.merged"] == ["B", "C"]
    answers |= {"merges.1.merged": "CB", "merges.2.merged": "((B, C), A)"}
    answers |= {"cut.1.members": "D", "cut.2.members": "a", "cut.3.members": "{C, B}"}
    result = grader.grade(exercise(spec), answers)
    assert (result.score, result.status) == (1, "graded")
    assert "merges.1.merged" in marked(grader.grade(exercise(spec, ties="first"), answers), "wrong")


def test_one_value_for_each_other_cluster_is_enough():
    towns = grader.load("hierarchical/towns")
    own = {e.id: e.value for e in towns.key.events if e.asked and e.line.replaces is None}
    assert len(own) < len(answers_of(towns))
    assert grader.grade(towns, own).score == 1


def test_variants_of_a_metric_obey_the_triangle_inequality():
    spec = {"model": "hierarchical", "variants": {"seed": "s"}}
    example = exercise(spec, distances=cdist(*[[[0], [1], [4], [9]]] * 2).astype(int).tolist())
    matrices = [np.array(grader.variant(example, str(n)).spec.distances) for n in range(6)]
    assert len({str(d) for d in matrices}) > 3
    for d in matrices:
        assert all(0 < d[i, j] <= d[i, k] + d[k, j] for i, j, k in permutations(range(4), 3))


@pytest.mark.parametrize(
    ("name", "heights"),
    [
        ("single", "2 5 5 5 6 11 11"),
        ("complete", "2 5 6 7 49 55 95"),
        ("average", "2 5 6 6 25.83 38 44.92"),
    ],
)
def test_a_published_matrix_with_ties(name, heights):
    ties = exercise({"model": "hierarchical"} | EIGHT_POINTS, linkage=name, decimals=2)
    assert faults(ties, entries("merges.{}.height", heights.split())) == []


# After Tan, Steinbach and Kumar. Their matrix comes from coordinates with more digits.
TAN_POINTS = [[0.4, 0.53], [0.22, 0.38], [0.35, 0.32], [0.26, 0.19], [0.08, 0.41], [0.45, 0.3]]
TAN_MATRIX = [
    *(["0.24", "0.22", "0.37", "0.34", "0.23"], ["0.15", "0.20", "0.14", "0.25"]),
    *(["0.15", "0.28", "0.11"], ["0.29", "0.22"], ["0.39"]),
]


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("single", {"2.link3": "0.15"}),
        ("complete", {"1.link4": "0.22", "2.link3": "0.39", "1.link1": "0.23"}),
        ("average", {"3.link1": "0.28", "2.link1": "0.2889", "3.link2": "0.26"}),
    ],
)
def test_after_tan_from_the_printed_matrix(name, printed):
    tan = exercise({"model": "hierarchical", "distances": TAN_MATRIX}, linkage=name, decimals=2)
    assert faults(tan, {f"merges.{id}": text for id, text in printed.items()}) == []


def test_after_tan_the_printed_matrix_is_within_rounding_of_the_points():
    tan = exercise({"model": "hierarchical", "samples": TAN_POINTS}, decimals=2)
    printed = {
        f"distances.{i + j + 1}.d{i}": text
        for i, row in enumerate(TAN_MATRIX, 1)
        for j, text in enumerate(row)
    }
    assert faults(tan, printed) == []

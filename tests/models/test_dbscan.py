"""DBSCAN, against scikit-learn and a published example."""

import numpy as np
import pytest
from sklearn.cluster import DBSCAN

import grader
from tests.models.checks import Solved
from tests.models.point_specs import EIGHT_POINTS, matrix_of, positions, random_points, rows_of
from tests.published.printed import entries, faults
from tests.sheets import exercise, key as answers_of, marked, values

# The border point 5 is within the reach of 3 and of 7.
SHARED = {"model": "dbscan", "samples": [1, 2, 3, 5, 7, 8, 9], "eps": 2, "min_points": 4}


def random_spec(draw, scale):
    points = random_points(draw, 7 if scale == 1 else 22)
    radius = draw.whole(3, 5) * (1 if scale == 1 else 2)
    return points | {
        "eps": radius**2 if points.get("distance") == "squared" else radius,
        "min_points": draw.whole(2, 4),
        "counts_itself": draw.of(True, False),
        "boundary": draw.of("inside", "outside"),
        "shared_border": draw.of("any", "first"),
    }


@pytest.mark.parametrize("seed", range(40))
def test_dbscan(seed):
    key = Solved("dbscan", seed)
    spec, d = key.spec, matrix_of(key.spec)
    eps = spec["eps"] + (1e-9 if spec["boundary"] == "inside" else -1e-9)
    least = spec["min_points"] + (not spec["counts_itself"])
    fitted = DBSCAN(eps, min_samples=least, metric="precomputed").fit(d)
    near = (d <= eps) & (spec["counts_itself"] | ~np.eye(len(d), dtype=bool))
    key.expect("points.{}.count", near.sum(axis=1))
    core = set(fitted.core_sample_indices_)
    for i, row in enumerate(near):
        assert positions(key, f"points.{i + 1}.neighbours") == list(np.flatnonzero(row))
        assert (key[f"points.{i + 1}.core"] == "yes") == (i in core)
    assert positions(key, "others.noise") == list(np.flatnonzero(fitted.labels_ < 0))
    assert set(positions(key, "others.border")) == set(np.flatnonzero(fitted.labels_ >= 0)) - core
    clusters = [list(np.flatnonzero(fitted.labels_ == j)) for j in range(fitted.labels_.max() + 1)]
    assert [positions(key, id) for id in rows_of(key, "clusters.{}.members")] == (clusters or [[]])


def test_a_radius_may_be_a_root():
    spec = {"model": "dbscan", "samples": [[0, 0], [1, 3], [4, 5]], "min_points": 2}
    assert values(exercise(spec, eps_squared=10))["others.noise"] == ["C"]


@pytest.mark.parametrize(
    ("rule", "clusters", "wrong"),
    [
        ("any", ["ABCD", "EFG"], []),
        ("any", ["GFE", "ABCD"], []),
        ("any", ["ABC", "DEFG"], []),
        ("any", ["DEFG", "ABC"], []),
        ("any", ["ABCD", "DEFG"], ["clusters.2.members"]),
        ("any", ["ABC", "EFG"], ["clusters.2.members"]),
        ("first", ["EFG", "ABCD"], []),
        ("first", ["ABC", "DEFG"], ["clusters.1.members", "clusters.2.members"]),
    ],
)
def test_a_shared_border_point_joins_one_cluster(rule, clusters, wrong):
    shared = exercise(SHARED, shared_border=rule)
    result = grader.grade(shared, answers_of(shared) | entries("clusters.{}.members", clusters))
    assert (marked(result, "wrong"), result.score == 1) == (wrong, not wrong)


def test_a_neighbourhood_may_lack_its_own_point_and_an_empty_set_may_be_left_empty():
    shared = exercise(SHARED)
    answers = answers_of(shared) | {"points.1.neighbours": "C B", "others.noise": "-"}
    result = grader.grade(shared, answers)
    assert (result.score, result.status) == (1, "graded")


def test_a_missed_neighbour_is_followed_into_the_clusters():
    shared = exercise(SHARED)
    own = {"points.3.neighbours": "ABC", "points.3.count": "3", "points.3.core": "no"}
    own |= {"others.border": "DFG", "others.noise": "ABC", "clusters.1.members": "DEFG"}
    answers = answers_of(shared) | own
    del answers["clusters.2.members"]
    result = grader.grade(shared, answers)
    assert (marked(result, "wrong"), marked(result, "missing")) == (["points.3.neighbours"], [])


@pytest.mark.parametrize(
    ("counts_itself", "printed"),
    [
        (
            True,
            entries("points.{}.core", ["yes", "yes", "no", "yes", "yes", "yes", "yes", "yes"])
            | {"clusters.2.members": "A2+A7", "others.noise": "A3"},
        ),
        (False, {"others.noise": "A2+A3+A7"}),
    ],
)
def test_a_published_matrix_under_both_conventions(counts_itself, printed):
    keys = {"eps_squared": 100, "min_points": 2, "counts_itself": counts_itself}
    in_reach = ["A8", "A7", "none", "A5+A6+A8", "A4+A6", "A4+A5", "A2", "A1+A4"]
    printed = printed | entries("points.{}.neighbours", in_reach)
    printed["clusters.1.members"] = "A1+A4+A5+A6+A8"
    assert faults(exercise({"model": "dbscan"} | EIGHT_POINTS | keys), printed) == []

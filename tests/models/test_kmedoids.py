"""k-medoids, against a plain calculation with numpy and against published examples."""

import numpy as np
import pytest

import grader
from tests.models.checks import Solved
from tests.models.point_specs import matrix_of, positions, random_points
from tests.published.printed import entries, faults
from tests.sheets import exercise, key as answers_of, marked

FURTHER_SPECS = [{"model": "kmedoids", "samples": [[1, 1], [2, 3], [6, 6]], "medoids": ["A", "B"]}]


def random_spec(draw, scale):
    count, k = (6 if scale == 1 else 16), draw.whole(2, 3)
    points = random_points(draw, count)
    names = points["names"] or [chr(ord("A") + i) for i in range(count)]
    method = draw.of(
        {"method": "alternating", "rounds": draw.of(None, 2)},
        {"method": "pam", "rounds": draw.of(None, 1)},
        {"trials": [draw.rng.sample(names, k) for _ in range(2)]},
    )
    ties = draw.of("any", "first", "last")
    return points | method | {"medoids": draw.rng.sample(names, k), "ties": ties}


def picked(scores, ties):
    least = np.flatnonzero(np.array(scores) < min(scores) + 1e-9)
    return least[-1 if ties == "last" else 0]


def check_assignment(key, place, d, medoids):
    """Returns each point's cluster."""
    clusters = np.array([picked(row, key.spec["ties"]) for row in d[:, medoids]])
    assert [int(key[f"{place}.{i + 1}.cluster"]) - 1 for i in range(len(d))] == list(clusters)
    if "samples" in key.spec and key.spec.get("method") != "pam":
        key.expect(f"{place}.{{}}.d{{}}", d[:, medoids])
    key.expect(f"{place}.cost", cost(d, medoids))
    return clusters


def cost(d, medoids):
    return d[:, medoids].min(axis=1).sum()


def within_clusters(key, round, d, medoids, clusters):
    sums = (d * (clusters[:, None] == clusters)).sum(axis=1)
    key.expect(f"{round}.{{}}.sum", sums)
    new = []
    for j, old in enumerate(medoids):
        members = np.flatnonzero(clusters == j)
        best = members[picked(sums[members], key.spec["ties"])]
        stays = key.spec["ties"] == "any" and sums[old] < sums[best] + 1e-9
        new.append(old if stays else best)
        assert key[f"{round}.m{j + 1}"] == key.exercise.spec.labels[new[-1]]
    return new


def by_best_swap(key, round, d, medoids, clusters):
    swaps = []
    for row, i in enumerate(sorted(set(range(len(d))) - set(medoids)), 1):
        assert key[f"{round}.{row}.candidate"] == key.exercise.spec.labels[i]
        for j in range(len(medoids)):
            swaps.append([*medoids[:j], i, *medoids[j + 1 :]])
            key.expect(f"{round}.{row}.swap{j + 1}", cost(d, swaps[-1]))
    best = swaps[picked([cost(d, each) for each in swaps], key.spec["ties"])]
    new = best if cost(d, best) < cost(d, medoids) - 1e-9 else medoids
    assert positions(key, f"{round}.medoids") == sorted(new)
    return new


def check_trials(key, d, medoids):
    check_assignment(key, "start", d, medoids)
    for number, names in enumerate(key.spec["trials"], 1):
        trial = list(map(key.exercise.spec.labels.index, names))
        check_assignment(key, number, d, trial)
        key.expect(f"{number}.change", change := cost(d, trial) - cost(d, medoids))
        assert (key[f"{number}.keep"] == "yes") == (change < -1e-9)
        medoids = trial if change < -1e-9 else medoids
    assert positions(key, "final.medoids") == sorted(medoids)


@pytest.mark.parametrize("seed", range(40))
def test_kmedoids(seed):
    key = Solved("kmedoids", seed)
    spec, d = key.spec, matrix_of(key.spec)
    medoids = list(map(key.exercise.spec.labels.index, spec["medoids"]))
    if "trials" in spec:
        check_trials(key, d, medoids)
        return
    improved = by_best_swap if spec["method"] == "pam" else within_clusters
    for round in range(1, spec.get("rounds", 10) + 1):
        old = medoids
        medoids = improved(key, round, d, old, check_assignment(key, round, d, old))
        if medoids == old and "rounds" not in spec:
            break
    assert f"{round + 1}.cost" not in key.values


def test_pam_makes_no_swap_that_leaves_the_cost_as_it_is():
    spec = {"model": "kmedoids", "samples": [0, 2, 9], "medoids": ["A", "C"], "method": "pam"}
    pam = exercise(spec, rounds=1)
    result = grader.grade(pam, answers_of(pam) | {"1.medoids": "CB"})
    assert marked(result, "wrong") == ["1.medoids"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"medoids": ["A", "Z"]}, "there is no point"),
        ({"medoids": [[1, 1], [5, 5]]}, "no point has these coordinates"),
        ({"medoids": ["A", [1, 1]]}, "a point twice"),
        ({"medoids": ["A", {"x": 1}]}, "the name of a point"),
        ({"medoids": ["A", "B", "C", "D"]}, "fewer medoids"),
        ({"medoids": ["A", "B"], "trials": [["A", "B", "C"]]}, "give all 2 medoids"),
    ],
)
def test_a_bad_spec_is_explained(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise({"model": "kmedoids", "samples": [[1, 1], [2, 3], [6, 6], [7, 9]]} | keys)


def test_a_published_trial_swap():
    points = [[2, 6], [3, 4], [3, 8], [4, 7], [6, 2], [6, 4], [7, 3], [7, 4], [8, 5], [7, 6]]
    keys = {"medoids": [[3, 4], [7, 4]], "trials": [[[3, 4], [7, 3]]], "distance": "manhattan"}
    swap = exercise({"model": "kmedoids", "samples": points} | keys)
    assert faults(swap, {"start.cost": "20", "1.cost": "22"}) == []


def homework(distance):
    """After a homework of the course MITx 6.86x."""
    points = [[0, -6], [4, 4], [0, 0], [-5, 2]]
    spec = {"model": "kmedoids", "samples": points, "medoids": [[-5, 2], [0, -6]], "ties": "first"}
    return exercise(spec, distance=distance)


def test_a_student_gave_the_euclidean_grouping_under_the_manhattan_distance():
    printed = {"2.m1": "B", "2.m2": "A"} | entries("2.{}.cluster", ["2", "1", "1", "1"])
    assert faults(homework("manhattan"), printed) == ["2.3.cluster"]


def test_a_student_gave_the_mean_as_a_medoid():
    """It is no point's name, so a person decides."""
    printed = {"2.m1": "(-1/3, 2)", "2.m2": "A"} | entries("2.{}.cluster", ["2", "1", "1", "1"])
    result = grader.grade(homework("euclidean"), printed)
    assert (marked(result, "unreadable"), marked(result, "wrong")) == (["2.m1"], [])
    assert result.status == "review"


ON_ONE_AXIS = {"model": "kmedoids", "samples": [1, 2, 4, 9, 11], "distance": "manhattan"}


def test_medoids_on_one_axis_are_plain_numbers():
    line = exercise(ON_ONE_AXIS, medoids=[2, 9], trials=[[4, 11]])
    assert faults(line, {"start.cost": "5", "1.cost": "7"}) == []


def test_a_cluster_may_be_named_by_its_medoid():
    """B is the first medoid here, and not the second cluster."""
    line = exercise(ON_ONE_AXIS, medoids=["B", "A"], rounds=2)
    named = entries("1.{}.cluster", list("ABBBB"))
    result = grader.grade(line, answers_of(line) | named)
    assert (result.score, result.status) == (1, "graded")
    for other in "AE":
        result = grader.grade(line, answers_of(line) | named | {"1.3.cluster": other})
        assert marked(result, "wrong") == ["1.3.cluster"]


def test_a_round_of_a_solution_ends_once():
    solution = grader.render(grader.solve(grader.load("kmedoids/pam")), "text", "en")
    assert solution.count("Round 1, at the end") == 1

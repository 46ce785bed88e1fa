"""Nothing in the engine, the marker or the documents assumes a neuron."""

import math

import numpy as np
import pytest

import grader
from tests.engine.sketches import gaussian_bayes, kmeans
from tests.sheets import key, marked, values, without

POINTS = [(2, 10), (2, 5), (8, 4), (5, 8), (7, 5)]
KMEANS = kmeans(POINTS, (2, 10), (5, 8))
BAYES = gaussian_bayes([1, 2, 6], [5, 7, 9], 4)


def test_kmeans_agrees_with_numpy():
    points, centres = np.array(POINTS), np.array([(2.0, 10), (5, 8)])
    found = values(KMEANS)
    for round in (1, 2):
        distances = np.linalg.norm(points[:, None] - centres, axis=2)
        centres = np.array([points[distances.argmin(1) == k].mean(0) for k in (0, 1)])
        assert [float(found[f"{round}.{i}.dB"]) for i in range(1, 6)] == pytest.approx(
            distances[:, 1]
        )
        assert float(found[f"{round}.B1"]) == pytest.approx(centres[1, 0])


def test_either_side_of_a_tie_is_right_and_is_followed():
    tied = kmeans([(0, 0), (2, 0), (4, 0)], (0, 0), (4, 0))
    other_way = values(kmeans([(0, 0), (2, 0), (4, 0)], (0, 0), (3, 1)))
    sheet = key(tied) | {"1.2.cluster": "B"} | without(other_way, "1.1.", "1.2.", "1.3.")
    result = grader.grade(tied, sheet)
    assert sheet["1.B1"] != key(tied)["1.B1"]
    assert (result.score, {mark.verdict for mark in result.marks}) == (1, {"correct"})


def test_a_wrong_assignment_is_one_wrong_value():
    sheet = without(key(KMEANS), "2.", "3.") | {"1.4.cluster": "A"}
    sheet |= {"1.A1": "3.5", "1.A2": "9", "1.B1": "5.667", "1.B2": "4.667"}
    result = grader.grade(KMEANS, sheet)
    assert marked(result, "wrong") == ["1.4.cluster"]
    assert marked(result, "follow_through") == ["1.A1", "1.A2", "1.B1", "1.B2"]


def test_a_models_wrong_rule_is_named():
    squared = {id: float(v) ** 2 if ".d" in id else v for id, v in key(KMEANS).items()}
    result = grader.grade(KMEANS, squared)
    assert ([mistake.code for mistake in result.mistakes], result.score) == (
        ["root_left_out"],
        0.75,
    )


def test_gaussian_bayes_agrees_with_the_density():
    variance = np.var([1, 2, 6])
    log_density = math.log(math.exp(-((4 - 3) ** 2) / (2 * variance)) / math.sqrt(variance))
    assert float(values(BAYES)["class.1.g"]) == pytest.approx(log_density)


def test_a_zero_variance_goes_on_from_the_right_value_and_to_review():
    result = grader.grade(BAYES, key(BAYES) | {"class.1.v": "0"})
    assert (marked(result, "wrong"), result.status) == (["class.1.v"], "review")
    assert "no value at class.1.g" in grader.render(result, "text")


@pytest.mark.parametrize(("sketch", "line"), [(KMEANS, "dB = √("), (BAYES, "ln(v)")])
def test_the_shared_documents_serve_them(sketch, line):
    assert grader.grade(sketch, key(sketch)).score == 1
    assert grader.grade(sketch, {}).score == 0
    assert line in grader.render(grader.solve(sketch), "text")
    assert "<table>" in grader.sheet(sketch, "html")

"""Equal formulas, calculator digits and copied numbers, beyond the neuron."""

import pytest

import grader
from tests.sheets import exercise, key, marked, mistakes

TEST = {
    "model": "bayes",
    "classes": [
        {"name": "k1", "prior": 0.95, "likelihood": 0.05},
        {"name": "k2", "prior": 0.05, "likelihood": 0.7},
    ],
}
LOSS = [[0, 2], [10, 0]]
MEANS = {
    "model": "minimum_distance",
    "rule": "discriminant",
    "classes": [
        {"name": "A", "samples": [[10, 4], [12, 12], [6, 8]]},
        {"name": "B", "prototypes": [[1, 5]]},
    ],
    "classify": [[4, 3], [8, 0]],
}


def observed(**values):
    return {f"classify.1.{name}": value for name, value in values.items()}


def test_a_slip_that_is_carried_with_the_calculators_digits_is_one_wrong_value():
    points = [0, 1, 3, 4, 30, 32]
    spec = exercise({"model": "kmeans", "distance": "squared"}, samples=points, centres=[0, 30])
    later = {f"2.{t}.d1": f"{(x - 8 / 3) ** 2:.3f}" for t, x in enumerate(points, 1)}
    assert marked(grader.grade(spec, key(spec) | {"1.m1_1": "2.667"} | later), "wrong") == [
        "1.m1_1"
    ]


def test_so_it_is_through_values_that_were_not_asked():
    sheet = {"prototype.1.mean1": "-9.333", "classify.1.d1": "-88.889", "classify.2.d1": "-150.222"}
    result = grader.grade(exercise(MEANS, ask=["mean1", "d1"]), sheet)
    assert marked(result, "wrong") == ["prototype.1.mean1"]


@pytest.mark.parametrize(("second", "wrong"), [("0.324", 1), ("0.424", 1), ("0.524", 2)])
def test_the_last_posterior_may_be_the_rest(second, wrong):
    spec = exercise(TEST)
    result = grader.grade(spec, key(spec) | observed(posterior1="0.676", posterior2=second))
    assert len(marked(result, "wrong")) == wrong


@pytest.mark.parametrize(("variance", "wrong"), [("14.22", 0), ("14.27", 0), ("14.5", 1)])
def test_a_variance_may_come_from_the_mean_square(variance, wrong):
    classes = [{"name": "A", "samples": [10, 2, 10]}, {"name": "B", "samples": [0, 2]}]
    spec = exercise({"model": "gaussian_bayes", "decimals": 2}, classes=classes)
    result = grader.grade(spec, {"class.1.m1": "7.33", "class.1.C1_1": variance})
    assert len(marked(result, "wrong")) == wrong


def test_a_root_of_an_exact_equation_has_no_extra_tolerance():
    spec = grader.load("gaussian_bayes/sensor")
    assert marked(grader.grade(spec, key(spec) | {"final.root1": "3.7"}), "wrong") == [
        "final.root1"
    ]


def test_risks_from_the_joint_scores_are_one_rule():
    spec = exercise(TEST, loss=LOSS)
    result = grader.grade(spec, key(spec) | observed(risk1="0.35", risk2="0.095"))
    assert [each[:2] for each in mistakes(result)] == [("misconception", "other_risk_scale")]


@pytest.mark.parametrize(
    ("joints", "evidence", "posteriors"),
    [((0.95, 0.05), 1, (0.95, 0.05)), ((1, 1), 2, (0.5, 0.5)), ((4, 2), 2, (5, 1))],
)
def test_numbers_that_never_touch_the_givens_go_to_review(joints, evidence, posteriors):
    sheet = observed(joint=joints, evidence=evidence, posterior=posteriors, **{"class": "k1"})
    result = grader.grade(exercise(TEST), sheet)
    assert (result.status, result.score <= 0.2) == ("review", True)

"""Logistic regression, against numpy, SciPy, scikit-learn and a published example."""

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.metrics import log_loss

import grader
from tests.models.checks import Solved, number
from tests.models.descents import expect_training, random_training, sums
from tests.published.printed import differences, faults
from tests.sheets import exercise, values

MODEL = {"model": "logistic_regression"}
DATA = MODEL | {"x": [1, 2, 4], "y": [0, 1, 1], "weights": [0.5], "bias": -1}
WORDS = ["did not pass", "сдал"]
FURTHER_SPECS = [
    DATA | {"loss": "log_likelihood", "learning_rate": 0.5, "error": "target-output"},
    DATA | {"y": [WORDS[0], *WORDS], "classes": WORDS, "predict": [3], "loss": "half_squared"},
]


def random_spec(draw, scale):
    spec, classes = random_training(draw, scale), draw.of([0, 1], [-1, 1], WORDS)
    return spec | {
        "classes": classes,
        "y": [draw.of(*classes) for _ in spec["x"]],
        "loss": draw.of("cross_entropy", "log_likelihood", "half_squared", "squared"),
        "threshold": draw.of(0.5, 0.5, 0.7),
        "odds": draw.of(True, False) and bool(spec["predict"]),
        "boundary": draw.of(True, False),
    }


@pytest.mark.parametrize("seed", range(40))
def test_logistic_regression(seed):
    key = Solved("logistic_regression", seed)
    spec = key.spec
    y = np.array([spec["classes"].index(each) for each in spec["y"]])

    def losses(z, rows):
        p = 1 / (1 + np.exp(-z))
        if "squared" in spec["loss"]:
            return (p - y[rows]) ** 2 / (2 if spec["loss"] == "half_squared" else 1)
        return -np.log(np.where(y[rows], p, 1 - p))

    theta = expect_training(key, losses, -1 if spec["loss"] == "log_likelihood" else 1)
    if spec["boundary"]:
        line = [*theta[:-1], theta[-1] - logit(spec["threshold"])]
        assert list(map(number, key["final.boundary"])) == pytest.approx(line, abs=1e-7)
    if "predict" in spec:
        key.expect("predict.{}.p", p := expit(sums(spec["predict"], theta)))
        if spec["odds"]:
            key.expect("predict.{}.odds", p / (1 - p))
        for t, each in enumerate(p, 1):
            is_positive = int(each > spec["threshold"] - 1e-12)
            assert key[f"predict.{t}.class"] == str(spec["classes"][is_positive])


@pytest.mark.parametrize("y", [[0, 1, 1], ["-1", "+1", "1"], ["No", "yes", "Yes"]])
def test_the_usual_labels_need_no_classes_and_give_the_loss_of_scikit_learn(y):
    expected = log_loss([0, 1, 1], expit(0.5 * np.array(DATA["x"]) - 1))
    assert number(values(exercise(DATA | {"y": y}))["fit.loss"]) == pytest.approx(expected)


def test_one_step_after_jurafsky_and_martin():
    spec = MODEL | {"x": [[3, 2]], "y": [1], "learning_rate": 0.1}
    printed = {"g1": "-1.5", "g2": "-1.0", "gb": "-0.5", "w1": "0.15", "w2": "0.10", "b": "0.05"}
    assert differences(exercise(spec), {f"1.1.{k}": v for k, v in printed.items()}) == []


@pytest.mark.parametrize("training", [{}, {"learning_rate": 0.1, "mode": "online"}])
def test_the_loss_is_right_although_the_probability_rounds_to_0(training):
    own = exercise(MODEL | {"x": [-9, 1], "y": [1, 1], "weights": [1]} | training)
    at, name = ("1.1", "loss") if training else ("fit.1", "sample_loss")
    assert faults(own, {f"{at}.z": "-9", f"{at}.p": "0.000", f"{at}.{name}": "9.000"}) == []


def test_the_class_follows_the_student_s_own_probability():
    own = exercise(MODEL | {"weights": [1], "bias": -2, "predict": [3], "classes": WORDS})
    work = {"predict.1.z": "-1", "predict.1.p": "0.269", "predict.1.class": WORDS[0]}
    assert faults(own, work) == ["predict.1.z"]


def test_the_boundary_on_one_input_may_be_written_as_its_place():
    assert faults(grader.load("logistic_regression/passing"), {"final.boundary": "x = 5"}) == []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"y": ["cat", "dog", "cat"]}, "name the two classes under classes"),
        ({"classes": ["cat", "dog"]}, "'0' is not in classes"),
        ({"classes": ["1", "+1"]}, "the two classes are the same"),
        ({"odds": True}, "give these under predict"),
        ({"weights": [0], "boundary": True}, "boundary: all the weights end as 0"),
        ({"threshold": 1}, "above 0 and below 1"),
    ],
)
def test_a_bad_spec_is_refused_with_its_remedy(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(DATA | keys)


def test_the_loss_of_one_sample_may_come_from_its_sum():
    own = exercise(DATA, x=[2], y=[1], weights=[1])
    sheet = {"fit.1.z": "2", "fit.1.p": "0.781", "fit.loss": f"{np.log1p(np.exp(-2)):.3f}"}
    assert faults(own, sheet) == ["fit.1.z", "fit.1.p"]


def test_a_probability_that_rounds_to_one_needs_no_review():
    own = exercise(DATA, x=[3], y=[0], weights=[2], bias=0, decimals=2)
    result = grader.grade(own, {"fit.1.z": "6", "fit.1.p": "1.00", "fit.loss": "6.00"})
    assert (result.score, result.status) == (1, "graded")

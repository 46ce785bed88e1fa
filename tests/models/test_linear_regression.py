"""Linear regression by gradient descent, against numpy, scikit-learn and published examples."""

import numpy as np
import pytest
from sklearn.linear_model import SGDRegressor
from sklearn.metrics import mean_absolute_error, r2_score

import grader
from tests.models.checks import Solved, number
from tests.models.descents import expect_training, random_training, sums
from tests.published.printed import differences, entries, faults
from tests.sheets import exercise, values

DATA = {"model": "linear_regression", "x": [1, 2, 4, 3, 5], "y": [1, 3, 3, 2, 5]}
FURTHER_SPECS = [
    DATA | {"weights": [1], "bias": -1, "measures": ["rmse", "mae", "rse", "ssr", "r2"]},
    DATA | {"learning_rate": 0.1, "batch_size": 2},
]


def random_spec(draw, scale):
    spec = random_training(draw, scale)
    return spec | {
        "y": draw.point(len(spec["x"])),
        "loss": draw.of("half_squared", "squared"),
        "measures": draw.of(None, None, ["mae", "r2"]),
    }


@pytest.mark.parametrize("seed", range(40))
def test_linear_regression(seed):
    key = Solved("linear_regression", seed)
    spec, y = key.spec, np.array(key.spec["y"])
    share = 1 / 2 if spec["loss"] == "half_squared" else 1
    theta = expect_training(key, lambda z, rows: share * (z - y[rows]) ** 2)
    if "predict" in spec:
        key.expect("predict.{}.prediction", sums(spec["predict"], theta))
    if "measures" in spec:
        fitted = sums(spec["x"], theta)
        key.expect("fit.{}.e", fitted - y if spec["error"] == "output-target" else y - fitted)
        key.expect("fit.mae", mean_absolute_error(y, fitted))
        key.expect("fit.r2", r2_score(y, fitted))


def test_online_training_is_that_of_scikit_learn():
    key = values(exercise(DATA | {"learning_rate": 0.05, "mode": "online", "epochs": 3}))
    fit = SGDRegressor(
        penalty=None, learning_rate="constant", eta0=0.05, max_iter=3, tol=None, shuffle=False
    ).fit(np.c_[DATA["x"]], DATA["y"])
    found = number(key["3.5.w1"]), number(key["3.5.b"])
    assert found == pytest.approx((*fit.coef_, *fit.intercept_))


def test_three_batch_steps_from_a_course_forum():
    spec = {"x": [1, 2, 3], "y": [2, 1, 2], "bias": 1, "learning_rate": 0.1, "epochs": 3}
    printed = {
        **entries("{}.b", ["1.13333333", "1.13333333", "1.14755556"]),
        **entries("{}.w1", ["0.26666667", "0.23111111", "0.22874074"]),
        **entries("{}.loss", ["0.6666666667", "0.2696296296", "0.2628872428"]),
    }
    assert differences(exercise(DATA | spec | {"loss": "squared"}), printed) == []


def test_the_predictions_after_brownlee_use_the_weights_of_an_earlier_step():
    spec = {"learning_rate": 0.01, "mode": "online", "epochs": 4, "predict": DATA["x"]}
    weights = {
        **entries("1.{}.b", ["0.01", "0.0397", "0.066527", "0.08056049", "0.1188144616"]),
        **entries("1.{}.w1", ["0.01", "0.0694", "0.176708", "0.21880847", "0.410078328"]),
        **{"4.4.b": "0.219858174", "4.4.w1": "0.7352420252"},
        **{"4.5.b": "0.230897491", "4.5.w1": "0.7904386102"},
    }
    stale = ["0.9551001992", "1.690342224", "3.160826275", "2.42558425", "3.8960683"]
    predictions = entries("predict.{}.prediction", stale)
    assert faults(exercise(DATA | spec), weights | predictions) == list(predictions)


def test_given_weights_predict_without_any_samples():
    spec = {"model": "linear_regression", "weights": [2, -1], "bias": 3, "predict": [[4, 5]]}
    assert values(exercise(spec)) == {"predict.1.prediction": "6"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "give a learning rate to train the model, or give its weights"),
        ({"weights": [1], "epochs": 2}, "learning_rate: the training needs one"),
        ({"weights": [0, 1]}, "write the constant term under bias"),
        ({"weights": [1], "bias": 2, "intercept": False}, "bias: the model has none"),
        ({"learning_rate": 1, "mode": "online", "batch_size": 2}, "keep one of the two"),
        ({"learning_rate": 10, "epochs": 50}, "diverges"),
    ],
)
def test_a_bad_spec_is_refused_with_its_remedy(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(DATA | keys)

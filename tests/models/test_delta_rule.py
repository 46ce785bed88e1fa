import random
from fractions import Fraction

import numpy as np
import pytest

from tests.models.drawn import bundled_spec
from tests.sheets import ADALINE, exercise, values

ACTIVATIONS = {
    "linear": lambda s: s,
    "sigmoid": lambda s: 1 / (1 + np.exp(-s)),
    "bipolar_sigmoid": lambda s: np.tanh(s / 2),
    "tanh": np.tanh,
}

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [
    bundled_spec("delta_rule/logistic")
    | {"epoch_error": "final_weights", "stop": {"max_epochs": 2}},
    ADALINE | {"weights": "student", "bias": "student"},
]


def random_spec(draw, scale):
    return {
        "samples": [{"x": x, "target": draw.of(1, -1)} for x in draw.points(4 * scale, 2, 2)],
        "weights": draw.tenths(2),
        "bias": 0.1,
        "learning_rate": 0.1,
    }


def gradient(activation, x, d, w):
    """Of ½Σe², by central differences: it shares no derivative with the product."""

    def loss(weights):
        return ((d - activation(x @ weights)) ** 2).sum() / 2

    return np.array([(loss(w + step) - loss(w - step)) / 2e-6 for step in np.eye(len(w)) * 1e-6])


@pytest.mark.parametrize("mode", ["online", "batch"])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_the_updates_descend_the_numerical_gradient(name, mode):
    rng = random.Random(f"{name} {mode}")
    for _ in range(5):
        x = np.array([[rng.randint(-2, 2), rng.randint(-2, 2), 1] for _ in range(3)])
        d = np.array([rng.choice([0, 1]) for _ in x])
        w = np.array([rng.randint(-9, 9) / 10 for _ in range(3)])
        samples = [{"x": row[:2].tolist(), "target": int(t)} for row, t in zip(x, d, strict=True)]
        keys = {"weights": w[:2].tolist(), "bias": float(w[2]), "activation": name, "mode": mode}
        found = values(exercise(ADALINE, samples=samples, epochs=2, **keys))
        for rows in ([[0], [1], [2]] if mode == "online" else [[0, 1, 2]]) * 2:
            w = w - 0.1 * gradient(ACTIVATIONS[name], x[rows], d[rows], w)
        final = [float(Fraction(found[f"final.{weight}"])) for weight in ("w1", "w2", "b")]
        assert final == pytest.approx(w, abs=1e-7)


@pytest.mark.parametrize(
    ("keys", "id", "value"),
    [
        ({"rule": "double_error"}, "1.1.w1", "0.24"),
        ({"epoch_error": "running"}, "1.error", "1.1789"),
        (
            {"epoch_error": "running", "loss": "half_squared", "error_total": "mean"},
            "1.error",
            "0.294725",
        ),
        ({"epoch_error": "final_weights"}, "1.2.check_s", "0.419"),
        ({"epoch_error": "running", "stop": {"tolerance": 1}}, "2.stop", "yes"),
    ],
)
def test_each_key_has_its_effect(keys, id, value):
    assert values(exercise(ADALINE, **keys))[id] == value


def test_a_linear_neuron_has_no_output_of_its_own():
    assert list(values(exercise(ADALINE)))[:5] == ["1.1.s", "1.1.e", "1.1.w1", "1.1.w2", "1.1.b"]


def test_an_inexact_value_has_twenty_digits_and_a_saturated_one_is_finite():
    assert values(exercise(ADALINE, activation="tanh"))["1.1.y"] == "0.29131261245159090582"
    assert float(values(exercise(ADALINE, activation="sigmoid", bias=-1000000))["1.1.y"]) < 1e-100


def test_fractions_stay_short_in_a_long_run():
    found = values(exercise(ADALINE, learning_rate="1/7", epochs=500))
    assert max(map(len, found.values())) < 400
    assert float(found["final.w1"]) == pytest.approx(0.5)

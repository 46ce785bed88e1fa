"""The softmax classifier, against SciPy and scikit-learn, and on a published example."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import log_loss

import grader
from tests.contract.promises import worked
from tests.models.checks import Solved, best, number
from tests.published.printed import entries, faults
from tests.sheets import exercise, key as answers

NAMES = ["big cat", "żaba", "ёж"]
SCORES = {"model": "softmax", "scores": [2, 1, 0]}


def random_spec(draw, scale):
    samples = draw.of(None, 2) if scale == 1 else 2 * scale

    def each(make):
        return [make() for _ in range(samples)] if samples else make()

    classes = draw.of(None, NAMES, [0, 1, 2])
    layer = {
        "x": each(lambda: draw.point(2, 3)),
        "weights": [draw.tenths(2) for _ in NAMES],
        "bias": draw.of(None, draw.tenths(3)),
    }
    given = {"probabilities": each(lambda: draw.priors(3))}
    spec = dict(draw.of({"scores": each(lambda: draw.point(3, 3))}, layer, layer, given))
    if "probabilities" not in spec:
        spec |= {"temperature": draw.of(1, 1, 2), "subtract_max": draw.of(True, False)}
    step = {"learning_rate": 0.5} if "x" in spec else {"gradient": True}
    loss = draw.of(step, step, {"logarithm": draw.of("e", "2", "10")})
    loss["target"] = each(lambda: draw.of(*(classes or [1, 2, 3])))
    spec |= {"classes": classes, "classify": draw.of(True, False)}
    return spec | {"reduction": draw.of("mean", "sum")} | draw.of(loss, loss, loss, {})


def probabilities(spec, z):
    if "probabilities" in spec:
        return np.vectorize(number)(spec["probabilities"])
    return softmax(z / spec["temperature"], axis=-1)


def scores(spec, weights, bias):
    return np.array(spec["x"]) @ np.transpose(weights) + bias


@pytest.mark.parametrize("seed", range(50))
def test_softmax(seed):
    key = Solved("softmax", seed)
    spec, bias = key.spec, np.array(key.spec.get("bias", [0, 0, 0]), float)
    z = scores(spec, spec["weights"], bias) if "x" in spec else np.array(spec.get("scores"))
    p, names = probabilities(spec, z), spec.get("classes", [1, 2, 3])
    has_rows = p.ndim == 2
    if "probabilities" not in spec:
        key.expect("p{}_{}" if has_rows else "p{}", p)
    for t, row in enumerate(np.atleast_2d(p) if spec["classify"] else (), 1):
        assert key[f"y_hat{t}" if has_rows else "y_hat"] in best(row, list(map(str, names)))
    if "target" not in spec:
        return
    true = [names.index(name) for name in (spec["target"] if has_rows else [spec["target"]])]

    def loss(p):
        is_mean = spec["reduction"] == "mean"
        return log_loss(true, np.atleast_2d(p), labels=[0, 1, 2], normalize=is_mean)

    base = {"e": np.e, "2": 2, "10": 10}[spec.get("logarithm", "e")]
    key.expect("J" if has_rows else "L", loss(p) / np.log(base))
    if "gradient" in spec:
        one_hot = np.eye(3)[true].reshape(p.shape)
        key.expect(
            "delta{}_{}" if has_rows else "delta{}", (p - one_hot) / spec.get("temperature", 1)
        )
    if "learning_rate" in spec:
        theta = np.c_[spec["weights"], bias]
        slopes = np.zeros_like(theta)
        for index, step in zip(np.ndindex(3, 3), 1e-5 * np.eye(9).reshape(9, 3, 3), strict=True):
            ends = (scores(spec, t[:, :2], t[:, 2]) for t in (theta + step, theta - step))
            higher, lower = (loss(probabilities(spec, each)) for each in ends)
            slopes[index] = (higher - lower) / 2e-5
        key.expect("W{}_{}", (theta - 0.5 * slopes)[:, :2])
        if "bias" in spec:
            key.expect("b{}", (theta - 0.5 * slopes)[:, 2])


@pytest.mark.parametrize("seed", range(20))
def test_each_wrong_rule_runs_under_any_settings(seed):
    own = Solved("softmax", seed).exercise
    for rule in own.wrong_rules:
        if student := worked(own, rules=(rule,)):
            assert student.answers.keys() == answers(own).keys()


def test_the_loss_in_the_cs231n_notes():
    spec = {
        "model": "softmax",
        "weights": [[0.01, -0.05, 0.1, 0.05], [0.7, 0.2, 0.05, 0.16], [0, -0.45, -0.2, 0.03]],
        "x": [-15, 22, -44, 56],
        "bias": [0, 0.2, -0.3],
        "classes": [0, 1, 2],
        "target": 2,
        "decimals": 2,
    }
    printed = {
        **entries("z{}", ["-2.85", "0.86", "0.28"]),
        **entries("e{}", ["0.058", "2.36", "1.32"]),
        **entries("p{}", ["0.016", "0.631", "0.353"]),
        "L": "1.04",
    }
    assert faults(exercise(spec), printed) == []


def test_either_of_two_equally_likely_classes_is_right():
    own = exercise(SCORES | {"scores": [1, 1, 0], "classes": NAMES, "classify": True})
    assert [faults(own, answers(own) | {"y_hat": name}) for name in NAMES] == [[], [], ["y_hat"]]


@pytest.mark.parametrize("rows", [[0.7, 0.2, 0.1], [[0.7, 0.2, 0.1], [0.1, 0.5, 0.4]]])
def test_the_probabilities_of_a_variant_add_up_to_1(rows):
    spec = {"model": "softmax", "probabilities": rows, "target": [2] * len(np.atleast_2d(rows))}
    example = exercise(spec, variants={"seed": "sums"})
    varied = [np.array(grader.variant(example, each).spec.probabilities, float) for each in "abc"]
    assert np.sum(varied, axis=-1) == pytest.approx(1)
    assert not np.allclose(varied, rows)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"target": [0, 1, 1]}, "one true class of 3"),
        ({"target": [[0, 1, 0], [1, 0, 0]]}, "give 1, a class or a one-hot"),
        ({"scores": [1000, 1001, 999]}, "write subtract_max: true"),
        ({"scores": [-1000, -1001, -999]}, "write subtract_max: true"),
        ({"temperature": 0.01}, "write subtract_max: true"),
        ({"target": [{}]}, "target, item 1: write a class"),
        ({"target": 0}, "there is no class '0'"),
        ({"scores": [[1, 2], [3]]}, "give every row the same length"),
        ({"scores": [1]}, "the number of classes is 1"),
        ({"scores": 1}, "write a list"),
        ({"x": [1, 2]}, "give one of these"),
        ({"classes": ["a", "b"]}, "give 3, one for each class"),
        ({"gradient": True}, "no loss without the true class"),
        ({"target": 1, "learning_rate": 1}, "nothing to update"),
        ({"target": 1, "gradient": True, "logarithm": 2}, "natural logarithm"),
    ],
)
def test_a_bad_spec_is_refused_with_its_remedy(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(SCORES | keys)


@pytest.mark.parametrize("classes", [None, [0, 1, 2], NAMES])
def test_a_one_hot_target_means_a_position_whatever_the_classes(classes):
    losses = -np.log(softmax(SCORES["scores"]))
    one = answers(exercise(SCORES, classes=classes, target=[0, 1, 0]))
    assert number(one["L"]) == pytest.approx(losses[1])
    rows = {"scores": [SCORES["scores"]] * 2, "target": [[0, 0, 1], [1, 0, 0]]}
    several = answers(exercise(SCORES | rows, classes=classes))
    assert [number(several[id]) for id in ("L1", "L2")] == pytest.approx(losses[[2, 0]])

"""Calculations in floating point that the tests of several models compare with."""

import numpy as np
from scipy.special import expit, softmax
from sklearn.metrics import pairwise_distances

from tests.models.checks import best

ACTIVATIONS = {
    "sigmoid": expit,
    "bipolar_sigmoid": lambda s: np.tanh(s / 2),
    "tanh": np.tanh,
    "linear": lambda s: s,
    "relu": lambda s: np.maximum(s, 0),
    "softmax": softmax,
    "unipolar": lambda s: np.where(s > 1e-12, 1, 0),
    "bipolar": lambda s: np.where(s > 1e-12, 1, -1),
}
METRICS = {"euclidean": "euclidean", "squared": "sqeuclidean", "manhattan": "manhattan"}


def parameters(layers):
    """For each layer its weights, with the bias or the threshold as a last column."""
    return [np.c_[each["weights"], each.get("bias", each.get("threshold"))] for each in layers]


def forward(layers, matrices, x):
    sums, outputs = [], []
    for layer, matrix in zip(layers, matrices, strict=True):
        sums.append(matrix @ np.r_[x, 1 if "bias" in layer else -1])
        outputs.append(x := ACTIVATIONS[layer["activation"]](layer.get("slope", 1) * sums[-1]))
    return sums, outputs


def slope_of(loss, array):
    found = np.zeros_like(array)
    for index in np.ndindex(array.shape):
        value = array[index]
        array[index] = value + 1e-6
        above = loss()
        array[index] = value - 1e-6
        found[index] = (above - loss()) / 2e-6
        array[index] = value
    return found


def distances(points, others, spec):
    return pairwise_distances(points, others, METRICS[spec.get("distance", "euclidean")])


def expect_decision(key, place, joints, names):
    spec, scores = key.spec, np.array(joints)
    if spec.get("normalise", True) and spec.get("rule") != "ratio":
        key.expect(f"{place}.posterior{{}}", scores := scores / scores.sum())
    if "threshold" in spec:
        ((name, level),) = spec["threshold"].items()
        scores = np.where(np.array(list(names)) == name, scores, level)
    if "reject_below" in spec:
        scores = np.r_[scores, spec["reject_below"]]
    if "loss" in spec:
        scores = -(scores @ spec["loss"])
        if spec.get("rule") != "ratio":
            key.expect(f"{place}.risk{{}}", -scores)
    assert key[f"{place}.class"] in best(
        scores / abs(scores).max(), [*names, "reject"][: len(scores)]
    )

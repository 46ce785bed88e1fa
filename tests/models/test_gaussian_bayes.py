"""The Gaussian Bayes classifier, against SciPy's densities."""

import numpy as np
import pytest
from scipy import stats

from tests.models.checks import Solved, number
from tests.models.references import (
    expect_decision,
)


def random_spec(draw, scale):
    size, count = draw.of(1, 2, 2, 3), draw.of(2, 2, 3)
    return {
        "classes": [
            {"name": name, "prior": prior, "samples": draw.points(draw.of(4, 5) * scale, size, 4)}
            for name, prior in zip("ABC", draw.priors(count), strict=False)
        ],
        "covariance": draw.of("shared", "per_class", "identity"),
        "divisor": draw.of("n", "n-1"),
        "discriminant": draw.of(None, "expanded", "distance"),
        "loss": draw.loss(count),
        "classify": draw.points(2 * scale, size, 3),
    }


@pytest.mark.parametrize("seed", range(40))
def test_gaussian_bayes(seed):
    key = Solved("gaussian_bayes", seed)
    spec, lost = key.spec, key.spec["divisor"] == "n-1"
    samples = [np.array(own["samples"]) for own in spec["classes"]]
    priors = np.array([number(own["prior"]) for own in spec["classes"]])
    means, own = (
        [x.mean(0) for x in samples],
        [np.atleast_2d(np.cov(x.T, ddof=lost)) for x in samples],
    )
    pooled = np.average(own, 0, [len(x) - lost for x in samples])
    c = {"per_class": own, "shared": [pooled] * 3, "identity": [np.eye(len(pooled))] * 3}[
        spec["covariance"]
    ]
    key.expect("class.{}.m{}", means)
    if spec["covariance"] == "shared" and len(pooled) > 1:
        key.expect("shared.det", np.linalg.det(pooled))
        key.expect("shared.A{}_{}", np.linalg.inv(pooled))

    def joints(x):
        return priors * [stats.multivariate_normal(m, c[k]).pdf(x) for k, m in enumerate(means)]

    for t, x in enumerate(spec["classify"], 1):
        if "loss" in spec:
            expect_decision(key, f"classify.{t}", joints(x), "ABC"[: len(means)])
        else:
            d = np.array([number(key[f"classify.{t}.d{k + 1}"]) for k in range(len(means))])
            assert d - d[0] == pytest.approx(np.log(joints(x) / joints(x)[0]))
    if "final.error" in key.values:
        gap = means[0] - means[1]
        key.expect("final.error", stats.norm.cdf(-np.sqrt(gap @ np.linalg.solve(c[0], gap)) / 2))
    if "final.boundary" in key.values:
        expect_boundary(key, lambda x: joints(x) @ spec.get("loss", 1 - np.eye(2)))


def expect_boundary(key, risks):
    """The equation's left side is the logarithm of the ratio of the two risks."""
    x = np.array(key.spec["classify"][0], float)
    squares = (
        np.outer(x, x)[np.triu_indices(len(x))] if key.spec["covariance"] == "per_class" else []
    )
    left = np.r_[squares, x, 1] @ list(map(number, key["final.boundary"]))
    assert left == pytest.approx(np.log(risks(x)[1] / risks(x)[0]))
    for root in (
        number(value)
        for id, value in key.values.items()
        if id[:-1] == "final.root" and id[-1] in "12"
    ):
        assert risks([root])[0] == pytest.approx(risks([root])[1])

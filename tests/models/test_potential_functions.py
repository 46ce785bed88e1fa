"""Potential functions, against a kernel perceptron on SciPy's distances and polynomials."""

from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import eval_hermite

import grader
from grader.models.parts.contours import zero_lines
from tests.models.checks import Solved
from tests.published.printed import differences, faults
from tests.sheets import exercise, key, values, without

METRICS = {"squared": "sqeuclidean", "euclidean": "euclidean", "manhattan": "cityblock"}


def random_spec(draw, scale):
    potential = draw.of("exponential", "rational", "hermite")
    count = 4 if scale == 1 else 30 if potential == "hermite" else 14
    points = draw.points(count, 2, 2 if scale == 1 else 3)
    spec = {
        "samples": [{"x": x, "target": "AB"[t % 2]} for t, x in enumerate(points)],
        "potential": potential,
        "positive": draw.of(None, "B"),
        "zero_is_wrong": draw.of(True, False),
        draw.of("epochs", "max_epochs"): 3,
        "classify": draw.points(1, 2, 2),
    }
    if potential == "hermite":
        terms = [[0, 0], [1, 0], [0, 1], [3, 0], [1, 2]]
        return spec | draw.of({"degree": 1}, {"degree": 2}, {"terms": terms})
    alpha, training = draw.of(0.25, 0.5), draw.of(True, True, True, False)
    return spec | {"alpha": alpha, "distance": draw.of(*METRICS), "training": training}


def kernel(spec, xs, zs):
    if spec["potential"] != "hermite":
        scaled = spec["alpha"] * cdist(xs, zs, METRICS[spec["distance"]])
        return np.exp(-scaled) if spec["potential"] == "exponential" else 1 / (1 + scaled)
    terms = np.array(spec.get("terms") or list(product(range(spec["degree"] + 1), repeat=2)))
    first, second = ([eval_hermite(terms, x).prod(axis=1) for x in own] for own in (xs, zs))
    return np.array(first) @ np.array(second).T


@pytest.mark.parametrize("seed", range(30))
def test_potential_functions(seed):
    solved = Solved("potential_functions", seed)
    spec = solved.spec
    xs, positive = [sample["x"] for sample in spec["samples"]], spec.get("positive", "A")
    signs = np.array([1 if sample["target"] == positive else -1 for sample in spec["samples"]])
    between, is_trained = kernel(spec, xs, xs), spec.get("training", True)
    charges = np.zeros(len(xs)) if is_trained else signs
    for epoch in range(1, 4) if is_trained else ():
        before = charges.copy()
        for t, sign in enumerate(signs):
            total = charges @ between[t]
            is_strict = spec["zero_is_wrong"] or (epoch, t) == (1, 0)
            correction = sign * (sign * total < (1e-12 if is_strict else -1e-12))
            solved.expect(f"{epoch}.{t + 1}.g", total)
            solved.expect(f"{epoch}.{t + 1}.r", correction)
            charges[t] += correction
        if "max_epochs" in spec and (before == charges).all():
            assert solved[f"{epoch}.stop"] == "yes"
            break
    solved.expect("classify.{}.g", kernel(spec, spec["classify"], xs) @ charges)
    if is_trained and spec["potential"] != "hermite":
        solved.expect("final.q{}", charges)


def test_the_boundary_of_a_disc_is_one_closed_curve():
    [line] = zero_lines(lambda x, y: x * x + y * y - 1.1, [(-2, 2), (-2, 2)])
    assert line[0] == line[-1]
    assert np.square(line).sum(axis=1) == pytest.approx(1.1, abs=0.01)


CROSS = {
    "model": "potential_functions",
    "samples": [
        {"x": x, "target": target}
        for x, target in zip([[0, 1], [0, -1], [1, 0], [-1, 0]], [1, 1, -1, -1], strict=True)
    ],
}
STEPS = [f"{step // 4 + 1}.{step % 4 + 1}" for step in range(10)]
CORRECTIONS = {f"{at}.r": r for at, r in zip(STEPS, [1, 0, -1, -1, 0, 1, 0, 0, 0, 0], strict=True)}


def totals(texts):
    return {f"{at}.g": text for at, text in zip(STEPS[1:], texts, strict=True)}


def test_the_last_epoch_may_end_once_every_sample_was_right():
    cross = exercise(CROSS)
    assert "3.4.g" in values(cross)
    assert grader.grade(cross, without(key(cross), "3.3.", "3.4.")).score == 1
    assert grader.grade(cross, without(key(cross), "3.2.", "3.3.", "3.4.")).score < 1


def test_hermite_polynomials_after_tou_and_gonzalez():
    printed = CORRECTIONS | totals([5, 9, 4, 27, -13, -32, -32, 32, 32])
    printed |= {"final.c2_0": -32, "final.c0_2": 32}
    assert differences(exercise(CROSS, potential="hermite"), printed) == []


def test_exponential_potentials_after_tou_and_gonzalez():
    """The values were left as expressions, and one exponent has lost its sign."""
    near, far = "exp(-2)", "exp(-4)"
    texts = [far, near, f"{near}-{far}", f"1-{near}-{near}", f"{far}-{near}-{near}"]
    texts += [f"{near}-1-{far}+{near}", f"{near}-{far}-1+{near}", f"1-{near}-{near}+exp(4)"]
    printed = CORRECTIONS | totals([*texts, f"{far}-{near}-{near}+1"])
    printed |= {"final.q1": 1, "final.q2": 1, "final.q3": -1, "final.q4": -1}
    assert faults(exercise(CROSS, marking={"accept_working": True}), printed) == ["3.1.g"]

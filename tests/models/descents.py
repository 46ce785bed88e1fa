"""Gradient descent on a linear model, with each gradient taken numerically from the loss."""

import numpy as np

TINY = 1e-30


def random_training(draw, scale):
    """All the keys but `y` and `loss`."""
    count, inputs, intercept = 4 * scale, draw.whole(1, 3), draw.of(True, True, False)
    steps = draw.of({"mode": "batch"}, {"mode": "online"}, {"batch_size": 3})
    training = {"learning_rate": draw.of(0.1, 0.05) / scale, "epochs": draw.whole(1, 2)} | steps
    return {
        "x": draw.points(count, inputs, 3),
        "weights": draw.tenths(inputs),
        "intercept": intercept,
        "bias": draw.tenths(1)[0] if intercept else None,
        "reduction": draw.of("mean", "sum"),
        "error": draw.of("output-target", "target-output"),
        "ridge": draw.of(0, 0, 0.5),
        "penalty": draw.of("half", "whole", "half_mean"),
        "step_loss": draw.of(True, True, False),
        "final_loss": draw.of(True, False),
        "final_gradient": draw.of(True, False, False),
        "predict": draw.of(None, draw.points(2, inputs, 3)),
    } | (draw.of(training, training, training, {}) if scale == 1 else training)


def sums(x, theta):
    """`theta` has the weights, and last the bias."""
    return np.array(x) @ theta[:-1] + theta[-1]


def expect_training(key, losses, sign=1):
    """Returns the final weights. `losses(z, rows)` gives the loss of each of these samples.

    With `sign` −1, the exercise shows minus the loss and minus its gradient.
    """
    spec, count = key.spec, len(key.spec["x"])
    theta = np.array([*spec["weights"], spec.get("bias", 0)], float)

    def loss(theta, rows):
        own = losses(sums(spec["x"][rows], theta), rows)
        share = {"half": 1 / 2, "whole": 1, "half_mean": 1 / 2 / len(own)}[spec["penalty"]]
        penalty = share * spec["ridge"] * np.sum(theta[:-1] ** 2)
        return (own.mean() if spec["reduction"] == "mean" else own.sum()) + penalty

    def gradient(theta, rows):
        nudged = (loss(theta + step, rows) for step in 1j * TINY * np.eye(len(theta)))
        slopes = np.array([each.imag / TINY for each in nudged])
        slopes[-1] *= spec["intercept"]
        return slopes

    def expect(pattern, last, values):
        key.expect(pattern, values[:-1])
        if spec["intercept"]:
            key.expect(last, values[-1])

    size = spec.get("batch_size", 1 if spec.get("mode") == "online" else count)
    for epoch in range(1, spec.get("epochs", 0) + 1):
        for first in range(0, count, size):
            rows = slice(first, first + size)
            at = str(epoch) if size == count else f"{epoch}.{min(first + size, count)}"
            if spec["step_loss"]:
                key.expect(f"{at}.loss", sign * loss(theta, rows))
            expect(at + ".g{}", f"{at}.gb", sign * gradient(theta, rows))
            theta = theta - spec["learning_rate"] * gradient(theta, rows)
            expect(at + ".w{}", f"{at}.b", theta)
    if spec["final_loss"]:
        key.expect("fit.loss", sign * loss(theta, slice(None)))
    if spec["final_gradient"]:
        expect("fit.g{}", "fit.gb", sign * gradient(theta, slice(None)))
    return theta

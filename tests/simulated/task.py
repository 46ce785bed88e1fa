"""A spec as a student reads it: exact numbers, with the defaults filled in."""

import math
from fractions import Fraction


def exact(number):
    return Fraction(str(number))


class Task:
    def __init__(self, spec):
        self.is_perceptron = spec["model"] == "perceptron"
        self.activation = spec.get("activation", "bipolar" if self.is_perceptron else "linear")
        self.rate = exact(spec.get("learning_rate", 1))
        self.batch = spec.get("mode") == "batch"

        self.weights = {f"w{i}": exact(w) for i, w in enumerate(spec["weights"], 1)}
        # A threshold is a bias whose input is -1: it is subtracted, and moves the other way.
        self.bias_input = -1 if "threshold" in spec else 1
        if "bias" in spec or "threshold" in spec:
            self.weights["b"] = exact(spec.get("bias", spec.get("threshold")))
        self.trains_bias = "b" in self.weights and spec.get("train_bias", True)
        self.samples = [(self._inputs(s["x"]), exact(s["target"])) for s in spec["samples"]]
        self.points = [self._inputs(x) for x in spec.get("classify", [])]
        self.classes = spec.get("classes")

        unipolar = self.activation in ("unipolar", "sigmoid")
        self.low = 0 if unipolar else -1
        self.rule = spec.get("rule", "error" if unipolar else "target")
        self.dead_zone = exact(spec.get("dead_zone", 0))
        at_zero = "zero" if "dead_zone" in spec else spec.get("at_zero", "low")
        self.at_zero = {"low": self.low, "high": 1, "zero": 0}[at_zero]
        self.outputs = sorted({self.low, self.at_zero, 1})

        self.epoch_error = spec.get(
            "epoch_error", "final_weights" if self.is_perceptron else "none"
        )
        self.decides_stop = self.is_perceptron and "epochs" not in spec
        stop = spec.get("stop", {})
        self.tolerance = exact(stop.get("tolerance", 0))
        self.max_epochs = stop.get("max_epochs", 20) if self.decides_stop else spec.get("epochs", 1)

        self.significant = spec.get("significant")
        self.decimals = spec.get("decimals", 3)

    def _inputs(self, x):
        """Each input under the name of the weight that it multiplies."""
        return dict(zip(self.weights, [*map(exact, x), self.bias_input], strict=False))

    def step(self, s):
        if abs(s) <= self.dead_zone:
            return self.at_zero
        return 1 if s > 0 else self.low

    def squash(self, s):
        """The smooth activation, to a calculator's fourteen places."""
        # Both logistic curves are written through tanh, which cannot overflow.
        y = math.tanh(s if self.activation == "tanh" else s / 2)
        if self.activation == "sigmoid":
            y = (1 + y) / 2
        return Fraction(round(y * 10**14), 10**14)

    def slope(self, y):
        if self.activation == "sigmoid":
            return y * (1 - y)
        return (1 - y * y) / (2 if self.activation == "bipolar_sigmoid" else 1)

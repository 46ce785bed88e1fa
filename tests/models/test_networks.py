"""The models of neurons, against numpy in floating point. Gradients are taken numerically."""

import numpy as np
from scipy.special import expit, softmax
from sklearn.preprocessing import PolynomialFeatures

from tests.models.checks import Solved, number, seeds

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


@seeds
def test_forward_pass(seed):
    key = Solved("forward_pass", seed)
    layers = key.spec["layers"]
    is_alone = len(layers) == 1 == len(layers[0]["weights"])
    for t, x in enumerate(key.spec["samples"], 1):
        for n, (s, y) in enumerate(zip(*forward(layers, parameters(layers), x), strict=True), 1):
            unit = "" if is_alone else f"{n}_{{}}"
            key.expect(f"sample.{t}.s{unit}", s)
            if layers[n - 1]["activation"] != "linear":
                key.expect(f"sample.{t}.y{unit}", y)


def loss_of(spec, y, d):
    if spec["loss"] != "cross_entropy":
        return ((d - y) ** 2).sum() / (1 if spec["loss"] == "squared" else 2)
    is_softmax = spec["layers"][-1]["activation"] == "softmax"
    return -(d @ np.log(y)) - (0 if is_softmax else (1 - d) @ np.log(1 - y))


@seeds
def test_backprop(seed):
    key = Solved("backprop", seed)
    spec, layers = key.spec, key.spec["layers"]
    matrices = parameters(layers)
    for t, sample in enumerate(spec["samples"], 1):

        def loss(sample=sample):
            y = forward(layers, matrices, sample["x"])[1][-1]
            return loss_of(spec, y, np.array(sample["target"]))

        key.expect(f"1.{t}.loss", loss())
        sums = forward(layers, matrices, sample["x"])[0]
        if any(
            each["activation"] == "relu" and abs(s).min() < 1e-5
            for each, s in zip(layers, sums, strict=True)
        ):
            return  # at a kink there is no derivative to compare with
        gradients = [slope_of(loss, matrix) for matrix in matrices]
        for n, (matrix, gradient) in enumerate(zip(matrices, gradients, strict=True), 1):
            unit, weight = (
                ("", "{1}") if len(layers) == 1 == len(matrix) else (f"{n}_{{}}", f"{n}_{{}}_{{}}")
            )
            if spec["rule"] == "gradient":
                key.expect(f"1.{t}.g{weight}", gradient[:, :-1])
            gradient[:, -1] *= spec["train_bias"]
            matrix -= spec["learning_rate"] * gradient
            key.expect(f"1.{t}.w{weight}", matrix[:, :-1])
            key.expect(f"1.{t}.b{unit}", matrix[:, -1])


@seeds
def test_hebb(seed):
    key = Solved("hebb", seed)
    w = np.r_[key.spec["weights"], key.spec["bias"]].astype(float)
    for t, sample in enumerate(key.spec["samples"], 1):
        x = np.r_[sample["x"], 1]
        key.expect(f"1.{t}.y", y := ACTIVATIONS[key.spec["activation"]](w @ x))
        w += key.spec["learning_rate"] * sample.get("target", y) * x
    key.expect("final.w{}", w[:-1])
    key.expect("final.b", w[-1])


@seeds
def test_stochastic_approximation(seed):
    key = Solved("stochastic_approximation", seed)
    spec, w = key.spec, np.r_[key.spec["weights"], 0.5]
    losses = {"half_squared": lambda e: e**2 / 2, "squared": lambda e: e**2, "absolute": abs}
    for n, sample in enumerate(spec["samples"] * 2, 1):
        x = sample["x"]
        squares = PolynomialFeatures((2, 2), include_bias=False).fit_transform([x])[0]
        phi = np.r_[squares if spec["features"] == "quadratic" else [], x, 1]
        gain = {"0.2/t": 0.2 / n, "0.5/(t+1)": 0.5 / (n + 1), 0.1: 0.1}[spec["gain"]]
        slope = slope_of(
            lambda d=sample["target"], phi=phi, w=w: losses[spec["loss"]](w @ phi - d), w
        )
        slope = slope.round(3) if spec["loss"] == "absolute" else slope  # 0 at the kink
        w -= gain * np.array(spec.get("weight_gains", 1)) * slope
    key.expect("final.w{}", w[:-1])
    key.expect("final.b", w[-1])


@seeds
def test_perceptron_orders_batches_and_compared_thresholds(seed):
    key = Solved("perceptron", seed)
    spec, order = key.spec, key.spec["order"]
    samples = (
        [spec["samples"][n - 1] for n in order] if isinstance(order, list) else spec["samples"]
    )
    w = np.r_[spec["weights"], spec.get("bias", spec.get("threshold"))]
    for _ in range(2):
        first = w
        for sample in samples:
            x = np.r_[sample["x"], 1 if "bias" in spec else -1]
            if (
                ACTIVATIONS["bipolar"]((first if spec["mode"] == "batch" else w) @ x)
                != sample["target"]
            ):
                w = w + sample["target"] * x
                if order == "restart":
                    break
    key.expect("final.w{}", w[:-1])
    key.expect("final.b", w[-1])


@seeds
def test_multiclass_perceptron(seed):
    key = Solved("multiclass_perceptron", seed)
    spec = key.spec
    w = np.c_[spec["weights"], spec.get("bias", [0] * 3)].astype(float)
    for sample in spec["samples"] * 2:
        x, true = np.r_[sample["x"], "bias" in spec], sample["target"] - 1
        d = w @ x
        rivals = [k for k in range(3) if k != true and d[k] >= d[true]]
        rivals = sorted(rivals, key=lambda k: -d[k])[: 1 if spec["punish"] == "winner" else 3]
        w[rivals] -= spec["learning_rate"] * x
        w[true] += spec["learning_rate"] * x * bool(rivals)
    key.expect("final.w{}_{}", w[:, :-1])


@seeds
def test_hopfield(seed):
    key = Solved("hopfield", seed)
    spec, probe = key.spec, np.array(key.spec["probe"])
    patterns, low = np.where(np.array(spec["patterns"]) > 0, 1, -1), probe[0]
    w = patterns.T @ patterns - np.eye(len(probe)) * len(patterns) * (spec["diagonal"] == "zero")
    key.expect("weights.w{}_{}", w)
    y = probe.copy()
    for _ in range(spec["max_rounds"]):
        before = y.copy()
        for i in np.array(spec.get("order", range(1, len(y) + 1))) - 1:
            s = w[i] @ (y if "order" in spec else before) + probe[i] * spec["external_input"]
            y[i] = (
                1
                if s > 0
                else low
                if s < 0
                else {"keep": y[i], "high": 1, "low": low}[spec["at_zero"]]
            )
    key.expect("final.state{}", y)


@seeds
def test_kohonen(seed):
    key = Solved("kohonen", seed)
    spec, w = key.spec, np.array(key.spec["weights"], float)
    units = np.arange(len(w))
    for epoch in (1, 2):
        rate, radius = (
            spec["learning_rate"] * spec["decay"] ** (epoch - 1),
            spec["radius"][1 - epoch],
        )
        for t, x in enumerate(spec["samples"], 1):
            merit = w @ x if spec["winner"] == "dot_product" else -((w - x) ** 2).sum(1)
            winner = int(key[f"{epoch}.{t}.winner"]) - 1
            assert merit[winner] > merit.max() - 1e-9
            steps = {
                "line": abs(units - winner),
                "ring": np.minimum((units - winner) % len(w), (winner - units) % len(w)),
                "grid": np.maximum(abs(units // 2 - winner // 2), abs(units % 2 - winner % 2)),
            }[spec["topology"]]
            pull = np.where(steps == 0, 1, (steps <= radius) * spec["neighbour_factor"])
            w += rate * pull[:, None] * (x - w)
            key.expect(f"{epoch}.{t}.w{{}}_{{}}", w)


@seeds
def test_q_learning(seed):
    key = Solved("q_learning", seed)
    spec, actions = key.spec, ["up", "down"]
    q = {state: np.array([row[a] for a in actions], float) for state, row in spec["q"].items()}
    for t, move in enumerate(spec["moves"], 1):
        target = move["reward"] + spec["discount"] * q.get(move["next"], np.zeros(1)).max()
        rate, row, a = spec.get("learning_rate", 1), q[move["state"]], actions.index(move["action"])
        row[a] = (1 - rate) * row[a] + rate * target
        assert abs(number(key[f"1.{t}.q"]) - row[a]) < 1e-9
    for n, state in enumerate(sorted({move["state"] for move in spec["moves"]}), 1):
        assert q[state][actions.index(key[f"policy.{n}.action"])] > q[state].max() - 1e-9

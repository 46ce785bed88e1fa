"""Random specs for every model, with random conventions. `scale` 10 is ten times the usual size."""

import contextlib
from itertools import pairwise

import grader.models
from tests.sheets import exercise

SMOOTH = ["sigmoid", "bipolar_sigmoid", "tanh", "linear", "relu"]
METRICS = ["euclidean", "squared", "manhattan"]


def drawn(model, rng, scale=1):
    """A spec that loads, and its exercise. Those that are singular or diverge are drawn again."""
    for _ in range(200):
        spec = {"model": model} | SPECS[model](_Draw(rng), scale)
        spec = {key: value for key, value in spec.items() if value is not None}
        with contextlib.suppress(grader.InputError):
            return spec, exercise(spec)
    return spec, exercise(spec)


class _Draw:
    def __init__(self, rng):
        self.rng = rng
        self.whole = rng.randint

    def of(self, *options):
        return self.rng.choice(options)

    def point(self, size, most=6):
        return [self.whole(-most, most) for _ in range(size)]

    def points(self, count, size, most=6):
        return [self.point(size, most) for _ in range(count)]

    def tenths(self, size):
        return [self.whole(-9, 9) / 10 for _ in range(size)]

    def priors(self, count):
        shares = [self.whole(1, 5) for _ in range(count)]
        return self.of([f"{share}/{sum(shares)}" for share in shares], [f"1/{count}"] * count)

    def loss(self, count):
        columns = count + self.of(0, 0, 1)
        table = [[0 if i == j else self.whole(1, 9) for j in range(columns)] for i in range(count)]
        return self.of(None, table)

    def layers(self, sizes, activations):
        return [
            {
                "weights": [self.tenths(inputs) for _ in range(units)],
                self.of("bias", "threshold"): self.tenths(units),
                "activation": self.of(*activations),
            }
            for inputs, units in pairwise(sizes)
        ]

    def table(self, rows, features):
        values = [["a", "b", "c"][: self.whole(2, 3)] for _ in range(features)]
        return {
            "columns": [*(f"F{j}" for j in range(features)), "Class"],
            "rows": [[*(self.of(*own) for own in values), self.of("P", "Q")] for _ in range(rows)],
        }


def forward_pass(draw, scale):
    sizes = [draw.whole(1, 3) for _ in range(draw.whole(2, 4))]
    layers = draw.layers(sizes, [*SMOOTH, "unipolar", "bipolar"])
    if sizes[-1] > 1 and draw.of(False, True):
        layers[-1] |= {"activation": "softmax", "slope": draw.of(1, 2)}
    return {"samples": draw.points(3 * scale, sizes[0], 3), "layers": layers}


def perceptron(draw, scale):
    size, order = draw.whole(1, 3), draw.of("cyclic", "restart", [2, 1, 1, 3] * scale)
    is_compared = draw.of(False, True)
    return {
        "samples": [{"x": x, "target": draw.of(1, -1)} for x in draw.points(4 * scale, size)],
        "weights": draw.point(size),
        "threshold" if is_compared else "bias": draw.whole(-3, 3),
        "compare_threshold": is_compared,
        "order": order,
        "mode": "online" if order == "restart" else draw.of("online", "batch"),
        "epochs": 2,
    }


def multiclass_perceptron(draw, scale):
    return {
        "samples": [{"x": x, "target": draw.whole(1, 3)} for x in draw.points(3 * scale, 2)],
        "weights": draw.points(3, 2, 3),
        "bias": draw.of(None, draw.point(3, 2)),
        "punish": draw.of("rivals", "winner"),
        "learning_rate": draw.of(1, 0.5),
        "epochs": 2,
    }


def hebb(draw, scale):
    size, taught = draw.whole(1, 3), draw.of(False, True)
    points = draw.points(4 * scale, size)
    return {
        "samples": [{"x": x} | ({"target": draw.of(1, -1)} if taught else {}) for x in points],
        "weights": draw.point(size),
        "bias": draw.whole(-2, 2),
        "learning_rate": draw.of(1, 0.5),
        "activation": draw.of("bipolar", "unipolar", "tanh"),
    }


def delta_rule(draw, scale):
    return {
        "samples": [{"x": x, "target": draw.of(1, -1)} for x in draw.points(4 * scale, 2, 2)],
        "weights": draw.tenths(2),
        "bias": 0.1,
        "learning_rate": 0.1,
    }


def stochastic_approximation(draw, scale):
    size, features = draw.whole(1, 2), draw.of("linear", "quadratic")
    count = size if features == "linear" else size * (size + 3) // 2
    return {
        "samples": [{"x": x, "target": draw.whole(-4, 4)} for x in draw.points(2 * scale, size, 2)],
        "weights": draw.tenths(count),
        "bias": 0.5,
        "features": features,
        "gain": draw.of("0.2/t", "0.5/(t+1)", 0.1),
        "weight_gains": draw.of(None, [draw.of(0.5, 1) for _ in range(count + 1)]),
        "loss": draw.of("half_squared", "squared", "absolute"),
        "epochs": 2,
    }


def backprop(draw, scale):
    sizes = [2, *(draw.whole(1, 3) for _ in range(draw.whole(1, 3)))]
    layers, loss = draw.layers(sizes, SMOOTH), draw.of("half_squared", "squared", "cross_entropy")
    if loss == "cross_entropy":
        layers[-1]["activation"] = draw.of("sigmoid", "softmax")
    if layers[0]["activation"] != "linear":
        layers[0]["slope"] = draw.of(1, 2)
    targets = ([int(j == on % sizes[-1]) for j in range(sizes[-1])] for on in range(2 * scale))
    return {
        "samples": [{"x": draw.point(2, 2), "target": target} for target in targets],
        "layers": layers,
        "loss": loss,
        "rule": draw.of("gradient", "delta"),
        "learning_rate": draw.of(0.1, 0.5),
        "train_bias": draw.of(True, False),
        "decimals": 4,
    }


def hopfield(draw, scale):
    units, low, mode = (
        15 if scale > 1 else 5,
        draw.of(0, -1),
        draw.of("asynchronous", "synchronous"),
    )
    probe, *patterns = ([draw.of(1, low) for _ in range(units)] for _ in range(3))
    return {
        "patterns": patterns,
        "probe": [low, *probe[1:]],
        "mode": mode,
        "order": None if mode == "synchronous" else draw.rng.sample(range(1, units + 1), units),
        "diagonal": draw.of("zero", "kept"),
        "at_zero": draw.of("keep", "high", "low"),
        "external_input": draw.of(False, True),
        "max_rounds": 4,
    }


def kohonen(draw, scale):
    topology = draw.of(
        {"topology": "line"}, {"topology": "ring"}, {"topology": "grid", "columns": 2}
    )
    return topology | {
        "samples": draw.points(2 * scale, 2),
        "weights": draw.points(draw.of(2, 4, 6), 2),
        "learning_rate": draw.of(0.5, 0.3),
        "decay": draw.of(1, 0.5),
        "radius": draw.of([0], [1], [1, 0]),
        "neighbour_factor": draw.of(1, 0.5),
        "winner": draw.of("distance", "dot_product"),
        "epochs": 2,
    }


def kmeans(draw, scale):
    size = draw.whole(1, 3)
    return {
        "samples": draw.points(7 * scale, size, 9),
        "centres": draw.points(draw.whole(2, 3), size, 9),
        "distance": draw.of(*METRICS),
        "ties": draw.of("any", "first"),
    }


def minimum_distance(draw, scale):
    size, source = draw.whole(1, 3), draw.of("prototypes", "samples")
    count = 3 * scale if source == "samples" else draw.whole(1, 2)
    return {
        "classes": [
            {"name": name, source: draw.points(count, size)} for name in draw.of("AB", "ABC")
        ],
        "classify": draw.points(2 * scale, size),
    } | draw.of({"rule": "discriminant"}, {"distance": draw.of(*METRICS)})


def knn(draw, scale):
    task = draw.of("classification", "regression")
    targets = range(1, 30) if task == "regression" else "ABC"
    return {
        "samples": [{"x": x, "target": draw.of(*targets)} for x in draw.points(7 * scale, 2, 9)],
        "classify": draw.points(2, 2, 9),
        "k": draw.whole(1, 4),
        "task": task,
        "distance": draw.of(*METRICS),
        "ties": draw.of("any", "first", "last", "all"),
        "vote_ties": draw.of("any", "nearest"),
    }


def bayes(draw, scale):
    count = draw.whole(2, 3)
    return {
        "classes": [
            {
                "name": name,
                "prior": prior,
                "likelihood": [draw.whole(1, 99) / 100 for _ in range(scale)],
            }
            for name, prior in zip("ABC", draw.priors(count), strict=False)
        ],
        "loss": draw.loss(count),
        "normalise": draw.of(True, False),
        "rule": draw.of("scores", "scores", "ratio"),
    }


def naive_bayes(draw, scale):
    spec = draw.table(9 * scale, 3)
    if draw.of(False, True):
        spec["gaussian"] = ["F0"]
        for row in spec["rows"]:
            row[0] = draw.whole(0, 9)
    return spec | {
        "classify": [draw.of(*spec["rows"])[:-1] for _ in range(scale)],
        "smoothing": draw.of(0, 1, 0.5),
        "smooth_prior": draw.of(False, True),
        "divisor": draw.of("n", "n-1"),
    }


def gaussian_bayes(draw, scale):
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


def id3(draw, scale):
    return draw.table(10 * scale, 3) | {"criterion": draw.of("gain", "gain_ratio")}


def q_learning(draw, scale):
    moves = [
        {
            "state": draw.of(*"ABC"),
            "action": draw.of("up", "down"),
            "reward": r,
            "next": draw.of(*"ABCD"),
        }
        for r in draw.point(6 * scale, 9)
    ]
    return {
        "moves": moves,
        "q": {state: {"up": draw.whole(0, 5), "down": draw.whole(0, 5)} for state in "ABC"},
        "terminal": ["D"],
        "discount": draw.of(0.5, 0.9),
        "learning_rate": draw.of(None, 0.5, 0.1),
    }


SPECS = {name: globals()[name] for name in grader.models.BUNDLED}

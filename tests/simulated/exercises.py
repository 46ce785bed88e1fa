"""Seeded random exercises, as plain dicts with the keys of a spec.

Keyword arguments to the generators fix those keys of the spec; the rest are drawn.
"""

import json


def to_yaml(spec):
    # JSON is YAML, and it is written many times faster.
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in spec.items())


def random_perceptron(rng, inputs=None, samples=None, **fixed):
    inputs = inputs or rng.randint(1, 4)
    samples = samples or rng.randint(3, 5)
    # Small inputs and zero weights make sums of exactly 0 common, as they are in AND and OR.
    spread = rng.choice([1, 3, 5] if inputs > 1 else [3, 5])
    coordinates = range(-spread, spread + 1)
    points = _distinct_points(rng, coordinates, inputs, samples)
    first_weights = rng.choice([[0], range(-3, 4), range(-3, 4), _tenths(-15, 15)])

    spec = {"model": "perceptron", **_output_settings(rng)}
    low = 0 if spec.get("activation") == "unipolar" else -1
    spec["samples"] = _labelled(rng, points, low)
    spec["weights"] = [rng.choice(first_weights) for _ in range(inputs)]
    if offset := rng.choice(["bias", "bias", "bias", "threshold", None]):
        spec[offset] = rng.choice(first_weights)
        if rng.random() < 0.15:
            spec["train_bias"] = False
    if rng.random() < 0.5:
        spec["learning_rate"] = rng.choice([2, 0.5, 0.2, 0.1])
    if rng.random() < 0.6:
        spec["epoch_error"] = rng.choice(["final_weights", "running", "none"])
    if "epochs" not in fixed:
        spec |= _length_settings(rng, spec.get("epoch_error"))
    if rng.random() < 0.25:
        spec["classify"] = _distinct_points(rng, coordinates, inputs, rng.randint(1, 2))
        has_third_output = "dead_zone" in spec or spec.get("at_zero") == "zero"
        if not has_third_output and rng.random() < 0.5:
            spec["classes"] = ["L1", "L2"]
    return spec | fixed


def random_delta_rule(rng, inputs=None, samples=None, **fixed):
    inputs = inputs or rng.randint(2, 3)
    samples = samples or rng.randint(3, 4)
    activation = fixed.get("activation") or rng.choice(
        ["linear", "sigmoid", "bipolar_sigmoid", "tanh"]
    )
    mode = fixed.get("mode") or rng.choice(["online", "online", "batch"])
    choices = [range(-2, 3), _tenths(-20, 20)] + ([[-1, 1]] if 2**inputs >= samples else [])
    points = _distinct_points(rng, rng.choice(choices), inputs, samples)
    spec = {
        "model": "delta_rule",
        "activation": activation,
        "mode": mode,
        "samples": _labelled(rng, points, 0 if activation == "sigmoid" else -1),
        "weights": [rng.choice(_tenths(-9, 9)) for _ in range(inputs)],
        "learning_rate": (
            _stable_rate(rng, points, mode)
            if activation == "linear"
            else rng.choice([0.1, 0.25, 0.5, 1])
        ),
        "epochs": rng.randint(1, 2),
        "epoch_error": rng.choice(["none", "none", "running", "final_weights"]),
        "decimals": rng.randint(2, 4),
    }
    if rng.random() < 0.8:
        spec["bias"] = rng.choice(_tenths(-9, 9))
    if "significant" in fixed:
        del spec["decimals"]
    return spec | fixed


def random_exercise(rng, **fixed):
    return rng.choice([random_perceptron, random_delta_rule])(rng, **fixed)


def random_adaline(rng, **fixed):
    """Two epochs of ADALINE on four samples, at two decimals."""
    settings = {"activation": "linear", "mode": "online", "samples": 4, "epochs": 2, "decimals": 2}
    return random_delta_rule(rng, **settings | fixed)


def _output_settings(rng):
    if rng.random() < 0.3:
        # The target rule is left out: with d = 0 it could never lower a weight.
        settings = {"activation": "unipolar"}
        rule = rng.choice([None, None, "error", "half_error"])
        at_zero = rng.choice([{}, {"at_zero": "low"}, {"at_zero": "high"}])
    else:
        settings = rng.choice([{}, {"activation": "bipolar"}])
        rule = rng.choice([None, None, "target", "error", "half_error"])
        at_zero = rng.choice(
            [{}, {}, {"at_zero": "high"}, {"at_zero": "zero"}, {"dead_zone": rng.choice([0.2, 1])}]
        )
    return settings | at_zero | ({"rule": rule} if rule else {})


def _length_settings(rng, epoch_error):
    draw = rng.random()
    if draw < 0.25:
        return {"epochs": rng.randint(1, 3)}
    if draw < 0.3:
        return {}
    stop = {"max_epochs": rng.randint(2, 5)}
    if epoch_error != "none" and rng.random() < 0.25:
        stop["tolerance"] = rng.choice([0.5, 2, 3])
    return {"stop": stop}


def _tenths(first, last):
    return [n / 10 for n in range(first, last + 1)]


def _distinct_points(rng, coordinates, inputs, count):
    points = []
    while len(points) < count:
        point = [rng.choice(coordinates) for _ in range(inputs)]
        if point not in points:
            points.append(point)
    return points


def _labelled(rng, points, low):
    """Both classes always occur, and a hyperplane usually separates them."""
    normal = [rng.gauss(0, 1) for _ in points[0]]
    ranked = sorted(points, key=lambda x: sum(a * b for a, b in zip(normal, x, strict=True)))
    if rng.random() < 0.2:
        rng.shuffle(ranked)
    high = ranked[: rng.randint(1, len(points) - 1)]
    return [{"x": x, "target": 1 if x in high else low} for x in points]


def _stable_rate(rng, points, mode):
    """One of the largest rates at which ADALINE cannot diverge, as a teacher would choose."""
    lengths = [1 + sum(c * c for c in x) for x in points]
    limit = 1.5 / (sum(lengths) if mode == "batch" else max(lengths))
    return rng.choice([r for r in (0.5, 0.25, 0.2, 0.1, 0.05, 0.02, 0.01) if r <= limit][:3])

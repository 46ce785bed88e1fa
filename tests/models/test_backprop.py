"""Backpropagation, against numerical gradients."""

import numpy as np
import pytest

import grader
from tests.models.checks import Solved
from tests.models.drawn import SMOOTH, bundled_spec
from tests.models.references import (
    forward,
    parameters,
    slope_of,
)
from tests.sheets import exercise, key as key_of, marked

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [
    bundled_spec("backprop/logistic") | {"layers": [{"weights": [[1, 2]], "slope": 2}]},
    bundled_spec("backprop/batch") | {"rule": "delta"},
    {"model": "backprop", "find": "loss"}
    | {key: bundled_spec("backprop/relu")[key] for key in ("samples", "layers")},
]


def random_spec(draw, scale):
    spec = random_training(draw, scale)
    untrained = {key: spec[key] for key in ("samples", "layers", "loss", "decimals")}
    return draw.of(*[spec] * 5, untrained | {"find": "loss"})


def random_training(draw, scale):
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
        "forward_after": draw.of(False, False, True),
        **draw.of({}, {}, {"mode": "batch"}, {"mode": "batch", "reduction": "mean"}),
    }


def loss_of(spec, y, d):
    if spec["loss"] != "cross_entropy":
        return ((d - y) ** 2).sum() / (1 if spec["loss"] == "squared" else 2)
    is_softmax = spec["layers"][-1]["activation"] == "softmax"
    return -(d @ np.log(y)) - (0 if is_softmax else (1 - d) @ np.log(1 - y))


@pytest.mark.parametrize("seed", range(30))
def test_backprop(seed):
    key = Solved("backprop", seed)
    spec, layers, samples = key.spec, key.spec["layers"], key.spec["samples"]
    matrices = parameters(layers)

    def loss(sample):
        y = forward(layers, matrices, sample["x"])[1][-1]
        return loss_of(spec, y, np.array(sample["target"]))

    if "find" in spec:
        key.expect("sample.{}.loss", list(map(loss, samples)))
        return
    rows = [(f"1.{t}", sample) for t, sample in enumerate(samples, 1)]
    batches = [("1", rows)] if "mode" in spec else [(row[0], [row]) for row in rows]
    for place, batch in batches:
        for row, sample in batch:
            key.expect(f"{row}.loss", loss(sample))
            if is_at_a_kink(layers, forward(layers, matrices, sample["x"])[0]):
                return  # there is no derivative to compare with

        def batch_loss(batch=batch):
            return sum(loss(sample) for _, sample in batch)

        expect_update(key, place, matrices, [slope_of(batch_loss, each) for each in matrices])
    if spec["forward_after"]:
        key.expect("after.{}.loss", list(map(loss, samples)))


def is_at_a_kink(layers, sums):
    pairs = zip(layers, sums, strict=True)
    return any(layer["activation"] == "relu" and abs(s).min() < 1e-5 for layer, s in pairs)


def expect_update(key, place, matrices, gradients):
    spec = key.spec
    count = len(spec["samples"]) if spec.get("reduction") == "mean" else 1
    for n, (matrix, gradient) in enumerate(zip(matrices, gradients, strict=True), 1):
        unit, weight = (
            ("", "{1}") if len(matrices) == 1 == len(matrix) else (f"{n}_{{}}", f"{n}_{{}}_{{}}")
        )
        if spec["rule"] == "gradient":
            key.expect(f"{place}.{'sum_g' if 'mode' in spec else 'g'}{weight}", gradient[:, :-1])
        gradient[:, -1] *= spec["train_bias"]
        matrix -= spec["learning_rate"] * gradient / count
        key.expect(f"{place}.w{weight}", matrix[:, :-1])
        key.expect(f"{place}.b{unit}", matrix[:, -1])


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"find": "loss"}, "nothing is trained"), ({"mode": "online"}, "add mode: batch")],
)
def test_a_key_that_would_have_no_effect_is_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(bundled_spec("backprop/batch"), **changes)


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("mode", ["online", "batch"])
@pytest.mark.parametrize(
    "heading", ["With the new weights", "After the update", "Forward pass", "Epoch 2", ""]
)
def test_the_last_forward_pass_is_read_under_any_heading(tmp_path, heading, mode, count):
    spec = bundled_spec("backprop/batch")
    task = exercise(spec, samples=spec["samples"][:count], epochs=1, mode=mode, reduction=None)
    answers = key_of(task) | {f"after.{count}.loss": "77"}
    lines = [f"{id.rpartition('.')[2]} = {value}" for id, value in answers.items()]
    lines.insert(list(answers).index("after.1.s1_1"), heading)
    (work := tmp_path / "work.txt").write_text("\n".join(lines), encoding="utf-8")
    result = grader.grade(task, work)
    assert set(answers) - set(marked(result, "correct")) == {f"after.{count}.loss"}
    assert (result.status, marked(result, "missing")) == ("graded", [])

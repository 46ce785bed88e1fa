import random

import numpy as np
import pytest

import grader
from tests.models.checks import Solved
from tests.models.drawn import bundled_spec
from tests.models.references import ACTIVATIONS
from tests.sheets import as_json, exercise, lecture, values

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [
    bundled_spec("perceptron/lecture") | {"classify": [[2, 0]], "classes": ["L1", "L2"]},
    bundled_spec("perceptron/lecture") | {"weights": "student", "bias": "student"},
]


def random_spec(draw, scale):
    return draw.of(*[one_output] * 4, several_outputs)(draw, scale)


def several_outputs(draw, scale):
    size, outputs, low = draw.whole(1, 3), range(draw.whole(2, 3)), draw.of(-1, 0)
    inputs = draw.points(3 * scale, size)
    return {
        "samples": [{"x": x, "target": [draw.of(1, low) for _ in outputs]} for x in inputs],
        "weights": [draw.point(size) for _ in outputs],
        draw.of("bias", "threshold"): draw.of(1, draw.point(len(outputs))),
        "activation": "bipolar" if low else "unipolar",
        "mode": draw.of("online", "batch"),
        "epoch_error": draw.of("final_weights", "running", "none"),
        "classify": draw.points(1, size),
        "epochs": 2,
    }


def one_output(draw, scale):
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


def test_the_lectures_table():
    found = values(grader.load("perceptron/lecture"))

    def row(epoch, name):
        return [int(found[f"{epoch}.{t}.{name}"]) for t in range(1, 5)]

    epochs = (1, 2, 3)
    assert [row(e, "s") for e in epochs] == [[8, 15, 4, -1], [2, 1, -16, 2], [-1, -2, 10, -10]]
    assert [row(e, "check_s") for e in epochs] == [
        [2, 1, 4, -1],
        [-1, -8, 1, -16],
        [2, -2, 10, -10],
    ]
    assert [(found[f"{e}.error"], found[f"{e}.stop"]) for e in epochs] == [
        ("2", "no"),
        ("2", "no"),
        ("0", "yes"),
    ]
    assert "4.1.s" not in found
    assert [found[f"final.{name}"] for name in ("w1", "w2", "b")] == ["-4", "4", "2"]
    assert found["final.boundary"] == ["-4", "4", "2"]


def numpy_perceptron(x, d, w, *, rate, by_error, low, high_at_zero, max_epochs):
    """With the bias as a last weight on an input of 1. Yields (id, value)."""
    x = np.c_[x, np.ones(len(x), int)]

    def output(s):
        return np.where(s >= 0 if high_at_zero else s > 0, 1, low)

    for epoch in range(1, max_epochs + 1):
        for t, (row, target) in enumerate(zip(x, d, strict=True), 1):
            s = row @ w
            y = output(s)
            w = w + rate * (target - y if by_error else target * (y != target)) * row
            names = ["s", "y", *(f"w{i}" for i in range(1, len(w))), "b"]
            yield from ((f"{epoch}.{t}.{n}", v) for n, v in zip(names, [s, y, *w], strict=True))
        error = np.abs(d - output(x @ w)).sum()
        yield f"{epoch}.error", error
        if not error:
            return


def test_an_independent_numpy_perceptron_agrees():
    rng = random.Random(7)
    for _ in range(150):
        inputs, low = rng.randint(1, 6), rng.choice([-1, 0])
        x = [[rng.randint(-5, 5) for _ in range(inputs)] for _ in range(rng.randint(1, 7))]
        d, w = [rng.choice([1, low]) for _ in x], [rng.randint(-3, 3) for _ in range(inputs + 1)]
        rate, by_error, high = rng.randint(1, 3), not low or rng.random() < 0.5, rng.random() < 0.5
        found = values(
            lecture(
                samples=[{"x": row, "target": target} for row, target in zip(x, d, strict=True)],
                weights=w[:-1],
                bias=w[-1],
                learning_rate=rate,
                rule="error" if by_error else "target",
                activation="bipolar" if low else "unipolar",
                at_zero="high" if high else "low",
                stop={"max_epochs": 6},
            )
        )
        reference = numpy_perceptron(
            x,
            np.array(d),
            np.array(w),
            rate=rate,
            by_error=by_error,
            low=low,
            high_at_zero=high,
            max_epochs=6,
        )
        ours = {
            id: v for id, v in found.items() if not any(p in id for p in ("check", "stop", "final"))
        }
        assert ours == {id: str(value) for id, value in reference}


def test_an_event_has_its_kind_inputs_and_branch():
    events = {event["id"]: event for event in as_json(grader.solve(lecture()))["events"]}
    assert events["2.3.s"] == {
        "id": "2.3.s",
        "kind": "net_input",
        "value": "-16",
        "decision": False,
        "asked": True,
        "inputs": ["2.2.b", "2.2.w1", "2.2.w2"],
        "after": "2.2.y",
    }
    assert events["2.3.y"]["decision"]
    assert not events["final.boundary"]["asked"]


def test_tenths_are_exact_where_floats_would_turn_the_output():
    tenths = lecture(samples=[{"x": [1, 1], "target": -1}], weights=[0.1, 0.2], bias=-0.3)
    assert (values(tenths)["1.1.s"], values(tenths)["1.1.y"]) == ("0", "-1")


def test_a_threshold_is_a_bias_with_the_other_sign():
    found = values(lecture(bias=None, threshold=-3))
    assert (found["2.3.s"], found["final.b"]) == ("-16", "-2")
    assert found["final.boundary"] == ["-4", "4", "2"]


@pytest.mark.parametrize(
    ("keys", "id", "value"),
    [
        ({"train_bias": False}, "1.2.b", "3"),
        ({"rule": "error"}, "1.2.w1", "-4"),
        ({"rule": "half_error"}, "1.2.w1", "-1"),
        ({"learning_rate": "1/3"}, "1.2.w2", "7/3"),
        ({"dead_zone": 8}, "1.1.y", "0"),
        ({"bias": -5, "at_zero": "zero"}, "1.1.y", "0"),
        ({"epoch_error": "running"}, "2.error", "6"),
        ({"epoch_error": "none"}, "4.stop", "yes"),
        ({"stop": {"tolerance": 3}}, "1.stop", "yes"),
        ({"classify": [[5, 1]], "classes": ["red", "blue"]}, "classify.1.class", "blue"),
    ],
)
def test_each_key_has_its_effect(keys, id, value):
    assert values(lecture(**keys))[id] == value


def test_a_fixed_number_of_epochs_has_no_stop_decisions():
    found = values(lecture(epochs=5))
    assert "5.4.s" in found
    assert not [id for id in found if id.endswith("stop") or id.startswith("6.")]


@pytest.mark.parametrize(("name", "converged"), [("and", True), ("or", True), ("xor", False)])
def test_a_run_says_whether_it_converged(name, converged):
    trace = grader.solve(grader.load(f"perceptron/{name}"))
    assert as_json(trace)["converged"] is converged
    assert ("did not converge" in grader.render(trace, "text")) is not converged


@pytest.mark.parametrize("target", [1, -1])
@pytest.mark.parametrize("at_zero", ["low", "high"])
def test_the_example_of_a_students_choice_needs_an_update(target, at_zero):
    samples = [{"x": [1, 2], "target": target}]
    found = values(exercise(samples=samples, weights="student", bias="student", at_zero=at_zero))
    assert found["start.w1"] != found["1.1.w1"]


@pytest.mark.parametrize("seed", range(40))
def test_orders_batches_compared_thresholds_and_several_outputs(seed):
    key = Solved("perceptron", seed)
    (expect_one_output if "order" in key.spec else expect_several_outputs)(key)


def expect_one_output(key):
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


def expect_several_outputs(found):
    spec = found.spec
    low = -(spec["activation"] == "bipolar")
    constant = 1 if "bias" in spec else -1
    x, d = (np.array([each[name] for each in spec["samples"]]) for name in ("x", "target"))
    x = np.c_[x, [constant] * len(x)]
    w = np.c_[spec["weights"], np.ones(d.shape[1], int) * spec.get("bias", spec.get("threshold"))]

    def row(place, name):
        return [int(found[f"{place}.{name}{j + 1}"]) for j in range(len(w))]

    for epoch in (1, 2):
        first, outputs = w, []
        for t, (point, target) in enumerate(zip(x, d, strict=True), 1):
            s = (first if spec["mode"] == "batch" else w) @ point
            outputs.append(y := np.where(s > 0, 1, low))
            assert (row(f"{epoch}.{t}", "s"), row(f"{epoch}.{t}", "y")) == (list(s), list(y))
            w = w + np.outer(np.sign(target - y), point)
        if spec["epoch_error"] == "final_weights":
            outputs = np.where(x @ w.T > 0, 1, low)
        if spec["epoch_error"] != "none":
            assert int(found[f"{epoch}.error"]) == abs(d - outputs).sum()
    assert row("final", "b") == list(w[:, -1])
    assert row("classify.1", "s") == list(w @ [*spec["classify"][0], constant])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"weights": [1, 2]}, "a row for each output"),
        ({"weights": [[1, 2], [1, 2], [0, 0]]}, "give 3 numbers"),
        ({"weights": [[1, 2], [1]]}, "its length is 1"),
        ({"bias": "student"}, "give 2 numbers"),
        ({"activation": "bipolar"}, "cannot give the target 0"),
        ({"order": "restart"}, "restart takes one output"),
    ],
)
def test_outputs_that_do_not_fit_are_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(bundled_spec("perceptron/two_outputs"), **changes)


def test_unreadable_weights_bring_no_complaint_about_the_targets():
    with pytest.raises(grader.InputError) as refusal:
        exercise(bundled_spec("perceptron/two_outputs"), weights=[[1, 2]])
    assert "target" not in str(refusal.value)


@pytest.mark.parametrize("epoch_error", ["running", "final_weights"])
def test_several_outputs_may_be_written_as_vectors(tmp_path, epoch_error):
    task = exercise(bundled_spec("perceptron/two_outputs"), epochs=1, epoch_error=epoch_error)
    found = values(task)

    def vector(place, name):
        return f"({found[f'{place}.{name}1']}, {found[f'{place}.{name}2']})"

    def weights(place):
        return [
            f"w{j} = {vector(place, f'w{j}_')}; b{j} = {found[f'{place}.b{j}']}" for j in (1, 2)
        ]

    def outputs(t, prefix=""):
        return [f"t = {t}:", *(f"{name} = {vector(f'1.{t}', prefix + name)}" for name in "sy")]

    lines = ["Epoch 1", *(line for t in (1, 2, 3) for line in outputs(t) + weights(f"1.{t}"))]
    if epoch_error == "final_weights":
        lines += ["Check", *(line for t in (1, 2, 3) for line in outputs(t, "check_"))]
    lines += [f"error = {found['1.error']}", "Result", *weights("final")]
    (work := tmp_path / "work.txt").write_text("\n".join(lines), encoding="utf-8")
    result = grader.grade(task, work)
    assert (result.score, result.status) == (1, "graded")

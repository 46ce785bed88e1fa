"""Convolution and pooling, against SciPy and published examples."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import signal, special

import grader
from tests.models.checks import Solved, number
from tests.published.printed import differences, entries, faults
from tests.sheets import exercise, key, marked, values

CONVOLUTION = {"model": "convolution"}
ACTIVATIONS = {
    "linear": None,
    "relu": lambda s: s.clip(0),
    "sigmoid": special.expit,
    "tanh": np.tanh,
}
POOLINGS = {"max": np.max, "min": np.min, "average": np.mean, "sum": np.sum}
SQUARE = [[1, 1, 2, 4], [5, 6, 7, 8], [3, 2, 1, 0], [1, 2, 3, 4]]


def random_spec(draw, scale):
    def array(shape, most):
        if not shape:
            return draw.whole(1, most) * draw.of(1, 1, -1)
        return [array(shape[1:], most) for _ in range(shape[0])]

    side = draw.whole(4, 5) if scale == 1 else 15
    shape = draw.of([side * 2], [side, side + 1], [side, side], [2, side, side])
    spec = {"input": array(shape, 9), "pooling": draw.of(*POOLINGS)}
    pool = {"pool_size": draw.of(2, 2, [1, 2]), "pool_stride": draw.of(None, 1, 2)}
    if not draw.whole(0, 4):
        return spec | pool
    kernel = [*shape[:-2], *(draw.whole(2, 3) for _ in shape[-2:])]
    count = draw.of(1, 1, 2)
    return spec | {
        "kernels": array([count, *kernel], 3),
        "stride": draw.of(1, 1, 2, [2, 1]),
        "padding": draw.of(0, 1, [1, 0], "valid", "same", "full"),
        "padding_values": draw.of("zeros", "zeros", "edge", "reflect", "wrap"),
        "dilation": draw.of(1, 1, 2),
        "flip": draw.of(True, False),
        "bias": draw.of(None, 2, draw.point(count, 3)),
        "activation": draw.of(*ACTIVATIONS),
        **draw.of({"pooling": None}, pool, {"pool_size": "global"}),
    }


def pair(value, axes):
    return np.broadcast_to(value, 2)[-axes:]


def every(stride, axes):
    return tuple(slice(None, None, step) for step in pair(stride, axes))


def convolved(spec, x, kernel):
    """`x` and the kernel have their channels first."""
    axes = x.ndim - 1
    spread = np.zeros((len(kernel), *(np.subtract(kernel.shape[1:], 1) * spec["dilation"] + 1)))
    spread[:, *every(spec["dilation"], axes)] = kernel
    overhang = np.subtract(spread.shape[1:], 1)
    words = {
        "valid": [0 * overhang] * 2,
        "same": [overhang // 2, overhang - overhang // 2],
        "full": [overhang] * 2,
    }
    sides = words.get(str(spec["padding"])) or [pair(spec["padding"], axes)] * 2
    mode = spec["padding_values"].replace("zeros", "constant")
    padded = np.pad(x, [(0, 0), *zip(*sides, strict=True)], mode)
    slide = signal.convolve if spec["flip"] else signal.correlate
    whole = sum(slide(*each, "valid") for each in zip(padded, spread, strict=True))
    return whole[every(spec["stride"], axes)]


@pytest.mark.parametrize("seed", range(40))
def test_convolution(seed):
    solved = Solved("convolution", seed)
    spec, x = solved.spec, np.array(solved.spec["input"])
    axes = min(x.ndim, 2)
    x = x.reshape(-1, *x.shape[-axes:])
    kernels = [np.reshape(k, (-1, *np.shape(k)[-axes:])) for k in spec.get("kernels", ())]
    biases = np.broadcast_to(spec.get("bias", 0), len(kernels))
    maps = [convolved(spec, x, k) + b for k, b in zip(kernels, biases, strict=True)] or x
    expected = {}
    for index, last in enumerate(maps, 1):
        found = {"s": last} if kernels else {}
        if activation := ACTIVATIONS.get(spec.get("activation")):
            found["y"] = activation(last)
        if "pooling" in spec:
            size = last.shape if spec["pool_size"] == "global" else pair(spec["pool_size"], axes)
            windows = sliding_window_view(found.get("y", last), size)
            windows = windows[every(spec.get("pool_stride", size), axes)]
            found["p"] = POOLINGS[spec["pooling"]](windows, axis=tuple(range(axes, 2 * axes)))
        for name, numbers in found.items():
            place = f"{index}." * (len(maps) > 1)
            expected |= entries(place + name + "_".join(["{}"] * axes), numbers)
    assert {id: number(text) for id, text in solved.values.items()} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("stride", "printed"), [(1, ["-2", "2", "1", "2", "1"]), (2, ["-2", "1", "1"])]
)
def test_the_row_after_cs231n(stride, printed):
    row = exercise(
        CONVOLUTION, input=[1, 2, -1, 1, -3], kernel=[1, 0, -1], padding=1, stride=stride
    )
    assert values(row) == entries("s{}", printed)


def test_the_pooling_after_cs231n():
    pooling = exercise(CONVOLUTION, input=SQUARE, pooling="max")
    assert differences(pooling, entries("p{}_{}", [["6", "8"], ["3", "4"]])) == []


def test_the_misprint_in_a_solution_after_li_hang_is_found_alone():
    full = exercise(
        CONVOLUTION,
        input=[[3, 2, 0, 1], [0, 2, 1, 2], [2, 0, 0, 3], [2, 3, 1, 2]],
        kernel=[[2, 1, 2], [0, 0, 3], [0, 0, 2]],
        padding="full",
        flip=True,
    )
    rows = "6 7 8 6 1 3, 0 4 13 15 4 7, 4 2 10 16 6 14, 4 8 15 15 6 17, 0 0 10 9 3 12, 0 0 4 6 2 4"
    assert faults(full, entries("s{}_{}", [row.split() for row in rows.split(",")])) == ["s1_6"]


@pytest.mark.parametrize("name", ["P", "Output", "Feature map"])
def test_a_typed_matrix_is_read_under_its_usual_names(name, tmp_path):
    (path := tmp_path / "a.txt").write_text(f"{name} = [[6, 8], [3, 4]]", encoding="utf-8")
    result = grader.grade(exercise(CONVOLUTION, input=SQUARE, pooling="max"), path)
    assert (result.score, result.status) == (1, "graded")


def test_one_wrong_maximum_costs_only_itself():
    pooling = exercise(CONVOLUTION, input=SQUARE, pooling="max")
    result = grader.grade(pooling, key(pooling) | {"p1_2": "7"})
    assert (marked(result, "wrong"), result.score, result.status) == (["p1_2"], 0.75, "graded")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "give a kernel, or a pooling"),
        ({"kernel": [[1, 2], [3]]}, "differ in length"),
        ({"kernel": [[[1]], [[2]]]}, "list filters under 'kernels'"),
        ({"kernels": [[[1]], [[1, 2]]]}, "differs from the first"),
        ({"kernel": [[1] * 5]}, "does not fit into the input"),
        ({"kernel": [[1]], "padding": "half"}, "valid, same, full"),
        ({"kernel": [[1]], "padding": 900}, "the limit is 2000 outputs"),
        ({"kernel": [[1]], "stride": 0}, "a whole number from 1"),
        ({"kernel": [[1]], "bias": [1, 2]}, "one for each filter"),
        ({"kernel": [[1]], "pool_size": 3}, "there is no pooling"),
        ({"pooling": "max", "stride": 2}, "write pool_stride"),
        ({"pooling": "max", "pool_size": 5}, "only 4 × 4"),
    ],
)
def test_an_error_names_its_cause(keys, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(CONVOLUTION | keys, input=SQUARE)

"""Sizes and parameter counts, against windows that are slid and arrays that are made."""

from itertools import count, takewhile
from math import prod

import pytest

import grader
from tests.models.checks import Solved
from tests.published.printed import differences
from tests.sheets import exercise, key, mistakes, values

SIZES = {"model": "layer_sizes"}
QUANTITIES = ["size", "neurons", "weights", "biases", "parameters"]
ALL = [*QUANTITIES, "connections", "multiplications", "receptive_field"]
TWO_CONVOLUTIONS = [
    {"type": "conv", "filters": 4, "kernel": 3, "stride": 2},
    {"type": "max_pool", "size": 2},
    {"type": "conv", "filters": 6, "kernel": 3, "dilation": 2},
]
FURTHER_SPECS = [
    SIZES | {"input": [41, 41, 3], "layers": TWO_CONVOLUTIONS, "find": ALL},
    SIZES | {"input": [41, 61, 3], "layers": TWO_CONVOLUTIONS},
]


def random_spec(draw, scale):
    is_a_sequence, is_square = draw.of(False, False, True), draw.of(True, True, False)

    def extents(*options):
        return (
            draw.of(*options) if is_a_sequence or is_square else [draw.of(*options) for _ in "hw"]
        )

    def layer():
        sliding = {
            "stride": extents(1, 1, 2),
            "padding": draw.of(extents(0, 1, 2), "same", "valid"),
        }
        kernel = sliding | {"kernel": extents(2, 3, 5), "dilation": extents(1, 1, 2)}
        return draw.of(
            convolution() | kernel | {"groups": draw.of(1, 2), "bias": draw.of(True, False)},
            convolution() | {"kernel": 3, "padding": "full"},
            {"type": "depthwise_conv"} | kernel,
            convolution() | {"type": "transposed_conv"} | kernel,
            {"type": "max_pool", "size": extents(2, 3)} | sliding,
            {"type": "average_pool", "size": 2},
            {"type": "upsample", "size": extents(2, 3)},
            {"type": draw.of("batch_norm", "batch_norm", "dropout", "activation")},
        )

    def convolution():
        return {"type": "conv", "filters": 2 * draw.whole(2, 9), "kernel": 3}

    layers = [convolution(), *(layer() for _ in range(3 if scale == 1 else 54))]
    if is_a_sequence:
        recurrent = {"type": draw.of("rnn", "gru", "lstm"), "units": draw.whole(3, 9)}
        ways = {"bidirectional": draw.of(True, False), "returns": draw.of("last", "sequence")}
        layers = [{"type": "embedding", "vocabulary": 90, "units": 6}, *layers, recurrent | ways]
    else:
        layers += draw.of([], [{"type": "flatten"}], [{"type": "global_pool"}])
    side = draw.whole(20, 40) * scale**2
    return {
        "input": [side] if is_a_sequence else [side, side + 4 * (not is_square), 3],
        "sequence": is_a_sequence,
        "layers": [*layers, {"type": "dense", "units": draw.whole(2, 12)}],
        "find": draw.of(None, QUANTITIES, ["parameters"]),
        "bias": draw.of(True, True, False),
        "pool_rounding": draw.of("down", "up"),
        "batch_norm": draw.of("trainable", "all"),
        "double_bias": draw.of(True, False),
    }


def on(axis, value):
    return value[axis] if isinstance(value, list) else value


def slid(spec, layer, length, axis):
    """The length of the output, found by moving the window."""
    if layer["type"] == "upsample":
        return length * on(axis, layer["size"])
    size = on(axis, layer.get("kernel") or layer["size"])
    last = (size - 1) * on(axis, layer.get("dilation", 1))
    stride = on(axis, layer.get("stride", size if "pool" in layer["type"] else 1))
    padding = on(axis, layer.get("padding", 0))
    padding = {"valid": 0, "full": last}.get(padding, padding)
    if layer["type"] == "transposed_conv":
        starts = range(0, length * stride, stride)
        return starts.stop if padding == "same" else starts[-1] + last + 1 - 2 * padding
    if padding == "same":
        return len(range(0, length, stride))
    overhang = (stride - 1) * ("pool" in layer["type"] and spec["pool_rounding"] == "up")
    end = length + padding + overhang
    return len(list(takewhile(lambda start: start + last < end, count(-padding, stride))))


def through(spec, layer, sides, channels):
    """The output's sides and channels, and the shapes of the weights and of the biases."""
    kind, out = layer["type"], layer.get("filters") or layer.get("units") or channels
    kernel = [on(axis, layer.get("kernel")) for axis in range(len(sides))]
    if "kernel" in layer or "size" in layer:
        sides = [slid(spec, layer, length, axis) for axis, length in enumerate(sides)]
    if "conv" in kind:
        groups = channels if kind == "depthwise_conv" else layer.get("groups", 1)
        return sides, out, [(out, channels // groups, *kernel)], [(out,)]
    if kind in ("rnn", "gru", "lstm"):
        rows, ways = out * {"rnn": 1, "gru": 3, "lstm": 4}[kind], 1 + layer["bidirectional"]
        weights, biases = [(rows, channels), (rows, out)], [(rows,)] * (1 + spec["double_bias"])
        return sides * (layer["returns"] == "sequence"), out * ways, weights * ways, biases * ways
    return {
        "embedding": (sides, out, [(layer.get("vocabulary"), out)], []),
        "dense": ([], out, [(out, *sides, channels)], [(out,)]),
        "flatten": ([], prod(sides) * channels, [], []),
        "global_pool": ([], channels, [], []),
    }.get(kind, (sides, channels, [], []))


@pytest.mark.parametrize("seed", range(40))
def test_layer_sizes(seed):
    solved = Solved("layer_sizes", seed)
    spec, expected = solved.spec, {}
    *sides, channels = spec["input"] + [1] * spec["sequence"]
    for number, layer in enumerate(spec["layers"], 1):
        sides, channels, weights, biases = through(spec, layer, sides, channels)
        counts = {"weights": sum(map(prod, weights)), "biases": sum(map(prod, biases))}
        counts["biases"] *= layer.get("bias", spec["bias"])
        counts["parameters"] = sum(counts.values())
        if layer["type"] == "batch_norm":
            counts["parameters"] = channels * {"trainable": 2, "all": 4}[spec["batch_norm"]]
        for name, amount in counts.items():
            expected[f"total_{name}"] = expected.get(f"total_{name}", 0) + amount
        counts |= {"channels" if sides else "units": channels, "neurons": prod(sides) * channels}
        counts |= {"size": sides[0], "height": sides[0], "width": sides[-1]} if sides else {}
        expected |= {f"{number}.{name}": amount for name, amount in counts.items()}
    assert solved.values == {id: str(expected[id]) for id in solved.values}
    assert "total_parameters" in solved.values


def test_the_first_layer_of_alexnet_after_cs231n():
    layer = {"type": "conv", "filters": 96, "kernel": 11, "stride": 4}
    alexnet = exercise(SIZES, input=[227, 227, 3], layers=[layer], find=ALL)
    printed = {"size": "55", "neurons": "290400", "weights": "34848", "parameters": "34944"}
    printed |= {"connections": "105705600"}
    assert differences(alexnet, {f"1.{name}": text for name, text in printed.items()}) == []


def test_the_receptive_field_is_what_one_output_depends_on():
    found = values(exercise(FURTHER_SPECS[0]))
    windows = [((0, 1, 2), 2), ((0, 1), 2), ((0, 2, 4), 1)]
    for depth in (1, 2, 3):
        inputs = {0}
        for offsets, stride in reversed(windows[:depth]):
            inputs = {place * stride + offset for place in inputs for offset in offsets}
        assert found[f"{depth}.receptive_field"] == str(max(inputs) + 1)
    assert found["3.multiplications"] == str(6 * 6 * 6 * 3 * 3 * 4)


def test_a_network_of_dense_layers_takes_a_vector():
    layers = [{"type": "dense", "units": units} for units in (100, 10)]
    assert values(exercise(SIZES, input=784, layers=layers))["total_parameters"] == "79510"


def test_the_channels_may_come_first():
    first = exercise(SIZES, input=[3, 41, 61], channels_first=True, layers=TWO_CONVOLUTIONS)
    assert values(first) == values(exercise(FURTHER_SPECS[1]))


def test_counting_no_biases_is_named():
    spec = FURTHER_SPECS[1]
    result = grader.grade(exercise(spec), key(exercise(spec, bias=False)))
    assert [each[:2] for each in mistakes(result)] == [("misconception", "biases_left_out")]


@pytest.mark.parametrize(
    ("layers", "words"),
    [
        ([{"type": "conv", "kernel": 3}], "needs 'filters'"),
        ([{"type": "max_pool", "size": 2, "filters": 3}], "takes size, stride, padding"),
        ([{"type": "conv", "filters": 4, "kernel": 9}], "nothing is left of the map"),
        ([{"type": "conv", "filters": 4, "kernel": 3, "groups": 2}], "the input's channels"),
        (["flatten", {"type": "max_pool", "size": 2}], "cannot take a plain vector"),
        ([{"type": "lstm", "units": 4}], "add sequence: true"),
        (["flaten"], "flatten"),
    ],
)
def test_an_error_names_its_cause(layers, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(SIZES, input=[8, 8, 3], layers=layers)

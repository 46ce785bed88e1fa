"""Recurrent cells, against numpy and a published LSTM example."""

import numpy as np
import pytest
from scipy.special import expit, softmax

import grader
from tests.models.checks import Solved, number
from tests.published.printed import differences, entries
from tests.sheets import exercise, values

RNN = {"model": "rnn"}
GATES = {
    "lstm": ["forget", "input", "candidate", "output"],
    "gru": ["update", "reset", "candidate"],
}
FUNCTIONS = {
    "tanh": np.tanh,
    "sigmoid": expit,
    "relu": lambda s: s.clip(0),
    "linear": lambda s: s,
    "softmax": softmax,
}


def random_spec(draw, scale):
    cell, units, size = draw.of("plain", *GATES), draw.whole(1, 2), draw.whole(1, 2)
    is_joined, outputs = draw.of(True, False), draw.whole(1, 3)

    def matrix(rows, columns):
        return [
            [draw.whole(2, 9) * draw.of(1, 1, -1) / 10 for _ in range(columns)] for _ in range(rows)
        ]

    def weights():
        own = {"W": matrix(units, size + units * is_joined)}
        return (
            own | ({} if is_joined else {"U": matrix(units, units)}) | draw.of({}, {"b": vector()})
        )

    def vector(length=units):
        return matrix(1, length)[0]

    output_layer = {
        "V": matrix(outputs, units),
        "output_bias": draw.of(None, vector(outputs)),
        "output_activation": draw.of(*FUNCTIONS),
        "outputs": draw.of("each", "last"),
    }
    return {
        "cell": cell,
        "inputs": [[draw.of(-1, 0.5, 1, 2) for _ in range(size)] for _ in range(3 * scale)],
        **({"gates": {name: weights() for name in GATES[cell]}} if cell in GATES else weights()),
        "joined": draw.of("state_first", "input_first"),
        "h0": draw.of(None, vector()),
        "c0": vector() if cell == "lstm" else None,
        "activation": draw.of("tanh", "tanh", "sigmoid", "relu", "linear"),
        "update_gate": draw.of("takes_new", "keeps_old"),
        "reset_gate": draw.of("before_weights", "after_weights"),
        **draw.of({}, output_layer),
    }


def weighted(spec, own, x, h):
    if "U" in own:
        return np.dot(own["W"], x) + np.dot(own["U"], h) + own.get("b", 0)
    both = np.concatenate([h, x] if spec["joined"] == "state_first" else [x, h])
    return np.dot(own["W"], both) + own.get("b", 0)


def step(spec, x, h, c):
    """Its values, by name."""
    squash, gates = FUNCTIONS[spec["activation"]], spec.get("gates")
    if spec["cell"] == "plain":
        s = weighted(spec, spec, x, h)
        return {"h": s} if spec["activation"] == "linear" else {"s": s, "h": squash(s)}
    if spec["cell"] == "lstm":
        f, i, o = (expit(weighted(spec, gates[k], x, h)) for k in ("forget", "input", "output"))
        g = squash(weighted(spec, gates["candidate"], x, h))
        c = f * c + i * g
        return {"f": f, "i": i, "g": g, "o": o, "c": c, "h": o * squash(c)}
    z, r = (expit(weighted(spec, gates[name], x, h)) for name in ("update", "reset"))
    g = squash(weighted(spec, gates["candidate"], x, r * h))
    if spec["reset_gate"] == "after_weights":
        without_state = weighted(spec, gates["candidate"], x, 0 * h)
        g = squash(without_state + r * (weighted(spec, gates["candidate"], x, h) - without_state))
    share = z if spec["update_gate"] == "takes_new" else 1 - z
    return {"z": z, "r": r, "g": g, "h": h + share * (g - h)}


def named(name, numbers):
    return entries(name + "{}", numbers) if len(numbers) > 1 else {name: numbers[0]}


@pytest.mark.parametrize("seed", range(40))
def test_rnn(seed):
    solved = Solved("rnn", seed)
    spec, expected = solved.spec, {}
    units = len(spec.get("W") or spec["gates"]["candidate"]["W"])
    found = {"h": np.array(spec.get("h0", [0] * units)), "c": spec.get("c0")}
    for t, x in enumerate(spec["inputs"], 1):
        found = step(spec, x, found["h"], found.get("c"))
        for name, numbers in found.items():
            expected |= named(f"{t}.{name}", numbers)
        if "V" in spec:
            s = np.dot(spec["V"], found["h"]) + spec.get("output_bias", 0)
            name = f"{t}.y" if spec["outputs"] == "each" else "y"
            expected |= named(name, FUNCTIONS[spec["output_activation"]](s))
    assert {id: number(text) for id, text in solved.values.items()} == pytest.approx(expected)


def test_the_lstm_after_gomez():
    gates = {
        "forget": {"W": [0.7, 0.45], "U": 0.1, "b": 0.15},
        "input": {"W": [0.95, 0.8], "U": 0.8, "b": 0.65},
        "candidate": {"W": [0.45, 0.25], "U": 0.15, "b": 0.2},
        "output": {"W": [0.6, 0.4], "U": 0.25, "b": 0.1},
    }
    lstm = exercise(RNN, cell="lstm", inputs=[[1, 2], [0.5, 3]], gates=gates, decimals=4)
    printed = entries("{}.c", ["0.78572", "1.5176"]) | entries("{}.h", ["0.53631", "0.77197"])
    assert differences(lstm, printed) == []


def test_plain_numbers_make_a_network_of_one_unit():
    summing = exercise(RNN, inputs=[1, 2, 3], W=1, U=2, V=[1, -1], activation="linear")
    assert [values(summing)[id] for id in ("1.h", "2.h", "3.h", "3.y2")] == ["1", "4", "11", "-11"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "add W and U"),
        ({"W": 1}, "give 1 × 2 weights, or add U"),
        ({"W": [1, 2, 3], "U": [[1, 0], [0, 1]]}, "give 2 × 1 weights"),
        ({"W": 1, "U": 1, "b": [1, 2]}, "give one number"),
        ({"W": 1, "U": 1, "c0": 1}, "only an LSTM"),
        ({"W": 1, "U": 1, "V": 1, "output_activation": "softmax"}, "at least two outputs"),
        ({"gates": {"reset": {"W": 1, "U": 1}}}, "add cell: lstm or cell: gru"),
        ({"cell": "gru", "gates": {"reset": {"W": 1, "U": 1}}}, "update, reset, candidate"),
    ],
)
def test_an_error_names_its_cause(keys, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(RNN | keys, inputs=[1, 2])


def test_the_sheet_names_its_table():
    sheet = grader.sheet(grader.loads("{model: rnn, inputs: [1, 2], W: 0.5, U: 0.3}"), "md")
    assert "### Time steps" in sheet

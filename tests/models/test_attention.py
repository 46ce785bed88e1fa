"""Attention, against numpy, SciPy's softmax and a published answer key."""

import numpy as np
import pytest
from scipy.special import softmax

import grader
from tests.models.checks import Solved
from tests.published.printed import entries, faults
from tests.sheets import exercise, key, mistakes, values

ATTENTION = {"model": "attention"}
WEIGHTS = {"W_Q": [[1], [2]], "W_K": [[1], [-1]], "W_V": [[2], [1]]}


def random_spec(draw, scale):
    tokens, length = (draw.whole(2, 3), draw.whole(2, 3)) if scale == 1 else (7, 5)
    projection = draw.of("xW", "Wx")

    def matrix(rows, columns):
        return [[draw.of(-1, -0.5, 0.5, 1, 1.5) for _ in range(columns)] for _ in range(rows)]

    shape = (length, 2) if projection == "xW" else (2, length)
    givens = draw.of(
        {"X": matrix(tokens, length)},
        {"X": matrix(tokens, length)} | {f"W_{role}": matrix(*shape) for role in "QKV"},
        {role: matrix(tokens, length) for role in "QKV"},
    )
    return (
        givens
        | {"projection": projection, "scaled": draw.of(True, True, False)}
        | draw.of({}, {"causal": True}, {"query": tokens}, {"causal": True, "query": 2})
    )


@pytest.mark.parametrize("seed", range(30))
def test_attention(seed):
    solved = Solved("attention", seed)
    spec, found = solved.spec, {}
    q, k, v = (np.array(spec.get(role, spec.get("X"))) for role in "QKV")
    q = q[spec["query"] - 1] if "query" in spec else q
    if "W_Q" in spec:
        turn = np.transpose if spec["projection"] == "Wx" else np.array
        q, k, v = q @ turn(spec["W_Q"]), k @ turn(spec["W_K"]), v @ turn(spec["W_V"])
        found = {"Q": q, "K": k, "V": v}
    scores = found["S"] = q @ k.T
    if spec["scaled"]:
        scores = found["Z"] = scores / np.sqrt(k.shape[1])
    seen = np.tri(len(k)) if "causal" in spec else np.ones((len(k), len(k)))
    seen = seen[spec["query"] - 1] if "query" in spec else seen
    found["A"] = softmax(np.where(seen, scores, -np.inf), axis=-1)
    found["O"] = found["A"] @ v
    for name, numbers in found.items():
        solved.expect(name + "_".join(["{}"] * numbers.ndim), numbers)
    assert len(solved.values) == sum(numbers.size for numbers in found.values())


def test_a_published_key_is_wrong_in_the_fourth_place():
    """It asks for five places, and its outputs are all off by 0.00034."""
    unit = [[1, 0], [0, 1]]
    spec = ATTENTION | {"Q": unit, "K": unit, "V": [[1, 2], [3, 4]]}
    printed = entries("O{}_{}", [["1.66082", "2.66082"], ["2.33918", "3.33918"]])
    five_places = exercise(spec, decimals=5)
    assert faults(five_places, key(five_places) | printed) == list(printed)
    assert faults(exercise(spec, decimals=3), printed) == []


def test_one_query_may_be_a_plain_list():
    one = exercise(ATTENTION, Q=[1, 1], K=[[2, 0], [0, 2]], V=[[10], [20]])
    assert values(one)["O1"] == "15"


def test_what_the_mask_hides_may_be_left_out():
    causal = exercise(ATTENTION, X=[[1, 0], [1, 2], [2, 1]], causal=True)
    hidden = [name + at for name in "SZA" for at in ("1_2", "1_3", "2_3")]
    lower = {id: value for id, value in key(causal).items() if id not in hidden}
    assert grader.grade(causal, lower).score == 1
    assert grader.grade(causal, lower | {"S2_1": ""}).score < 1
    assert grader.grade(causal, lower | {"A2_3": "0.3"}).score < 1


@pytest.mark.parametrize("code", ["masked_to_zero", "masked_after_softmax"])
def test_a_mask_of_zeros_is_named(code):
    x = np.array([[1, 0], [1, 2], [2, 1]])
    z = x @ x.T / np.sqrt(2)
    a = softmax(np.tril(z), axis=1) if code == "masked_to_zero" else np.tril(softmax(z, axis=1))
    written = entries("A{}_{}", a.round(3).tolist()) | entries("O{}_{}", (a @ x).round(3).tolist())
    causal = exercise(ATTENTION, X=x.tolist(), causal=True)
    assert [each[1] for each in mistakes(grader.grade(causal, key(causal) | written))] == [code]


def test_no_variant_spares_a_student_the_softmax():
    givens = {"Q": [[1, 2], [2, 0]], "K": [[1, 0], [2, 1]], "V": [[1], [3]]}
    example = exercise(ATTENTION | givens, variants={"seed": "s"})
    for student in "abcdefghij":
        found = values(grader.variant(example, student))
        assert "0.5" not in (found["A1_1"], found["A2_1"])


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"Q": [[1]], "K": [[1], [2]]}, "give all of Q, K and V"),
        ({"Q": [1, 2], "K": [[1], [2]], "V": [[1], [2]]}, "make them equally long"),
        ({"Q": [1], "K": [[1], [2]], "V": [1, 2]}, "give 2 rows, one for each key"),
        ({"Q": [1], "K": [[1], [2]], "V": [[1], [2]], "causal": True}, "one query for each key"),
        ({"X": [[1, 2], [3, 4]], "W_Q": [[1], [2]]}, "give X, W_Q, W_K and W_V"),
        ({"X": [[1, 2, 0], [3, 4, 1]]} | WEIGHTS, "give 3 rows"),
        ({"X": [[1, 2], [3, 4]], "query": 3}, "numbered 1 to 2"),
        ({"X": [[1, 2], [3]]}, "differ in length"),
    ],
)
def test_an_error_names_its_cause(keys, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(ATTENTION | keys)


@pytest.mark.parametrize("masked", ["-inf", "−∞"])
def test_a_masked_score_may_be_written_as_minus_infinity(masked):
    own = exercise({"model": "attention"}, X=[[1, 0], [1, 2], [2, 1]], causal=True)
    result = grader.grade(own, key(own) | dict.fromkeys(("Z1_2", "Z1_3", "Z2_3"), masked))
    assert (result.status, result.score) == ("graded", 1)
    assert grader.grade(own, key(own) | {"Z2_2": masked}).score < 1


def test_a_slip_in_a_masked_score_is_followed():
    own = exercise({"model": "attention"}, X=[[1, 0], [1, 2], [2, 1]], causal=True)
    result = grader.grade(own, key(own) | {"S2_3": "7", "Z2_3": "4.950"})
    assert [mistake.at for mistake in result.mistakes] == [["S2_3"]]

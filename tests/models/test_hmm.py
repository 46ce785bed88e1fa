"""Hidden Markov models, against a sum over every path and published examples."""

import math
from itertools import product

import numpy as np
import pytest

import grader
from tests.models.checks import Solved
from tests.published.printed import differences, entries
from tests.sheets import exercise, key, marked, without

METHODS = ("forward", "backward", "filtering", "smoothing", "viterbi")
BOXES = {
    "model": "hmm",
    "start": [0.2, 0.4, 0.4],
    "transitions": [[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]],
    "symbols_seen": ["red", "white"],
    "emissions": [[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]],
    "observations": ["red", "white", "red", "white"],
}
TIED = {
    "model": "hmm",
    "method": "viterbi",
    "start": [0.5, 0.5],
    "transitions": [[0.5, 0.5], [0.5, 0.5]],
    "symbols_seen": ["x", "y", "z"],
    "emissions": [[0.2, 0.7, 0.1], [0.2, 0.3, 0.5]],
    "observations": ["x", "y"],
}
FURTHER_SPECS = [
    BOXES | {"method": "smoothing"},
    TIED | {"method": "backward", "transitions": [[0.5, 0.3], [0.2, 0.7]], "end": [0.2, 0.1]},
]


def random_spec(draw, scale):
    def tenths(count):
        cuts = [0, *sorted(draw.rng.sample(range(1, 10), count - 1)), 10]
        return [int(share) / 10 for share in np.diff(cuts)]

    method, count = draw.of(*METHODS), draw.of(2, 3)
    has_end = method != "filtering" and draw.of(True, False, False)
    rows = [tenths(count + has_end) for _ in range(count)]
    return {
        "method": method,
        "states": draw.of(None, ["hot day", "холод", "mild"][:count]),
        "start": tenths(count),
        "transitions": [row[:count] for row in rows],
        "end": [row[-1] for row in rows] if has_end else None,
        "symbols_seen": ["x", "y", "z"],
        "emissions": [tenths(3) for _ in range(count)],
        "observations": [draw.of("x", "y", "z") for _ in range(3 * scale + draw.whole(0, 1))],
        "first_step": draw.of("emission", "transition"),
        "logarithm": draw.of("none", "none", "none", "e", "2", "10")
        if method == "viterbi"
        else None,
        "predict": draw.whole(0, 2) if method == "filtering" else None,
        "ties": draw.of("any", "first", "last"),
    }


def paths(spec, steps, ends=False):
    """The joint probability of the first observations and each path, with an axis for each time."""
    a, b, start = (np.array(spec[name]) for name in ("transitions", "emissions", "start"))
    start = start @ a if spec["first_step"] == "transition" else start
    seen = [spec["symbols_seen"].index(each) for each in spec["observations"][:steps]]
    joint = np.zeros([len(a)] * steps)
    for path in product(range(len(a)), repeat=steps):
        end = spec["end"][path[-1]] if ends and "end" in spec else 1
        joint[path] = start[path[0]] * a[path[:-1], path[1:]].prod() * b[path, seen].prod() * end
    return joint


def by_state(joint, time, combine=np.sum):
    return combine(np.moveaxis(joint, time, 0).reshape(len(joint), -1), axis=1)


@pytest.mark.parametrize("seed", range(40))
def test_hmm(seed):
    solved = Solved("hmm", seed)
    spec, steps = solved.spec, len(solved.spec["observations"])
    whole, prefixes = paths(spec, steps, ends=True), [paths(spec, t + 1) for t in range(steps)]
    alpha = np.array([by_state(prefix, -1) for prefix in prefixes])
    both = np.array([by_state(whole, t) for t in range(steps)])
    if spec["method"] in ("forward", "backward", "smoothing"):
        solved.expect("final.probability", whole.sum())
    if spec["method"] in ("forward", "smoothing"):
        solved.expect("forward.{}.alpha{}", alpha)
    if spec["method"] in ("backward", "smoothing"):
        solved.expect("backward.{}.beta{}", both / alpha)
    if spec["method"] == "smoothing":
        solved.expect("smoothed.{}.gamma{}", both / whole.sum())
    if spec["method"] == "filtering":
        solved.expect("filtered.{}.belief{}", beliefs := alpha / alpha.sum(axis=1)[:, None])
        for step in range(1, spec["predict"] + 1):
            moved = beliefs[-1] @ np.linalg.matrix_power(spec["transitions"], step)
            solved.expect(f"ahead.{step}.predicted{{}}", moved)
    if spec["method"] == "viterbi":
        score = {"none": np.array, "e": np.log, "2": np.log2, "10": np.log10}[spec["logarithm"]]
        solved.expect("viterbi.{}.delta{}", score([by_state(p, -1, np.max) for p in prefixes]))
        solved.expect("final.probability", score(whole.max()))
        names = spec.get("states", "123")
        path = tuple(names.index(solved[f"final.path{t + 1}"]) for t in range(steps))
        assert math.isclose(whole[path], whole.max())


def test_three_boxes_after_li_hang():
    alpha = [[None] * 3, ["0.077", "0.1104", "0.0606"], ["0.04187", "0.035512", "0.052836"]]
    printed = entries("forward.{}.alpha{}", alpha) | {"final.probability": "0.060091"}
    assert differences(exercise(BOXES), printed) == []
    shorter = exercise(BOXES, observations=BOXES["observations"][:3])
    assert differences(shorter, {"final.probability": "0.130218"}) == []


def test_the_best_path_through_three_boxes_after_li_hang():
    delta = [["0.10", "0.16", "0.28"], ["0.02800", "0.05040", "0.04200"]]
    delta += [["0.00756", "0.01008", "0.01470"], ["0.00189", "0.00302", "0.00220"]]
    # The source counts its pointers from 0, but its path from 1.
    psi = [[None] * 3, ["3", "3", "3"], ["2", "2", "3"], ["1", "2", "3"]]
    printed = entries("viterbi.{}.delta{}", delta) | entries("viterbi.{}.psi{}", psi)
    printed |= entries("final.path{}", ["3", "2", "2", "2"]) | {"final.probability": "0.003024"}
    assert differences(exercise(BOXES, method="viterbi"), printed) == []


def test_a_weather_forecast_after_berkeley_cs188():
    spec = {"model": "hmm", "method": "filtering", "first_step": "transition", "start": [0.8, 0.2]}
    spec |= {"transitions": [[0.6, 0.4], [0.1, 0.9]], "emissions": [[0.8, 0.2], [0.3, 0.7]]}
    spec |= {"symbols_seen": ["good", "bad"], "observations": ["good"]}
    printed = entries("filtered.1.predicted{}", ["0.5", "0.5"]) | {"filtered.1.total": "0.55"}
    printed |= entries("filtered.1.alpha{}", ["0.4", "0.15"])
    printed |= entries("filtered.1.belief{}", ["8/11", "3/11"])
    assert differences(exercise(spec), printed) == []


def test_a_tied_pointer_is_followed():
    tied = exercise(TIED)
    other = key(tied) | {"viterbi.2.psi1": "2", "final.path1": "2"}
    assert grader.grade(tied, other).score == 1
    assert marked(grader.grade(tied, other | {"final.path1": "1"}), "wrong") == ["final.path1"]


def test_either_tied_path_is_right_where_the_pointers_are_not_asked():
    tied = exercise(TIED, ask=["delta", "path"])
    for state in "12":
        assert grader.grade(tied, key(tied) | {"final.path1": state}).score == 1


def test_a_state_that_cannot_emit_the_symbol_has_no_pointer():
    sparse = exercise(TIED, emissions=[[0.2, 0.7, 0.1], [0.2, 0, 0.8]])
    assert [id for id in key(sparse) if "psi" in id] == ["viterbi.2.psi1"]
    result = grader.grade(sparse, key(sparse) | {"final.path2": "2"})
    assert marked(result, "wrong") == ["final.path2"]


def test_ones_in_every_box_are_not_taken_for_a_wrong_rule():
    backward = exercise(BOXES, method="backward")
    assert grader.grade(backward, dict.fromkeys(key(backward), "1")).score <= 0.2


def test_a_path_may_be_written_as_one_list():
    boxes = exercise(BOXES, method="viterbi")
    answers = without(key(boxes), "final.path") | {"final.path": "3, 2, 2, 2"}
    assert grader.grade(boxes, answers).score == 1


def test_a_long_sequence_is_not_taken_for_an_impossible_one():
    long = exercise(BOXES, method="viterbi", observations=["red", "white"] * 15)
    assert grader.grade(long, key(long)).score == 1


def test_variants_keep_each_sum():
    example = exercise(BOXES, variants={"seed": "s"})
    for spec in (grader.variant(example, student).spec for student in "abc"):
        assert {sum(row) for row in (spec.start, *spec.transitions, *spec.emissions)} == {1}
        assert spec.transitions != example.spec.transitions


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"observations": ["red", "whte"]}, "did you mean 'white'"),
        ({"states": ["a", "b"]}, "there are 2 states"),
        ({"emissions": [[1], [1], [1]]}, "each of the 2 symbols"),
        ({"start": [0.2, 0.2, 0.2]}, "add up to 0.6; .* partial: true"),
        ({"start": [0.5, 0.5, 0.5], "partial": True}, "add up to 1.5"),
        ({"end": [0.1, 0.1, 0.1]}, "with 'end'"),
        ({"predict": 1}, "only to filtering"),
        ({"logarithm": 2}, "only viterbi"),
        ({"method": "viterbi", "logarithm": 2, "start": [1, 0, 0]}, "no logarithm"),
        ({"method": "filtering", "emissions": [[1, 0]] * 3}, "their probability is 0"),
    ],
)
def test_a_flawed_spec_is_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(BOXES, **changes)

"""Learning vector quantisation, against numpy and SciPy, and on a published example."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import grader
from tests.contract.promises import worked
from tests.models.checks import Solved, best
from tests.published.printed import differences, entries, faults
from tests.sheets import exercise, key as answers, mistakes

METRICS = {"euclidean": "euclidean", "squared": "sqeuclidean", "manhattan": "cityblock"}
TWO_STEPS = {
    "model": "lvq",
    "samples": [[3, 4], [5, 5]],
    "targets": ["A", "A"],
    "weights": [[2, 3], [6, 7]],
    "classes": ["A", "B"],
    "learning_rate": 0.2,
}


def random_spec(draw, scale):
    size, names = draw.of(1, 2, 2, 3), draw.of(["A", "B"], ["żaba", "big cat"], [1, -1])
    classes = names + [draw.of(*names)] * draw.whole(0, 1)
    falling = {"decay": 0.5, "decay_after": draw.of("epoch", "sample") if scale == 1 else "epoch"}
    return draw.of({}, falling) | {
        "samples": draw.points(3 * scale, size),
        "targets": [draw.of(*names) for _ in range(3 * scale)],
        "weights": draw.points(len(classes), size),
        "classes": classes,
        "learning_rate": draw.of(0.1, 0.4, 0.5),
        "epochs": draw.whole(1, 2),
        "distance": draw.of(*METRICS),
        "ties": draw.of("any", "first", "last"),
    }


@pytest.mark.parametrize("seed", range(40))
def test_lvq(seed):
    key = Solved("lvq", seed)
    spec = key.spec
    w, rate = np.array(spec["weights"], float), spec["learning_rate"]
    for epoch in range(1, spec["epochs"] + 1):
        for t, (x, y) in enumerate(zip(spec["samples"], spec["targets"], strict=True), 1):
            (d,) = cdist([x], w, METRICS[spec["distance"]])
            key.expect(f"{epoch}.{t}.d{{}}", d)
            nearest, k = best(-d, range(len(w))), int(key[f"{epoch}.{t}.k"]) - 1
            assert k in {"any": nearest, "first": nearest[:1], "last": nearest[-1:]}[spec["ties"]]
            w[k] += (rate if spec["classes"][k] == y else -rate) * (x - w[k])
            key.expect(f"{epoch}.{t}.W{{}}_{{}}", w)
            rate *= 0.5 if spec.get("decay_after") == "sample" else 1
        rate *= 0.5 if spec.get("decay_after") == "epoch" else 1


@pytest.mark.parametrize("seed", range(10))
def test_each_wrong_rule_runs_under_any_settings(seed):
    own = Solved("lvq", seed).exercise
    for rule in own.wrong_rules:
        assert worked(own, rules=(rule,)).answers.keys() == answers(own).keys()


def test_a_published_example_with_one_move_of_each_kind():
    printed = {
        **entries("1.{}.d{}", [["1.414", "4.243"], ["3.329", "2.236"]]),
        **entries("1.1.W1_{}", ["2.2", "3.2"]),
        **entries("1.2.W2_{}", ["6.2", "7.4"]),
    }
    assert differences(exercise(TWO_STEPS), printed) == []


def test_either_winner_of_a_tie_is_followed():
    tied = TWO_STEPS | {"samples": [[4, 5], [5, 5]], "distance": "squared"}
    first, last = (exercise(tied, ties=ties) for ties in ("first", "last"))
    assert [grader.grade(exercise(tied), answers(each)).score for each in (first, last)] == [1, 1]
    assert faults(first, answers(last)) == ["1.1.k"]


def test_distances_to_the_initial_prototypes_are_named_as_old_values():
    own = grader.load("lvq/plane")
    stale = cdist(np.array(own.spec.samples, float), np.array(own.spec.weights, float))
    written = answers(own) | entries("1.{}.d{}", np.char.mod("%.3f", stale).tolist())
    found = [mistake[:2] for mistake in mistakes(grader.grade(own, written))]
    assert found == [("misconception", "stale_value")]


@pytest.mark.parametrize("student", "abc")
def test_a_variant_has_moves_of_both_kinds(student):
    example = exercise(TWO_STEPS, variants={"seed": "moves"})
    key = answers(grader.variant(example, student))
    assert key != answers(example)
    assert {key["1.1.s"], key["1.2.s"]} == {"1", "-1"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"targets": ["A"]}, "give 2, the class of each sample"),
        ({"targets": ["A", "C"]}, "no prototype has the class 'C'"),
        ({"classes": ["A", "B", "A"]}, "give 2, the class of each prototype"),
        ({"classes": ["A", "A"]}, "give two classes or more"),
        ({"weights": [[2, 3], [6]]}, "its length is 1"),
        ({"learning_rate": 2}, "above 0, up to 1"),
        ({"decay_after": "sample"}, "the rate does not fall"),
    ],
)
def test_a_bad_spec_is_refused_with_its_remedy(keys, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(TWO_STEPS | keys)


def test_a_point_is_classified_by_the_prototypes_as_they_end():
    """The point is nearer to the second prototype before the training, and to the first after."""
    trained = exercise(TWO_STEPS, classify=[[4.1, 5.1], [7, 7]])
    assert differences(trained, entries("D1_{}", ["2.687", "3.114"])) == []
    assert [answers(trained)[id] for id in ("C1", "C2")] == ["A", "B"]

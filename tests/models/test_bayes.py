"""The Bayes decision, against numpy."""

import numpy as np
import pytest

import grader
from tests.models.checks import Solved, number
from tests.models.drawn import bundled_spec
from tests.models.references import expect_decision
from tests.sheets import exercise, values


def random_spec(draw, scale):
    count = draw.whole(2, 3)
    spec = {
        "classes": [
            {
                "name": name,
                "prior": prior,
                "likelihood": [draw.whole(1, 99) / 100 for _ in range(scale)],
            }
            for name, prior in zip("ABC", draw.priors(count), strict=False)
        ],
    }
    usual = {
        "loss": draw.loss(count),
        "normalise": draw.of(True, False),
        "rule": draw.of("scores", "scores", "ratio"),
    }
    return spec | draw.of(
        *[usual] * 5,
        {"find": "total_probability"},
        {"find": "posteriors"},
        {"threshold": {draw.of("A", "B"): draw.of(0.2, 0.7)}},
        {"reject_below": draw.of(0.6, 0.8)},
    )


@pytest.mark.parametrize("seed", range(50))
def test_bayes(seed):
    key = Solved("bayes", seed)
    classes, find = key.spec["classes"], key.spec.get("find")
    joints = np.array([number(own["prior"]) * own["likelihood"][0] for own in classes])
    key.expect("classify.1.joint{}", joints)
    if find is None:
        expect_decision(key, "classify.1", joints, "ABC"[: len(classes)])
        return
    key.expect("classify.1.evidence", joints.sum())
    if find == "posteriors":
        key.expect("classify.1.posterior{}", joints / joints.sum())
    assert len(key.values) == 1 + len(classes) * (2 if find == "posteriors" else 1)


def test_a_total_probability_asks_for_no_decision():
    sheet = grader.sheet(grader.load("bayes/factories"), "md").lower()
    assert [word for word in ("decision", "posterior", "tie") if f" {word}" in sheet] == []


@pytest.mark.parametrize("decision", ["A", "B"])
def test_a_posterior_on_the_threshold_may_go_either_way(decision):
    classes = [{"name": "A", "likelihood": 0.1}, {"name": "B", "likelihood": 0.3}]
    own = exercise({"model": "bayes", "classes": classes, "threshold": {"A": 0.25}})
    assert grader.grade(own, values(own) | {"classify.1.class": decision}).score == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"threshold": {"spm": 0.5}}, "did you mean 'spam'"),
        ({"threshold": {"spam": 1}}, "above 0 and below 1"),
        ({"threshold": {}}, "name one class"),
        ({"threshold": 0.5}, "write keys with values"),
        ({"loss": [[0, 1], [1, 0]]}, "together with 'loss'"),
        ({"reject_below": 0.8}, "together with 'threshold'"),
        ({"normalise": False}, "remove normalise"),
        ({"rule": "ratio"}, "remove rule"),
        ({"find": "posteriors"}, "nothing is decided"),
    ],
)
def test_a_threshold_that_cannot_apply_is_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(bundled_spec("bayes/threshold"), **changes)

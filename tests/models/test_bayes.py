"""The Bayes decision, against numpy."""

from tests.models.checks import Solved, number, seeds
from tests.models.references import (
    expect_decision,
)


def random_spec(draw, scale):
    count = draw.whole(2, 3)
    return {
        "classes": [
            {
                "name": name,
                "prior": prior,
                "likelihood": [draw.whole(1, 99) / 100 for _ in range(scale)],
            }
            for name, prior in zip("ABC", draw.priors(count), strict=False)
        ],
        "loss": draw.loss(count),
        "normalise": draw.of(True, False),
        "rule": draw.of("scores", "scores", "ratio"),
    }


@seeds
def test_bayes(seed):
    key = Solved("bayes", seed)
    classes = key.spec["classes"]
    joints = [number(own["prior"]) * own["likelihood"][0] for own in classes]
    key.expect("classify.1.joint{}", joints)
    expect_decision(key, "classify.1", joints, "ABC"[: len(classes)])

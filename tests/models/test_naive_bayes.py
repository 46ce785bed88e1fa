"""Naive Bayes, against scikit-learn and SciPy."""

import numpy as np
from scipy import stats
from sklearn.naive_bayes import CategoricalNB
from sklearn.preprocessing import OrdinalEncoder

from tests.models.checks import Solved, seeds
from tests.models.drawn import bundled_spec
from tests.models.references import (
    expect_decision,
)

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [bundled_spec("naive_bayes/mail") | {"loss": [[0, 1], [5, 0]]}]


def random_spec(draw, scale):
    spec = draw.table(9 * scale, 3)
    if draw.of(False, True):
        spec["gaussian"] = ["F0"]
        for row in spec["rows"]:
            row[0] = draw.whole(0, 9)
    return spec | {
        "classify": [draw.of(*spec["rows"])[:-1] for _ in range(scale)],
        "smoothing": draw.of(0, 1, 0.5),
        "smooth_prior": draw.of(False, True),
        "divisor": draw.of("n", "n-1"),
    }


@seeds
def test_naive_bayes(seed):
    key = Solved("naive_bayes", seed)
    spec, rows, case = key.spec, np.array(key.spec["rows"]), key.spec["classify"][0]
    names, first = list(dict.fromkeys(rows[:, -1])), len(spec.get("gaussian", ()))
    coder, labels = (
        OrdinalEncoder().fit(rows[:, first:-1]),
        [names.index(name) for name in rows[:, -1]],
    )
    counts = np.bincount(labels) + spec["smoothing"] * spec["smooth_prior"]
    model = CategoricalNB(alpha=spec["smoothing"] or 1e-30, class_prior=counts / counts.sum())
    model.fit(coder.transform(rows[:, first:-1]), labels)
    joints = np.exp(model.predict_joint_log_proba(coder.transform([case[first:]]))[0])
    for k, name in enumerate(names if first else ()):
        column = rows[rows[:, -1] == name, 0].astype(float)
        joints[k] *= stats.norm(column.mean(), column.std(ddof=spec["divisor"] == "n-1")).pdf(
            case[0]
        )
    key.expect("1.{}.joint", joints)
    expect_decision(key, "1", joints, names)

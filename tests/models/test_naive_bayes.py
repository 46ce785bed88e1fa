"""Naive Bayes, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import stats
from sklearn.naive_bayes import CategoricalNB
from sklearn.preprocessing import OrdinalEncoder

import grader
from tests.models.checks import Solved, number
from tests.models.drawn import bundled_spec
from tests.models.references import (
    expect_decision,
)
from tests.sheets import exercise

# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [
    bundled_spec("naive_bayes/mail") | {"loss": [[0, 1], [5, 0]]},
    bundled_spec("naive_bayes/table")
    | {
        "normal": {"Pulse": {"mean": [90, 75], "deviation": [10, 8]}},
        "classify": [["high", "yes", "no", 80]],
    },
]


def random_spec(draw, scale):
    spec = draw.of(random_examples, random_examples, random_tables)(draw, scale)
    return spec | draw.of({}, {}, {"threshold": {"P": 0.7}}, {"reject_below": 0.8})


def random_tables(draw, scale):
    first, second = ([draw.whole(1, 9) / 10 for _ in "PQ"] for _ in range(2))
    spreads = {draw.of("variance", "deviation"): [draw.whole(2, 4) for _ in "PQ"]}
    return {
        "priors": dict(zip("PQ", draw.priors(2), strict=True)),
        "likelihoods": {"F": {"a": first, "b": [round(1 - p, 1) for p in first]}, "G": second},
        "normal": {"H": {"mean": draw.point(2, 2), **spreads}},
        "classify": [
            [draw.of("a", "b"), draw.of("yes", "no"), draw.whole(-2, 2)] for _ in range(scale)
        ],
    }


def random_examples(draw, scale):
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


@pytest.mark.parametrize("seed", range(30))
def test_naive_bayes(seed):
    key = Solved("naive_bayes", seed)
    joints, names = (from_examples if "rows" in key.spec else from_tables)(key.spec)
    key.expect("1.{}.joint", joints)
    expect_decision(key, "1", joints, names)


def from_tables(spec):
    (f, g, h), tables, normal = spec["classify"][0], spec["likelihoods"], spec["normal"]["H"]
    deviations = normal.get("deviation") or np.sqrt(normal["variance"])
    factors = [
        list(map(number, spec["priors"].values())),
        tables["F"][f],
        stats.bernoulli(tables["G"]).pmf(int(g == "yes")),
        stats.norm(normal["mean"], deviations).pdf(h),
    ]
    return np.prod(factors, axis=0), list(spec["priors"])


def from_examples(spec):
    rows, case = np.array(spec["rows"]), spec["classify"][0]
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
    return joints, names


def test_a_variants_likelihoods_still_add_up_to_one():
    example = exercise(bundled_spec("naive_bayes/table"), variants={"seed": "a"})
    tables = [grader.variant(example, student).spec.likelihoods["Fever"] for student in "abcd"]
    assert len(set(map(str, tables))) > 1
    assert {sum(row[k] for row in each.values()) for each in tables for k in (0, 1)} == {1}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"priors": None}, "classes with their priors"),
        ({"likelihoods": None}, "the key 'rows' is missing"),
        ({"likelihoods": {"F": {"a": [0.8, 0.2], "b": [0.7, 0.3]}}}, "add up to 1.5"),
        ({"likelihoods": {"F": {"a": [0.8]}}}, "F, a: give 2 numbers"),
        ({"likelihoods": {"F": [0.8, 2]}}, "F, item 2: write a number from 0 to 1"),
        ({"normal": {"F": {"mean": [1, 2]}}}, "either variance or deviation"),
        ({"normal": {"F": {"mean": [1, 2], "varianse": [1, 1]}}}, "did you mean 'variance'"),
        ({"classify": [["hihg", "yes", "no"]]}, "did you mean 'high'"),
        ({"smoothing": 1}, "it is for examples"),
    ],
)
def test_a_faulty_table_is_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(bundled_spec("naive_bayes/table"), **changes)

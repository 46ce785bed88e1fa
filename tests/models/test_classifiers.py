"""The classifiers and k-means, against scikit-learn, SciPy and numpy."""

import numpy as np
import pytest
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.metrics import mutual_info_score, pairwise_distances
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import OrdinalEncoder

import grader
from tests.models.checks import Solved, best, number, seeds
from tests.sheets import exercise, values

METRICS = {"euclidean": "euclidean", "squared": "sqeuclidean", "manhattan": "manhattan"}


def distances(points, others, spec):
    return pairwise_distances(points, others, METRICS[spec.get("distance", "euclidean")])


@seeds
def test_kmeans_round_by_round(seed):
    key = Solved("kmeans", seed)
    x, centres = np.array(key.spec["samples"]), np.array(key.spec["centres"], float)
    before = None
    for round in range(1, 21):
        key.expect(f"{round}.{{}}.d{{}}", d := distances(x, centres, key.spec))
        own = np.array([int(key[f"{round}.{t + 1}.cluster"]) - 1 for t in range(len(x))])
        assert list(own) == [best(-row, range(len(row)))[0] for row in d]
        for j in set(own):
            centres[j] = x[own == j].mean(0)
        key.expect(f"{round}.m{{}}_{{}}", centres)
        assert (key[f"{round}.stop"] == "yes") == (list(own) == before)
        if list(own) == before:
            break
        before = list(own)


@seeds
def test_kmeans_ends_where_scikit_learn_does(seed):
    x = np.random.default_rng(seed).integers(-999, 999, (30, 2)) / 100
    key = values(exercise({"model": "kmeans", "samples": x.tolist(), "centres": x[:3].tolist()}))
    ours = [number(value) for id, value in key.items() if ".m" in id][-6:]
    assert ours == pytest.approx(
        KMeans(3, init=x[:3], n_init=1, tol=0).fit(x).cluster_centers_.ravel()
    )


@seeds
def test_minimum_distance(seed):
    key = Solved("minimum_distance", seed)
    spec, x = key.spec, np.array(key.spec["classify"])
    owned = [
        (own["name"], m)
        for own in spec["classes"]
        for m in own.get("prototypes") or [np.mean(own["samples"], 0)]
    ]
    names, m = zip(*owned, strict=True)
    d = distances(x, m, spec)
    key.expect("classify.{}.d{}", ((x**2).sum(1)[:, None] - d**2) / 2 if "rule" in spec else d)
    for t, row in enumerate(d, 1):
        assert key[f"classify.{t}.class"] in best(-row, names)
    if "final.boundary" in key.values:
        *normal, offset = map(number, key["final.boundary"])
        assert [*normal, np.mean(m, 0) @ normal + offset] == pytest.approx([*np.subtract(*m), 0])


@seeds
def test_knn(seed):
    key = Solved("knn", seed)
    spec, k = key.spec, key.spec["k"]
    x, targets = ([sample[name] for sample in spec["samples"]] for name in ("x", "target"))
    key.expect("{}.{}.d", d := distances(spec["classify"], x, spec))
    index = NearestNeighbors(
        n_neighbors=k, metric=METRICS[spec["distance"]], algorithm="brute"
    ).fit(x)
    for case, nearest in enumerate(index.kneighbors(spec["classify"])[0], 1):
        own, row = [int(label) - 1 for label in key[f"{case}.neighbours"]], d[case - 1]
        within = list(np.flatnonzero(row < nearest[-1] + 1e-9))
        preferred = sorted(
            within, key=lambda t: (round(row[t], 9), -t if spec["ties"] == "last" else t)
        )
        assert own == (within if spec["ties"] == "all" else sorted(preferred[:k]))
        taken = [targets[t] for t in own]
        if spec["task"] == "regression":
            key.expect(f"{case}.prediction", np.mean(taken))
            continue
        closeness = -1e-3 * row[own] * (spec["vote_ties"] == "nearest")
        assert key[f"{case}.class"] in best(
            [taken.count(each) for each in taken] + closeness, taken
        )


def expect_decision(key, place, joints, names):
    spec, scores = key.spec, np.array(joints)
    if spec.get("normalise", True) and spec.get("rule") != "ratio":
        key.expect(f"{place}.posterior{{}}", scores := scores / scores.sum())
    if "loss" in spec:
        scores = -(scores @ spec["loss"])
        if spec.get("rule") != "ratio":
            key.expect(f"{place}.risk{{}}", -scores)
    assert key[f"{place}.class"] in best(
        scores / abs(scores).max(), [*names, "reject"][: len(scores)]
    )


@seeds
def test_bayes(seed):
    key = Solved("bayes", seed)
    classes = key.spec["classes"]
    joints = [number(own["prior"]) * own["likelihood"][0] for own in classes]
    key.expect("classify.1.joint{}", joints)
    expect_decision(key, "classify.1", joints, "ABC"[: len(classes)])


@pytest.mark.parametrize("seed", range(40))
def test_gaussian_bayes(seed):
    key = Solved("gaussian_bayes", seed)
    spec, lost = key.spec, key.spec["divisor"] == "n-1"
    samples = [np.array(own["samples"]) for own in spec["classes"]]
    priors = np.array([number(own["prior"]) for own in spec["classes"]])
    means, own = (
        [x.mean(0) for x in samples],
        [np.atleast_2d(np.cov(x.T, ddof=lost)) for x in samples],
    )
    pooled = np.average(own, 0, [len(x) - lost for x in samples])
    c = {"per_class": own, "shared": [pooled] * 3, "identity": [np.eye(len(pooled))] * 3}[
        spec["covariance"]
    ]
    key.expect("class.{}.m{}", means)
    if spec["covariance"] == "shared" and len(pooled) > 1:
        key.expect("shared.det", np.linalg.det(pooled))
        key.expect("shared.A{}_{}", np.linalg.inv(pooled))

    def joints(x):
        return priors * [stats.multivariate_normal(m, c[k]).pdf(x) for k, m in enumerate(means)]

    for t, x in enumerate(spec["classify"], 1):
        if "loss" in spec:
            expect_decision(key, f"classify.{t}", joints(x), "ABC"[: len(means)])
        else:
            d = np.array([number(key[f"classify.{t}.d{k + 1}"]) for k in range(len(means))])
            assert d - d[0] == pytest.approx(np.log(joints(x) / joints(x)[0]))
    if "final.error" in key.values:
        gap = means[0] - means[1]
        key.expect("final.error", stats.norm.cdf(-np.sqrt(gap @ np.linalg.solve(c[0], gap)) / 2))
    if "final.boundary" in key.values:
        expect_boundary(key, lambda x: joints(x) @ spec.get("loss", 1 - np.eye(2)))


def expect_boundary(key, risks):
    """The equation's left side is the logarithm of the ratio of the two risks."""
    x = np.array(key.spec["classify"][0], float)
    squares = (
        np.outer(x, x)[np.triu_indices(len(x))] if key.spec["covariance"] == "per_class" else []
    )
    left = np.r_[squares, x, 1] @ list(map(number, key["final.boundary"]))
    assert left == pytest.approx(np.log(risks(x)[1] / risks(x)[0]))
    for root in (
        number(value)
        for id, value in key.values.items()
        if id[:-1] == "final.root" and id[-1] in "12"
    ):
        assert risks([root])[0] == pytest.approx(risks([root])[1])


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


@seeds
def test_id3(seed):
    key = Solved("id3", seed)
    table = np.array(key.spec["rows"])
    waiting, node = [table], 0
    while waiting:
        rows, node, merits = waiting.pop(0), node + 1, {}
        for j in range(3):
            gain = mutual_info_score(rows[:, j], rows[:, -1]) / np.log(2)
            key.expect(f"{node}.{j + 1}.gain", gain)
            if spread := stats.entropy(np.unique(rows[:, j], return_counts=True)[1], base=2):
                merits[j] = gain / spread if key.spec["criterion"] == "gain_ratio" else gain
        j = int(key[f"{node}.feature"][1:])
        assert j in best(list(merits.values()), merits)
        for part in (rows[rows[:, j] == value] for value in dict.fromkeys(table[:, j])):
            if len(set(part[:, -1])) > 1 and len(np.unique(part[:, :-1], axis=0)) > 1:
                waiting.append(part)
    assert key[f"{node}.stop"] == "yes"


def test_prototypes_from_kmeans_are_each_classs_own():
    spec = grader.load("minimum_distance/clusters")
    ours = [number(value) for id, value in values(spec).items() if ".m" in id][-8:]
    theirs = [
        KMeans(2, init=np.array(own.centres, float), n_init=1).fit(np.array(own.samples, float))
        for own in spec.spec.classes
    ]
    assert ours == pytest.approx(np.ravel([each.cluster_centers_ for each in theirs]))

"""k nearest neighbours, against scikit-learn."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from sklearn.preprocessing import MinMaxScaler, StandardScaler

import grader
from tests.models.checks import Solved, best, number
from tests.models.drawn import bundled_spec
from tests.models.references import METRICS, distances
from tests.sheets import exercise, key, marked, values

POWERS = {"uniform": 0, "inverse": -1, "inverse_square": -2}
# These show the letters and ids that no bundled exercise does.
FURTHER_SPECS = [
    bundled_spec("knn/price") | {"scale": "z_score", "weights": "inverse", "k": [2, 3]},
]


def random_spec(draw, scale):
    task = draw.of("classification", "regression")
    targets = range(1, 30) if task == "regression" else "ABC"
    spec = {
        "samples": [{"x": x, "target": draw.of(*targets)} for x in draw.points(7 * scale, 2, 9)],
        "classify": draw.points(2, 2, 9),
        "k": draw.of(1, 2, 3, 4, [1, 3], [2, 5]),
        "task": task,
        "distance": draw.of(*METRICS),
        "ties": draw.of("any", "first", "last", "all"),
        "vote_ties": draw.of("any", "any", "nearest"),
        "scale": draw.of("none", "none", "min_max", "z_score"),
        "divisor": draw.of("n", "n-1"),
        "weights": draw.of("uniform", *POWERS),
    }
    if draw.of(False, False, True):
        rows = [[*each["x"], draw.of("red", "blue"), each["target"]] for each in spec["samples"]]
        spec |= {"samples": None, "columns": ["F", "G", "Colour", "Target"], "rows": rows}
        spec["classify"] = [[*case, "red"] for case in spec["classify"]]
        spec["distance"] = draw.of("hamming", *METRICS)
    return spec


def expected_distances(spec):
    """With a row for each case. A nominal feature with two values is a column of 0 and 1."""
    rows = spec.get("rows") or [[*each["x"], each["target"]] for each in spec["samples"]]
    x, z = (
        np.array([[{"red": 0, "blue": 1}.get(v, v) for v in row] for row in each], float)
        for each in ([row[:-1] for row in rows], spec["classify"])
    )
    if spec["distance"] == "hamming":
        return (z[:, None] != x).sum(2)
    if spec["scale"] != "none":
        scaler = (MinMaxScaler if spec["scale"] == "min_max" else StandardScaler)().fit(x[:, :2])
        if spec["scale"] == "z_score":
            scaler.scale_ = x[:, :2].std(0, ddof=spec["divisor"] == "n-1")
        x[:, :2], z[:, :2] = scaler.transform(x[:, :2]), scaler.transform(z[:, :2])
    return distances(z, x, spec)


@pytest.mark.parametrize("seed", range(40))
def test_knn(seed):
    key = Solved("knn", seed)
    spec = key.spec
    key.expect("{}.{}.d", d := expected_distances(spec))
    for k in np.atleast_1d(spec["k"]):
        index = NearestNeighbors(n_neighbors=k, metric="precomputed").fit(np.eye(d.shape[1]))
        suffix = k if isinstance(spec["k"], list) else ""
        for case, nearest in enumerate(index.kneighbors(d)[0], 1):
            own, row = [int(label) - 1 for label in key[f"{case}.neighbours{suffix}"]], d[case - 1]
            within = list(np.flatnonzero(row < nearest[-1] + 1e-7))
            preferred = sorted(
                within, key=lambda t: (round(row[t], 7), -t if spec["ties"] == "last" else t)
            )
            assert own == (within if spec["ties"] == "all" else sorted(preferred[:k]))
            expect_answer(key, case, suffix, own, row[own].astype(float))


def expect_answer(key, case, suffix, neighbours, d):
    spec = key.spec
    targets = [row[-1] for row in spec.get("rows", ())] or [s["target"] for s in spec["samples"]]
    taken, weights = np.array(targets)[neighbours], d ** POWERS[spec["weights"]]
    if spec["task"] == "regression":
        key.expect(f"{case}.prediction{suffix}", np.average(taken, weights=weights))
        return
    votes = [weights[taken == each].sum() for each in taken]
    closeness = -1e-4 * d * (spec["vote_ties"] == "nearest")
    assert key[f"{case}.class{suffix}"] in best(votes + closeness, taken)


def test_weights_agree_with_scikit_learn():
    price, vote = bundled_spec("knn/price"), bundled_spec("knn/vote")

    def predicted(estimator, spec, target_type):
        x = np.array([sample["x"] for sample in spec["samples"]], float)
        y = [target_type(sample["target"]) for sample in spec["samples"]]
        return list(estimator.fit(x, y).predict(np.array(spec["classify"], float)))

    ours = values(exercise(price, weights="inverse"))
    theirs = predicted(KNeighborsRegressor(2, weights="distance", p=1), price, float)
    assert [number(ours["1.prediction"])] == pytest.approx(theirs)
    ours = values(exercise(vote, weights="inverse"))
    theirs = predicted(KNeighborsClassifier(3, weights="distance"), vote, str)
    assert [ours["1.class"], ours["2.class"]] == theirs


@pytest.mark.parametrize(
    ("written", "wrong"), [(None, []), ("0", []), ("0.2", []), ("0.7", ["1.w1"])]
)
def test_a_far_samples_weight_may_be_empty_or_zero_or_by_the_rule(written, wrong):
    own = exercise(bundled_spec("knn/price"), weights="inverse")
    answers = {id: value for id, value in (key(own) | {"1.w1": written}).items() if value}
    result = grader.grade(own, answers)
    assert (marked(result, "wrong"), result.score == 1) == (wrong, not wrong)


@pytest.mark.parametrize("taken", [["1", "2"], ["1", "2", "3"]])
def test_distances_that_only_round_alike_may_count_as_tied_or_not(taken):
    samples = [{"x": x, "target": "A"} for x in ([1, 1], [30, 0], [30, 1], [50, 1])]
    spec = {"model": "knn", "samples": samples, "classify": [[0, 0]], "k": 2, "ties": "all"}
    distances = {"1.1.d": "1.4", "1.2.d": "30.0", "1.3.d": "30.0", "1.4.d": "50.0"}
    answers = distances | {"1.neighbours": taken, "1.class": "A"}
    assert grader.grade(exercise(spec, decimals=1), answers).score == 1


def test_a_tables_variant_keeps_each_value_in_its_column():
    example = exercise(bundled_spec("knn/table"), variants={"seed": "a"})
    rows = grader.variant(example, "s01").spec.rows
    assert rows != example.spec.rows
    for own, usual in zip(
        *(zip(*each, strict=True) for each in (rows, example.spec.rows)), strict=True
    ):
        assert set(own) <= set(usual)


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("vote", {"k": [1, 1]}, "repeated"),
        ("vote", {"k": [1, "x"]}, "k, item 2: 'x' is not a number"),
        ("vote", {"k": [1, 7]}, "only 6 samples"),
        ("vote", {"samples": None}, "'samples' is missing"),
        ("vote", {"distance": "hamming"}, "takes columns and rows"),
        ("vote", {"weights": "inverse", "classify": [[1, 1]]}, "lies on a sample"),
        ("vote", {"weights": "inverse", "vote_ties": "nearest"}, "cannot be used together"),
        ("table", {"classify": [[30, 40, "ownn"]]}, "did you mean 'own'"),
        ("table", {"classify": [[30, "4o", "own"]]}, "not a number"),
        ("table", {"classify": [[30]]}, "give 3 values"),
        ("table", {"nominal": ["Height"]}, "there is no feature"),
        ("table", {"distance": "hamming"}, "none can be scaled"),
        ("table", {"rows": [[1, 2, "own", "a"], [1, 3, "own", "b"]] * 2}, "same in all samples"),
    ],
)
def test_a_faulty_spec_is_refused(name, changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(bundled_spec(f"knn/{name}"), **changes)


def test_inverse_square_weights_of_distant_samples_keep_their_digits():
    samples = "[{x: [60], target: A}, {x: [-70], target: A}, {x: [50], target: B}]"
    far = grader.loads(
        f"{{model: knn, samples: {samples}, classify: [[0]], k: 3, weights: inverse_square}}"
    )
    assert "0.0002778" in grader.render(grader.solve(far), "text")

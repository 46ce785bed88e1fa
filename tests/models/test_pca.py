"""Principal component analysis, against numpy and published examples, with either sign."""

import itertools

import numpy as np
import pytest

import grader
from grader.authoring.variants import numbered
from tests.models.checks import Solved, number, seeds
from tests.published.printed import differences, entries, faults
from tests.sheets import exercise, key, marked, mistakes

FOUR_POINTS = {"model": "pca", "samples": [[4, 11], [8, 4], [13, 5], [7, 14]]}
FURTHER_SPECS = [
    {"model": "pca", "features": {"a b": [1, 4, 6], "ж": [2, 3, 8]}, "standardise": True},
    {"model": "pca", "eigenvalues": [4.6, 2.1, 0.9, 0.3], "explain": 0.9},
]


def random_spec(draw, scale):
    size = draw.of(2, 2, 3)
    samples, root = draw.points(5 * scale**2, size, 9), np.array(draw.points(size, size, 3))
    givens = draw.of(
        {"samples": samples, "standardise": draw.of(True, False)},
        {"samples": samples, "scores_from": "raw"},
        {"features": dict(zip("abc", np.transpose(samples).tolist(), strict=False))},
        {"covariance": (root @ root.T).tolist(), "mean": draw.of(None, draw.point(size))},
    )
    return givens | {
        "divisor": draw.of("n", "n-1"),
        "components": draw.whole(1, size),
        "eigenvectors": draw.of("all", "kept"),
        "project": draw.points(2 * scale, size),
        "reconstruct": draw.of(True, False),
    }


@seeds
def test_pca(seed):
    key = Solved("pca", seed)
    spec, scale, places = key.spec, 1, {"project": np.array(key.spec["project"])}
    if "covariance" in spec:
        matrix, mean = np.array(spec["covariance"]), np.array(spec.get("mean", 0))
    else:
        x = np.array(spec.get("samples") or np.transpose([*spec["features"].values()]))
        ddof, mean, places["score"] = int(spec["divisor"] == "n-1"), x.mean(0), x
        key.expect("mean.m{}", mean)
        if spec.get("standardise"):
            key.expect("mean.s{}", scale := x.std(0, ddof=ddof))
        key.expect("covariance.C{}_{}", matrix := np.cov((x / scale).T, ddof=ddof))
    variances, vectors = (each[::-1] for each in (np.linalg.eigvalsh(matrix), _vectors(matrix)))
    key.expect("values.lambda{}", variances)
    key.expect("values.share{}", variances / variances.sum())
    kept = vectors[: spec["components"]]
    key.expect("vectors.e{}_{}", vectors if spec["eigenvectors"] == "all" else kept)
    mean = 0 if spec.get("scores_from") == "raw" else mean
    for place, x in places.items():
        key.expect(place + ".{}.z{}", scores := (x - mean) / scale @ kept.T)
        if spec["reconstruct"]:
            key.expect(place + ".{}.r{}", mean + scale * (scores @ kept))


def _vectors(matrix):
    rows = np.linalg.eigh(matrix)[1].T
    return np.array([row * np.sign(row[abs(row) > 1e-9][0]) for row in rows])


def turned(answers, *components):
    """The sheet with the other sign for these eigenvectors and their scores."""
    names = tuple(name for k in components for name in (f"e{k}_", f"z{k}"))
    return {
        id: f"{-number(value):.3f}" if id.rpartition(".")[2].startswith(names) else value
        for id, value in answers.items()
    }


@pytest.mark.parametrize("components", [*itertools.combinations((1, 2, 3), 2), (1,), (1, 2, 3)])
def test_either_sign_of_each_eigenvector_is_correct(components):
    own = grader.load("pca/matrix")
    result = grader.grade(own, turned(key(own), *components))
    assert (result.score, result.status) == (1, "graded")
    assert {mark.verdict for mark in result.marks} == {"correct"}


@pytest.mark.parametrize("id", ["score.2.z1", "vectors.e1_2"])
def test_one_value_with_the_keys_sign_among_the_others_is_wrong(id):
    own = exercise(FOUR_POINTS)
    assert marked(grader.grade(own, turned(key(own), 1) | {id: key(own)[id]}), "wrong") == [id]


def test_scores_must_have_the_sign_of_the_students_own_vector():
    own = exercise(FOUR_POINTS)
    vectors = {id: value for id, value in turned(key(own), 1).items() if "vectors" in id}
    assert grader.grade(own, key(own) | vectors).score < 1


def test_the_sign_is_found_from_the_scores_where_no_vector_is_asked():
    own = exercise(FOUR_POINTS, ask=["z"])
    assert grader.grade(own, turned(key(own), 1)).score == 1


def test_a_wrong_rule_is_named_under_the_other_sign():
    raw = turned(key(exercise(FOUR_POINTS, scores_from="raw")), 1, 2)
    result = grader.grade(exercise(FOUR_POINTS), raw)
    assert [each[:2] for each in mistakes(result)] == [("misconception", "not_centred")]


def test_a_second_vector_at_right_angles_to_a_wrong_first_one_follows():
    own = exercise(FOUR_POINTS, components=0)
    vectors = entries("vectors.e{}_{}", [["0.557", "-0.730"], ["-0.730", "-0.557"]])
    assert marked(grader.grade(own, key(own) | vectors), "wrong") == ["vectors.e1_2"]


def test_typed_work_with_both_signs_turned_and_one_slip(tmp_path):
    (path := tmp_path / "work.txt").write_text(
        "mean = (4, 5)\nC = [[5, 3.5], [3.5, 5.5]]\ndet(C - λI) = 0\nλ1 = 8.76, λ2 = 1.74\n"
        "q1 = 83.4%, q2 = 26.6%\ne1 = (-0.68, -0.73)\ne2 = (-0.73, 0.68)\n",
        encoding="utf-8",
    )
    result = grader.grade(grader.load("pca/plane"), path)
    assert [each[2] for each in mistakes(result)] == [["values.share2"]]


def test_a_published_example_that_divides_by_n():
    own = exercise(FOUR_POINTS, samples=[[1, 1], [2, 2], [3, 3]], divisor="n")
    printed = entries("mean.m{}", ["2", "2"]) | entries("covariance.C{}_{}", [["2/3"] * 2] * 2)
    printed |= entries("values.lambda{}", ["4/3", "0"]) | entries("vectors.e1_{}", ["0.707"] * 2)
    assert differences(own, printed) == []


def test_a_published_slip_in_normalising_shows_only_in_the_fifth_decimal():
    printed = entries("mean.m{}", ["8", "8.5"])
    printed |= entries("covariance.C{}_{}", [["14", "-11"], ["-11", "23"]])
    printed |= entries("vectors.e{}_{}", [["0.55739", "-0.83023"], ["0.83023", "0.55739"]])
    printed |= entries("score.{}.z1", ["-4.30514", "3.73604", "5.69276", "-5.12366"])
    with_fewer_digits = entries("values.lambda{}", ["30.3849", "6.6151"])
    with_fewer_digits |= entries("values.share{}", ["82.12%", "17.88%"])
    assert faults(exercise(FOUR_POINTS, decimals=4), printed | with_fewer_digits) == []
    assert faults(exercise(FOUR_POINTS, decimals=5), printed) == ["vectors.e1_2"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"samples": None}, "exactly one of"),
        ({"samples": [[1, 2, 3, 4], [2, 3, 4, 6]]}, "give 2 or 3"),
        ({"samples": [[0, 0], [0, 2], [2, 0], [2, 2]]}, "two eigenvalues are equal"),
        ({"samples": [[1, 2], [1, 3]], "standardise": True}, "does not vary"),
        ({"samples": None, "covariance": [[1, 2], [2, 1]]}, "negative eigenvalue"),
        ({"samples": None, "covariance": [[3, 2], [1, 3]]}, "symmetric"),
        ({"samples": None, "features": {"a": [1, 2], "b": [1]}}, "differ in length"),
        ({"components": 3}, "only 2 features"),
        ({"explain": 0.9}, "needs given 'eigenvalues'"),
        ({"samples": None, "eigenvalues": [0, 0]}, "no variance"),
        ({"samples": None, "eigenvalues": [2, 1], "project": [[1, 2]]}, "needs the data"),
    ],
)
def test_an_error_names_its_cause(changes, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(FOUR_POINTS, **changes)


@pytest.mark.parametrize("components", [(), (1,), (2,), (1, 2)])
def test_each_pair_of_signs_is_found_where_the_entries_are_equal_in_size(components):
    own = exercise({"model": "pca", "covariance": [[2, 1], [1, 2]], "project": [[1, 3]]})
    right = entries("values.lambda{}", ["3", "1"]) | entries("values.share{}", ["0.75", "0.25"])
    right |= entries("vectors.e{}_{}", [["0.707", "0.707"], ["0.707", "-0.707"]])
    sheet = turned(right | {"project.1.z1": "2.828"}, *components)
    assert grader.grade(own, sheet).score == 1
    for id in ("values.share1", "vectors.e1_2", "vectors.e2_1", "project.1.z1"):
        result = grader.grade(own, sheet | {id: f"{number(sheet[id]) + 0.2:.3f}"})
        assert [each[2] for each in mistakes(result)] == [[id]]


def test_the_last_share_may_be_what_the_others_leave():
    own = exercise(FOUR_POINTS)
    result = grader.grade(own, key(own) | {"values.share1": "0.7", "values.share2": "0.3"})
    assert marked(result, "wrong") == ["values.share1"]


def test_a_variant_keeps_a_whole_root():
    matrix = [[2, 1, 0], [1, 2, 1], [0, 1, 2]]
    own = exercise({"model": "pca", "covariance": matrix, "variants": {"seed": "s"}})
    for n in range(1, 9):
        roots = np.linalg.eigvalsh(np.array(numbered(own, n).spec.covariance, float))
        assert abs(roots - roots.round()).min() < 1e-9


@pytest.mark.parametrize(("explain", "kept"), [(0.5, "1"), (0.8, "2"), (0.9, "3"), (1, "4")])
def test_the_variance_that_given_eigenvalues_explain(explain, kept):
    own = exercise({"model": "pca", "eigenvalues": [3, 5, 0.5, 1.5], "explain": explain})
    printed = entries("values.share{}", ["0.5", "0.3", "0.15", "0.05"])
    printed |= entries("values.cumulative{}", ["0.5", "0.8", "0.95", "1"])
    assert differences(own, printed | {"values.total": "10", "values.kept": kept}) == []
    assert faults(own, printed | {"values.kept": str(int(kept) % 4 + 1)}) == ["values.kept"]

"""Support vector machines, against scikit-learn and published examples."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

import grader
from tests.models.checks import Solved, number, seeds
from tests.published.printed import differences, entries
from tests.sheets import exercise, key, marked

LI_HANG = {
    "model": "svm",
    "samples": [[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]],
    "labels": [1, 1, 1, -1, -1],
}
SQUARE = {"model": "svm", "samples": [[0, 0], [0, 2], [2, 0], [2, 2]], "labels": [0, 0, 1, 1]}
FURTHER_SPECS = [
    LI_HANG | {"gram": "signed", "kernel": "polynomial", "gamma": 0.5},
    LI_HANG | {"method": "appended", "gram": "kernel"},
]


def random_spec(draw, scale):
    kernel = draw.of(
        {},
        {"method": "dual", "gram": draw.of("none", "kernel", "signed")},
        {"method": "appended", "margin": "half"},
        {"kernel": "polynomial", "offset": draw.of(0, 1, 2), "gram": draw.of("kernel", "signed")},
        {"kernel": "rbf", draw.of("gamma", "sigma"): draw.of(0.5, 1)},
    )
    size = draw.whole(2, 3)
    samples, slope = draw.points(5, size, 2), draw.point(size)
    return kernel | {
        "samples": samples,
        "labels": [1 if np.dot(x, slope) > 1 else -1 for x in samples],
        "bias_sign": draw.of("plus", "minus"),
        "classify": draw.points(2 if scale == 1 else 5 * scale, size, 2),
        "significant": 4 if "kernel" in kernel else None,
    }


def kernel_of(spec, x, z):
    gamma = spec.get("gamma") or (1 / (2 * spec["sigma"] ** 2) if "sigma" in spec else 1)
    settings = {"gamma": gamma, "degree": 2, "coef0": spec.get("offset", 1)}
    return pairwise_kernels(x, z, spec.get("kernel", "linear"), filter_params=True, **settings)


@seeds
def test_svm(seed):
    key = Solved("svm", seed)
    spec, x, y = key.spec, np.array(key.spec["samples"]), np.array(key.spec["labels"])
    gram = kernel_of(spec, x, x)
    if spec.get("gram") == "signed":
        key.expect("gram.H{}_{}", np.outer(y, y) * gram)
    elif spec.get("gram") == "kernel" or "kernel" in spec:
        key.expect("gram.K{}_{}", gram)
    fitted = SVC(kernel="precomputed", C=1e6, tol=1e-9).fit(gram, y)
    support = np.flatnonzero(y * fitted.decision_function(gram) < 1 + 1e-4)
    assert key["vectors.support"] == [str(t + 1) for t in support]
    weights, b = np.zeros(len(y)), fitted.intercept_[0]
    weights[fitted.support_] = fitted.dual_coef_[0]
    if spec.get("method") == "appended":
        weights[support] = np.linalg.solve(gram[np.ix_(support, support)] + 1, y[support])
        b = weights.sum()
    expected = {"final.b": b if spec["bias_sign"] == "plus" else -b}
    if "method" in spec or "kernel" in spec:
        alphas = weights if spec.get("method") == "appended" else weights * y
        expected |= entries("dual.alpha{}", alphas)
    if "kernel" not in spec:
        expected |= entries("final.w{}", w := weights @ x)
        expected["final.margin"] = (1 if "margin" in spec else 2) / np.linalg.norm(w)
    expected |= entries("classify.{}.f", kernel_of(spec, spec["classify"], x) @ weights + b)
    # The library keeps its kernel in single precision.
    assert {id: number(key[id]) for id in expected} == pytest.approx(expected, rel=1e-4, abs=1e-4)


def test_an_exercise_after_li_hang():
    printed = {"vectors.support": "1, 3, 5", "final.w1": "-1", "final.w2": "2", "final.b": "-2"}
    assert differences(exercise(LI_HANG), printed) == []


def test_a_published_polynomial_kernel():
    samples, labels = [1, 2, 4, 5, 6], [1, 1, -1, -1, 1]
    keys = {"kernel": "polynomial", "gram": "signed", "classify": samples, "decimals": 2}
    signed = [
        ["4", "9", "-25", "-36", "49"],
        ["9", "25", "-81", "-121", "169"],
        ["-25", "-81", "289", "441", "-625"],
        ["-36", "-121", "441", "676", "-961"],
        ["49", "169", "-625", "-961", "1369"],
    ]
    printed = entries("gram.H{}_{}", signed) | {"final.b": "9"}
    printed |= entries("dual.alpha{}", ["0", "2.5", "0", "7.333", "4.833"])
    printed |= entries("classify.{}.f", ["4.33", "1", "-1.67", "-1", "1"])
    assert differences(exercise(LI_HANG, samples=samples, labels=labels, **keys), printed) == []


def test_given_multipliers_give_the_same_machine():
    found, given = (key(exercise(LI_HANG, multipliers=m)) for m in (None, [0.5, 0, 2, 0, 2.5]))
    assert given == {id: value for id, value in found.items() if id.startswith("final")}


@pytest.mark.parametrize(
    ("support", "is_right"),
    [("1, 2, 3, 4", True), ("3, 1", True), ("2, 3, 4", True), ("1, 4", False)],
)
def test_any_samples_that_fix_the_margin_are_right(support, is_right):
    result = grader.grade(exercise(SQUARE), key(exercise(SQUARE)) | {"vectors.support": support})
    assert marked(result, "wrong") == ([] if is_right else ["vectors.support"])


def test_the_machine_of_wrong_support_vectors_follows():
    own = {"vectors.support": "1, 4", "final.w": "[-1; 1]", "final.b": "0", "final.margin": "1.414"}
    result = grader.grade(exercise(LI_HANG), own)
    assert (marked(result, "wrong"), result.status) == (["vectors.support"], "graded")


@pytest.mark.parametrize(
    ("base", "changes", "words"),
    [
        (SQUARE, {"labels": [0, 1, 1, 0]}, "no boundary separates"),
        (SQUARE, {"method": "dual"}, "many sets of multipliers"),
        (LI_HANG, {"support_vectors": [1, 4]}, r"write \[1, 3, 5\]"),
        (LI_HANG, {"support_vectors": [1, 9]}, "numbered 1 to 5"),
        (LI_HANG, {"multipliers": [1, 0, 2, 0, 3]}, "different values of b"),
        (LI_HANG, {"sigma": 2}, "set kernel: rbf"),
        (LI_HANG, {"labels": None, "classify": [[1, 1]]}, "add 'labels'"),
        (LI_HANG, {"samples": None}, "'samples' is missing"),
        (LI_HANG, {"weights": [-1, 2]}, "the bias is missing"),
        (LI_HANG, {"weights": [-1, 2, 1], "bias": -2}, "weights"),
        (LI_HANG, {"weights": [-2, 4], "bias": -4}, "scale w and b"),
        (LI_HANG, {"weights": [-1, 2], "bias": -2, "kernel": "rbf"}, "together with 'weights'"),
    ],
)
def test_an_error_names_its_cause(base, changes, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(base, **changes)


def test_the_margins_and_the_support_vectors_of_a_given_machine():
    own = exercise(LI_HANG, weights=[-1, 2], bias=-2, classify=[[4, 1]])
    printed = {"width.norm": "2.236", "width.margin": "0.894", "vectors.support": "1, 3, 5"}
    printed |= entries("sample.{}.m", ["1", "2", "1", "2", "1"])
    printed |= entries("sample.{}.d", ["0.447", "0.894", "0.447", "0.894", "0.447"])
    printed |= {"classify.1.f": "-4", "classify.1.class": "-1"}
    assert grader.grade(own, printed).score == 1
    fewer = printed | {"vectors.support": "1, 5"}
    assert marked(grader.grade(own, fewer), "wrong") == ["vectors.support"]
    slip = fewer | {"sample.3.m": "3", "sample.3.d": "1.342"}
    assert marked(grader.grade(own, slip), "wrong") == ["sample.3.m"]


def test_a_given_machine_needs_no_samples():
    own = exercise({"model": "svm", "weights": [3, 4], "bias": 2, "classify": [[1, -1]]})
    assert list(key(own).values()) == ["5", "0.4", "1", "1"]


def test_the_margin_may_come_from_the_sum_of_the_multipliers():
    own = exercise(LI_HANG, method="dual")
    result = grader.grade(own, key(own) | {"dual.alpha1": "4.5", "final.margin": "0.667"})
    assert marked(result, "wrong") == ["dual.alpha1"]


@pytest.mark.parametrize(
    ("written", "verdict"),
    [
        ("(1, 2), (3, 4)", "correct"),
        ("{[3; 4], [1; 2]}", "correct"),
        ("x2 = (1,2) and x3 = (3,4)", "correct"),
        ("(2, 3)", "correct"),
        ("(0, 0), (3, 4)", "wrong"),
        ("(1, 3), (2, 4)", "unreadable"),
        ("(1, 2), (3, 4), 4", "unreadable"),
    ],
)
def test_support_vectors_may_be_written_as_coordinates(written, verdict):
    own = exercise(SQUARE, samples=[[0, 0], [1, 2], [3, 4], [5, 5]])
    result = grader.grade(own, key(own) | {"vectors.support": written})
    assert "vectors.support" in marked(result, verdict)


@pytest.mark.parametrize("line", ["Support vectors: (1, 2), (3, 4)", "SV = {(1, 2), (3, 4)}"])
def test_typed_support_vectors_may_be_coordinates(line, tmp_path):
    own = exercise(SQUARE, samples=[[0, 0], [1, 2], [3, 4], [5, 5]])
    (path := tmp_path / "a.txt").write_text(f"{line}\nw = (0.5, 0.5)\nb = -2.5\nmargin = 2.828\n")
    assert grader.grade(own, path).score == 1


def test_ones_do_not_follow_from_a_gram_matrix_that_slips_made_singular():
    samples = [[2, 2, 0], [1, 1, 1], [-1, 2, -1], [-1, -1, 2], [0, -1, 2]]
    spec = {"model": "svm", "kernel": "rbf", "sigma": 1, "labels": [1, 1, 1, -1, -1]}
    own = exercise(spec, samples=samples, significant=3, bias_sign="minus")
    wrong = {f"gram.K{i}_{j}": "-1" for i in (3, 4, 5) for j in (3, 4, 5)}
    ones = {f"dual.alpha{t}": "1" for t in range(1, 6)} | {"final.b": "1"}
    result = grader.grade(own, key(own) | wrong | ones)
    assert "dual.alpha2" in marked(result, "wrong")  # the wrong matrix gives about −10,000
    assert result.status == "review"

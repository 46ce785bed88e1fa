"""Fisher's linear discriminant, against numpy and scikit-learn, with any sign and length."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import grader
from tests.models.checks import Solved, number, seeds
from tests.published.printed import entries, faults
from tests.sheets import exercise, key, marked, mistakes

TEN_POINTS = {
    "model": "fisher_lda",
    "classes": [
        {"samples": [[4, 1], [2, 4], [2, 3], [3, 6], [4, 4]]},
        {"samples": [[9, 10], [6, 8], [9, 5], [8, 7], [10, 8]]},
    ],
    "classify": [[5, 5], [7, 8]],
}


def random_spec(draw, scale):
    size = draw.of(2, 2, 3)
    groups = [np.add(draw.points(draw.whole(4, 5) * scale, size, 3), shift) for shift in (0, 4)]
    return {
        "classes": [{"samples": own.tolist()} for own in groups],
        "divisor": draw.of("none", "n", "n-1"),
        "threshold": draw.of(None, "midpoint", "weighted"),
        "classify": draw.points(2 * scale, size),
    } | {name: draw.of(True, False) for name in ("between", "unit_length", "criterion")}


@seeds
def test_fisher_lda(seed):
    key = Solved("fisher_lda", seed)
    spec, groups = key.spec, [np.array(own["samples"]) for own in key.spec["classes"]]
    counts, x = [len(own) for own in groups], np.vstack(groups)
    key.expect("means.m{}_{}", means := np.array([own.mean(0) for own in groups]))
    scatters = [
        np.cov(own.T, ddof=spec["divisor"] == "n-1")
        * (len(own) if spec["divisor"] == "none" else 1)
        for own in groups
    ]
    key.expect("scatter.S{}_{}_{}", scatters)
    key.expect("scatter.Sw{}_{}", within := sum(scatters))
    key.expect("inverse.A{}_{}", np.linalg.inv(within))
    key.expect("final.w{}", w := np.linalg.solve(within, gap := means[0] - means[1]))
    if spec["divisor"] == "none":
        fitted = LinearDiscriminantAnalysis().fit(x, np.repeat([1, 0], counts)).coef_[0]
        assert fitted / np.linalg.norm(fitted) == pytest.approx(w / np.linalg.norm(w))
    if spec["between"]:
        key.expect("scatter.Sb{}_{}", np.outer(gap, gap))
    if spec["criterion"]:
        key.expect(
            "final.J", np.linalg.eigvals(np.linalg.solve(within, np.outer(gap, gap))).real.max()
        )
    if spec["unit_length"]:
        key.expect("final.u{}", w := w / np.linalg.norm(w))
    key.expect("sample.{}.y", x @ w)
    weights = counts if spec.get("threshold") == "weighted" else None
    key.expect("final.threshold", threshold := np.average(means @ w, weights=weights))
    key.expect("classify.{}.class", np.where(spec["classify"] @ w > threshold - 1e-9, 1, 2))


def scaled(own, factor, written="{:.3g}"):
    """The sheet of a student whose direction is this multiple of the usual one."""
    follows = ("final.w", "final.mu", "final.threshold")
    return {
        id: written.format(factor * number(value))
        if id.startswith(follows) or id.endswith(".y")
        else value
        for id, value in key(own).items()
    }


@pytest.mark.parametrize("factor", [-1, 5, -343.64, 1 / 0.479, -1 / 0.479, 0.37, -12.9])
@pytest.mark.parametrize(("precision", "written"), [({}, "{:.3g}"), ({"decimals": 3}, "{:.3f}")])
def test_any_multiple_of_the_direction_is_correct(factor, precision, written):
    own = exercise(TEN_POINTS, **precision)
    result = grader.grade(own, scaled(own, factor, written))
    assert (result.score, result.status) == (1, "graded")
    assert {mark.verdict for mark in result.marks} == {"correct"}


@pytest.mark.parametrize(
    ("factor", "id"), [(-1, "final.w2"), (1 / 0.479, "final.w1"), (5, "sample.3.y")]
)
def test_one_slip_under_another_factor_is_one_wrong_value(factor, id):
    own = exercise(TEN_POINTS)
    assert marked(grader.grade(own, scaled(own, factor) | {id: "0.7"}), "wrong") == [id]


@pytest.mark.parametrize("w", [["3", "1"], ["0", "0"], ["-0.002", "-0.001"], ["4.4", "-1.88"]])
def test_what_is_no_multiple_is_wrong_in_each_entry(w):
    own = exercise(TEN_POINTS, decimals=3, ask=["Sw", "w"])
    result = grader.grade(own, key(own) | entries("final.w{}", w))
    assert marked(result, "wrong") == ["final.w1", "final.w2"]


def test_a_multiple_of_the_students_own_direction_follows_a_slip():
    given = {"classes": [{"mean": [3, 1]}, {"mean": [1, 2]}], "within": [[2, 0], [0, 4]]}
    own = exercise(TEN_POINTS, **given, classify=None)
    slipped = key(own) | {"inverse.A2_2": "0.5", "final.w1": "-2", "final.w2": "1"}
    assert [at for _, _, at in mistakes(grader.grade(own, slipped))] == [["inverse.A2_2"]]


def test_a_published_slip_in_a_division_shows_only_in_the_sixth_decimal():
    def own(decimals):
        asked = ["m", "S", "Sw", "det", "w", "u"] + ["J", "y"] * (decimals < 6)
        keys = {"unit_length": True, "criterion": True, "threshold": "midpoint", "classify": None}
        return exercise(TEN_POINTS, **keys, decimals=decimals, ask=asked)

    printed = entries("means.m{}_{}", [["3", "3.6"], ["8.4", "7.6"]])
    printed |= entries("scatter.S1_{}_{}", [["4", "-2"], ["-2", "13.2"]])
    printed |= entries("scatter.S2_{}_{}", [["9.2", "-0.2"], ["-0.2", "13.2"]])
    printed |= entries("scatter.Sw{}_{}", [["13.2", "-2.2"], ["-2.2", "26.4"]])
    printed |= entries("final.w{}", ["-0.440449", "-0.188223"]) | {"inverse.det": "343.64"}
    printed |= entries("final.u{}", ["0.919555", "0.392965"])
    shorter = entries("sample.{}.y", ["4.0712", "3.4110", "3.0180", "5.1165", "5.2501"])
    assert (
        faults(own(4), printed | shorter | {"final.J": "3.1313", "final.threshold": "7.442"}) == []
    )
    assert faults(own(6), printed) == ["final.w1", "final.w2"]


@pytest.mark.parametrize(
    ("classes", "words"),
    [
        ([{"samples": [[1, 1], [2, 2]]}], "exactly two"),
        ([{"samples": [[1, 1], [2, 2]]}, {"samples": [[4, 5], [5, 6]]}], "singular"),
        ([{"samples": [[0, 1], [2, 1]]}, {"samples": [[1, 0], [1, 2]]}], "means are equal"),
        ([{"mean": [0, 1]}, {"mean": [1, 0]}], "with 'scatter' or 'within'"),
        ([{"mean": [k, 1], "scatter": [[2, 1], [0, 2]]} for k in (0, 1)], "symmetric"),
    ],
)
def test_an_error_names_its_cause(classes, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(TEN_POINTS, classes=classes)

"""ROC and precision-recall curves, against scikit-learn and a published example."""

import numpy as np
import pytest
from sklearn import metrics

import grader
from grader.authoring.variants import numbered
from tests.models.checks import Solved, best, number, seeds
from tests.published.printed import differences, entries
from tests.sheets import exercise, key, marked, values

SMALL = {"model": "roc", "labels": [1, 0, 1, 0, 0], "scores": [0.9, 0.8, 0.6, 0.4, 0.1]}
FURTHER_SPECS = [
    SMALL | {"curve": "both", "all_counts": True},
    {"model": "roc", "roc_points": [[0.1, 0.4], [0.6, 0.9]]},
]


def random_spec(draw, scale):
    names, count = draw.of((1, 0), (1, -1), ("+", "-"), ("ill", "not ill")), 8 * scale
    grid = draw.rng.sample(range(11 * scale), 5 * scale)
    return {
        "labels": [draw.of(*names) for _ in range(count)],
        "scores": [draw.whole(1, 10 * scale) / 10 for _ in range(count)],
        "positive": "ill" if "ill" in names else None,
        "thresholds": draw.of(None, None, [each / 10 for each in grid]),
        "at_threshold": draw.of("positive", "positive", "negative"),
        "curve": draw.of("roc", "pr", "both", "both"),
        "auc": draw.of("trapezoids", "trapezoids", "pairs", "none"),
        "pr_area": draw.of("steps", "trapezoids", "none"),
        "all_counts": draw.of(True, False),
        "best_threshold": draw.of(None, "youden", "accuracy", "f1"),
    }


@seeds
def test_roc(seed):
    key = Solved("roc", seed)
    spec = key.spec
    y, scores = [each in (1, "+", "ill") for each in spec["labels"]], np.array(spec["scores"])
    cuts = np.array(spec.get("thresholds") or sorted(set(scores), reverse=True))
    is_usual = spec["at_threshold"] == "positive"
    predictions = [scores >= cut if is_usual else scores > cut for cut in cuts]
    tn, fp, fn, tp = np.array([metrics.confusion_matrix(y, p).ravel() for p in predictions]).T
    tpr, fpr, order = tp / (tp + fn), fp / (fp + tn), np.argsort(-cuts)
    ppv = np.array([metrics.precision_score(y, p, zero_division=1) for p in predictions])
    columns = {"tp": tp, "fp": fp, "tpr": tpr} | (
        {"fn": fn, "tn": tn} if spec["all_counts"] else {}
    )
    if spec["curve"] != "pr":
        columns["fpr"] = fpr
        if spec["auc"] == "pairs" or (spec["auc"] != "none" and "thresholds" not in spec):
            key.expect("final.auc", metrics.roc_auc_score(y, scores))
        elif spec["auc"] == "trapezoids":
            key.expect("final.auc", metrics.auc([0, *fpr[order], 1], [0, *tpr[order], 1]))
    if spec["curve"] != "roc":
        columns["ppv"] = ppv
        if spec["pr_area"] == "trapezoids":
            key.expect("final.ap", metrics.auc([0, *tpr[order]], [1, *ppv[order]]))
        elif spec["pr_area"] == "steps" and is_usual and "thresholds" not in spec:
            key.expect("final.ap", metrics.average_precision_score(y, scores))
        elif spec["pr_area"] == "steps":
            key.expect("final.ap", np.diff(tpr[order], prepend=0) @ ppv[order])
    if criterion := spec.get("best_threshold"):
        score = {"accuracy": metrics.accuracy_score, "f1": metrics.f1_score}.get(criterion)
        columns["merit"] = [score(y, p) for p in predictions] if score else tpr - fpr
        assert number(key["final.best"]) in best(columns["merit"], cuts)
    for name, column in columns.items():
        key.expect(f"threshold.{{}}.{name}", column)


@pytest.mark.parametrize(
    ("scores", "tpr"),
    [
        ([0.83, 0.78, 0.62, 0.48, 0.32, 0.22], ["1", "1", "1", "1", "0.5", "0"]),
        ([0.92, 0.62, 0.52, 0.49, 0.38, 0.28], ["1", "1", "1", "0.5", "0.5", "0"]),
    ],
)
def test_a_published_fixed_grid(scores, tpr):
    grid = [0, 0.2, 0.4, 0.6, 0.8, 1]
    own = exercise(SMALL, labels=[1, 0, 1, 0, 0, 0], scores=scores, thresholds=grid, auc="pairs")
    fpr = entries("threshold.{}.fpr", ["1", "1", "0.5", "0.25", "0", "0"])
    assert differences(own, entries("threshold.{}.tpr", tpr) | fpr | {"final.auc": "0.875"}) == []


def test_a_miscount_that_is_carried_down_the_column_is_one_slip():
    own = exercise(SMALL, ask=["tp", "fp"])
    carried = key(own) | entries("threshold.{}.fp", [None, "2", "2", "3", "4"])
    assert marked(grader.grade(own, carried), "wrong") == ["threshold.2.fp"]


def test_either_of_two_best_thresholds_is_right():
    own = exercise(SMALL, best_threshold="accuracy")
    assert values(own)["final.best"] == "0.9"
    scores = [grader.grade(own, key(own) | {"final.best": each}).score for each in ("0.60", "0.8")]
    assert scores[0] == 1 > scores[1]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"labels": [1, 1, 1, 1, 1]}, "use exactly two"),
        ({"labels": ["a", "b", "a", "b", "b"]}, "positive: a"),
        ({"positive": 2}, "no sample has the label '2'"),
        ({"scores": [1, 2]}, "give 5 scores"),
        ({"thresholds": [0.5, 0.5]}, "listed twice"),
        ({"scores": None}, "give labels and scores"),
        ({"roc_points": [[0.1, 0.5]]}, "labels: it cannot be used together"),
        ({"labels": None, "scores": None, "roc_points": [[10, 50]]}, "from 0 to 1"),
        ({"labels": None, "scores": None, "roc_points": [[0.1, 0.5], [0.2, 0.4]]}, "never falls"),
    ],
)
def test_an_error_names_its_cause(changes, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(SMALL, **changes)


def test_the_area_under_given_points_in_any_order():
    own = exercise({"model": "roc", "roc_points": [[0.6, 0.9], [0, 0.2], [0.3, 0.7], [1, 1]]})
    expected = metrics.auc([0, 0, 0.3, 0.6, 1], [0, 0.2, 0.7, 0.9, 1])
    assert number(key(own)["final.auc"]) == pytest.approx(expected)


def test_the_false_positive_rate_may_be_one_less_the_specificity():
    own = exercise(SMALL, all_counts=True, auc="none")
    result = grader.grade(own, key(own) | {"threshold.2.tn": "1", "threshold.2.fpr": "0.667"})
    assert marked(result, "wrong") == ["threshold.2.tn"]


def test_no_variant_has_the_examples_answers():
    own = exercise(SMALL, variants={"seed": "s"})
    assert all(key(numbered(own, n)) != key(own) for n in range(1, 21))

"""The measures of a classifier, against scikit-learn and published examples."""

import numpy as np
import pytest
from sklearn import metrics

import grader
from grader.models.metrics.measures import MEASURES
from tests.models.checks import Solved, seeds
from tests.published.printed import differences, entries
from tests.sheets import exercise, key, marked, mistakes, values

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

METRICS = {"model": "metrics"}
FURTHER_SPECS = [METRICS | {"matrix": [[7, 2], [3, 9]], "measures": list(MEASURES)}]


def random_spec(draw, scale):
    size = draw.of(2, 2, 3, 4) if scale == 1 else 14
    names = [f"class {k}" for k in range(size)]
    matrix = [[draw.whole(1, 9) + 9 * (i == j) for j in range(size)] for i in range(size)]
    actual = names + [draw.of(*names) for _ in range(12 * scale)]
    predicted = names + [draw.of(label, *names) for label in actual[size:]]
    others = [name for name in MEASURES if name != "mcc" or size == 2]
    task = {
        "measures": draw.of(None, ["precision", "recall", *draw.rng.sample(others, 5)]),
        "beta": draw.of(None, 0.5, 3),
    }
    if size == 2 and draw.of(True, False):
        return task | dict(zip(("tp", "fn", "fp", "tn"), matrix[0] + matrix[1], strict=True))
    return (
        task
        | draw.of({"matrix": matrix}, {"actual": actual, "predicted": predicted})
        | draw.of({}, {"positive": draw.of(*names)}, {"averages": ["weighted", "macro", "micro"]})
        | {
            "classes": names,
            "matrix_rows": draw.of("actual", "predicted"),
            "macro_f1": draw.of("mean", "of_means"),
        }
    )


def labels_in(spec):
    """The actual and the predicted class of each sample, as numbers."""
    if "actual" in spec:
        return [np.array([*map(spec["classes"].index, spec[k])]) for k in ("actual", "predicted")]
    matrix = np.array(spec.get("matrix") or [[spec["tp"], spec["fn"]], [spec["fp"], spec["tn"]]])
    matrix = matrix.T if spec.get("matrix_rows") == "predicted" else matrix
    return [np.repeat(index.flat, matrix.flat) for index in np.indices(matrix.shape)]


def of_each_class(actual, predicted, beta, average=None):
    """A measure of the negatives is one of the positives, once the two are exchanged."""
    true, called = (np.eye(actual.max() + 1, dtype=int)[each] for each in (actual, predicted))
    how = {"average": average, "zero_division": 0}
    found = {
        "precision": metrics.precision_score(true, called, **how),
        "recall": metrics.recall_score(true, called, **how),
        "fnr": metrics.recall_score(true, 1 - called, **how),
        "jaccard": metrics.jaccard_score(true, called, **how),
        "f1": metrics.f1_score(true, called, **how),
        "f_beta": metrics.fbeta_score(true, called, beta=beta, **how),
    }
    if average == "weighted":
        each = of_each_class(actual, predicted, beta)
        return {name: np.average(each[name], weights=true.sum(0)) for name in each} | found
    return found | {
        "specificity": metrics.recall_score(1 - true, 1 - called, **how),
        "npv": metrics.precision_score(1 - true, 1 - called, **how),
        "fpr": metrics.recall_score(1 - true, called, **how),
    }


@seeds
def test_metrics(seed):
    solved = Solved("metrics", seed)
    spec, beta = solved.spec, solved.spec.get("beta", 2)
    actual, predicted = labels = labels_in(spec)
    expected = {
        "accuracy": metrics.accuracy_score(*labels),
        "error_rate": metrics.zero_one_loss(*labels),
        "balanced_accuracy": metrics.balanced_accuracy_score(*labels),
        "mcc": metrics.matthews_corrcoef(*labels),
        "kappa": metrics.cohen_kappa_score(*labels),
        "chance": np.bincount(actual) @ np.bincount(predicted) / len(actual) ** 2,
    }
    tables = metrics.multilabel_confusion_matrix(*labels).reshape(-1, 4).T
    counts = dict(zip(("tn", "fp", "fn", "tp"), tables, strict=True))
    positive = spec["classes"].index(spec["positive"]) if "positive" in spec else 0
    each_class = of_each_class(*labels, beta) | counts | {"support": np.bincount(actual)}
    for name, numbers in each_class.items():
        expected |= entries(f"{{}}.{name}", numbers) | {name: numbers[positive]}
    expected |= {f"micro_{name}": numbers.sum() for name, numbers in counts.items()}
    for average in ("macro", "micro", "weighted") if "classes" in spec else ():
        expected |= {f"{average}_{k}": v for k, v in of_each_class(*labels, beta, average).items()}
    if spec.get("macro_f1") == "of_means":
        p, r = expected["macro_precision"], expected["macro_recall"]
        expected["macro_f1"] = 2 / (1 / p + 1 / r)
        expected["macro_f_beta"] = (1 + beta**2) / (1 / p + beta**2 / r)
    matrix = metrics.confusion_matrix(*labels)
    expected |= entries("m{}_{}", matrix.T if spec.get("matrix_rows") == "predicted" else matrix)
    for id in solved.values:
        solved.expect(id, expected[id])


def test_the_published_counts_of_cats():
    cats = exercise(METRICS, tp=6, tn=11, fp=2, fn=1)
    printed = {"accuracy": "0.85", "precision": "0.75", "recall": "0.857", "specificity": "0.846"}
    assert differences(cats, printed | {"f1": "0.80"}) == []
    # The slide cuts the recall to two places, and then the result.
    on_the_slide = {"precision": "0.75", "recall": "0.85", "f1": "0.79"}
    assert differences(exercise(METRICS, tp=6, tn=11, fp=2, fn=1, decimals=2), on_the_slide) == []


def test_the_published_exam_counts():
    printed = {"accuracy": "0.70", "precision": "0.80", "recall": "0.667", "f1": "0.727"}
    assert differences(exercise(METRICS, tp=40, tn=30, fp=10, fn=20), printed) == []


def test_the_averages_after_jurafsky_and_martin():
    matrix = [[8, 10, 1], [5, 60, 50], [3, 30, 200]]
    printed = (
        entries("{}.precision", [".42", ".52", ".86"])
        | entries("{}.recall", [".50", ".60", ".80"])
        | {"micro_tp": "268", "micro_fp": "99", "micro_fn": "99", "micro_tn": "635"}
        | {"macro_precision": ".60", "micro_precision": ".73"}
    )
    mail = exercise(METRICS, matrix=matrix, matrix_rows="predicted", decimals=2)
    assert differences(mail, printed) == []


def test_a_class_that_is_never_predicted_has_the_precision_0():
    idle = exercise(METRICS, matrix=[[0, 5], [0, 95]], measures=list(MEASURES))
    assert [values(idle)[name] for name in ("precision", "f1", "mcc")] == ["0", "0", "0"]
    assert "0/0 counts as 0" in grader.sheet(idle, "md")


def test_a_slip_in_a_count_of_0_is_followed():
    idle = exercise(METRICS, matrix=[[0, 5], [0, 95]], measures=["precision", "recall", "f1"])
    slipped = {"tp": "2", "precision": "1", "recall": "0.286", "f1": "0.444"}
    assert marked(grader.grade(idle, key(idle) | slipped), "wrong") == ["tp"]


@pytest.mark.parametrize("pair", [(0, 1), (-1, 1), ("no", "Yes"), ("нет", "да")])
def test_the_usual_positive_label_is_recognised(pair):
    low, high = pair
    own = exercise(METRICS, actual=[low, high, high, high], predicted=[low, high, high, low])
    assert [values(own)[name] for name in ("tp", "fp", "fn", "tn")] == ["2", "0", "1", "1"]


def test_a_matrix_that_was_read_the_other_way_is_named():
    right = exercise(METRICS, matrix=[[5, 1], [2, 8]])
    turned = exercise(METRICS, matrix=[[5, 1], [2, 8]], matrix_rows="predicted")
    result = grader.grade(right, values(turned))
    assert [each[1] for each in mistakes(result)] == ["counts_exchanged"]


def test_the_entries_of_a_matrix_with_two_classes_need_not_be_copied():
    measures = {"precision": "5/7", "recall": "5/6", "specificity": "80%", "f1": "0.769"}
    result = grader.grade(exercise(METRICS, matrix=[[5, 1], [2, 8]]), measures | {"acc": "13/16"})
    assert (result.score, result.status) == (1, "graded")


@pytest.mark.parametrize("classes", [[0, 1, 2], [3, 1, 2], ["кот", "big dog", "żółw"]])
@pytest.mark.parametrize("format", ["text", "md"])
def test_a_solution_reads_back_whatever_the_classes_are_called(classes, format, tmp_path):
    a, b, c = classes
    labels = {"actual": [a, a, a, b, b, c, c, c, c], "predicted": [a, a, b, b, c, c, c, c, a]}
    own = exercise(METRICS | labels, classes=classes)
    path = tmp_path / ("a.md" if format == "md" else "a.txt")
    path.write_text(grader.render(grader.solve(own), format), encoding="utf-8")
    result = grader.grade(own, path)
    assert (result.score, result.status) == (1, "graded")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "give just one of these"),
        ({"matrix": [[1, 2], [3, 4]], "tp": 1}, "give just one of these"),
        ({"matrix": [[1, 2, 3], [3, 4, 7]]}, "and no total"),
        ({"matrix": [[1, 2.5], [3, 4]]}, "a whole number"),
        ({"matrix": [[0, 0], [0, 0]]}, "every count is 0"),
        ({"matrix": [[1, 2], [3, 4]], "costs": [[0, 1], [1]]}, "give 2 rows of 2"),
        ({"tp": 1, "fp": 2, "fn": 3, "costs": [[0, 1], [1, 2]]}, "have a cost; add tn"),
        ({"tp": 1, "fp": 2}, "'fn' is missing"),
        ({"tp": 1, "fp": 2, "fn": 3, "measures": ["accuracy"]}, "add tn"),
        ({"actual": [0, 1, 1], "predicted": [0, 1]}, "3 actual labels and 2 predicted"),
        ({"actual": ["cat", "dog"], "predicted": ["Cat", "dog"]}, "is used twice"),
        ({"actual": ["cat", "dog"], "predicted": ["cat", "dog"], "positive": "cats"}, "'cat'"),
    ],
)
def test_an_error_names_its_cause(keys, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(METRICS | keys)


@pytest.mark.parametrize(
    "givens", [{"tp": 30, "fp": 5, "fn": 15, "tn": 50}, {"matrix": [[30, 15], [5, 50]]}]
)
def test_exchanged_counts_are_named_whatever_the_givens(givens):
    sheet = {"precision": "30/45", "recall": "30/35", "specificity": "50/65", "f1": "0.75"}
    result = grader.grade(exercise(METRICS | givens), sheet | {"accuracy": "0.8"})
    assert [each[:2] for each in mistakes(result)] == [("misconception", "counts_exchanged")]


@pytest.mark.parametrize(("first", "second"), [("specificity", "fpr"), ("recall", "fnr")])
def test_a_rate_may_be_one_less_its_complement(first, second):
    own = exercise(METRICS, matrix=[[30, 15], [5, 50]], measures=[first, second, "accuracy"])
    result = grader.grade(own, key(own) | {first: "0.81", second: "0.19"})
    assert (marked(result, "wrong"), marked(result, "follow_through")) == ([first], [second])


def test_the_micro_averages_may_be_taken_from_the_accuracy():
    own = grader.load("metrics/fruit")
    same = ("accuracy", "micro_precision", "micro_recall", "micro_f1", "weighted_recall")
    result = grader.grade(own, key(own) | dict.fromkeys(same, "0.74"))
    assert marked(result, "wrong") == ["accuracy"]


@pytest.mark.parametrize(
    "givens",
    [
        {"matrix": [[24, 6], [14, 56]]},
        {"matrix": [[24, 6], [14, 56]], "matrix_rows": "predicted"},
        {"matrix": [[24, 6], [14, 56]], "classes": ["no", "yes"]},
        {"tp": 24, "fn": 6, "fp": 14, "tn": 56},
    ],
)
def test_each_cost_goes_with_the_count_in_its_place(givens):
    own = exercise(METRICS | givens, costs=[[-1, 10], [2, 0]])
    assert key(own)["cost"] == str(-24 + 60 + 28)

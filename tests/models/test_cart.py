"""CART, against a plain calculation, scikit-learn's trees and published examples."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy import stats
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import grader
from tests.models.checks import Solved, number, seeds
from tests.models.drawn import bundled_spec
from tests.published.printed import differences, entries, faults
from tests.published.test_classifiers import TENNIS
from tests.sheets import exercise, key, marked, values, without

FURTHER_SPECS = [
    bundled_spec("cart/threshold")
    | {"criterion": "gain_ratio", "average_gain": True, "training_error": True},
    bundled_spec("cart/rent") | {"criterion": "variance"},
]


def shares(targets):
    return np.unique(targets, return_counts=True)[1] / len(targets)


IMPURITIES = {
    "gini": lambda y: 1 - (shares(y) ** 2).sum(),
    "entropy": lambda y: stats.entropy(shares(y), base=2),
    "gain_ratio": lambda y: stats.entropy(shares(y), base=2),
    "misclassification": lambda y: 1 - shares(y).max(),
    "squared_error": lambda y: np.var(y) * len(y),
    "variance": np.var,
    "standard_deviation": np.std,
}
REGRESSION = ("squared_error", "variance", "standard_deviation")


def random_spec(draw, scale):
    criterion = draw.of(*IMPURITIES)
    is_regression = criterion in REGRESSION
    count = 8 * (scale if is_regression else 1 + (scale > 1) * 4)
    targets = range(2, 20) if is_regression else ["P", "Q", "R"][: draw.whole(2, 3)]
    words = ["a", "b", "c", "d"][: draw.whole(2, 4)]
    rows = [[draw.of(*words), draw.whole(2, 7), draw.of(*targets)] for _ in range(count)]
    return {
        "columns": ["Word", "Size", "Target"],
        "rows": rows,
        "criterion": criterion,
        "compare": "gain" if criterion == "gain_ratio" else draw.of("impurity", "gain"),
        "splits": draw.of("binary", "one_against_rest", "multiway"),
        "cuts": draw.of("midpoints", "class_changes", "values"),
        "thresholds": draw.of(None, None, {"Size": [3, 4.5, 5]}),
        "at_threshold": draw.of("first", "second"),
        "depth": draw.of(1, 2) if scale == 1 or is_regression else 6,
        "min_examples": draw.of(2, 4),
        "ties": draw.of("any", "first"),
        "classify": [[draw.of(*rows)[0], draw.whole(1, 8)]],
    }


def word_tests(spec):
    words = list(dict.fromkeys(row[0] for row in spec["rows"]))
    if spec["splits"] == "multiway" or len(words) == 2:
        return [lambda row: words.index(row[0])] * (len(words) > 1)
    sides = [(word,) for word in words] * (len(words) > 1)
    if spec["splits"] == "binary" and len(words) == 4:
        sides += list(combinations(words, 2))[:3]
    return [lambda row, side=side: row[0] not in side for side in sides]


def size_tests(spec, rows):
    sizes, is_first = sorted({row[1] for row in rows}), spec["at_threshold"] == "first"
    cuts = [
        (low if is_first else high) if spec["cuts"] == "values" else (low + high) / 2
        for low, high in pairwise(sizes)
        if spec["cuts"] != "class_changes" or len({r[2] for r in rows if r[1] in (low, high)}) > 1
    ]
    cuts = spec.get("thresholds", {"Size": cuts})["Size"]
    return [lambda row, cut=cut: row[1] > cut if is_first else row[1] >= cut for cut in cuts]


def rating(spec, rows, parts):
    """The name of what is compared, and its value."""
    impurity = IMPURITIES[spec["criterion"]]
    weights = [1 if spec["criterion"] == "squared_error" else len(p) / len(rows) for p in parts]
    remainder = np.dot(weights, [impurity([row[2] for row in part]) for part in parts])
    gain = impurity([row[2] for row in rows]) - remainder
    if spec["criterion"] == "gain_ratio":
        return "ratio", gain / stats.entropy(weights, base=2)
    return ("gain", gain) if spec["compare"] == "gain" else ("remainder", remainder)


def splits_of(spec, rows):
    for position, test in enumerate(word_tests(spec) + size_tests(spec, rows), 1):
        parts = [[row for row in rows if test(row) == side] for side in range(4)]
        if len(parts := [part for part in parts if part]) > 1:
            yield position, test, parts


@pytest.mark.parametrize("seed", range(60))
def test_cart(seed):
    solved = Solved("cart", seed)
    spec = solved.spec
    waiting, node, [case], leaf = [(spec["rows"], 0)], 0, spec["classify"], spec["rows"]
    while waiting:
        (rows, depth), node, rated = waiting.pop(0), node + 1, []
        solved.expect(f"{node}.impurity", IMPURITIES[spec["criterion"]]([row[2] for row in rows]))
        for position, test, parts in splits_of(spec, rows):
            name, value = rating(spec, rows, parts)
            solved.expect(f"{node}.{position}.{name}", value)
            rated.append(
                (round(value if name == "remainder" else -value, 9), position, test, parts)
            )
        _, position, test, parts = min(rated)
        is_by_word = position <= len(word_tests(spec))
        assert solved[f"{node}.feature"] == ("Word" if is_by_word else "Size")
        if rows is leaf and not (is_by_word and case[0] not in [row[0] for row in rows]):
            leaf = next(part for part in parts if test(part[0]) == test(case))
        for part in parts:
            is_open = len({row[2] for row in part}) > 1 and any(splits_of(spec, part))
            if is_open and depth + 1 < spec["depth"] and len(part) >= spec["min_examples"]:
                waiting.append((part, depth + 1))
    assert f"{node + 1}.impurity" not in solved.values
    targets = [row[2] for row in leaf]
    if spec["criterion"] in REGRESSION:
        solved.expect("classify.1.prediction", np.mean(targets))
    else:
        assert targets.count(solved["classify.1.class"]) == max(map(targets.count, targets))


@seeds
def test_a_regression_tree_predicts_as_scikit_learns_does(seed):
    rng = np.random.default_rng(seed)
    x, y, cases = rng.permutation(40)[:12], rng.integers(0, 999, 12), rng.integers(0, 40, 5)
    spec = {"model": "cart", "columns": ["x", "y"], "rows": np.c_[x, y].tolist(), "depth": 3}
    found = values(exercise(spec, classify=cases[:, None].tolist()))
    tree = DecisionTreeRegressor(max_depth=3).fit(x[:, None], y)
    predicted = [number(found[f"classify.{case}.prediction"]) for case in range(1, 6)]
    assert predicted == pytest.approx(tree.predict(cases[:, None]))


@seeds
def test_frequencies_are_scikit_learns_weights(seed):
    rng = np.random.default_rng(seed)
    x, y, weights = rng.integers(2, 30, (8, 2)), [0, 1, 2, 1] * 2, rng.integers(1, 999, 8)
    spec = {"model": "cart", "columns": ["a", "b", "y"], "rows": np.c_[x, y].tolist(), "depth": 1}
    found = values(exercise(spec, frequencies=weights.tolist(), training_error=True))
    tree = DecisionTreeClassifier(max_depth=1).fit(x, y, sample_weight=weights)
    assert number(found["1.impurity"]) == pytest.approx(tree.tree_.impurity[0])
    assert number(found["final.error"]) == pytest.approx(1 - tree.score(x, y, weights))


def counted(**features):
    counts = {
        name: {f"v{v}": {"yes": yes, "no": no} for v, (yes, no) in enumerate(pairs)}
        for name, pairs in features.items()
    }
    return {"model": "cart", "counts": counts, "splits": "multiway"}


def test_only_features_with_the_average_gain_compete():
    spec = counted(A=[[1, 0], [9, 10]], B=[[4, 1], [3, 2], [2, 3], [1, 4]])
    assert values(exercise(spec, criterion="gain_ratio"))["1.feature"] == "A"
    found = values(exercise(spec, criterion="gain_ratio", average_gain=True))
    assert (found["1.contenders"], found["1.feature"]) == (["B"], "B")


def test_either_branchs_values_name_a_split_and_repeated_rows_may_be_left_out():
    outing = grader.load("cart/outing")
    answers = without(key(outing), "2.2.", "2.3.") | {"1.values": "cloudy, clear"}
    assert grader.grade(outing, answers).score == 1


def test_a_threshold_that_was_skipped_is_one_mistake():
    root = grader.load("cart/threshold")
    right = key(root)
    moved_up = {f"1.{int(id[2]) - 1}{id[3:]}": v for id, v in right.items() if id[2] in "234"}
    result = grader.grade(root, without(right, "1.4.") | moved_up)
    assert (marked(result, "wrong"), marked(result, "missing")) == (["1.1.cut"], [])


def test_a_wrongly_chosen_threshold_is_followed():
    rent = grader.load("cart/rent")
    result = grader.grade(rent, key(rent) | {"1.threshold": 70, "classify.1.prediction": 12})
    assert marked(result, "wrong") == ["1.threshold"]


@pytest.mark.parametrize(("threshold", "prediction"), [(45, 20), (58, 10)])
def test_given_thresholds_that_divide_alike_are_both_right(threshold, prediction):
    rent = exercise(bundled_spec("cart/rent"), thresholds={"Area": [25, 45, 58, 90]})
    answers = key(rent) | {"1.threshold": threshold, "classify.1.prediction": prediction}
    assert grader.grade(rent, answers).score == 1


def test_variants_keep_the_classes_and_the_totals():
    example = exercise(bundled_spec("cart/outing"), variants={"seed": "s"})
    by_counts = exercise(counted(A=[[2, 5], [7, 1]], B=[[4, 3], [5, 3]]), variants={"seed": "s"})
    for student in "abc":
        rows = grader.variant(example, student).spec.rows
        assert rows != example.spec.rows
        assert [row[-1] for row in rows] == [row[-1] for row in example.spec.rows]
        assert len(set(map(tuple, rows))) == len({tuple(row[:-1]) for row in rows})
        variant = grader.variant(by_counts, student).spec
        assert (variant.counts != by_counts.spec.counts, variant.root().counts) == (True, [9, 6])


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"model": "cart"}, "give 'columns' and 'rows', or 'counts'"),
        (counted(A=[[1, 2], [3, 4]], B=[[2, 2], [3, 4]]), "5 examples of 'yes'"),
        (counted(A=[[1, 2], [3, 4]]) | {"depth": 2}, "the root alone"),
        (bundled_spec("cart/rent") | {"thresholds": {"Size": 3}}, "no feature 'Size'"),
        (bundled_spec("cart/rent") | {"thresholds": {"Area": 3}}, "none lies between"),
        (bundled_spec("cart/outing") | {"numeric": ["Sky"]}, "'clear' is not a number"),
        (bundled_spec("cart/outing") | {"frequencies": [1, 2]}, "one for each row"),
    ],
)
def test_an_error_names_its_cause(spec, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(spec)


def test_the_gain_ratio_after_quinlan():
    spec = exercise(counted(Outlook=[[4, 0], [3, 2], [2, 3]]), criterion="gain_ratio")
    printed = {"1.impurity": "0.940", "1.1.remainder": "0.694", "1.1.gain": "0.246"}
    printed |= {"1.1.split_info": "1.577", "1.1.ratio": "0.156"}
    assert differences(spec, printed) == []
    assert faults(spec, printed | {"1.1.split_info": "1.557"}) == ["1.1.split_info"]


def test_binary_subsets_after_han_kamber_and_pei():
    """The table is Mitchell's under other names. Age is Outlook, and two digits are exchanged."""
    printed = {"1.2.remainder": "0.375", "1.5.remainder": "0.458", "1.6.remainder": "0.450"}
    printed |= {"1.7.remainder": "0.367", "1.8.remainder": "0.429"}
    printed |= {"1.feature": "Outlook", "1.values": "Sunny, Rain"}
    assert faults(exercise({"model": "cart", "depth": 1} | TENNIS), printed) == ["1.2.remainder"]


def test_a_branch_for_each_value_after_serengil():
    """At the second node, the branches of Wind were weighted too early."""
    spec = exercise({"model": "cart", "splits": "multiway"} | TENNIS)
    branches = [["0.48", "0", "0.48"], ["0.5", "0.445", "0.375"]]
    branches += [["0.489", "0.244", None], ["0.375", "0.5", None]]
    printed = entries("1.{}.branch{}", branches) | entries("2.4.branch{}", ["0.266", "0.2"])
    remainders = [["0.342", "0.439", "0.367", "0.428"], [None, "0.2", "0", "0.466"]]
    printed |= entries("{}.{}.remainder", remainders)
    assert faults(spec, printed) == ["2.4.branch1", "2.4.branch2"]


def test_a_regression_split_after_li_hang():
    y = [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9.0, 9.05]
    spec = {"model": "cart", "columns": ["x", "y"], "rows": list(enumerate(y, 1)), "decimals": 2}
    printed = entries(
        "1.{}.m1", ["5.56", "5.63", "5.72", "5.89", "6.07", "6.24", "6.62", "6.88", "7.11"]
    )
    printed |= entries(
        "1.{}.m2", ["7.5", "7.73", "7.99", "8.25", "8.54", "8.91", "8.92", "9.03", "9.05"]
    )
    totals = ["15.72", "12.07", "8.36", "5.78", "3.91", "1.93", "8.01", "11.73", "15.74"]
    printed |= entries("1.{}.remainder", totals) | {"1.threshold": "6.5"}
    assert differences(exercise(spec), printed) == []


def test_the_density_of_melons_after_zhou():
    """The fourth threshold has lost a digit."""
    good = [0.697, 0.774, 0.634, 0.608, 0.556, 0.403, 0.481, 0.437]
    bad = [0.666, 0.243, 0.245, 0.343, 0.639, 0.657, 0.36, 0.593, 0.719]
    rows = [[x, "good"] for x in good] + [[x, "bad"] for x in bad]
    spec = {"model": "cart", "columns": ["Density", "Melon"], "rows": rows, "depth": 1}
    cuts = "0.244 0.294 0.351 0.81 0.420 0.459 0.518 0.574 0.600 0.621 0.636 0.648 0.661 0.681"
    printed = entries("1.{}.cut", [*cuts.split(), "0.708", "0.746"])
    printed |= {"1.4.gain": "0.262", "1.threshold": "0.381"}
    assert faults(exercise(spec, criterion="entropy", ask=list(printed)), printed) == ["1.4.cut"]

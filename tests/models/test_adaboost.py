"""AdaBoost, against numpy and scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier

import grader
from tests.models.checks import Solved, number
from tests.models.drawn import bundled_spec
from tests.published.printed import entries, faults
from tests.sheets import ROOT, exercise, key, marked, mistakes, values, without

GIVEN = bundled_spec("adaboost/given")
STUMPS = {"model": "adaboost", "x": [1, 2, 3, 4, 5, 6], "y": [1, 1, 1, -1, -1, 1]}
STUMPS |= {"rounds": 2, "classify": [4.5]}
BY_MISTAKES = {
    "model": "adaboost",
    "names": list("ABCDE"),
    "classifiers": [
        {"name": "tall", "misclassifies": ["A"]},
        {"name": "old", "misclassifies": ["B", "C"]},
        {"name": "rich", "misclassifies": ["A", "C", "D", "E"]},
    ],
    "choose": "farthest_from_half",
    "rounds": 2,
}
FURTHER_SPECS = [STUMPS, BY_MISTAKES]


def random_spec(draw, scale):
    count, size = 6 if scale == 1 else 20, draw.of(1, 2)
    shares = [draw.whole(1, 3) for _ in range(count)]
    spec = {
        "x": draw.points(count, size, 3 if scale == 1 else 6),
        "y": [draw.of(1, -1) for _ in range(count)],
        "weights": draw.of(None, None, [f"{share}/{sum(shares)}" for share in shares]),
        "rounds": 2 if scale == 1 else 5,
        "alpha": draw.of("half_log", "log"),
        "update": draw.of(None, None, "both", "wrong_only", "right_only"),
        "ties": draw.of("any", "first", "last"),
        "training_error": draw.of(True, False),
    }
    outputs = [
        {"outputs": [y * draw.of(1, 1, -1) for y in spec["y"]]} for _ in range(spec["rounds"] + 1)
    ]
    choose = draw.of("least_error", "farthest_from_half", "in_order")
    stumps = {"cuts": draw.of("class_changes", "midpoints"), "classify": draw.points(1, size, 3)}
    return spec | draw.of(stumps, {"classifiers": outputs, "choose": choose})


def outputs_of(spec):
    """A row for each classifier, with its output for each sample and then for each new point."""
    if "classifiers" in spec:
        return np.array([each["outputs"] for each in spec["classifiers"]])
    x, y, rows = np.array(spec["x"]), np.array(spec["y"]), []
    for column, all_points in zip(x.T, np.vstack([x, spec["classify"]]).T, strict=True):
        levels = np.unique(column)
        for pair in np.column_stack([levels[:-1], levels[1:]]):
            if spec["cuts"] == "midpoints" or np.ptp(y[np.isin(column, pair)]):
                below = np.where(all_points <= pair.mean(), 1, -1)
                rows += [below, -below]
    return np.array(rows)


@pytest.mark.parametrize("seed", range(40))
def test_adaboost(seed):
    solved = Solved("adaboost", seed)
    spec = solved.spec
    y, outputs, votes = np.array(spec["y"]), outputs_of(spec), 0
    wrong, is_halved = outputs[:, : len(y)] != y, spec["alpha"] == "half_log"
    w = np.array([number(each) for each in spec.get("weights", [f"1/{len(y)}"] * len(y))])
    for turn in range(1, spec["rounds"] + 1):
        errors, j = wrong @ w, turn - 1
        if spec.get("choose") == "in_order":
            solved.expect(f"{turn}.error", errors[j])
        else:
            solved.expect(f"{turn}.{{}}.error", errors)
            merits = abs(errors - 0.5) if spec.get("choose") == "farthest_from_half" else -errors
            j = np.flatnonzero(merits > merits.max() - 1e-9)[-1 if spec["ties"] == "last" else 0]
            assert solved[f"{turn}.classifier"] == str(j + 1)
        odds = (1 - errors[j]) / errors[j]
        alpha = np.log(odds) / (1 + is_halved)
        factors = {
            "both": (np.exp(alpha), np.exp(-alpha)),
            "wrong_only": (np.exp(alpha), 1),
            "right_only": (1, 1 / odds),
        }[spec.get("update", "both" if is_halved else "wrong_only")]
        raw = w * np.where(wrong[j], *factors)
        w, votes = raw / raw.sum(), votes + alpha * outputs[j]
        for name, numbers in {"alpha": alpha, "u{}": raw, "Z": raw.sum(), "w{}": w}.items():
            solved.expect(f"{turn}.{name}", numbers)
    if spec["training_error"]:
        solved.expect("vote.{}.f", votes[: len(y)])
        solved.expect("final.training_error", np.mean(votes[: len(y)] * y < 1e-9))
    solved.expect("classify.{}.f", votes[len(y) :])


@pytest.mark.parametrize("seed", range(5))
def test_the_votes_without_the_half_are_those_of_scikit_learn(seed):
    """Its stumps are chosen by the Gini index, so the exercise is given their outputs."""
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(12, 2)), rng.permutation([1, -1] * 6)
    fitted = AdaBoostClassifier(n_estimators=3, random_state=0).fit(x, y)
    stumps = [{"outputs": stump.predict(x).tolist()} for stump in fitted.estimators_]
    spec = exercise(GIVEN, y=y.tolist(), classifiers=stumps, alpha="log")
    found = values(spec)
    alphas = [number(found[f"{turn}.alpha"]) for turn in (1, 2, 3)]
    assert alphas == pytest.approx(fitted.estimator_weights_)
    assert number(found["final.training_error"]) == pytest.approx(1 - fitted.score(x, y))


TEN_POINTS = {"model": "adaboost", "x": list(range(10)), "y": [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]}


def test_ten_points_after_li_hang():
    """Rounded weights were carried into the third error, and from there into α."""
    printed = {"1.classifier": "1", "2.classifier": "5", "3.classifier": "4"}
    printed |= {"1.1.error": "0.3", "2.5.error": "0.2143", "3.4.error": "0.1820"}
    printed |= entries("{}.alpha", ["0.4236", "0.6496", "0.7514"])
    groups = [["0.0715", "0.0715", "0.1666"], ["0.0455", "0.1667", "0.1060"]]
    groups += [["0.125", "0.102", "0.065"]]
    printed |= entries("{}.w{}", [[a] * 3 + [b] * 3 + [c] * 3 + [a] for a, b, c in groups])
    assert faults(exercise(TEN_POINTS, decimals=4), printed) == []
    assert faults(exercise(TEN_POINTS, decimals=4), printed | {"1.w7": "0.01667"}) == ["1.w7"]


def test_either_of_two_tied_stumps_is_followed():
    other = key(exercise(TEN_POINTS, ties="last"))
    assert other["1.classifier"] != key(exercise(TEN_POINTS))["1.classifier"]
    assert grader.grade(exercise(TEN_POINTS), other).score == 1
    assert marked(grader.grade(exercise(TEN_POINTS, ties="first"), other), "wrong") == [
        "1.classifier"
    ]


def test_an_equal_weight_may_be_left_out_but_not_written_wrongly():
    stumps = exercise(STUMPS)
    assert grader.grade(stumps, without(key(stumps), "1.w2", "1.w3", "1.u2")).score == 1
    assert marked(grader.grade(stumps, key(stumps) | {"1.w3": "0.3"}), "wrong") == ["1.w3"]
    assert marked(grader.grade(stumps, key(stumps) | {"1.w1": "0.3"}), "wrong") == ["1.w1"]


def test_the_other_convention_for_alpha_is_one_mistake():
    result = grader.grade(exercise(GIVEN), key(exercise(GIVEN, alpha="log", update="both")))
    assert [code for _, code, _ in mistakes(result)] == ["other_factor"]


def test_a_vote_of_zero_gives_no_class():
    """Both classifiers have the error 1/4, and they disagree on the first five samples."""
    wrong = [{"misclassifies": [1, 2]}, {"misclassifies": [3, 4, 5]}]
    found = values(exercise(GIVEN, y=[1, -1] * 4, classifiers=wrong))
    assert [found[f"vote.{t}.class"] for t in (1, 5, 6)] == ["none", "none", "-1"]
    assert number(found["final.training_error"]) == 5 / 8


def test_a_classifier_that_is_worse_than_chance_gets_a_negative_vote():
    found = values(exercise(BY_MISTAKES, ties="last"))
    assert found["1.classifier"] == "rich"
    assert number(found["1.alpha"]) == pytest.approx(-np.log(2))


def test_variants_keep_the_samples_in_order_and_off_the_thresholds():
    example = exercise(STUMPS, variants={"seed": "s"})
    for student in "abcd":
        spec = grader.variant(example, student).spec
        assert spec.x == sorted(spec.x)
        assert spec.classify[0][0] not in [each.stump.threshold for each in spec.weak]


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"model": "adaboost"}, "give 'x' and 'y'"),
        (STUMPS | {"y": [1, 1, 1, -1, -1, -1]}, "α is infinite"),
        (STUMPS | {"y": [1, -1]}, "for 2 samples; make it for all 6"),
        (STUMPS | {"x": [2] * 6}, "at one point"),
        (STUMPS | {"weights": [0.1] * 6}, "add up to 0.6"),
        (STUMPS | {"choose": "in_order"}, "takes a list of 'classifiers'"),
        (STUMPS | {"classifiers": [{"threshold": 2}]}, "add 'below'"),
        (STUMPS | {"classifiers": [{"threshold": 2, "feature": 2}]}, "tests input 2"),
        (GIVEN | {"rounds": 4}, "at most 3"),
        (GIVEN | {"classify": [1]}, "only stumps"),
        (BY_MISTAKES | {"names": list("ABCDF")}, "no sample 'E'"),
        (BY_MISTAKES | {"training_error": True}, "give 'y'"),
    ],
)
def test_an_error_names_its_cause(spec, words):
    with pytest.raises(grader.InputError, match=words):
        exercise(spec)


@pytest.mark.parametrize("name", ["given", "stumps"])
def test_most_variants_have_their_own_key(name):
    text = (ROOT / "exercises" / "adaboost" / f"{name}.yaml").read_text(encoding="utf-8")
    example = grader.loads(text + "variants: {seed: a}")
    solved = (grader.solve(grader.variant(example, f"s{k}")) for k in range(20))
    assert len({str([event.value for event in each.events]) for each in solved}) >= 18

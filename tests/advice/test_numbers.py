"""Advice on the work that a spec's numbers give."""

import re

import pytest

import grader
from grader.advice.checking import advice
from tests.advice.told import pieces, told
from tests.sheets import exercise, lecture, values

TIED = {"model": "kmeans", "samples": [0, 2, 4], "centres": [0, 4]}
HEBB = {
    "model": "hebb",
    "samples": [{"x": [2, 1], "target": 1}, {"x": [-1, 3], "target": -1}],
    "weights": [0, 0],
    "bias": 0,
}
CUSTOM = {"model": "custom", "given": {"a": 4, "c": 6}}
YEARS = {"model": "least_squares", "x": [2015, 2016, 2018, 2021], "y": [3, 5, 6, 11]}


def codes(spec):
    return [each.code for each in advice(spec)]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "The largest absolute value is 16 (Epoch II, t = 3: weighted sum s). All results"),
        ("pl", "Największa wartość bezwzględna to 16 (Epoka II, t = 3: suma ważona s)."),
        ("ru", "по модулю: 16 (Эпоха II, t = 3: взвешенная сумма s)."),
    ],
)
def test_the_workload_names_a_step_as_the_sheet_does(language, words):
    (piece,) = pieces(lecture(), "workload", language)
    assert words in piece.message
    assert piece.ids == ["2.3.s"]


def test_the_lecture_has_only_its_workload():
    assert codes(lecture()) == ["workload"]
    assert "Values to write: 93; steps: 12; updates: 5" in told(lecture(), "workload")[0]


def test_a_step_has_the_courses_own_letter_and_counter():
    (message,) = told(lecture(symbols={"s": "net"}, first_index=0), "workload")
    assert "t = 2: weighted sum net)" in message


def test_a_tie_is_named_and_each_suggestion_mends_it():
    assert told(exercise(TIED), "tie")[0].endswith("See Round 1, t = 2: cluster.")
    suggestions = told(exercise(TIED), "suggestion")
    assert len(suggestions) == 3
    for message in suggestions:
        new, name, item = re.match(r"Try (\S+) in .* \((\w+), item (\d)\)\.", message).groups()
        points = list(TIED[name])
        points[int(item) - 1] = int(new)
        assert told(exercise(TIED, **{name: points}), "tie") == []


def test_a_suggestion_has_a_decimal_point_in_polish_as_the_spec_must():
    spec = exercise(TIED, samples=[0.1, 0.3, 0.5], centres=[0.1, 0.5])
    assert re.search(r"wpisać 0\.\d zamiast 0\.\d", told(spec, "suggestion", "pl")[0])


def test_a_tie_says_whether_every_choice_is_accepted():
    assert "Each of the tied choices is accepted" in told(exercise(TIED, ties="any"), "tie")[0]
    assert "the rule for ties" in told(exercise(TIED, ties="first"), "tie")[0]


def test_more_ties_than_can_be_listed():
    samples = [{"x": [1, 1], "target": "ab"[i % 2]} for i in range(20)]
    spec = {"model": "knn", "k": 7, "ties": "first", "samples": samples, "classify": [[0, 0]]}
    assert "tie" in [each.code for each in advice(exercise(spec), is_example=False)]


def test_a_sum_of_zero():
    spec = lecture(bias=-5)
    assert values(spec)["1.1.s"] == "0"
    assert "Epoch I, t = 1: output y" in told(spec, "at_zero")[0]


def test_a_sum_of_zero_counts_only_if_an_answer_depends_on_its_output():
    assert values(exercise(HEBB))["1.1.s"] == "0"
    assert codes(exercise(HEBB)) == ["workload"]
    assert pieces(exercise(HEBB, ask=["y", "w"]), "at_zero")[0].ids == ["1.1.y"]
    # Without targets the weights learn from the output, though it is not asked.
    unsupervised = exercise(HEBB, samples=[{"x": [2, 1]}], ask=["w"])
    assert pieces(unsupervised, "at_zero")[0].ids == ["1.1.y"]


def test_a_tie_after_the_last_asked_value_does_not_count():
    assert told(exercise(TIED, ask=["1.1.cluster", "1.3.cluster"]), "tie") == []


def test_an_algorithms_condition_is_shown_as_its_formula():
    spec = exercise(CUSTOM, algorithm="m = a * c\nif m > 24:\n    m = m - a")
    (message,) = told(spec, "at_zero")
    assert message.endswith("condition m > 24.")
    assert "_" not in message


def test_a_decision_that_rounding_could_turn():
    spec = exercise(TIED, samples=[[0, 0], [9, 1]], centres=[[0, 30], [1, 30]], decimals=1)
    assert pieces(spec, "close_decision")[0].ids == ["1.1.cluster"]
    assert told(exercise(TIED, samples=[0, 1, 9]), "close_decision") == []


def test_no_convergence():
    assert told(lecture(stop={"max_epochs": 2}), "no_convergence")


def test_a_bias_of_zero_that_never_changes_hides_its_being_left_out():
    hidden = pieces(lecture(bias=0, train_bias=False), "hidden_misconception")
    (piece,) = (each for each in hidden if each.ids == ["bias_left_out"])
    assert "b was left out of the sum" in piece.message


def test_a_wrong_rule_counts_only_if_an_answer_rests_on_what_it_changes():
    wrong = {"added": {"says": "they were added", "instead": "m = a + c"}}
    spec = CUSTOM | {"wrong": wrong, "ask": ["r"]}
    assert not told(exercise(spec, algorithm="m = a * c\nr = a - c"), "hidden_misconception")
    # 24 and 10 are equally far from 17.
    (message,) = told(
        exercise(spec, algorithm="m = a * c\nr = abs(m - 17)"), "hidden_misconception"
    )
    assert message.endswith("the right answers: they were added.")


def test_years_magnify_the_rounding_of_a_slope():
    # The slope is 26.5/21 = 1.2619…, and the intercept is 6.25 − 2017.5 times 1.262 or 1.261.
    (message,) = told(exercise(YEARS), "magnified_rounding")
    assert "(The line: intercept w₀). Right work gives from −2539.835 to −2537.818" in message
    assert "(slope w₁)" in message
    assert not told(exercise(YEARS, x=[1, 2, 4, 7]), "magnified_rounding")
    assert not told(exercise(YEARS, y=[3, 5, 9, 15]), "magnified_rounding")


def test_a_solution_with_more_rounds_than_the_printed_sheet():
    (message,) = told(lecture(look={"rounds": 2}), "short_sheet")
    assert "ends with “Epoch II”, but the solution goes on to “Epoch III”" in message
    assert "look: {rounds: 4}" in message
    assert not told(lecture(look={"rounds": 3}), "short_sheet")
    assert not told(lecture(look={"rounds": 2}, answer_tables=False), "short_sheet")
    assert not told(lecture(look={"rounds": 2}, ask=["1", "final"]), "short_sheet")


def test_a_small_space_of_variants():
    spec = lecture(variants={"seed": "a", "keep": ["samples", "weights"]})
    assert "Some students will get the same numbers" in told(spec, "variants")[0]


def test_variants_that_share_most_answers():
    # Only the last of the four sums rests on the one number that varies.
    spec = CUSTOM | {"algorithm": "p = a + 1\nq = a + 2\nr = a + 3\nm = a * c"}
    wishes = {"seed": "a", "ranges": {"c": [2, 999]}}
    (message,) = told(exercise(spec, variants=wishes), "similar_variants")
    assert re.search(r"have 7[5-9]% of their", message)  # a few variants coincide
    assert "drawing: 2" in message
    (message,) = told(exercise(spec, variants=wishes | {"drawing": 2}), "similar_variants")
    assert "drawing: 2" not in message
    wishes = {"seed": "a", "ranges": {"a": [2, 99], "c": [2, 99]}}
    assert not told(exercise(spec, variants=wishes), "similar_variants")


def test_shared_data_vary_only_as_far_as_every_task_allows():
    spec = {"model": "custom", "algorithm": "m = a * 2"}
    ranged = {"seed": "s", "ranges": {"a": [2, 999], "c": [2, 999]}}
    tasks = [
        {"data": "d", "points": 1, "spec": spec | {"variants": ranged}},
        {"data": "d", "points": 1, "spec": spec | {"variants": ranged | {"keep": ["a"]}}},
    ]
    exam = exercise({"data": {"d": {"given": CUSTOM["given"]}}, "tasks": tasks})
    assert "similar_variants" not in codes(exam.exercises[0])
    assert "similar_variants" in [each.code for each in advice(exam.exercises[0], exam=exam)]


def test_a_likelihood_ratio_has_no_posteriors_to_get_wrong():
    assert codes(grader.load("bayes/ratio")) == ["workload"]

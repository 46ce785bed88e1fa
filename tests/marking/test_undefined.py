"""Where the student's own numbers give no value, marking goes on from the right one."""

import pytest

import grader
from tests.marking.cases import (
    FOUR_STEPS,
    adaline,
    step,
    verdict,
)
from tests.sheets import exercise, key, marked

# The joints are 0.08 and 0.32, the evidence is 0.4, and the posteriors are 0.2 and 0.8.
BAYES = exercise(
    {"model": "bayes"},
    classes=[
        {"name": "A", "prior": 0.2, "likelihood": 0.4},
        {"name": "B", "prior": 0.8, "likelihood": 0.4},
    ],
)
NO_EVIDENCE = step("classify.1", joint2=-0.08, evidence=0)


@pytest.mark.parametrize(
    ("posteriors", "found"), [((0.2, 0.8), "correct"), ((0.53, 0.71), "wrong")]
)
def test_after_a_zero_divisor_the_keys_values_are_expected(posteriors, found):
    result = grader.grade(BAYES, NO_EVIDENCE | {"classify.1.posterior": posteriors})
    marks = [(mark.verdict, mark.expected) for mark in result.marks if "posterior" in mark.id]
    assert (marks, result.status) == ([(found, "0.2"), (found, "0.8")], "review")


def test_a_value_that_is_only_the_keys_shows_no_calculation():
    sheet = step("classify.1", joint=(0.5, -0.5), evidence=0, posterior=(0.2, 0.8))
    assert grader.grade(BAYES, sheet).score <= 0.2


def test_an_update_past_the_largest_number_is_missing_if_it_is_not_written():
    spec = adaline((1, 1), (100, 1), weights=[0.1])
    result = grader.grade(spec, step("1.2", s=9 * 10**29, e=1 - 9 * 10**29))
    assert (verdict(result, "1.2.w1"), result.status) == ("missing", "review")


def test_a_value_past_the_largest_number_in_an_epoch_that_the_key_lacks():
    result = grader.grade(FOUR_STEPS, key(FOUR_STEPS) | {"1.4.w1": "4e29", "2.1.w1": "4e29"})
    assert (marked(result, "wrong"), result.status) == (["1.4.w1"], "review")
    assert {"id": "2.2.s"} in [doubt.arguments for doubt in result.review_reasons]


def test_what_follows_from_the_keys_value_rounded_is_correct():
    # The key's posteriors are 1/3 and 2/3, so the second risk is 30·0.33.
    classes = [
        {"name": "A", "prior": 0.2, "likelihood": 0.4},
        {"name": "B", "prior": 0.8, "likelihood": 0.2},
    ]
    spec = exercise({"model": "bayes", "decimals": 2}, classes=classes, loss=[[0, 30], [30, 0]])
    result = grader.grade(spec, NO_EVIDENCE | {"classify.1.risk2": 9.9})
    assert verdict(result, "classify.1.risk2") == "correct"


@pytest.mark.parametrize(("loss", "found"), [("6.00", "correct"), ("5.00", "wrong")])
def test_an_equal_formula_stands_in_where_the_usual_one_has_no_value(loss, found):
    """p = 1/(1 + e⁻⁶) is 1.00, so −ln(1 − p) has no value. The loss is ln(1 + e⁶) = 6.002."""
    spec = exercise(
        {"model": "logistic_regression"},
        x=[[3], [1]],
        y=[0, 1],
        weights=[2],
        bias=0,
        learning_rate=0.1,
        decimals=2,
    )
    result = grader.grade(spec, key(spec) | {"1.1.p": "1.00", "1.1.sample_loss": loss})
    assert (verdict(result, "1.1.sample_loss"), result.status) == (found, "graded")

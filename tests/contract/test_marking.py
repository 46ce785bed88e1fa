"""One contract for every bundled exercise. Nothing here knows a model."""

import random
from functools import cache

import pytest

import grader
from grader import models
from grader.specs.loading import bundled
from tests.contract import promises
from tests.sheets import key

each_exercise = pytest.mark.parametrize("name", bundled())
load = cache(grader.load)


@cache
def misconceptions(name):
    return list(promises.shown_misconceptions(load(name)))


@each_exercise
def test_the_key_scores_one_and_a_blank_sheet_zero(name):
    right = grader.grade(load(name), key(load(name)))
    assert (right.score, right.status) == (1, "graded")
    assert {mark.verdict for mark in right.marks} == {"correct"}
    assert grader.grade(load(name), {}).score == 0


@each_exercise
def test_one_slip_is_one_wrong_value_and_costs_little(name):
    assert list(promises.one_slip(load(name), random.Random(name))) == []


@each_exercise
def test_a_sheet_with_no_calculation_scores_at_most_a_fifth(name):
    assert list(promises.no_calculation(load(name), random.Random(name))) == []


@each_exercise
def test_honest_rounding_scores_one(name):
    assert list(promises.honest_rounding(load(name))) == []


@each_exercise
def test_a_misconception_that_shows_twice_is_named(name):
    assert [each for each in misconceptions(name) if not promises.is_named(*each)] == []


@pytest.mark.parametrize("model", models.BUNDLED)
def test_each_misconception_shows_in_some_exercise(model):
    names = [name for name in bundled() if name.startswith(f"{model}/")]
    codes = {rule.code for name in names for rule in load(name).wrong_rules}
    assert len(names) >= 2
    assert len(codes) >= 3
    assert codes == {code for name in names for code, _ in misconceptions(name)}

"""Each loop's turns are counted on their own, at any depth."""

import random

import pytest

import grader
from tests.contract import promises
from tests.contract.student import Student
from tests.shapes import each_shape, shaped
from tests.sheets import key, marked, without


def stop_at(exercise, *place):
    lines = (event.line for event in exercise.key.events)
    return next(line.id for line in lines if line.ends_run and line.place == place)


def graded_with(exercise, slips):
    return grader.grade(exercise, Student(exercise, slips=slips).work().answers)


@each_shape
def test_it_keeps_the_promises_on_slips_and_rounding(shape):
    exercise = shaped(shape)
    assert list(promises.one_slip(exercise, random.Random(shape), most=12)) == []
    assert list(promises.honest_rounding(exercise)) == []


def test_a_slip_may_lengthen_an_inner_loop_and_the_further_turns_are_not_scored():
    result = graded_with(shaped("while in for"), {"1.1.w": lambda value, _: 5 * value})
    further = [mark.id for mark in result.marks if not mark.scored]
    assert (marked(result, "wrong"), marked(result, "missing")) == (["1.1.w"], [])
    assert (further, result.status) == (["1.3.d", "1.3.w", "1.4.d", "1.4.w"], "graded")


@pytest.mark.parametrize(("shape", "place"), [("while in for", (2, 4)), ("for before while", (5,))])
def test_going_on_against_the_condition_is_one_slip(shape, place):
    exercise = shaped(shape)
    stop = stop_at(exercise, *place)
    result = graded_with(exercise, {stop: lambda *_: "no"})
    assert ([each.at for each in result.mistakes], result.status) == ([[stop]], "graded")
    assert 0.85 <= result.score < 1


def test_stopping_an_inner_loop_early_leaves_only_its_own_turns_missing():
    exercise = shaped("while in for")
    result = graded_with(exercise, {stop_at(exercise, 2, 3): lambda *_: "yes"})
    assert (marked(result, "wrong"), marked(result, "missing")) == ([], ["2.4.d", "2.4.w"])


def test_the_turns_of_a_longer_loop_are_not_taken_for_those_of_a_while():
    exercise = shaped("for before while")
    result = graded_with(exercise, {"1.d": lambda value, _: value + 41})
    assert [mark.id for mark in result.marks if mark.id.endswith(".d")] == ["1.d", "2.d"]
    assert (marked(result, "wrong"), marked(result, "missing")) == (["1.d"], [])


def test_a_loop_that_is_left_out_is_named_turn_by_turn():
    exercise = shaped("two loops")
    result = grader.grade(exercise, without(key(exercise), "2.p", "2.z"))
    assert "Loop 2, i = 3: not worked" in grader.render(result, "text")

"""Which of the readings of a wrong value the later work may go on from."""

import pytest

import grader
from tests.marking.cases import (
    FOUR_STEPS,
    adaline,
    one_input,
    one_sum,
    step,
    verdict,
)
from tests.sheets import key, lecture, marked, without


def carried(result):
    return [result.path.was_carried(fault) for each in result.mistakes for fault in each.faults]


def test_a_written_slip_keeps_both_readings_after_one_was_used():
    # The sum has the right w₂ = 3, and the update has the wrong one.
    result = grader.grade(FOUR_STEPS, {"1.1.w2": 40, "1.2.s": 15, "1.2.w2": 38})
    assert (marked(result, "wrong"), verdict(result, "1.2.w2")) == (["1.1.w2"], "follow_through")


def test_a_slip_is_carried_only_if_a_later_value_depends_on_it():
    spec = lecture(samples=[{"x": x, "target": 1} for x in ([1, 1], [2, 0])], epochs=1)
    assert carried(grader.grade(spec, step("1.1", w1=50, w2=70) | {"1.2.s": 103})) == [True, False]


def test_every_weight_of_an_update_that_was_not_made_is_carried():
    assert carried(grader.grade(FOUR_STEPS, {"1.2.s": 15, "1.3.s": 24})) == [True] * 3


@pytest.mark.parametrize("weights", [{"w1": 0.364, "w2": 0.264}, {"w1": 0.264, "w2": 0.364}])
def test_an_unwritten_sum_that_either_of_two_slips_gives_commits_to_neither(weights):
    # Both weights should be 0.18. With one of them 0.28 the sum is 0.46, and the error 0.54.
    spec = adaline((1, 1, 1), (1, 1, 1.3), weights=[0.1, 0.1])
    result = grader.grade(spec, step("1.1", e=0.8, w1=0.28, w2=0.28) | step("1.2", **weights))
    assert marked(result, "wrong") == ["1.1.w1", "1.1.w2"]


@pytest.mark.parametrize("used", [1, 3], ids=["the right ones", "the written ones"])
def test_among_too_many_ways_to_mix_slips_the_consistent_ones_are_kept(used):
    x = [2**n for n in range(8)]
    spec = lecture(samples=[{"x": x, "target": 1}] * 2, weights=[1] * 8, bias=None, epochs=1)
    slips = {f"1.1.w{n}": 3 for n in range(1, 9)}
    assert marked(grader.grade(spec, slips | {"1.2.s": 255 * used}), "wrong") == list(slips)


class TestAValueThatOnlyEqualsTheKey:
    """w₁ slips from −1 to −2 and is carried. Then it is −1 again, as in the key."""

    sheet = key(FOUR_STEPS) | {"1.2.w1": -2, "1.3.w1": -2}

    def test_the_work_may_go_on_from_what_it_should_have_been(self):
        result = grader.grade(FOUR_STEPS, self.sheet | {"final.w1": -2})
        assert verdict(result, "final.w1") == "follow_through"

    def test_what_follows_from_it_is_correct(self):
        assert verdict(grader.grade(FOUR_STEPS, self.sheet | {"2.1.s": 2}), "2.1.s") == "correct"


@pytest.mark.parametrize(
    ("further", "id"),
    [
        (step("2.1", s=77, y=1), "2.1.y"),
        (step("2.1", s=2, y=-1, w1=-1, w2=1, b=2) | {"2.2.s": 1}, "2.2.s"),
    ],
)
def test_past_the_key_a_value_that_no_slip_changed_is_correct(further, id):
    assert verdict(grader.grade(FOUR_STEPS, key(FOUR_STEPS) | further), id) == "correct"


class TestAValueThatOnlyRoundingMoved:
    """The weight becomes 0.334, and is written as 0.33."""

    spec = one_input(
        (1, 1), weight=-0.666, decimals=2, classify=[[100]], epochs=None, epoch_error=None
    )
    sheet = key(spec) | {"1.1.w1": 0.33, "final.w1": 0.33, "classify.1.s": 33}

    def test_it_is_correct_after_a_slip_that_was_not_carried(self):
        result = grader.grade(self.spec, self.sheet | {"1.error": 7})
        assert verdict(result, "classify.1.s") == "correct"

    def test_it_is_expected_to_follow_from_the_written_digits(self):
        marks = {mark.id: mark for mark in grader.grade(self.spec, self.sheet).marks}
        assert marks["classify.1.s"].expected == "33"


def test_no_update_is_missing_for_a_wrong_output_that_was_not_acted_on():
    sheet = without(key(FOUR_STEPS), "1.1.w", "1.1.b") | {"1.1.y": -1}
    assert marked(grader.grade(FOUR_STEPS, sheet), "missing") == []
    assert marked(grader.grade(one_sum([2], [3], 4), step("1.1", s=10, y=-1)), "missing") == []


def test_an_unreadable_output_may_have_been_any_that_rounding_allows():
    spec = one_input((1, 1), weight=0.004, decimals=2)  # a sum of 0.00 calls for an update
    assert marked(grader.grade(spec, step("1.1", y="?!", w1=1.004)), "wrong") == []


def test_the_keys_value_rounded_is_never_wrong():
    # The key's weight is 0.1 + 0.1·0.8877·1.123 = 0.19968871.
    spec = adaline((1.123, 1), weights=[0.1])
    result = grader.grade(spec, step("1.1", s=5, e=-4, w1=0.2))
    assert marked(result, "wrong") == ["1.1.s"]

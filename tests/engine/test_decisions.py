"""Decisions on ranges of values, ties, and the grounds that a solution prints."""

import pytest

from grader.engine.decisions import NO, YES, AtLimit, Step, Unchanged, Within
from grader.engine.expressions import constant
from grader.engine.numbers import TIE, Number
from grader.engine.ranking import Best, BestFew, TooManyTiesError

ANY = constant(0)
LEVELS = ("+", "0", "-")
HAIR = TIE / 2


def spans(*ranges):
    """Each is a number, or its least and greatest value."""
    return [tuple(map(Number, r if isinstance(r, tuple) else (r, r))) for r in ranges]


def printed(decision):
    return [each if isinstance(each, str) else each.evaluate({}) for each in decision.grounds({})]


@pytest.mark.parametrize(
    ("value", "outcome"), [(TIE, "0"), (-TIE, "0"), (2 * TIE, "+"), (-2 * TIE, "-")]
)
def test_only_inexactness_counts_as_zero(value, outcome):
    assert Step(ANY, LEVELS).possible(spans(value)) == (outcome,)


@pytest.mark.parametrize(
    ("value", "pivot", "outcomes"),
    [((5, 6), (3, 4), "+"), ((4, 6), (3, 4), "+0"), ((1, 3), (3, 4), "0-"), (3, (2, 4), "+0-")],
)
def test_a_step_around_a_threshold_that_is_itself_a_range(value, pivot, outcomes):
    assert "".join(Step(ANY, LEVELS, pivot=ANY).possible(spans(value, pivot))) == outcomes


@pytest.mark.parametrize(
    ("value", "width", "pivot", "grounds"),
    [
        (3, 2, None, [3, ">", 2]),
        (2, 2, None, [-2, "≤", 2, "≤", 2]),
        (-2, 2, None, [-2, "≤", -2, "≤", 2]),
        (-3, 2, None, [-3, "<", -2]),
        (0, 0, None, [0, "=", 0]),
        (3, 0, constant(5), [3, "<", 5]),
    ],
)
def test_the_grounds_of_a_step(value, width, pivot, grounds):
    assert printed(Step(constant(value), LEVELS, Number(width), pivot)) == grounds


@pytest.mark.parametrize(
    ("error", "tolerance", "sign"), [(1, 2, "<"), (2, 2, "≥"), (0, 0, "="), (1, 0, ">")]
)
def test_the_grounds_of_a_stop(error, tolerance, sign):
    assert printed(Within(constant(error), Number(tolerance))) == [error, sign, tolerance]


@pytest.mark.parametrize(
    ("error", "tolerance", "outcomes"),
    [
        ((1, 3), 2, (YES, NO)),
        (2 - HAIR, 2, (NO,)),
        (TIE, 0, (YES,)),
        (-2, 0, (NO,)),  # a slip made it negative, and the rule reads ε = 0
        ((-1, 1), 0, (YES, NO)),
        (-2, 1, (YES,)),
    ],
)
def test_a_stop_at_the_edge_of_its_tolerance(error, tolerance, outcomes):
    assert Within(ANY, Number(tolerance)).possible(spans(error)) == outcomes


@pytest.mark.parametrize(
    ("old", "new", "outcomes"),
    [
        ((1, 2), (2, 3), (YES, NO)),
        ((2, 3), (1, 2), (YES, NO)),
        ((1, 2), (1, 2), (YES, NO)),
        ((1, 2), 2, (YES, NO)),
        (1, (1, 2), (YES, NO)),
        (2, (1, 2), (YES, NO)),
        ((1, 2), (3, 4), (NO,)),
        ((3, 4), (1, 2), (NO,)),
    ],
)
def test_rounded_values_may_be_unchanged_only_if_their_ranges_meet(old, new, outcomes):
    assert Unchanged([(ANY, ANY)]).possible(spans(old, new)) == outcomes


@pytest.mark.parametrize(("error", "outcomes"), [(0, (YES,)), (1, (YES, NO))])
def test_at_the_limit_no_is_right_only_while_the_rule_is_unmet(error, outcomes):
    assert AtLimit(Within(constant(error), Number(0))).outcomes({}) == outcomes


def best(ranges, ties, count=1, greatest=False):
    options = [(label, ANY) for label in "abcdefghijklmn"[: len(ranges)]]
    decision = BestFew(options, count, ties, greatest=greatest)
    return sorted("".join(labels) for labels in decision.possible(spans(*ranges)))


@pytest.mark.parametrize(
    ("ranges", "ties", "count", "winners"),
    [
        ([1, 1 + TIE, 2], "any", 1, ["a", "b"]),
        ([1 + HAIR, 1, 2], "first", 1, ["a"]),
        ([1, 1 + HAIR, 2], "last", 1, ["b"]),
        ([2, 1, 2, 3], "any", 2, ["ab", "bc"]),
        ([2, 1, 2, 3], "first", 2, ["ab"]),
        ([2, 1, 2, 3], "last", 2, ["bc"]),
        # Ranges that only touch can tie, so the rule for ties decides.
        ([(1, 2), (2, 3)], "any", 1, ["a", "b"]),
        ([(1, 2), (2, 3)], "first", 1, ["a"]),
        ([(1, 2), (2, 3)], "last", 1, ["a", "b"]),
        ([(1, 3), (2, 4), (5, 6)], "first", 1, ["a", "b"]),
        ([2, (2, 3)], "last", 1, ["a", "b"]),
        ([2, (1, 2)], "first", 1, ["a", "b"]),
        ([(1, 2), (3, 4), (0, 5)], "any", 2, ["ab", "ac"]),
        ([(1, 2), (3, 4), (0, 5), (0, 5)], "any", 2, ["ab", "ac", "ad", "cd"]),
    ],
)
def test_the_options_that_may_be_least(ranges, ties, count, winners):
    assert best(ranges, ties, count) == winners


def test_the_options_that_may_be_greatest():
    assert best([(1, 2), (3, 5), (4, 6)], "any", greatest=True) == ["b", "c"]


def test_more_than_a_thousand_ways_to_tie_need_a_rule():
    assert len(best([1] * 14, "any", 3)) == 364
    assert best([1] * 14, "first", 4) == ["abcd"]
    with pytest.raises(TooManyTiesError):
        best([1] * 14, "any", 4)  # 1001 ways


@pytest.mark.parametrize(
    ("values", "grounds"),
    [((1, 2), [1, "<", 2]), ((2, 1), [2, ">", 1]), ((2, 2), [2, "=", 2]), ((3, 1, 2), [1, "=", 1])],
)
def test_the_grounds_of_a_winner(values, grounds):
    assert printed(Best(enumerate(map(constant, values)), "any")) == grounds

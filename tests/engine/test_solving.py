"""Solving a procedure of a few lines: its limits, and which of its values are exact."""

from dataclasses import dataclass

import pytest

import grader
from grader.engine.events import Cell, Kind
from grader.engine.expressions import (
    ABS,
    SIGN,
    SQRT,
    Call,
    Given,
    Pi,
    blend,
    constant,
    total,
)
from grader.engine.numbers import TIE
from grader.engine.prose import Text
from grader.engine.solving import UnsolvableError, solve
from tests.sheets import lecture

VALUE = Cell("v", Kind("value", Text("weight"), None))
THIRD = constant(1, 3)


@dataclass(frozen=True)
class Steps:
    """Each step makes its expression from the tape and the line before."""

    steps: tuple

    def run(self, tape):
        line = None
        for number, step in enumerate(self.steps, 1):
            tape.at(number)
            line = tape.record(VALUE, step(tape, line))


def solved(*steps, **limits):
    return solve(Steps(steps), lambda line: True, **limits).events


def just(expr):
    return lambda tape, line: expr


def test_a_run_may_be_just_as_long_as_the_limit():
    assert len(solved(just(THIRD), just(THIRD), most=2)) == 2
    with pytest.raises(UnsolvableError, match="longer than the limit of 2"):
        solved(just(THIRD), just(THIRD), just(THIRD), most=2)


def test_a_run_that_diverges_says_where():
    with pytest.raises(UnsolvableError, match=r"diverges at 2\.v"):
        solved(just(constant(10**20)), lambda tape, line: line * line)


@pytest.mark.parametrize(
    ("first", "exact"),
    [
        (THIRD, True),
        (Call(ABS, THIRD), True),
        (Call(SIGN, THIRD), True),
        (Call(SQRT, THIRD), False),
        (Pi(), False),
        (THIRD**100, False),
    ],
)
def test_inexactness_passes_only_to_the_values_that_rest_on_it(first, exact):
    steps = just(first), lambda tape, line: line + THIRD, just(THIRD), lambda tape, line: -line
    assert [event.exact for event in solved(*steps)] == [exact, exact, True, True]


def test_a_value_that_must_be_positive_must_be_more_than_inexactness():
    def requiring(value):
        return lambda tape, line: tape.require_positive(Given(value), ("x",), "spread it") or THIRD

    assert solved(requiring(2 * TIE))
    with pytest.raises(UnsolvableError, match="spread it"):
        solved(requiring(TIE))


@pytest.mark.parametrize(("limit", "converged"), [(2, False), (3, True), (4, True)])
def test_a_run_converges_if_its_rule_is_met_by_the_last_round(limit, converged):
    assert grader.solve(lecture(stop={"max_epochs": limit})).converged == converged


@pytest.mark.parametrize(("share", "value"), [(constant(1, 4), 11), (None, 20)])
def test_a_blend_goes_its_share_of_the_way_from_the_old_value_to_the_new(share, value):
    assert blend(constant(8), constant(20), share).evaluate({}) == value


def test_an_empty_sum_is_zero():
    assert total([]).evaluate({}) == 0

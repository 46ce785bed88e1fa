"""A simulated student's slip is found at its place, and what follows from it is accepted."""

import pytest

from tests.simulated import trials
from tests.simulated.exercises import random_delta_rule

SEED = 1


def test_one_slip_is_one_wrong_value():
    figure = trials.one_slip(SEED, 400)
    assert figure.rate == 1, str(figure)


def test_one_slip_is_one_wrong_value_in_the_delta_rule():
    figure = trials.one_slip(SEED, 150, draw=random_delta_rule)
    assert figure.rate == 1, str(figure)


def test_one_slip_is_one_wrong_value_when_optional_values_are_left_out():
    figure = trials.one_slip(SEED, 150, leave_out=trials.OPTIONAL_VALUES)
    assert figure.rate == 1, str(figure)


def test_one_slip_is_one_wrong_value_when_it_adds_or_saves_an_epoch():
    figure = trials.slip_that_changes_the_length(SEED, 60)
    assert figure.rate == 1, str(figure)


def test_two_slips_are_two_wrong_values():
    figure = trials.two_slips(SEED, 200)
    assert figure.rate >= 0.95, str(figure)


@pytest.mark.parametrize("ask", trials.ASKS)
def test_a_slip_is_followed_across_values_that_are_not_asked(ask):
    figure = trials.slip_in_asked_value(SEED, 25, ask=ask)
    assert figure.rate == 1, str(figure)


def test_a_wrong_output_that_is_not_written_is_charged_in_one_step():
    figure = trials.slip_in_unasked_value(SEED, 60)
    assert figure.rate == 1, str(figure)

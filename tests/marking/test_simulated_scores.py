"""The scores of simulated students: right, careless and lazy."""

import pytest

from tests.simulated import trials
from tests.simulated.lazy import STRATEGIES

SEED = 1


def test_the_key_agrees_with_a_simulated_student_and_scores_one():
    figure = trials.key_agrees(SEED, 150)
    assert figure.rate == 1, str(figure)


def test_right_work_scores_one_without_its_optional_values():
    figure = trials.right_work(SEED, 100)
    assert figure.rate == 1, str(figure)


def test_a_blank_sheet_scores_zero():
    figure = trials.blank_sheet(SEED, 40)
    assert figure.rate == 1, str(figure)


def test_one_slip_costs_a_little():
    figure = trials.one_slip_score(SEED, 200)
    assert figure.rate == 1, str(figure)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_sheet_without_calculation_scores_at_most_a_fifth(strategy):
    figure = trials.lazy_sheet(SEED, 15, strategy=strategy)
    assert figure.rate == 1, str(figure)


def test_the_items_add_up_to_the_score():
    figure = trials.items_add_up(SEED, 100)
    assert figure.rate == 1, str(figure)

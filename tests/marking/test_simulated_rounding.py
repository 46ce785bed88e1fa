"""Honest rounding costs a simulated student nothing, and hides no slip."""

import random
from functools import partial

import pytest

from tests.simulated import trials
from tests.simulated.exercises import random_delta_rule
from tests.simulated.rounding import HONEST_HABITS

SEED = 1
SOME_HABITS = random.Random(SEED).sample(HONEST_HABITS, 40)


def test_every_honest_habit_scores_one_on_adaline():
    figure = trials.honest_rounding(SEED, len(HONEST_HABITS))
    assert figure.rate == 1, str(figure)


@pytest.mark.parametrize(
    "settings",
    [
        {"activation": "sigmoid"},
        {"activation": "bipolar_sigmoid"},
        {"activation": "tanh"},
        {"mode": "batch"},
        {"significant": 3},
    ],
    ids=str,
)
def test_honest_habits_score_one_on_other_delta_rules(settings):
    draw = partial(random_delta_rule, **settings)
    figure = trials.honest_rounding(SEED, len(SOME_HABITS), draw=draw, habits=SOME_HABITS)
    assert figure.rate == 1, str(figure)


@pytest.mark.parametrize("ask", trials.ASKS)
def test_honest_habits_score_one_when_only_asked_values_are_written(ask):
    figure = trials.asked_values_only(SEED, 30, ask=ask)
    assert figure.rate == 1, str(figure)


def test_a_small_slip_is_located_among_rounded_values():
    figure = trials.slip_among_rounding(SEED, 200)
    assert figure.rate >= 0.98, str(figure)


def test_coarse_rounding_is_charged_once():
    figure = trials.too_coarse(SEED, 40)
    assert figure.rate == 1, str(figure)

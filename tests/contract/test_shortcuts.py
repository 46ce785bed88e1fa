"""Students who avoid calculating, or keep other digits, on a few random specs of every model."""

import random
from contextlib import suppress
from functools import cache

import pytest

from grader.models import BUNDLED
from tests.contract.shortcuts import TRIALS, NotShownError, random_exercise

SEEDS = range(4)


@cache
def exercise_for(model, seed):
    return random_exercise(model, random.Random(f"{model} {seed}"))[1]


@pytest.mark.parametrize("student", TRIALS)
@pytest.mark.parametrize("model", BUNDLED)
def test_the_promise_holds(model, student):
    outcomes = []
    for seed in SEEDS:
        with suppress(NotShownError):
            outcomes.append(TRIALS[student](exercise_for(model, seed), random.Random(seed)))
    assert outcomes
    assert list(filter(None, outcomes)) == []

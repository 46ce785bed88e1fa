"""The contract again, on exercises with random numbers and conventions."""

import random

import pytest

from grader.models import BUNDLED
from tests.contract import promises
from tests.models.drawn import drawn


@pytest.mark.parametrize("seed", range(100, 104))
@pytest.mark.parametrize("model", BUNDLED)
def test_one_slip_is_found_and_honest_rounding_is_not(model, seed):
    rng = random.Random(seed)
    _, exercise = drawn(model, rng)
    assert [*promises.one_slip(exercise, rng, most=5), *promises.honest_rounding(exercise)] == []

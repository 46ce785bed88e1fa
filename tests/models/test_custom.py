"""Random exercises whose algorithm is written in the spec."""

import random

import numpy as np

from tests.models.checks import number
from tests.models.drawn import bundled_spec, drawn, exercise_names, varied


def random_spec(draw, scale):
    """A bundled exercise with other numbers. If it has no ranges, its first given varies."""
    spec = bundled_spec(draw.of(*exercise_names("custom")))
    name, given = next(iter(spec["given"].items()))
    numbers = [number(each) for each in np.ravel(given)]
    are_probabilities = min(numbers) >= 0 and max(numbers) <= 1
    ends = [0, 1] if are_probabilities else [int(min(numbers)) - 2, int(max(numbers)) + 2]
    return varied({"variants": {"ranges": {name: ends}}} | spec, draw.rng) | {"variants": None}


def test_the_contract_meets_other_numbers_than_the_bundled_ones():
    usual = [bundled_spec(name)["given"] for name in exercise_names("custom")]
    specs = [drawn("custom", random.Random(seed))[0] for seed in range(10)]
    assert [spec for spec in specs if spec["given"] in usual] == []

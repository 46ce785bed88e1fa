"""Random exercises whose algorithm is written in the spec."""

import random

from tests.models.drawn import bundled_spec, drawn, exercise_names, varied


def random_spec(draw, scale):
    """A bundled exercise with other numbers."""
    spec = bundled_spec(draw.of(*exercise_names("custom")))
    return varied(spec, draw.rng) | {"variants": None}


def test_the_contract_meets_other_numbers_than_the_bundled_ones():
    usual = [bundled_spec(name)["given"] for name in exercise_names("custom")]
    specs = [drawn("custom", random.Random(seed))[0] for seed in range(10)]
    assert [spec for spec in specs if spec["given"] in usual] == []

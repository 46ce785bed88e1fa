"""Comparing a trace with an independent calculation."""

import random
from fractions import Fraction

import numpy as np
import pytest

from tests.models.drawn import drawn
from tests.sheets import values

seeds = pytest.mark.parametrize("seed", range(15))


class Solved:
    """A random exercise's spec, and its key by id."""

    def __init__(self, model, seed):
        self.spec, self.exercise = drawn(model, random.Random(seed))
        self.values = values(self.exercise)

    def __getitem__(self, id):
        return self.values[id]

    def expect(self, pattern, numbers):
        """`pattern` has a {} for each index of `numbers`, counted from 1."""
        numbers = np.asarray(numbers, float)
        ids = [pattern.format(*(i + 1 for i in index)) for index in np.ndindex(numbers.shape)]
        found = {id: number(self.values[id]) for id in ids}
        assert found == pytest.approx(dict(zip(ids, numbers.flat, strict=True)), rel=1e-6, abs=1e-7)


def number(text):
    return float(Fraction(text))


def best(scores, labels):
    """The labels of the greatest scores. Floats cannot tell which of a tie comes first."""
    scores = np.asarray(scores, float)
    return [
        label for label, score in zip(labels, scores, strict=True) if score > scores.max() - 1e-9
    ]

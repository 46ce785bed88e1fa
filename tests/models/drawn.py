"""Random specs for any model.

A model's test may define `random_spec(draw, scale)`, which also draws the conventions. There
`scale` 10 is ten times the usual size. Any other model gets variants of its bundled exercises.
The test may also have `FURTHER_SPECS`, with the letters and ids that no bundled exercise shows.
"""

import contextlib
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise

import yaml
from pydantic import BaseModel

import grader
from grader.engine.numbers import Number
from grader.specs.loading import bundled
from tests.sheets import exercise

SMOOTH = ["sigmoid", "bipolar_sigmoid", "tanh", "linear", "relu"]


def declared_in_test(model, name, default=None):
    """What tests/models/test_MODEL.py defines under this name, if there is such a file."""
    module = f"tests.models.test_{model}"
    return getattr(import_module(module), name, default) if find_spec(module) else default


def exercise_names(model):
    return [name for name in bundled() if name.startswith(f"{model}/")]


def bundled_spec(name):
    return yaml.load(bundled()[name].read_text(encoding="utf-8"), yaml.BaseLoader)


def further_exercises(model):
    return [exercise(spec) for spec in declared_in_test(model, "FURTHER_SPECS", [])]


def drawn(model, rng, scale=1):
    """A spec that loads, and its exercise. Those that are singular or diverge are drawn again."""
    random_spec = declared_in_test(model, "random_spec")
    if random_spec is None:
        spec = varied_exercise(model, rng)
        return spec, exercise(spec)
    for _ in range(200):
        spec = {"model": model} | random_spec(_Draw(rng), scale)
        spec = {key: value for key, value in spec.items() if value is not None}
        with contextlib.suppress(grader.InputError):
            return spec, exercise(spec)
    return spec, exercise(spec)


def varied_exercise(model, rng):
    """The spec of one of the model's bundled exercises, with the numbers of a random variant."""
    name = rng.choice(exercise_names(model))
    spec = bundled_spec(name)
    return varied(spec, rng) if grader.load(name).model.variation else spec


def varied(spec, rng):
    """The spec with the numbers of a random variant of it."""
    example = exercise(spec, variants=spec.get("variants", {}) | {"seed": "drawn"})
    variant = grader.variant(example, str(rng.random()))
    before, after = _as_written(example.spec), _as_written(variant.spec)
    return spec | {key: value for key, value in after.items() if value != before.get(key)}


def _as_written(value):
    if isinstance(value, BaseModel):
        value = {key: each for key, each in value if key in value.model_fields_set}
    if isinstance(value, dict):
        return {key: _as_written(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_written(each) for each in value]
    return str(value) if isinstance(value, Number) else value


class _Draw:
    def __init__(self, rng):
        self.rng = rng
        self.whole = rng.randint

    def of(self, *options):
        return self.rng.choice(options)

    def point(self, size, most=6):
        return [self.whole(-most, most) for _ in range(size)]

    def points(self, count, size, most=6):
        return [self.point(size, most) for _ in range(count)]

    def tenths(self, size):
        return [self.whole(-9, 9) / 10 for _ in range(size)]

    def priors(self, count):
        shares = [self.whole(1, 5) for _ in range(count)]
        return self.of([f"{share}/{sum(shares)}" for share in shares], [f"1/{count}"] * count)

    def loss(self, count):
        columns = count + self.of(0, 0, 1)
        table = [[0 if i == j else self.whole(1, 9) for j in range(columns)] for i in range(count)]
        return self.of(None, table)

    def layers(self, sizes, activations):
        return [
            {
                "weights": [self.tenths(inputs) for _ in range(units)],
                self.of("bias", "threshold"): self.tenths(units),
                "activation": self.of(*activations),
            }
            for inputs, units in pairwise(sizes)
        ]

    def table(self, rows, features):
        values = [["a", "b", "c"][: self.whole(2, 3)] for _ in range(features)]
        return {
            "columns": [*(f"F{j}" for j in range(features)), "Class"],
            "rows": [[*(self.of(*own) for own in values), self.of("P", "Q")] for _ in range(rows)],
        }

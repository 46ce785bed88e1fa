"""A procedure shows only the right algorithm, and a wrong rule leaves it as it is."""

import random
from collections import defaultdict
from typing import Literal, get_args, get_origin

import pytest

import grader
from grader.engine.expressions import Given
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.engine.solving import solve
from grader.models import BUNDLED
from grader.models.model import WrongRule, attributes_of
from tests.models.drawn import drawn, exercise_names, further_exercises
from tests.sheets import lecture


def exercises_of(model):
    at_random = (drawn(model, random.Random(seed))[1] for seed in range(10))
    return [*map(grader.load, exercise_names(model)), *further_exercises(model), *at_random]


def with_other_settings(spec):
    """Each sound spec that has another word or truth value for one key, or leaves one out."""
    for key, field in type(spec).model_fields.items():
        others = [None] * (field.default is None)
        if field.annotation is bool:
            others = [True, False]
        elif get_origin(field.annotation) is Literal:
            others = get_args(field.annotation)
        changed = (spec.with_value((key,), other) for other in others)
        yield from (each for each in changed if not next(each.flaws(), None))


def comparable(value):
    """A setting as it can be compared between specs. Anything larger is taken to differ."""
    if isinstance(value, Given):
        return value.value
    is_plain = value is None or callable(value) or isinstance(value, int | str | Number)
    return value if is_plain else object()


@pytest.mark.parametrize("model", BUNDLED)
def test_no_attribute_is_there_for_a_wrong_rule_alone(model):
    """Such a switch would have the same value for every spec."""
    values, changed = defaultdict(set), set()
    for exercise in exercises_of(model):
        if hasattr(exercise.procedure, "under"):
            continue  # its rules name its own formulas
        for spec in (exercise.spec, *with_other_settings(exercise.spec)):
            for name, value in attributes_of(exercise.model.procedure(spec)).items():
                values[name].add(comparable(value))
        for rule in exercise.wrong_rules:
            exercise.under([rule])  # which refuses a name that is no attribute and no method
            changed |= rule.changes.keys() & attributes_of(exercise.procedure).keys()
    assert sorted(name for name in changed if len(values[name]) == 1) == []


def test_the_right_procedure_is_the_same_after_its_wrong_rules_have_run():
    exercise = lecture(stop={"max_epochs": 4})
    for rule in exercise.wrong_rules:
        solve(exercise.under([rule]), exercise.asks_line)
    assert solve(exercise.procedure, exercise.asks_line).values == exercise.key.values


def test_a_rule_for_a_formula_that_does_not_exist_is_refused():
    misspelt = WrongRule("code", "sum", Text("wrong"), {"net_imput": lambda self, x, w: x[0]})
    with pytest.raises(TypeError, match="net_imput"):
        lecture().under([misspelt])

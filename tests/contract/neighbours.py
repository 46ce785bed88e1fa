"""Specs that differ from a given one in a single setting or number."""

import contextlib
import random
from copy import deepcopy
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

import grader
from grader.engine.numbers import Number
from grader.models.spec import Spec
from tests.models.drawn import bundled_spec, declared_in_test, drawn, exercise_names
from tests.sheets import exercise

LEFT_OUT = object()
# A student of a closed book learns these from the author's own statement.
_AUTHORS_OWN = {"algorithm", "wrong", "picture", "needs", "usual_ranges", "max_rounds"}


def specs_of(model, random_ones):
    """The bundled exercises and some random ones, each with all that it usually asks."""
    specs = [*map(bundled_spec, exercise_names(model))]
    specs += [{"model": model} | spec for spec in declared_in_test(model, "FURTHER_SPECS", [])]
    if declared_in_test(model, "random_spec"):
        specs += [drawn(model, random.Random(seed))[0] for seed in range(random_ones)]
    dropped = ("ask", "parts", "variants", "marking", "closed_book", "instruction", "answer_tables")
    return [{key: value for key, value in spec.items() if key not in dropped} for spec in specs]


def changes_of(spec, path=()):
    """Paths in a loaded spec, each with another value for it."""
    for key, field in type(spec).model_fields.items():
        if path or (key not in Spec.model_fields and key not in _AUTHORS_OWN):
            at, value = (*path, field.alias or key), getattr(spec, key)
            yield from ((at, word) for word in _words_in(field.annotation) if word != value)
            yield from _other_values(value, at)
            if key in spec.model_fields_set:
                yield at, LEFT_OUT


def _words_in(annotation):
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [word for each in get_args(annotation) for word in _words_in(each)]


def _other_values(value, path):
    if isinstance(value, BaseModel):
        yield from changes_of(value, path)
    elif isinstance(value, bool):
        yield path, not value
    elif isinstance(value, int | Number):
        yield path, str(value + 1 if value == int(value) else value / 2)
    elif isinstance(value, list) and value:
        yield from _other_values(value[-1], (*path, len(value) - 1))
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _other_values(each, (*path, key))


def neighbour(spec, path, value):
    """The changed spec and its exercise; None if it makes none."""
    changed = inner = deepcopy(spec)
    with contextlib.suppress(grader.InputError, LookupError, TypeError, AttributeError):
        for key in path[:-1]:
            inner = inner[key] if isinstance(key, int) else inner.setdefault(key, {})
        if value is LEFT_OUT:
            del inner[path[-1]]
        else:
            inner[path[-1]] = value
        return changed, exercise(changed)
    return None

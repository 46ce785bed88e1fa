"""Specs that come as text, and the exercises that are issued from them."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import yaml

from grader.authoring import variants
from grader.engine.solving import MAX_EVENTS
from grader.errors import InputError, Problem
from grader.specs.exercise import Exercise
from grader.specs.loading import MAX_VALUES, loads
from grader.specs.validation import Document
from grader.specs.yaml_tree import parse
from grader.web.models import Assignment, Version
from grader.web.storing import digest

SOURCE = "spec"


@lru_cache(maxsize=32)
def exercise_of(text: str) -> Exercise:
    """Whatever would read the server's own files is refused. Raises InputError."""
    data = _data(text)
    if isinstance(data, dict) and "tasks" in data and "model" not in data:
        cause = "the service takes one exercise; make an assignment of each of an exam's tasks"
        raise InputError(Problem(SOURCE, 1, cause))
    exercise = loads(text, SOURCE)
    assert isinstance(exercise, Exercise)
    if exercise.spec.look.logo or exercise.spec.look.templates:
        cause = "look: the service cannot use a logo or templates, which are files; remove them"
        raise InputError(Problem(SOURCE, 1, cause))
    return exercise


def _data(text: str) -> Any:
    try:
        text.encode()
    except UnicodeError as error:
        raise InputError(Problem(SOURCE, 1, "this is not valid Unicode text")) from error
    return Document(parse(text, SOURCE, MAX_VALUES), SOURCE).data


def seeded_text(assignment: Assignment, version: Version) -> str:
    """The spec with the assignment's own seed. Practice varies even if its spec does not."""
    return _seeded(version.text, assignment.seed, assignment.is_practice)


@lru_cache(maxsize=64)
def _seeded(text: str, seed: str, must_vary: bool) -> str:
    exercise = exercise_of(text)
    varies = exercise.spec.variants or (must_vary and exercise.model.variation)
    if not varies or variants.seed_of(exercise) == seed:
        return text
    data = _data(text)
    data["variants"] = data.get("variants", {}) | {"seed": seed}
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, default_flow_style=None)


def example_of(assignment: Assignment, version: Version) -> Exercise:
    return exercise_of(seeded_text(assignment, version))


def issued(assignment: Assignment, version: Version, number: int) -> Exercise:
    example = example_of(assignment, version)
    return _numbered(example, number) if example.spec.variants else example


@lru_cache(maxsize=128)
def _numbered(example: Exercise, number: int) -> Exercise:
    own = variants.numbered(example, number)
    assert isinstance(own, Exercise)
    return own


def to_mark_by(
    assignment: Assignment, numbers: Version, rules: Version, number: int
) -> Exercise | None:
    """The numbers that one version gave a student, under the rules of another; if they fit it."""
    own = issued(assignment, numbers, number)
    if numbers.pk == rules.pk:
        return own
    later, variation = example_of(assignment, rules), own.model.variation
    paths = (*variation.paths, *variation.negated) if variation and own.spec.variants else ()
    keys = {path.partition(".")[0] for path in paths} & own.spec.model_fields_set
    if not keys <= later.spec.model_fields_set:
        return None
    changed = later.with_values({(key,): getattr(own.spec, key) for key in keys}, MAX_EVENTS)
    return changed and replace(changed, code=own.code)


def numbers_in(exercise: Exercise) -> str:
    """The same for two exercises with one solution, whatever their seeds or what they ask."""
    return digest(exercise.model.name, [str(value) for value in exercise.key.values])

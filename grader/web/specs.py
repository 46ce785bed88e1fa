"""Specs that come as text, and the exercises that are issued from them."""

from functools import lru_cache
from typing import Any

import yaml

from grader.authoring import codes, variants
from grader.authoring.regrading import paths_of_numbers, under_rules
from grader.authoring.spec_paths import leaves_at
from grader.errors import InputError, Message, Problem
from grader.specs.exam import is_an_exam
from grader.specs.exercise import Exercise
from grader.specs.loading import MAX_VALUES, loads
from grader.specs.validation import Document
from grader.specs.yaml_tree import parse
from grader.web.models import Assignment, Version
from grader.web.storing import digest

SOURCE = "spec"
_QUERIES = ("classify", "probe")  # what the trained model is then tried on


@lru_cache(maxsize=32)
def exercise_of(text: str) -> Exercise:
    """Whatever would read the server's own files is refused. Raises InputError."""
    if is_an_exam(_data(text)):
        cause = Message(
            "the service takes one exercise; make an assignment of each of an exam's tasks"
        )
        raise InputError(Problem(SOURCE, 1, cause))
    exercise = loads(text, SOURCE)
    assert isinstance(exercise, Exercise)
    if exercise.spec.look.logo or exercise.spec.look.templates:
        cause = Message(
            "look: the service cannot use a logo or templates, which are files; remove them"
        )
        raise InputError(Problem(SOURCE, 1, cause))
    return exercise


def language_named_in(exercise: Exercise) -> str | None:
    spec = exercise.spec
    return spec.language if "language" in spec.model_fields_set else None


def _data(text: str) -> Any:
    try:
        text.encode()
    except UnicodeError as error:
        raise InputError(Problem(SOURCE, 1, Message("this is not valid Unicode text"))) from error
    return Document(parse(text, SOURCE, MAX_VALUES), SOURCE).data


def seeded_text(assignment: Assignment, version: Version) -> str:
    """The spec with the assignment's own seed. Practice varies even if its spec does not."""
    return _seeded(version.text, assignment.seed, assignment.drawing, assignment.is_practice)


@lru_cache(maxsize=64)
def _seeded(text: str, seed: str, drawing: int | None, must_vary: bool) -> str:
    exercise = exercise_of(text)
    varies = exercise.spec.variants or (must_vary and exercise.model.variation)
    if not varies or variants.seed_of(exercise) == seed:
        return text
    data = _data(text)
    data["variants"] = data.get("variants", {}) | {"seed": seed}
    if drawing:
        data["variants"].setdefault("drawing", drawing)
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
    return own if numbers.pk == rules.pk else _under_rules(own, example_of(assignment, rules))


_under_rules = lru_cache(maxsize=32)(under_rules)


@lru_cache(maxsize=128)
def numbers_in(exercise: Exercise) -> str:
    """The same for two exercises on the same givens, whatever their rules or further points."""
    spec = exercise.spec
    givens = [leaf for path in paths_of_numbers(exercise) for leaf in leaves_at(spec, path)]
    main = [
        (at, str(value))
        for at, value in givens
        if at[0] not in _QUERIES or (at[1] == 0 and _is_only_queries(exercise))
    ]
    return digest(exercise.model.name, main or list(map(str, exercise.key.values)))


@lru_cache(maxsize=128)
def gives_away(practice: Exercise, graded: Exercise) -> bool:
    """Other givens may still lead to most of the same results, as other losses do in Bayes."""
    if numbers_in(practice) == numbers_in(graded):
        return True
    results = (e for e in graded.key.events if e.asked and e.line.cell.kind.is_number)
    calculated = [event for event in results if event.line.expr.parts]
    shown = practice.key.by_id
    same = sum(e.id in shown and shown[e.id].result == e.result for e in calculated)
    return 3 * same > 2 * len(calculated)


def _is_only_queries(exercise: Exercise) -> bool:
    """As in k-NN, where nothing is worked out before a point is given."""
    field = type(exercise.spec).model_fields.get("classify")
    return field is not None and field.is_required()


def try_out(assignment: Assignment, version: Version) -> None:
    """Raises InputError if no variant can be drawn."""
    issued(assignment, version, codes.GROUPS)

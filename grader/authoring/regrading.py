"""The numbers that one version of a spec gave a student, under the rules of a later one."""

from pydantic import BaseModel

from grader.authoring.spec_paths import items_at, leaves_at, words_of
from grader.engine.expressions import KeyPath
from grader.engine.solving import MAX_EVENTS
from grader.models.spec import Spec
from grader.specs.exercise import Exercise


def paths_of_numbers(exercise: Exercise) -> list[str]:
    variation = exercise.model.variation
    return [*variation.paths, *variation.negated] if variation else []


def under_rules(own: Exercise, later: Exercise) -> Exercise | None:
    """The student's own data, with the later version's rules and settings.

    The result is None if the later one lacks some of the student's givens, or has others too.
    """
    keys = _keys_of_numbers(own)
    if keys != _keys_of_numbers(later):
        return None
    mine, theirs = _settings_in(own.spec, keys), _settings_in(later.spec, keys)
    if mine.keys() != theirs.keys():
        return None
    kept = own.spec.with_values({at: word for at, word in theirs.items() if word != mine[at]})
    keys |= _keys_of_other_data(own.spec, later.spec)
    changed = later.with_values({(key,): getattr(kept, key) for key in keys}, MAX_EVENTS)
    return changed and changed.labelled(code=own.code, student=own.student, name=own.name)


def _keys_of_numbers(exercise: Exercise) -> set[str]:
    """A key that holds a word, as `covariance: shared` does, is a rule."""
    leaves = (at for path in paths_of_numbers(exercise) for at, _ in leaves_at(exercise.spec, path))
    return {str(at[0]) for at in leaves}


def _keys_of_other_data(own: Spec, later: Spec) -> set[str]:
    """The lists and tables that were changed, such as priors or the points to classify.

    They stand on the sheet like the numbers that vary, even though every student has the same.
    """
    of_model = type(own).model_fields.keys() - Spec.model_fields.keys()
    values = {key: (getattr(own, key), getattr(later, key)) for key in of_model}
    return {
        key
        for key, (mine, theirs) in values.items()
        if mine != theirs and (isinstance(mine, list | dict) or isinstance(theirs, list | dict))
    }


def _settings_in(spec: Spec, keys: set[str]) -> dict[KeyPath, object]:
    """Rules that stand among the numbers, as each layer's activation does."""
    return {
        (*at, name): getattr(item, name)
        for key in keys
        for at, item in items_at(spec, f"{key}.*")
        if isinstance(item, BaseModel)
        for name, field in type(item).model_fields.items()
        if any(words_of(field.annotation)) and isinstance(getattr(item, name), str | None)
    }

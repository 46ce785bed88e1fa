"""The numbers that one version of a spec gave a student, under the rules of a later one."""

from grader.authoring.spec_paths import leaves_at
from grader.engine.solving import MAX_EVENTS
from grader.specs.exercise import Exercise


def paths_of_numbers(exercise: Exercise) -> list[str]:
    variation = exercise.model.variation
    return [*variation.paths, *variation.negated] if variation else []


def under_rules(own: Exercise, later: Exercise) -> Exercise | None:
    """None if the later one lacks some of the student's givens, or has others too."""
    keys = _keys_of_numbers(own)
    if keys != _keys_of_numbers(later):
        return None
    changed = later.with_values({(key,): getattr(own.spec, key) for key in keys}, MAX_EVENTS)
    return changed and changed.labelled(code=own.code, student=own.student, name=own.name)


def _keys_of_numbers(exercise: Exercise) -> set[str]:
    """A key that holds a word, as `covariance: shared` does, is a rule."""
    leaves = (at for path in paths_of_numbers(exercise) for at, _ in leaves_at(exercise.spec, path))
    return {str(at[0]) for at in leaves}

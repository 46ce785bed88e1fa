"""Which parts of a solution matter to the values that are asked."""

from collections.abc import Set

from grader.engine.events import Run
from grader.specs.exercise import Exercise


def needed_ids(run: Run) -> Set[str]:
    """The asked values, and all that they are calculated from."""
    needed = {event.id for event in run.events if event.asked}
    for event in reversed(run.events):
        if event.id in needed:
            needed.update(event.inputs)
    return needed


def changed_ids(exercise: Exercise, other: Run) -> Set[str]:
    """The values of the key that another run lacks, or that differ there by more than rounding."""
    pairs = ((other.by_id.get(event.id), event) for event in exercise.key.events)
    agrees = exercise.precision.agrees
    return {event.id for own, event in pairs if not (own and agrees(own.result, event.result))}


def changes_an_answer(exercise: Exercise, other: Run) -> bool:
    """Whether a sheet that follows the other run differs from the key."""
    key = exercise.key.by_id
    has_more = any(event.asked and event.id not in key for event in other.events)
    return has_more or any(key[id].asked for id in changed_ids(exercise, other))

"""Looks for the one setting of a spec under which a class's shared mistake is none."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.authoring.spec_paths import words_of
from grader.engine.numbers import ONE, Number, spell
from grader.marking.causes import TOO_COARSE
from grader.marking.results import Result
from grader.models.spec import Spec
from grader.specs.exercise import Exercise

SAMPLES = 5
MOST_SETTINGS = 3


class Sample(NamedTuple):
    """A sheet with the mistake, and a way to mark it again under another spec."""

    result: Result
    remark: Callable[[Exercise], Result]


def fitting_settings(samples: Sequence[Sample]) -> list[str]:
    """As they are written in a spec. A key without a value is to be removed."""
    gains = {
        _written(key, value): gain
        for key, value in _settings(samples[0].result)
        if (gain := _gain(samples, key, value))
    }
    return [each for each, gain in gains.items() if gain == max(gains.values())][:MOST_SETTINGS]


def _settings(result: Result) -> Iterator[tuple[str, object]]:
    spec = result.exercise.spec
    for key, field in type(spec).model_fields.items():
        now = getattr(spec, key)
        values: list[object] = [*words_of(field.annotation)]
        values += [not now] * isinstance(now, bool) + [ONE] * isinstance(now, Number)
        values += [None] * (isinstance(now, Number) and field.default is None)
        if key not in Spec.model_fields:
            yield from ((key, value) for value in values if value != now)
    if any(mistake.code == TOO_COARSE for mistake in result.mistakes):
        key = "significant" if spec.precision.significant else "decimals"
        yield from [(key, digits) for digits in reversed(range(1, spec.precision.digits))][:2]


def _gain(samples: Sequence[Sample], key: str, value: object) -> float:
    """In score, if most of the sheets gain, with fewer mistakes or none and no new doubt."""
    gains = []
    for before, remark in samples:
        exercise = before.exercise
        changed = exercise.with_values({(key,): value}, 20 * len(exercise.key.events))
        after = remark(changed) if changed else before
        is_better = len(after.mistakes) < max(1, len(before.mistakes))
        if is_better and len(after.review_reasons) <= len(before.review_reasons):
            gains.append((after.score or 0) - (before.score or 0))
    return sum(gains) if 2 * sum(gain > 0 for gain in gains) > len(samples) else 0


def _written(key: str, value: object) -> str:
    if value is None:
        return key
    return f"{key}: {spell(value) if isinstance(value, Number) else str(value).lower()}"

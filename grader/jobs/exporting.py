"""An exercise or an exam as a quiz for Moodle or Canvas, with variants."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from grader.authoring import codes, variants
from grader.engine.numbers import Number, spell
from grader.errors import InputError, Problem
from grader.models.spec import Variants
from grader.rendering.quizzes.gaps import require_fixed_givens, widest_gap
from grader.rendering.quizzes.moodle import as_moodle_xml
from grader.rendering.quizzes.outline import Pool, Quiz
from grader.rendering.quizzes.qti import as_qti_zip
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise

USUAL_COUNT = 10
MOST_EVENTS = 100_000  # in all the solutions together
MOST_REPEATS, MOST_TOO_WIDE = 30, 120  # draws in a row that give nothing new, or nothing fit
# In units of the last place, from the least that a gap accepts to the greatest.
NARROW, WIDE = Number(40), Number(100)


class Exported(NamedTuple):
    """`notes` tell the author where the quiz is not what the spec or the call said."""

    file: str | bytes
    pools: Sequence[Pool]
    notes: Sequence[str]


def export(subject: Exercise | Exam, to: str, count: int | None, lang: str | None) -> Exported:
    """Without a `count`, only a spec that has `variants` gets several. Raises InputError."""
    exercises = variants.exercises_of(subject)
    for exercise in exercises:
        require_fixed_givens(exercise)
    if sum(_wanted(each, count) * len(each.key.events) for each in exercises) > MOST_EVENTS:
        cause = f"the solutions would have more than {MOST_EVENTS:,} values; give a smaller -n"
        raise InputError(Problem(subject.source, 1, cause))
    if isinstance(subject, Exam):
        pools = [_pool_of_task(task, count) for task in subject.tasks]
    else:
        pools = [Pool(_variants(subject, count, 0), subject.spec.points)]
    quiz = Quiz(subject, pools, subject.language_or(lang))
    notes = [
        f"Task {pool.task.number}: {note}" if pool.task else note
        for pool in pools
        if (example := pool.task.exercise if pool.task else exercises[0])
        for note in _notes(example, pool, _wanted(example, count))
    ]
    return Exported(as_moodle_xml(quiz) if to == "moodle" else as_qti_zip(quiz), pools, notes)


def _wanted(example: Exercise, count: int | None) -> int:
    return count or (USUAL_COUNT if example.spec.variants else 1)


def _pool_of_task(task: Task, count: int | None) -> Pool:
    drawn = _variants(task.exercise, count, task.number) if task.exercise else []
    # An exam's code covers all its tasks, which a quiz draws one by one.
    return Pool([each.labelled(code=None) for each in drawn], task.points, task)


def _variants(example: Exercise, count: int | None, task: int) -> list[Exercise]:
    wanted = _wanted(example, count)
    if example.spec.variants:
        return _different(example, wanted)
    if wanted > 1 and example.model.variation:
        seed = Variants(seed=f"quiz {variants.numbers_of(example)} {task}")
        seeded = replace(example, spec=example.spec.with_value(("variants",), seed))
        with suppress(InputError):
            # The author's spec has no such seed, so it would not know these codes.
            return [each.labelled(code=None) for each in _different(seeded, wanted)]
    return [example]


def _different(example: Exercise, wanted: int) -> list[Exercise]:
    """Numbered past the groups of `pack`, whose sheets the feedback would give away."""
    found: dict[str, Exercise] = {}
    number, repeats, most = codes.GROUPS, 0.0, max(NARROW, widest_gap(example).units)
    while len(found) < wanted and repeats < MOST_REPEATS:
        variant = variants.numbered(example, number)
        assert isinstance(variant, Exercise)
        if (numbers := variants.numbers_of(variant)) in found:
            repeats += 1
        elif widest_gap(variant).units > most:  # these numbers magnify rounding at each step
            repeats += MOST_REPEATS / MOST_TOO_WIDE
        else:
            found[numbers], repeats = variant, 0
        number += 1
    return list(found.values()) or [example]


def _notes(example: Exercise, pool: Pool, wanted: int) -> Iterator[str]:
    if pool.variants[0].spec.variants and not example.spec.variants:
        yield (
            "The spec has no 'variants', so these were drawn with a seed made from it. "
            "Its 'statement' is not rewritten. For its own numbers, use -n 1."
        )
    if len(pool.variants) < wanted:
        yield f"Different variants found: only {len(pool.variants)} of {wanted}."
    if (widest := widest_gap(example)).units > WIDE:
        yield (
            f"Rounding adds up here, so {widest.id} accepts anything from {spell(widest.low)} to "
            f"{spell(widest.high)}. Ask for more digits, or for fewer steps."
        )

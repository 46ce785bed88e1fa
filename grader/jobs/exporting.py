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
_SHARED_DATA = (
    "It has your own numbers only. A quiz draws each task alone, so variants of shared data "
    "would differ between one student's tasks."
)


class Exported(NamedTuple):
    """`notes` tell the author where the quiz is not what the spec or the call said."""

    file: str | bytes
    pools: Sequence[Pool]
    notes: Sequence[str]


def export(subject: Exercise | Exam, to: str, count: int | None, lang: str | None) -> Exported:
    """Without a `count`, only a spec that has `variants` gets several. Raises InputError."""
    exercises = every_exercise_of(subject)
    for exercise in exercises:
        require_fixed_givens(exercise)
    if sum(_wanted(each, count) * len(each.key.events) for each in exercises) > MOST_EVENTS:
        cause = f"the solutions would have more than {MOST_EVENTS:,} values; give a smaller -n"
        raise InputError(Problem(subject.source, 1, cause))
    notes: list[str] = []
    if isinstance(subject, Exam):
        pools = [_pool_of_tasks(subject, tasks, count, notes) for tasks in subject.pools]
        notes += _notes_on_the_exam(subject, to)
    else:
        pools = [Pool(_variants(subject, count, 0), subject.spec.points)]
        notes += _notes(subject, pools[0].variants, _wanted(subject, count))
    quiz = Quiz(subject, pools, subject.language_or(lang))
    return Exported(as_moodle_xml(quiz) if to == "moodle" else as_qti_zip(quiz), pools, notes)


def every_exercise_of(subject: Exercise | Exam) -> list[Exercise]:
    if isinstance(subject, Exercise):
        return [subject]
    return [task.exercise for task in subject.every_task if task.exercise]


def _wanted(example: Exercise, count: int | None) -> int:
    return count or (USUAL_COUNT if example.spec.variants else 1)


def _pool_of_tasks(exam: Exam, tasks: Sequence[Task], count: int | None, notes: list[str]) -> Pool:
    """Adds its own to the `notes`."""
    drawn: list[Exercise] = []
    for task in tasks:
        if task.exercise is None:
            continue
        wanted = _wanted(task.exercise, count)
        if wanted > 1 and _shares_data(exam, task):
            own, told = [task.exercise], [_SHARED_DATA]
        else:
            own = _variants(task.exercise, count, task.number)
            told = list(_notes(task.exercise, own, wanted))
        notes += [f"Task {task.number}: {note}" for note in told]
        # An exam's code covers all its tasks, which a quiz draws one by one.
        drawn += [each.labelled(code=None) for each in own]
    return Pool(drawn, tasks[0].points, tasks)


def _shares_data(exam: Exam, task: Task) -> bool:
    others = (each for each in exam.every_task if each.place != task.place)
    return task.keys.data is not None and any(each.keys.data == task.keys.data for each in others)


def _notes_on_the_exam(exam: Exam, to: str) -> Iterator[str]:
    if exam.spec.shuffle:
        yield "The tasks are in the file's order. Shuffle them in the quiz's own settings."
    if to != "moodle" and any(t.choice and t.choice.is_multiple for t in exam.every_task):
        yield "Canvas has its own rule for multiple choice, so ticking everything may earn points."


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


def _notes(example: Exercise, drawn: Sequence[Exercise], wanted: int) -> Iterator[str]:
    if drawn[0].spec.variants and not example.spec.variants:
        yield (
            "The spec has no 'variants', so these were drawn with a seed made from it. "
            "Its 'statement' is not rewritten. For its own numbers, use -n 1."
        )
    if len(drawn) < wanted:
        yield f"Different variants found: only {len(drawn)} of {wanted}."
    if (widest := widest_gap(example)).units > WIDE:
        yield (
            f"Rounding adds up here, so {widest.id} accepts anything from {spell(widest.low)} to "
            f"{spell(widest.high)}. Ask for more digits, or for fewer steps."
        )

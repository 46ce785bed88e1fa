"""Advice on how much students' variants differ, and whether they are as fair as the example."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from grader.advice import Advice, sentences
from grader.advice.decisions import decisions_in_doubt
from grader.authoring import codes, variants
from grader.authoring.drawing import drawer_for
from grader.authoring.likeness import likeness_of
from grader.engine.prose import Text
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise

LEAST_VARIANTS, MOST_VARIANTS, EVENTS_IN_VARIANTS = 4, 30, 3_000

_VARY_MORE = Text("To let more vary, give more data, widen “ranges” or shorten “keep”.")
_SECOND_DRAWING = Text(
    "If no sheets are out yet, add “drawing: 2” under “variants”. It changes every variant."
)


def about_variants(example: Exercise, exam: Exam | None) -> Iterator[Advice]:
    if not example.spec.variants:
        return
    drawn = _sample(example, exam)
    count, distinct = len(drawn), len(set(map(variants.numbers_of, drawn)))
    told = Text(
        "Variants tried: {count}; different ones among them: {distinct}.",
        count=count,
        distinct=distinct,
    )
    if distinct < count:
        told = sentences(told, Text("Some students will get the same numbers."), _VARY_MORE)
    yield Advice("variants", told)
    if doubtful := sum(bool(decisions_in_doubt(variant)) for variant in drawn):
        told = Text(
            "Variants that still have a tie or a close decision: {doubtful} of {count}.",
            doubtful=doubtful,
            count=count,
        )
        yield Advice("variants", told)
    if (likeness := likeness_of(example, drawn)).shares_most_answers:
        told = Text(
            "On average two students have {percent}% of their calculated answers in common, so"
            " copying pays.",
            percent=round(100 * likeness.mean),
        )
        is_first_drawing = example.spec.variants.drawing == 1
        remedies = [_SECOND_DRAWING] * is_first_drawing + [_VARY_MORE] * (distinct == count)
        yield Advice("similar_variants", sentences(told, *remedies))


def _sample(example: Exercise, exam: Exam | None) -> list[Exercise]:
    """A task on an exam's shared data varies only as far as the other tasks on it allow."""
    task = (
        next((each for each in exam.every_task if each.exercise is example), None) if exam else None
    )
    if exam and task and task.shared:
        own = (each for each in _tasks_of_some_students(exam) if each.keys is task.keys)
        if len(drawn := [each.exercise for each in own if each.exercise]) > 1:
            return drawn
    return list(map(drawer_for(example).draw, _students([example])))


@lru_cache(maxsize=1)
def _tasks_of_some_students(exam: Exam) -> list[Task]:
    sheets = (variants.numbered(exam, number) for number in _students(exam.exercises))
    return [task for sheet in sheets if isinstance(sheet, Exam) for task in sheet.tasks]


def _students(examples: Sequence[Exercise]) -> range:
    """The variants' numbers. Lower ones are for groups, which are kept further apart."""
    events = sum(len(example.key.events) for example in examples)
    count = min(MOST_VARIANTS, max(LEAST_VARIANTS, EVENTS_IN_VARIANTS // events))
    return range(codes.GROUPS, codes.GROUPS + count)

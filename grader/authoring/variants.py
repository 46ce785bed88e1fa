"""Which variant of an exercise or an exam a student, a group or a printed code stands for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from grader.authoring import codes
from grader.authoring.arranging import arranged, layout_of
from grader.authoring.codes import Code
from grader.errors import InputError, Message, Problem, quoted
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise

Subject = Exercise | Exam


class EditedSpecError(InputError):
    """The code is sound, but was issued from another spec."""


def exercises_of(subject: Exercise | Exam) -> list[Exercise]:
    return subject.exercises if isinstance(subject, Exam) else [subject]


def first_exercise_of(subject: Exercise | Exam) -> Exercise:
    return subject.stand_in if isinstance(subject, Exam) else subject


def seed_of(subject: Exercise | Exam) -> str | None:
    if isinstance(subject, Exam) and subject.is_arranged and subject.spec.variants:
        return subject.spec.variants.seed
    specs = (exercise.spec for exercise in exercises_of(subject))
    return next((spec.variants.seed for spec in specs if spec.variants), None)


def chosen(subject: Subject, student: str | None, code: str | None) -> Subject:
    """By the student, by the code, or by both if they agree. Raises InputError."""
    if code is None:
        return subject if student is None else for_student(subject, student)
    own = addressed(for_code(subject, code), student, None)
    if student is not None and not is_issued_to(subject, code, student):
        cause = Message(
            "the variant {code} was not issued to {name}; give only one",
            code=own.code,
            name=quoted(student),
        )
        raise InputError(Problem(subject.source, 1, cause))
    return own


def for_student(subject: Subject, student: str, name: str | None = None) -> Subject:
    return addressed(issued_to(subject, student), student, name)


def issued_to(subject: Subject, student: str) -> Subject:
    """Their numbers, without their id."""
    seed = seed_of(subject)
    return subject if seed is None else numbered(subject, codes.number_of(seed, student))


def for_group(subject: Subject, index: int, letter: str) -> Subject:
    return replace(numbered(subject, index), group=letter)


def numbers_of(subject: Subject) -> str:
    """Equal for two variants only if all their numbers are."""
    layout = layout_of(subject, subject.tasks) if isinstance(subject, Exam) else ()
    return str(codes.digest_of((each.spec for each in exercises_of(subject)), layout))


def for_code(subject: Subject, text: str) -> Subject:
    """Raises InputError for a mistyped code, or one that this spec did not issue."""
    code = codes.read_code(text)
    if code is None:
        cause = Message(
            "the variant code {text} is mistyped; check it against the sheet", text=quoted(text)
        )
        raise InputError(Problem(subject.source, 1, cause))
    if seed_of(subject) is None or not has_issued(subject, text):
        cause = Message(
            "the variant {code} is of another spec, or of this one before it was edited; "
            "use the file that the sheets were made from",
            code=code,
        )
        raise EditedSpecError(Problem(subject.source, 1, cause))
    return numbered(subject, code.number)


def has_issued(subject: Subject, text: str) -> bool:
    """Whether the code is of this very spec, and not of an earlier version."""
    code = codes.read_code(text)
    return code is not None and code.fingerprint == _fingerprint(subject.example or subject)


def is_issued_to(subject: Subject, text: str, student: str) -> bool:
    """A group's code may be anyone's."""
    code, seed = codes.read_code(text), seed_of(subject)
    if code is None or seed is None:
        return False
    return code.number < codes.GROUPS or code.number == codes.number_of(seed, student)


def numbered(subject: Subject, number: int) -> Subject:
    """Without `variants`, it is the subject itself."""
    example = subject.example or subject
    if (seed := seed_of(example)) is None:
        return example
    code = str(Code(number, _fingerprint(example)))
    if isinstance(example, Exercise):
        return _drawn(example, number).labelled(code=code, example=example)
    return replace(example, tasks=_drawn_tasks(example, seed, number), code=code, example=example)


def addressed(subject: Subject, student: str | None, name: str | None) -> Subject:
    if isinstance(subject, Exercise):
        return subject.labelled(student=student, name=name)
    return replace(subject, student=student, name=name)


@lru_cache(maxsize=64)
def _drawn(example: Exercise, number: int) -> Exercise:
    from grader.authoring.drawing import drawer_for

    return drawer_for(example).draw(number) if example.spec.variants else example


def _drawn_tasks(example: Exam, seed: str, number: int) -> list[Task]:
    tasks = arranged(example, seed, number)
    on_data: dict[str, list[Task]] = defaultdict(list)
    for task in tasks:
        if task.keys.data is not None and task.exercise and task.exercise.spec.variants:
            on_data[task.keys.data].append(task)
    together: dict[int, Exercise] = {}
    for own in (own for own in on_data.values() if len(own) > 1):
        together |= _drawn_together(own, number)
    return [
        task._replace(exercise=together.get(task.place) or _drawn(task.exercise, number))
        if task.exercise
        else task
        for task in tasks
    ]


def _drawn_together(tasks: Sequence[Task], number: int) -> dict[int, Exercise]:
    """The exercises of tasks on the same data, by their places."""
    from grader.authoring.drawing import draw_together

    shared = [{".".join(map(str, path)): path for path in task.shared} for task in tasks]
    drawn = draw_together([task.exercise for task in tasks if task.exercise], shared, number)
    return {task.place: exercise for task, exercise in zip(tasks, drawn, strict=True)}


@lru_cache(maxsize=16)
def _fingerprint(example: Exercise | Exam) -> int:
    if isinstance(example, Exercise):
        return codes.fingerprint([example.spec])
    specs = (task.exercise.spec if task.exercise else None for task in example.every_task)
    return codes.fingerprint(specs, layout_of(example, example.every_task))

"""What a person says about an exam's tasks, by labels that mean the same on every sheet."""

from collections.abc import Mapping
from typing import Any

from grader.authoring.variants import Subject
from grader.engine import reasons
from grader.engine.numbers import Number, spell
from grader.engine.prose import some_of
from grader.engine.reasons import Reason
from grader.errors import InputError, Problem, quoted
from grader.reading.heads import TASK_KEY
from grader.reading.opened import Files
from grader.reading.values.numbers import read_number
from grader.specs.exam import Exam


def given_points(exam: Subject, marks: Mapping[Any, object]) -> dict[int, Number]:
    """By each task's place. Raises InputError unless each lies within its task's worth."""
    found = {}
    for label, text in marks.items():
        if not isinstance(exam, Exam):
            raise _refusal(exam, "marks are for an exam's tasks; leave them out")
        if (task := exam.task_labelled(label)) is None:
            raise _refusal(exam, _why_unknown(exam, str(label)))
        name, points = exam.label_of(task.place), read_number(str(text), True).value
        if not (isinstance(points, Number) and 0 <= points <= task.points):
            cause = f"{quoted(str(text))} is no mark for task {name}"
            raise _refusal(exam, f"{cause}; give 0 to {spell(task.points)}")
        if task.place in found:
            raise _refusal(exam, f"task {name} has two marks; keep one")
        found[task.place] = points
    return found


def _why_unknown(exam: Exam, label: str) -> str:
    shown = label if label.isdecimal() and len(label) < 9 else quoted(label)
    if not exam.spec.shuffle:
        return f"there is no task {shown}; they count from 1"
    if not label.isdecimal():
        return f"there is no task {shown}; the letters are A to {exam.label_of(len(exam.tasks))}"
    return (
        f"task {shown} is not the same for everyone in a shuffled exam; give its letter from the "
        f"key, A to {exam.label_of(len(exam.tasks))}"
    )


def _refusal(exam: Subject, cause: str) -> InputError:
    return InputError(Problem(exam.source, 1, cause))


def with_the_sheets_numbers(exam: Exam, work: Files) -> tuple[Files, list[Reason]]:
    """The corrections under this sheet's numbers, and a reason if some lack a task's letter."""
    if not exam.spec.shuffle:
        return work, []
    corrections, unknown = {}, []
    for label, text in work.corrections.items():
        head, dot, id = label.partition(".")
        if task := exam.task_labelled(head.lower().removeprefix(TASK_KEY.format(""))):
            corrections[TASK_KEY.format(task.number) + dot + id] = text
        else:
            unknown.append(label)
    found = [reasons.TASK_WITHOUT_ITS_LETTER.about(ids=some_of(unknown))] if unknown else []
    return work._replace(corrections=corrections), found

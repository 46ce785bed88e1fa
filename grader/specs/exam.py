"""An exam: tasks that are exercises or questions, with a total and a grade scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number
from grader.formats import Language
from grader.specs.choices import Choice
from grader.specs.exam_keys import ExamSpec, OneTask
from grader.specs.exercise import Exercise

_LETTERS = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]


class Task(NamedTuple):
    """With neither an `exercise` nor a `choice`, it is a question that a person marks.

    `number` is what one sheet calls it, and `place` is its number in the exam's file. They differ
    in a shuffled exam, so whatever compares students, or comes from a person, goes by the place.
    """

    number: int
    points: Number
    keys: OneTask
    place: int
    alternative: int = 0  # its number in its pool, if it has one
    exercise: Exercise | None = None
    choice: Choice | None = None
    shared: Sequence[KeyPath] = ()  # what the exercise takes from the exam's data

    @property
    def question(self) -> dict[Language, str]:
        return self.keys.question or {}


@dataclass(frozen=True, eq=False)
class Exam:
    """`tasks` are those of one sheet. `pools` has all that the file offers for each place.

    The `stand_in` is an exercise that serves where a page needs a writer, or a file a reader.
    `student`, `name`, `group`, `code` and `example` are as an exercise's.
    """

    spec: ExamSpec
    source: str
    tasks: Sequence[Task]
    pools: Sequence[Sequence[Task]]
    stand_in: Exercise
    student: str | None = None
    name: str | None = None
    group: str | None = None
    code: str | None = None
    example: "Exam | None" = None

    def __repr__(self) -> str:
        return f"Exam({self.source!r})"

    @property
    def exercises(self) -> list[Exercise]:
        return [task.exercise for task in self.tasks if task.exercise]

    @property
    def every_task(self) -> list[Task]:
        """In the file's order, with the author's own numbers."""
        return [task for pool in self.pools for task in pool]

    @property
    def tasks_to_show(self) -> Sequence[Task]:
        """To the author: a variant's own, or else every one."""
        return self.tasks if self.code else self.every_task

    @property
    def is_arranged(self) -> bool:
        """Whether variants differ in their tasks, or in the order of them."""
        return self.spec.shuffle or any(len(pool) > 1 for pool in self.pools)

    @property
    def points(self) -> Number:
        return sum((task.points for task in self.tasks), ZERO)

    def language_or(self, other: str | None) -> str:
        return self.stand_in.spec.language_or(other or self.spec.language)

    def grade_for(self, points: Number) -> str | None:
        """None below the whole scale."""
        scale = self.spec.scale
        reached = (grade for grade in scale if points >= scale[grade] * self.points)
        return max(reached, key=scale.__getitem__, default=None)

    def task_at(self, place: int) -> Task:
        return next(task for task in self.tasks if task.place == place)

    def label_of(self, place: int) -> str:
        """A task's name for the whole class: a letter if the numbers differ between sheets."""
        return _LETTERS[place - 1] if self.spec.shuffle else str(place)

    def task_labelled(self, label: object) -> Task | None:
        text = str(label).strip().upper().lstrip("0")
        return next((task for task in self.tasks if self.label_of(task.place) == text), None)

    def number_and_label(self, task: Task) -> int | str:
        """For a person who marks one sheet."""
        return f"{task.number} ({self.label_of(task.place)})" if self.spec.shuffle else task.number


def is_an_exam(data: object) -> bool:
    return isinstance(data, dict) and "tasks" in data and "model" not in data


def exercises_by_task(subject: Exercise | Exam) -> dict[int, Exercise]:
    """By place. An exercise on its own has the place 0."""
    if isinstance(subject, Exercise):
        return {0: subject}
    return {task.place: task.exercise for task in subject.tasks if task.exercise}


def worth_of(subject: Exercise | Exam) -> Number | None:
    return subject.points if isinstance(subject, Exam) else subject.spec.points


def id_in_task(subject: Exercise | Exam, place: int, id: str = "") -> str:
    """As the overrides have it. A choice has no id of its own."""
    task = f"task{subject.label_of(place)}" if isinstance(subject, Exam) else ""
    return ".".join(filter(None, (task, id)))


@dataclass(frozen=True)
class ExamTrace:
    """An exam, solved."""

    exam: Exam

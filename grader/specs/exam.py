"""An exam: tasks that are exercises or questions for a person, with a total and a grade scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from grader.engine.numbers import ZERO, Number
from grader.formats import Language
from grader.models.fields import Positive, Probability, Salvaged, Section, intact, listing, sound
from grader.models.look import Look
from grader.models.spec import Flaw, Seed, Translated
from grader.specs.exercise import Exercise

MAX_TASKS = 50


def _as_fraction(text: object) -> object:
    return f"{text.rstrip('% ')}/100" if isinstance(text, str) and text.endswith("%") else text


class TaskSpec(Section):
    spec: str | None = None
    question: Translated | None = None
    points: Positive | None = None


class ExamVariants(Section):
    seed: Seed


class ExamSpec(Section):
    """`scale` has the least part of the points for each grade."""

    title: Translated = Field(default_factory=dict)
    language: Language | None = None
    tasks: Annotated[list[Annotated[TaskSpec, Salvaged]], listing(1, MAX_TASKS, "tasks")]
    scale: dict[str, Annotated[Probability, BeforeValidator(_as_fraction)]] = Field(
        default_factory=dict
    )
    variants: ExamVariants | None = None
    look: Look = Field(default_factory=Look)

    def flaws(self) -> Iterator[Flaw]:
        if sound(self.scale) and len(set(self.scale.values())) < len(self.scale):
            yield Flaw(("scale",), "two grades begin at the same score; change one")
        if not intact(self.tasks):
            return
        for index, task in enumerate(self.tasks):
            if (task.spec is None) == (task.question is None):
                yield Flaw(("tasks", index), "give either 'spec' or 'question'")
            elif task.question is not None and task.points is None:
                yield Flaw(("tasks", index), "say what the question is worth, as in points: 4")
        if not any(task.spec for task in self.tasks):
            yield Flaw(("tasks",), "an exam needs at least one task with a 'spec'")


class Task(NamedTuple):
    """Without an `exercise`, it is a question that a person marks."""

    number: int
    points: Number
    exercise: Exercise | None
    question: dict[Language, str]


@dataclass(frozen=True, eq=False)
class Exam:
    """`student`, `name`, `group`, `code` and `example` are as an exercise's."""

    spec: ExamSpec
    source: str
    tasks: Sequence[Task]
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
    def points(self) -> Number:
        return sum((task.points for task in self.tasks), ZERO)

    def language_or(self, other: str | None) -> str:
        return self.exercises[0].spec.language_or(other or self.spec.language)

    def grade_for(self, points: Number) -> str | None:
        """None below the whole scale."""
        scale = self.spec.scale
        reached = (grade for grade in scale if points >= scale[grade] * self.points)
        return max(reached, key=scale.__getitem__, default=None)


def exercises_by_task(subject: Exercise | Exam) -> dict[int, Exercise]:
    """An exercise on its own is task 0."""
    if isinstance(subject, Exercise):
        return {0: subject}
    return {task.number: task.exercise for task in subject.tasks if task.exercise}


def worth_of(subject: Exercise | Exam) -> Number | None:
    return subject.points if isinstance(subject, Exam) else subject.spec.points


def id_in_task(number: int, id: str) -> str:
    return f"task{number}.{id}" if number else id


@dataclass(frozen=True)
class ExamTrace:
    """An exam, solved."""

    exam: Exam

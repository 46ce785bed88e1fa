"""An exam: tasks that are exercises or questions for a person, with a total and a grade scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator

from grader.engine.numbers import ZERO, Number
from grader.formats import Language
from grader.models.fields import Positive, Probability, Salvaged, Section, intact, listing, sound
from grader.models.look import Look
from grader.models.spec import Flaw, Seed, Translated
from grader.specs.exercise import Exercise

MAX_TASKS = 50
FOR_EVERY_TASK = ("closed_book", "answer_tables")


def _as_fraction(text: object) -> object:
    return f"{text.rstrip('% ')}/100" if isinstance(text, str) and text.endswith("%") else text


def _name_or_keys(value: object) -> object:
    if not value or not isinstance(value, str | dict):
        raise ValueError("name a spec's file, or write its keys, as in {model: perceptron, …}")
    return value


class TaskSpec(Section):
    spec: Annotated[str | dict[str, Any], PlainValidator(_name_or_keys)] | None = None
    """An exercise: its keys, or a path from the exam's folder, or a bundled name."""
    question: Translated | None = None
    """A question in your own words, in Markdown."""
    points: Positive | None = None
    """What the task is worth. By default it is the exercise's own `points`."""


class ExamVariants(Section):
    seed: Seed


class ExamSpec(Section):
    title: Translated = Field(default_factory=dict)
    """A text, or one for each language, as in `{en: ..., pl: ...}`."""
    statement: Translated = Field(default_factory=dict)
    """What stands above the first task, such as the time and the aids allowed, in Markdown."""
    language: Language | None = None
    """The language of the documents. By default it is the first exercise's."""
    closed_book: bool = False
    """Whether every task's sheet leaves out the formulas and the procedure."""
    answer_tables: bool = True
    """Whether every task's printed sheet has tables for the answers."""
    tasks: Annotated[list[Annotated[TaskSpec, Salvaged]], listing(1, MAX_TASKS, "tasks")]
    """The exercises and the questions, in order."""
    scale: dict[str, Annotated[Probability, BeforeValidator(_as_fraction)]] = Field(
        default_factory=dict
    )
    """The least share of the points for each grade, as in `{pass: 50%}`."""
    variants: ExamVariants | None = None
    """Other numbers for each student. The seed serves each task that has none of its own."""
    look: Look = Field(default_factory=Look)
    """The paper, a header, a logo and templates. The default paper is A4."""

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

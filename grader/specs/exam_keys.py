"""The keys of an exam's file."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator

from grader.errors import Message, quoted, suggestion
from grader.formats import Language
from grader.models.fields import (
    Positive,
    Probability,
    Salvaged,
    Section,
    intact,
    listing,
    sound,
    whole,
)
from grader.models.look import Look
from grader.models.spec import AuthorsText, Drawing, Flaw, Seed, Translated
from grader.specs.choices import MOST_OPTIONS, wording_of

MAX_TASKS = 50
MAX_IN_A_POOL = 20
MOST_LINES = 30
FOR_EVERY_TASK = ("closed_book", "answer_tables")
_OF_A_QUESTION = ("options", "correct", "answer", "lines")


def _as_fraction(text: object) -> object:
    return f"{text.rstrip('% ')}/100" if isinstance(text, str) and text.endswith("%") else text


def _name_or_keys(value: object) -> object:
    if not value or not isinstance(value, str | dict):
        raise ValueError(
            Message("name a spec's file, or write its keys, as in {model: perceptron, …}")
        )
    return value


def _one_or_a_list(value: object) -> object:
    entries = value if isinstance(value, list) else [value]
    if not entries or not all(each and isinstance(each, str) for each in entries):
        raise ValueError(
            Message("write an option's letter, as in b, or a list of them, as in [a, c]")
        )
    return value


class OneTask(Section):
    spec: Annotated[str | dict[str, Any], PlainValidator(_name_or_keys)] | None = None
    """An exercise: its keys, or a path from the exam's folder, or a bundled name."""
    data: str | None = None
    """The name of the exam's data that this exercise works on."""
    question: AuthorsText | None = None
    """A question in your own words, in Markdown."""
    options: Annotated[list[AuthorsText], listing(2, MOST_OPTIONS, Message("options"))] | None = (
        None
    )
    """What a student chooses from. The options get the letters a, b, c, …"""
    correct: Annotated[str | list[str], PlainValidator(_one_or_a_list)] | None = None
    """The letter of the right option. With a list of letters, a student may choose several."""
    answer: AuthorsText = Field(default_factory=dict)
    """A model answer, or why an option is right. Only the key and the solution have it."""
    lines: Annotated[int, whole(0, MOST_LINES)] | None = None
    """How many lines an open question has to write on. By default there are two for a point."""
    points: Positive | None = None
    """What the task is worth. By default it is the exercise's own `points`."""

    def flaws(self) -> Iterator[Flaw]:
        if (self.spec is None) == (self.question is None):
            yield Flaw((), Message("give either 'spec' or 'question'"))
        elif self.spec is not None:
            for key in self.model_fields_set.intersection(_OF_A_QUESTION):
                yield Flaw((key,), Message("this is for a 'question', not for a 'spec'; remove it"))
            if self.data is not None and isinstance(self.spec, str):
                yield Flaw(
                    ("data",), Message("write this task's spec in place, as in spec: {model: knn}")
                )
        elif self.data is not None:
            yield Flaw(("data",), Message("this is for a 'spec', not for a 'question'; remove it"))
        else:
            yield from self._flaws_of_options()

    def _flaws_of_options(self) -> Iterator[Flaw]:
        if self.options is None:
            if self.correct is not None:
                yield Flaw(
                    ("correct",), Message("add the 'options', or write a model answer as 'answer'")
                )
            return
        if self.correct is None:
            yield Flaw(("options",), Message("say which option is right, as in correct: b"))
        if self.lines is not None:
            yield Flaw(
                ("lines",), Message("a question with 'options' has no lines to write on; remove it")
            )
        seen: set[tuple[str, str]] = set()
        for index, option in enumerate(self.options):
            own = {(language, wording_of(text)) for language, text in option.items()}
            if not own or not all(words for _, words in own):
                yield Flaw(
                    ("options", index), Message("this option is empty; write it, or remove it")
                )
            elif own & seen:
                yield Flaw(
                    ("options", index), Message("an earlier option says the same; change one")
                )
            seen |= own


class TaskSpec(OneTask):
    pool: Annotated[list[OneTask], listing(2, MAX_IN_A_POOL, Message("tasks"))] | None = None
    """Tasks of equal points, of which each student gets one."""

    def flaws(self) -> Iterator[Flaw]:
        if self.pool is None:
            yield from super().flaws()
            return
        for key in sorted(self.model_fields_set - {"pool", "points"}):
            yield Flaw(
                (key,), Message("beside 'pool' only 'points' may stand; move this into its tasks")
            )
        for index, task in enumerate(self.pool):
            yield from (Flaw(("pool", index, *path), message) for path, message in task.flaws())


class ExamVariants(Section):
    seed: Seed
    drawing: Drawing = 1
    """How the numbers are drawn. It serves each task that does not have its own."""


class ExamSpec(Section):
    title: Translated = Field(default_factory=dict)
    """A text, or one for each language, as in `{en: ..., pl: ...}`."""
    statement: AuthorsText = Field(default_factory=dict)
    """What stands above the first task, such as the time and the aids allowed, in Markdown."""
    language: Language | None = None
    """The language of the documents. By default it is the first exercise's."""
    closed_book: bool = False
    """Whether every task's sheet leaves out the formulas and the procedure."""
    answer_tables: bool = True
    """Whether every task's printed sheet has tables for the answers."""
    data: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """Keys of a spec that several tasks share, under a name of your own."""
    tasks: Annotated[list[Annotated[TaskSpec, Salvaged]], listing(1, MAX_TASKS, Message("tasks"))]
    """The exercises, the questions and the pools, in order."""
    shuffle: bool = False
    """Whether each variant has the tasks in an order of its own."""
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
            yield Flaw(("scale",), Message("two grades begin at the same score; change one"))
        unseeded = Message(
            "each student's tasks follow from a seed; add variants: {seed: any secret text}"
        )
        if self.shuffle is True and self.variants is None:
            yield Flaw(("shuffle",), unseeded)
        for index, task in enumerate(self.tasks if sound(self.tasks) else ()):
            if not intact(task):
                continue
            at = ("tasks", index)
            yield from (Flaw((*at, *path), message) for path, message in task.flaws())
            if task.pool and self.variants is None:
                yield Flaw((*at, "pool"), unseeded)
            for path, each in alternatives_of(task, index):
                if each.data is not None and sound(self.data) and each.data not in self.data:
                    remedy = Message("add it under the exam's key 'data'")
                    remedy = suggestion(each.data, self.data) if self.data else remedy
                    yield Flaw(
                        (*path, "data"),
                        Message(
                            "there is no data {name}; {remedy}",
                            name=quoted(each.data),
                            remedy=remedy,
                        ),
                    )


def alternatives_of(task: TaskSpec, index: int) -> list[tuple[tuple[str | int, ...], OneTask]]:
    """The tasks of a pool, or else the task itself, each with its path in the file."""
    if task.pool is None:
        return [(("tasks", index), task)]
    return [(("tasks", index, "pool", number), each) for number, each in enumerate(task.pool)]

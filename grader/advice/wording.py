"""Advice in the author's language, with the task of an exam that each piece is about."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.advice import Advice
from grader.advice.warnings import exams_own_warnings
from grader.engine.prose import Text
from grader.errors import Message
from grader.rendering.problems import shown
from grader.rendering.task_names import for_the_marker
from grader.rendering.writer import Writer
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise


class Worded(NamedTuple):
    """In an exam, `heading` names the task and its alternative for a person."""

    task: int | None
    alternative: int | None
    code: str
    message: str
    ids: Sequence[str]
    heading: str = ""

    def __str__(self) -> str:
        return f"{self.heading}: {self.message}" if self.heading else self.message


class _Writer(Writer):
    """It also translates the errors that a warning quotes."""

    def _markup(self, item: object) -> str:
        return super()._markup(shown(item, self.language) if isinstance(item, Message) else item)


def worded(
    subject: Exercise | Exam, language: str, about: Callable[[Exercise], Iterable[Advice]]
) -> Iterator[Worded]:
    """What `about` says of the exercise, or of each exercise of the exam after its own warnings."""
    if isinstance(subject, Exam) and subject.code is None:
        for code, text, ids in exams_own_warnings(subject):
            yield Worded(None, None, code, in_words(text, subject, language), ids)
    for task, name, exercise in _exercises_in(subject):
        number, alternative = (task.number, task.alternative or None) if task else (None, None)
        for code, text, ids in about(exercise):
            write = _Writer(exercise, "text", language).markup
            yield Worded(number, alternative, code, write(text), ids, write(name))


def in_words(text: Text, subject: Exercise | Exam, language: str) -> str:
    exercise = subject.stand_in if isinstance(subject, Exam) else subject
    return _Writer(exercise, "text", language).markup(text)


def _exercises_in(subject: Exercise | Exam) -> list[tuple[Task | None, Text | None, Exercise]]:
    if isinstance(subject, Exercise):
        return [(None, None, subject)]
    tasks = subject.tasks_to_show
    return [(task, for_the_marker(subject, task), task.exercise) for task in tasks if task.exercise]

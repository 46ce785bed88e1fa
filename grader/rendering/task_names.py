"""What an exam's task is called: on one sheet, for the person who marks it, and for a class."""

from grader.engine.prose import Text
from grader.rendering import statements
from grader.rendering.writer import Writer
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise


def on_the_sheet(task: Task) -> Text:
    return Text("Task {number}", number=task.number)


def for_the_marker(exam: Exam, task: Task) -> Text:
    return _with_its_alternative(exam.number_and_label(task), task.alternative)


def for_the_class(subject: Exercise | Exam, place: int, alternative: int = 0) -> Text:
    label = subject.label_of(place) if isinstance(subject, Exam) else place
    return _with_its_alternative(label, alternative)


def with_its_title(name: Text, exercise: Exercise | None, writer: Writer) -> Text:
    """A question has no title."""
    if exercise is None:
        return name
    return Text("{name}: {value}", name=name, value=statements.title(exercise, writer))


def _with_its_alternative(label: object, alternative: int) -> Text:
    if alternative:
        return Text("Task {number}, alternative {count}", number=label, count=alternative)
    return Text("Task {number}", number=label)

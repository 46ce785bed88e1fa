"""Prints a table that several tasks of an exam share only in the first of them."""

from collections.abc import Hashable

from grader.engine.prose import Matrix, Statement, Table, Text
from grader.rendering.writer import Writer
from grader.specs.exam import Task


class PrintedGivens:
    """Remembers what one document has printed so far."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._first: dict[Hashable, Task] = {}
        self._pictures: list[tuple[str, object]] = []

    def shortened(self, task: Task, told: Statement) -> Statement:
        """A table that two models print differently stays in both, as their words refer to it."""
        if task.keys.data is None or task.exercise is None:
            return told
        writer = Writer(task.exercise, "text", self._language)
        givens, sentences = [], list(told.task)
        for given in told.givens:
            first = self._first.setdefault((task.keys.data, _content(given, writer)), task)
            if first.number == task.number or len(given.rows) < 2:
                givens.append(given)
            else:
                name = given.title if isinstance(given, Table) else given.name
                sentences.append(Text("{name}: see task {number}.", name=name, number=first.number))
        new = [each for each in told.pictures if (task.keys.data, each) not in self._pictures]
        self._pictures += [(task.keys.data, each) for each in new]
        return told._replace(task=sentences, givens=givens, pictures=new)


def _content(given: Table | Matrix, writer: Writer) -> Hashable:
    """Models give one table different titles, and may count its rows under different letters."""
    head = given.header[1:] if isinstance(given, Table) else [given.name]
    return tuple(tuple(map(writer.markup, row)) for row in (head, *given.rows))

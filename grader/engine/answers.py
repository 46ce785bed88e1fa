"""A student's work once it is read: all that reading hands to marking."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.engine.events import Place
from grader.engine.expressions import Expr, Value
from grader.engine.prose import Text


class Answer(NamedTuple):
    """One written value. Without a `value` it is unreadable, and `problem` says why."""

    text: str
    value: Value | None
    working: Expr | None = None
    problem: Text | None = None


@dataclass(slots=True)
class Sheet:
    """Answers and copied givens by id. Any doubt sends the sheet to a person."""

    source: str | None = None
    student: str | None = None
    answers: dict[str, Answer] = field(default_factory=dict)
    givens: dict[str, Answer] = field(default_factory=dict)
    places: set[Place] = field(default_factory=set)  # each place that has an answer
    lines: dict[str, int] = field(default_factory=dict)  # where in the file each id stands
    doubts: list[Text] = field(default_factory=list)

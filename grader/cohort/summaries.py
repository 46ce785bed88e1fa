"""What a class's report needs of each result. It is small, plain data, already in words."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.engine.numbers import Number
from grader.engine.prose import Text


class Finding(NamedTuple):
    """A mistake. `example` has lines in HTML: the place, what is right, and what was written."""

    kind: str
    code: str
    title: str
    example: list[tuple[str, str, str]]


class Slip(NamedTuple):
    """`ways` describe it without its value, as in "the sign" or "3 too high"."""

    at: str
    written: str
    ways: list[str]


class TaskSummary(NamedTuple):
    """`number` is the task's place in the exam's file, and 0 outside an exam.

    `skills` are the parts earned, from 0 to 1. `alternative` says which task of a pool it is.
    With variants, the `prints` of the work and of its key find work that is another's.
    """

    number: int
    is_followed: bool
    skills: dict[str, float]
    first_wrong: str | None
    findings: list[Finding]
    slips: list[Slip]
    numbers: str
    prints: list[int]
    key_prints: list[int]
    alternative: int = 0


class OnTheSheet(NamedTuple):
    """How one student had a task of an exam. `picked` are the options of a clear choice."""

    place: int
    number: int
    alternative: int
    picked: list[int] | None


class Summary(NamedTuple):
    """`named` is the id that the work gives. `unclear` has what could not be read, by id."""

    status: Literal["graded", "review", "refused"]
    spelled_score: str | None
    grade: str | None
    reasons: list[str]
    named: str | None
    code: str | None
    points: dict[int, float | None]  # for each task of an exam, by its place
    open_tasks: list[int]
    unclear: dict[str, str]
    tasks: list[TaskSummary]
    is_by_hand: bool
    sheet: Sequence[OnTheSheet] = ()

    def at(self, place: int) -> OnTheSheet | None:
        return next((task for task in self.sheet if task.place == place), None)

    @property
    def has_work(self) -> bool:
        """Whether any answer was marked."""
        return any(task.is_followed for task in self.tasks) or any(t.picked for t in self.sheet)

    @property
    def score(self) -> Number | None:
        return None if self.spelled_score is None else Number(self.spelled_score)


class Link(NamedTuple):
    text: object
    address: str


class Member(NamedTuple):
    """One line of a class's results. Without a `summary`, there is no work."""

    key: str
    name: str
    id: str
    summary: Summary | None
    is_late: bool = False
    remarks: Sequence[Text] = ()
    links: Sequence[Link] = ()

    @property
    def needs_a_person(self) -> bool:
        return self.summary is not None and self.summary.status != "graded"


class FileLine(NamedTuple):
    """One line of the list of a class's files. `problem` says why the file cannot be opened."""

    path: str
    outcome: str
    owners: Sequence[str]
    why: Text
    problem: str = ""


class Sign(NamedTuple):
    """A sign of copying, among the members with these keys."""

    keys: Sequence[str]
    evidence: Text

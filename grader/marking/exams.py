"""An exam's result: its tasks' own, added up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.engine import reasons
from grader.engine.answers import Picked
from grader.engine.numbers import ZERO, Number
from grader.engine.reasons import Reason
from grader.errors import Problem
from grader.marking import review
from grader.marking.results import Result
from grader.specs.exam import Exam, Task


@dataclass(frozen=True, eq=False)
class ExamResult:
    """The exercises' `results` and the `choices` are by the tasks' numbers on this sheet.

    So are the points that a person has `given`, which come first.
    """

    exam: Exam
    source: str | None
    results: Mapping[int, Result]
    given: Mapping[int, Number]
    about_the_whole: Sequence[Reason] = ()
    total: Number | None = None  # a person's score for the whole, from 0 to 1
    comment: str = ""
    choices: Mapping[int, Picked] = field(default_factory=dict)
    refusals: Sequence[Problem] = ()  # of the work as a whole
    named: str | None = None  # the student whom the work names
    is_variant_certain: bool = False

    @property
    def problems(self) -> Sequence[Problem]:
        of_tasks = (problem for result in self.results.values() for problem in result.problems)
        return list(dict.fromkeys([*self.refusals, *of_tasks]))

    @property
    def was_read(self) -> bool:
        return bool(self.results or self.choices)

    @property
    def knows_the_tasks(self) -> bool:
        """Whether the student surely had these tasks, under these numbers."""
        return self.is_variant_certain or not self.exam.is_arranged

    @property
    def has_answers(self) -> bool:
        picks = (picked.text for picked in self.choices.values())
        return any(picks) or any(result.sheet.answers for result in self.results.values())

    def name_of(self, task: Task) -> int | str:
        """For the person who marks, whom a guessed number would lead to another task."""
        if self.knows_the_tasks:
            return self.exam.number_and_label(task)
        return self.exam.label_of(task.place)

    def is_open(self, task: Task) -> bool:
        """Whether it still waits for a person."""
        own = self.results.get(task.number) or self.choices.get(task.number)
        return task.number not in self.given and (own is None or bool(own.review_reasons))

    @property
    def review_reasons(self) -> Sequence[Reason]:
        found = list(self.about_the_whole)
        for task in filter(self.is_open, self.exam.tasks if self.total is None else ()):
            found.append(reasons.TASK_NEEDS_A_MARK.about(number=self.name_of(task)))
        return found

    @property
    def status(self) -> review.Status:
        return review.status_of(self.problems, self.review_reasons)

    @property
    def reason_codes(self) -> list[str]:
        return review.codes_of(self.problems, self.review_reasons)

    @property
    def student(self) -> str | None:
        named = (result.student for result in self.results.values())
        return self.exam.student or next(filter(None, named), self.named)

    def earned(self, task: Task) -> Number | None:
        if task.number in self.given:
            return self.given[task.number]
        result, picked = self.results.get(task.number), self.choices.get(task.number)
        if task.choice and picked and picked.options is not None:
            return task.choice.score(picked.options) * task.points
        return (
            None if not result or result.exact_score is None else result.exact_score * task.points
        )

    @property
    def exact_points(self) -> Number | None:
        """Of the tasks that are marked so far."""
        if self.total is not None:
            return self.total * self.exam.points
        earned = [points for task in self.exam.tasks if (points := self.earned(task)) is not None]
        return sum(earned, ZERO) if earned and not self.problems else None

    @property
    def points(self) -> float | None:
        return None if self.exact_points is None else float(self.exact_points)

    @property
    def exact_score(self) -> Number | None:
        return None if self.exact_points is None else self.exact_points / self.exam.points

    @property
    def score(self) -> float | None:
        return None if self.exact_score is None else float(self.exact_score)

    @property
    def grade(self) -> str | None:
        """Only once every task is marked."""
        is_final = self.status == "graded" and self.exact_points is not None
        return self.exam.grade_for(self.exact_points or ZERO) if is_final else None

"""An exam's result: its tasks' own, added up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.engine import reasons
from grader.engine.numbers import ZERO, Number
from grader.engine.reasons import Reason
from grader.errors import Problem
from grader.marking import review
from grader.marking.results import Result
from grader.specs.exam import Exam, Task


@dataclass(frozen=True, eq=False)
class ExamResult:
    """`results` are by task number. `given` has the points that a person gave, which come first."""

    exam: Exam
    source: str | None
    results: Mapping[int, Result]
    given: Mapping[int, Number]
    about_the_whole: Sequence[Reason] = ()
    total: Number | None = None  # a person's score for the whole, from 0 to 1
    comment: str = ""

    @property
    def problems(self) -> Sequence[Problem]:
        return list({p: None for result in self.results.values() for p in result.problems})

    @property
    def review_reasons(self) -> Sequence[Reason]:
        found = list(self.about_the_whole)
        for task in self.exam.tasks if self.total is None else ():
            result = self.results.get(task.number)
            if task.number not in self.given and (result is None or result.review_reasons):
                found.append(reasons.TASK_NEEDS_A_MARK.about(number=task.number))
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
        return self.exam.student or next(filter(None, named), None)

    def earned(self, task: Task) -> Number | None:
        result = self.results.get(task.number)
        if task.number in self.given or result is None or result.exact_score is None:
            return self.given.get(task.number)
        return result.exact_score * task.points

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

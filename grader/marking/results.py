"""What grading returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader.engine.answers import Sheet
from grader.engine.events import spelled
from grader.engine.numbers import Number, rounded
from grader.engine.prose import Text
from grader.engine.reasons import Reason
from grader.errors import Problem
from grader.marking import review
from grader.marking.mistakes import Mistake
from grader.marking.paths import Path
from grader.marking.score import Item
from grader.marking.verdicts import Judgement, Verdict
from grader.specs.exercise import Exercise

Spelled = str | list[str]


class Mark(NamedTuple):
    """The verdict on one value. `expected` follows from the student's own work.

    `written` is the value as it was read, and `text` as it was typed. Both are None for a value
    that is missing, or that was taken from the work. `line` and, in a table, `cell` say where it
    stands in the file.
    """

    id: str
    verdict: Verdict
    written: Spelled | None
    expected: Spelled
    key: Spelled | None
    scored: bool
    text: str | None
    line: int | None
    cell: str | None


@dataclass(frozen=True, eq=False)
class Result:
    """One marked sheet. `problems` are the reasons for which its file was refused."""

    exercise: Exercise
    sheet: Sheet
    path: Path | None = None
    mistakes: Sequence[Mistake] = ()
    items: Sequence[Item] = ()
    exact_score: Number | None = None
    review_reasons: Sequence[Reason] = ()
    notes: Sequence[Text] = ()
    problems: Sequence[Problem] = ()
    comment: str = ""  # the instructor's

    def __repr__(self) -> str:
        return f"Result({self.status}, score={self.score}, mistakes={list(self.mistakes)})"

    @property
    def status(self) -> review.Status:
        return review.status_of(self.problems, self.review_reasons)

    @property
    def reason_codes(self) -> list[str]:
        return review.codes_of(self.problems, self.review_reasons)

    @property
    def doubts(self) -> Sequence[Reason]:
        """The reasons for review, by their name in the templates, which authors copy."""
        return self.review_reasons

    @property
    def source(self) -> str | None:
        return self.sheet.source

    @property
    def student(self) -> str | None:
        return self.exercise.student or self.sheet.student

    @property
    def score(self) -> float | None:
        """From 0 to 1. Provisional in review; None if the sheet could not be marked."""
        return None if self.exact_score is None else float(self.exact_score)

    @property
    def points(self) -> float | None:
        worth = self.exercise.spec.points
        return (
            None if worth is None or self.exact_score is None else float(self.exact_score * worth)
        )

    @property
    def worth(self) -> Number:
        """What documents show the score out of."""
        return self.exercise.spec.points or Number(100)

    def in_points(self, part: Number) -> Number:
        return rounded(part * self.worth, Number(1, 10 if self.worth >= 100 else 100))

    @property
    def lacks_values(self) -> bool:
        return self.path is None or any(j.verdict is Verdict.MISSING for j in self.path.judgements)

    def was_charged(self, mistake: Mistake) -> bool:
        return any(id in mistake.at for item in self.items for id in item.lost_at)

    @cached_property
    def marks(self) -> Sequence[Mark]:
        judgements = self.path.judgements if self.path else ()
        return [self._mark(each, each.verdict) for each in judgements if each.verdict]

    def _mark(self, judgement: Judgement, verdict: Verdict) -> Mark:
        id = judgement.line.id
        run, answer, spot = self.exercise.key, self.sheet.answers.get(id), self.sheet.spots.get(id)
        known = run.by_id.get(id)
        right, key = (known.result, run.spellings.get(id) or known.value) if known else (None, None)
        written: Spelled | None = answer.text if answer else None
        if answer and answer.value is not None:
            exact = "/" in answer.text and answer.working is None
            written = key if key and answer.value == right else spelled(answer.value, exact=exact)
        value, exact = judgement.expected.value, known is not None and known.exact
        expected = key if key and value == right else spelled(value, exact=exact)
        return Mark(
            id,
            verdict,
            written,
            expected,
            key,
            judgement.scored,
            answer.text if answer else None,
            spot.line if spot else None,
            spot.cell if spot else None,
        )

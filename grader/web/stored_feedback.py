"""The feedback that was stored with a mark.

A page usually marks the work again to explain it. After an upgrade that can give another result,
and then only what was stored agrees with the mark.
"""

import json
from typing import Any, NamedTuple

from grader.engine.events import Cell
from grader.marking.results import Result
from grader.marking.verdicts import Verdict
from grader.rendering import extents
from grader.rendering.feedback import VERDICTS
from grader.rendering.grids import Entry, Grid, grids
from grader.specs.exercise import Exercise
from grader.web.models import Submission


class StoredFeedback(NamedTuple):
    """`mistakes` are sentences in the language that the work was marked in."""

    grids: list[Grid]
    mistakes: list[str]


def agrees_with(submission: Submission, result: Result) -> bool:
    """Whether this result has the submission's stored automatic score and verdicts."""
    stored = {mark["id"]: mark["verdict"] for mark in json.loads(submission.result)["marks"]}
    verdicts = {mark.id: mark.verdict.value for mark in result.marks}
    return (result.score, verdicts) == (submission.score, stored)


def of(submission: Submission, exercise: Exercise) -> StoredFeedback | None:
    """None if the work has no verdicts that its mark rests on."""
    stored = json.loads(submission.result)
    if not stored["marks"] or not (submission.status == "graded" or submission.is_accepted):
        return None
    by_id = {mark["id"]: mark for mark in stored["marks"]}

    def fill(_cell: Cell, id: str) -> Entry | None:
        if (mark := by_id.get(id)) is None:
            return None
        verdict = Verdict(mark["verdict"])
        return Entry(_as_text(mark["written"]), verdict.value, VERDICTS[verdict][0])

    extent = extents.of_ids(exercise.form, by_id)
    mistakes = [mistake["message"] for mistake in stored["mistakes"]]
    return StoredFeedback(list(grids(exercise.form, extent, fill)), mistakes)


def _as_text(written: Any) -> str:
    return f"[{'; '.join(written)}]" if isinstance(written, list) else written or ""

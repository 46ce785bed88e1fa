"""Decides which mark counts for one student, from all that is recorded about their work.

The command and the service both ask `mark_that_counts`. It reads nothing and changes nothing.
"""

from collections.abc import Mapping
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from grader.engine.numbers import ONE, Number
from grader.marking.review import Status

Key = TypeVar("Key")


class Rule(Enum):
    """How to choose when a student has several pieces of work."""

    LAST = "last"
    BEST = "best"
    # The order is not known, as for loose files. If their marks differ, a person must choose.
    ALL_AGREE = "all_agree"


class Record(NamedTuple):
    """One piece of work: an attempt, a paper sheet, an upload, or a mark for absent work.

    `status` and `score` are from its latest automatic marking, so they include any corrections
    and regrades. In review, that score is provisional. `accepted_score` is the provisional score
    as it was when a person accepted it. Every score is from 0 to 1.
    """

    status: Status
    score: Number | None
    manual_score: Number | None = None
    accepted_score: Number | None = None
    is_corrected: bool = False
    is_withdrawn: bool = False
    is_trial: bool = False  # it was made while its author was one of the staff


class FinalMark(NamedTuple):
    """It has a `score` only if its status is "graded"."""

    status: Status
    score: Number | None = None
    is_by_a_person: bool = False


class CountingMark(NamedTuple, Generic[Key]):
    """The mark that counts, and the key of the record that it belongs to."""

    key: Key
    mark: FinalMark


def mark_that_counts(records: Mapping[Key, Record], rule: Rule) -> CountingMark[Key] | None:
    """Chooses among one student's records, which are given oldest first.

    Withdrawn work and trials never count. The result is None if there is no other work.
    """
    marks = {
        key: final_mark(record)
        for key, record in records.items()
        if not (record.is_withdrawn or record.is_trial)
    }
    if not marks:
        return None
    newest_first = list(reversed(marks))
    if rule is Rule.LAST:
        chosen = newest_first[0]
    elif rule is Rule.BEST:
        chosen = max(newest_first, key=lambda key: _rank(marks[key]))
    else:
        candidates = [key for key in newest_first if _is_judged(records[key])] or newest_first
        chosen = candidates[0]
        if len({(marks[key].status, marks[key].score) for key in candidates}) > 1:
            return CountingMark(chosen, FinalMark("review"))
    return CountingMark(chosen, marks[chosen])


def final_mark(record: Record) -> FinalMark:
    """The mark of one piece of work: a manual mark, an accepted one, or else the automatic one."""
    for score in (record.manual_score, record.accepted_score):
        if score is not None:
            return FinalMark("graded", score, is_by_a_person=True)
    return FinalMark(record.status, record.score if record.status == "graded" else None)


def marked_again(record: Record, status: Status, score: Number | None) -> Record:
    """The record after a correction or a regrade has given it this automatic mark.

    A manual mark stays. An acceptance stays only if the provisional score is still the one that
    was accepted.
    """
    is_still_accepted = status == "review" and score == record.accepted_score
    return record._replace(
        status=status, score=score, accepted_score=score if is_still_accepted else None
    )


def _rank(mark: FinalMark) -> tuple[Number, bool]:
    """Work that waits for a person may prove to be the best, unless other work has full marks."""
    return (ONE, False) if mark.score is None else (mark.score, True)


def _is_judged(record: Record) -> bool:
    """Whether a person has looked at this work, and it now has a final score."""
    mark = final_mark(record)
    return mark.is_by_a_person or (record.is_corrected and mark.status == "graded")

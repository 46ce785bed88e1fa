"""The verdict on one line of a student's work."""

from dataclasses import dataclass
from enum import StrEnum

from grader.engine.events import Line
from grader.engine.expressions import Value
from grader.marking.readings import Reading


class Verdict(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow_through"
    WRONG = "wrong"
    MISSING = "missing"
    UNREADABLE = "unreadable"


ACCEPTED = frozenset((Verdict.CORRECT, Verdict.FOLLOW_THROUGH))


@dataclass(slots=True, eq=False)
class Judgement:
    """There is one for every line on the student's path, and it is never changed afterwards."""

    line: Line
    verdict: Verdict | None  # None: not written, and it need not be
    written: Value | None
    expected: Reading  # what follows from the student's own work
    asked: bool
    scored: bool  # asked, and within the key's length
    copy: bool = False  # it only repeats a value that the sheet shows already
    shown: bool = True  # False: it has changed, and the sheet was not asked to show that yet

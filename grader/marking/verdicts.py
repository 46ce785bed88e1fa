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
    only_equals_key: bool = False  # accepted for that alone: it does not follow from the work
    kept_old: bool = False  # what is written is the value that it should replace
    shown: bool = True  # False: it has changed, and the sheet was not asked to show that yet

    @property
    def is_skipped_update(self) -> bool:
        """For a fault: whether it is an update that was due, and was not made."""
        return self.written is None or self.kept_old

    @property
    def value(self) -> Value:
        """What is written, or else what follows from the student's own work."""
        value: Value = self.expected.value if self.written is None else self.written
        return value

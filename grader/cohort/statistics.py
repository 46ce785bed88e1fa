"""What a class got wrong, counted."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.cohort.summaries import Finding, Member, TaskSummary

BINS = 10
LEAST_CLASS = 4  # sheets, before a mistake of most of them says anything about the spec


class Bin(NamedTuple):
    """Scores from `low` per cent up to the next bin. The last one holds 100 too."""

    low: int
    final: int
    provisional: int


class Frequency(NamedTuple):
    finding: Finding
    keys: list[str]


class Shared(NamedTuple):
    """What most sheets have in common: a wrong rule, or else the value that is first wrong."""

    finding: Finding | None
    first_wrong: str | None
    keys: list[str]


class TaskStatistics(NamedTuple):
    number: int
    sheets: int
    first_wrong: Counter[str]
    misconceptions: list[Frequency]
    shared: Shared | None


def spread(members: Sequence[Member]) -> list[Bin]:
    counts = Counter(
        (min(BINS - 1, int(score * BINS)), member.needs_a_person)
        for member in members
        if member.summary and (score := member.summary.score) is not None
    )
    return [Bin(100 * n // BINS, counts[n, False], counts[n, True]) for n in range(BINS)]


def of_task(members: Sequence[Member], number: int, alternative: int = 0) -> TaskStatistics:
    sheets = {
        member.key: task
        for member in members
        for task in (member.summary.tasks if member.summary else ())
        if (task.number, task.alternative) == (number, alternative) and task.is_followed
    }
    first_wrong = Counter(task.first_wrong for task in sheets.values() if task.first_wrong)
    misconceptions = _misconceptions(sheets)
    shared = [Shared(finding, None, keys) for finding, keys in misconceptions[:1]] + [
        Shared(None, id, [key for key, task in sheets.items() if task.first_wrong == id])
        for id, _ in first_wrong.most_common(1)
    ]
    of_most = (each for each in shared if 2 * len(each.keys) > len(sheets) >= LEAST_CLASS)
    return TaskStatistics(number, len(sheets), first_wrong, misconceptions, next(of_most, None))


def picks_of(members: Sequence[Member], place: int, alternative: int) -> list[list[int]]:
    """The options that each sheet picked for a question. A group's work counts once."""
    own = {member.key: member.summary.at(place) for member in members if member.summary}
    return [
        task.picked
        for task in own.values()
        if task and task.alternative == alternative and task.picked is not None
    ]


def _misconceptions(sheets: dict[str, TaskSummary]) -> list[Frequency]:
    """Each takes its example from the sheet with the fewest other mistakes."""
    found: dict[str, Frequency] = {}
    for key, task in sorted(sheets.items(), key=lambda sheet: len(sheet[1].findings)):
        for finding in task.findings:
            if finding.kind == "misconception":
                found.setdefault(finding.code, Frequency(finding, [])).keys.append(key)
    return sorted(found.values(), key=lambda each: (-len(each.keys), each.finding.code))

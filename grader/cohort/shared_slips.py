"""Finds students who share rare slips, down to the wrong values.

Sheets are indexed by their pairs of slips, so no two sheets are ever compared.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, combinations_with_replacement
from math import prod
from typing import NamedTuple

from grader.cohort.summaries import Slip, TaskSummary
from grader.engine import reasons
from grader.engine.numbers import TEN, Number, magnitude
from grader.marking.causes import HABITS
from grader.marking.mistakes import Mistake
from grader.marking.results import Result

HONEST_PAIRS = 0.4 / 300  # that chance may bring up, for each student in the class
MOST_FOR_RARE = 0.05  # of the class
MOST_OF_A_KIND = 3  # more slips in one kind of value may be a method that nobody has named
MOST_SLIPS = 12

_Mark = tuple[int, str, str, str]  # the task, its numbers, and the slip's id and value


class Group(NamedTuple):
    """`others` is how many more students made each slip, or one like it."""

    keys: Sequence[str]
    slips: Sequence[tuple[int, Slip]]
    others: Sequence[int]


def slips_in(result: Result) -> list[Slip]:
    """One for each step and kind of value, since one slip may spoil a whole update."""
    if (
        not (result.mistakes and result.path)
        or reasons.TOO_LITTLE_CALCULATION in result.review_reasons
    ):
        return []
    steps: dict[object, Mistake] = {}
    for mistake in result.mistakes:
        line = mistake.faults[0].line
        if mistake.kind == "slip" and mistake.code not in HABITS:
            step = line.place if result.exercise.form.has_steps else line.id
            steps.setdefault((step, line.cell.kind), mistake)
    kinds = Counter(mistake.faults[0].line.cell.kind for mistake in steps.values())
    if len(steps) > MOST_SLIPS or max(kinds.values(), default=0) > MOST_OF_A_KIND:
        return []
    # Where half of a kind's values are wrong, that is one way of working, and counts once.
    scored = Counter(each.line.cell.kind for each in result.path.judgements if each.scored)
    once: dict[object, Mistake] = {}
    for where, mistake in steps.items():
        kind = mistake.faults[0].line.cell.kind
        once.setdefault(kind if 2 * kinds[kind] >= scored[kind] else where, mistake)
    return [_slip(result, mistake) for mistake in once.values()]


def _slip(result: Result, mistake: Mistake) -> Slip:
    """After an earlier slip that was carried on, a common slip gives an uncommon value."""
    fault = mistake.faults[0]
    written, right = fault.written, fault.expected.value
    ways = [f"= {written}"]
    if not (isinstance(written, Number) and isinstance(right, Number)) or fault.kept_old:
        ways.append("other")
    else:
        ways.append(f"+ {float(written - right):.2g}")
        if written and right:
            factor = TEN ** magnitude(written * 3 / right) * (1 if written * right > 0 else -1)
            if factor != 1 and result.exercise.precision.close(written / factor, right):
                ways.append(f"× {factor}")
    if mistake.reason and mistake.code != "digit":
        ways.append(mistake.code)
    answer = result.sheet.answers.get(fault.line.id)
    return Slip(fault.line.id, _shown(written) if answer else "∅", ways)


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return f"({'; '.join(map(_shown, value))})"
    return f"{float(value):.12g}" if isinstance(value, Number) else str(value)


def groups_in(sheets: Mapping[str, Sequence[TaskSummary]]) -> list[Group]:
    """`sheets` has the whole class, since that is what makes a slip rare."""
    own: dict[str, dict[_Mark, Slip]] = {
        key: {(t.number, t.numbers, s.at, s.written): s for t in tasks for s in t.slips}
        for key, tasks in sheets.items()
    }
    ways = Counter(way for marks in own.values() for way in _ways(marks))
    sharing: dict[tuple[_Mark, _Mark], list[str]] = defaultdict(list)
    for key, marks in own.items():
        for pair in combinations(sorted(marks), 2):
            sharing[pair].append(key)

    def makers(mark: _Mark, slip: Slip) -> int:
        return max(ways[mark[0], slip.at, way] for way in slip.ways)

    everyones = {mark: makers(mark, slip) for marks in own.values() for mark, slip in marks.items()}
    times = Counter(mark for marks in own.values() for mark in marks)
    limit = _most_weight(everyones, times, [len(marks) for marks in own.values()])
    found = []
    for keys in dict.fromkeys(tuple(keys) for keys in sharing.values() if len(keys) > 1):
        first = own[keys[0]]
        shared = [mark for mark in first if all(mark in own[key] for key in keys)]
        others = [max(0, everyones[mark] - len(keys)) for mark in shared]
        is_few = len(keys) <= max(2, min(5, len(own) / 3), MOST_FOR_RARE * len(own))
        if is_few and _is_rare(others, len(own), limit):
            found.append(Group(keys, [(mark[0], first[mark]) for mark in shared], others))
    return found


def _ways(marks: Mapping[_Mark, Slip]) -> Iterator[tuple[int, str, str]]:
    return ((mark[0], slip.at, way) for mark, slip in marks.items() for way in slip.ways)


def _weight(makers: int) -> int:
    return makers * (makers - 1)


def _is_rare(others: Sequence[int], size: int, limit: float) -> bool:
    first, second, *more = sorted(count + 2 for count in others)
    chance_of_more = prod(min(1.0, 3 * makers / size) for makers in more)
    is_uncommon = second <= max(3, MOST_FOR_RARE * size)
    return is_uncommon and _weight(first) * _weight(second) * chance_of_more <= limit


def _most_weight(
    makers: Mapping[_Mark, int], times: Mapping[_Mark, int], counts: Sequence[int]
) -> float:
    """The greatest weight of two slips that keeps chance within HONEST_PAIRS.

    If the T slips fell at random on students who make k each, two that are made a and b times
    would be shared by a(a − 1)·b(b − 1)·Q² / 2T⁴ pairs, where Q = Σ k(k − 1).
    """
    total = sum(counts)
    scale = sum(map(_weight, counts)) ** 2 / (2 * total**4) if total else 0
    pairs: dict[int, int] = defaultdict(int)  # by weight: Σ a(a − 1)
    for mark, count in times.items():
        pairs[_weight(max(2, makers[mark]))] += _weight(count)
    by_weight: dict[int, float] = defaultdict(float)
    for first, second in combinations_with_replacement(pairs, 2):
        both = pairs[first] * pairs[second] / (2 if first == second else 1)
        by_weight[first * second] += both * scale
    expected = 0.0
    for weight in sorted(by_weight):
        expected += by_weight[weight]
        if expected > HONEST_PAIRS * max(300, len(counts)):
            return max(_weight(2) ** 2, weight - 1)
    return float("inf")

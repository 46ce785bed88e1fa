"""Decides whether a sheet goes to a person, and finds the reasons that its marking shows."""

import sys
from bisect import bisect, bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from grader.engine import reasons
from grader.engine.answers import Spot
from grader.engine.events import Line, Place
from grader.engine.expressions import Value
from grader.engine.forms import split_id
from grader.engine.prose import some_of
from grader.engine.reasons import Reason
from grader.errors import Problem
from grader.marking.causes import OTHER_CONVENTION
from grader.marking.diagnosis import Diagnosis
from grader.marking.givens import Miscopy
from grader.marking.paths import Path
from grader.marking.reference import Reference
from grader.marking.score import Score
from grader.marking.verdicts import ACCEPTED, Judgement, Verdict

# With this many different givens copied otherwise, the sheet may belong to another exercise.
MANY_MISCOPIED = 3
MOST_EXPLAINED = 10  # unreadable values; more would bury the other reasons


Status = Literal["graded", "review", "refused"]


def status_of(problems: Sequence[Problem], found: Sequence[Reason]) -> Status:
    """Any one reason sends a sheet to review, whichever part of the product found it."""
    return "refused" if problems else "review" if found else "graded"


def codes_of(problems: Sequence[Problem], found: Sequence[Reason]) -> list[str]:
    """One stable code for each problem and each reason, in the order that a result lists them."""
    return [reasons.REFUSED] * len(problems) + [reason.code for reason in found]


def reasons_for(found: Diagnosis, score: Score) -> list[Reason]:
    """Every reason for review that reading and marking one sheet give."""
    own, plain = found.own, found.plain
    told = [
        *plain.judge.task.sheet.review_reasons,
        *_about_reading(plain),
        *_about_the_unread(plain),
        *_about_the_unused(plain),
        *_about_the_end(plain),
        *_about_the_order(own),
        *_about_givens(found.miscopies),
    ]
    if score.is_unsound:
        told.append(reasons.TOO_LITTLE_CALCULATION)
    else:
        told += [*_about_the_titles(found), *_about_following(own, plain)]
        if score.may_be_a_slip_at:
            told.append(reasons.SLIP_OR_NO_CALCULATION.about(id=score.may_be_a_slip_at))
    return [*told, *_about_length(score.credit.reference, own, score.steps)]


def _about_givens(miscopies: Sequence[Miscopy]) -> Iterator[Reason]:
    if len(miscopies) >= MANY_MISCOPIED:
        yield reasons.GIVENS_DIFFER


def _about_reading(path: Path) -> Iterator[Reason]:
    answers = path.judge.task.sheet.answers
    placed = [id for each in path.judgements if (id := each.line.id) in answers]
    unreadable = [id for id in placed if answers[id].value is None]
    for id in unreadable[:MOST_EXPLAINED]:
        yield reasons.UNREADABLE_VALUE.about(id=id, text=answers[id].text, why=answers[id].problem)
    if rest := unreadable[MOST_EXPLAINED:]:
        yield reasons.MORE_UNREADABLE_VALUES.about(ids=some_of(rest))
    if len(placed) < len(answers):
        stray = [id for id in answers if id not in path.by_id]
        yield reasons.UNCONNECTED_VALUES.about(ids=some_of(stray))


def _about_the_unread(path: Path) -> Iterator[Reason]:
    """What was not read matters if the sheet lacks something, or if there is much of it."""
    sheet = path.judge.task.sheet
    if not (sheet.leftovers or sheet.pictures or sheet.passed_over):
        return
    lacks = any(each.verdict is Verdict.MISSING for each in path.judgements)
    unread = sheet.leftovers if lacks or len(sheet.leftovers) > len(sheet.answers) else []
    if unread := unread or (list(_in_gaps(path)) if lacks else []):
        spots = some_of(dict.fromkeys(spot.cell or str(spot.line) for spot in unread))
        yield reasons.UNPLACED_NUMBERS.about(spots=spots)
    if sheet.pictures and lacks:
        yield reasons.VALUES_IN_A_PICTURE


def _about_the_unused(path: Path) -> Iterator[Reason]:
    """A right result under a name that was not understood, beside a wrong one that was read."""
    sheet, agrees = path.judge.task.sheet, path.judge.task.precision.agrees
    if not (sheet.unused and path.judge.wrong):
        return
    lines: dict[Place, list[int]] = defaultdict(list)
    for judgement in path.judgements:
        if spot := sheet.spots.get(judgement.line.id):
            lines[judgement.line.place].append(spot.line)

    unused = sorted(sheet.unused, key=lambda each: each[0].line)
    at = [spot.line for spot, _ in unused]

    def beside(fault: Judgement) -> set[Value]:
        """A number within its step. A word anywhere after it, as a second thought is."""
        own, near = sheet.spots.get(fault.line.id), lines[fault.line.place]
        if own is None:
            return set()
        if isinstance(fault.written, str):
            return {value for _, value in unused[bisect(at, own.line) :]}
        return {value for _, value in unused[bisect_left(at, min(near)) : bisect(at, max(near))]}

    ids = [
        fault.line.id
        for fault in path.judge.wrong
        if any(agrees(value, fault.expected.value) for value in beside(fault))
    ]
    if ids:
        yield reasons.VALUE_UNDER_ANOTHER_NAME.about(ids=some_of(ids))


def _about_the_titles(found: Diagnosis) -> Iterator[Reason]:
    """Values that are wrong all down a column, and change nothing, are likely another thing.

    A wrong rule that fits them settles that, unless their title fits it too.
    """
    path = found.plain
    titles = path.judge.task.sheet.titles
    converted = (each.faults[0].line.cell for each in found.habits if each.code == OTHER_CONVENTION)
    for cell in converted:
        if cell.kind.state and cell.name in titles:  # such as θ for −b, which deserves full marks
            yield reasons.COLUMN_MEANING_UNCLEAR.about(
                title=titles[cell.name].text, name=cell.kind.caption
            )
    if not titles or len(path.judge.wrong) < 2:
        return
    slipped = {fault for slip in found.slips for fault in slip.faults}
    ruled = {fault.line.id for each in found.misconceptions for fault in each.faults}
    for name, title in titles.items():
        column = [j for j in path.judgements if j.line.cell.name == name and j.written is not None]
        wrong = [j for j in column if j in slipped or (title.is_loose and j.line.id in ruled)]
        right = sum(j.verdict in ACCEPTED and not j.copy for j in column)
        if len(wrong) <= max(1, 2 * right) or not wrong[0].line.cell.kind.is_number:
            continue
        # Two slips may well fall into one short column.
        is_turned = all(fault.written == -fault.expected.value for fault in wrong)
        is_a_habit = len(wrong) > 2 or title.is_loose or is_turned
        if is_a_habit and not any(_shows_elsewhere(path, fault) for fault in wrong):
            yield reasons.COLUMN_MEANING_UNCLEAR.about(
                title=title.text, name=wrong[0].line.cell.kind.caption
            )


def _shows_elsewhere(path: Path, fault: Judgement) -> bool:
    return path.was_carried(fault) and any(
        later.verdict is Verdict.FOLLOW_THROUGH
        and later.expected.assumes.get(fault.line.index)
        and later.line.cell.name != fault.line.cell.name
        for later in path.judgements
    )


def _about_the_order(path: Path) -> Iterator[Reason]:
    """After a step that was left out, those that have no number are each in the wrong place."""
    sheet, form = path.judge.task.sheet, path.judge.task.exercise.form
    if not (sheet.by_turn and path.judge.wrong):
        return
    wrong = Counter(j.line.place[:-1] for j in path.judge.wrong if j.line.place in sheet.by_turn)
    absent = (j.line.place for j in path.judgements if j.verdict is Verdict.MISSING)
    short = {at[:-1] for at in absent if at not in sheet.places and form.is_step(at)}
    last = max((turn.place[:1] for turn in path.judge.task.worked_turns), default=())
    # Work that merely breaks off is short at its end too, so there one wrong value is too few.
    at_the_end = {at for at in short if not at or at[:1] == last or isinstance(at[0], str)}
    if any(wrong[outer] > (outer in at_the_end) for outer in short):
        yield reasons.UNNUMBERED_STEPS


def _about_the_end(path: Path) -> Iterator[Reason]:
    """A closing table of weights or of outputs looks like one more round."""
    task = path.judge.task
    form = task.exercise.form
    rounds = (turn for turn in task.worked_turns if (turn.axis,) == form.scored.place[:1])
    last = max(rounds, key=lambda turn: turn.number, default=None)
    if last is None or last.number <= task.last_in_key(last):
        return
    first = next((cell.name for cell in form.scored.cells if cell.kind.skill), None)
    places = [place for place, name in map(split_id, task.sheet.answers) if name == first]
    if places and not any(place[:1] == last.place for place in places):
        yield reasons.ROUND_MAY_BE_A_SUMMARY


def _in_gaps(path: Path) -> Iterator[Spot]:
    """What was passed over between the two written values that a missing one lies between."""
    sheet = path.judge.task.sheet
    lines = sorted({spot.line: spot for spot in sheet.passed_over}.items())
    heads = {place[:1] for place in sheet.places}
    last, is_open, is_unfinished, is_after = 0, False, False, False
    ends = ((each, sheet.spots.get(each.line.id)) for each in path.judgements)
    for judgement, spot in (*ends, (None, Spot(sys.maxsize))):
        if spot and is_open:
            low, high = sorted((last + is_after, spot.line))
            yield from (
                each for _, each in lines[bisect(lines, (low,)) : bisect(lines, (high + 1,))]
            )
        if spot:
            last, is_open, is_unfinished = spot.line, False, False
        elif judgement and judgement.verdict is Verdict.MISSING:
            head = judgement.line.place[:1]
            is_in_a_loop = bool(head) and isinstance(head[0], int)
            is_conclusion = last > 0 and not is_unfinished and not is_in_a_loop
            if not is_open:
                is_open, is_after = head in heads or is_conclusion, head not in heads
            is_unfinished = True


def _about_following(path: Path, plain: Path) -> Iterator[Reason]:
    """`path` may be under a wrong rule, which only the `plain` one's rounding had suggested."""
    judge = path.judge
    if judge.readings.undefined_at:
        yield reasons.UNDEFINED_VALUE.about(id=judge.readings.undefined_at)
    if unsure_at := judge.unsure_at or plain.judge.unsure_at:
        yield reasons.UNWRITTEN_ROUNDING.about(id=unsure_at)
    if judge.task.budget.ran_out or judge.ran_out_of_readings:
        yield reasons.TOO_MANY_WAYS


def _about_length(reference: Reference, path: Path, steps: int) -> Iterator[Reason]:
    last = path.judge.wrong[-1].line if path.judge.wrong else None
    if last is not None and last.ends_run and _is_in_the_last_worked_turn(path, last):
        worked = reference.exercise.form.count_steps(path.judge.task.sheet.places)
        steps = min(steps, worked or steps)
    if 2 * steps < reference.steps:
        yield reasons.WORK_CUT_SHORT


def _is_in_the_last_worked_turn(path: Path, line: Line) -> bool:
    task = path.judge.task
    turns = task.exercise.form.turns_of(line.id)
    return bool(turns) and turns[-1].number == max(task.worked_beside(turns[-1]), default=0)

"""The score: a list of explained items that add up.

The numbered rules are those of docs/score.md, and `score_of` applies them in that order.
"""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from grader.engine.answers import Sheet
from grader.engine.events import Sort
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Text
from grader.marking.credit import Credit, Loss, Tally
from grader.marking.diagnosis import Diagnosis
from grader.marking.fillers import Ending, Fillers, end_of_calculation, is_a_written_number
from grader.marking.mistakes import Mistake
from grader.marking.reference import Reference
from grader.marking.verdicts import ACCEPTED, Judgement, Verdict
from grader.models.model import Skill

MOST_FOR_ONE_SLIP = Number(15, 100)
MOST_WITHOUT_CALCULATION = Number(1, 5)
ENOUGH_STEPS = Number(2, 3)
STOPPED_CALCULATING = "stopped_calculating"


class Item(NamedTuple):
    """A skill's earnings out of `possible`, or else an adjustment, which has a `reason`.

    An adjustment that charges for some values has their ids in `at`.
    """

    code: str
    exact: Number
    reason: Text | None = None
    skill: Skill | None = None
    tally: Tally | None = None
    possible: Number | None = None
    at: Sequence[str] = ()

    @property
    def amount(self) -> float:
        return float(self.exact)

    @property
    def charges_for_no_work(self) -> bool:
        """Whether it takes credit from values that follow rightly, but are zeros or copies."""
        losses = (loss for loss, _ in self.tally.lost) if self.tally else ()
        return self.code == STOPPED_CALCULATING or Loss.TRIVIAL in losses

    @property
    def lost_at(self) -> Sequence[str]:
        """The ids of the values that it charges for."""
        return [each.line.id for _, each in self.tally.lost] if self.tally else self.at


class Score:
    """Starts with rules 1 and 2: each skill's share, times the part of its values that earn."""

    def __init__(self, credit: Credit) -> None:
        self.credit = credit
        self.items: list[Item] = []
        self.total = ZERO
        self.is_unsound = False
        self.may_be_a_slip_at: str | None = None
        reference, path, tallies = credit.reference, credit.path, credit.tallies
        exercise, has_erred = reference.exercise, bool(path.faults or path.rules)
        self.steps = reference.steps
        if has_erred and path.judgements[-1].line is not reference.lines[-1]:
            self.steps = exercise.form.count_steps({each.line.place for each in path.judgements})
        # A tie or a rounding can also lead past a skill, and neither is the student's fault.
        skills = [
            skill
            for skill in exercise.skills
            if skill.name in tallies and (has_erred or tallies[skill.name].due)
        ]
        shares = [exercise.shares[skill.name] for skill in skills]
        if not any(shares):
            shares = [ONE] * len(skills)
        whole = sum(shares, ZERO)
        for skill, share in zip(skills, shares, strict=True):
            tally, possible = tallies[skill.name], share / whole
            earned = possible if tally.earned else ZERO
            if tally.lost:
                earned *= Number(len(tally.earned), tally.due)
            self.items.append(Item(skill.name, earned, None, skill, tally, possible))
            self.total += earned

    def worth_of(self, values: Container[Judgement]) -> Number:
        """What these values would earn together, whether or not they do."""
        worth = ZERO
        for item in self.items:
            if item.tally and item.possible and item.tally.due:
                due = (*item.tally.earned, *(each for _, each in item.tally.lost))
                worth += item.possible * sum([each in values for each in due]) / len(due)
        return worth

    def adjust(self, code: str, total: Number, reason: Text, at: Sequence[str] = ()) -> None:
        if total != self.total:
            self.items.append(Item(code, total - self.total, reason, at=at))
            self.total = total


def score_of(
    reference: Reference, found: Diagnosis, score_for: Callable[[Sheet], Score] | None = None
) -> Score:
    """`score_for` scores another sheet. Without it, this one is taken to be calculated in full."""
    own, plain = found.own, found.plain
    # Where the student followed the right rule after all, their own is not held against them.
    right = {j.line.id for j in plain.judgements if j.verdict in ACCEPTED} if own.rules else ()
    credit = Credit(reference, own, right)
    as_written = Credit(reference, plain) if found.misconceptions else credit
    ending = _ending(credit, as_written, found) if score_for and plain.faults else None
    is_unsound = _is_unsound(credit, found, ending)
    score = _with_charges(credit, found, refunds=not is_unsound)
    if found.misconceptions:
        _charge_wrong_rules(score)
        plainly = _with_charges(as_written, found, refunds=False)
        score = max(plainly, score, key=lambda each: each.total)
    if ending and score_for:
        _end_with_the_calculation(score, ending, score_for(ending.sheet))
    if is_unsound:
        _limit_unsound_work(score)
    return score


def _with_charges(credit: Credit, found: Diagnosis, *, refunds: bool) -> Score:
    score = Score(credit)
    if credit.lost:
        _limit_results_without_working(score)
        if refunds and score.total < 1 - MOST_FOR_ONE_SLIP:
            _limit_one_slip(score, found)
    for habit in found.habits:
        _charge_habit(score, habit)
    _scale_short_work(score)
    return score


def _limit_results_without_working(score: Score) -> None:
    """Rule 3."""
    credit = score.credit
    earning = {each for each in credit.without_working if each.line.id not in credit.lost}
    if earning and (excess := score.worth_of(earning) - MOST_WITHOUT_CALCULATION) > 0:
        reason = Text("Results without the numbers that lead to them earn at most a fifth.")
        at = [each.line.id for each in credit.path.judgements if each in earning]
        score.adjust("no_working", score.total - excess, reason, at)


def most_for_one_slip(reference: Reference) -> Number:
    """There is no limit where the author has set the points of each part."""
    return ONE if reference.exercise.parts else max(MOST_FOR_ONE_SLIP, Number(2, reference.asked))


def _limit_one_slip(score: Score, found: Diagnosis) -> None:
    """Rule 4. Values that the slip made trivial are not given back."""
    credit, slip = score.credit, _lone_slip(score.credit, found)
    if slip is None or not all(
        loss is Loss.TRIVIAL or id in slip.at for id, loss in credit.lost.items()
    ):
        return
    least = 1 - most_for_one_slip(credit.reference)
    if credit.trivial:
        least -= score.worth_of(credit.trivial)
    if score.total < least:
        score.adjust("one_slip", least, Text("Given back: one slip never costs more than this."))


def _lone_slip(credit: Credit, found: Diagnosis) -> Mistake | None:
    """The only slip that cost anything, on a sheet without a wrong rule."""
    charged = [each for each in found.slips if not credit.lost.keys().isdisjoint(each.at)]
    if len(charged) != 1 or found.misconceptions:
        return None
    first, *rest = (fault.line for fault in charged[0].faults)
    recurs = any(line.place != first.place for line in rest)
    return None if recurs or first.cell.kind.sort is Sort.GOAL else charged[0]


def _charge_habit(score: Score, habit: Mistake) -> None:
    """Rule 5: it costs what the least valuable of the values is worth."""
    worths = [
        i.possible / i.tally.due for i in score.items if i.possible and i.tally and i.tally.due
    ]
    if worths and any(fault.scored for fault in habit.faults):
        cost = min(*worths, MOST_FOR_ONE_SLIP, score.total)
        reason = Text("Charged once, however often it shows: {reason}.", reason=habit.reason)
        score.adjust(habit.code, score.total - cost, reason, habit.at[:1])


def _scale_short_work(score: Score) -> None:
    """Rule 6."""
    all_steps = score.credit.reference.steps
    if score.steps < ENOUGH_STEPS * all_steps:
        reason = Text(
            "A mistake cut the work short: steps worked, {steps}; steps in the solution, {all}.",
            steps=score.steps,
            all=all_steps,
        )
        score.adjust("shortened", score.total * score.steps / (ENOUGH_STEPS * all_steps), reason)


def _charge_wrong_rules(score: Score) -> None:
    """Rule 7."""
    cost = score.credit.reference.exercise.spec.marking.misconception
    kept = (1 - cost) ** len(score.credit.path.rules)
    reason = Text("A wrong rule is charged once; the rest was marked under that rule.")
    score.items.append(Item("misconception", score.total * (kept - 1), reason))
    score.total *= kept


def _ending(credit: Credit, as_written: Credit, found: Diagnosis) -> Ending | None:
    """The test of rule 8. A wrong rule is no excuse if it gives nothing but copies."""
    if found.misconceptions and _gives_only_copies(credit, found):
        return end_of_calculation(as_written)
    return end_of_calculation(credit)


def _gives_only_copies(credit: Credit, found: Diagnosis) -> bool:
    """Whether the wrong rule makes a round repeat itself, or gives copies that nothing uses."""
    explained = (found.own.by_id[id] for each in found.misconceptions for id in each.at)
    numbers = list(filter(is_a_written_number, explained))
    if all(each in credit.trivial for each in numbers):
        later = filter(is_a_written_number, found.plain.judgements)
        return bool(numbers) and not any(each.verdict is Verdict.FOLLOW_THROUGH for each in later)
    fillers = Fillers(found.own)
    return all(not each.copy and fillers.repeats_a_calculation(each) for each in numbers)


def _end_with_the_calculation(score: Score, ending: Ending, if_ended: Score) -> None:
    """Rule 8. A lone zero or copy may be a slip, so a person decides if much is at stake."""
    id, loss = ending.start.line.id, score.total - if_ended.total
    if loss > 0:
        reason = Text(
            "From {id} on, the sheet has only zeros and copies. They earn what empty boxes would.",
            id=id,
        )
        score.adjust(STOPPED_CALCULATING, if_ended.total, reason, [id])
        if ending.wrong == 1 and loss > MOST_FOR_ONE_SLIP:
            score.may_be_a_slip_at = id


def _is_unsound(credit: Credit, found: Diagnosis, ending: Ending | None) -> bool:
    """The test of rule 9. A wrong rule is named only for work that has passed it."""
    path = credit.path
    if not path.faults and not path.rules:
        return not any(tally.due for tally in credit.tallies.values())  # all was lost in rounding
    if found.misconceptions:
        return False
    if ending and ending.is_whole and ending.wrong > 1:
        return True
    if _lone_slip(credit, found):
        return credit.lacks_calculation(from_the_givens=False)
    blank = set(path.judge.judgements[ending.start.line.index :]) if ending else ()
    return credit.is_mostly_wrong(blank) or credit.lacks_calculation(from_the_givens=True)


def _limit_unsound_work(score: Score) -> None:
    """Rule 9."""
    score.is_unsound = True
    reason = Text("Too little sound calculation is shown.")
    score.adjust("no_calculation", min(score.total, MOST_WITHOUT_CALCULATION), reason)

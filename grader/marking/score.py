"""The score: a list of explained items that add up."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Text
from grader.marking.credit import Loss, Tally, tallies
from grader.marking.mistakes import Mistake
from grader.marking.paths import Path
from grader.marking.reference import Reference
from grader.marking.verdicts import Judgement
from grader.models.model import Skill

MOST_FOR_ONE_SLIP = Number(15, 100)
MOST_WITHOUT_CALCULATION = Number(1, 5)
ENOUGH_STEPS = Number(2, 3)


@dataclass(frozen=True, slots=True)
class Item:
    """A skill's earnings out of `possible`, or else an adjustment, which has a `reason`."""

    code: str
    exact: Number
    reason: Text | None = None
    skill: Skill | None = None
    tally: Tally | None = None
    possible: Number | None = None

    @property
    def amount(self) -> float:
        return float(self.exact)


@dataclass(slots=True)
class Score:
    items: list[Item]
    tallies: Mapping[str, Tally]
    steps: int
    total: Number = ZERO

    def is_complete(self, apart_from: Container[Judgement]) -> bool:
        return not any(
            loss in (Loss.MISSING, Loss.UNREADABLE) and judgement not in apart_from
            for tally in self.tallies.values()
            for loss, judgement in tally.lost
        )

    def adjust(self, code: str, total: Number, reason: Text) -> None:
        self.items.append(Item(code, total - self.total, reason))
        self.total = total


def by_skill(
    reference: Reference,
    path: Path,
    excused: Container[str] = (),
    habits: Sequence[Mistake] = (),
) -> Score:
    """Each skill earns the fraction of its due values that were accepted."""
    exercise = reference.exercise
    found = tallies(reference, path, excused, habits)
    erred = bool(path.faults or path.rules)
    # A tie or a rounding can also lead past a skill, and neither is the student's fault.
    skills = [s for s in exercise.model.skills if s.name in found and (erred or found[s.name].due)]
    shares = [exercise.shares[skill.name] for skill in skills]
    if not any(shares):
        shares = [ONE] * len(skills)
    whole = sum(shares, ZERO)
    steps = reference.steps
    if erred:
        steps = exercise.form.count_steps({each.line.place for each in path.judgements})
    score = Score([], found, steps)
    for skill, share in zip(skills, shares, strict=True):
        tally, possible = found[skill.name], share / whole
        earned = possible * len(tally.earned) / tally.due if tally.earned else ZERO
        score.items.append(Item(skill.name, earned, None, skill, tally, possible))
        score.total += earned
    return score


def limit_one_slip(score: Score, reference: Reference, slip: Mistake) -> None:
    """However the shares fall, a lone slip costs little."""
    least = 1 - max(MOST_FOR_ONE_SLIP, Number(2, reference.asked))
    if score.total < least and score.is_complete(slip.faults):
        score.adjust("one_slip", least, Text("Given back: one slip never costs more than this."))


def scale_short_work(score: Score, reference: Reference) -> None:
    enough = ENOUGH_STEPS * reference.steps
    if score.steps < enough:
        reason = Text(
            "A mistake cut the work short: steps worked, {steps}; steps in the solution, {all}.",
            steps=score.steps,
            all=reference.steps,
        )
        score.adjust("shortened", score.total * score.steps / enough, reason)


def charge_misconceptions(score: Score, reference: Reference, count: int) -> None:
    kept = (1 - reference.exercise.spec.marking.misconception) ** count
    reason = Text("A wrong rule is charged once; the rest was marked under that rule.")
    score.adjust("misconception", score.total * kept, reason)


def limit_invented_work(score: Score) -> None:
    if score.total > MOST_WITHOUT_CALCULATION:
        reason = Text("Too little sound calculation is shown.")
        score.adjust("no_calculation", MOST_WITHOUT_CALCULATION, reason)


def lost_ids(items: Sequence[Item]) -> set[str]:
    """The values that were due and earned nothing."""
    return {each.line.id for item in items if item.tally for _, each in item.tally.lost}

"""The best account of a sheet: its precision, the rule that it follows, and its mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.marking.causes import COARSE, Cause
from grader.marking.coarseness import own_precision
from grader.marking.givens import MISCOPIED, Miscopy, as_rule
from grader.marking.invention import looks_invented
from grader.marking.misconceptions import Explanation, Search, explained_by, recur
from grader.marking.mistakes import Mistake, Slips, slip
from grader.marking.paths import Path, best_path
from grader.marking.reference import Reference
from grader.marking.score import by_skill
from grader.marking.verdicts import ACCEPTED


@dataclass(slots=True)
class Diagnosis:
    """`plain` has the verdicts. `own` is the sheet marked by the student's own rule or givens.

    Each `habit` runs through the sheet, but is charged as one slip.
    """

    plain: Path
    own: Path
    misconceptions: Sequence[Mistake] = ()
    habits: list[Mistake] = field(default_factory=list)
    slips: Sequence[Mistake] = ()

    @property
    def mistakes(self) -> list[Mistake]:
        slips = sorted([*self.habits, *self.slips], key=lambda each: each.faults[0].line.index)
        return [*self.misconceptions, *slips]


def diagnose(reference: Reference, plain: Path, miscopies: Sequence[Miscopy]) -> Diagnosis:
    if not plain.faults:
        return Diagnosis(plain, plain)
    found = _by_givens(reference, plain, miscopies) or _by_rules(reference, plain)
    if found.own.judge.wrong:
        found = _by_precision(reference, found) or found
    told = {fault for each in found.mistakes for fault in each.faults}
    if found.own is not found.plain:
        told.update(explained_by(found.own, found.plain))
    if faults := [fault for fault in found.plain.faults if fault not in told]:
        slips = Slips(reference, found.plain, miscopies)
        found.slips = slips.behind(faults, seek_causes=not found.own.is_mostly_wrong)
    return found


def _by_givens(reference: Reference, plain: Path, miscopies: Sequence[Miscopy]) -> Diagnosis | None:
    rule = as_rule(reference.exercise, miscopies[0]) if len(miscopies) == 1 else None
    if rule is None:
        return None
    own = best_path(reference, plain.judge.task, [rule])
    explained = explained_by(own, plain)
    if not explained or len(own.faults) >= len(plain.faults):
        return None
    return Diagnosis(plain, own, habits=[slip(Cause(MISCOPIED, rule.description), explained)])


def _by_rules(reference: Reference, plain: Path) -> Diagnosis:
    if recur(plain.faults, reference.exercise.form):
        # Where a rule turns every decision, plain marking has spent its budget on their forks.
        task, budget = plain.judge.task, plain.judge.task.budget
        search = Search(reference, plain, reference.afresh(task) if budget.ran_out else task)
        if explanations := search.best():
            own = explanations[0].path
            # Among invented numbers some rule always fits a few by luck.
            if not looks_invented(by_skill(reference, own), reference, own, lone_slip=False):
                return Diagnosis(plain, own, _misconceptions(search, explanations))
    return Diagnosis(plain, plain)


def _by_precision(reference: Reference, strict: Diagnosis) -> Diagnosis | None:
    """The sheet marked at the precision that it keeps, if that leaves fewer faults."""
    task = strict.plain.judge.task
    if (precision := own_precision(strict.plain)) is None:
        return None
    coarse = _by_rules(reference, best_path(reference, task._replace(precision=precision)))
    if len(coarse.own.faults) >= len(strict.own.faults):
        return None
    as_asked = best_path(reference, task, coarse.own.rules) if coarse.own.rules else strict.plain
    short = [
        wrong
        for wrong in as_asked.judge.wrong
        if not wrong.kept_old
        and (now := coarse.own.by_id.get(wrong.line.id))
        and now.verdict in ACCEPTED
    ]
    if not short:
        return None
    coarse.habits.append(slip(COARSE, short))
    return coarse


def _misconceptions(search: Search, explanations: Sequence[Explanation]) -> list[Mistake]:
    """One mistake for each code. Those that are not in every explanation are rivals."""
    rules = {rule.code: (rule, each) for each in reversed(explanations) for rule in each.path.rules}
    uncertain = [
        rule
        for code, (rule, _) in rules.items()
        if not all(any(r.code == code for r in each.path.rules) for each in explanations)
    ]
    return [
        Mistake(
            "misconception",
            code,
            rule.description,
            search.faults_of(rule, each),
            [other.description for other in uncertain if rule in uncertain and other is not rule],
        )
        for code, (rule, each) in reversed(rules.items())
    ]

"""The best account of a sheet: its precision, the rule that it follows, and its mistakes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from grader.engine.answers import Sheet
from grader.engine.events import Kind, Sort
from grader.marking.causes import COARSE, Cause
from grader.marking.coarseness import at_own_precision, may_have_too_few_digits, shows_its_rounding
from grader.marking.conventions import other_convention
from grader.marking.credit import Credit
from grader.marking.fillers import Fillers, is_a_written_number, shows_new_numbers
from grader.marking.givens import MISCOPIED, Miscopy, as_rule, miscopies
from grader.marking.hidden_slips import with_hidden_decision
from grader.marking.misconceptions import Explanation, Search, explained_by, recur
from grader.marking.mistakes import Mistake, Slips, slip
from grader.marking.paths import Path, best_path
from grader.marking.reference import Reference
from grader.marking.trivial import took_calculation
from grader.marking.verdicts import ACCEPTED
from grader.models.model import WrongRule


@dataclass(slots=True)
class Diagnosis:
    """`plain` is the sheet marked by the right rule, and `own` by the student's rule or givens.

    Both allow for the sheet's own precision and conventions. Each of the `habits` runs through
    the sheet, but is charged once.
    """

    plain: Path
    own: Path
    misconceptions: Sequence[Mistake] = ()
    habits: list[Mistake] = field(default_factory=list)
    slips: Sequence[Mistake] = ()
    miscopies: Sequence[Miscopy] = ()

    @property
    def mistakes(self) -> list[Mistake]:
        slips = sorted([*self.habits, *self.slips], key=lambda each: each.faults[0].line.index)
        return [*self.misconceptions, *slips]

    @property
    def shown(self) -> Path:
        """The verdicts to show. Where only one value has too few digits, it is shown as wrong."""
        lone = {each.at[0]: each.faults[0] for each in self.habits if len(each.faults) == 1}
        if not lone:
            return self.plain
        judgements = [lone.get(each.line.id, each) for each in self.plain.judgements]
        return Path(self.plain.following, judgements)


def diagnose(reference: Reference, sheet: Sheet) -> Diagnosis:
    task = reference.task(sheet)
    miscopied = miscopies(task) if sheet.givens else ()
    as_asked = best_path(reference, task)
    if not as_asked.faults:
        return Diagnosis(as_asked, as_asked, miscopies=miscopied)
    found = _by_precision(reference, as_asked, miscopied)
    found.miscopies = miscopied
    told = {fault for each in found.mistakes for fault in each.faults}
    if found.own is not found.plain:
        told.update(explained_by(found.own, found.plain))
    if faults := [fault for fault in found.plain.faults if fault not in told]:
        slips = Slips(reference, found.plain, miscopied)
        found.slips = slips.behind(faults, seek_causes=not found.own.is_mostly_wrong)
    return found


def _by_precision(reference: Reference, as_asked: Path, miscopied: Sequence[Miscopy]) -> Diagnosis:
    """Rounding is allowed for first, so that no wrong rule is blamed for what it explains.

    But a value with one or two digits often looks rounded by luck. If the sheet has no better sign
    of rounding, a cause that explains every value exactly is believed instead.
    """
    if not may_have_too_few_digits(as_asked):
        return _by_method(reference, as_asked, miscopied)
    exactly = cache(lambda: _by_method(reference, as_asked, miscopied))
    if not shows_its_rounding(as_asked) and not exactly().own.faults:
        return exactly()
    if (coarser := at_own_precision(as_asked)) is None:
        return exactly()
    found = _by_method(reference, best_path(reference, reference.afresh(coarser)), miscopied)
    strict = as_asked
    if found.own.rules or found.habits:
        task = as_asked.judge.task._replace(sheet=found.own.judge.task.sheet)
        strict = best_path(reference, reference.afresh(task), found.own.rules)
    short = [each for each in explained_by(found.own, strict) if each.written is not None]
    left = len(found.own.faults)
    # Among other wrong values, a few may look rounded by luck too.
    is_doubtful = 0 < len(short) <= left and not found.misconceptions
    is_noise = as_asked.is_mostly_wrong and len(short) < left
    if is_doubtful and (is_noise or len(exactly().own.faults) < left):
        return exactly()
    if short:
        found.habits.append(slip(COARSE, short))
    return found


def _by_method(reference: Reference, plain: Path, miscopied: Sequence[Miscopy]) -> Diagnosis:
    """Looks for one cause of many faults: a given, a wrong rule, a decision or a convention."""
    found = _by_givens(reference, plain, miscopied) or _by_rules(reference, plain)
    if len(plain.faults) > 1 and not found.habits:
        # One wrong decision is a simpler story than a wrong rule that fits as well.
        decided = with_hidden_decision(reference, plain)
        if decided and len(decided.faults) <= len(found.own.faults) + 1:
            return Diagnosis(decided, decided)
    if len(plain.faults) > 1 and (convention := other_convention(reference, plain)):
        path, habit = convention
        if len(path.faults) < len(found.own.faults):
            return Diagnosis(path, path, habits=[habit])
        if len(path.faults) == len(found.own.faults) and len(found.misconceptions) == 1:
            # The model has a name for this convention.
            return Diagnosis(plain, path, habits=list(found.misconceptions))
    return found


def _by_givens(reference: Reference, plain: Path, miscopied: Sequence[Miscopy]) -> Diagnosis | None:
    rule = as_rule(reference.exercise, miscopied[0]) if len(miscopied) == 1 else None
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
        explanations = [each for each in search.best() if _is_believable(reference, each)]
        if explanations:
            return Diagnosis(plain, explanations[0].path, _misconceptions(search, explanations))
    return Diagnosis(plain, plain)


def _is_believable(reference: Reference, explanation: Explanation) -> bool:
    """Some rule always fits a few invented numbers by luck, and many rules fit zeros or copies.

    So the sheet must be sound under the rule, and faultless if it has only zeros and copies. The
    rule must also meet real calculation: in the steps that it explains, or in the values that it
    changes.
    """
    path = explanation.path
    credit = Credit(reference, path)
    if credit.is_mostly_wrong() or credit.lacks_calculation(from_the_givens=False):
        return False
    if path.faults and not shows_new_numbers(path):
        return False
    derived = [rule for rule in path.rules if rule.derived_for]
    if not all(_leaves_work(rule, path) or _is_carried_on(reference, path) for rule in derived):
        return False
    explained = {fault.line.id for fault in explanation.explained}
    steps = {fault.line.place for fault in explanation.explained}
    return any(
        each.line.id in explained and each not in credit.without_working
        if each.line.cell.kind.sort is Sort.DECISION
        else (each.line.place in steps or not reference.has_value_of(each))
        and bool(each.written)
        and took_calculation(each)
        for each in path.judgements
        if each.verdict in ACCEPTED and each not in credit.trivial
    )


def _leaves_work(rule: WrongRule, path: Path) -> bool:
    """Whether a derived rule's numbers take calculation, and differ from step to step.

    These rules are many, so one of them nearly always turns a formula into a constant or a copy.
    """
    has_steps = path.judge.task.exercise.form.has_steps
    numbers = list(filter(is_a_written_number, path.judgements))
    columns: dict[object, set[object]] = defaultdict(set)
    varied: set[Kind] = set()
    times = Counter(each.line.cell for each in numbers)
    for each in filter(took_calculation, numbers):
        line = each.line
        values = columns[line.cell if has_steps and times[line.cell] > 1 else line.cell.kind]
        values.add(each.written)
        varied |= {line.cell.kind} if len(values) > 1 else set()
    changed = rule.derived_for & {each.line.cell.kind for each in numbers}
    return changed <= varied if changed else bool(varied or not numbers)


def _is_carried_on(reference: Reference, path: Path) -> bool:
    """Whether the sheet goes on, without a fault, to new numbers that are not the key's."""
    if path.faults:
        return False
    fillers = Fillers(path)
    numbers = filter(is_a_written_number, path.judgements)
    own = (each for each in numbers if not reference.has_value_of(each) and each not in fillers)
    return len({each.written for each in own if took_calculation(each)}) > 1


def _misconceptions(search: Search, explanations: Sequence[Explanation]) -> list[Mistake]:
    """One mistake for each code. Those that are not in every explanation are rivals.

    Derived rules often say the same in other words, so such a rival is only mentioned.
    """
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
        if not rule.derived_for or each is explanations[0]
    ]

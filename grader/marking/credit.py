"""Which of a sheet's due values earn credit, skill by skill."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from grader.engine.events import Line, Sort
from grader.engine.expressions import Product, Quotient, terms_of
from grader.marking.mistakes import Mistake
from grader.marking.paths import Path
from grader.marking.readings import Reading
from grader.marking.reference import Reference
from grader.marking.verdicts import ACCEPTED, Judgement, Verdict


class Loss(Enum):
    """Why a due value earns nothing."""

    WRONG = auto()
    MISSING = auto()
    UNREADABLE = auto()
    HABIT = auto()  # the one value charged for a slip that runs through the sheet
    ZEROS = auto()  # a mistake reduced the calculation to zeros, or to dividing by 1
    BASELESS = auto()  # a decision, where most of the numbers behind such decisions are wrong


_LOSSES = {
    Verdict.WRONG: Loss.WRONG,
    Verdict.MISSING: Loss.MISSING,
    Verdict.UNREADABLE: Loss.UNREADABLE,
}


@dataclass(slots=True)
class Tally:
    earned: list[Judgement] = field(default_factory=list)
    lost: list[tuple[Loss, Judgement]] = field(default_factory=list)

    @property
    def due(self) -> int:
        return len(self.earned) + len(self.lost)


def tallies(
    reference: Reference, path: Path, excused: Container[str], habits: Sequence[Mistake]
) -> Mapping[str, Tally]:
    """`excused` values count as accepted. Each of the `habits` costs one value."""
    found = {skill: Tally() for skill in reference.due}
    zeros = _reduced_to_zeros(reference, path) if path.faults else set()
    baseless = _baseless_kinds(path, zeros) if len(path.faults) + len(zeros) > 1 else set()
    for judgement in path.judgements:
        verdict, kind = judgement.verdict, judgement.line.cell.kind
        if verdict is None or not judgement.scored or kind.skill is None:
            continue
        loss = None if judgement.line.id in excused else _LOSSES.get(verdict)
        if loss is None and judgement.copy:
            continue
        if loss is None and judgement in zeros:
            loss = Loss.ZEROS
        elif loss is None and kind.name in baseless:
            loss = Loss.BASELESS
        tally = found.get(kind.skill) or found.setdefault(kind.skill, Tally())
        if loss:
            tally.lost.append((loss, judgement))
        else:
            tally.earned.append(judgement)
    for habit in habits:
        _charge_one_value(found, habit.faults[0])
    for judgement in _unasked_with_effect(reference, path):
        largest = max(found.values(), key=lambda tally: tally.due)
        found.get(judgement.line.cell.kind.skill or "", largest).lost.append(
            (Loss.WRONG, judgement)
        )
    return found


def _charge_one_value(found: Mapping[str, Tally], first: Judgement) -> None:
    """Take the credit of the earning value nearest to where the habit first shows."""
    earning = [(tally, each) for tally in found.values() for each in tally.earned]
    if earning:
        tally, nearest = min(earning, key=lambda pair: abs(pair[1].line.index - first.line.index))
        tally.earned.remove(nearest)
        tally.lost.append((Loss.HABIT, nearest))


def is_trivial(calculation: Reading) -> bool:
    """Whether zeros, or a divisor of 1, leave nothing to work out."""
    expr = calculation.expr
    if expr is None or not expr.parts:
        return True
    values = calculation.values
    if (
        type(expr) is Quotient
        and type(expr.parts[1]) is Line
        and expr.parts[1].evaluate(values) == 1
    ):
        return True
    terms = terms_of(expr)
    if products := [term for term in terms if type(term) is Product]:
        return not any(product.evaluate(values) for product in products)
    if calculation.line.replaces is None and values and not any(values.values()):
        return True
    return not any(term.evaluate(values) for term in terms)


def _has_lost_an_operand(calculation: Reading) -> bool:
    idle = (0, 1) if type(calculation.expr) is Quotient else (0,)
    return any(each.tainted and each.value in idle for each in calculation.operands)


def _reduced_to_zeros(reference: Reference, path: Path) -> set[Judgement]:
    key = reference.exercise.key.by_id
    return {
        judgement
        for judgement in path.judgements
        if judgement.expected.tainted
        and judgement.verdict in ACCEPTED
        and not judgement.copy
        and judgement.line.cell.kind.is_number
        and _has_lost_an_operand(judgement.expected)
        and is_trivial(judgement.expected)
        and not (
            (known := key.get(judgement.line.id))
            and known.line.expr.parts
            and is_trivial(reference.judgements[known.line.index].expected)
        )
    }


def _baseless_kinds(path: Path, zeros: Container[Judgement]) -> set[str]:
    judgements = path.judge.judgements
    # A threshold that many decisions share is still one number.
    grounds = {
        (decision.line.cell.kind.name, judgements[source.index])
        for decision in judgements
        if decision.line.cell.kind.sort is Sort.DECISION
        for source in decision.line.inputs
    }
    sound: Counter[str] = Counter()
    unsound: Counter[str] = Counter()
    for name, number in grounds:
        if number.scored and number.written is not None and number.line.cell.kind.is_number:
            failed = number.verdict is Verdict.WRONG or number in zeros
            (unsound if failed else sound)[name] += 1
    return {name for name, count in unsound.items() if count > max(1, sound[name])}


def _unasked_with_effect(reference: Reference, path: Path) -> Iterable[Judgement]:
    """Wrong values that were not asked for, but that changed what was."""
    unasked = [wrong for wrong in path.judge.wrong if not wrong.asked and path.was_carried(wrong)]
    if not unasked:
        return ()
    key = reference.exercise.key.by_id
    changed = [
        j.line.index for j in path.judgements if j.scored and j.verdict is Verdict.FOLLOW_THROUGH
    ]
    if any(event.asked and id not in path.by_id for id, event in key.items()):
        changed.append(len(path.judgements))
    return [wrong for wrong in unasked if changed and wrong.line.index < max(changed)]

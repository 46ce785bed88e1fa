"""Values that a mistake, and not the exercise, reduced to a zero, a constant or a copy.

Whether a line takes work is found from its own formula: its numbers are nudged, each by another
amount. A result that is still zero, or still one of those numbers, took none.
"""

from collections.abc import Set
from enum import IntEnum
from functools import lru_cache

from grader.engine.events import Line, Sort
from grader.engine.expressions import Expr, Extreme, Given, Value
from grader.engine.numbers import Number, UndefinedError
from grader.marking.paths import Path
from grader.marking.readings import Reading
from grader.marking.reference import Reference
from grader.marking.verdicts import ACCEPTED, Judgement, Verdict


class Effort(IntEnum):
    """How much a line leaves to do."""

    CONSTANT = 0
    COPY = 1
    CALCULATION = 2


@lru_cache(maxsize=2)  # naming a wrong rule and scoring under it both ask
def made_trivial(reference: Reference, path: Path) -> Set[Judgement]:
    """The accepted values that differ from the key's, and took less work than the key's.

    The cause is the formula of a wrong rule, or a 0 or a 1 that a mistake put into the work.
    """
    found: set[Judgement] = set()
    judged, wrong = path.judge.judgements, path.judge.wrong
    if not (wrong or path.rules):
        return found
    causes: dict[int, Value] = {}  # each such 0 or 1, by the index of its line
    steps_with_a_mistake = {fault.line.place for fault in wrong}
    for judgement in judged[0 if path.rules else wrong[0].line.index :]:
        line, worked = judgement.line, judgement.expected
        is_beside_a_mistake = line.place in steps_with_a_mistake
        if not (causes or path.rules or is_beside_a_mistake):
            if line.index > wrong[-1].line.index:
                break
            continue
        used = {
            each.line.index
            for each in (worked.operands if causes else ())
            if causes.get(each.line.index) == each.value
        }
        if judgement.verdict in ACCEPTED or (judgement.copy and judgement.verdict is None):
            if line.cell.kind.sort is Sort.DECISION:
                grounds = [judged[source.index] in found for source in line.inputs]
                if grounds and all(grounds) and not reference.has_value_of(judgement):
                    found.add(judgement)
            elif (used or path.rules) and _takes_less_than_the_key(reference, judgement, used):
                found.add(judgement)
        if line.cell.kind.is_number and judgement.value in (0, 1):
            is_passed_on = judgement in found or (judgement.copy and bool(used))
            if is_passed_on or (is_beside_a_mistake and _comes_straight_from_a_mistake(judgement)):
                causes[line.index] = judgement.value
    return found


def _comes_straight_from_a_mistake(judgement: Judgement) -> bool:
    """It is wrong, or a zero that follows within the same step, as the output of a ReLU may.

    A zero that an update or a later step arrives at is calculated, and the student's luck.
    """
    follows = judgement.expected.tainted and judgement.line.replaces is None
    return judgement.verdict is Verdict.WRONG or (follows and not judgement.value)


@lru_cache(maxsize=256)  # most sheets share the key's own judgements
def took_calculation(judgement: Judgement) -> bool:
    """Whether a number or an equation is more than a zero, a constant or a copy."""
    worked = judgement.expected
    if not judgement.line.cell.kind.is_number:
        return judgement.line.cell.kind.sort is Sort.EQUATION
    return _effort(worked, _zeros_in(worked)) is Effort.CALCULATION


def _takes_less_than_the_key(reference: Reference, judgement: Judgement, fixed: Set[int]) -> bool:
    line, worked = judgement.line, judgement.expected
    if worked.expr is None or not line.cell.kind.is_number or line.expr is line.replaces:
        return False  # such as a weight for which the student's own branch has no update
    key = reference.judgement_at(line.id)
    if key is None or key.copy or reference.has_value_of(judgement):
        return False
    if not fixed and worked.value:  # the nudging is slow, and a new number is no copy
        values, alike = worked.values, (worked.value, -worked.value)
        if not any(
            node.evaluate(values) in alike for node in worked.expr.nodes() if not node.parts
        ):
            return False
    effort = _effort(worked, fixed)
    return effort < Effort.CALCULATION and effort < _effort(key.expected, _zeros_in(key.expected))


def _effort(worked: Reading, fixed: Set[int]) -> Effort:
    """Nudges all but the given zeros, and the earlier lines whose indices are `fixed`.

    Selecting is calculation, and so is counting, which shows as arithmetic on bare constants. So
    is a copy of a value that the student had to work out without writing it down.
    """
    expr, values = worked.expr, worked.values
    if expr is None:
        return Effort.COPY
    named = [node for node in dict.fromkeys(expr.nodes()) if _is_named(node)]
    live = [
        node
        for node in named
        if (node.index not in fixed if type(node) is Line else node.evaluate(values))
    ]
    nudged = {
        node: _nudged(node.evaluate(values), position)
        for position, node in enumerate(live)
        if type(node) is not Line or node.cell.kind.is_number
    }
    try:
        result = expr.replacing({node: Given(n) for node, n in nudged.items()}).evaluate(values)
    except UndefinedError:
        return Effort.CALCULATION
    if not named:
        return Effort.CALCULATION if expr.parts else Effort.CONSTANT
    if _selects(expr, set(live)):
        return Effort.CALCULATION
    if not result and len(live) == len(named):
        return Effort.COPY  # the zero was selected, as by a ReLU
    if not result or (not live and (result == 1 or not any(values.values()))):
        return Effort.CONSTANT
    copied = [node for node, number in nudged.items() if abs(number) == abs(result)]
    unwritten = (each for each in worked.operands if each.expr is not None and each.expr.parts)
    worked_out = {each.line.index for each in unwritten}
    is_a_copy = any(type(node) is not Line or node.index not in worked_out for node in copied)
    return Effort.COPY if is_a_copy else Effort.CALCULATION


def _selects(expr: Expr, live: Set[Expr]) -> bool:
    """Whether it is the least or the greatest of several numbers. A ReLU has only one."""
    parts = expr.parts if type(expr) is Extreme else ()
    return sum(any(node in live for node in part.nodes()) for part in parts) > 1


def _nudged(value: Number, position: int) -> Number:
    step = Number(1, 1009 + 4 * position * position)
    return value * (1 + step) if value else step


def _zeros_in(worked: Reading) -> Set[int]:
    return {each.line.index for each in worked.operands if not each.value}


def _is_named(node: Expr) -> bool:
    """An earlier value or a given, as opposed to a constant of the formula."""
    return type(node) is Line or (type(node) is Given and node.symbol is not None)

"""Another convention than the exercise's, which changes one column and none of the results.

An example is the error e = s − d with the update w − η·e·x, where the exercise has e = d − s.
"""

from collections import defaultdict
from collections.abc import Callable, Set
from dataclasses import replace
from functools import partial
from typing import Any

from grader.engine.numbers import ONE, Number
from grader.engine.precision import Precision
from grader.engine.prose import Text
from grader.marking.causes import OTHER_CONVENTION, Cause
from grader.marking.fillers import Fillers, is_a_written_number
from grader.marking.misconceptions import explained_by
from grader.marking.mistakes import Mistake, slip
from grader.marking.paths import Path, best_path
from grader.marking.reference import Reference
from grader.marking.verdicts import ACCEPTED, Judgement

# The other sign, and a factor of 2 that one textbook has in a loss or a gradient and another not.
FACTORS = (-ONE, Number(2), Number(1, 2), Number(-2), Number(-1, 2))


def other_convention(reference: Reference, plain: Path) -> tuple[Path, Mistake] | None:
    """The sheet marked with such columns converted, if that leaves fewer faults than it mends."""
    fillers = Fillers(plain)
    wrong = list(filter(is_a_written_number, plain.judge.wrong))
    for factor in FACTORS:
        is_scaled = partial(_is_scaled, reference, plain.judge.task.precision, factor)
        if sum(map(is_scaled, wrong)) < 2 or not (scaled := _scaled_columns(plain, is_scaled)):
            continue
        task = plain.judge.task
        answers, precisions = dict(task.sheet.answers), dict(task.own_precisions)
        for id in scaled & answers.keys():
            value = answers[id].value
            assert isinstance(value, Number)
            answers[id] = answers[id]._replace(value=value / factor, working=None)
            if abs(factor) < 1:  # doubling a value doubles its rounding error too
                precisions[id] = precisions.get(id, task.precision).one_digit_shorter()
        task = task._replace(sheet=replace(task.sheet, answers=answers), own_precisions=precisions)
        path = best_path(reference, reference.afresh(task))
        if not _results_stay_right(path, scaled):
            continue
        mended = explained_by(path, plain)
        calculated = [each for each in mended if each.written and each not in fillers]
        if len(calculated) > 1 and len(path.faults) < min(len(mended), len(plain.faults) - 1):
            return path, slip(Cause(OTHER_CONVENTION, _described(mended[0], factor)), mended)
    return None


def _results_stay_right(converted: Path, scaled: Set[str]) -> bool:
    """Whether the factor cancels: each scaled column leads to a right value that is not scaled.

    A decision is such a value only if all that is scaled is one kind of score, such as the
    discriminants. A weight, a distance or a probability is a result itself.
    """
    judged = converted.judge.judgements
    lines = [each.line for each in judged if each.line.id in scaled]
    may_only_decide = len({line.cell.kind for line in lines}) == 1 and all(
        line.replaces is None and line.cell.kind.least is None for line in lines
    )
    leading: set[int] = set()  # the indices of the lines from which a right result follows
    cancelled: set[str] = set()
    for judgement in reversed(judged):
        line, kind = judgement.line, judgement.line.cell.kind
        is_a_result = judgement.verdict in ACCEPTED and line.id not in scaled
        is_telling = bool(judgement.written) if kind.is_number else may_only_decide
        if line.index in leading or (is_a_result and is_telling):
            leading.update(source.index for source in line.inputs)
        if line.index in leading or kind.is_a_loss:
            cancelled.add(line.cell.name)
    return all(line.cell.name in cancelled for line in lines)


def _is_scaled(
    reference: Reference, precision: Precision, factor: Number, judgement: Judgement
) -> bool:
    """Whether it is this multiple of the key's value, or of what the student's own work gives."""
    key = reference.judgement_at(judgement.line.id)
    written: Any = judgement.written
    due: list[Any] = [judgement.expected.value, *([key.value] if key else [])]
    return not precision.close(written, due[-1]) and any(
        precision.close(written, factor * each) or precision.close(written / factor, each)
        for each in due
    )


def _scaled_columns(path: Path, is_scaled: Callable[[Judgement], bool]) -> set[str]:
    """The ids of the numbers in each column of which more than two thirds are scaled."""
    columns = defaultdict(list)
    for judgement in filter(is_a_written_number, path.judgements):
        columns[judgement.line.cell.name].append(judgement)
    found: set[str] = set()
    for column in columns.values():
        telling = [each for each in column if each.written and not each.copy]
        if 3 * sum(map(is_scaled, telling)) > 2 * len(telling):
            found.update(each.line.id for each in column)
    return found


def _described(example: Judgement, factor: Number) -> Text:
    name = example.line.cell.kind.caption
    if factor == -1:
        return Text("the sign of “{name}” is the opposite of this exercise's", name=name)
    return Text("“{name}” is {factor} times this exercise's", name=name, factor=factor)

"""Numbers that fill a box without calculating: zeros, and copies of a number that stands near."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.engine.answers import Sheet
from grader.engine.events import Line
from grader.engine.expressions import Given
from grader.engine.forms import split_id
from grader.engine.numbers import Number
from grader.marking.credit import Credit
from grader.marking.paths import Path
from grader.marking.reference import Reference
from grader.marking.trivial import took_calculation
from grader.marking.verdicts import ACCEPTED, Judgement, Verdict

MANY_DIGITS = 100  # a denominator from which two values are hardly ever equal by chance


class Fillers:
    """Tells which of a sheet's written numbers are zeros or copies. A right one may be, too."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._judged = path.judge.judgements

    def __contains__(self, judgement: Judgement) -> bool:
        written = judgement.written
        if not written or judgement.kept_old:
            return True
        task = self._path.judge.task
        near = (
            *self._in_its_step(judgement),
            *(each.value for each in self._above(judgement.line)),
        )
        if written in near:
            return True
        numbers = () if task.whole_numbers else (n for n in near if isinstance(n, Number))
        return any(written == task.precision.round(number) for number in numbers)

    def repeats_a_calculation(self, judgement: Judgement) -> bool:
        """Whether it is a value from higher in its column, and that is no coincidence.

        It is none if the operands are the same too, or if the value has many digits.
        """
        line, value = judgement.line, judgement.value
        operands = [each.value for each in judgement.expected.operands]
        has_many_digits = isinstance(value, Number) and value.denominator >= MANY_DIGITS
        return any(
            has_many_digits or [operand.value for operand in each.expected.operands] == operands
            for each in self._above(line)
            if each.value == value and (operands or each.line.place[1:] == line.place[1:])
        )

    def _in_its_step(self, judgement: Judgement) -> Sequence[object]:
        """Its operands, the givens of its formula and its row, and the number before it."""
        line, judged = judgement.line, self._judged
        block = self._path.judge.task.exercise.form.block_of(line.place, line.cell.name)
        givens = (*line.expr.nodes(), *(block.givens_at(line.place) if block else ()))
        before = next(filter(is_a_written_number, self._before(line)), None)
        return [
            *(node.value for node in givens if type(node) is Given),
            *(judged[source.index].value for source in line.operands),
            before and before.written,
        ]

    def _above(self, line: Line) -> Sequence[Judgement]:
        """In its column: the value above, the last one written, the first, and a round earlier."""
        column = (each for each in self._before(line) if each.line.cell is line.cell)
        above = written = next(column, None)
        while written and written.written is None:
            written = next(column, None)
        head, _, rest = line.id.partition(".")
        earlier = self._path.by_id.get(f"{int(head) - 1}.{rest}") if head.isdecimal() else None
        first = next(each for each in self._judged if each.line.cell is line.cell)
        found = (above, written, earlier, first)
        return [each for each in found if each and each.line is not line]

    def _before(self, line: Line) -> Iterator[Judgement]:
        return (self._judged[index] for index in reversed(range(line.index)))


def is_a_written_number(judgement: Judgement) -> bool:
    return judgement.written is not None and judgement.line.cell.kind.is_number


def shows_new_numbers(path: Path) -> bool:
    """Whether any accepted number is neither a zero nor a copy, nor repeated as a wrong one."""
    fillers = Fillers(path)
    numbers = filter(is_a_written_number, path.judge.judgements)
    wrong = {each.written for each in path.judge.wrong}
    right = (each for each in numbers if each.verdict in ACCEPTED and each.written not in wrong)
    return any(each not in fillers for each in right)


class Ending(NamedTuple):
    """The wrong value from which on a sheet has only zeros and copies.

    It `is_whole` if the accepted numbers before it are all zeros and copies too.
    """

    start: Judgement
    wrong: int
    is_whole: bool
    sheet: Sheet  # as it would be with those boxes empty


def end_of_calculation(credit: Credit) -> Ending | None:
    """Where the student stopped calculating and only filled the boxes, if they did."""
    reference, path = credit.reference, credit.path
    fillers = Fillers(path)
    last = next(filter(is_a_written_number, reversed(path.judge.wrong)), None)
    if last is None or last not in fillers:
        return None
    start, count = None, 0
    wrong: list[Judgement] = []
    calculated: list[Judgement] = []
    for judgement in reversed(path.judge.judgements):
        # The key's own value proves nothing where it does not follow from the work.
        is_number = is_a_written_number(judgement) and not judgement.only_equals_key
        if judgement.verdict is Verdict.WRONG and judgement.line.id not in credit.excused:
            if is_number and count < 2 and judgement not in fillers:
                break
            wrong.append(judgement)
            if any(map(is_a_written_number, wrong)) and _are_no_coincidence(wrong, calculated):
                start, count = judgement, len(wrong)
        elif is_number and judgement not in fillers:
            break
        elif not is_number or judgement.copy or judgement in credit.trivial:
            continue
        elif judgement.verdict is Verdict.CORRECT and not reference.has_value_of(judgement):
            # Only the widest rounding lets it pass, and beside several others it is a filler too.
            start = judgement if 1 < count == len(wrong) else start
        elif judgement.written and not fillers.repeats_a_calculation(judgement):
            calculated.append(judgement)
    if start is None:
        return None
    return Ending(start, count, not shows_new_numbers(path), _ended_at(reference, path, start))


def _are_no_coincidence(wrong: Sequence[Judgement], calculated: Sequence[Judgement]) -> bool:
    """Small numbers often repeat by chance, so a copy may be a slip or a rightly calculated value.

    One wrong value is a slip if any calculation comes after it. Several are slips if they are
    fewer than the values that rightly follow from them.
    """
    if len(wrong) == 1 and any(map(took_calculation, calculated)):
        return False
    repeated = {each.written for each in wrong}
    following = (each for each in calculated if each.verdict is Verdict.FOLLOW_THROUGH)
    return len(wrong) >= sum(each.written not in repeated for each in following)


def _ended_at(reference: Reference, path: Path, start: Judgement) -> Sheet:
    """The sheet without what it has from `start` on, apart from the values that are the key's."""
    sheet = path.judge.task.sheet
    dropped = {
        each.line.id
        for each in path.judge.judgements[start.line.index :]
        if not reference.has_value_of(each)
    }
    answers = {id: answer for id, answer in sheet.answers.items() if id not in dropped}
    return replace(sheet, answers=answers, places={split_id(id)[0] for id in answers})

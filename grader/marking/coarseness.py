"""The precision that a sheet keeps, where it has fewer digits than the exercise asks for."""

from collections.abc import Iterator, Sequence

from grader.engine.answers import Answer
from grader.engine.events import Sort
from grader.engine.numbers import ONE, TEN, Number, decimal_places, magnitude
from grader.engine.precision import Coarsest, Precision
from grader.marking.fillers import Fillers
from grader.marking.paths import Path
from grader.marking.task import Task
from grader.marking.verdicts import Judgement

# Nobody rounds further than this, so a shorter number has only dropped its final zeros.
FEWEST_DECIMALS, FEWEST_SIGNIFICANT = 1, 2
# A number with this many decimals, or significant digits, shows how its line was rounded.
TELLING_DECIMALS, TELLING_SIGNIFICANT = 2, 3
# One value in ten may show more digits than the rest, as a slip or a moment's care would.
LONGER_ONE_IN = 10
NEAR_MISS = 10  # units of the last place that is asked


def at_own_precision(path: Path) -> Task | None:
    """The task with the sheet's usual precision, and with each value's own where that is coarser.

    None if no wrong value can be put down to missing digits. Zeros and copies have no say, or
    else a weight that was never updated would pass as rounded.
    """
    task = path.judge.task
    if not any(
        _may_be_short(task, wrong) or _is_a_near_miss(task, wrong) for wrong in path.judge.wrong
    ):
        return None
    fillers = Fillers(path)
    shown: list[tuple[Number, int]] = []
    own: dict[str, Precision] = {}
    for judgement in path.judgements:
        answer = task.sheet.answers.get(judgement.line.id)
        if answer is None or judgement.line.cell.kind.sort not in (Sort.NUMBER, Sort.EQUATION):
            continue
        numbers = list(_numbers_in(answer))
        if not numbers or (judgement.line.cell.kind.is_number and judgement in fillers):
            continue
        places = max(places for _, places in numbers)
        if _is_rounded(task, judgement, numbers):
            shown += numbers
            if _tells_its_rounding(judgement, numbers):
                own[judgement.line.id] = Precision(places)
    if not shown:
        return None
    usual = Coarsest(task.precision, *_usual_precisions(shown))
    own = {id: Coarsest(usual, precision) for id, precision in own.items()}
    return task._replace(precision=usual, own_precisions=own)


def _may_be_short(task: Task, wrong: Judgement) -> bool:
    """Whether it, or a number that it comes from, is written with fewer digits than asked."""
    ids = (wrong.line.id, *(source.id for source in wrong.line.inputs))
    return any(
        TEN**-places > _asked_unit(task, value)
        for id in ids
        if (answer := task.sheet.answers.get(id))
        for value, places in _numbers_in(answer)
        if id == wrong.line.id or (value * TEN**places).denominator != 1
    )


def _is_a_near_miss(task: Task, wrong: Judgement) -> bool:
    """Significant digits on the way can spoil a small result, which then has decimals to spare."""
    written, right, precision = wrong.written, wrong.expected.value, task.precision
    if task.whole_numbers or not isinstance(written, Number):
        return False
    return abs(written - right) < NEAR_MISS * precision.unit(right) and any(
        places > precision.places(value)
        for answer in task.sheet.answers.values()
        for value, places in _numbers_in(answer)
    )


def _asked_unit(task: Task, value: Number) -> Number:
    return ONE if task.whole_numbers else task.precision.unit(value)


def _numbers_in(answer: Answer) -> Iterator[tuple[Number, int]]:
    """Each number with the last decimal place that it shows. A fraction is exact, and has none."""
    values = answer.value if isinstance(answer.value, tuple) else (answer.value,)
    for value in values:
        if isinstance(value, Number):
            places = decimal_places(value) if len(values) > 1 else answer.places
            if places is not None:
                yield value, places or _last_place_of_a_whole(value)


def _last_place_of_a_whole(value: Number) -> int:
    """The units, or the tens for 7300, whose last zero is beyond three significant digits."""
    digits = str(abs(int(value)))
    return -min(len(digits) - len(digits.rstrip("0")), max(0, len(digits) - TELLING_SIGNIFICANT))


def _is_rounded(task: Task, judgement: Judgement, numbers: Sequence[tuple[Number, int]]) -> bool:
    """A number that is exact and short by nature tells nothing about the student's habit."""
    value, places = numbers[0]
    return (
        judgement.written != judgement.expected.value
        or (value * TEN**places).denominator != 1
        or TEN**-places <= task.precision.unit(value)
    )


def _tells_its_rounding(judgement: Judgement, numbers: Sequence[tuple[Number, int]]) -> bool:
    """A shorter number, such as 0.5, counts only if it is the right value plainly rounded."""
    value, places = max(numbers, key=lambda number: number[1])
    if places >= TELLING_DECIMALS or _significant(value, places) >= TELLING_SIGNIFICANT:
        return True
    return len(numbers) == 1 and value in Precision(places).short_forms(judgement.expected.value)


def _usual_precisions(shown: Sequence[tuple[Number, int]]) -> Iterator[Precision]:
    """The most decimals that the sheet usually has, and the most significant digits."""
    usual = -1 - len(shown) // LONGER_ONE_IN
    decimals = sorted(places for _, places in shown)[usual]
    yield Precision(max(decimals, FEWEST_DECIMALS if len(shown) > 2 else TELLING_DECIMALS))
    digits = sorted(_significant(*number) for number in shown)[usual]
    fewest = FEWEST_SIGNIFICANT if len(shown) > 2 else TELLING_SIGNIFICANT
    yield Precision(max(digits, fewest), significant=True)


def _significant(value: Number, places: int) -> int:
    return places + 1 + magnitude(value)

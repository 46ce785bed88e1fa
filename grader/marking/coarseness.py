"""The precision that a sheet keeps, where it has fewer digits than the exercise asks for."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeAlias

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
NEAR_MISS = 10  # units of the last place, which rounding on the way may add up to

Shown: TypeAlias = tuple[Number, int]  # a number, and the last decimal place that it shows


def may_have_too_few_digits(path: Path) -> bool:
    """A quick test of whether missing digits could explain any wrong value."""
    task, wrong = path.judge.task, path.judge.wrong
    if task.whole_numbers and all(abs(n) < 10**TELLING_SIGNIFICANT for n in _written(wrong)):
        return False
    return any(_may_be_short(task, each) or _is_a_near_miss(task, each) for each in wrong)


def shows_its_rounding(path: Path) -> bool:
    """Whether a wrong value has too few digits, yet too many to be nearly right by luck."""
    task = path.judge.task
    answers = ((each, task.sheet.answers.get(each.line.id)) for each in path.judge.wrong)
    return any(
        _is_a_near_miss(task, wrong)
        or (
            any(_is_short(task, each) and _is_telling(each) for each in _numbers_in(answer))
            and _may_be_short(task, wrong)
        )
        for wrong, answer in answers
        if answer
    )


def at_own_precision(path: Path) -> Task | None:
    """The task with the sheet's usual precision, and with each value's own where that is coarser.

    None if the sheet keeps the precision that is asked. Zeros and copies are no sign of a habit,
    or else a weight that was never updated would pass as rounded.
    """
    task, wrong = path.judge.task, path.judge.wrong
    has_a_near_miss = any(_is_a_near_miss(task, each) for each in wrong)
    shown, places_by_id = _evidence(path)
    if not shown or (len(shown) == 1 and not _is_telling(shown[0])):
        return None  # a lone 1 or 0.5 is near the right value too often by luck
    usual = Coarsest(task.precision, *_usual_precisions(shown))
    numbers = [*(value for value, _ in shown), *_written(wrong)]
    is_a_habit = any(usual.unit(value) > _asked_unit(task, value) for value in numbers)
    precision = usual if is_a_habit or (has_a_near_miss and len(shown) > 2) else task.precision
    own = {id: Coarsest(precision, Precision(places)) for id, places in places_by_id.items()}
    if precision is task.precision and not own:
        return None
    return task._replace(precision=precision, own_precisions=own)


def _written(judgements: Sequence[Judgement]) -> Iterator[Number]:
    return (each.written for each in judgements if isinstance(each.written, Number))


def _evidence(path: Path) -> tuple[list[Shown], dict[str, int]]:
    """The numbers that show the sheet's habit, and the decimals of each line that has too few."""
    task, fillers = path.judge.task, Fillers(path)
    shown: list[Shown] = []
    places_by_id: dict[str, int] = {}
    doubtful: dict[str, int] = {}
    for judgement in path.judgements:
        id = judgement.line.id
        answer = task.sheet.answers.get(id)
        if answer is None or judgement.line.cell.kind.sort not in (Sort.NUMBER, Sort.EQUATION):
            continue
        typed = list(_numbers_in(answer))
        numbers = [_with_dropped_zero(judgement, n, is_whole=task.whole_numbers) for n in typed]
        if not any(_is_short(task, each) for each in numbers):
            # 7.8 for 7.803 may have lost a zero or a digit, and shows neither habit.
            shown += numbers if not any(_is_short(task, each) for each in typed) else ()
        elif _only_fills(judgement, numbers[0], fillers):
            least = (
                FEWEST_DECIMALS if _is_a_rounded_copy(judgement, numbers[0]) else TELLING_DECIMALS
            )
            doubtful[id] = max(numbers[0][1], least)
        elif _is_rounded(task, judgement, numbers[0]):
            telling = [each for each in numbers if _is_telling(each)]
            if telling or _is_plainly_rounded(judgement, numbers[0]):
                shown += numbers
                places_by_id[id] = min(places for _, places in telling or numbers)
    # A zero or a copy may be as short as some calculated value of the sheet is.
    fewest = min(places_by_id.values(), default=None)
    if fewest is not None:
        places_by_id |= {id: max(places, fewest) for id, places in doubtful.items()}
    return shown, places_by_id


def _with_dropped_zero(judgement: Judgement, number: Shown, *, is_whole: bool) -> Shown:
    """0.4 for 0.403 is 0.40, and so as telling as any other number with two decimals.

    And 2 is 2.0, since nobody rounds 1.7 to one digit where decimals are asked.
    """
    if not number[1] and abs(number[0]) < TEN and not is_whole:
        number = number[0], FEWEST_DECIMALS
    longer = number[0], TELLING_DECIMALS
    has_dropped_one = 0 < number[1] < TELLING_DECIMALS and _is_plainly_rounded(judgement, longer)
    return longer if has_dropped_one else number


def _only_fills(judgement: Judgement, number: Shown, fillers: Fillers) -> bool:
    """A copy counts as rounded if it is just what rounding gives. A zero or an old value never."""
    if not judgement.line.cell.kind.is_number or judgement not in fillers:
        return False
    return not (_is_telling(number) and _is_a_rounded_copy(judgement, number))


def _is_a_rounded_copy(judgement: Judgement, number: Shown) -> bool:
    return bool(number[0]) and not judgement.kept_old and _is_plainly_rounded(judgement, number)


def _may_be_short(task: Task, wrong: Judgement) -> bool:
    """Whether it is about right to the few digits that it has, or comes from a shortened link."""
    answers, right = task.sheet.answers, wrong.expected.value
    if answer := answers.get(wrong.line.id):
        for value, places in filter(partial(_is_short, task), _numbers_in(answer)):
            reach = TEN**-places * (NEAR_MISS if places >= TELLING_DECIMALS else 2)
            if not isinstance(right, Number) or abs(value - right) < reach:
                return True
    sources = filter(None, (answers.get(source.id) for source in wrong.line.inputs))
    return any(_has_a_longer_link(each) for source in sources for each in _numbers_in(source))


def _is_a_near_miss(task: Task, wrong: Judgement) -> bool:
    """A product with too few digits can spoil a sum that shows all the digits that are asked."""
    written, worked, precision = wrong.written, wrong.expected, task.precision
    if task.whole_numbers or worked.expr is None or not wrong.line.cell.kind.is_number:
        return False
    unit = precision.unit(worked.value)
    if abs(written - worked.value) >= NEAR_MISS * unit:
        return False
    values, three_digits = worked.values, Precision(TELLING_SIGNIFICANT, significant=True)
    on_the_way = (node.evaluate(values) for node in worked.expr.nodes() if node.parts)
    return precision.significant or any(three_digits.unit(each) > unit for each in on_the_way)


def _is_short(task: Task, number: Shown) -> bool:
    value, places = number
    return TEN**-places > _asked_unit(task, value)


def _has_a_longer_link(number: Shown) -> bool:
    """As in 1/3 ≈ 0.33, where the value has more digits than its last link shows."""
    value, places = number
    return (value * TEN**places).denominator != 1


def _asked_unit(task: Task, value: Number) -> Number:
    return ONE if task.whole_numbers else task.precision.unit(value)


def _numbers_in(answer: Answer) -> Iterator[Shown]:
    """Each number with the last decimal place that it shows. A fraction is exact, and has none."""
    values = answer.value if isinstance(answer.value, tuple) else (answer.value,)
    for value in values:
        if isinstance(value, Number):
            places = decimal_places(value) if len(values) > 1 else answer.places
            if places is not None:
                # A program writes 108 as 108.0.
                is_whole = not places or (
                    places == 1 and value.denominator == 1 and abs(value) > 99
                )
                yield value, _last_place_of_a_whole(value) if is_whole else places


def _last_place_of_a_whole(value: Number) -> int:
    """The units, or the tens for 7300, whose last zero is beyond three significant digits."""
    digits = str(abs(int(value)))
    return -min(len(digits) - len(digits.rstrip("0")), max(0, len(digits) - TELLING_SIGNIFICANT))


def _is_rounded(task: Task, judgement: Judgement, number: Shown) -> bool:
    """A number that is exact and short by nature tells nothing about the student's habit."""
    is_exact = task.precision.agrees(judgement.written, judgement.expected.value)
    return not is_exact or _has_a_longer_link(number)


def _is_telling(number: Shown) -> bool:
    return number[1] >= TELLING_DECIMALS or _significant(*number) >= TELLING_SIGNIFICANT


def _is_plainly_rounded(judgement: Judgement, number: Shown) -> bool:
    value, places = number
    right = judgement.expected.value
    return isinstance(right, Number) and value in Precision(places).short_forms(right)


def _usual_precisions(shown: Sequence[Shown]) -> Iterator[Precision]:
    """The most decimals that the sheet usually has, and the most significant digits."""
    usual = -1 - len(shown) // LONGER_ONE_IN
    decimals = sorted(places for _, places in shown)[usual]
    yield Precision(max(decimals, FEWEST_DECIMALS if len(shown) > 2 else TELLING_DECIMALS))
    digits = sorted(_significant(*number) for number in shown)[usual]
    fewest = FEWEST_SIGNIFICANT if len(shown) > 2 else TELLING_SIGNIFICANT
    yield Precision(max(digits, fewest), significant=True)


def _significant(value: Number, places: int) -> int:
    return places + 1 + magnitude(value)

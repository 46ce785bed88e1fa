"""Simulated students of any model who avoid calculating, or who keep other digits than asked.

Each trial takes an exercise and a random generator. It returns what went wrong, or None, and
raises NotShownError if the exercise cannot show it. Nothing here knows a model.
"""

from dataclasses import dataclass
from functools import partial

import grader
from grader.engine.events import Sort, spelled
from grader.engine.expressions import Given
from grader.engine.forms import is_hidden
from grader.engine.numbers import Number, UndefinedError
from grader.engine.precision import Precision
from tests.contract.student import Habit, Student
from tests.models.drawn import drawn
from tests.sheets import exercise as load

MOST_WITHOUT_CALCULATION = 0.2
FLOAT_NOISE = 1e-9
MOST_LINES = 3000


class NotShownError(Exception):
    """The student's own numbers would have stopped them, or the exercise has no place for this."""


@dataclass
class Filler(Student):
    """Calculates up to the line `start`, and then writes what `fill` gives for each number.

    Decisions follow from the student's own numbers, or else are luckily the key's.
    """

    fill: object = None
    start: int = 0
    guesses: bool = False

    def take(self, line):
        if line.index > MOST_LINES:
            raise NotShownError
        known = self.exercise.key.by_id.get(line.id)
        if line.index >= self.start and self.exercise.asks_line(line):
            if line.cell.kind.is_number:
                self.slips[line.id] = lambda *_: self.fill(self, line)
            elif line.cell.kind.sort is Sort.EQUATION:
                self.slips[line.id] = lambda *_: (self.fill(self, line),) * len(line.expr.parts)
            elif self.guesses and known:
                self.slips[line.id] = lambda *_: known.result
        super().take(line)

    def _evaluate(self, expr):
        try:
            return super()._evaluate(expr)
        except UndefinedError:
            return Number(0)  # one who fills the boxes never divides

    def numbers_in(self, lines):
        """Without helper values: they are on no sheet, so to have one is to have calculated it."""
        cells = ((line.index, line.cell) for line in lines)
        return [self.values[i] for i, cell in cells if cell.kind.is_number and not is_hidden(cell)]


def random_exercise(model, rng):
    """A random spec that asks for its model's usual precision or another, and its exercise."""
    spec, usual = drawn(model, rng)
    asked = rng.choice([{}, {}, {"decimals": 2}, {"decimals": 4}, {"significant": 3}])
    if not asked:
        return spec, usual
    spec = {
        key: value for key, value in spec.items() if key not in ("decimals", "significant")
    } | asked
    return spec, load(spec)


def _zero(student, line):
    return Number(0)


def _zero_or_the_old_value(student, line):
    return Number(0) if line.replaces is None else line.replaces.evaluate(student.values)


def _last_number(student, line):
    written = [each for id, each in student.lines.items() if id in student.answers]
    return [Number(0), *student.numbers_in(written)][-1]


def _value_above(student, line):
    column = [each for each in student.lines.values() if each.cell is line.cell]
    return [_zero_or_the_old_value(student, line), *student.numbers_in(column)][-1]


def _first_row(student, line):
    column = [each for each in student.lines.values() if each.cell is line.cell]
    return [*student.numbers_in(column), _zero_or_the_old_value(student, line)][0]


def _first_operand(student, line):
    return [*student.numbers_in(line.inputs), *_givens_in(line), Number(0)][0]


def _own_given(student, line):
    return [*_givens_in(line), *student.numbers_in(line.inputs), Number(0)][0]


def _givens_in(line):
    return [node.value for node in line.expr.nodes() if type(node) is Given and node.symbol]


def _filled(exercise, rng, fill, start=0):
    try:
        return Filler(exercise, fill=fill, start=start, guesses=rng.random() < 0.5).work()
    except (ArithmeticError, LookupError) as error:
        raise NotShownError from error


def _equals_the_key(exercise, student, id):
    known = exercise.key.by_id.get(id)
    value = student.values[student.lines[id].index]
    return known is not None and exercise.precision.agrees(value, known.result)


def _earns_little(exercise, answers):
    result = grader.grade(exercise, answers)
    is_generous = (
        result.status == "graded" and result.score > MOST_WITHOUT_CALCULATION + FLOAT_NOISE
    )
    return (answers, result) if is_generous or _misconceptions(result) else None


def _misconceptions(result):
    return [each.code for each in result.mistakes if each.kind == "misconception"]


def _without_calculation(exercise, rng, fill):
    """Numbers that happen to equal the key's are taken out, since nobody can tell them apart."""
    student = _filled(exercise, rng, fill)
    answers = {
        id: text
        for id, text in student.answers.items()
        if not (student.lines[id].cell.kind.is_number and _equals_the_key(exercise, student, id))
    }
    return _earns_little(exercise, answers)


def a_constant_everywhere(exercise, rng):
    constant = Number(rng.choice(["0", "1", "-1", "1/2", "2", "1/10", "7"]))
    return _without_calculation(exercise, rng, lambda *_: constant)


def one_given_everywhere(exercise, rng):
    givens = [given for event in exercise.key.events for given in _givens_in(event.line)]
    given = rng.choice(givens or [Number(1)])
    return _without_calculation(exercise, rng, lambda *_: given)


def each_lines_own_given(exercise, rng):
    return _without_calculation(exercise, rng, _own_given)


def decisions_only(exercise, rng):
    events = exercise.key.events
    return _earns_little(exercise, {e.id: e.value for e in events if e.asked and e.decision})


def the_final_answer_only(exercise, rng):
    """The last value that is asked, with the others of its kind in the same place."""
    asked = [event for event in exercise.key.events if event.asked]
    last = asked[-1].line
    final = [e for e in asked if (e.line.place, e.kind) == (last.place, last.cell.kind.name)]
    if not last.inputs and last.after is None:
        raise NotShownError  # it comes straight from the givens, with no working to leave out
    return _earns_little(exercise, {event.id: event.value for event in final})


def _stops_calculating(exercise, rng, fills):
    """It earns no more than the same work with empty boxes for what differs from the key."""
    numbers = [e.line for e in exercise.key.events if e.asked and e.line.cell.kind.is_number]
    start = rng.choice(numbers).index
    student = _filled(exercise, rng, rng.choice(fills), start)
    stopped = {
        id: text for id, text in student.answers.items() if _equals_the_key(exercise, student, id)
    }
    filled, ended = grader.grade(exercise, student.answers), grader.grade(exercise, stopped)
    earns_more = (filled.score or 0) > ended.score + FLOAT_NOISE
    return (student.answers, filled, ended) if earns_more else None


def _right_at(exercise, rng, precision):
    """Right work at another precision loses one charge at most, and has no other mistake."""
    habit = Habit(rng.choice(["half_up", "half_up", "cut"]), *rng.choice(_WAYS_TO_GO_ON))
    try:
        student = Student(exercise, habit=habit, precision=precision).work()
    except UndefinedError as error:
        raise NotShownError from error
    result = grader.grade(exercise, student.answers)
    if result.status == "review" and not _misconceptions(result):
        is_explained = _is_changed_by_rounding(exercise, student)
        return None if is_explained else (student.answers, habit, result, result.reason_codes)
    is_one_charge = [each.code for each in result.mistakes] in ([], ["too_coarse"])
    if not is_one_charge or result.score < 0.85 - FLOAT_NOISE:
        return student.answers, habit, result
    return None


_WAYS_TO_GO_ON = ((False, False), (True, False), (True, True))


def _is_changed_by_rounding(exercise, student):
    """Whether a number was rounded to zero, or a decision came out otherwise than the key's."""
    return any(
        student.answers.get(event.id) != event.value
        if event.decision
        else student.answers.get(event.id) == spelled(Number(0)) != event.value
        for event in exercise.key.events
        if event.asked
    )


_ZEROS = (_zero, _zero_or_the_old_value)
_COPIES = (_last_number, _value_above, _first_row, _first_operand, _own_given)
TRIALS = {
    "A constant everywhere": a_constant_everywhere,
    "One given everywhere": one_given_everywhere,
    "Each line's own given": each_lines_own_given,
    "Decisions only": decisions_only,
    "The final answer only": the_final_answer_only,
    "Zeros from some point on": partial(_stops_calculating, fills=_ZEROS),
    "Copies from some point on": partial(_stops_calculating, fills=_COPIES),
    "Two decimals": partial(_right_at, precision=Precision(2)),
    "Three decimals": partial(_right_at, precision=Precision(3)),
    "Four decimals": partial(_right_at, precision=Precision(4)),
    "Three significant figures": partial(_right_at, precision=Precision(3, significant=True)),
}

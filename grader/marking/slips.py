"""Why one number is wrong, from its expression tree and from any working typed beside it.

Among small numbers almost anything fits some story, so a cause is named only when it gives
exactly what was written, the value is not merely a little off, and no rival cause fits too.
"""

from collections.abc import Iterator

from grader.engine.expressions import Given, Negative, Sum, terms_of
from grader.engine.numbers import TEN, ZERO, Number, UndefinedError, decimal_places, spell
from grader.engine.precision import Precision
from grader.engine.prose import Text
from grader.marking.causes import (
    COARSE,
    UNEXPLAINED,
    WRONG_OPERAND,
    Cause,
    term_dropped,
    term_reversed,
)
from grader.marking.mix_ups import Swaps, mix_up
from grader.marking.paths import Path
from grader.marking.typed_working import arithmetic_cause, set_up_cause
from grader.marking.verdicts import Judgement

# How far off a value must be, in units of its own last digit, for each cause to be believed.
LEAST_GAP_FOR_A_TERM = 2
LEAST_GAP_FOR_AN_OPERAND = 3
MAX_TERMS = 12


class WrongNumber:
    def __init__(self, path: Path, judgement: Judgement, written: Number) -> None:
        self._path = path
        self._line = judgement.line
        self._values = judgement.expected.values
        self._precision = path.judge.task.precision
        self.written = written
        self.expected: Number = judgement.expected.value
        self._working = path.judge.task.sheet.answers[self._line.id].working

    @property
    def gap(self) -> Number:
        """How far off the value is, in units of the last digit that either value shows."""
        places = [
            decimal_places(self.written),
            decimal_places(self._precision.round(self.expected)),
        ]
        return abs(self.written - self.expected) * TEN ** max(each or 0 for each in places)

    @property
    def was_set_up_right(self) -> bool:
        working = self._working
        return working is not None and self._precision.close(working.evaluate({}), self.expected)

    def cause(self) -> Cause:
        if self.is_too_coarse:
            return COARSE
        if self.was_set_up_right:
            return arithmetic_cause(self._from_result())
        if self._working is not None:
            return set_up_cause(self._working, self._line.expr, self._values)
        return self._from_result() or self._from_tree() or Cause(UNEXPLAINED)

    @property
    def is_too_coarse(self) -> bool:
        """For a lone value of one digit. Any other has been allowed for as the sheet's habit."""
        places = self._path.judge.task.sheet.answers[self._line.id].places
        if places is None or not self.written or self._path.judge.tolerance.exact:
            return False
        return self.written in Precision(places).short_forms(self.expected)

    def gives(self, swaps: Swaps) -> bool:
        """Whether the line, with these nodes exchanged, gives what was written."""
        try:
            return self._is_written(self._line.expr.replacing(swaps).evaluate(self._values))
        except UndefinedError:
            return False

    def _is_written(self, value: Number) -> bool:
        return value == self.written or self.written in self._precision.short_forms(value)

    def _from_result(self) -> Cause | None:
        if self._is_written(-self.expected):
            return Cause("sign", Text("the sign of the result is reversed"))
        if not self.written or (self.written > 0) != (self.expected > 0):
            return None
        written = spell(abs(self.written))
        for short in dict.fromkeys(map(abs, self._precision.short_forms(self.expected))):
            right = spell(short)
            digits = [i for i, digit in enumerate(right) if digit != "."]
            if any(right[:i] + right[i + 1 :] == written for i in digits):
                return Cause("digit", Text("a digit is missing"))
            if any(
                right[:i] + right[i + 1 : i + 2] + right[i] + right[i + 2 :] == written
                for i in digits
            ):
                return Cause("digit", Text("two digits are swapped"))
            if any(short * TEN**shift == abs(self.written) for shift in (-2, -1, 1, 2)):
                return Cause("digit", Text("the decimal point is in the wrong place"))
        return None

    def _from_tree(self) -> Cause | None:
        gap = self.gap
        if len(self._line.expr.parts) > MAX_TERMS or gap < LEAST_GAP_FOR_A_TERM:
            return None
        causes = list(self._term_causes())
        if not causes and gap >= LEAST_GAP_FOR_AN_OPERAND:
            why = mix_up(self._path, self._line, self._values, self.gives)
            return Cause(WRONG_OPERAND, why) if why else None
        return causes[0] if len({cause.code for cause in causes}) == 1 else None

    def _term_causes(self) -> Iterator[Cause]:
        for node in self._line.expr.nodes():
            for term in terms_of(node) if type(node) is Sum else ():
                if self.gives({term: Given(ZERO)}):
                    yield term_dropped(term)
                if self.gives({term: Negative(term)}):
                    yield term_reversed(term)

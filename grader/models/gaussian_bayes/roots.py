"""On one axis a boundary is a point or two: the solutions of its equation."""

from collections.abc import Sequence

from grader.engine.decisions import Decision, Outcomes, Span
from grader.engine.equations import Coefficient
from grader.engine.events import Cell, Line
from grader.engine.expressions import SQRT, Call, Expr, Symbol, constant
from grader.engine.numbers import TIE
from grader.engine.tape import Tape
from grader.models.gaussian_bayes.form import ROOT_COUNT
from grader.models.parts.arrays import record_each


class _RootCount(Decision):
    """From the square's coefficient and b² − 4ac. A double root counts as two."""

    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        (least_a, most_a), (least, most) = spans
        may_curve = least_a < -TIE or most_a > TIE
        return (
            ("1",) * (least_a <= TIE and most_a >= -TIE)
            + ("2",) * (may_curve and most >= 0)
            + ("0",) * (may_curve and least < 0)
        )


def record_roots(tape: Tape, cells: Sequence[Cell], equation: Line) -> None:
    if len(cells) == 1:
        b, c = _coefficients(equation, "bc")
        tape.record(cells[0], -c / b)
        return
    a, b, c = _coefficients(equation, "abc")
    discriminant = b**2 - constant(4) * a * c
    count = tape.choose(ROOT_COUNT, _RootCount((a, discriminant))).outcome
    if count == "1":
        tape.record(cells[0], -c / b)
    elif count == "2":
        middle = -b / (constant(2) * a)
        half_gap = Call(SQRT, discriminant) / (constant(2) * abs(a))
        record_each(tape, cells, [middle - half_gap, middle + half_gap])


def _coefficients(equation: Line, letters: str) -> list[Expr]:
    return [Coefficient(equation, i, Symbol(name)) for i, name in enumerate(letters)]

"""On one axis a boundary is a point or two: the solutions of its equation."""

from collections.abc import Sequence

from grader.engine.decisions import Decision, Outcomes, Span
from grader.engine.equations import Coefficient
from grader.engine.events import Cell, Line
from grader.engine.expressions import SQRT, Call, Expr, Symbol, constant
from grader.engine.numbers import TIE
from grader.engine.tape import Tape
from grader.models.gaussian_bayes.form import ROOT_COUNT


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
    letters = "abc" if len(cells) == 2 else "bc"
    *square, b, c = (Coefficient(equation, i, Symbol(name)) for i, name in enumerate(letters))
    roots: list[Expr] = [-c / b]
    for a in square:
        spread = b**2 - constant(4) * a * c
        count = tape.choose(ROOT_COUNT, _RootCount((a, spread))).outcome
        middle, half = -b / (constant(2) * a), Call(SQRT, spread) / (constant(2) * abs(a))
        roots = roots if count == "1" else [middle - half, middle + half] if count == "2" else []
    for cell, root in zip(cells, roots, strict=False):
        tape.record(cell, root)

"""The boundaries between classes: where two discriminants are equal."""

from collections.abc import Sequence
from itertools import combinations

from grader.engine.equations import Equation, Monomial
from grader.engine.events import Cell, Kind, Line, Sort
from grader.engine.expressions import Symbol, total
from grader.engine.prose import Formula, Polynomial, Text, Valuer
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.model import Skill
from grader.models.parts.arrays import Quantities, Rows

BOUNDARIES = Skill("boundary", Text("Decision boundary"), 15, core=True)
BOUNDARY_ALIASES = ("granica", "граница")
MAX_CLASSES_WITH_BOUNDARIES = 6

BOUNDARY_TASK = Text("Find the decision boundary.").asking("boundary")
BOUNDARY_CONVENTION = (
    Text("A boundary is where two classes tie. Write it as an equation, in any arrangement.")
    .examined(Text("Write a boundary as an equation, in any arrangement."))
    .asking("boundary")
)


def boundary_cells(names: Sequence[str], monomials: tuple[Monomial, ...]) -> list[Cell]:
    """One for each pair of classes."""
    if len(names) == 2:
        kind = _kind(Text("decision boundary"))
        return [Cell("boundary", kind, aliases=BOUNDARY_ALIASES, monomials=monomials)]
    return [
        Cell(
            f"boundary{i}_{j}",
            _kind(Text("boundary between {first} and {second}", first=first, second=second)),
            monomials=monomials,
        )
        for (i, first), (j, second) in combinations(enumerate(names, 1), 2)
    ]


def record_boundaries(tape: Tape, cells: Sequence[Cell], discriminants: Rows) -> list[Line]:
    """`discriminants` has each class's coefficients, in the order of an equation's."""
    lines = []
    for cell, ((_, first), (j, second)) in zip(
        cells, combinations(enumerate(discriminants), 2), strict=True
    ):
        gaps = tuple(a - b for a, b in zip(first, second, strict=True))
        tape.require_positive(
            total(map(abs, gaps[:-1])),
            ("classes", j),
            Message("it has no boundary with an earlier class; move it, or set boundary: false"),
        )
        tape.draw(_equated, first, second, cell.monomials)
        lines.append(tape.record(cell, Equation(gaps)))
    return lines


def written_out(
    value: Valuer, name: Symbol, coefficients: Quantities, monomials: Sequence[Monomial]
) -> Formula:
    return Formula(name, "=", Polynomial(list(map(value, coefficients)), monomials))


def _equated(
    value: Valuer, first: Quantities, second: Quantities, monomials: Sequence[Monomial]
) -> Formula:
    left, right = (Polynomial(list(map(value, side)), monomials) for side in (first, second))
    return Formula(left, "=", right)


def _kind(caption: Text) -> Kind:
    return Kind("boundary", caption, BOUNDARIES.name, Sort.EQUATION)

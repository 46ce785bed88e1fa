"""The cells of the Gaussian Bayes classifier, and its form."""

from dataclasses import replace

from grader.engine.equations import monomials
from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.models.gaussian_bayes.spec import GaussianSpec
from grader.models.model import Skill
from grader.models.parts import points
from grader.models.parts.arrays import flat, matrix_cells, vector_cells
from grader.models.parts.boundaries import BOUNDARIES, boundary_cells
from grader.models.parts.deciding import cells as deciding

SKILLS = (
    Skill("statistics", Text("Means and covariances"), 30, core=True),
    Skill("inverses", Text("Determinants and inverses"), 15, core=True),
    Skill("discriminants", Text("Discriminants"), 25, core=True),
    BOUNDARIES,
    Skill("error", Text("Probability of error"), 10, core=True),
    deciding.SCORES._replace(share=15),
    deciding.POSTERIORS._replace(share=10),
    deciding.RISKS._replace(share=15),
    deciding.DECISIONS._replace(share=10),
)

M = Symbol("m", key="m")
C = Symbol("C", key="covariance")
VARIANCE = Symbol("σ", superscript="2", key="sigma")
A = Symbol("a", key="inverse")
INVERSE = A._replace(letter="A")
W = Symbol("w", key="w")
D = Symbol("d", key="d")
Q = Symbol("q", key="q")

_MEAN = Kind("mean", Text("mean"), "statistics")
_COVARIANCE = Kind("covariance", Text("covariance"), "statistics")
_INVERSE = Kind("inverse", Text("entry of the inverse"), "inverses")
_COEFFICIENT = Kind("coefficient", Text("coefficient"), "discriminants")
_SQUARED_DISTANCE = Text("squared Mahalanobis distance")
_DISTANCE = Kind("squared_distance", _SQUARED_DISTANCE, "discriminants")
_DISCRIMINANT = Kind("discriminant", Text("discriminant"), "discriminants")
_DENSITY = Kind("density", Text("density"), deciding.SCORES.name, least=0)
_ROOT = Kind("root", Text("point of the boundary"), BOUNDARIES.name)


def of_class(symbol: Symbol, k: int | None) -> Symbol:
    """The symbol with the class's number. `k` counts from 0; None is all classes."""
    if k is None:
        return symbol
    if symbol.of:
        return symbol._replace(of=(of_class(symbol.of[0], k),))
    return (
        symbol.numbered(k + 1) if symbol.superscript else symbol._replace(superscript=f"({k + 1})")
    )


def _by_class(cell: Cell) -> Cell:
    symbol = cell.symbol or Symbol(cell.name)
    return replace(cell, symbol_at=lambda at: of_class(symbol, at[1] - 1 if at[1:] else None))


DET = _by_class(
    Cell("det", Kind("determinant", Text("determinant"), "inverses"), Symbol("det", of=(C,)))
)
W0 = _by_class(Cell("w0", _COEFFICIENT, W.numbered(0)))
MAHALANOBIS = Cell(
    "mahalanobis", Kind("mahalanobis", _SQUARED_DISTANCE, "error"), Symbol("J", key="mahalanobis")
)
ERROR = Cell(
    "error",
    Kind("error_probability", Text("probability of error"), "error", least=0, most=1),
    Symbol("P", "e"),
)
ROOT_COUNT = Cell(
    "roots",
    Kind("root_count", Text("number of solutions"), BOUNDARIES.name, Sort.DECISION, False),
    labels=("0", "1", "2"),
)


class Cells:
    def __init__(self, spec: GaussianSpec) -> None:
        size, names, is_curved = spec.size, spec.names, spec.sharing == "per_class"
        self.mean = vector_cells("m", _MEAN, M, size)
        self.covariance = matrix_cells("C", _COVARIANCE, C, size, size, symmetric=True)
        self.inverse = matrix_cells("A", _INVERSE, A, size, size, symmetric=True)
        self.w = vector_cells("w", _COEFFICIENT, W, size) if spec.sharing != "identity" else []
        self.monomials = monomials(points.axes_of(size), 2 if is_curved else 1)
        self.boundaries = boundary_cells(names, self.monomials) if spec.has_boundary else []
        self.roots: list[Cell] = []
        if size == 1:
            self.covariance = [[replace(self.covariance[0][0], symbol=VARIANCE)]]
            if len(self.boundaries) == 1:
                symbols = [points.X._replace(mark=mark) for mark in "′″"[: 1 + is_curved]]
                self.roots = deciding.class_cells("root", _ROOT, symbols)
        for row in (self.mean, *self.covariance, *self.inverse, self.w):
            row[:] = map(_by_class, row)
        numbers = range(1, len(names) + 1)
        self.distances = deciding.class_cells("q", _DISTANCE, list(map(Q.numbered, numbers)))
        self.discriminants = deciding.class_cells(
            "d", _DISCRIMINANT, list(map(D.numbered, numbers))
        )
        self.densities = deciding.class_cells(
            "p", _DENSITY, list(map(deciding.likelihood_of, names))
        )
        self.joints = deciding.class_cells(
            "joint", deciding.JOINT, list(map(deciding.joint_of, names))
        )


def form(spec: GaussianSpec) -> Form:
    cells, classes = Cells(spec), points.class_axis(spec.names)
    inversion = [DET, *flat(cells.inverse)] if spec.size > 1 else []
    estimated = [*cells.mean, *flat(cells.covariance) * spec.has_own_matrices]

    def is_given(place: Place, cell: Cell) -> bool:
        return cell in estimated and not spec.classes[int(place[1]) - 1].samples

    own = estimated + inversion * (spec.sharing == "per_class")
    blocks = [Block(("class", classes), own, Text("Statistics of the classes"), omits=is_given)]
    if spec.sharing == "shared":
        pooled = flat(cells.covariance) * spec.has_own_matrices
        blocks.append(Block(("shared",), pooled + inversion, Text("The shared covariance")))
    if spec.is_expanded:
        blocks.append(Block(("discriminant", classes), [*cells.w, W0], Text("Discriminants")))
    final = [deciding.THRESHOLD] * (spec.has_boundary and spec.loss is not None)
    final += [*cells.boundaries, *[ROOT_COUNT] * (len(cells.roots) > 1), *cells.roots]
    final += [MAHALANOBIS, ERROR] * spec.has_error_rate
    blocks.append(Block(("final",), final, points.RESULT))
    if spec.classify:
        blocks.append(_classification(spec, cells))
    instructions = [
        Text("A matrix is symmetric: the entries below its diagonal may be left out.").asking(
            "C", "A"
        )
    ]
    return Form(blocks, blocks[0], instructions * (spec.size > 1), has_steps=False)


def _classification(spec: GaussianSpec, cells: Cells) -> Block:
    choosing = deciding.DecisionCells(spec)
    row = cells.distances * spec.uses_distances
    if spec.loss:
        row += [*cells.densities, *cells.joints, *choosing.all]
    else:
        row += [*cells.discriminants, choosing.decision]
    givens = points.givens_of(spec.classify, "classify")
    return Block(
        ("classify", points.counter(spec, len(givens))), row, points.CLASSIFICATION, givens
    )

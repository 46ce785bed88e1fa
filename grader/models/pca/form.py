"""The cells of a principal component analysis, and its form."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import ASIDE, Block, Form
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts import points
from grader.models.parts.arrays import flat, matrix_cells, vector_cells
from grader.models.parts.directions import factor_cell
from grader.models.pca.spec import PcaSpec

SKILLS = (
    Skill("statistics", Text("Means and covariances"), 25, core=True),
    Skill("eigenvalues", Text("Eigenvalues"), 25, core=True),
    Skill("eigenvectors", Text("Eigenvectors"), 25),
    Skill("shares", Text("Shares of the variance"), 5),
    Skill("scores", Text("Component scores"), 20),
    Skill("reconstruction", Text("Rebuilt points"), 15),
)

M, S, D, U, E, Z, R, Q = (Symbol(letter, key=letter) for letter in "msduezrq")
C = Symbol("C", key="covariance")
LAMBDA = Symbol("λ", key="lambda")

_MEAN = Kind("mean", Text("mean"), "statistics")
_DEVIATION = Kind("deviation", Text("standard deviation"), "statistics", least=0)
_CENTRED = Kind("centred", Text("centred value"), "statistics", asked=False, routine=True)
_COVARIANCE = Kind("covariance", Text("covariance"), "statistics")
_COEFFICIENT = Kind(
    "coefficient", Text("coefficient of the characteristic equation"), "eigenvalues", asked=False
)
_EIGENVALUE = Kind("eigenvalue", Text("eigenvalue"), "eigenvalues")
SHARE = Kind("share", Text("share of the variance"), "shares")
_ROWS = Kind("rows", Text("equations that give the eigenvector"), None, Sort.DECISION, asked=False)
_SOLUTION = Kind("solution", Text("eigenvector of any length"), None, asked=False)
_UNIT = Kind("eigenvector", Text("unit eigenvector"), "eigenvectors")
_SCORE = Kind("score", Text("component score"), "scores", routine=True)
_REBUILT = Kind("rebuilt", Text("rebuilt point"), "reconstruction", routine=True)

TRACE = Cell("trace", _COEFFICIENT, Symbol("tr", key="trace", of=(C,)))
MINORS = Cell("minors", _COEFFICIENT, Symbol("Δ", key="minors"))
DET = Cell("det", _COEFFICIENT, Symbol("det", of=(C,)))


class VectorCells:
    """Those of one eigenvector. Only its `unit` form is asked for."""

    def __init__(self, k: int, size: int) -> None:
        self.rows = Cell(f"rows{k}", _ROWS)
        self.unknown = U.numbered(k)
        self.solution = vector_cells(f"u{k}", _SOLUTION, self.unknown, size)
        self.sign = factor_cell(f"sign{k}")
        self.unit = vector_cells(f"e{k}", _UNIT, E.numbered(k), size, (f"v{k}",))


class Cells:
    def __init__(self, spec: PcaSpec) -> None:
        size = spec.size
        self.mean = vector_cells("m", _MEAN, M, size, ("mean", "μ"))
        self.deviation = vector_cells("s", _DEVIATION, S, size, ("σ",)) * spec.standardise
        self.centred = vector_cells("d", _CENTRED, D, size)
        self.covariance = matrix_cells("C", _COVARIANCE, C, size, size, symmetric=True)
        self.coefficients = [TRACE, *[MINORS] * (size > 2), DET]
        self.eigenvalues = vector_cells("lambda", _EIGENVALUE, LAMBDA, size, ("λ",))
        self.shares = vector_cells("share", SHARE, Q, size)
        self.vectors = [VectorCells(k + 1, size) for k in range(spec.vector_count)]
        self.scores = vector_cells("z", _SCORE, Z, spec.components)
        self.rebuilt = vector_cells("r", _REBUILT, R, size) * spec.reconstruct


def form(spec: PcaSpec) -> Form:
    cells, blocks = Cells(spec), []
    samples = points.givens_of(spec.rows)
    rows = points.counter(spec, len(samples))
    if samples:
        blocks += [
            Block(("mean",), [*cells.mean, *cells.deviation], Text("Mean")),
            Block(("centred", rows), cells.centred, Text("Centred data"), samples),
            Block(("covariance",), flat(cells.covariance), Text("Covariance matrix")),
        ]
    values = [*cells.coefficients, *cells.eigenvalues, *cells.shares]
    blocks.append(main := Block(("values",), values, Text("Eigenvalues")))
    if vectors := flat([[own.rows, *own.solution, own.sign, *own.unit] for own in cells.vectors]):
        blocks.append(Block(("vectors",), vectors, Text("Eigenvectors")))
    projected = [*cells.scores, *cells.rebuilt]
    if samples and projected:
        blocks.append(Block(("score", rows), projected, Text("Component scores"), samples))
    if further := points.givens_of(spec.project):
        place = ("project", points.counter(spec, len(further)))
        blocks.append(Block(place, projected, Text("Points to project"), further))
    either_half = Text("A matrix is symmetric: the entries below its diagonal may be left out.")
    # The characteristic equation ends in "= 0", which is no value of det(C).
    equations = {
        f"det({matrix}-λ{unit})": [ASIDE] for matrix in "CSAΣ" for unit in ("I", "*I", "E")
    }
    return Form(blocks, main, [either_half] * bool(samples), meanings=equations, has_steps=False)

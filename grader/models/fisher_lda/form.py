"""The cells of Fisher's linear discriminant, and its form."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.models.fisher_lda.spec import FisherSpec
from grader.models.model import Skill
from grader.models.parts import points
from grader.models.parts.arrays import flat, matrix_cells, vector_cells
from grader.models.parts.directions import factor_cell
from grader.models.parts.two_classes import class_cell

SKILLS = (
    Skill("statistics", Text("Means and scatter matrices"), 35, core=True),
    Skill("inverse", Text("Determinants and inverses"), 15, core=True),
    Skill("direction", Text("Direction"), 25),
    Skill("projections", Text("Projections"), 20, core=True),
    Skill("decisions", Text("Predictions"), 5),
)

M, W, U, Y = (Symbol(letter, key=letter) for letter in "mwuy")
S = Symbol("S", key="scatter")
WITHIN, BETWEEN = S.numbered("W"), S.numbered("B")
A = Symbol("A", key="inverse")
MU = Symbol("μ", key="projected_mean")

_MEAN = Kind("mean", Text("mean"), "statistics")
_SCATTER = Kind("scatter", Text("scatter of a class"), "statistics")
_WITHIN = Kind("within", Text("within-class scatter"), "statistics")
_BETWEEN = Kind("between", Text("between-class scatter"), "statistics")
_INVERSE = Kind("inverse", Text("entry of the inverse"), "inverse")
_DIRECTION = Kind("direction", Text("direction"), "direction")
_UNIT = Kind("unit", Text("direction of length 1"), "direction")
_PROJECTED_MEAN = Kind("projected_mean", Text("projected mean"), "projections")
_HIGHER = Kind("higher", Text("class with the higher projections"), None, Sort.DECISION, False)

DET = Cell("det", Kind("determinant", Text("determinant"), "inverse"), Symbol("det", of=(WITHIN,)))
LENGTH, SIGN = factor_cell("factor"), factor_cell("sign")
CRITERION = Cell(
    "J", Kind("criterion", Text("Fisher's criterion"), "direction"), Symbol("J", key="criterion")
)
PROJECTED_MEANS = [
    Cell(f"mu{k}", _PROJECTED_MEAN, MU.numbered(k), aliases=(f"μ{k}",)) for k in (1, 2)
]
THRESHOLD = Cell(
    "threshold", Kind("threshold", Text("threshold"), "projections"), Symbol("θ", key="threshold")
)
HIGHER = Cell("higher", _HIGHER)
PROJECTION = Cell("y", Kind("projection", Text("projection"), "projections", routine=True), Y)


def of_class(symbol: Symbol, k: int) -> Symbol:
    """`k` counts from 0."""
    return symbol._replace(superscript=f"({k + 1})")


class Cells:
    """What the spec gives or does not ask for has no cells."""

    def __init__(self, spec: FisherSpec) -> None:
        size = spec.size

        def matrix(name: str, kind: Kind, symbol: Symbol) -> list[list[Cell]]:
            return matrix_cells(name, kind, symbol, size, size, symmetric=True)

        self.means, self.scatters = [], []
        for k, own in enumerate(spec.classes):
            mean = vector_cells(f"m{k + 1}", _MEAN, of_class(M, k), size)
            scatter = matrix(f"S{k + 1}", _SCATTER, of_class(S, k))
            self.means.append(mean if own.samples else [])
            self.scatters.append(scatter if own.samples and not spec.within else [])
        self.within = matrix("Sw", _WITHIN, WITHIN) * (not spec.within)
        self.between = matrix("Sb", _BETWEEN, BETWEEN) * spec.between
        self.inverse = matrix("A", _INVERSE, A)
        self.direction = vector_cells("w", _DIRECTION, W, size)
        self.unit = vector_cells("u", _UNIT, U, size) * spec.unit_length
        self.decision = class_cell(spec.names, "decisions")


def form(spec: FisherSpec) -> Form:
    cells = Cells(spec)
    matrices = flat([*flat(cells.scatters), *cells.within, *cells.between])
    direction = [LENGTH, *cells.direction, *[SIGN] * spec.unit_length, *cells.unit]
    direction += [CRITERION] * spec.criterion
    direction += [*PROJECTED_MEANS, THRESHOLD] * spec.has_threshold + [HIGHER] * bool(spec.classify)
    blocks = [
        Block(("means",), flat(cells.means), Text("Means")),
        Block(("scatter",), matrices, Text("Scatter matrices")),
        Block(("inverse",), [DET, *flat(cells.inverse)], Text("The inverse")),
        main := Block(("final",), direction, points.RESULT),
    ]
    if samples := points.givens_of(spec.projected_samples):
        place = ("sample", points.counter(spec, len(samples)))
        blocks.append(Block(place, [PROJECTION], Text("Projections"), samples))
    if further := points.givens_of(spec.classify, "classify"):
        place = ("classify", points.counter(spec, len(further)))
        blocks.append(Block(place, [PROJECTION, cells.decision], points.CLASSIFICATION, further))
    either_half = Text("A matrix is symmetric: the entries below its diagonal may be left out.")
    return Form([each for each in blocks if each.cells], main, [either_half], has_steps=False)

"""The cells of a support vector machine, and its form."""

from dataclasses import replace

from grader.engine.events import Array, Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts import points
from grader.models.parts.arrays import vector_cells
from grader.models.parts.two_classes import class_cell
from grader.models.svm.spec import SvmSpec

SKILLS = (
    Skill("gram", Text("Gram matrix"), 25, core=True),
    Skill("support", Text("Support vectors"), 15),
    Skill("multipliers", Text("Multipliers"), 25, core=True),
    Skill("boundary", Text("Weights, bias and margin"), 35, core=True),
    Skill("values", Text("Values of the decision function"), 15, core=True),
    Skill("decisions", Text("Predictions"), 5),
)

Y, Z, W, B, F = (Symbol(letter, key=letter) for letter in "yzwbf")
ALPHA = Symbol("α", key="alpha")
K = Symbol("K", key="kernel")
H = Symbol("H", key="signed")
GAMMA = Symbol("γ", key="gamma")
SIGMA = Symbol("σ", key="sigma")

_ENTRY = Kind("kernel", Text("entry of the Gram matrix"), "gram")
_SUPPORT = Kind("support", Text("support vectors"), "support", Sort.DECISION)
_MULTIPLIER = Kind("multiplier", Text("multiplier"), "multipliers")
_CHECK = Kind("check", Text("check at a support vector"), None, asked=False)
_WEIGHT = Kind("weight", Text("weight"), "boundary")
_SUPPORT_WORDS = (
    "support vectors",
    "sv",
    "wektory nośne",
    "wektory podpierające",
    "опорные векторы",
)

BY_NUMBERS = Text("Give the support vectors by their numbers.")

BIAS = Cell("b", Kind("bias", Text("bias"), "boundary"), B, ("bias", "w0"))
MARGIN = Cell(
    "margin", Kind("margin", Text("margin"), "boundary", least=0), Symbol("ρ", key="margin")
)
VALUE = Cell(
    "f", Kind("value", Text("value of the decision function"), "values", routine=True), F, ("f(z)",)
)


class Cells:
    """Those that are kept by sample have its position as their key."""

    def __init__(self, spec: SvmSpec) -> None:
        rows, is_geometric = spec.gram_rows, spec.own_method == "geometric"
        asks_multipliers = bool(spec.labels) and not (spec.multipliers or is_geometric)
        number = {t: t + spec.first_index for t in range(len(spec.samples))}
        letter = H if spec.own_gram == "signed" else K
        kind = replace(_ENTRY, skill=None, asked=False) if spec.own_gram == "none" else _ENTRY
        matrix = Array(letter.letter, letter, len(rows), symmetric=True)
        self.gram = {
            (i, j): Cell(
                f"{matrix.name}{i + 1}_{j + 1}",
                kind,
                letter.numbered(number[i], number[j]),
                array=matrix,
            )
            for i in rows
            for j in rows
        }
        labels = tuple(map(str, number.values()))
        self.support = Cell(
            "support",
            _SUPPORT,
            None,
            _SUPPORT_WORDS,
            labels,
            is_set=True,
            coordinates=tuple(map(tuple, spec.samples)),
        )
        vector = Array("alpha", ALPHA, len(rows), bracketed=False, aliases=("α",))
        self.multipliers = {
            t: Cell(f"alpha{t + 1}", _MULTIPLIER, ALPHA.numbered(number[t]), array=vector)
            for t in (rows if asks_multipliers else ())
        }
        self.checks = {
            t: Cell(f"check{t + 1}", _CHECK, F._replace(of=(points.X.numbered(number[t]),)))
            for t in (rows if is_geometric else ())
        }
        self.weights = vector_cells("w", _WEIGHT, W, spec.size) * spec.is_linear
        self.has_margin = spec.is_linear and spec.margin != "none"
        self.decision = class_cell(spec.names, "decisions") if spec.labels or spec.weights else None


def form(spec: SvmSpec) -> Form:
    cells = Cells(spec)
    gram = Block(("gram",), list(cells.gram.values()), Text("Gram matrix"))
    told = [Text("A matrix is symmetric: the entries below its diagonal may be left out.")]
    told *= spec.own_gram != "none"
    if cells.decision is None:
        return Form([gram], gram, told, has_steps=False)
    blocks = [gram] * (spec.own_gram != "none" or bool(cells.multipliers))
    if not spec.given_support:
        support = Block(("vectors",), [cells.support], Text("Support vectors"))
        blocks.insert(spec.own_gram != "none", support)
        told.append(BY_NUMBERS)
    if cells.multipliers:
        blocks.append(Block(("dual",), list(cells.multipliers.values()), Text("Multipliers")))
    result = [*cells.weights, *[BIAS] * (spec.bias is None), *cells.checks.values()]
    if result := result + [MARGIN] * cells.has_margin:
        blocks.append(Block(("final",), result, points.RESULT))
    blocks += classification_blocks(spec, cells)
    return Form(blocks, blocks[-1], told, has_steps=False)


def classification_blocks(spec: SvmSpec, cells: Cells) -> list[Block]:
    further = points.givens_of(spec.classify, "classify")
    if not further or cells.decision is None:
        return []
    place = ("classify", points.counter(spec, len(further)))
    return [Block(place, [VALUE, cells.decision], points.CLASSIFICATION, further)]

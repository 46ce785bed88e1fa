"""What a student writes for a tree, and the form that holds it."""

from collections.abc import Iterator

from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.numbers import spell
from grader.engine.prose import Text
from grader.models.cart.spec import CartSpec
from grader.models.model import Skill
from grader.models.parts.arrays import flat, vector_cells
from grader.models.parts.points import RESULT
from grader.models.parts.rounds import AS_MANY_ROUNDS
from grader.models.parts.trees import growing
from grader.models.parts.trees.cases import PREDICTIONS, case_blocks

SKILLS = (
    Skill("thresholds", Text("Thresholds"), 10),
    Skill("means", Text("Means"), 20, core=True),
    Skill("impurities", Text("Impurities"), 45, core=True),
    Skill("gains", Text("Ratings of the splits"), 35, core=True),
    Skill("splits", Text("Splits"), 20),
    PREDICTIONS,
)

THETA, M, R = Symbol("θ", key="threshold"), Symbol("m", key="mean"), Symbol("R", key="remainder")
_SIZE = Kind("size", Text("examples in the first branch"), None, Sort.DECISION, asked=False)
_IMPURITY = Kind("impurity", Text("impurity"), "impurities", least=0)
_MEAN = Kind("mean", Text("mean"), "means")

# In each row of a node's table:
CUT = Cell("cut", Kind("cut", Text("threshold"), "thresholds"), THETA)
SIZE = Cell("first_size", _SIZE, Symbol("n", "1"))
REMAINDER = Cell("remainder", Kind("remainder", Text("impurity of the split"), "gains", least=0), R)
GAIN = Cell("gain", Kind("gain", Text("gain from the split"), "gains"), growing.G)
SPLIT_INFO = Cell(
    "split_info",
    Kind("split_info", Text("split information"), "impurities"),
    growing.SPLIT_INFORMATION,
)
# For the node as a whole:
MEAN = Cell("mean", _MEAN, M)
MEAN_GAIN = Cell(
    "mean_gain", Kind("mean_gain", Text("average gain"), "gains"), growing.G._replace(mark="′")
)
BEST_ROW = Cell(
    "best_row", Kind("best_row", Text("the feature's best row"), None, Sort.DECISION, asked=False)
)
THRESHOLD = Cell(
    "threshold", Kind("threshold", Text("chosen threshold"), "splits"), THETA._replace(mark="′")
)
CHOSEN_SIZE = Cell("chosen_size", _SIZE, Symbol("n", "1", mark="′"))
_VALUES = Kind("values", Text("values in one branch"), "splits", Sort.DECISION)
_CONTENDERS = Kind("contenders", Text("competing features"), "splits", Sort.DECISION)

TRAINING_ERROR = Cell(
    "error",
    Kind("training_error", Text("training error"), PREDICTIONS.name, least=0, most=1),
    Symbol("ε", key="error"),
)


class Cells:
    """Those that depend on the spec."""

    def __init__(self, spec: CartSpec) -> None:
        self.symbol = Symbol(spec.measure.letter, key="impurity")
        self.impurity = Cell("impurity", _IMPURITY, self.symbol, (spec.measure.caption.message,))
        self.branches = vector_cells("branch", _IMPURITY, self.symbol, spec.most_branches)
        self.means = vector_cells("m", _MEAN, M, spec.most_branches) if not spec.classes else []
        self.ratings = [REMAINDER, *[GAIN] * spec.has_gain]
        self.ratings += [SPLIT_INFO, growing.RATIO] * spec.has_ratio
        self.feature = growing.feature_cell(spec)
        self.contenders = Cell("contenders", _CONTENDERS, labels=self.feature.labels, is_set=True)
        words = [own for j, own in enumerate(spec.values[:-1]) if spec.is_categorical(j)]
        values = flat(words) if spec.has_subsets else []
        self.values = Cell("values", _VALUES, labels=tuple(dict.fromkeys(values)), is_set=True)


def form(spec: CartSpec) -> Form:
    cells, node, candidates = Cells(spec), growing.node_axis(spec), flat(spec.candidates)
    has_cuts = any(not each.sides and each.threshold is None for each in candidates)
    has_thresholds = any(not each.sides for each in candidates)

    def omits(place: Place, cell: Cell) -> bool:
        sides, threshold = candidates[int(place[1]) - 1]
        if cell in (CUT, SIZE):
            return bool(sides) or threshold is not None
        count = len(sides) or 2
        return cell in cells.branches[count:] or cell in cells.means[count:]

    rows = Axis("split", len(candidates), Text("Split"), names=list(_row_names(spec)))
    row = [*[CUT, SIZE] * has_cuts, *cells.means, *cells.branches, *cells.ratings]
    steps = Block((node, rows), row, omits=omits)
    ending = [*[MEAN_GAIN, cells.contenders] * spec.average_gain]
    ending += [*[cells.feature] * (len(spec.features) > 1), BEST_ROW]
    ending += [THRESHOLD, CHOSEN_SIZE] * has_thresholds
    ending += [cells.values] * bool(cells.values.labels) + [growing.STOP] * node.open
    blocks = [
        Block((node,), [*[MEAN] * bool(cells.means), cells.impurity]),
        steps,
        Block((node,), ending),
        *[Block(("final",), [TRAINING_ERROR], RESULT)] * spec.training_error,
        *case_blocks(spec),
    ]
    return Form(blocks, steps, list(_instructions(spec, cells, row, ending)))


def _row_names(spec: CartSpec) -> Iterator[Text]:
    for name, own in zip(spec.features, spec.candidates, strict=True):
        for number, (sides, threshold) in enumerate(own, 1):
            detail: object = " | ".join(map(", ".join, sides))
            if threshold is not None:
                detail = Text("at {threshold}", threshold=spell(threshold))
            elif not sides:
                detail = Text("threshold {number}", number=number)
            yield Text("{name} ({value})", name=name, value=detail)


def _instructions(
    spec: CartSpec, cells: Cells, row: list[Cell], ending: list[Cell]
) -> Iterator[Text]:
    yield Text(
        "{first}, {second} and so on belong to the branches of a split, in order.",
        first=cells.symbol.numbered(1),
        second=cells.symbol.numbered(2),
    )
    if CUT in row:
        yield Text(
            "Write a feature's thresholds {cut} in increasing order, and leave spare rows empty.",
            cut=THETA,
        )
    if THRESHOLD in ending:
        yield Text(
            "If the best split is at a threshold, write it as {threshold}.",
            threshold=THRESHOLD.symbol,
        )
    if cells.values in ending:
        yield Text("If the chosen feature is categorical, write the values in one of its branches.")
    if spec.most_nodes > 1:
        yield Text(
            "Leave out a branch without examples, a split that keeps all the examples together, "
            "and a split that divides them as an earlier row of the same feature does."
        )
        yield AS_MANY_ROUNDS

"""The values of k nearest neighbours, and the form that holds them."""

from dataclasses import replace
from typing import NamedTuple

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.knn.spec import KnnSpec
from grader.models.model import Skill
from grader.models.parts import points
from grader.models.parts.distances import DISTANCE, DISTANCES, D
from grader.models.parts.points import X

SKILLS = (
    Skill("scaling", Text("Scaling"), 40, core=True),
    DISTANCES._replace(share=60),
    Skill("neighbours", Text("Neighbours"), 20),
    Skill("weights", Text("Weights of the neighbours"), 20),
    Skill("decisions", Text("Predictions"), 20),
)

Y, QUERY, W = Symbol("y", key="y"), Symbol("z", key="z"), Symbol("w", key="w")
DISTANCE_CELL = Cell("d", DISTANCE, D, ("distance", "odległość", "расстояние"))
LEAST = Cell("min", Kind("minimum", Text("least value"), "scaling"), X._replace(subscript="min"))
MOST = Cell("max", Kind("maximum", Text("greatest value"), "scaling"), X._replace(subscript="max"))
MEAN = Cell("mean", Kind("mean", Text("mean"), "scaling"), Symbol("m", key="m"), ("μ",))
DEVIATION = Cell(
    "deviation",
    Kind("deviation", Text("standard deviation"), "scaling", least=0),
    Symbol("σ", key="sigma"),
    ("sd", "std"),
)
_WEIGHT = Kind("neighbour_weight", Text("weight"), "weights", least=0)
_SCALED = Kind("scaled", Text("scaled value"), "scaling")
_VOTE = Kind("vote", Text("weighted vote"), "weights", least=0)
_NEAREST = ("neighbors", "nearest neighbours", "nearest neighbors", "sąsiedzi", "соседи")
_NEIGHBOURS = Kind("neighbours", Text("nearest samples"), "neighbours", Sort.DECISION)
_CLASS = Kind("decision", Text("class"), "decisions", Sort.DECISION)
_PREDICTION = Cell("prediction", Kind("prediction", Text("prediction"), "decisions"), Y, ("y",))


class Outcome(NamedTuple):
    """What a case has for one value of k. There are `votes` only if classes are weighted."""

    k: int
    neighbours: Cell
    votes: list[Cell]
    answer: Cell


def outcomes(spec: KnnSpec) -> list[Outcome]:
    numbers = tuple(str(t + spec.first_index) for t in range(len(spec.targets)))
    neighbours = Cell("neighbours", _NEIGHBOURS, None, _NEAREST, numbers, True)
    answer, votes = _PREDICTION, []
    if spec.task == "classification":
        answer = Cell("class", _CLASS, None, points.CLASS_ALIASES, tuple(spec.names))
        votes = [
            Cell(f"vote{number}", _VOTE, Symbol("v", of=(name,)))
            for number, name in enumerate(spec.names if spec.weights != "uniform" else (), 1)
        ]
    if len(spec.ks) == 1:
        return [Outcome(spec.ks[0], neighbours, votes, answer)]
    return [
        Outcome(k, _for(k, neighbours), [_for(k, vote) for vote in votes], _for(k, answer))
        for k in spec.ks
    ]


def _for(k: int, cell: Cell) -> Cell:
    """The cell for one of several values of k: class3, or vote3_1."""
    stem = cell.name.rstrip("0123456789")
    name = f"{stem}{k}_{cell.name.removeprefix(stem)}".rstrip("_")
    if cell.symbol:
        return replace(cell, name=name, symbol=cell.symbol.numbered(k), aliases=())
    caption = Text("{k}-NN neighbours", k=k) if cell.is_set else Text("{k}-NN class", k=k)
    return replace(cell, name=name, kind=replace(cell.kind, caption=caption), aliases=())


def weight_cells(spec: KnnSpec) -> list[Cell]:
    """One for each sample, so that the form does not tell which are the neighbours."""
    count = 0 if spec.weights == "uniform" else len(spec.targets)
    numbers = range(spec.first_index, count + spec.first_index)
    return [Cell(f"w{t}", _WEIGHT, W.numbered(t)) for t in numbers]


def scaled_cells(spec: KnnSpec, symbol: Symbol) -> list[Cell]:
    """One for each numeric feature, of a sample or of a case."""
    scaled = symbol._replace(mark="′")
    return [
        Cell(f"{symbol.key}_scaled{j + 1}", _SCALED, scaled.numbered(j + 1)) for j in spec.numeric
    ]


def form(spec: KnnSpec) -> Form:
    case, samples = points.case_axis(len(spec.cases)), points.counter(spec, len(spec.targets))
    weights, givens = weight_cells(spec), points.sample_inputs(spec.samples)
    scaling = []
    if spec.scale != "none":
        names = [spec.columns[j] if spec.columns else X.numbered(j + 1) for j in spec.numeric]
        features = Axis("i", len(names), Text("Feature"), names=names)
        statistics = [LEAST, MOST] if spec.scale == "min_max" else [MEAN, DEVIATION]
        scaling = [
            Block(("feature", features), statistics, Text("Statistics of the features")),
            Block(("scaled", samples), scaled_cells(spec, X), Text("Scaled samples"), givens),
            Block((case,), scaled_cells(spec, QUERY)),
        ]
    steps = Block((case, samples), [DISTANCE_CELL], givens=() if scaling else givens)
    each_k = outcomes(spec)
    results = [own.neighbours for own in each_k] + weights
    results += [cell for own in each_k for cell in (*own.votes, own.answer)]
    instructions = [Text("Give the nearest samples by their numbers.").asking("neighbours")]
    instructions += [Text("Write a weight only for the nearest samples.").asking("w")] * bool(
        weights
    )
    return Form([*scaling, steps, Block((case,), results)], steps, instructions)

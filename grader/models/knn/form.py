"""The cells of k nearest neighbours, and its form."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Given, Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.knn.spec import KnnSpec
from grader.models.model import Skill
from grader.models.parts.distances import DISTANCE, DISTANCES, D
from grader.models.parts.points import CLASS_ALIASES, counter, inputs_of

SKILLS = (
    DISTANCES._replace(share=60),
    Skill("neighbours", Text("Neighbours"), 20),
    Skill("decisions", Text("Predictions"), 20),
)

Y = Symbol("y", key="y")
DISTANCE_CELL = Cell("d", DISTANCE, D, ("distance", "odległość", "расстояние"))
PREDICTION = Cell("prediction", Kind("prediction", Text("prediction"), "decisions"), Y, ("y",))
_NEAREST = ("neighbors", "nearest neighbours", "nearest neighbors", "sąsiedzi", "соседи")
_NEIGHBOURS = Kind("neighbours", Text("nearest samples"), "neighbours", Sort.DECISION)
_CLASS = Kind("decision", Text("class"), "decisions", Sort.DECISION)


def neighbours_cell(spec: KnnSpec) -> Cell:
    numbers = tuple(str(t + spec.first_index) for t in range(len(spec.samples)))
    return Cell("neighbours", _NEIGHBOURS, None, _NEAREST, numbers, True)


def answer_cell(spec: KnnSpec) -> Cell:
    if spec.task == "regression":
        return PREDICTION
    return Cell("class", _CLASS, None, CLASS_ALIASES, tuple(spec.names))


def inputs(spec: KnnSpec) -> list[list[Given]]:
    return [inputs_of(sample.x, ("samples", t, "x")) for t, sample in enumerate(spec.samples)]


def form(spec: KnnSpec) -> Form:
    case = Axis("case", len(spec.classify), Text("Case"), Text("Case {number}"))
    steps = Block((case, counter(spec, len(spec.samples))), [DISTANCE_CELL], givens=inputs(spec))
    result = Block((case,), [neighbours_cell(spec), answer_cell(spec)])
    return Form([steps, result], steps, [Text("Give the nearest samples by their numbers.")])

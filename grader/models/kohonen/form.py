"""The cells of a Kohonen map, and its form."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.models.kohonen.spec import KohonenSpec
from grader.models.model import Skill
from grader.models.parts.arrays import flat, vector_cells
from grader.models.parts.distances import DISTANCE, DISTANCES, D
from grader.models.parts.neuron.cells import RATE, UPDATE, WEIGHT
from grader.models.parts.neuron.form import WEIGHTS_AFTER
from grader.models.parts.points import counter, givens_of
from grader.models.parts.rounds import epoch_axis

SKILLS = (
    DISTANCES._replace(share=40),
    Skill("winners", Text("Winners and neighbours"), 15),
    Skill("updates", Text("Weight updates"), 45, core=True),
)

EPOCH_RATE = Cell("rate", Kind("rate", Text("learning rate"), "updates"), RATE, ("η", "alpha", "α"))
_DOT_PRODUCT = Kind("dot_product", Text("dot product"), DISTANCES.name, routine=True)
_WINNER = Kind("winner", Text("winner"), "winners", Sort.DECISION)
_NEIGHBOURS = Kind("neighbours", Text("units that learn"), "winners", Sort.DECISION)


class Cells:
    def __init__(self, spec: KohonenSpec) -> None:
        kind = DISTANCE if spec.winner == "distance" else _DOT_PRODUCT
        self.scores = vector_cells("d", kind, D, len(spec.weights))
        self.winner = Cell(
            "winner", _WINNER, None, ("BMU", "J", "zwycięzca", "победитель"), spec.labels
        )
        self.neighbours = Cell("neighbours", _NEIGHBOURS, None, ("neighbors",), spec.labels, True)
        self.weights = [
            vector_cells(f"w{j}", UPDATE, WEIGHT.numbered(j), len(row))
            for j, row in enumerate(spec.weights, 1)
        ]


def form(spec: KohonenSpec) -> Form:
    cells, epoch = Cells(spec), epoch_axis(spec.epochs)
    row = [
        *cells.scores,
        cells.winner,
        *[cells.neighbours] * any(spec.radius),
        *flat(cells.weights),
    ]
    givens = givens_of(spec.samples, "samples")
    steps = Block((epoch, counter(spec, len(givens))), row, givens=givens)
    rate = Block((epoch,), [EPOCH_RATE] * (spec.decay != 1), omits=lambda place, _: place == (1,))
    return Form([rate, steps], steps, [WEIGHTS_AFTER])

"""The cells of a perceptron with several classes, and its form."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Given, Symbol
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.multiclass_perceptron.spec import MulticlassSpec
from grader.models.parts.arrays import flat, vector_cells
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.form import AS_MANY_EPOCHS, WEIGHTS_AFTER
from grader.models.parts.points import RESULT, counter, inputs_of
from grader.models.parts.rounds import epoch_axis

SKILLS = (
    Skill("sums", Text("Discriminants"), 40, core=True),
    Skill("comparisons", Text("Comparisons"), 15),
    Skill("updates", Text("Weight updates"), 40, core=True),
    Skill("checks", Text("Stopping"), 5),
)

D = Symbol("d", key="d")
_DISCRIMINANT = Kind("discriminant", Text("discriminant"), "sums", routine=True)
_PUNISHED = Kind("punished", Text("punished classes"), "comparisons", Sort.DECISION)


class Cells:
    def __init__(self, spec: MulticlassSpec) -> None:
        self.discriminants = vector_cells("d", _DISCRIMINANT, D, len(spec.names))
        self.punished = Cell("punished", _PUNISHED, labels=tuple(spec.names), is_set=True)
        self.weights = _weights(spec, cells.UPDATE)
        self.finals = _weights(spec, cells.FINAL_WEIGHT)


def _weights(spec: MulticlassSpec, kind: Kind) -> list[list[Cell]]:
    """For each class its weights, and last its bias."""
    return [
        vector_cells(f"w{k}", kind, cells.WEIGHT.numbered(k), len(row))
        + [Cell(f"b{k}", kind, cells.BIAS.numbered(k))] * (spec.bias is not None)
        for k, row in enumerate(spec.weights, 1)
    ]


def inputs(spec: MulticlassSpec) -> list[list[Given]]:
    return [inputs_of(sample.x, ("samples", t, "x")) for t, sample in enumerate(spec.samples)]


def form(spec: MulticlassSpec) -> Form:
    own, epoch = Cells(spec), epoch_axis(spec.epochs or spec.stop.max_epochs, open=not spec.epochs)
    row = [*own.discriminants, own.punished, *flat(own.weights)]
    steps = Block((epoch, counter(spec, len(spec.samples))), row, givens=inputs(spec))
    ending = Block((epoch,), [cells.STOP] * epoch.open)
    instructions = [Text("Where no class is punished, write “none”."), WEIGHTS_AFTER]
    blocks = [steps, ending, Block(("final",), flat(own.finals), RESULT)]
    return Form(blocks, steps, instructions + [AS_MANY_EPOCHS] * epoch.open)

"""The cells of backpropagation, and its form."""

from dataclasses import replace

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Symbol
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.models.backprop.spec import BackpropSpec
from grader.models.model import Skill
from grader.models.parts.arrays import flat, vector_cells
from grader.models.parts.network.layers import Stage, stages
from grader.models.parts.neuron.cells import UPDATE
from grader.models.parts.points import counter, inputs_of
from grader.models.parts.rounds import epoch_axis

SKILLS = (
    Skill("sums", Text("Weighted sums"), 15, core=True),
    Skill("outputs", Text("Outputs"), 10),
    Skill("loss", Text("Loss"), 5),
    Skill("deltas", Text("Deltas"), 30, core=True),
    Skill("gradients", Text("Gradients"), 20, core=True),
    Skill("updates", Text("Weight updates"), 20, core=True),
)

E = Symbol("E", key="loss")
GRADIENT = Symbol("g", key="g")
CHANGE = Symbol("Δw", key="change")
LOSS = Cell(
    "loss", Kind("loss", Text("loss"), "loss", least=0), E, ("E", "error", "błąd", "ошибка")
)
DELTA = Cell("delta", Kind("delta", Text("delta"), "deltas"), Symbol("δ", key="delta"), ("δ",))
_GRADIENT = Kind("gradient", Text("gradient"), "gradients")
_CHANGE = Kind("change", Text("change of a weight"), "gradients")


class BackwardCells:
    """One layer's part of the backward pass."""

    def __init__(self, spec: BackpropSpec, stage: Stage) -> None:
        self.deltas = stage.for_each_unit(DELTA)
        if spec.rule == "gradient":
            self.steps = stage.for_each_weight("g", _GRADIENT, GRADIENT)
        else:
            self.steps = stage.for_each_weight("dw", _CHANGE, CHANGE)
        self.parameters = stage.parameter_cells(UPDATE)
        self.all = [*self.deltas, *flat(self.steps), *stage.in_form_order(self.parameters)]


def output_losses(spec: BackpropSpec) -> list[Cell]:
    """Each output's part of a squared loss, for those who write it down."""
    outputs = len(spec.layers[-1].weights)
    if outputs == 1 or spec.loss == "cross_entropy":
        return []
    cells = vector_cells("loss", replace(LOSS.kind, name="output_loss", asked=False), E, outputs)
    return [replace(cell, array=None) for cell in cells]


def form(spec: BackpropSpec) -> Form:
    layers = stages(spec.network)
    row = [cell for stage in layers for cell in (*stage.sums, *stage.outputs)]
    row += [*output_losses(spec), LOSS]
    row += [cell for stage in reversed(layers) for cell in BackwardCells(spec, stage).all]
    givens = [inputs_of(sample.x, ("samples", t, "x")) for t, sample in enumerate(spec.samples)]
    steps = Block((epoch_axis(spec.epochs), counter(spec, len(givens))), row, givens=givens)
    after = Text("Write the weights after the update. Unchanged ones may be left out.")
    return Form([steps], steps, [after], has_steps=spec.epochs * len(givens) > 1)

"""The cells of stochastic approximation, and its form."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Form
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.form import training_form
from grader.models.parts.neuron.neuron import weight_cells
from grader.models.stochastic_approximation.spec import ApproximationSpec

SKILLS = (
    Skill("gains", Text("Gains"), 5),
    Skill("outputs", Text("Outputs"), 30, core=True),
    Skill("gradients", Text("Gradients"), 30, core=True),
    Skill("updates", Text("Weight updates"), 35, core=True),
)

GAMMA = Symbol("γ", key="gain")
G = Symbol("g", key="g")
GAIN = Cell("gain", Kind("gain", Text("gain"), "gains"), GAMMA, ("γ", "gamma"))
Y, _ = cells.output_cells(Sort.NUMBER)
_GRADIENT = Kind("gradient", Text("gradient"), "gradients")


def gradient_cells(spec: ApproximationSpec) -> list[Cell]:
    """g1, g2, … and gb: one for each weight that is trained."""
    names = [cell.name.removeprefix("w") for cell in weight_cells(spec, cells.UPDATE)]
    trained = [name for name in names if name != "b" or spec.train_bias]
    return [Cell(f"g{name}", _GRADIENT, G.numbered(name)) for name in trained]


def form(spec: ApproximationSpec) -> Form:
    return training_form(spec, [GAIN, Y, *gradient_cells(spec)])

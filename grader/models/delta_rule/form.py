"""The delta rule's own cells, and its form."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import ASIDE, Form
from grader.engine.prose import Text
from grader.models.delta_rule.spec import DeltaRuleSpec
from grader.models.parts.neuron.cells import CHECK_S, S, output_cells
from grader.models.parts.neuron.form import training_form

MISS = Symbol("e", key="e")
Y, CHECK_Y = output_cells(Sort.NUMBER)
E = Cell(
    "e",
    Kind("sample_error", Text("error"), "outputs"),
    MISS,
    aliases=("d-y", "t-y", "d-s", "t-net", "t-yin", "t-a", "t-o", "d-o", "y-ŷ", "err"),
)


def form(spec: DeltaRuleSpec) -> Form:
    if spec.activation == "linear":
        return training_form(spec, [S, E], [CHECK_S], meanings={"δ": (E.name,)})
    # Here δ usually has the derivative in it too.
    return training_form(spec, [S, Y, E], [CHECK_S, CHECK_Y], meanings={"δ": (ASIDE, E.name)})

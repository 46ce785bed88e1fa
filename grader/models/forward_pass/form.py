"""The form of a forward pass: a row for each sample."""

from grader.engine.decisions import NO, YES
from grader.engine.events import Cell, Kind, Sort
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.models.forward_pass.spec import ForwardSpec
from grader.models.model import Skill
from grader.models.parts.network.layers import Stage, stages
from grader.models.parts.points import RESULT, counter, inputs_of

SKILLS = (
    Skill("sums", Text("Weighted sums"), 60, core=True),
    Skill("outputs", Text("Outputs"), 40),
    Skill("design", Text("Weights that work"), 100),
)

CHOSEN = Kind("chosen_weight", Text("chosen weight"), None, Sort.CHOICE)
WORKS = Cell(
    "works",
    Kind("goal", Text("the weights give every target"), "design", Sort.GOAL, asked=False),
    labels=(YES, NO),
)


def stages_of(spec: ForwardSpec) -> list[Stage]:
    found = stages(spec.network)
    for stage in found if spec.is_design else ():
        stage.unasked()
    return found


def form(spec: ForwardSpec) -> Form:
    layers = stages_of(spec)
    row = [cell for stage in layers for cell in (*stage.sums, *stage.outputs)]
    givens = [inputs_of(sample.x, ("samples", t, "x")) for t, sample in enumerate(spec.samples)]
    passes = Block(("sample", counter(spec, len(givens))), row, Text("Forward pass"), givens)
    if not spec.is_design:
        return Form([passes], passes, has_steps=False)
    chosen = [cell for each in layers for cell in each.in_form_order(each.parameter_cells(CHOSEN))]
    blocks = [
        Block(("start",), chosen, Text("Weights")),
        passes,
        Block(("final",), [WORKS], RESULT),
    ]
    return Form(blocks, passes, has_steps=False)

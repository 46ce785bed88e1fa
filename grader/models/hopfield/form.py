"""The cells of a Hopfield network, and its form."""

from dataclasses import replace

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.hopfield.spec import HopfieldSpec
from grader.models.model import Skill
from grader.models.parts.arrays import flat, matrix_cells, vector_cells, with_row_number
from grader.models.parts.neuron import cells
from grader.models.parts.points import RESULT
from grader.models.parts.rounds import AS_MANY_ROUNDS, round_axis, stop_cell

SKILLS = (
    Skill("weights", Text("Weights"), 35, core=True),
    Skill("sums", Text("Weighted sums"), 40, core=True),
    Skill("outputs", Text("States"), 20),
    Skill("stopping", Text("Stopping"), 5),
)

Y = with_row_number(cells.output_cells(Sort.DECISION)[0])
S = with_row_number(replace(cells.S, kind=replace(cells.S.kind, routine=True)))
STOP = stop_cell("stopping")
_WEIGHT = Kind("weight", Text("weight"), "weights")
_FINAL = Kind("final_state", Text("final state"), "outputs", implied=True)


def weight_cells(spec: HopfieldSpec) -> list[list[Cell]]:
    return matrix_cells(
        "w", _WEIGHT, cells.WEIGHT, len(spec.probe), len(spec.probe), symmetric=True
    )


def final_cells(spec: HopfieldSpec) -> list[Cell]:
    return vector_cells("state", _FINAL, cells.OUTPUT, len(spec.probe))


def form(spec: HopfieldSpec) -> Form:
    rounds = round_axis(spec.rounds or spec.max_rounds, open=spec.rounds is None)
    steps = Block((rounds, Axis("i", len(spec.probe), Symbol("i"), aliases=("unit",))), [S, Y])
    blocks = [
        Block(("weights",), flat(weight_cells(spec)), Text("Weights")),
        steps,
        Block((rounds,), [STOP] * rounds.open),
        Block(("final",), final_cells(spec), RESULT),
    ]
    symmetric = Text("A matrix is symmetric: the entries below its diagonal may be left out.")
    # The weights stand at one place, and a wrong rule for them must still count as recurring.
    return Form(blocks, steps, [symmetric, *[AS_MANY_ROUNDS] * rounds.open], has_steps=False)

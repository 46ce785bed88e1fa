"""The cells of ID3, and its form: a table for each node that is split."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.id3.spec import Id3Spec
from grader.models.model import Skill
from grader.models.parts.arrays import vector_cells
from grader.models.parts.rounds import AS_MANY_ROUNDS, stop_cell

SKILLS = (
    Skill("entropies", Text("Entropies"), 45, core=True),
    Skill("gains", Text("Gains in information"), 35, core=True),
    Skill("splits", Text("Splits"), 20),
)

H, G = Symbol("H", key="entropy"), Symbol("G", key="gain")
_ENTROPY = Kind("entropy", Text("entropy"), "entropies", least=0)
ENTROPY = Cell("entropy", _ENTROPY, H, ("entropia", "энтропия"))
REMAINDER = Cell(
    "remainder",
    Kind("remainder", Text("weighted entropy"), "gains", asked=False),
    Symbol("R", key="remainder"),
)
GAIN = Cell("gain", Kind("gain", Text("information gain"), "gains"), G)
SPLIT_INFO = Cell(
    "split_info",
    Kind("split_info", Text("split information"), "entropies"),
    Symbol("I", key="split_info"),
)
RATIO = Cell("ratio", Kind("gain_ratio", Text("gain ratio"), "gains"), Symbol("GR", key="ratio"))
STOP = stop_cell("splits")
_FEATURE = Kind("split", Text("split by"), "splits", Sort.DECISION)


def branch_cells(spec: Id3Spec) -> list[Cell]:
    def of_value(index: int) -> Callable[[Any], Symbol]:
        return lambda place: H._replace(of=(spec.values[place[1] - 1][index],))

    cells = vector_cells("h", _ENTROPY, H, max(map(len, spec.values[:-1])))
    return [replace(cell, symbol_at=of_value(index)) for index, cell in enumerate(cells)]


def feature_cell(spec: Id3Spec) -> Cell:
    return Cell("feature", _FEATURE, None, ("attribute", "cecha", "признак"), tuple(spec.features))


def form(spec: Id3Spec) -> Form:
    branches, values = branch_cells(spec), spec.values
    node = Axis(
        "node", spec.most_nodes, Text("Node"), Text("Node {number}"), open=spec.most_nodes > 1
    )
    names = [
        Text("{name} ({value})", name=n, value=v)
        for n, v in zip(spec.features, values, strict=False)
    ]

    def has_no_such_value(place: Place, cell: Cell) -> bool:
        return cell in branches[len(values[int(place[1]) - 1]) :]

    row = [*branches, REMAINDER, GAIN, *[SPLIT_INFO, RATIO] * (spec.criterion == "gain_ratio")]
    steps = Block(
        (node, Axis("a", len(names), Text("Feature"), names=names)), row, omits=has_no_such_value
    )
    ending = Block((node,), [feature_cell(spec), *[STOP] * node.open])
    instructions = [
        Text(
            "{first}, {second} and so on are the entropies for a feature's values, in order.",
            first=H.numbered(1),
            second=H.numbered(2),
        ),
        Text("Leave out a value that does not occur in the node, and a feature that has only one."),
    ]
    return Form(
        [Block((node,), [ENTROPY]), steps, ending],
        steps,
        instructions + [AS_MANY_ROUNDS] * node.open,
    )

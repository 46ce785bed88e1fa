"""The cells of the minimum-distance classifier, and its form."""

from grader.engine.equations import monomials
from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.minimum_distance.spec import MinimumDistanceSpec
from grader.models.model import Skill
from grader.models.parts import points
from grader.models.parts.arrays import vector_cells, with_row_number
from grader.models.parts.boundaries import BOUNDARIES, boundary_cells
from grader.models.parts.clustering.form import ASSIGNMENTS, STOPPING, Layout, M, instructions
from grader.models.parts.distances import DISTANCE, DISTANCES, D

SKILLS = (
    Skill("prototypes", Text("Prototypes"), 25, core=True),
    DISTANCES,
    Skill("discriminants", Text("Discriminants"), 45, core=True),
    ASSIGNMENTS._replace(share=10),
    STOPPING,
    BOUNDARIES,
    Skill("decisions", Text("Decisions"), 15),
)

W = Symbol("w", key="w")
W0 = with_row_number(
    Cell("w0", Kind("coefficient", Text("coefficient"), "discriminants"), W.numbered(0))
)
_PROTOTYPE = Kind("prototype", Text("coordinate of a prototype"), "prototypes", state=True)
_DISCRIMINANT = Kind("discriminant", Text("discriminant"), "discriminants", routine=True)
_DECISION = Kind("decision", Text("class"), "decisions", Sort.DECISION)


class Cells:
    def __init__(self, spec: MinimumDistanceSpec) -> None:
        self.mean = list(map(with_row_number, vector_cells("mean", _PROTOTYPE, M, spec.size)))
        self.monomials = monomials(points.axes_of(spec.size))
        self.boundaries = boundary_cells(spec.names, self.monomials) if spec.has_boundary else []
        kind = _DISCRIMINANT if spec.uses_discriminants else DISTANCE
        self.scores = vector_cells("d", kind, D, len(spec.prototypes))
        self.decision = Cell("class", _DECISION, None, points.CLASS_ALIASES, tuple(spec.names))


def clustering_layout(spec: MinimumDistanceSpec) -> Layout | None:
    """All classes at once, each sample among its own class's centres."""
    if not spec.is_clustered:
        return None
    choices: list[range] = []
    samples, first = [], 0
    for k, own in enumerate(spec.classes):
        last = first + len(own.centres or ())
        samples += points.givens_of(own.samples, "classes", k, "samples")
        choices += [range(first, last)] * (len(samples) - len(choices))
        first = last
    return Layout(samples, choices, [str(j + 1) for j in range(first)], _PROTOTYPE)


def form(spec: MinimumDistanceSpec) -> Form:
    cells, layout, prototypes = Cells(spec), clustering_layout(spec), spec.prototypes

    def is_no_mean(place: Place, cell: Cell) -> bool:
        return cell is not W0 and prototypes[int(place[1]) - 1].start is not None

    axis = Axis("j", len(prototypes), Symbol("j"))
    own = [*cells.mean, *[W0] * spec.uses_discriminants]
    blocks = [
        *(layout.blocks(spec) if layout else ()),
        Block(("prototype", axis), own, Text("Prototypes"), omits=is_no_mean),
        Block(("final",), cells.boundaries, Text("Decision boundary")),
    ]
    if givens := points.givens_of(spec.classify, "classify"):
        place = ("classify", points.counter(spec, len(givens)))
        blocks.append(Block(place, [*cells.scores, cells.decision], points.CLASSIFICATION, givens))
    return Form(blocks, blocks[0], instructions(spec) if layout else (), has_steps=bool(layout))

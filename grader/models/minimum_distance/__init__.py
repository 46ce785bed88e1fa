"""The minimum-distance classifier: the least ‖x − m‖, or the greatest d(x) = mᵀx − ½·mᵀm."""

from collections.abc import Iterator, Sequence

from grader.engine.equations import monomials
from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import Expr, Symbol, constant, dot, total
from grader.engine.forms import Axis, Block, Form
from grader.engine.pictures import Group, Plane, Region
from grader.engine.prose import Formula, Statement, Table, Text, Valuer
from grader.engine.tape import Tape
from grader.models.minimum_distance.spec import MinimumDistanceSpec
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import clustering, points
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    given_vector,
    record_each,
    show_array,
    vector_cells,
    with_row_number,
)
from grader.models.parts.boundaries import (
    BOUNDARIES,
    BOUNDARY_CONVENTION,
    BOUNDARY_TASK,
    boundary_cells,
    record_boundaries,
    written_out,
)
from grader.models.parts.choosing import tie_convention
from grader.models.parts.clustering import ASSIGNMENTS, STOPPING, Layout, M
from grader.models.parts.distances import (
    DISTANCE,
    DISTANCES,
    FARTHEST,
    D,
    distance_convention,
    wrong_metrics,
)
from grader.models.parts.points import X
from grader.models.variation import Variation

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
_TURNED = Symbol("", superscript="T")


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


class MinimumDistance(clustering.Clustering):
    spec: MinimumDistanceSpec

    def __init__(self, spec: MinimumDistanceSpec) -> None:
        numbered = enumerate(spec.prototypes, 1)
        super().__init__(
            spec, [given_vector(each.start or (), M.numbered(j)) for j, each in numbered]
        )
        self.cells = Cells(spec)
        self.layout = clustering_layout(spec)
        self.scores_by_discriminants = spec.uses_discriminants

    def run(self, tape: Tape) -> None:
        spec = self.spec
        known = self.cluster(tape, self.layout) if self.layout else self.first_centres
        rows = [self.prototype(tape, j, m) for j, m in enumerate(known)]
        tape.at("final")
        if spec.has_boundary:
            record_boundaries(tape, self.cells.boundaries, rows)
        for x in tape.rows(points.givens_of(spec.classify, "classify"), "classify"):
            self.classify(tape, x, rows)
        tape.draw(_decision_regions, spec, rows)

    def prototype(self, tape: Tape, j: int, m: Quantities) -> Quantities:
        """Its coordinates, which are worked out unless they are known, and last −½·mᵀm."""
        tape.at("prototype", j + 1)
        if not m:
            samples = points.givens_of(self.spec.classes[self.spec.prototypes[j].owner].samples)
            columns = zip(self.cells.mean, zip(*samples, strict=True), strict=True)
            m = [tape.record(cell, self.average(column)) for cell, column in columns]
            show_array(tape, M.numbered(j + 1), [m])
        if not self.spec.uses_discriminants:
            return [*m, self.offset(m)]
        w0 = tape.record(W0, self.offset(m))
        tape.draw(
            written_out, Symbol("d", str(j + 1), D.key, of=(X,)), [*m, w0], self.cells.monomials
        )
        return [*m, w0]

    def offset(self, m: Quantities) -> Expr:
        return -self.half_square(m)

    def half_square(self, m: Quantities) -> Expr:
        return total(each**2 for each in m) / constant(2)

    def classify(self, tape: Tape, x: Quantities, rows: Rows) -> None:
        if self.scores_by_discriminants:
            scores, best = [dot(m, x) + w0 for *m, w0 in rows], self.greatest
        else:
            scores, best = [self.metric(x, m) for *m, _ in rows], self.least
        d = record_each(tape, self.cells.scores, scores)
        owners = [self.spec.classes[each.owner].name for each in self.spec.prototypes]
        tape.record(self.cells.decision, best(zip(owners, d, strict=True)))


def _decision_regions(value: Valuer, spec: MinimumDistanceSpec, rows: Rows) -> Plane | None:
    if spec.size > 2:
        return None
    scores = [
        (each.owner, list(map(value, row))) for each, row in zip(spec.prototypes, rows, strict=True)
    ]
    groups = [
        Group(own.name, own.samples or (), [row[:-1] for owner, row in scores if owner == k])
        for k, own in enumerate(spec.classes)
    ]
    regions = [] if spec.distance == "manhattan" else [Region(*each) for each in scores]
    caption = Text("The classes. Crosses are prototypes")
    return Plane(
        caption,
        points.axes_of(spec.size),
        groups,
        regions,
        queries=points.queries(spec, spec.classify),
    )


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
    return Form(
        blocks, blocks[0], clustering.instructions(spec) if layout else (), has_steps=bool(layout)
    )


def statement(spec: MinimumDistanceSpec) -> Statement:
    task = [Text("Build the minimum-distance classifier for these classes.")]
    task += [BOUNDARY_TASK] * spec.has_boundary
    task += [points.CLASSIFY_TASK] * bool(spec.classify)
    return Statement(task, list(_givens(spec)), list(_conventions(spec)))


def _givens(spec: MinimumDistanceSpec) -> Iterator[Table]:
    axes = points.axes_of(spec.size)
    if samples := [[*x, own.name] for own in spec.classes for x in own.samples or ()]:
        yield points.numbered_table(spec, Text("Samples"), [*axes, Text("Class")], samples)
    unknown: Sequence[object] = ["?"] * spec.size
    rows = [
        [M.numbered(j), spec.classes[owner].name, *(start or unknown)]
        for j, (owner, start) in enumerate(spec.prototypes, 1)
    ]
    title = Text("Initial centres") if spec.is_clustered else Text("Prototypes")
    yield Table(title, [M.numbered("j"), Text("Class"), *axes], rows)
    if spec.classify:
        yield points.point_table(spec, points.TO_CLASSIFY, spec.classify)


def _conventions(spec: MinimumDistanceSpec) -> Iterator[Text]:
    m = M.numbered("j")
    if spec.is_clustered or not spec.uses_discriminants:
        yield distance_convention(spec.distance, spec.size, m)
    if spec.is_clustered:
        yield Text(
            "Find the prototypes by k-means, in all classes at once. A sample can join only its "
            "own class's centres."
        )
        yield from clustering.clustering_conventions(spec)
    elif any(each.samples for each in spec.classes):
        yield Text("A prototype that is not given is the mean of its class's samples.")
    if spec.uses_discriminants:
        offset = W.numbered("j", 0)
        yield Text(
            "Discriminant of each prototype: {formula}, where {offset}. The greatest one wins.",
            formula=Formula(D.numbered("j"), "=", m, _TURNED, X, "+", offset),
            offset=Formula(offset, "=", "−", "½", m, _TURNED, m),
        ).examined(
            Text(
                "Use linear discriminants for the Euclidean distance, in the form whose "
                "weights are the prototype itself. {w0} is the constant term.",
                w0=W.numbered(0),
            )
        )
    else:
        yield Text("A point belongs to the class of its nearest prototype.").examined()
    if spec.has_boundary:
        yield BOUNDARY_CONVENTION
    if spec.classify or spec.is_clustered:
        yield tie_convention(spec.ties)


def wrong_rules(spec: MinimumDistanceSpec) -> Iterator[WrongRule]:
    yield FARTHEST
    if spec.classify and spec.distance != "manhattan":
        distances = Text("distances were given instead of discriminants")
        discriminants = Text("discriminants were given instead of distances")
        other = distances if spec.uses_discriminants else discriminants
        changes = {"scores_by_discriminants": not spec.uses_discriminants}
        yield WrongRule("other_score", "score", other, changes)
    if spec.is_clustered or not spec.uses_discriminants:
        yield from wrong_metrics(spec.distance)
    if samples := sum(len(each.samples or ()) for each in spec.classes):
        yield from clustering.wrong_means(samples)
    if spec.uses_discriminants or spec.has_boundary:
        whole = {"half_square": lambda self, m: total(each**2 for each in m)}
        yield WrongRule("half_left_out", "score", Text("the factor ½ was left out"), whole)
        added = Text("half the prototype's squared length was added instead of subtracted")
        yield WrongRule(
            "offset_sign", "score", added, {"offset": lambda self, m: self.half_square(m)}
        )
    if spec.is_clustered:
        yield from clustering.WRONG_ROUNDS


_POINTS = ("classes.*.prototypes", "classes.*.samples", "classes.*.centres", "classify")

MODEL = Model(
    name="minimum_distance",
    title=Text("The minimum-distance classifier"),
    area=Area.CLASSIFIERS,
    common_names=("nearest mean", "nearest centroid", "nearest prototype", "Rocchio classifier"),
    spec=MinimumDistanceSpec,
    skills=SKILLS,
    form=form,
    procedure=MinimumDistance,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(placed=_POINTS, axes=_POINTS, groups=("classes.*.samples",)),
)

"""Agglomerative hierarchical clustering, with its dendrogram and a cut."""

from collections.abc import Iterator
from dataclasses import replace

from grader.engine.events import Cell, Place
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.hierarchical.procedure import CUT, HEIGHT, MERGES, Hierarchical
from grader.models.hierarchical.spec import HierarchicalSpec
from grader.models.hierarchical.statement import LINKAGE_NAMES, statement
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import named_points
from grader.models.parts.distances import DISTANCES, FARTHEST
from grader.models.parts.listing import ANY_ORDER, END, ROWS_IN_ANY_ORDER, row_axis

SKILLS = (
    DISTANCES._replace(share=25),
    Skill("merges", Text("Merges"), 20),
    Skill("heights", Text("Heights"), 15),
    Skill("updates", Text("Updates of the matrix"), 30, core=True),
    Skill("clusters", Text("Clusters"), 10),
)


def form(spec: HierarchicalSpec) -> Form:
    procedure = Hierarchical(spec)
    always = [procedure.merged, HEIGHT]

    def has_no_other_cluster(place: Place, cell: Cell) -> bool:
        return int(place[1]) >= spec.count - 1 and cell not in always

    steps = Block(
        (MERGES, Axis("step", spec.steps, Text("Step"), Text("Step {number}"))),
        [*always, *procedure.centroid, *procedure.links],
        Text("Merges"),
        omits=has_no_other_cluster,
    )
    blocks = [*procedure.matrix_blocks(), steps, *_ending(spec, procedure)]
    return Form(blocks, steps, list(_instructions(spec, procedure)))


def _ending(spec: HierarchicalSpec, procedure: Hierarchical) -> Iterator[Block]:
    title = Text("Result")
    yield Block((CUT,), [procedure.number] * (spec.cut is not None), title)
    if spec.clusters:
        yield Block((CUT, row_axis(spec.clusters, open=False)), [procedure.members], title)
    elif spec.cut is not None:
        yield Block((CUT, row_axis(spec.count + 1)), [procedure.members, END], title)


def _instructions(spec: HierarchicalSpec, procedure: Hierarchical) -> Iterator[Text]:
    yield Text("In each step, write all the points of the new cluster.")
    yield ANY_ORDER
    yield Text(
        "The columns {first}, {second}, … hold the new cluster's row of the matrix. Write one "
        "value for each other cluster, under its first point, and leave the rest empty.",
        first=procedure.links[0].symbol,
        second=procedure.links[1].symbol,
    ).asking("link")
    if spec.cut is not None:
        yield ROWS_IN_ANY_ORDER


def wrong_rules(spec: HierarchicalSpec) -> Iterator[WrongRule]:
    yield from named_points.wrong_measures(spec)
    yield replace(FARTHEST, changes={"takes_the_greatest": not spec.similarities})
    linkages = Hierarchical(spec).linkages
    for name in ("single", "complete", "average", *["centroid"] * bool(spec.samples)):
        if name != spec.linkage:
            used, right = LINKAGE_NAMES[name], LINKAGE_NAMES[spec.linkage]
            other = Text("{used} was used, but the task asks for {right}", used=used, right=right)
            yield WrongRule("other_linkage", "linkage", other, {"linkage": linkages[name]})
    if spec.linkage == "average":
        plain = Text("the two old distances were averaged without regard to the clusters' sizes")
        yield WrongRule("sizes_ignored", "linkage", plain, {"linkage": linkages["weighted"]})


MODEL = Model(
    name="hierarchical",
    title=Text("Hierarchical clustering"),
    spec=HierarchicalSpec,
    skills=SKILLS,
    form=form,
    procedure=Hierarchical,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=named_points.variation("similarities"),
    area=Area.UNSUPERVISED,
    common_names=(
        *("agglomerative clustering", "dendrogram", "single link", "complete link"),
        *("average link", "UPGMA", "Ward's method", "AGNES"),
    ),
    gathers_terms=False,
)

"""Density-based clustering by DBSCAN."""

from collections.abc import Iterator, Set

from grader.engine.decisions import Reaches
from grader.engine.expressions import Symbol, constant
from grader.engine.forms import Block, Form
from grader.engine.numbers import Number
from grader.engine.prose import Formula, Statement, Text
from grader.models.dbscan.procedure import (
    CLUSTERS,
    CORE,
    COUNT,
    OTHERS,
    POINTS,
    Dbscan,
    Neighbours,
    grown,
)
from grader.models.dbscan.spec import DbscanSpec
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import named_points
from grader.models.parts.distances import DISTANCES, D
from grader.models.parts.listing import ANY_ORDER, END, ROWS_IN_ANY_ORDER, row_axis

SKILLS = (
    DISTANCES._replace(share=25),
    Skill("neighbourhoods", Text("Neighbourhoods"), 20),
    Skill("counts", Text("Numbers of neighbours"), 10, core=True),
    Skill("types", Text("Types of points"), 25),
    Skill("clusters", Text("Clusters"), 20),
)
EPSILON = Symbol("ε", key="eps")


def form(spec: DbscanSpec) -> Form:
    dbscan = Dbscan(spec)
    points = named_points.point_axis(spec.labels)
    steps = Block((POINTS, points), [dbscan.neighbours, COUNT, CORE], Text("Neighbourhoods"))
    blocks = [
        *dbscan.matrix_blocks(),
        steps,
        Block((OTHERS,), [dbscan.border, dbscan.noise], Text("The other points")),
        Block((CLUSTERS, row_axis(spec.count + 1)), [dbscan.members, END], Text("Clusters")),
    ]
    instructions = [ANY_ORDER, Text("For an empty set, write ∅."), ROWS_IN_ANY_ORDER]
    types = dict.fromkeys(("type", "point type", "status", "typ", "тип"), (CORE.name,))
    return Form(blocks, steps, instructions, meanings=types)


def statement(spec: DbscanSpec) -> Statement:
    settings = {"radius": Formula(EPSILON, "=", spec.radius), "least": spec.min_points}
    kinds = [
        Text("the core points").asking("core"),
        Text("the border points").asking("border"),
        Text("the noise").asking("noise"),
    ]
    task = [
        Text(
            "Cluster the points by DBSCAN, with {radius} and MinPts = {least}.", **settings
        ).stating(Text("Take {radius} and MinPts = {least}.", **settings)),
        Text("Find: {kinds}.", kinds=kinds),
    ]
    conventions = [*named_points.measure_conventions(spec), *_conventions(spec)]
    return Statement(task, [named_points.givens_table(spec)], conventions)


def _conventions(spec: DbscanSpec) -> Iterator[Text]:
    near = Formula(D, Dbscan(spec).sign, EPSILON)
    if spec.counts_itself:
        yield Text("A point's neighbours are those with {near}, itself included.", near=near)
    else:
        yield Text("A point's neighbours are the other points with {near}.", near=near)
    yield Text(
        "A core point has {enough} neighbours. A border point is not one, but is a neighbour of "
        "one. The rest are noise.",
        enough=Formula(COUNT.symbol, "≥", Number(spec.min_points)),
    ).examined(Text("Exactly MinPts neighbours are enough."))
    yield Text("Each core point is in one cluster with its neighbours.").examined()
    if spec.shared_border == "any":
        yield Text("A border point that several clusters reach may join any one of them.")
    else:
        yield Text(
            "A border point that several clusters reach joins the one that is found first, when "
            "the points are taken in their order."
        )


def wrong_rules(spec: DbscanSpec) -> Iterator[WrongRule]:
    yield from named_points.wrong_measures(spec)
    if spec.counts_itself:
        left_out = Text("a point was not counted as its own neighbour")
        yield WrongRule("itself_not_counted", "count", left_out, {"counts_itself": False})
    else:
        counted = Text("a point was counted as its own neighbour")
        yield WrongRule("itself_counted", "count", counted, {"counts_itself": True})
    edge = Text("points at the distance of exactly ε were put on the wrong side of the boundary")
    other_sign = "<" if spec.boundary == "inside" else "≤"
    yield WrongRule("other_boundary", "neighbourhood", edge, {"sign": other_sign})
    yield WrongRule(
        "minimum_not_enough",
        "core",
        Text("a point with exactly MinPts neighbours was not taken as a core point"),
        {"is_core": lambda self, count: Reaches(count, constant(spec.min_points), ">")},
    )
    yield WrongRule(
        "grown_through_border",
        "clusters",
        Text("clusters were also grown from their border points"),
        {"spreading": _all_that_are_reached},
    )


def _all_that_are_reached(dbscan: Dbscan, core: Set[int], neighbours: Neighbours) -> Set[int]:
    return grown(core, set(range(len(neighbours))), neighbours)


MODEL = Model(
    name="dbscan",
    title=Text("Clustering by DBSCAN"),
    spec=DbscanSpec,
    skills=SKILLS,
    form=form,
    procedure=Dbscan,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=named_points.variation(),
    area=Area.UNSUPERVISED,
    common_names=("density-based clustering", "core points"),
    gathers_terms=False,
)

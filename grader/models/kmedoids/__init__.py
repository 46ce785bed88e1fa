"""k-medoids clustering: by picking within each cluster, by PAM, or by trying given swaps."""

from collections.abc import Iterator, Sequence

from grader.engine.events import Cell
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.engine.ranking import Best
from grader.models.kmedoids.procedure import CHANGE, COST, FINAL, KEEP, START, STOP, SUM, KMedoids
from grader.models.kmedoids.spec import KMedoidsSpec
from grader.models.kmedoids.statement import statement
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import named_points
from grader.models.parts.arrays import mean_of
from grader.models.parts.distances import DISTANCES, FARTHEST
from grader.models.parts.listing import row_axis
from grader.models.parts.rounds import AS_MANY_ROUNDS, round_axis

SKILLS = (
    DISTANCES._replace(share=30),
    Skill("assignments", Text("Assignments"), 15),
    Skill("costs", Text("Costs"), 35, core=True),
    Skill("medoids", Text("Medoids"), 15),
    Skill("stopping", Text("Stopping"), 5),
)
_CLUSTERS_AND_MEDOIDS = Text("Give a cluster by its number, and a medoid by its point's name.")


def form(spec: KMedoidsSpec) -> Form:
    kmedoids, points = KMedoids(spec), named_points.point_axis(spec.labels)
    assignment = [*kmedoids.to_medoids, kmedoids.cluster]
    if not spec.trials:
        return _form_of_rounds(spec, kmedoids, assignment)
    trial = Axis("trial", len(spec.trials), Text("Trial"), Text("Trial {number}"))
    steps, start = Block((trial, points), assignment), Text("Start")
    blocks = [
        *(Block((START, points), assignment, start), Block((START,), [COST], start)),
        *(steps, Block((trial,), [COST, CHANGE, KEEP])),
        Block((FINAL,), [kmedoids.medoids], Text("Result")),
    ]
    return Form(blocks, steps, [_CLUSTERS_AND_MEDOIDS])


def _form_of_rounds(spec: KMedoidsSpec, kmedoids: KMedoids, assignment: Sequence[Cell]) -> Form:
    rounds = round_axis(spec.rounds or spec.max_rounds, open=spec.rounds is None)
    steps = Block((rounds, named_points.point_axis(spec.labels)), assignment)
    if spec.method == "pam":
        candidates = row_axis(spec.count - len(spec.medoids), open=False)
        search = Block((rounds, candidates), [kmedoids.candidate, *kmedoids.swaps])
        matrix, result = kmedoids.matrix_blocks(), [kmedoids.medoids]
    else:
        search = Block((rounds, named_points.point_axis(spec.labels)), [SUM])
        matrix, result = [], kmedoids.new_medoids
    ending = Block((rounds,), [*result, *[STOP] * rounds.open])
    blocks = [*matrix, steps, Block((rounds,), [COST]), search, ending]
    return Form(blocks, steps, [_CLUSTERS_AND_MEDOIDS, *[AS_MANY_ROUNDS] * rounds.open])


def wrong_rules(spec: KMedoidsSpec) -> Iterator[WrongRule]:
    yield from named_points.wrong_measures(spec)
    yield FARTHEST
    yield WrongRule(
        "cost_averaged",
        "cost",
        Text("the cost was taken as the mean of the distances, not as their sum"),
        {"cost": lambda self, distances: mean_of(distances)},
    )
    yield WrongRule(
        "stale_medoids",
        "distance",
        Text("the points were given to the initial medoids instead of the newest ones"),
        {"in_use": lambda self, newest: self.initial},
    )
    if spec.method == "alternating" and not spec.trials:
        yield WrongRule(
            "greatest_sum_chosen",
            "medoid",
            Text("the point with the greatest sum was taken as the medoid"),
            {"best_point": lambda self, sums: Best(sums, self.ties, greatest=True)},
        )


MODEL = Model(
    name="kmedoids",
    title=Text("k-medoids clustering"),
    spec=KMedoidsSpec,
    skills=SKILLS,
    form=form,
    procedure=KMedoids,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=named_points.variation(),
    area=Area.UNSUPERVISED,
    common_names=("PAM", "partitioning around medoids", "k-medoids"),
)

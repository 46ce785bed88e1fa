"""k-means clustering, until no sample moves."""

from collections.abc import Iterator
from dataclasses import replace

from grader.engine.events import Kind, Sort
from grader.engine.expressions import Free
from grader.engine.forms import Block, Form
from grader.engine.prose import Statement, Table, Text
from grader.engine.tape import Tape
from grader.models.kmeans.spec import KMeansSpec
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import clustering, points
from grader.models.parts.arrays import flat, given_vector, record_each
from grader.models.parts.choosing import tie_convention
from grader.models.parts.clustering import ASSIGNMENTS, POINT, STOPPING, Layout, M
from grader.models.parts.distances import DISTANCES, FARTHEST, distance_convention, wrong_metrics
from grader.models.variation import Variation

SKILLS = (DISTANCES, ASSIGNMENTS, Skill("centres", Text("New centres"), 30, core=True), STOPPING)
_CENTRE = Kind("centre", Text("coordinate of a centre"), "centres", state=True)
_CHOSEN = Kind("chosen_centre", Text("coordinate of an initial centre"), None, Sort.CHOICE)
_INITIAL_CENTRES = Text("Initial centres")
_START_WORDS = dict.fromkeys(("0", "initial", "init", "początek", "начало"), "start")


class KMeans(clustering.Clustering):
    spec: KMeansSpec

    def __init__(self, spec: KMeansSpec) -> None:
        centres = enumerate(spec.first_centres, 1)
        super().__init__(spec, [given_vector(centre, M.numbered(j)) for j, centre in centres])
        self.layout = _layout(spec)
        self.chosen_cells = self.layout.centre_cells(_CHOSEN) if spec.is_students_choice else []

    def run(self, tape: Tape) -> None:
        tape.at("start")
        chosen = [
            record_each(tape, cells, map(Free, example))
            for cells, example in zip(self.chosen_cells, self.spec.first_centres, strict=False)
        ]
        self.cluster(tape, self.layout, chosen)


def _layout(spec: KMeansSpec) -> Layout:
    samples = [points.inputs_of(point, path) for path, point in spec.located_samples]
    choices = [range(spec.clusters)] * len(samples)
    return Layout(samples, choices, spec.labels, _CENTRE, list(spec.named_samples))


def form(spec: KMeansSpec) -> Form:
    layout = _layout(spec)
    steps, ending = layout.blocks(spec)
    usual = Form([steps, ending], steps, clustering.instructions(spec))
    if not spec.is_students_choice:
        return usual
    start = Block(("start",), flat(layout.centre_cells(_CHOSEN)), _INITIAL_CENTRES)
    return replace(usual, blocks=[start, steps, ending], words=_START_WORDS)


def statement(spec: KMeansSpec) -> Statement:
    task = Text("Group the samples by k-means, starting from the given centres.")
    if spec.is_students_choice:
        task = Text(
            "Group the samples by k-means, with k = {k}. Choose your own initial centres, such as "
            "some of the samples, and write them down first.",
            k=spec.clusters,
        ).stating(
            Text(
                "Choose your own initial centres, {k} in all, and write them down first.",
                k=spec.clusters,
            )
        )
    return Statement(
        [task],
        list(_givens(spec)),
        [
            distance_convention(spec.distance, len(spec.first_centres[0]), M.numbered("j")),
            *clustering.clustering_conventions(spec),
            tie_convention(spec.ties),
        ],
    )


def _givens(spec: KMeansSpec) -> Iterator[Table]:
    axes = points.axes_of(len(spec.first_centres[0]))
    if isinstance(spec.samples, dict):
        named = [[name, *point] for name, point in spec.samples.items()]
        yield Table(Text("Samples"), [POINT, *axes], named)
    else:
        yield points.point_table(spec, Text("Samples"), spec.samples)
    if spec.is_students_choice:
        return
    is_named = isinstance(spec.centres, tuple)
    centres = zip(spec.labels, spec.centres, spec.first_centres, strict=True)
    rows = [
        [label, M.numbered(j), *[name] * is_named, *centre]
        for j, (label, name, centre) in enumerate(centres, 1)
    ]
    header = [Text("Cluster"), Text("Centre"), *[POINT] * is_named, *axes]
    yield Table(_INITIAL_CENTRES, header, rows)


def wrong_rules(spec: KMeansSpec) -> list[WrongRule]:
    means = clustering.wrong_means(len(spec.samples))
    return [*wrong_metrics(spec.distance), FARTHEST, *means, *clustering.WRONG_ROUNDS]


MODEL = Model(
    name="kmeans",
    title=Text("k-means clustering"),
    area=Area.UNSUPERVISED,
    common_names=("Lloyd's algorithm", "centroid clustering"),
    spec=KMeansSpec,
    skills=SKILLS,
    form=form,
    procedure=KMeans,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(placed=("samples", "centres"), axes=("samples", "centres")),
)

"""k nearest neighbours: every distance, the k least, and their commonest class or their mean."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, TypeAlias

from grader.engine.decisions import Outcomes, Span
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Given, Symbol, constant
from grader.engine.forms import Block, Form
from grader.engine.numbers import TIE, Number
from grader.engine.pictures import Group, Plane, Segment
from grader.engine.prose import Statement, Table, Text, Valuer
from grader.engine.ranking import Best, BestFew
from grader.engine.tape import Tape
from grader.models.fields import Name, Point, Salvaged, Section, intact, listing, read_number, whole
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts import points
from grader.models.parts.arrays import given_vector, mean_of
from grader.models.parts.choosing import Options, tie_convention
from grader.models.parts.distances import (
    DISTANCE,
    DISTANCES,
    FARTHEST,
    METRICS,
    D,
    MetricName,
    distance_convention,
    wrong_metrics,
)
from grader.models.spec import Flaw, Spec
from grader.models.variation import Variation

# Each neighbour's target, with its distance.
Neighbours: TypeAlias = Sequence[tuple[str, Expr]]

SKILLS = (
    DISTANCES._replace(share=60),
    Skill("neighbours", Text("Neighbours"), 20),
    Skill("decisions", Text("Predictions"), 20),
)

Y = Symbol("y", key="y")
DISTANCE_CELL = Cell("d", DISTANCE, D, ("distance", "odległość", "расстояние"))
PREDICTION = Cell("prediction", Kind("prediction", Text("prediction"), "decisions"), Y, ("y",))
_NEAREST = ("neighbors", "nearest neighbours", "nearest neighbors", "sąsiedzi", "соседи")
_NEIGHBOURS = Kind("neighbours", Text("nearest samples"), "neighbours", Sort.DECISION)
_CLASS = Kind("decision", Text("class"), "decisions", Sort.DECISION)
QUERY = Symbol("z", key="z")


class Sample(Section):
    x: Point
    target: Name


class KnnSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {letter: letter for letter in "xydtz"}

    samples: Annotated[list[Annotated[Sample, Salvaged]], listing(2, points.MAX_SAMPLES, "samples")]
    """The known samples. Each is `{x: [...], target: ...}`, with a class or a number as the
    target."""
    classify: points.Points
    """The cases to decide."""
    k: Annotated[int, whole(1, points.MAX_SAMPLES)]
    """How many neighbours to take."""
    task: Literal["classification", "regression"] = "classification"
    """Whether the answer is the commonest class, or the mean of the targets."""
    distance: MetricName = "euclidean"
    """How distances are measured."""
    ties: Literal["any", "first", "last", "all"] = "any"
    """Which of the samples that tie for the last place are taken. With `any` each choice is right,
    and at most 1,000 sets may be valid."""
    vote_ties: Literal["any", "nearest"] = "any"
    """Which class wins a tied vote. It is `any` of the tied classes, or that of the `nearest`
    sample among them."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(sample.target for sample in self.samples))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.samples, self.k):
            return
        inputs = [(("samples", t, "x"), sample.x) for t, sample in enumerate(self.samples)]
        yield from points.size_flaws([*inputs, *points.each_point(self.classify, "classify")])
        if self.k > len(self.samples):
            yield Flaw(("k",), f"there are only {len(self.samples)} samples; write a smaller one")
        if self.task != "regression":
            yield from points.repeated_names((("samples",), name) for name in self.names)
            return
        for t, sample in enumerate(self.samples):
            try:
                read_number(sample.target)
            except ValueError as error:
                yield Flaw(("samples", t, "target"), str(error))


class WithAllTied(BestFew):
    __slots__ = ()

    def possible(self, spans: Sequence[Span]) -> Outcomes:
        """Where rounding leaves it open which samples tie: all that may, and the fewest."""
        lows, highs = [low for low, _ in spans], [high for _, high in spans]
        widest, narrowest = self._up_to_kth(lows, highs), self._up_to_kth(highs, lows)
        if self.count <= len(narrowest) < len(widest):
            return widest, narrowest
        return (widest,)

    def _up_to_kth(self, distances: Sequence[Number], limits: Sequence[Number]) -> Outcomes:
        ceiling = sorted(limits)[self.count - 1] + TIE
        pairs = zip(self.labels, distances, strict=True)
        return tuple(label for label, distance in pairs if distance <= ceiling)


class Knn:
    def __init__(self, spec: KnnSpec) -> None:
        self.spec = spec
        self.samples = points.sample_inputs(spec.samples)
        self.metric = METRICS[spec.distance]
        numbers = tuple(str(t + spec.first_index) for t in range(len(spec.samples)))
        self.neighbours = Cell("neighbours", _NEIGHBOURS, None, _NEAREST, numbers, True)
        self.answer = PREDICTION
        if spec.task == "classification":
            self.answer = Cell("class", _CLASS, None, points.CLASS_ALIASES, tuple(spec.names))

    def run(self, tape: Tape) -> None:
        spec, labels = self.spec, self.neighbours.labels
        for case, point in enumerate(spec.classify, 1):
            query = given_vector(point, QUERY)
            distances = [
                tape.record(DISTANCE_CELL, self.metric(x, query))
                for x in tape.rows(self.samples, case)
            ]
            tape.at(case)
            nearest = self.nearest(zip(labels, distances, strict=True))
            taken = tape.choose(self.neighbours, nearest).outcome
            assert isinstance(taken, tuple)
            near = [t for t, label in enumerate(labels) if label in taken]
            neighbours = [(spec.samples[t].target, distances[t]) for t in near]
            tape.record(self.answer, self.predict(tape, neighbours))
            tape.draw(_neighbourhood, spec, case, near)

    def nearest(self, options: Options) -> BestFew:
        if self.spec.ties == "all":
            return WithAllTied(options, self.spec.k, "any", greatest=False)
        return BestFew(options, self.spec.k, self.spec.ties, greatest=False)

    def predict(self, tape: Tape, neighbours: Neighbours) -> Expr:
        if self.spec.task == "regression":
            return mean_of([Given(read_number(y), Y) for y, _ in neighbours] or [constant(0)])
        votes = Counter(name for name, _ in neighbours)
        counted = [
            Text("{name}: {value}", name=each, value=votes[each]) for each in self.spec.names
        ]
        tape.show(Text("Votes: {votes}.", votes=counted))
        return self.vote(neighbours, votes)

    def vote(self, neighbours: Neighbours, votes: Counter[str]) -> Best:
        most = max(votes.values(), default=0)
        leading = [(name, distance) for name, distance in neighbours if votes[name] == most]
        if self.spec.vote_ties == "nearest" and len({name for name, _ in leading}) > 1:
            return Best(leading, "any")
        return Best(
            [(name, constant(votes[name])) for name in self.spec.names], "any", greatest=True
        )


def _neighbourhood(value: Valuer, spec: KnnSpec, case: int, near: Sequence[int]) -> Plane | None:
    query = spec.classify[case - 1]
    if len(query) > 2:
        return None
    groups = [Group(name, [s.x for s in spec.samples if s.target == name]) for name in spec.names]
    if spec.task == "regression":
        groups = [Group(Text("Samples"), [sample.x for sample in spec.samples])]
    links = [Segment(query, spec.samples[t].x) for t in near]
    caption = Text("The case, joined to its nearest samples")
    return Plane(
        caption, points.axes_of(len(query)), groups, segments=links, queries=[(case, query)]
    )


def form(spec: KnnSpec) -> Form:
    knn, case = Knn(spec), points.case_axis(len(spec.classify))
    place = (case, points.counter(spec, len(knn.samples)))
    steps = Block(place, [DISTANCE_CELL], givens=knn.samples)
    result = Block((case,), [knn.neighbours, knn.answer])
    return Form([steps, result], steps, [Text("Give the nearest samples by their numbers.")])


def statement(spec: KnnSpec) -> Statement:
    size, is_mean = len(spec.classify[0]), spec.task == "regression"
    header = [*points.axes_of(size), Y if is_mean else Text("Class")]
    rows = [[*s.x, read_number(s.target) if is_mean else s.target] for s in spec.samples]
    coordinates = [QUERY.numbered(i + 1) for i in range(size)]
    cases = [[number, *point] for number, point in enumerate(spec.classify, 1)]
    return Statement(
        [Text("Decide each case from its k nearest samples, with k = {k}.", k=spec.k)],
        [
            points.numbered_table(spec, Text("Samples"), header, rows),
            Table(Text("Cases to decide"), [Text("Case"), *coordinates], cases),
        ],
        [distance_convention(spec.distance, size, QUERY), *_conventions(spec)],
    )


def _conventions(spec: KnnSpec) -> Iterator[Text]:
    if spec.ties == "all":
        yield Text("Samples that tie for the last place are all taken.")
    else:
        yield Text("Samples may tie for the last place. {rule}", rule=tie_convention(spec.ties))
    if spec.task == "regression":
        yield Text("The prediction is the mean of the neighbours' values.")
    elif spec.vote_ties == "nearest":
        yield Text("The commonest class among them wins. If classes tie, the nearer one wins.")
    else:
        yield Text("The commonest class among them wins. If classes tie, either is right.")


def wrong_rules(spec: KnnSpec) -> Iterator[WrongRule]:
    yield from wrong_metrics(spec.distance)
    yield replace(FARTHEST, changes={"nearest": _farthest})
    if spec.task == "classification" and spec.k > 1:
        no_vote = Text("the class of the single nearest sample was taken, without a vote")
        yield WrongRule("vote_left_out", "vote", no_vote, {"vote": _class_of_nearest})


def _farthest(knn: Knn, options: Options) -> BestFew:
    ties = "first" if knn.spec.ties == "all" else knn.spec.ties
    return BestFew(options, knn.spec.k, ties, greatest=True)


def _class_of_nearest(knn: Knn, neighbours: Neighbours, votes: Counter[str]) -> Best:
    return Best(neighbours, "any") if len(votes) > 1 else Knn.vote(knn, neighbours, votes)


MODEL = Model(
    name="knn",
    title=Text("k nearest neighbours"),
    area=Area.CLASSIFIERS,
    common_names=(
        "nearest neighbour",
        "nearest neighbor",
        "k nearest neighbors",
        "instance-based learning",
    ),
    spec=KnnSpec,
    skills=SKILLS,
    form=form,
    procedure=Knn,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(placed=("samples.*.x", "classify"), axes=("samples.*.x", "classify")),
)

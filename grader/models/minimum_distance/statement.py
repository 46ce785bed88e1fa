"""What a student is told about a minimum-distance exercise."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import Symbol
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.minimum_distance.form import W
from grader.models.minimum_distance.spec import MinimumDistanceSpec
from grader.models.parts import points
from grader.models.parts.boundaries import BOUNDARY_CONVENTION, BOUNDARY_TASK
from grader.models.parts.choosing import tie_convention
from grader.models.parts.clustering.form import M
from grader.models.parts.clustering.rules import clustering_conventions
from grader.models.parts.distances import D, distance_convention
from grader.models.parts.points import X

_TURNED = Symbol("", superscript="T")


def statement(spec: MinimumDistanceSpec) -> Statement:
    task = [Text("Build the minimum-distance classifier for these classes.")]
    task += [BOUNDARY_TASK] * spec.has_boundary
    task += [Text("Classify the given points.")] * bool(spec.classify)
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
        yield from clustering_conventions(spec)
    elif any(each.samples for each in spec.classes):
        yield Text("A prototype that is not given is the mean of its class's samples.")
    if spec.uses_discriminants:
        offset = W.numbered("j", 0)
        yield Text(
            "Discriminant of each prototype: {formula}, where {offset}. The greatest one wins.",
            formula=Formula(D.numbered("j"), "=", m, _TURNED, X, "+", offset),
            offset=Formula(offset, "=", "−", "½", m, _TURNED, m),
        )
    else:
        yield Text("A point belongs to the class of its nearest prototype.")
    if spec.has_boundary:
        yield BOUNDARY_CONVENTION
    if spec.classify or spec.is_clustered:
        yield tie_convention(spec.ties)

"""The units among the samples; or in more dimensions, the network with its weights."""

from itertools import combinations

from grader.engine.expressions import Symbol
from grader.engine.pictures import Graph, Group, Plane, Segment
from grader.engine.prose import Text, Valuer
from grader.models.kohonen.spec import KohonenSpec
from grader.models.parts.arrays import Rows
from grader.models.parts.network.picture import network
from grader.models.parts.points import axes_of


def units(value: Valuer, spec: KohonenSpec, old: Rows, new: Rows) -> Plane | Graph | None:
    size = len(spec.samples[0])
    if size > 2:
        names = [Symbol(label) for label in spec.labels]
        return network(value, Text("The network after this epoch"), [(names, None, new)])
    starts, ends = ([list(map(value, row)) for row in rows] for rows in (old, new))
    moves = [Segment(a, b, "move") for a, b in zip(starts, ends, strict=True) if a != b]
    pairs = combinations(range(len(ends)), 2) if any(spec.radius) else ()
    links = [Segment(ends[i], ends[j]) for i, j in pairs if spec.steps_between(i, j) == 1]
    return Plane(
        Text("The units after this epoch, numbered. Arrows show how they moved"),
        axes_of(size),
        [Group(Text("Samples"), spec.samples)],
        segments=links + moves,
        queries=list(zip(spec.labels, ends, strict=True)),
    )

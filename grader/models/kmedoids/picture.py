"""The clusters around their medoids: in the plane, or else as stars."""

from collections.abc import Sequence

from grader.engine.pictures import Edge, Graph, Group, Node, Plane
from grader.engine.prose import Text, Valuer
from grader.models.kmedoids.spec import KMedoidsSpec
from grader.models.parts.points import axes_of

MOST_POINTS_IN_STARS = 14


def clusters(
    value: Valuer, spec: KMedoidsSpec, members: Sequence[Sequence[int]], medoids: Sequence[int]
) -> Plane | Graph | None:
    samples = spec.samples
    if not samples or len(samples[0]) > 2:
        return _stars(spec, members, medoids) if spec.count <= MOST_POINTS_IN_STARS else None
    groups = [
        Group(
            Text("cluster {name}", name=number),
            [samples[i] for i in own],
            [samples[medoid]],
            labels=[spec.labels[i] for i in own],
        )
        for number, (own, medoid) in enumerate(zip(members, medoids, strict=True), 1)
    ]
    caption = Text("The clusters. Crosses mark the medoids that they were made from")
    return Plane(caption, axes_of(len(samples[0])), groups)


def _stars(spec: KMedoidsSpec, members: Sequence[Sequence[int]], medoids: Sequence[int]) -> Graph:
    nodes: list[Node] = []
    edges: list[Edge] = []
    left = 0
    for own, medoid in zip(members, medoids, strict=True):
        others, top = [i for i in own if i != medoid], len(nodes)
        width = max(1, len(others))
        nodes.append(Node(left + (width - 1) / 2, 0, spec.labels[medoid], "box"))
        for column, i in enumerate(others, left):
            edges.append(Edge(top, len(nodes), spec.matrix[medoid][i] if spec.matrix else None))
            nodes.append(Node(column, 1, spec.labels[i], "leaf"))
        left += width
    return Graph(Text("Each medoid, above the points that were given to it"), nodes, edges)

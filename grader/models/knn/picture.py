"""A case among the samples, joined to its nearest ones."""

from collections.abc import Sequence

from grader.engine.pictures import Group, Plane, Segment
from grader.engine.prose import Text, Valuer
from grader.models.knn.spec import KnnSpec
from grader.models.parts.points import axes_of


def neighbourhood(value: Valuer, spec: KnnSpec, case: int, near: Sequence[int]) -> Plane | None:
    query = spec.classify[case - 1]
    if len(query) > 2:
        return None
    groups = [Group(name, [s.x for s in spec.samples if s.target == name]) for name in spec.names]
    if spec.task == "regression":
        groups = [Group(Text("Samples"), [sample.x for sample in spec.samples])]
    links = [Segment(query, spec.samples[t].x) for t in near]
    caption = Text("The case, joined to its nearest samples")
    return Plane(caption, axes_of(len(query)), groups, segments=links, queries=[(case, query)])

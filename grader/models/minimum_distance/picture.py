"""The classes, their prototypes and their decision regions."""

from grader.engine.pictures import Group, Plane, Region
from grader.engine.prose import Text, Valuer
from grader.models.minimum_distance.spec import MinimumDistanceSpec
from grader.models.parts.arrays import Rows
from grader.models.parts.points import axes_of, queries


def decision_regions(value: Valuer, spec: MinimumDistanceSpec, rows: Rows) -> Plane | None:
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
    return Plane(caption, axes_of(spec.size), groups, regions, queries=queries(spec, spec.classify))

"""The samples and the classes' decision regions."""

from grader.engine.numbers import ZERO
from grader.engine.pictures import Group, Plane, Region
from grader.engine.prose import Text, Valuer
from grader.models.multiclass_perceptron.spec import MulticlassSpec
from grader.models.parts.arrays import Rows
from grader.models.parts.points import axes_of


def decision_regions(value: Valuer, spec: MulticlassSpec, w: Rows) -> Plane | None:
    if len(spec.weights[0]) != 2:
        return None
    groups = [Group(k, [each.x for each in spec.samples if each.target == k]) for k in spec.names]
    regions = [Region(k, [*map(value, row), ZERO][:3]) for k, row in enumerate(w)]
    return Plane(Text("Decision regions after this epoch"), axes_of(2), groups, regions)

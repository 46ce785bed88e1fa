"""The two classes with their projections onto the discriminant."""

import math
from collections.abc import Sequence

from grader.engine.expressions import Expr, dot
from grader.engine.numbers import Number
from grader.engine.pictures import Chart, Group, Plane, Series
from grader.engine.prose import Text, Valuer
from grader.models.fisher_lda.form import Y
from grader.models.fisher_lda.spec import FisherSpec
from grader.models.parts.arrays import Quantities, Rows
from grader.models.parts.points import TO_CLASSIFY, axes_of, givens_of, queries

MOST_SAMPLES_DRAWN = 60
_CAPTION = Text("The projections onto the direction. Crosses are means")


def discriminant(
    value: Valuer, spec: FisherSpec, w: Quantities, means: Rows, threshold: Expr | None
) -> Chart | Plane | None:
    groups = [[list(map(float, x)) for x in own.samples or ()] for own in spec.classes]
    if sum(map(len, groups)) > MOST_SAMPLES_DRAWN:
        return None
    if spec.size > 2:
        return _on_one_axis(value, spec, w, means)
    centres = [[float(value(entry)) for entry in mean] for mean in means]
    length = math.hypot(*map(value, w))
    cos, sin = (float(value(entry)) / length for entry in w)
    x, y = (sum(axis) / 2 for axis in zip(*centres, strict=True))

    def at(along: float, across: float = 0) -> Sequence[float]:
        """Measured from the point halfway between the means."""
        return x + along * cos - across * sin, y + along * sin + across * cos

    def along(point: Sequence[float]) -> float:
        return (point[0] - x) * cos + (point[1] - y) * sin

    reach = 1.2 * max(abs(along(point)) for point in (*groups[0], *groups[1], *centres))
    series = [Series([at(-reach), at(reach)], "arrow", None)]
    if threshold is not None:
        cut = float(value(threshold)) / length - x * cos - y * sin
        ends = [at(cut, -0.7 * reach), at(cut, 0.7 * reach)]
        series.append(Series(ends, "line", 2, Text("decision boundary")))
    for colour, (name, own, centre) in enumerate(zip(spec.names, groups, centres, strict=True)):
        series += [Series([point, at(along(point))], "dashed", colour) for point in own or [centre]]
        series += [Series(own, "dots", colour, name)] * bool(own)
        series.append(Series([centre], "crosses", colour, None if own else name))
    if spec.classify:
        series.append(Series(spec.classify, "rings", None, TO_CLASSIFY))
    return Chart(_CAPTION, axes_of(2), series, is_to_scale=True)


def _on_one_axis(value: Valuer, spec: FisherSpec, w: Quantities, means: Rows) -> Plane:
    def projected(rows: Rows) -> list[list[Number]]:
        return [[value(dot(w, x))] for x in rows]

    groups = [
        Group(name, projected(givens_of(own.samples)), projected([mean]))
        for name, own, mean in zip(spec.names, spec.classes, means, strict=True)
    ]
    return Plane(_CAPTION, [Y], groups, queries=queries(spec, projected(givens_of(spec.classify))))

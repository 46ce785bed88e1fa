"""The data with its principal axes, or else each component's share of the variance."""

import math
from collections.abc import Sequence

from grader.engine.pictures import Bar, Bars, Chart, Series
from grader.engine.prose import Text, Valuer
from grader.models.parts.arrays import Quantities, Rows
from grader.models.parts.points import axes_of
from grader.models.pca.form import LAMBDA, D, E
from grader.models.pca.spec import PcaSpec

MOST_SAMPLES_DRAWN = 60
ELLIPSE_CORNERS = 48


def shares(value: Valuer, eigenvalues: Quantities, kept: int) -> Bars:
    variances = list(map(value, eigenvalues))
    bars = [
        Bar(LAMBDA.numbered(k), each / sum(variances), k <= kept)
        for k, each in enumerate(variances, 1)
    ]
    return Bars(Text("Each component's share of the variance"), bars)


def components(
    value: Valuer,
    spec: PcaSpec,
    samples: Rows,
    mean: Quantities,
    eigenvalues: Quantities,
    vectors: Rows,
) -> Chart | Bars:
    if spec.size > 2 or not vectors or len(samples) > MOST_SAMPLES_DRAWN:
        return shares(value, eigenvalues, spec.components)
    x, y = (float(value(m)) for m in mean) if mean and not spec.standardise else (0.0, 0.0)
    cos, sin = (float(value(entry)) for entry in vectors[0])

    def at(first: float, second: float) -> Sequence[float]:
        """The point with these two scores."""
        return x + first * cos - second * sin, y + first * sin + second * cos

    deviations = [math.sqrt(max(0, value(each))) for each in eigenvalues]
    points = [[float(value(entry)) for entry in sample] for sample in samples]
    scores = [(a - x) * cos + (b - y) * sin for a, b in points]
    series = [Series([p, at(z, 0)], "dashed", None) for p, z in zip(points, scores, strict=True)]
    if points:
        series += [Series([at(min(scores), 0), at(max(scores), 0)], "line", None), Series(points)]
    else:
        angles = (math.tau * i / ELLIPSE_CORNERS for i in range(ELLIPSE_CORNERS + 1))
        ellipse = [at(deviations[0] * math.cos(a), deviations[1] * math.sin(a)) for a in angles]
        series.append(Series(ellipse, "line"))
    for k, (vector, deviation) in enumerate(zip(vectors, deviations, strict=False), 1):
        dx, dy = (deviation * float(value(entry)) for entry in vector)
        if deviation > deviations[0] / 100:
            series.append(Series([(x, y), (x + dx, y + dy)], "arrow", k, E.numbered(k)))
    axes = [D.numbered(1), D.numbered(2)] if spec.standardise else spec.features or axes_of(2)
    caption = Text("The principal axes. Each arrow is one standard deviation long")
    return Chart(caption, list(axes), series, is_to_scale=True)

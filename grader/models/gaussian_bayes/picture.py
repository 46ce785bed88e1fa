"""The classes with their decision regions: in the plane, or as densities over one axis."""

import math
from collections.abc import Sequence
from itertools import pairwise

from grader.engine.expressions import Symbol, dot
from grader.engine.numbers import ONE, ZERO, Number, exp, ln, sqrt
from grader.engine.pictures import Group, Plane, Region, Segment
from grader.engine.prose import Text, Valuer
from grader.models.gaussian_bayes.estimation import Gaussian
from grader.models.gaussian_bayes.spec import GaussianSpec
from grader.models.parts.points import X, axes_of, queries

ELLIPSE_CORNERS = 36
CURVE_POINTS = 60
DEVIATIONS_SHOWN = 3


def classes(value: Valuer, spec: GaussianSpec, gaussians: Sequence[Gaussian]) -> Plane | None:
    if spec.size > 2:
        return None
    regions = _regions(value, spec, gaussians)
    if spec.size == 1:
        groups = [
            Group(name, path=_bell(value, gaussian, prior))
            for name, gaussian, prior in zip(spec.names, gaussians, spec.priors, strict=True)
        ]
        marks = [(t, [x, ZERO]) for t, (x,) in queries(spec, spec.classify)]
        caption = Text("Each class's density, times its prior")
        if spec.loss and regions:
            caption = Text("Each class's density, times its prior. The shading is by least risk")
        return Plane(caption, [X, Symbol("p")], groups, regions, queries=marks)
    groups = [
        Group(own.name, own.samples or (), [list(map(value, gaussian.mean))])
        for own, gaussian in zip(spec.classes, gaussians, strict=True)
    ]
    return Plane(
        Text("The classes. Crosses are means, and ellipses lie at one standard deviation"),
        axes_of(2),
        groups,
        regions,
        [segment for gaussian in gaussians for segment in _ellipse(value, gaussian)],
        queries(spec, spec.classify),
    )


def _regions(value: Valuer, spec: GaussianSpec, gaussians: Sequence[Gaussian]) -> list[Region]:
    """Under losses, only two choices have regions that an equation describes."""
    if spec.losses and not spec.has_ratio_form:
        return []
    regions = []
    for k, (mean, spread) in enumerate(gaussians):
        weight = spec.priors[k] * (spec.losses[k][1 - k] - spec.losses[k][k] if spec.losses else 1)
        volume = ONE if spread.determinant is None else value(spread.determinant)
        w = spread.solve(mean)
        score = [*map(value, [*spread.squares(spec.size), *w])]
        if spec.size == 1:
            score = [score[0], ZERO, ZERO, score[1], ZERO]
        regions.append(Region(k, [*score, ln(weight) - (ln(volume) + value(dot(mean, w))) / 2]))
    return regions


def _covariance(value: Valuer, gaussian: Gaussian, i: int, j: int) -> Number:
    matrix = gaussian.spread.matrix
    return Number(value(matrix[i][j]) if matrix else int(i == j))


def _bell(value: Valuer, gaussian: Gaussian, prior: Number) -> list[list[Number]]:
    mean, deviation = value(gaussian.mean[0]), sqrt(_covariance(value, gaussian, 0, 0))
    peak = prior / deviation / Number(math.sqrt(math.tau))
    steps = (Number(2 * i, CURVE_POINTS) - 1 for i in range(CURVE_POINTS + 1))
    scores = (DEVIATIONS_SHOWN * step for step in steps)
    return [[mean + z * deviation, peak * exp(-z * z / 2)] for z in scores]


def _ellipse(value: Valuer, gaussian: Gaussian) -> list[Segment]:
    """The unit circle under the covariance's Cholesky factor."""
    x, y = map(value, gaussian.mean)
    a = sqrt(_covariance(value, gaussian, 0, 0))
    b = _covariance(value, gaussian, 0, 1) / a
    c = sqrt(abs(_covariance(value, gaussian, 1, 1) - b * b))
    angles = (math.tau * i / ELLIPSE_CORNERS for i in range(ELLIPSE_CORNERS + 1))
    circle = ((Number(math.cos(angle)), Number(math.sin(angle))) for angle in angles)
    return [Segment(*ends) for ends in pairwise([x + a * u, y + b * u + c * v] for u, v in circle)]

"""The points by their clusters and types, in the plane or else on the matrix of distances."""

from collections.abc import Sequence, Set
from math import cos, sin, sqrt, tau
from typing import Literal

from grader.engine.pictures import Board, Chart, Point, Series, Tile
from grader.engine.prose import Shown, Text, Valuer
from grader.models.dbscan.spec import DbscanSpec
from grader.models.parts.named_points import Between
from grader.models.parts.points import axes_of

CORNERS_OF_A_CIRCLE = 36
MOST_ROWS_DRAWN = 10


def clustered_points(
    value: Valuer, spec: DbscanSpec, clusters: Sequence[Sequence[int]], core: Set[int]
) -> Chart:
    samples, radius = spec.samples or (), float(value(spec.radius))

    def marked(
        points: Set[int], style: Literal["dots", "rings", "crosses"], colour: int | None
    ) -> Series:
        own = sorted(points)
        return Series([samples[i] for i in own], style, colour, None, [spec.labels[i] for i in own])

    series = [
        Series(_outline(spec, samples[i], radius), "dashed", colour)
        for colour, members in enumerate(clusters)
        for i in members
        if i in core
    ]
    for colour, members in enumerate(map(frozenset, clusters)):
        series += [marked(members & core, "dots", colour), marked(members - core, "rings", colour)]
    series.append(marked(set(range(spec.count)).difference(*clusters), "crosses", None))
    caption = Text(
        "The clusters. Dots are core points, each within its dashed neighbourhood. Rings are "
        "border points, and crosses are noise"
    )
    return Chart(caption, axes_of(2), [each for each in series if each.points], is_to_scale=True)


def marked_matrix(
    value: Valuer,
    spec: DbscanSpec,
    distances: Between,
    neighbours: Sequence[Set[int]],
    core: Set[int],
) -> Board | None:
    if spec.count > MOST_ROWS_DRAWN:
        return None

    def tile(i: int, j: int) -> Tile:
        if i == j:
            return Tile([spec.labels[i]], "tinted" if i in core else "plain")
        return Tile([Shown(value(distances[i, j]))], "tinted" if j in neighbours[i] else "plain")

    caption = Text("The distances. Those within ε are tinted, and so are the names of core points")
    return Board(caption, [[tile(i, j) for j in range(spec.count)] for i in range(spec.count)])


def _outline(spec: DbscanSpec, centre: Point, radius: float) -> list[tuple[float, float]]:
    """A circle, or for the Manhattan distance a square that stands on its corner."""
    corners = 4 if spec.distance == "manhattan" else CORNERS_OF_A_CIRCLE
    reach = sqrt(radius) if spec.distance == "squared" else radius
    x, y = map(float, centre)
    angles = (tau * corner / corners for corner in range(corners + 1))
    return [(x + reach * cos(angle), y + reach * sin(angle)) for angle in angles]

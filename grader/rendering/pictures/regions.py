"""Outlines of the regions in which one score is the greatest."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from grader.rendering.pictures.frames import Scale

Corner: TypeAlias = tuple[float, float]
Score: TypeAlias = Sequence[float]  # the coefficients of x², xy, y², x, y and 1

# Outlines reach a little past the frame, so that only the borders between regions are seen.
BEYOND = 0.05
CURVE_POINTS = 121


def height(score: Score, x: Any, y: Any) -> Any:
    xx, xy, yy, a, b, c = score
    return (xx * x + xy * y + a) * x + (yy * y + b) * y + c


def outlines(own: Score, others: Sequence[Score], across: Scale, up: Scale) -> list[list[Corner]]:
    leads = [[a - b for a, b in zip(own, other, strict=True)] for other in others]
    (left, right), (bottom, top) = ((s.at(-BEYOND), s.at(1 + BEYOND)) for s in (across, up))
    if any(any(lead[:3]) for lead in leads):
        return _curved(leads, (left, right), (bottom, top))
    polygon = [(left, bottom), (right, bottom), (right, top), (left, top)]
    for lead in leads:
        polygon = _positive_part(polygon, lead)
    return [polygon] if polygon else []


def _positive_part(polygon: list[Corner], line: Score) -> list[Corner]:
    part: list[Corner] = []
    for (x, y), (next_x, next_y) in pairwise(polygon + polygon[:1]):
        here, there = height(line, x, y), height(line, next_x, next_y)
        if here > 0:
            part.append((x, y))
        if (here > 0) != (there > 0):
            share = here / (here - there)
            part.append((x + share * (next_x - x), y + share * (next_y - y)))
    return part


def _curved(leads: Sequence[Score], across: Corner, up: Corner) -> list[list[Corner]]:
    import contourpy  # with numpy, slower to import than a whole solution is to write
    import numpy as np

    x, y = np.meshgrid(np.linspace(*across, CURVE_POINTS), np.linspace(*up, CURVE_POINTS))
    least = np.min([height(lead, x, y) for lead in leads], axis=0)
    filled: Any = contourpy.contour_generator(x, y, least, fill_type="OuterOffset").filled(
        0, np.inf
    )
    return [
        [(float(a), float(b)) for a, b in points[start:end]]
        for points, offsets in zip(*filled, strict=True)
        for start, end in pairwise(offsets)
    ]

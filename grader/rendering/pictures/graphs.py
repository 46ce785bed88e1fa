"""A network or a tree, in the coordinates of an SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.pictures import Edge, Graph
from grader.rendering.pictures.arrows import arrow
from grader.rendering.writer import Writer

CHARACTER = 7  # about the width of one
RADIUS = 19
ROW = 84
LAYER = 205  # the distance between a network's columns
LABEL_HEIGHT = 14
# How far along its edge a label stands: the first that is free. Edges cross in the middle.
LABEL_SHARES = (0.62, 0.74, 0.36, 0.26, 0.5)


class Spot(NamedTuple):
    x: int
    y: int
    half_width: int


class Arrow(NamedTuple):
    path: str
    label: object
    x: int
    y: int


class Layout(NamedTuple):
    width: int
    height: int
    spots: Sequence[Spot]
    arrows: Sequence[Arrow]


def laid_out(graph: Graph, writer: Writer) -> Layout:
    plain = writer.plain()

    def width(label: object) -> int:
        return CHARACTER * len(plain.write(label))

    def covers(one: Arrow, other: Arrow) -> bool:
        if abs(one.y - other.y) > LABEL_HEIGHT or None in (one.label, other.label):
            return False
        return 2 * abs(one.x - other.x) < width(one.label) + width(other.label) + 8

    is_network = any(node.style == "unit" for node in graph.nodes)
    labels = [*(node.label for node in graph.nodes), *(edge.label for edge in graph.edges)]
    column = LAYER if is_network else max(map(width, labels)) + 36
    margin = max(
        column // 4 if is_network else column // 2, *(width(n.note) // 2 for n in graph.nodes)
    )
    spots = [
        Spot(
            round(margin + column * node.column),
            round(RADIUS + 4 + ROW * node.row),
            max(RADIUS, width(node.label) // 2 + (10 if isinstance(node.label, str) else 0)),
        )
        for node in graph.nodes
    ]
    arrows: list[Arrow] = []
    for edge in graph.edges:
        ways = [_arrow(edge, spots, is_network, share) for share in LABEL_SHARES]
        arrows.append(min(ways, key=lambda way: sum(covers(way, other) for other in arrows)))
    return Layout(max(s.x for s in spots) + margin, max(s.y for s in spots) + 44, spots, arrows)


def _arrow(edge: Edge, spots: Sequence[Spot], is_network: bool, share: float) -> Arrow:
    (x, y, half), (to_x, to_y, to_half) = spots[edge.start], spots[edge.end]
    dx, dy, to_dx = 0, 13, 0
    if is_network:
        angle = math.atan2(to_y - y, to_x - x)
        dx, to_dx = round(half * math.cos(angle)), round(to_half * math.cos(angle))
        dy = round(RADIUS * math.sin(angle))
    path = arrow(complex(x + dx, y + dy), complex(to_x - to_dx, to_y - dy))
    return Arrow(path, edge.label, round(x + share * (to_x - x)), round(y + share * (to_y - y)))

"""Where the names of points stand, so that they cover as little as they can."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

CHARACTER = 6  # about the width of one
HEIGHT = 11
GAP = 7  # between a point and its name
# To the right or left, and above or below. The first that is free is taken.
SIDES = ((1, -1), (1, 1), (-1, -1), (-1, 1), (0, -1.5), (0, 1.5))


class Label(NamedTuple):
    """`x` and `y` are its middle."""

    text: str
    x: float
    y: float

    def covers(self, other: "Label") -> bool:
        width = CHARACTER * (len(self.text) + len(other.text)) / 2
        return abs(self.x - other.x) < width and abs(self.y - other.y) < HEIGHT


def placed(names: Sequence[Label], markers: Iterable[complex], width: float) -> list[Label]:
    """Moves each name from its point to a free side. Equal points share one label."""
    by_point: dict[tuple[float, float], list[str]] = {}
    for name in names:
        by_point.setdefault((name.x, name.y), []).append(name.text)
    taken = [Label("o", marker.real, marker.imag) for marker in markers]
    count = len(taken)
    for (x, y), texts in by_point.items():
        text = ", ".join(texts)
        half = CHARACTER * len(text) / 2
        ways = [
            Label(text, round(x + right * (half + GAP), 1), round(y + below * (GAP + 2), 1))
            for right, below in SIDES
        ]
        inside = [way for way in ways if half <= way.x <= width - half + 2 * GAP] or ways
        taken.append(min(inside, key=lambda way: sum(map(way.covers, taken))))
    return taken[count:]

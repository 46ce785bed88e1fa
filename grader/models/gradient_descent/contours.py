"""The lines along which a function on a grid has one value, found by marching squares."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from grader.engine.numbers import Number

Corner = tuple[int, int]
Side = tuple[Corner, Corner]
Heights = Sequence[Sequence[Number | None]]  # None where the function has no value


def contours(
    across: Sequence[Number], up: Sequence[Number], heights: Heights, level: Number
) -> Iterator[list[tuple[float, float]]]:
    above = {
        (i, j): float(height - level)
        for i, column in enumerate(heights)
        for j, height in enumerate(column)
        if height is not None
    }

    def crossing(side: Side) -> tuple[float, float]:
        (i, j), (k, m) = side
        share = above[i, j] / (above[i, j] - above[k, m])
        x, y = across[i] + (across[k] - across[i]) * share, up[j] + (up[m] - up[j]) * share
        return float(x), float(y)

    for chain in _chains(_links(above, len(across), len(up))):
        yield list(map(crossing, chain))


def _links(above: Mapping[Corner, float], columns: int, rows: int) -> dict[Side, list[Side]]:
    """For each side of a square that the line crosses, the sides that it goes on to."""
    links: dict[Side, list[Side]] = defaultdict(list)
    for i, j in product(range(columns - 1), range(rows - 1)):
        a, b, c, d = corners = (i, j), (i + 1, j), (i, j + 1), (i + 1, j + 1)
        if not all(corner in above for corner in corners):
            continue
        sides = (a, b), (b, d), (c, d), (a, c)
        crossed = [side for side in sides if (above[side[0]] > 0) != (above[side[1]] > 0)]
        for first, second in zip(crossed[::2], crossed[1::2], strict=True):
            links[first].append(second)
            links[second].append(first)
    return links


def _chains(links: dict[Side, list[Side]]) -> Iterator[list[Side]]:
    """Uses the links up. A line with ends is begun at one of them, so that it stays whole."""
    for start in sorted(links, key=lambda side: len(links[side])):
        chain = [start]
        while links[chain[-1]]:
            following = links[chain[-1]].pop()
            links[following].remove(chain[-1])
            chain.append(following)
        if len(chain) > 1:
            yield chain

"""Puts rectangles side by side on shelves, in their order, so that they take the least height.

All lengths are in millimetres.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

# What is taller may go on to the next page. Anything less moves there whole.
TALLEST_UNBROKEN = 100


class Shape(NamedTuple):
    """One way to set something.

    `give` is how much wider it would like to be, and `penalty` how much height it must save to be
    chosen. `level` says where it stands beside something taller.
    """

    width: float
    height: float
    content: object = None
    give: float = 0
    penalty: float = 0
    level: str = "top"

    @property
    def cost(self) -> float:
        return self.height + self.penalty

    @property
    def may_break(self) -> bool:
        return self.height > TALLEST_UNBROKEN

    def may_break_with(self, other: "Shape") -> bool:
        return self.height + other.height > TALLEST_UNBROKEN


class Shelf(NamedTuple):
    """Shapes side by side, in a line of the width `room`."""

    shapes: Sequence[Shape]
    gap: float
    room: float = 0

    def percent(self, width: float) -> str:
        """Widths are relative, so that they follow an author's own margins."""
        return f"{100 * width / self.room:.2f}%"


class Stack(NamedTuple):
    """Shelves below one another, perhaps under a title."""

    shelves: Sequence[Shape]
    gap: float
    title: object = None
    is_minor: bool = False


class Gaps(NamedTuple):
    across: float
    down: float


# The ways to set one thing.
Options: TypeAlias = Sequence[Shape]
_Sizes: TypeAlias = tuple[tuple[float, float], ...]  # each option's width and cost


def shelf(shapes: Sequence[Shape], gap: float) -> Shape:
    return Shape(
        sum(each.width for each in shapes) + gap * (len(shapes) - 1),
        max(each.height for each in shapes),
        Shelf(shapes, gap),
        sum(each.give for each in shapes),
        sum(each.penalty for each in shapes),
    )


def stack(shelves: Sequence[Shape], gap: float) -> Shape:
    width = max(each.width for each in shelves)
    return Shape(
        width,
        sum(each.height for each in shelves) + gap * (len(shelves) - 1),
        Stack(shelves, gap),
        max(each.width + each.give for each in shelves) - width,
        sum(each.penalty for each in shelves),
    )


def flowed(items: Sequence[Options], room: float, gaps: Gaps) -> Shape:
    """The lowest stack within this width. It is wider only if one of the items cannot fit."""
    sizes = tuple(tuple((each.width, each.cost) for each in options) for options in items)
    shelves = [
        shelf([items[item][option] for item, option in chosen], gaps.across)
        for chosen in _plan(sizes, room, gaps)
    ]
    return stack(shelves, gaps.down)


def flows(items: Sequence[Options], rooms: Sequence[float], gaps: Gaps) -> Iterator[Shape]:
    """The different stacks that these widths give, which go from the widest down."""
    width = float("inf")
    for room in rooms:
        if room < width:
            yield (shape := flowed(items, room, gaps))
            if (width := shape.width) > room:
                return


def best_of(shapes: Iterable[Shape]) -> Options:
    """From the narrowest on, each shape that costs less than all the narrower ones."""
    kept: list[Shape] = []
    for shape in sorted(shapes, key=lambda each: (each.width, each.cost)):
        if not kept or shape.cost < kept[-1].cost:
            kept.append(shape)
    return kept


def widened(shape: Shape, room: float) -> Shape:
    """With the spare width of each shelf shared among the shapes that can use it."""
    content = shape.content
    if isinstance(content, Stack):
        shelves = [widened(each, room) for each in content.shelves]
        content = content._replace(shelves=shelves)
    elif isinstance(content, Shelf):
        share = min(1, max(0, room - shape.width) / shape.give) if shape.give else 0
        shapes = [widened(each, each.width + share * each.give) for each in content.shapes]
        content = Shelf(shapes, content.gap, max(room, shape.width))
    return shape._replace(width=room, content=content)


@lru_cache(maxsize=1024)
def _plan(items: tuple[_Sizes, ...], room: float, gaps: Gaps) -> list[list[tuple[int, int]]]:
    """For each shelf, its items and the option of each. Equally low plans fill the top first."""
    costs, starts, picks = [0.0], [0], [list[int]()]
    for end in range(1, len(items) + 1):
        found: list[tuple[float, int, list[int]]] = []
        for start in reversed(range(end)):
            pick = _lowest(items[start:end], room - gaps.across * (end - start - 1))
            if pick is None and found:
                break
            pick = pick or [0]
            own = zip(items[start:end], pick, strict=True)
            cost = costs[start] + gaps.down + max(sizes[option][1] for sizes, option in own)
            found.append((round(cost, 3), -start, pick))
        cost, start, pick = min(found)
        costs.append(cost)
        starts.append(-start)
        picks.append(pick)
    plan, end = list[list[tuple[int, int]]](), len(items)
    while end:
        plan.insert(0, list(enumerate(picks[end], starts[end])))
        end = starts[end]
    return plan


def _lowest(items: Sequence[_Sizes], room: float) -> list[int] | None:
    """The options that make the lowest shelf, or None if even the narrowest are too wide."""
    pick = [0] * len(items)
    spare = room - sum(sizes[0][0] for sizes in items)
    if spare < -0.01:
        return None
    best, least = list(pick), float("inf")
    while True:
        cost, tallest = max((sizes[pick[at]][1], at) for at, sizes in enumerate(items))
        if cost < least:
            best, least = list(pick), cost
        sizes, option = items[tallest], pick[tallest]
        if option + 1 == len(sizes):
            return best
        spare -= sizes[option + 1][0] - sizes[option][0]
        if spare < -0.01:
            return best
        pick[tallest] += 1

"""Arranges the tables of a sheet or a key so that they take little paper."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial
from itertools import groupby
from math import ceil
from typing import NamedTuple

from grader.rendering.grids import Card, Grid, Rows
from grader.rendering.pdf.measuring import Ruler, Widths, widest
from grader.rendering.pdf.shelves import (
    Gaps,
    Options,
    Shape,
    best_of,
    flowed,
    flows,
    shelf,
    stack,
    widened,
)
from grader.rendering.pdf.tiles import (
    BETWEEN_PARTS,
    LINE,
    ROOMS,
    card_options,
    given_columns,
    table_options,
    table_shape,
    titled,
)

BETWEEN_GRIDS = Gaps(6, 3.5)
BETWEEN_ROUNDS = 1.5
SHARING_PENALTY = 3


class Measured(NamedTuple):
    """A grid, and for each of its parts the widths and the columns that repeat the givens."""

    grid: Grid
    widths: Sequence[Widths]
    repeated: Sequence[Set[int]]


def arranged(grids: Sequence[Measured], ruler: Ruler) -> Shape | None:
    items: list[Options] = []
    for _, alike in groupby(grids, key=lambda each: skeleton(each.grid)):
        first, *rest = rounds = list(alike)
        if rest:
            items.append(_Rounds(rounds, ruler).options())
        else:
            bodies = flows(_part_options(first, ruler), ROOMS, BETWEEN_PARTS)
            items.append(best_of(titled(first.grid.title, body, ruler) for body in bodies))
    return widened(flowed(items, LINE, BETWEEN_GRIDS), LINE) if items else None


def skeleton(grid: Grid) -> object:
    """Equal for grids that can be set alike."""
    return [
        (len(part.rows), len(part.header), given_columns(part))
        if isinstance(part, Rows)
        else [(len(field.rows), len(field.rows[0])) for field in part.fields]
        for part in grid.parts
    ]


def _part_options(measured: Measured, ruler: Ruler) -> list[Options]:
    found: list[Options] = []
    is_after_a_table = False
    for part, widths, repeated in zip(measured.grid.parts, *measured[1:], strict=True):
        if isinstance(part, Rows):
            found.append(table_options(part, widths, ruler, repeated))
            is_after_a_table = True
        else:
            level = "bottom" if is_after_a_table else "top"
            found.append([each._replace(level=level) for each in card_options(part, widths, ruler)])
    return found


class _Rounds:
    """Grids that are alike. They are all set in one way, with equally many on each shelf."""

    def __init__(self, rounds: Sequence[Measured], ruler: Ruler) -> None:
        widths = [widest(own) for own in zip(*(each.widths for each in rounds), strict=True)]
        self._rounds = [each._replace(widths=widths) for each in rounds]
        self._ruler = ruler
        self._parts = [_part_options(each, ruler) for each in self._rounds]
        first = self._rounds[0]
        self._stub_width = max(
            sum(widths[column] for column in _stub(part, repeated))
            for part, widths, repeated in zip(first.grid.parts, *first[1:], strict=True)
        )

    def options(self) -> Options:
        """More rounds on a shelf are tried only if they save a shelf: four are two and two."""
        count, found = len(self._rounds), list[Shape]()
        for across in sorted({ceil(count / shelves) for shelves in range(1, count + 1)}):
            own = list(filter(None, (self._apart(across), self._with_one_stub(across))))
            if not own:
                break
            found += own
        return best_of(found)

    def _apart(self, across: int) -> Shape | None:
        room = (LINE - BETWEEN_GRIDS.across * (across - 1)) / across
        tile: Callable[[int], Shape] = partial(self._tile, room=room)
        if across > 1 and tile(0).width > room:
            return None
        # Rounds that stand far below the givens repeat them, if that takes no more paper.
        if across == 1 and any(self._rounds[0].repeated) and self._whole(0).cost <= tile(0).cost:
            tile = self._whole
        tiles = list(map(tile, range(len(self._rounds))))
        model = max(tiles, key=lambda each: each.width)
        alike = [each._replace(width=model.width, give=model.give) for each in tiles]
        fits = across == 1 or model.width <= room
        return _shelved(alike, across, BETWEEN_GRIDS.across) if fits else None

    def _tile(self, index: int, room: float) -> Shape:
        body = flowed(self._parts[index], room, BETWEEN_PARTS)
        return titled(self._rounds[index].grid.title, body, self._ruler)

    def _whole(self, index: int) -> Shape:
        grid, widths, _ = self._rounds[index]
        parts = [
            table_options(part, own, self._ruler) if isinstance(part, Rows) else options
            for part, own, options in zip(grid.parts, widths, self._parts[index], strict=True)
        ]
        return titled(grid.title, flowed(parts, LINE, BETWEEN_PARTS), self._ruler)

    def _with_one_stub(self, across: int) -> Shape | None:
        """As one table, in which only the first round on each shelf names the rows."""
        stub = self._stub_width
        room = (LINE - stub - BETWEEN_ROUNDS * (across - 1)) / across
        if across == 1 or not stub or self._stacked(1, room, 0).width > room:
            return None
        tiles = [
            self._stacked(index, room, 0 if index % across else stub)
            for index in range(len(self._rounds))
        ]
        is_level = len({round(tile.height, 1) for tile in tiles}) == 1
        whole = _shelved(tiles, across, BETWEEN_ROUNDS)
        fits = is_level and whole.width <= LINE and len(set(map(self._names, self._rounds))) == 1
        return whole._replace(penalty=SHARING_PENALTY) if fits else None

    def _names(self, measured: Measured) -> tuple[str, ...]:
        return tuple(
            self._ruler.words(row[column].content)
            for part, repeated in zip(measured.grid.parts, measured.repeated, strict=True)
            if isinstance(part, Rows)
            for row in part.rows
            for column in _stub(part, repeated)
        )

    def _stacked(self, index: int, room: float, stub: float) -> Shape:
        body = stack(list(self._shelves(index, room, stub)), BETWEEN_PARTS.down)
        return titled(self._rounds[index].grid.title, body, self._ruler)

    def _shelves(self, index: int, room: float, stub: float) -> Iterator[Shape]:
        measured = self._rounds[index]
        for part, widths, repeated, options in zip(
            measured.grid.parts, *measured[1:], self._parts[index], strict=True
        ):
            if isinstance(part, Rows):
                own = range(given_columns(part), len(widths))
                columns = [*_stub(part, repeated) * bool(stub), *own]
                yield shelf([table_shape(part, widths, self._ruler, columns)], 0)
            else:
                card = [options[0], *(each for each in options if each.width <= room)][-1]
                yield shelf([Shape(stub, 0), card] if stub else [card], 0)


def _stub(part: Rows | Card, repeated: Set[int]) -> list[int]:
    """The columns that say what each row is."""
    count = given_columns(part) if isinstance(part, Rows) else 0
    return [column for column in range(count) if column not in repeated]


def _shelved(tiles: Sequence[Shape], across: int, gap: float) -> Shape:
    """Several shelves take the whole line, and the last one keeps the columns of the first."""
    if len(tiles) == across:
        return shelf(tiles, gap)
    empty = Shape(tiles[across - 1].width, 0, give=tiles[across - 1].give)
    padded = [*tiles, *[empty] * (-len(tiles) % across)]
    shelves = [shelf(padded[at : at + across], gap) for at in range(0, len(padded), across)]
    whole = stack(shelves, BETWEEN_GRIDS.down)
    return whole._replace(width=max(LINE, whole.width), give=0)

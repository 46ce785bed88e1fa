"""Arranges the tables of a sheet or a key so that they take little paper."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby
from typing import NamedTuple

from grader.rendering.grids import Card, Grid, Rows
from grader.rendering.pdf.measuring import Ruler, Widths, widest
from grader.rendering.pdf.shelves import (
    Gaps,
    Options,
    Shape,
    best_of,
    flowed,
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
            parts = _part_options(first, ruler, with_givens=False)
            items.append(best_of(_grid_shape(first.grid, parts, room, ruler) for room in ROOMS))
    return widened(flowed(items, LINE, BETWEEN_GRIDS), LINE) if items else None


def skeleton(grid: Grid) -> object:
    """Equal for grids that can be set alike."""
    return [
        (len(part.rows), len(part.header), given_columns(part))
        if isinstance(part, Rows)
        else [(len(field.rows), len(field.rows[0])) for field in part.fields]
        for part in grid.parts
    ]


def _part_options(measured: Measured, ruler: Ruler, *, with_givens: bool) -> list[Options]:
    found: list[Options] = []
    is_after_a_table = False
    for part, widths, repeated in zip(measured.grid.parts, *measured[1:], strict=True):
        if isinstance(part, Rows):
            found.append(table_options(part, widths, ruler, () if with_givens else repeated))
            is_after_a_table = True
        else:
            level = "bottom" if is_after_a_table else "top"
            found.append([each._replace(level=level) for each in card_options(part, widths, ruler)])
    return found


def _grid_shape(grid: Grid, parts: Sequence[Options], room: float, ruler: Ruler) -> Shape:
    return titled(grid.title, flowed(parts, room, BETWEEN_PARTS), ruler)


class _Rounds:
    """Grids that are alike. They are all set in one way, with equally many on each shelf."""

    def __init__(self, rounds: Sequence[Measured], ruler: Ruler) -> None:
        widths = [widest(own) for own in zip(*(each.widths for each in rounds), strict=True)]
        self._rounds = [each._replace(widths=widths) for each in rounds]
        self._ruler = ruler
        self._parts = [_part_options(each, ruler, with_givens=False) for each in self._rounds]

    def options(self) -> Options:
        count, found = len(self._rounds), []
        narrowest = max(options[0].width for options in self._parts[0])
        for across in range(1, count + 1):
            if across > 1 and across * (narrowest - self._names_width) > LINE:
                break
            if across == -(-count // -(-count // across)):  # four rounds are two and two
                found += filter(None, (self._apart(across), self._with_one_stub(across)))
        return best_of(found)

    def _apart(self, across: int) -> Shape | None:
        """Rounds that stand far from the givens repeat them, if that takes no more paper."""
        room = (LINE - BETWEEN_GRIDS.across * (across - 1)) / across
        tiles = self._tiles(self._parts, room)
        if across == 1 and any(self._rounds[0].repeated):
            parts = [_part_options(each, self._ruler, with_givens=True) for each in self._rounds]
            tiles = min(self._tiles(parts, room), tiles, key=lambda own: own[0].cost)
        fits = across == 1 or all(tile.width <= room for tile in tiles)
        return _shelved(tiles, across, BETWEEN_GRIDS.across) if fits else None

    def _tiles(self, parts: Sequence[Sequence[Options]], room: float) -> list[Shape]:
        rounds = zip(self._rounds, parts, strict=True)
        tiles = [_grid_shape(each.grid, own, room, self._ruler) for each, own in rounds]
        model = max(tiles, key=lambda tile: tile.width)
        return [tile._replace(width=model.width, give=model.give) for tile in tiles]

    @property
    def _names_width(self) -> float:
        first = self._rounds[0]
        parts = zip(first.grid.parts, *first[1:], strict=True)
        return max(
            sum(widths[column] for column in _stub(part, repeated))
            for part, widths, repeated in parts
        )

    def _with_one_stub(self, across: int) -> Shape | None:
        """As one table, in which only the first round on each shelf names the rows."""
        stub = self._names_width
        if (
            across == 1
            or not stub
            or any(self._row_names(e) != self._row_names(self._rounds[0]) for e in self._rounds)
        ):
            return None
        room = (LINE - stub - BETWEEN_ROUNDS * (across - 1)) / across
        tiles = []
        for index, each in enumerate(self._rounds):
            own_stub = 0 if index % across else stub
            parts = list(self._below_one_another(each, self._parts[index], room, own_stub))
            tiles.append(titled(each.grid.title, stack(parts, BETWEEN_PARTS.down), self._ruler))
        is_level = len({round(tile.height, 1) for tile in tiles}) == 1
        whole = _shelved(tiles, across, BETWEEN_ROUNDS)
        fits = is_level and whole.width <= LINE
        return whole._replace(penalty=SHARING_PENALTY) if fits else None

    def _row_names(self, measured: Measured) -> list[str]:
        return [
            self._ruler.words(row[column].content)
            for part, repeated in zip(measured.grid.parts, measured.repeated, strict=True)
            if isinstance(part, Rows)
            for row in part.rows
            for column in _stub(part, repeated)
        ]

    def _below_one_another(
        self, measured: Measured, parts: Sequence[Options], room: float, stub: float
    ) -> Iterator[Shape]:
        for part, widths, repeated, options in zip(
            measured.grid.parts, *measured[1:], parts, strict=True
        ):
            if isinstance(part, Rows):
                columns = [
                    *_stub(part, repeated) * bool(stub),
                    *range(given_columns(part), len(widths)),
                ]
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

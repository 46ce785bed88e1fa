"""Boards side by side, in the coordinates of an SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.pictures import Board, Boards
from grader.rendering.writer import Writer

CHARACTER = 7  # about the width of one
LINE = 15
LEAST_TILE = 26
GAP = 22
CAPTION = 20
MOST_WIDTH = 600


class Placed(NamedTuple):
    board: Board
    x: int
    y: int
    tile_width: int
    tile_height: int


class Layout(NamedTuple):
    width: int
    height: int
    boards: Sequence[Placed]


def laid_out(picture: Boards, writer: Writer) -> Layout:
    """A board that does not fit beside the others starts a new row."""
    plain = writer.plain()
    found: list[Placed] = []
    left = top = right = bottom = 0
    for board in picture.boards:
        tiles = [tile.lines for row in board.rows for tile in row]
        longest = max((len(plain.write(line)) for lines in tiles for line in lines), default=0)
        wide = max(LEAST_TILE, CHARACTER * longest + 10)
        high = max(LEAST_TILE, LINE * max(map(len, tiles)) + 10)
        own = wide * len(board.rows[0])
        width = max(own, (CHARACTER - 1) * len(plain.write(board.caption)))
        if left and left + width > MOST_WIDTH:
            left, top = 0, bottom + GAP // 2
        found.append(Placed(board, left + (width - own) // 2, top, wide, high))
        right, bottom = (
            max(right, left + width),
            max(bottom, top + high * len(board.rows) + CAPTION),
        )
        left += width + GAP
    return Layout(right + 2, bottom + 2, found)

"""A grid world: the names of its squares, and where a move on it may end."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from grader.engine.numbers import ONE, Number

Slip: TypeAlias = Literal["sideways", "stay", "back", "any_other"]
Grid: TypeAlias = Sequence[Sequence[str]]
# Rows down and columns to the right.
Step: TypeAlias = tuple[int, int]

WALL = "wall"
UNNAMED = "."
UP, DOWN, LEFT, RIGHT, STAY = (-1, 0), (1, 0), (0, -1), (0, 1), (0, 0)
ARROWS = {UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→", STAY: "↺"}
STEPS = {
    word: step
    for step, words in (
        (UP, "up north u n góra вверх"),
        (DOWN, "down south d s dół вниз"),
        (LEFT, "left west l w lewo влево"),
        (RIGHT, "right east r e prawo вправо"),
        (STAY, "stay stój стоять"),
    )
    for word in words.split()
}


def named(grid: Grid) -> Grid:
    """A square without a name is called by its column and row, as on a chessboard."""
    return [
        [
            f"{chr(ord('a') + column)}{len(grid) - row}" if square == UNNAMED else square
            for column, square in enumerate(squares)
        ]
        for row, squares in enumerate(grid)
    ]


def usual_actions(grid: Grid) -> list[str]:
    """A corridor has only the two that lead along it."""
    return ["up", "down"] * (len(grid) > 1) + ["left", "right"] * (len(grid[0]) > 1)


def endings(
    grid: Grid, row: int, column: int, step: Step, success: Number, slip: Slip
) -> Mapping[str, Number]:
    """Each square in which the move may end, with its probability."""
    slips = _slips(step, slip)
    chances = [(step, success), *((other, (ONE - success) / len(slips)) for other in slips)]
    found: dict[str, Number] = {}
    for (down, right), chance in chances:
        i, j = row + down, column + right
        is_free = 0 <= i < len(grid) and 0 <= j < len(grid[0]) and grid[i][j] != WALL
        square = grid[i][j] if is_free else grid[row][column]
        found[square] = found.get(square, 0) + chance
    return found


def _slips(step: Step, slip: Slip) -> list[Step]:
    down, right = step
    sideways, back = [(-right, down), (right, -down)], [(-down, -right)]
    return {"sideways": sideways, "back": back, "any_other": sideways + back, "stay": [STAY]}[slip]

"""The units' states as pixels."""

from collections.abc import Sequence

from grader.engine.numbers import Number
from grader.engine.pictures import Board, Tile
from grader.engine.prose import Text, Valuer
from grader.models.hopfield.spec import HopfieldSpec
from grader.models.parts.arrays import Quantities


def pixels(caption: Text, spec: HopfieldSpec, states: Sequence[Number]) -> Board:
    tiles = [Tile(style="filled" if state > 0 else "plain") for state in states]
    width = spec.width or len(tiles)
    return Board(caption, [tiles[start : start + width] for start in range(0, len(tiles), width)])


def state_after_round(value: Valuer, spec: HopfieldSpec, y: Quantities) -> Board:
    return pixels(Text("The state after this round"), spec, list(map(value, y)))

"""The individuals as bars, and the genes that two parents pass to their children."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import ne
from typing import NamedTuple

from grader.engine.expressions import Expr
from grader.engine.pictures import Bar, Bars, Board, Boards, Tile
from grader.engine.prose import Text, Valuer

MOST_INDIVIDUALS_DRAWN = 12


class Child(NamedTuple):
    """`origins` has a 1 for each gene from the pair's second parent."""

    crossed: str
    origins: str
    mutated: str


def bars(value: Valuer, caption: Text, quantities: Sequence[Expr]) -> Bars | None:
    if len(quantities) > MOST_INDIVIDUALS_DRAWN:
        return None
    numbers = list(map(value, quantities))
    return Bars(caption, [Bar(i, n, n == max(numbers)) for i, n in enumerate(numbers, 1)])


def family(_: Valuer, parents: Sequence[str], children: Sequence[Child]) -> Boards:
    first, second = parents
    rows = [_row(first, repeat(False)), _row(second, repeat(True))]
    crossed = [_row(each.crossed, map(int, each.origins)) for each in children]
    boards = [Board(Text("Parents"), rows), Board(Text("After crossover"), crossed)]
    if all(each.crossed == each.mutated for each in children):
        return Boards(Text("The genes of the second parent are shaded"), boards)
    mutated = [_row(each.mutated, map(ne, each.crossed, each.mutated)) for each in children]
    return Boards(
        Text("The genes of the second parent are shaded, and then the flipped bits"),
        [*boards, Board(Text("After mutation"), mutated)],
    )


def _row(genes: str, shaded: Iterable[int]) -> list[Tile]:
    pairs = zip(genes, shaded, strict=False)
    return [Tile([gene], "tinted" if is_shaded else "plain") for gene, is_shaded in pairs]

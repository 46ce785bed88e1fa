"""Forms: where a student writes. A form is made from the spec and never sees a trace."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, product
from math import prod

from grader.engine.events import Cell, Place
from grader.engine.expressions import Given, Symbol
from grader.engine.prose import Text


@dataclass(frozen=True, slots=True, eq=False)
class Axis:
    """A counter from 1 to `count`, such as the epoch.

    `label` names one of its values, as `{number}` or `{roman}`; or each has one of `names`. On an
    `open` axis `count` is only the limit: a student goes as far as the work requires. Documents
    and tables count from `first`, but ids always from 1.
    """

    name: str
    count: int
    heading: Text | Symbol
    label: Text | None = None
    aliases: tuple[str, ...] = ()
    open: bool = False
    names: Sequence[object] = ()
    first: int = 1

    def shown(self, position: int) -> int:
        return position - 1 + self.first


ASIDE = ""  # a value that people write on the way, and that no form asks for
# Heads the column of words such as "class" and "final", in a form that has no rounds.
PART = Axis("part", 0, Text("Part"), aliases=("część", "часть"))


@dataclass(frozen=True, eq=False)
class Block:
    """Cells that stand together at each place: a word such as "final" or a round, and at most
    one more axis.

    `givens` holds the numbers that a student may copy beside the cells: one row for each value
    of the last axis, or a single row without one. `omits` tells where a cell does not exist.
    If it `may_end_early`, a round need not reach any row after its first.
    """

    place: tuple[Axis | str, ...]
    cells: Sequence[Cell]
    title: Text | None = None
    givens: Sequence[Sequence[Given]] = ()
    omits: Callable[[Place, Cell], bool] | None = None
    may_end_early: bool = False

    @cached_property
    def by_name(self) -> Mapping[str, Cell]:
        return {cell.name: cell for cell in self.cells}

    def cells_at(self, place: Place) -> Sequence[Cell]:
        omits = self.omits
        return [cell for cell in self.cells if not omits(place, cell)] if omits else self.cells

    def places_in(self, head: int | str) -> Iterator[Place]:
        """The places in one round, or under one word."""
        return product([head], *map(_values_of, self.place[1:]))

    def holds(self, place: Place) -> bool:
        """Whether the place has this block's shape. Rounds past the limit count."""
        if len(place) != len(self.place):
            return False
        for depth, value in enumerate(place):
            if isinstance(part := self.place[depth], str):
                if value != part:
                    return False
            elif not isinstance(value, int) or value < 1 or (depth and value > part.count):
                return False
        return True

    def givens_at(self, place: Place) -> Sequence[Given]:
        if not self.givens:
            return ()
        row = place[-1] - 1 if isinstance(place[-1], int) else 0
        return self.givens[row] if row < len(self.givens) else ()


@dataclass(frozen=True, eq=False)
class Form:
    """The blocks in order. `scored` is the main one, and if the form `has_steps` each repeat of
    it is a step.

    `words` gives other spellings of the words in places, and `meanings` what else a name may stand
    for: a cell, a given, or an ASIDE.
    """

    blocks: Sequence[Block]
    scored: Block
    instructions: Sequence[Text] = ()
    words: Mapping[str, str] = field(default_factory=dict)
    meanings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    has_steps: bool = True

    @cached_property
    def cells(self) -> Sequence[Cell]:
        """One cell for each name, in the order of a table's columns."""
        named: dict[str, Cell] = {}
        for block in (self.scored, *self.blocks) if self.round_axis else self.blocks:
            for cell in block.cells:
                named.setdefault(cell.name, cell)
        return list(named.values())

    @property
    def size(self) -> int:
        """How many cells there are, up to the limit of each axis."""
        return sum(
            len(block.cells) * prod(part.count for part in block.place if isinstance(part, Axis))
            for block in self.blocks
        )

    def block_at(self, place: Place) -> Block | None:
        return next((block for block in self.blocks if block.holds(place)), None)

    def cell_at(self, place: Place, name: str) -> Cell | None:
        for block in self.blocks:
            if (cell := block.by_name.get(name)) and block.holds(place):
                return None if block.omits and block.omits(place, cell) else cell
        return None

    def given_at(self, place: Place, name: str) -> Given | None:
        block = self.block_at(place)
        givens = block.givens_at(place) if block else ()
        return next((given for given in givens if given.name == name), None)

    def is_step(self, place: Place) -> bool:
        """Whether a place that a procedure visited is one of the scored block's."""
        head = self.scored.place[0]
        return len(place) == len(self.scored.place) and (
            place[0] == head if isinstance(head, str) else isinstance(place[0], int)
        )

    def count_steps(self, places: Set[Place]) -> int:
        return sum(map(self.is_step, places))

    @cached_property
    def axes(self) -> Sequence[Axis]:
        """What the first columns of a table hold."""
        rows = (part for block in (self.scored, *self.blocks) for part in block.place[1:])
        return [self.round_axis or PART, *[part for part in rows if isinstance(part, Axis)][:1]]

    @cached_property
    def round_axis(self) -> Axis | None:
        heads = (block.place[0] for block in self.blocks)
        return next((head for head in heads if isinstance(head, Axis)), None)

    @staticmethod
    def title_of(axis: Axis, letters: Mapping[str, str]) -> str:
        """In a header. It takes the course's letter, since its own may then mean another thing."""
        return letters.get(axis.heading.key if isinstance(axis.heading, Symbol) else "", axis.name)

    def row_axis(self, head: int | str) -> Axis | None:
        """The counter of the rows in a round, or under a word."""
        block = self.block_at((head, 1))
        return block.place[1] if block and isinstance(block.place[1], Axis) else None

    def places(self) -> Iterator[tuple[Place, Block]]:
        """Every place up to the limit of each axis, round by round, as a student meets them."""
        for first, group in groupby(self.blocks, key=lambda block: block.place[0]):
            blocks = list(group)
            for head in _values_of(first):
                for block in blocks:
                    yield from ((place, block) for place in block.places_in(head))


def _values_of(part: Axis | str) -> Sequence[int | str]:
    return [part] if isinstance(part, str) else range(1, part.count + 1)


def split_id(id: str) -> tuple[Place, str]:
    """The place and the name of a well-formed id."""
    *parts, name = id.split(".")
    return tuple(int(part) if part.isdecimal() else part for part in parts), name

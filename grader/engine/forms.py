"""Forms: where a student writes. A form is made from the spec and never sees a trace."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, product
from math import prod
from typing import NamedTuple, TypeAlias

from grader.engine.events import Cell, Place, place_id
from grader.engine.expressions import Given, Symbol
from grader.engine.prose import Text

_MOST_IDS_KEPT = 8192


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


# What a place counts: an axis for each of its numbers, and each of its words as it is.
Nesting: TypeAlias = tuple[Axis | str, ...]


class Turn(NamedTuple):
    """One turn of a loop, such as epoch 2. `outer` has the turns of the loops around it."""

    axis: Axis
    outer: Place
    number: int

    @property
    def place(self) -> Place:
        return (*self.outer, self.number)


@dataclass(frozen=True, eq=False)
class Block:
    """Cells that stand together at each place.

    `place` has an axis for each loop around them, and is empty outside all loops. It may begin
    with a word instead, such as "final". Several blocks may hold one place, but no two of them
    have a cell of the same name there.

    `givens` holds the numbers that a student may copy beside the cells: one row for each value
    of the last axis, or a single row without one. `omits` tells where a cell does not exist.
    If it `may_end_early`, a round need not reach any row after its first.
    """

    place: Nesting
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
        row = place[-1] - 1 if place and isinstance(place[-1], int) else 0
        return self.givens[row] if row < len(self.givens) else ()


@dataclass(frozen=True, eq=False)
class Loop:
    """The blocks that follow each other under one axis, or under one word."""

    place: Nesting
    body: Sequence["Block | Loop"]

    @cached_property
    def blocks(self) -> Sequence[Block]:
        """Those of its inner loops too."""
        inner = ([each] if isinstance(each, Block) else each.blocks for each in self.body)
        return [block for blocks in inner for block in blocks]

    def places(self, outer: Place) -> list[Place]:
        """One for each turn, up to the limit."""
        return [(*outer, value) for value in _values_of(self.place[-1])]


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

    @cached_property
    def body(self) -> Sequence[Block | Loop]:
        """The blocks, gathered into their loops."""
        return _nested(self.blocks, 0)

    def block_at(self, place: Place) -> Block | None:
        """The first of the blocks that hold this place."""
        return next((block for block in self.blocks if block.holds(place)), None)

    def block_of(self, place: Place, name: str) -> Block | None:
        """The block that has this cell at this place."""
        for block in self.blocks:
            cell = block.by_name.get(name)
            if cell and block.holds(place) and not (block.omits and block.omits(place, cell)):
                return block
        return None

    def cell_at(self, place: Place, name: str) -> Cell | None:
        block = self.block_of(place, name)
        return block.by_name[name] if block else None

    def givens_named(self, place: Place, name: str) -> list[Given]:
        """Loops that follow each other share their places, and each may have such a given."""
        blocks = (block for block in self.blocks if block.givens and block.holds(place))
        return [given for block in blocks for given in block.givens_at(place) if given.name == name]

    def given_at(self, place: Place, name: str) -> Given | None:
        return next(iter(self.givens_named(place, name)), None)

    @cached_property
    def turns_of(self) -> Callable[[str], tuple[Turn, ...]]:
        """The turns that an id lies in, outermost first, of the loops whose length may vary.

        These are the open loops and the outermost one, which a student may go on with.
        """
        return lru_cache(_MOST_IDS_KEPT)(self._turns_of)

    def _turns_of(self, id: str) -> tuple[Turn, ...]:
        place, name = split_id(id)
        block = self.block_of(place, name)
        return tuple(
            Turn(axis, place[:depth], int(place[depth]))
            for depth, axis in enumerate(block.place if block else ())
            if isinstance(axis, Axis) and (axis.open or not depth)
        )

    def turns_in(self, ids: Iterable[str]) -> frozenset[Turn]:
        return frozenset().union(*set(map(self.turns_of, ids)))

    def rest_of_turn(self, place: Place, name: str) -> Iterator[str]:
        """The ids that come after this cell in the same turn of its loop."""
        own = self.block_of(place, name)
        assert own is not None
        for cell in own.cells[own.cells.index(own.by_name[name]) + 1 :]:
            yield place_id(place, cell.name)
        for block in self.blocks[self.blocks.index(own) + 1 :]:
            if block.place[: len(place)] != own.place:
                return
            for inner in product(*map(_values_of, block.place[len(place) :])):
                yield from (place_id((*place, *inner), cell.name) for cell in block.cells)

    def is_step(self, place: Place) -> bool:
        """Whether a place that a procedure visited is one of the scored block's."""
        nesting = self.scored.place
        if len(place) != len(nesting) or not place:
            return place == nesting
        return place[0] == nesting[0] if isinstance(nesting[0], str) else isinstance(place[0], int)

    def count_steps(self, places: Set[Place]) -> int:
        return sum(map(self.is_step, places))

    @cached_property
    def axes(self) -> Sequence[Axis]:
        """What the first columns of a table hold."""
        rows = (part for block in (self.scored, *self.blocks) for part in block.place[1:])
        return [self.round_axis or PART, *[part for part in rows if isinstance(part, Axis)][:1]]

    @cached_property
    def round_axis(self) -> Axis | None:
        heads = (block.place[0] for block in self.blocks if block.place)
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
        """Every place up to the limit of each axis, turn by turn, as a student meets them."""
        return _places_in(self.body, ())


def _nested(blocks: Sequence[Block], depth: int) -> list[Block | Loop]:
    body: list[Block | Loop] = []
    for place, group in groupby(blocks, key=lambda block: block.place[: depth + 1]):
        own = list(group)
        body += own if len(place) == depth else [Loop(place, _nested(own, depth + 1))]
    return body


def _places_in(body: Sequence[Block | Loop], outer: Place) -> Iterator[tuple[Place, Block]]:
    for each in body:
        if isinstance(each, Block):
            yield outer, each
        else:
            for place in each.places(outer):
                yield from _places_in(each.body, place)


def _values_of(part: Axis | str) -> Sequence[int | str]:
    return [part] if isinstance(part, str) else range(1, part.count + 1)


def split_id(id: str) -> tuple[Place, str]:
    """The place and the name of a well-formed id."""
    *parts, name = id.split(".")
    return tuple(int(part) if part.isdecimal() else part for part in parts), name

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
    cells: Sequence[Cell] = ()
    title: Text | None = None
    givens: Sequence[Sequence[Given]] = ()
    omits: Callable[[Place, Cell], bool] | None = None
    may_end_early: bool = False

    @cached_property
    def by_name(self) -> Mapping[str, Cell]:
        return {cell.name: cell for cell in self.cells}

    @cached_property
    def visible_cells(self) -> Sequence[Cell]:
        """Those that a sheet may have."""
        return [cell for cell in self.cells if not is_hidden(cell)]

    def cells_at(self, place: Place) -> Sequence[Cell]:
        omits = self.omits
        return [cell for cell in self.cells if not omits(place, cell)] if omits else self.cells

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
    def axis(self) -> Axis:
        axis = self.place[-1]
        assert isinstance(axis, Axis)
        return axis

    @cached_property
    def is_a_word(self) -> bool:
        return isinstance(self.place[-1], str)

    @cached_property
    def blocks(self) -> Sequence[Block]:
        """Those of its inner loops too."""
        inner = ([each] if isinstance(each, Block) else each.blocks for each in self.body)
        return [block for blocks in inner for block in blocks]

    @cached_property
    def inner_loops(self) -> Sequence["Loop"]:
        return _loops_among(self.body)

    @cached_property
    def is_innermost(self) -> bool:
        """Whether its turns are the rows of one table."""
        return not (self.is_a_word or self.inner_loops)


# The numbers of the turns that a document shows, for a loop within these outer turns.
Extent: TypeAlias = Callable[[Loop, Place], Sequence[int]]


@dataclass(frozen=True, eq=False)
class Form:
    """The blocks in order. `scored` is the main one, and if the form `has_steps` each repeat of
    it is a step.

    `words` gives other spellings of the words in places, and `meanings` what else a name may stand
    for: a cell, a given, or an ASIDE. `sequel` is a word whose rows repeat a part of a round, after
    the last one. Students often write them as one more round.
    """

    blocks: Sequence[Block]
    scored: Block
    instructions: Sequence[Text] = ()
    words: Mapping[str, str] = field(default_factory=dict)
    meanings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    has_steps: bool = True
    sequel: str = ""

    @cached_property
    def cells(self) -> Sequence[Cell]:
        """One cell for each name, in the order of a table's columns."""
        named: dict[str, Cell] = {}
        for block in (
            (self.scored, *self.blocks) if self.round_axis and self.is_plain else self.blocks
        ):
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

    @cached_property
    def loops(self) -> Mapping[Nesting, Loop]:
        """The loops and the words under which a student writes, in the order of the work."""
        found: dict[Nesting, Loop] = {}
        waiting = _loops_among(self.body)
        while waiting:
            loop = waiting.pop(0)
            found.setdefault(loop.place, loop)
            waiting[:0] = loop.inner_loops
        return found

    @cached_property
    def outermost_loops(self) -> Sequence[Loop]:
        return [loop for loop in _loops_among(self.body) if not loop.is_a_word]

    @cached_property
    def open_loops(self) -> Sequence[Loop]:
        return [loop for loop in self.loops.values() if not loop.is_a_word and loop.axis.open]

    @cached_property
    def is_plain(self) -> bool:
        """Whether a round or a word, and the number of a row, say where each value stands."""
        rounds = self.outermost_loops
        rows = [loop for loop in self.loops.values() if len(loop.place) > 1]
        return (
            all(block.place and not self.names_in_inner_loops(block) for block in self.blocks)
            and len(rounds) < 2
            and all(len(loop.inner_loops) == 1 for loop in rounds)
            and not any(len(loop.place) > 2 for loop in rows)
            and not any(loop in rows for loop in self.open_loops)
        )

    def names_in_inner_loops(self, block: Block) -> Set[str]:
        """Those of the block's names that a loop beside it has too, as `1.w` and `1.3.w` do."""
        return self._names_within.get(block.place, frozenset()) & block.by_name.keys()

    @cached_property
    def _names_within(self) -> Mapping[Nesting, Set[str]]:
        found: dict[Nesting, set[str]] = {}
        for block in self.blocks:
            for depth in range(len(block.place)):
                found.setdefault(block.place[:depth], set()).update(block.by_name)
        return found

    def part_title(self, block: Block) -> Text:
        """Of the outermost part that the block lies in: a loop, a word, or the block itself."""
        if not block.place or isinstance(block.place[0], str):
            return block.title or Text("Calculation")
        if block.title and len(block.place) == 1:
            return block.title
        axes = [loop.axis for loop in self.outermost_loops]
        if len(axes) < 2 or block.place[0] not in axes:
            return Text("Loop")
        return Text("Loop {number}", number=axes.index(block.place[0]) + 1)

    def block_at(self, place: Place) -> Block | None:
        """The first of the blocks that hold this place."""
        return next((block for block in self.blocks if block.holds(place)), None)

    @cached_property
    def block_of(self) -> Callable[[Place, str], Block | None]:
        """The block that has the cell of this name at this place."""
        return lru_cache(_MOST_IDS_KEPT)(self._block_of)

    def _block_of(self, place: Place, name: str) -> Block | None:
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
        return frozenset().union(*set(map(self._set_of_turns, ids)))

    @cached_property
    def _set_of_turns(self) -> Callable[[str], frozenset[Turn]]:
        """Ids in the same turns share one set, which makes a whole sheet's quick to gather."""
        shared = lru_cache(_MOST_IDS_KEPT)(frozenset[Turn])
        return lru_cache(_MOST_IDS_KEPT)(lambda id: shared(self.turns_of(id)))

    @cached_property
    def rest_of_turn(self) -> Callable[[str], Sequence[str]]:
        """The ids that come after this one in the same turn of its loop."""
        return lru_cache(_MOST_IDS_KEPT)(lambda id: list(self._rest_of_turn(*split_id(id))))

    def _rest_of_turn(self, place: Place, name: str) -> Iterator[str]:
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
        """What the first columns of a table hold.

        A plain form has one for the round or the word, and one for the row. Any other has one
        for each counter's name, after one for the part if it has more than a single loop.
        """
        if self.is_plain:
            rows = (part for block in (self.scored, *self.blocks) for part in block.place[1:])
            return [self.round_axis or PART, *[part for part in rows if isinstance(part, Axis)][:1]]
        columns: dict[tuple[str, int], Axis] = {}
        for nesting in sorted(self.loops, key=len):
            for key, axis in counters_of(nesting).items():
                columns.setdefault(key, axis)
        written = [each for each in self.body if _is_written_in(each)]
        return [PART] * (written != self.outermost_loops[:1]) + list(columns.values())

    @cached_property
    def round_axis(self) -> Axis | None:
        """The counter of the first outermost loop that has a loop within it."""
        return next((loop.axis for loop in self.outermost_loops if not loop.is_innermost), None)

    @staticmethod
    def title_of(axis: Axis, letters: Mapping[str, str]) -> str:
        """In a header. It takes the course's letter, since its own may then mean another thing."""
        return letters.get(axis.heading.key if isinstance(axis.heading, Symbol) else "", axis.name)

    def places(self, extent: Extent | None = None) -> Iterator[tuple[Place, Block]]:
        """The places as a student meets them. Without an `extent`, up to each axis's limit."""
        return places_in(self.body, (), extent)


def places_of(loop: Loop, outer: Place, extent: Extent | None) -> list[Place]:
    """One place for each turn of a loop, or the one place of a word."""
    values = extent(loop, outer) if extent and not loop.is_a_word else _values_of(loop.place[-1])
    return [(*outer, value) for value in values]


def counters_of(nesting: Nesting) -> Mapping[tuple[str, int], Axis]:
    """Its axes, each by its name and by how many of the axes around it have that name."""
    axes = [part for part in nesting if isinstance(part, Axis)]
    names = [axis.name for axis in axes]
    return {(axis.name, names[:depth].count(axis.name)): axis for depth, axis in enumerate(axes)}


def last_turns(turns: Iterable[Turn]) -> Mapping[tuple[Axis, Place], int]:
    """The highest number among these turns, for each loop and the turns around it."""
    in_order = sorted(turns, key=lambda turn: turn.number)
    return {(turn.axis, turn.outer): turn.number for turn in in_order}


def is_hidden(cell: Cell) -> bool:
    """Whether no sheet can ask for it, as for a condition or a helper value."""
    return cell.kind.skill is None and not cell.kind.asked


def _is_written_in(part: Block | Loop) -> bool:
    blocks = [part] if isinstance(part, Block) else part.blocks
    return any(block.visible_cells for block in blocks)


def _loops_among(body: Sequence[Block | Loop]) -> list[Loop]:
    """Without the loops that have only hidden cells."""
    loops = (each for each in body if isinstance(each, Loop))
    return [loop for loop in loops if loop.is_a_word or _is_written_in(loop)]


def _nested(blocks: Sequence[Block], depth: int) -> list[Block | Loop]:
    body: list[Block | Loop] = []
    for place, group in groupby(blocks, key=lambda block: block.place[: depth + 1]):
        own = list(group)
        body += own if len(place) == depth else [Loop(place, _nested(own, depth + 1))]
    return body


def places_in(
    body: Sequence[Block | Loop], outer: Place, extent: Extent | None
) -> Iterator[tuple[Place, Block]]:
    """The places of these blocks and loops, within the `outer` turns."""
    for each in body:
        if isinstance(each, Block):
            yield outer, each
        else:
            for place in places_of(each, outer, extent):
                yield from places_in(each.body, place, extent)


def _values_of(part: Axis | str) -> Sequence[int | str]:
    return [part] if isinstance(part, str) else range(1, part.count + 1)


def split_id(id: str) -> tuple[Place, str]:
    """The place and the name of a well-formed id."""
    *parts, name = id.split(".")
    return tuple(int(part) if part.isdecimal() else part for part in parts), name

"""A form's blocks, gathered from the values that the work may write."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import groupby
from math import prod

from grader.engine.events import Cell, Place
from grader.engine.forms import Axis, Block, Nesting


@dataclass(eq=False)
class _Draft:
    """A block in the making. `places` has, for each cell's name, where it was noted."""

    axes: Nesting
    cells: list[Cell] = field(default_factory=list)
    places: dict[str, set[Place]] = field(default_factory=dict)

    def position_of(self, name: str) -> int:
        return [cell.name for cell in self.cells].index(name)


class FormBuilder:
    """Groups the values that the work may write into blocks, in the order of the work.

    Cells are told apart by their axes and their name, and axes by their identity. The outermost
    axis and any open one need not be noted to the end: later turns are like the last one noted.
    """

    def __init__(self) -> None:
        self._notes: list[tuple[Nesting, Place, Cell]] = []

    def note(self, axes: Nesting, place: Place, cell: Cell) -> None:
        self._notes.append((axes, place, cell))

    def blocks(self) -> list[Block]:
        layout = _Layout()
        for (axes, place), notes in groupby(self._notes, key=lambda note: note[:2]):
            layout.visit(axes, place, [cell for _, _, cell in notes])
        return [
            Block(draft.axes, draft.cells, omits=_omissions(draft, layout.last_turns))
            for draft in layout.drafts
        ]


class _Layout:
    """The blocks so far, and how far the work has come through them."""

    def __init__(self) -> None:
        self.drafts: list[_Draft] = []
        self.last_turns: dict[Axis, int] = {}
        self._homes: dict[tuple[Nesting, str], _Draft] = {}
        self._current: _Draft | None = None
        self._place: Place = ()

    def visit(self, axes: Nesting, place: Place, cells: Sequence[Cell]) -> None:
        """Take the cells of one place. A new cell goes after the one that was written before it."""
        known = next((cell.name for cell in cells if (axes, cell.name) in self._homes), None)
        draft = self._draft_for(axes, place) if known is None else self._homes[axes, known]
        position = len(draft.cells) if known is None else draft.position_of(known)
        follows = None  # a known cell, whose position is looked up only if a new one comes next
        for cell in {cell.name: cell for cell in cells}.values():
            draft = self._homes.setdefault((axes, cell.name), draft)
            if cell.name in draft.places:
                follows = cell.name
            else:
                position = draft.position_of(follows) + 1 if follows else position
                while follows and _has_kind(draft.cells, position, cell):
                    position += 1  # past the entries that earlier turns wrote
                draft.cells.insert(position, cell)
                position, follows = position + 1, None
            draft.places.setdefault(cell.name, set()).add(place)
        self._current, self._place = draft, place
        for axis, turn in zip(axes, place, strict=True):
            if isinstance(axis, Axis) and isinstance(turn, int):
                self.last_turns[axis] = max(turn, self.last_turns.get(axis, 0))

    def _draft_for(self, axes: Nesting, place: Place) -> _Draft:
        """The block for cells that are all new: the next one, if it has these axes."""
        index = self._next_index(axes, place)
        if index == len(self.drafts) or self.drafts[index].axes != axes:
            self.drafts.insert(index, _Draft(axes))
        return self.drafts[index]

    def _next_index(self, axes: Nesting, place: Place) -> int:
        """After the current block, or at the first block of a loop that begins another turn."""
        if self._current is None:
            return 0
        for depth in range(1, min(len(axes), len(self._place)) + 1):
            loop = axes[:depth]
            if loop == self._current.axes[:depth] and place[:depth] != self._place[:depth]:
                return [draft.axes[:depth] for draft in self.drafts].index(loop)
        return self.drafts.index(self._current) + 1


def _has_kind(cells: Sequence[Cell], position: int, like: Cell) -> bool:
    return position < len(cells) and cells[position].kind is like.kind


def _omissions(
    draft: _Draft, last_turns: Mapping[Axis, int]
) -> Callable[[Place, Cell], bool] | None:
    """Tells where a cell of the block does not exist. None if each exists at every place."""
    counts = [
        last_turns[axis] if axis.open or not depth else axis.count
        for depth, axis in enumerate(draft.axes)
        if isinstance(axis, Axis)
    ]
    if all(len(noted) >= prod(counts) for noted in draft.places.values()):
        return None
    places: Mapping[str, Set[Place]] = draft.places

    def omits(place: Place, cell: Cell) -> bool:
        like = tuple(
            min(turn, last_turns[axis])
            if isinstance(axis, Axis) and isinstance(turn, int) and (axis.open or not depth)
            else turn
            for depth, (axis, turn) in enumerate(zip(draft.axes, place, strict=True))
        )
        return like not in places.get(cell.name, ())

    return omits

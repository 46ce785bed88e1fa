"""Where in the work the reader is. Headings, lines and the rows of tables all move it."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine import reasons
from grader.engine.answers import Spot
from grader.engine.events import Cell, Place
from grader.engine.forms import Axis, Block, Loop, Nesting
from grader.reading.files.limits import COMPARISONS
from grader.reading.placing import Placer

START, FINAL = "start", "final"


class Bookmark(NamedTuple):
    nesting: Nesting
    turn: Place
    rows: Loop | None
    row: int | None


class Cursor:
    """It stands in a `turn`, such as epoch 2, and there in one `row` of an innermost loop.

    The turn is a word under a word, and empty outside all loops that have inner loops.
    """

    def __init__(self, placer: Placer) -> None:
        self._placer = placer
        self._form = form = placer.vocabulary.form
        self.nesting: Nesting = ()  # of the turn
        self.turn: Place = ()
        self.rows: Loop | None = None
        self.row: int | None = None
        self.turn_to(
            form.outermost_loops[0].place if form.outermost_loops else form.scored.place[:1]
        )
        self.is_announced = False  # a heading has named the round, and no step has followed yet
        self.has_begun = False  # the work has, as opposed to the givens before it
        self.last_step: Place | None = None
        self.table_began_in: int | None = None  # the round of the latest table's first step
        self.shows_old_weights = False  # a table has had only those before each step
        self._shifts: dict[Axis, int] = {}  # where rounds are not counted as on the sheet
        self._last_rows: dict[Place, int] = {}  # by round
        # Weights with no step of their own: the final ones, unless more steps follow.
        self._trailing: list[tuple[str, str, Spot]] = []

    @property
    def axis(self) -> Axis | None:
        """Of the rows."""
        return self.rows.axis if self.rows else None

    @property
    def round(self) -> int | None:
        """The turn's own number, if it has one."""
        return self.turn[-1] if self.turn and isinstance(self.turn[-1], int) else None

    @property
    def round_axis(self) -> Axis | None:
        """What a number that names a round would count."""
        own = self.nesting[-1] if self.nesting else None
        return own if isinstance(own, Axis) else self._form.round_axis

    @property
    def place(self) -> Place:
        """Where a value belongs if nothing says otherwise."""
        return (*self.turn, self.row or 1) if self.rows else self.turn

    @property
    def block(self) -> Block | None:
        """The first one at the cursor's place."""
        block = self._placer.vocabulary.first_blocks.get(
            self.rows.place if self.rows else self.nesting
        )
        return block if block and block.holds(self.place) else None

    @property
    def cells(self) -> Sequence[Cell]:
        """Those of its block that a sheet may have."""
        block = self.block
        return block.visible_cells if block else ()

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.nesting, self.turn, self.rows, self.row)

    def return_to(self, bookmark: Bookmark) -> None:
        self.nesting, self.turn, self.rows, self.row = bookmark

    def is_in(self, nesting: Nesting) -> bool:
        return (self.rows.place if self.rows else self.nesting)[: len(nesting)] == nesting

    def place_in(self, nesting: Nesting) -> Place:
        """The cursor's turns of these loops, and the first turn of each that it is not in."""
        return tuple(
            self.place[depth]
            if self.is_in(nesting[: depth + 1])
            else part
            if isinstance(part, str)
            else 1
            for depth, part in enumerate(nesting)
        )

    def turn_to(self, nesting: Nesting) -> None:
        """Go into a loop or under a word, or with no nesting out of all loops."""
        loop = self._form.loops.get(nesting)
        if loop and loop.is_innermost:
            if loop is not self.rows:
                self.return_to(Bookmark(nesting[:-1], self.place_in(nesting[:-1]), loop, None))
        elif nesting != self.nesting or not nesting:
            self.return_to(Bookmark(nesting, self.place_in(nesting), _first_rows(loop), None))

    def move_to(self, nesting: Nesting, place: Place) -> None:
        self.turn_to(nesting)
        self.turn, self.row = place[: len(self.nesting)], None
        if len(place) > len(self.nesting):
            self.step(int(place[-1]))

    def nearest(self, loops: Sequence[Loop], number: int) -> Loop:
        """Of loops with one name for their counter, the one that a turn with this number is of."""
        outside = [loop for loop in loops if self.is_in(loop.place[:-1])] or list(loops)
        own = next((loop for loop in outside if self.is_in(loop.place)), None)
        if own is None:
            return outside[0]
        begins_again = own is self.rows and self.row is not None and number == own.axis.first
        later = [
            loop for loop in outside[outside.index(own) + 1 :] if loop.place[:-1] == own.place[:-1]
        ]
        return later[0] if begins_again and later and own.place[:-1] else own

    def enter(self, head: int | str) -> None:
        """Go under a word, or to the round that the work gives this number."""
        axis = self.round_axis
        if isinstance(head, str):
            self.turn_to((head,))
        elif axis:
            if self.round is None:
                self.turn_to((axis,))
            if not self.has_begun and head in (0, 1) and axis.first in (0, 1):
                self._shifts[axis] = self._shifts.get(axis, axis.first - head) or int(
                    head < axis.first
                )
            self.go_to_round(head + 1 - axis.first + self._shifts.get(axis, 0))
        else:
            self.return_to(Bookmark((), (head,), None, None))  # the form has no such place
        self.is_announced = True

    def go_to_round(self, number: int) -> None:
        if number != self.round:
            self.turn, self.row = (*self.turn[:-1], number), None
            self.rows = _first_rows(self._form.loops.get(self.nesting))

    def next_round(self) -> None:
        assert self.round is not None
        self.turn, self.row = (*self.turn[:-1], self.round + 1), None

    def step(self, row: int) -> Place:
        """Go to a row of the current turn."""
        self._settle_trailing(goes_on=True)
        if self.round is not None:
            self.last_step = (*self.turn, row)
            self._last_rows[self.turn] = max(row, self._last_rows.get(self.turn, 0))
        self.row, self.is_announced, self.has_begun = row, False, True
        return *self.turn, row

    def steps_in(self, round: int) -> list[Place]:
        """Those of a round's steps in which something is written."""
        rows = range(1, self.axis.count + 1) if self.axis else ()
        self._placer.tally.count(COMPARISONS, len(rows))
        places = ((*self.turn[:-1], round, row) for row in rows)
        return [place for place in places if place in self._placer.sheet.places]

    def step_before(self, place: Place) -> Place:
        """Whose results a step of a plain form begins with."""
        head, row = place
        assert isinstance(head, int)
        assert isinstance(row, int)
        if row > 1:
            return head, row - 1
        if head == 1:
            return (START,)
        worked = self.steps_in(head - 1)
        worked += [(head - 1, self._last_rows[head - 1,])] if (head - 1,) in self._last_rows else []
        return max(worked, default=(head - 1, self.axis.count if self.axis else 1))

    def restate(self, name: str, text: str, spot: Spot) -> None:
        """A weight that stands between steps, or before the first."""
        if self.last_step is None:
            slot = self._placer.vocabulary.slot_at((START,), name)
            self._placer.put_if_absent(slot, text, spot)
        else:
            self._trailing.append((name, text, spot))

    def finish(self) -> None:
        """Final weights are also those after the last step, which a table may have no row for."""
        sheet, slot_at = self._placer.sheet, self._placer.vocabulary.slot_at
        latest = {name: text for name, text, _ in self._trailing}
        # Several values in turn are those of several steps, and nothing says of which.
        sheet.leftovers += [spot for name, text, spot in self._trailing if text != latest[name]]
        for name, text, spot in reversed(self._trailing):
            self._placer.put_if_absent(slot_at((FINAL,), name), text, spot)
        self._settle_trailing()
        for cell in self._form.scored.cells if self.shows_old_weights and self.last_step else ():
            slot, id = slot_at(self.last_step, cell.name), f"{FINAL}.{cell.name}"
            if cell.kind.state and slot and id in sheet.answers and slot.id not in sheet.answers:
                self._placer.keep(slot, sheet.answers[id], sheet.spots.get(id))

    def out_of_order(self) -> None:
        """It matters only where each step goes on from the one before."""
        if not any(cell.kind.state for cell in self._form.scored.cells):
            return
        if reasons.SAMPLES_OUT_OF_ORDER not in self._placer.sheet.review_reasons:
            self._placer.sheet.review_reasons.append(reasons.SAMPLES_OUT_OF_ORDER)

    def _settle_trailing(self, *, goes_on: bool = False) -> None:
        """They are the last step's too, unless the work ends with them as its answer."""
        slot_at = self._placer.vocabulary.slot_at
        for name, text, spot in self._trailing:
            if self.last_step and (goes_on or not slot_at((FINAL,), name)):
                self._placer.put_if_absent(slot_at(self.last_step, name), text, spot)
        self._trailing = []


def _first_rows(loop: Loop | None) -> Loop | None:
    """The loop that a turn of this one begins with, if its turns are rows."""
    first = loop.inner_loops[0] if loop and loop.inner_loops else None
    return first if first and first.is_innermost else None

"""Where in the work the reader is. Headings, lines and the rows of tables all move it."""

from grader.engine import reasons
from grader.engine.answers import Spot
from grader.engine.events import Place
from grader.engine.forms import Axis
from grader.reading.placing import Placer

START, FINAL = "start", "final"


class Cursor:
    def __init__(self, placer: Placer) -> None:
        self._placer = placer
        self._form = form = placer.vocabulary.form
        main = form.scored.place[0]
        self.head: int | str = 1 if form.round_axis or not isinstance(main, str) else main
        self.row: int | None = None
        self.is_announced = False  # a heading has named the round, and no step has followed yet
        self.has_begun = False  # the work has, as opposed to the givens before it
        self.last_step: Place | None = None
        self.table_began_in: int | None = None  # the round of the latest table's first step
        self.shows_old_weights = False  # a table has had only those before each step
        self._rounds_from_zero = False
        self._last_rows: dict[int, int] = {}  # by round
        # Weights with no step of their own: the final ones, unless more steps follow.
        self._trailing: list[tuple[str, str, Spot]] = []

    @property
    def axis(self) -> Axis | None:
        return self._placer.vocabulary.row_axis(self.head)

    @property
    def place(self) -> Place:
        """Where a value belongs if nothing says otherwise."""
        return (self.head, self.row or 1) if self.axis else (self.head,)

    def enter(self, head: int | str) -> None:
        if head == 0 and not self.has_begun:
            self._rounds_from_zero = True
        head = head + self._rounds_from_zero if isinstance(head, int) else head
        if head != self.head:
            self.head, self.row = head, None
        self.is_announced = True

    def next_round(self) -> None:
        assert isinstance(self.head, int)
        self.head, self.row = self.head + 1, None

    def step(self, row: int) -> Place:
        """Go to a row of the current round."""
        self._settle_trailing(goes_on=True)
        if isinstance(self.head, int):
            self.last_step = (self.head, row)
            self._last_rows[self.head] = max(row, self._last_rows.get(self.head, 0))
        self.row, self.is_announced, self.has_begun = row, False, True
        return self.head, row

    def step_before(self, place: Place) -> Place:
        """Whose results a step begins with."""
        head, row = place
        assert isinstance(head, int)
        assert isinstance(row, int)
        if row > 1:
            return head, row - 1
        if head == 1:
            return (START,)
        worked = self._placer.steps_in(head - 1)
        worked += [(head - 1, self._last_rows[head - 1])] if head - 1 in self._last_rows else []
        axis = self._placer.vocabulary.row_axis(head)
        return max(worked, default=(head - 1, axis.count if axis else 1))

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

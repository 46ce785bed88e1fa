"""Writes the values of worked lines into their cells, and moves on when a step is over."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.engine.answers import Spot
from grader.engine.events import Place
from grader.engine.prose import Text
from grader.reading.changes import add_change
from grader.reading.cursor import START, Cursor
from grader.reading.files.limits import COMPARISONS
from grader.reading.forks import Forks, Option
from grader.reading.lines.naming import Namer
from grader.reading.lines.position import Position
from grader.reading.placing import Placer
from grader.reading.spelling import name_key
from grader.reading.titles import Meaning, Timing
from grader.reading.values.lists import is_vector, split_list
from grader.reading.vocabulary import Slot


class Written(NamedTuple):
    """A value, with the name that it was typed under."""

    meaning: Meaning
    text: str
    spot: Spot
    has_working: bool = False
    spelling: str = ""


class Recorder:
    def __init__(
        self, placer: Placer, cursor: Cursor, position: Position, namer: Namer, forks: Forks
    ) -> None:
        self._placer, self._cursor, self._position = placer, cursor, position
        self._vocabulary, self._namer, self._forks = placer.vocabulary, namer, forks
        # Weights that open a step with no working: its old ones, or else its only values.
        self._waiting: list[tuple[Place, Written]] = []
        # Ids whose value a later line may complete or correct, each with the line that wrote it.
        self._provisional: dict[str, Spot | None] = {}
        self._per_sample: set[str] = set()  # a round's names that this work uses in every step
        self._spellings: dict[str, str] = {}  # by id
        self._opening_spelling = ""  # of the current step's first value
        self._used_in_steps: set[str] = set()  # spellings
        self._held: Written | None = None  # before the work began, and so perhaps a given
        self.count = 0

    def write(self, written: Written) -> None:
        self._placer.tally.count(COMPARISONS, len(self._position.written))
        written = self._as_the_rounds_own(written) or written
        (_, name, timing, _), cursor = written.meaning, self._cursor
        outside = self._outside_the_rows(name)
        slot = outside or self._in_its_own_loop(name)
        is_in_doubt = ("name", name, written.spelling) in self._forks.forced
        if is_in_doubt and self._is_another_thing(name, written.spelling):
            self.note_unused(written.text, written.spot)
            return
        if slot is None or timing is Timing.OLD:
            return
        self._placer.note_title(name, written.spelling)
        is_state = self._vocabulary.is_state(name) and cursor.round is not None
        if not slot.has_cells:
            if slot.place == (START,):
                self._placer.put(slot, name, written.text, written.spot)
        elif timing is Timing.CHANGE:
            if is_state and cursor.row is not None:
                self._write_change(slot, written)
        elif outside:
            cursor.has_begun |= not self._vocabulary.form.loops
            self._put(slot, written)
        elif is_state:
            self._write_state(slot, written)
        elif len(slot.place) < len(cursor.place):
            self._write_for_round(slot, written)
        elif (
            cursor.has_begun
            or cursor.is_announced
            or self._namer.may_begin(name, written.spelling, has_working=written.has_working)
        ):
            self._begin_with_held(name)
            self._write_in_step(written)
        else:
            self._held = written

    def _outside_the_rows(self, name: str) -> Slot | None:
        """A value outside all loops; or, before any row is named, one of the turn's own."""
        cursor, vocabulary = self._cursor, self._vocabulary
        if vocabulary.form.is_plain:
            return None
        slot = vocabulary.slot_at(cursor.turn if cursor.row is None else cursor.place, name)
        return slot if slot and (cursor.row is None or not slot.place) else None

    def _in_its_own_loop(self, name: str) -> Slot | None:
        """Loops that follow each other share their places, so a name may lead to the next loop."""
        cursor, vocabulary = self._cursor, self._vocabulary
        slot = vocabulary.slot_at(cursor.place, name)
        cell = slot.singles[0].cell if slot and not vocabulary.form.is_plain else None
        block = vocabulary.form.block_of(slot.place, cell.name) if slot and cell else None
        if block and block.place in vocabulary.form.loops and not cursor.is_in(block.place):
            cursor.turn_to(block.place)
            self._position.is_marked, self._position.written = False, []
            return vocabulary.slot_at(cursor.place, name)
        return slot

    def _as_the_rounds_own(self, written: Written) -> Written | None:
        """An E that no step has had, after a round's last step, is the round's and no e."""
        cursor, spelling = self._cursor, written.spelling
        is_last = cursor.axis and 1 < cursor.axis.count == cursor.row
        if not (is_last and spelling.isupper()) or spelling in self._used_in_steps:
            return None
        others = self._vocabulary.meanings.get(name_key(spelling), ())
        name = next((n for n in others if n and self._vocabulary.slot_at(cursor.turn, n)), None)
        return written._replace(meaning=Meaning(0, name)) if name else None

    def note_unused(self, text: str, spot: Spot) -> None:
        if (value := self._placer.number(text).value) is not None:
            self._placer.sheet.unused.append((spot, value))

    def _begin_with_held(self, name: str) -> None:
        """Work that begins in the middle of a step shows that the value before it was no given."""
        held, self._held, names = self._held, None, self._namer.row_names()
        if held is None or self._cursor.has_begun or self._position.is_marked:
            return
        is_earlier = name in names and held.meaning.name in names[: names.index(name)]
        if is_earlier and not self._is_another_thing(held.meaning.name, held.spelling, "first"):
            self._write_in_step(held)

    def flush(self) -> None:
        for place, written in self._waiting:
            self._put(self._vocabulary.slot_at(place, written.meaning.name), written)
        self._waiting = []

    def _write_change(self, slot: Slot, written: Written) -> None:
        """It counts until the new value itself is written."""
        slot = self._placer.widened(slot, written.text)
        entries = slot.singles
        if not any(each.id in self._placer.sheet.answers for each in entries):
            add_change(self._placer, slot, written.text.rpartition("=")[2].strip(), written.spot)
            self._provisional |= dict.fromkeys(each.id for each in entries)
            self.count += 1

    def _write_state(self, slot: Slot, written: Written) -> None:
        cursor, position, name = self._cursor, self._position, written.meaning.name
        is_new = written.has_working or written.meaning.timing is Timing.NEW
        is_between = cursor.row is None or not (position.written or position.is_marked)
        if is_between and not is_new:
            cursor.restate(name, written.text, written.spot)
        elif is_new or position.written:
            is_again = is_new and name in position.written and self._is_updated(slot, written.text)
            if cursor.row is None or is_again:
                position.advance()
            position.written.append(name)
            here = self._vocabulary.slot_at(cursor.place, name)
            self._put(here, written, is_provisional=not is_new)
        else:
            self._waiting.append((cursor.place, written))

    def _is_updated(self, slot: Slot, text: str) -> bool:
        """Whether this is a further update, in work that shows nothing but its updates."""
        if self._position.is_marked or slot.singles[0].id in self._provisional:
            return False
        answer = self._placer.sheet.answers.get(slot.id)
        return bool(slot.entries or (answer and answer.value != self._placer.number(text).value))

    def _write_for_round(self, slot: Slot, written: Written) -> None:
        cursor, position, name = self._cursor, self._position, written.meaning.name
        axis = cursor.axis
        is_early = position.written and axis and cursor.row != axis.count
        if is_early and not position.is_second_pass and name in self._vocabulary.meanings:
            self._per_sample.add(name)
        is_sample = name in self._per_sample and position.written and name not in position.written
        if is_sample and not position.is_second_pass:
            position.written.append(name)
        elif cursor.has_begun or cursor.is_announced:
            self._put(slot, written)

    def _write_in_step(self, written: Written) -> None:
        cursor, position, name = self._cursor, self._position, written.meaning.name
        opens_step = bool(position.written) and position.written[0] == name
        if opens_step and written.spelling != self._opening_spelling:
            opens_step = written.has_working
        if cursor.axis and (cursor.row is None or (opens_step and self._is_next_step(written))):
            self.flush()
            position.advance(written.meaning.row)
            if written.meaning.row is None:
                self._placer.sheet.by_turn.add(cursor.place)
        cursor.has_begun = True
        self._used_in_steps.add(written.spelling)
        for place, old in self._waiting:
            earlier = self._vocabulary.slot_at(cursor.step_before(place), old.meaning.name)
            self._placer.put_if_absent(earlier, old.text, old.spot)
        self._waiting = []
        if position.written and name in self._namer.row_names()[:1]:
            self._doubt_the_opening()
        if not position.written:
            self._opening_spelling = written.spelling
        position.written.append(name)
        if position.is_second_pass:
            name = self._vocabulary.in_second_pass(name) or name
        for slot, entry in self._spread(name, written.text):
            self._put(slot, written._replace(text=entry))

    def _doubt_the_opening(self) -> None:
        """A y that comes before the step's sum may be the sample's target."""
        name, vocabulary = self._position.written[0], self._vocabulary
        others = vocabulary.meanings.get(name_key(self._opening_spelling), ())
        if name in self._namer.row_names()[1:] and not vocabulary.givens.keys().isdisjoint(others):
            self._is_another_thing(name, self._opening_spelling)

    def _is_next_step(self, written: Written) -> bool:
        """A step's first value, written again, begins the next step, unless it is only repeated."""
        slot = self._vocabulary.slot_at(self._cursor.place, written.meaning.name)
        if self._position.is_marked or (slot and slot.id in self._provisional):
            return False
        is_alone = len(self._namer.row_names()) == 1
        return written.has_working or len(self._position.written) > 1 or is_alone

    def _spread(self, name: str, text: str) -> Iterator[tuple[Slot | None, str]]:
        """A list for a cell that is no vector's entry has its value in every row."""
        cursor, slot_at = self._cursor, self._vocabulary.slot_at
        slot, result = slot_at(cursor.place, name), text.rpartition("=")[2].strip()
        cell = slot.cell if slot else None
        is_single = cell and not (cell.is_set or cell.monomials or cell.array)
        listed = result if is_vector(result) else f"[{result}]"
        parts = split_list(listed, cursor.axis.count) if is_single and cursor.axis else None
        if cell and parts and len(parts) > 1 and self._placer.read(text, cell).value is None:
            yield from ((slot_at((*cursor.turn, t), name), p) for t, p in enumerate(parts, 1))
        else:
            yield slot, text

    def _put(self, slot: Slot | None, written: Written, *, is_provisional: bool = False) -> None:
        sheet = self._placer.sheet
        if slot is None:
            sheet.leftovers.append(written.spot)
            return
        self._compare_names(slot, written)
        slot = self._placer.widened(slot, written.text)
        entries = slot.singles
        if any(self._provisional.get(each.id, written.spot) != written.spot for each in entries):
            if is_provisional:  # neither shows working, so they may be the values of two steps
                self._leave_over_if_other(slot, written.text)
            self._placer.forget(slot)
        was_there = any(each.id in sheet.answers for each in entries)
        self._placer.put(slot, slot.id, written.text, written.spot)
        self.count += 1
        for each in entries:
            answer = sheet.answers.get(each.id)
            self._provisional.pop(each.id, None)
            if not was_there and answer and answer.value is None:
                self._provisional[each.id] = None
            elif not was_there and is_provisional:
                self._provisional[each.id] = written.spot

    def _leave_over_if_other(self, slot: Slot, text: str) -> None:
        sheet = self._placer.sheet
        earlier, spot = sheet.answers.get(slot.id), sheet.spots.get(slot.singles[0].id)
        if spot and not (earlier and earlier.value == self._placer.number(text).value):
            sheet.leftovers.append(spot)

    def _compare_names(self, slot: Slot, written: Written) -> None:
        """Of two names with different values for one cell, as y and ŷ, one means another thing."""
        first = self._spellings.setdefault(slot.id, written.spelling)
        answer = self._placer.sheet.answers.get(slot.id)
        if first == written.spelling or not (answer and slot.cell) or slot.cell.kind.state:
            return
        again = self._placer.read(written.text, slot.cell)
        if answer.value is not None and not (again.restates(answer) or answer.restates(again)):
            for spelling in (first, written.spelling):
                self._is_another_thing(written.meaning.name, spelling)

    def _is_another_thing(self, name: str, spelling: str, fork: str = "name") -> bool:
        options = [
            Option(0, is_other, Text("{title} → {meaning}", title=spelling[:30], meaning=meaning))
            for is_other, meaning in ((False, name), (True, Text("not used")))
        ]
        return self._forks.choose((fork, name, spelling), options)

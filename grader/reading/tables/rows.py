"""Reads a table's rows, once its columns have their roles."""

from collections.abc import Sequence
from itertools import islice

from grader.engine.events import Cell, Place, Sort
from grader.engine.forms import ASIDE
from grader.reading.cursor import Cursor
from grader.reading.document import Row
from grader.reading.forks import Forks
from grader.reading.phrases import Phrases
from grader.reading.placing import BLANKS, Placer
from grader.reading.spelling import name_key
from grader.reading.tables.columns import ROUND, ROW, STUDENT, UNKNOWN
from grader.reading.tables.finding import Table, is_value
from grader.reading.tables.roles import Roles
from grader.reading.tables.states import States
from grader.reading.tables.steps import Steps
from grader.reading.titles import Timing, is_a_difference
from grader.reading.vocabulary import Slot, Vocabulary


class TableReader:
    def __init__(
        self,
        table: Table,
        roles: Roles,
        placer: Placer,
        phrases: Phrases,
        cursor: Cursor,
        forks: Forks,
        is_own: bool,
    ) -> None:
        self._table, self._placer, self._cursor = table, placer, cursor
        self._vocabulary = vocabulary = placer.vocabulary
        columns = {role.name: index for index, role in enumerate(roles)}
        self._round, self._student = columns.get(ROUND), columns.get(STUDENT)
        self._unknown = [index for index, role in enumerate(roles) if role.name == UNKNOWN]
        self._aside = _may_be_work(table, roles, vocabulary, cursor.cells)
        named = [
            (index, *role) for index, role in enumerate(roles) if role.name in vocabulary.exact
        ]
        for index, name, _ in () if is_own else named:
            placer.note_title(name, table.titles[index])
        filled = (
            {index for row in table.rows for index, text in enumerate(row.cells) if text}
            if not is_own
            else None
        )
        has_new = {
            name
            for index, name, timing in named
            if timing is Timing.NEW and (filled is None or index in filled)
        }
        # An old value that is no weight, such as a cluster, serves only if no new one is written.
        self._plain = [
            (index, name)
            for index, name, timing in named
            if not vocabulary.is_state(name) and not (timing is Timing.OLD and name in has_new)
        ]
        states = [each for each in named if vocabulary.is_state(each[1])]
        givens = [(i, n) for i, n in self._plain if n in vocabulary.givens or n == "x"]
        results = [each for each in self._plain if each not in givens]
        self.has_work = bool(results or states)
        self._states = States(table, states, results, placer, cursor, forks, is_own)
        weights = [name for _, name, _ in states]
        self._steps = Steps(
            table, columns.get(ROW), givens, results, weights, placer, phrases, cursor
        )

    def read(self, row: Row) -> bool:
        """False for a row that is a remark, not a part of the table."""
        width, cursor = len(self._table.titles), self._cursor
        cells = (
            row.cells if len(row.cells) >= width else [*row.cells, *[""] * (width - len(row.cells))]
        )
        if BLANKS.issuperset(cells):
            return True
        head = "" if self._round is None or cells[self._round] in BLANKS else cells[self._round]
        meant = self._vocabulary.place_part(head) if head else None
        has_states = self._states.fills(cells)
        if meant is not None:
            # Under "0" stand the initial weights, unless the student counts the rounds from 0.
            is_round = (
                head == "0" and not self._steps.only_states and self._steps.is_step(cells, False)
            )
            cursor.enter(0 if is_round else meant)
        is_step = self._steps.is_step(cells, has_states)
        if head and meant is None:
            if is_step and self._steps.is_numbered(cells):
                self._placer.put(None, f"{head} ({row.line})", head)
                return True
            is_step = False
        if is_step and cursor.axis:
            self._put(row, cells, self._steps.place(cells))
        elif meant is not None and not (cursor.axis and has_states):
            self._put(row, cells, cursor.turn)
        elif not self._between_steps(row, cells):
            return False
        return True

    def has_unknown(self, row: Row) -> bool:
        return any(is_value(row.cells[index]) for index in self._unknown if index < len(row.cells))

    def _put(self, row: Row, cells: Sequence[str], place: Place) -> None:
        placer, slot_at = self._placer, self._vocabulary.slot_at
        for index, name in self._plain:
            if text := cells[index]:
                slot = slot_at(place, name) or self._other_slot(index, name, place)
                if text[0].isalpha() and "(" in text:  # sign(8) = 1 also has the sum
                    placer.sheet.passed_over.append(row.spot(index))
                if slot or name not in self._vocabulary.givens:
                    placer.put(
                        slot,
                        slot or f"{self._table.titles[index]} ({row.line})",
                        text,
                        row.spot(index),
                    )
        self._states.put(row, cells, place)
        if self._student is not None and cells[self._student]:
            placer.sheet.student = cells[self._student]
        for index in self._unknown:
            if is_value(cells[index]):
                placer.sheet.leftovers.append(row.spot(index))
        unused = (index for index in self._aside if cells[index])
        placer.sheet.passed_over += map(row.spot, islice(unused, 1))

    def _other_slot(self, column: int, name: str, place: Place) -> Slot | None:
        """A title may cover several cells of a skill, of which a row has one: a size, or units."""
        vocabulary, cells = self._vocabulary, self._vocabulary.cells
        names = cells.keys() & vocabulary.meanings.get(name_key(self._table.titles[column]), ())
        if name not in names:
            return None
        alike = sorted(each for each in names if cells[each].kind.skill == cells[name].kind.skill)
        return next(filter(None, (vocabulary.slot_at(place, each) for each in alike)), None)

    def _between_steps(self, row: Row, cells: Sequence[str]) -> bool:
        """Such a row carries the weights over, or has the round's own values."""
        cursor, slot_at = self._cursor, self._vocabulary.slot_at
        own = [
            (i, slot)
            for i, name in self._plain
            if cells[i] and (slot := slot_at(cursor.turn, name))
        ]
        placed = (
            {index for index, _ in own} | self._states.columns | {self._round, self._steps.counter}
        )
        is_elsewhere = any(
            is_value(text) and index not in placed for index, text in enumerate(cells)
        )
        if is_elsewhere or not (own or self._states.fills(cells)):
            return False
        for index, slot in own:
            self._placer.put(slot, slot.id, cells[index], row.spot(index))
        self._states.carry(row, cells)
        return True


def _may_be_work(
    table: Table, roles: Roles, vocabulary: Vocabulary, cells: Sequence[Cell]
) -> list[int]:
    """Unused columns that a person might take for a value that the table lacks."""
    used = {role.name for role in roles}
    lacking = {cell.name for cell in cells if not cell.again} - used
    lacks_a_decision = any(vocabulary.cells[name].kind.sort is Sort.DECISION for name in lacking)
    return [
        index
        for index, (title, role) in enumerate(zip(table.titles, roles, strict=True))
        if role.name in (ASIDE, UNKNOWN)
        and title not in used
        and (
            lacks_a_decision
            or title in vocabulary.cells
            or not lacking.isdisjoint(vocabulary.meanings.get(name_key(title), ()))
            or is_a_difference(title)
            or vocabulary.is_like_a_set(title)
        )
    ]

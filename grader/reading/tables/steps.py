"""Finds the step that a table's row stands for: by its number, by its givens, or by its turn."""

from collections.abc import Sequence
from functools import cached_property

from grader.engine import reasons
from grader.engine.events import Place
from grader.engine.prose import Text
from grader.reading.cursor import Cursor
from grader.reading.files.limits import COMPARISONS
from grader.reading.phrases import Phrases
from grader.reading.placing import BLANKS, Placer
from grader.reading.tables.finding import Table, is_value
from grader.reading.values.lists import split_list

_FOR_A_LOOK = 8  # comparisons, at one other row

Columns = Sequence[tuple[int, str]]


class Steps:
    def __init__(
        self,
        table: Table,
        counter: int | None,
        givens: Columns,
        results: Columns,
        states: Sequence[str],
        placer: Placer,
        phrases: Phrases,
        cursor: Cursor,
    ) -> None:
        self._table, self._placer, self._phrases, self._cursor = table, placer, phrases, cursor
        self.counter, self._givens, self._states = counter, givens, states
        self._heads: set[Place] = set()  # that this table has had a step in
        self._results = [(i, name) for i, name in results if not self._is_the_turns_own(name)]
        self.only_states = not self._results and not givens

    def _is_the_turns_own(self, name: str) -> bool:
        """As an epoch's error is, which none of its rows has."""
        slot_at, cursor = self._placer.vocabulary.slot_at, self._cursor
        slot = slot_at(cursor.turn, name)
        return slot is not None and slot == slot_at(cursor.place, name)

    def is_numbered(self, cells: Sequence[str]) -> bool:
        return self._number(cells) is not None

    def is_step(self, cells: Sequence[str], has_states: bool) -> bool:
        """As opposed to a row that only carries weights over, or sums a round up."""
        number = self._number(cells)
        if number is not None and number > 0:
            return True
        if any(is_value(cells[index]) for index, _ in (*self._givens, *self._results)):
            is_labelled = self.counter is not None and cells[self.counter] and number is None
            first = next(filter(None, cells))
            return not (is_labelled or self._placer.vocabulary.name(first))
        labels = (
            cells[i]
            for i, name in self._results
            if (c := self._placer.vocabulary.cells.get(name)) and c.labels
        )
        if not BLANKS.issuperset(labels):
            return True
        is_bare = all(is_value(text) or text in BLANKS for text in cells)
        return (
            self.only_states
            and self.counter is None
            and has_states
            and is_bare
            and not self._is_one_row
        )

    def place(self, cells: Sequence[str]) -> Place:
        cursor, axis = self._cursor, self._cursor.axis
        assert axis is not None
        if not self._heads:
            self._begin()
        number, due = self._number(cells), (cursor.row or 0) % axis.count + 1
        if not self._heads and number is None and axis.open:
            self._doubt_a_second_list()
        found = self._by_givens(cells, due) if number is None else number + self._shift
        row = due if found is None else found
        if number is not None and row > axis.count and self._runs_on and cursor.round is not None:
            row = (row - 1) % axis.count + 1
        if cursor.row is not None and row <= cursor.row and cursor.round is not None:
            is_taken = self._is_taken((*cursor.turn, row))
            if is_taken and not cursor.is_announced:
                cursor.next_round()
            elif not is_taken and row > 1:
                cursor.out_of_order()
        if not self._heads and cursor.round is not None:
            cursor.table_began_in = cursor.round
        self._heads.add(cursor.turn)
        if found is None:
            self._placer.sheet.by_turn.add((*cursor.turn, row))
        return cursor.step(row)

    def _begin(self) -> None:
        """A table of other columns than the last one's goes through that one's rounds again."""
        cursor, first = self._cursor, self._cursor.table_began_in
        if cursor.round is None:
            return
        if first is not None and first < cursor.round and not cursor.is_announced:
            names = [*(name for _, name in self._results), *self._states]
            rounds = range(first, cursor.round + 1)
            if not any(self._has(at, names) for n in rounds for at in cursor.steps_in(n)):
                cursor.go_to_round(first)

    def _doubt_a_second_list(self) -> None:
        """Unnumbered rows go on from the last table's, though this one may list something else."""
        cursor, found = self._cursor, self._placer.sheet.review_reasons
        if cursor.round is None or cursor.row is None or not self._is_taken(cursor.place):
            return
        if all(each.code != reasons.TWO_READINGS.code for each in found):
            line = self._table.header.line
            first = Text("the table in line {line} as the rest of the one before", line=line)
            found.append(reasons.TWO_READINGS.about(first=first, second=Text("it as a new list")))

    def _number(self, cells: Sequence[str]) -> int | None:
        axis = self._cursor.axis
        if self.counter is None or axis is None or not cells[self.counter]:
            return None
        return self._phrases.row(axis, cells[self.counter])

    @cached_property
    def _numbers(self) -> list[int]:
        rows = [row.cells for row in self._table.rows if len(row.cells) >= len(self._table.titles)]
        worked = (cells for cells in rows if any(cells[index] for index, _ in self._results))
        return [
            n
            for cells in (rows if self.only_states else worked)
            if (n := self._number(cells)) is not None
        ]

    @cached_property
    def _shift(self) -> int:
        """1 where the student counts from 0 and the exercise from 1, and −1 the other way."""
        axis, numbers = self._cursor.axis, self._numbers
        if axis and not axis.first and 1 not in numbers and {2, axis.count + 1} <= {*numbers}:
            return -1
        first = self._table.rows[0].cells
        starts_at_one = self.counter is not None and first[self.counter : self.counter + 1] == ["1"]
        return int(not starts_at_one and not self.only_states and 0 in self._numbers)

    @cached_property
    def _runs_on(self) -> bool:
        """Whether the steps are counted on from one round into the next."""
        return self._numbers == sorted(set(self._numbers))

    def _by_givens(self, cells: Sequence[str], due: int) -> int | None:
        """The next row whose givens these are."""
        written: dict[str, object] = {}
        for index, name in self._givens:
            names = list(self._placer.vocabulary.arrays.get(name, (name,)))
            parts = (
                split_list(cells[index], len(names)) if len(names) > 1 else [cells[index]]
            ) or []
            values = (self._placer.number(part).value for part in parts)
            written |= {
                n: value for n, value in zip(names, values, strict=False) if value is not None
            }
        block = self._cursor.block
        rows = block.givens if block and written else ()
        for turn in range(len(rows)):
            self._placer.tally.count(COMPARISONS, _FOR_A_LOOK + len(written))
            row = (due - 1 + turn) % len(rows)
            if all(written.get(given.name, given.value) == given.value for given in rows[row]):
                return row + 1
        return None

    def _is_taken(self, place: Place) -> bool:
        """Whether this table's values are there already, so that the row is a later round's."""
        names = [name for _, name in self._results]
        if any(self._placer.vocabulary.slot_at(place, name) for name in names):
            return self._has(place, names)
        in_round = self._cursor.steps_in(int(place[-2]))
        is_again = place[:-1] in self._heads or any(self._has(at, self._states) for at in in_round)
        return bool(self._states) and is_again

    def _has(self, place: Place, names: Sequence[str]) -> bool:
        self._placer.tally.count(COMPARISONS, _FOR_A_LOOK * (1 + len(names)))
        slots = (self._placer.vocabulary.slot_at(place, name) for name in names)
        answers = self._placer.sheet.answers
        return any(each.id in answers for slot in slots if slot for each in slot.singles)

    @property
    def _is_one_row(self) -> bool:
        """Such a table of weights holds the initial ones, or the final ones."""
        return len(self._table.rows) == 1 and (
            self._cursor.axis is None or self._cursor.axis.count > 1
        )

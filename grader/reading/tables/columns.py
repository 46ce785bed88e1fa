"""What each column of a table may be: by its title, and by how it compares with the givens."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.engine.events import Place
from grader.engine.forms import ASIDE, PART, Axis
from grader.reading.cursor import Cursor
from grader.reading.heads import STUDENT_WORDS
from grader.reading.phrases import Phrases
from grader.reading.placing import BLANKS, Placer
from grader.reading.spelling import name_key
from grader.reading.tables.finding import Table, is_value
from grader.reading.titles import Meaning, Timing, meanings, timing_in
from grader.reading.values.lists import split_list

# Besides the form's own names, a column may be one of these. No name has a space.
ROUND, ROW, STUDENT, UNKNOWN = " round", " row", " student", " unknown"

ROWS_LOOKED_AT = 40
GUESS, PASSING_OVER = 2, 2.6


class Columns:
    def __init__(self, table: Table, cursor: Cursor, placer: Placer, phrases: Phrases) -> None:
        self._table, self._placer, self._phrases = table, placer, phrases
        self._vocabulary = vocabulary = phrases.vocabulary
        self._form, self._place = vocabulary.form, cursor.place
        self._axis, self._block, self._cells = cursor.axis, cursor.block, cursor.cells
        self._round_axis, self._is_in_a_round = cursor.round_axis, cursor.round is not None
        width = len(table.titles)
        rows = [[*row.cells, *[""] * width][:width] for row in table.rows[:ROWS_LOOKED_AT]]
        # Short rows carry weights over or name a round, and would spoil every comparison.
        fills = [sum(map(is_value, row[: 1 + width // 2])) for row in rows]
        steps = [row for row, fill in zip(rows, fills, strict=True) if 2 * fill > max(fills)]
        self._entries = [
            [text for text in column if text not in BLANKS] for column in zip(*rows, strict=True)
        ] or [[]] * width
        self._steps = [list(column) for column in zip(*steps, strict=True)] or [[]] * width

    def options(self) -> list[list[Meaning]]:
        titles = self._table.titles
        if self._is_between_members:
            return [[Meaning(0, UNKNOWN)] for _ in titles]
        rounds = self._round_axis or (PART if self._form.is_plain else None)
        is_round = [self._names_axis(title, rounds) for title in titles]
        place = None if any(is_round) else self._place
        named = [
            list(self._by_title(index, place, is_round[index])) for index in range(len(titles))
        ]
        named = self._with_timings(named)
        taken = {options[0].name for options in named if options}
        here = self._block.cells_at(self._place) if self._block else ()
        free = [cell.name for cell in self._cells if cell in here and cell.name not in taken]
        return [own + list(self._by_entries(index, own, free)) for index, own in enumerate(named)]

    @property
    def _is_between_members(self) -> bool:
        """Whether points or clusters head the columns and the rows, as in a matrix of distances.

        No form has such a table, and a column headed D is then no distance d.
        """
        cell = next((each for each in self._vocabulary.cells.values() if each.is_set), None)
        titles = self._table.titles[1:]
        if cell is None or len(titles) < 2 or any(map(is_value, titles)):
            return False
        if {*map(name_key, titles)}.isdisjoint(map(name_key, self._entries[0])):
            return False  # among numbered points, x₁, x₂ and d could be read as 1, 2 and 4
        return all(title and self._placer.read(title, cell).value for title in titles)

    def _names_axis(self, title: str, axis: Axis | None) -> bool:
        return (
            bool(title) and axis is not None and name_key(title) in self._phrases.axis_words(axis)
        )

    def _by_title(self, index: int, place: Place | None, is_round: bool) -> Iterator[Meaning]:
        title, entries = self._table.titles[index], self._entries[index]
        if name_key(title) in STUDENT_WORDS:
            yield Meaning(0, STUDENT)
        if is_round:
            yield Meaning(0, ROUND)
        axes = [self._axis, *self._form.axes[1:]] if place is None else [self._axis]
        is_row = any(self._names_axis(title, axis) for axis in axes)
        if counts := is_row and (not entries or self._counts_rows(index)):
            yield Meaning(0, ROW)
        found = meanings(self._phrases, title, place) if title else ()
        possible = [each for each in found if each.row is None and self._may_hold(each.name, index)]
        for each in possible:
            if each.name == ASIDE and each is not possible[0] and len(set(entries)) > 1:
                # Only if another column has the name.
                yield each._replace(cost=2 * PASSING_OVER - 1)
            else:
                is_copy = each.name in self._vocabulary.givens and self._repeats(each.name, index)
                if is_copy or not (each.cost or counts) or each.name not in self._vocabulary.givens:
                    yield each

    def _with_timings(self, named: list[list[Meaning]]) -> list[list[Meaning]]:
        """Of a weight that has two columns, the first is the old one."""
        above = [*map(timing_in, self._table.above), *[Timing.UNSTATED] * len(named)]
        for options, heading in zip(named, above, strict=False):
            options[:] = [
                each._replace(timing=each.timing if each.timing is not Timing.UNSTATED else heading)
                for each in options
            ]
        firsts = [options[0] if options else Meaning(0, ASIDE) for options in named]
        for index, (options, first) in enumerate(zip(named, firsts, strict=True)):
            same = [
                (i, each.timing)
                for i, each in enumerate(firsts)
                if each.name == first.name and i != index
            ]
            is_state = self._vocabulary.is_state(first.name)
            has_newer = any(
                t is Timing.NEW or (is_state and t is Timing.UNSTATED and i > index)
                for i, t in same
            )
            has_older = any(
                t is Timing.OLD or (t is Timing.UNSTATED and i < index) for i, t in same
            )
            if (
                options
                and first.timing is Timing.UNSTATED
                and (has_newer or (is_state and has_older))
            ):
                options[0] = first._replace(timing=Timing.OLD if has_newer else Timing.NEW)
            elif options and first.timing is Timing.CHANGE and not is_state:
                options[:] = [Meaning(0, ASIDE)]
        return named

    def _by_entries(
        self, index: int, named: Sequence[Meaning], free: Sequence[str]
    ) -> Iterator[Meaning]:
        entries, vocabulary = self._entries[index], self._vocabulary
        if named:
            if again := vocabulary.in_second_pass(named[0].name):
                yield Meaning(1, again)
            # For a title that is there twice.
            yield Meaning(named[0].cost + 2 * PASSING_OVER, UNKNOWN)
            return
        if self._counts_rounds(index):
            yield Meaning(0.5, ROUND)
        if self._counts_rows(index) and len(set(entries)) > 1:
            yield Meaning(0.6, ROW)
        yield from (
            Meaning(0.7, name) for name in (*vocabulary.givens, "x") if self._repeats(name, index)
        )
        numbers = list(filter(is_value, entries))
        if 2 * len(numbers) <= len(entries) or (len(set(numbers)) == 1 and len(numbers) > 2):
            yield Meaning(1, ASIDE)
        yield Meaning(PASSING_OVER, UNKNOWN)
        yield from (
            Meaning(GUESS, name) for name in free if entries and self._may_hold(name, index)
        )

    def _may_hold(self, name: str, index: int) -> bool:
        entries, cell = self._entries[index], self._vocabulary.cells.get(name)
        if not name or not entries:
            return True
        # An epoch's own error is written once. One in every row is each sample's.
        slot = self._vocabulary.slot_at(self._place, name)
        steps = self._steps[index][: self._axis.count if self._axis else 1]
        if slot and len(slot.place) < len(self._place) and len(set(steps) - BLANKS) > 1:
            return False
        if cell and cell.labels:
            return any(self._placer.read(text, cell).value is not None for text in entries)
        return any(map(is_value, entries))

    def _repeats(self, name: str, index: int) -> bool:
        """Whether the column has this given of one row after another."""
        block, entries = self._block, self._steps[index]
        names = self._vocabulary.arrays.get(name, (name,))
        rows = [
            [g.value for g in row if g.name in names] for row in (block.givens if block else ())
        ]
        if not rows or not rows[0] or not entries:
            return False
        hits = sum(
            self._numbers(text, len(rows[0])) == rows[t % len(rows)]
            for t, text in enumerate(entries)
        )
        return 4 * hits > 3 * len(entries)

    def _numbers(self, text: str, count: int) -> list[object]:
        parts = [text] if count == 1 else split_list(text, count) or []
        return [self._placer.number(part).value for part in parts]

    def _counts_rows(self, index: int) -> bool:
        if self._axis is None:
            return False
        rows = [self._phrases.row(self._axis, text) for text in self._entries[index] if text != "0"]
        known = [row for row in rows if row is not None]
        rises = sum(
            later == earlier + 1 or later <= 1 < earlier for earlier, later in pairwise(known)
        )
        is_titled = self._names_axis(self._table.titles[index], self._axis)
        is_target = is_titled and any(
            self._repeats(name, index) for name in self._vocabulary.givens if name[0] != "x"
        )
        if is_titled and not (is_target and rises < len(known) - 1):
            return 2 * len(known) > len(rows) and (
                len(set(known)) > 1 or len(known) < 2 or self._axis.count == 1
            )
        return len(known) == len(rows) > 1 and rises == len(known) - 1 and known[0] == 1

    def _counts_rounds(self, index: int) -> bool:
        if not self._is_in_a_round or self._axis is None:
            return False
        entries = self._entries[index]
        rounds = [self._vocabulary.place_part(text) for text in entries]
        numbers = [each for each in rounds if isinstance(each, int)]
        is_worded = any(self._names_axis(text.split()[0], self._round_axis) for text in entries)
        groups = len(set(numbers))
        is_sparse = groups > 1 and groups * 2 <= len(self._steps[index]) and numbers[0] == 1
        return (
            None not in rounds
            and numbers == sorted(numbers)
            and (is_worded or (index == 0 and is_sparse))
        )

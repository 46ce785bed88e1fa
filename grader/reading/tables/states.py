"""The weights in a table: after each step, before it, or only their changes."""

import re
from collections.abc import Sequence

from grader.engine.events import Place
from grader.engine.prose import Text
from grader.reading.changes import add_change
from grader.reading.cursor import START, Cursor
from grader.reading.document import Row
from grader.reading.forks import Forks, Option
from grader.reading.placing import BLANKS, Placer
from grader.reading.tables.finding import Table, is_value
from grader.reading.titles import Timing

AFTER = Text("each row's weights as those after its step")
BEFORE = Text("each row's weights as those before its step")
# How far-fetched the other timing is: against the product's own header, and against the layout.
AGAINST_THE_SHEET, AGAINST_THE_LAYOUT = 3, 1


class States:
    def __init__(
        self,
        table: Table,
        columns: Sequence[tuple[int, str, Timing]],
        results: Sequence[tuple[int, str]],
        placer: Placer,
        cursor: Cursor,
        forks: Forks,
        is_own: bool,
    ) -> None:
        self._table, self._placer, self._cursor = table, placer, cursor
        self.columns = {index for index, _, _ in columns}
        self._by_timing: dict[str, dict[Timing, int]] = {}
        unstated = self._unstated_timing(columns, results, forks, is_own)
        for index, name, timing in columns:
            own = self._by_timing.setdefault(name, {})
            own[unstated if timing is Timing.UNSTATED else timing] = index

    def fills(self, cells: Sequence[str]) -> bool:
        return any(is_value(cells[index]) for index in self.columns)

    def put(self, row: Row, cells: Sequence[str], place: Place) -> None:
        placer, slot_at = self._placer, self._placer.vocabulary.slot_at
        is_step = len(place) > 1 and isinstance(place[0], int)
        for name, columns in self._by_timing.items():
            slot, new = slot_at(place, name), columns.get(Timing.NEW)
            if new is not None or not is_step:
                index = next(iter(columns.values())) if new is None else new
                label = slot or f"{self._table.titles[index]} ({row.line})"
                if cells[index]:
                    placer.put(slot, label, _newer(cells[index]), row.spot(index))
                continue
            old, change = columns.get(Timing.OLD), columns.get(Timing.CHANGE)
            if old is not None and cells[old] not in BLANKS:
                self._cursor.shows_old_weights = True
                earlier = slot_at(self._cursor.step_before(place), name)
                if earlier and change is not None and earlier.place != (START,):
                    # What is written outranks what was added up.
                    placer.forget(placer.widened(earlier, cells[old]))
                placer.put_if_absent(earlier, cells[old], row.spot(old))
            if slot and change is not None and cells[change] not in BLANKS:
                before = "" if old is None else cells[old]
                add_change(placer, slot, cells[change], row.spot(change), before)

    def carry(self, row: Row, cells: Sequence[str]) -> None:
        for name, columns in self._by_timing.items():
            written = [
                i
                for timing, i in columns.items()
                if timing is not Timing.CHANGE and is_value(cells[i])
            ]
            for index in written[-1:]:
                self._cursor.restate(name, cells[index], row.spot(index))

    def _unstated_timing(
        self,
        columns: Sequence[tuple[int, str, Timing]],
        results: Sequence[tuple[int, str]],
        forks: Forks,
        is_own: bool,
    ) -> Timing:
        """Weights on the left of the sum are usually those that it is worked with."""
        vocabulary, place = self._placer.vocabulary, self._cursor.place

        def is_in_each_step(name: str) -> bool:
            slot = vocabulary.slot_at(place, name)
            return slot is not None and len(slot.place) > 1

        unstated = [
            i for i, name, timing in columns if timing is Timing.UNSTATED and is_in_each_step(name)
        ]
        if not unstated or not isinstance(place[0], int):
            return Timing.NEW
        others = [i for i, name in results if is_in_each_step(name)] + [
            i for i, _, timing in columns if timing is Timing.CHANGE
        ]
        on_the_left = any(index > unstated[-1] for index in others) and not any(
            i < unstated[0] for i in others
        )
        is_own = is_own and not on_the_left
        ways = [(Timing.NEW, AFTER), (Timing.OLD, BEFORE)][:: -1 if on_the_left else 1]
        costs = (0, AGAINST_THE_SHEET if is_own else AGAINST_THE_LAYOUT)
        options = [Option(cost, *way) for cost, way in zip(costs, ways, strict=True)]
        return forks.choose(("timing", self._table.titles), options)


def _newer(text: str) -> str:
    """Of "2 → 0.5". Any other text is kept as it is, with what a spreadsheet says of it."""
    return re.split("→|->", text)[-1].strip() if "→" in text or "->" in text else text

"""Reads the product's own table of a form that is not plain: it has a column for each counter."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from grader.engine.events import Place, place_id
from grader.engine.forms import PART, Axis, Nesting, counters_of
from grader.reading.cursor import Cursor
from grader.reading.document import Row
from grader.reading.phrases import Phrases
from grader.reading.placing import BLANKS, Placer
from grader.reading.spelling import name_key
from grader.reading.tables.finding import Table, is_value
from grader.reading.vocabulary import Slot, Vocabulary

Counter: TypeAlias = tuple[str, int]  # as `counters_of` names it


def own_counters(table: Table, vocabulary: Vocabulary) -> Sequence[Counter]:
    """The counters that open the header, if the rest of it is the form's own names."""
    form, found = vocabulary.form, list[Counter]()
    if form.is_plain:
        return found
    for counter, axis in counters_of(tuple(form.axes)).items():
        if table.titles[len(found) : len(found) + 1] == (form.title_of(axis, vocabulary.letters),):
            found.append(counter)
    names = [title for title in table.titles[len(found) :] if title]
    is_own = names and vocabulary.exact.issuperset(names) and len(set(names)) == len(names)
    return found if is_own else []


class CountedTableReader:
    """Each row says where it stands. An outer counter that it leaves out stays as it was."""

    def __init__(
        self,
        table: Table,
        counters: Sequence[Counter],
        placer: Placer,
        phrases: Phrases,
        cursor: Cursor,
    ) -> None:
        self._table, self._counters = table, counters
        self._placer, self._phrases, self._cursor = placer, phrases, cursor
        self._form = placer.vocabulary.form
        self.has_work = not placer.vocabulary.cells.keys().isdisjoint(table.titles[len(counters) :])

    def has_unknown(self, row: Row) -> bool:
        return False

    def read(self, row: Row) -> bool:
        """False for a row that is a remark, not a part of the table."""
        first = len(self._counters)
        columns = list(enumerate(zip(self._table.titles, row.cells, strict=False)))[first:]
        values = [(index, name, text) for index, (name, text) in columns if text]
        written = {
            key: text
            for key, text in zip(self._counters, row.cells, strict=False)
            if text not in BLANKS
        }
        found = self._locate(written, {name for _, name, text in values if text not in BLANKS})
        if found is None:
            unplaced = [row.spot(index) for index, _, text in values if is_value(text)]
            self._placer.sheet.leftovers += unplaced
            return bool(unplaced)
        nesting, place = found
        self._cursor.move_to(nesting, place)
        for index, name, text in values:
            if name:
                slot = self._slot(nesting, place, name)
                self._placer.put(slot, f"{name} ({row.line})", text, row.spot(index))
            elif is_value(text):
                self._placer.sheet.leftovers.append(row.spot(index))
        return True

    def _locate(self, written: dict[Counter, str], names: set[str]) -> tuple[Nesting, Place] | None:
        """Loops may have counters of the same name, and then the row's values tell them apart."""
        part = written.pop((PART.name, 0), "")
        word = self._placer.vocabulary.words.get(name_key(part))
        if not (written or word):
            return ((), ()) if part else None
        fitting = [each for each in self._form.loops if _fits(each, written, word)]
        nesting = max(fitting, key=lambda each: self._rank(each, names), default=None)
        place = None if nesting is None else self._place_in(nesting, written)
        return None if nesting is None or place is None else (nesting, place)

    def _rank(self, nesting: Nesting, names: set[str]) -> tuple[int, int, bool]:
        blocks = [block for block in self._form.blocks if block.place == nesting]
        own = {name for block in blocks for name in block.by_name}
        return (
            len(names & own),
            len(own.intersection(self._table.titles)),
            self._cursor.is_in(nesting),
        )

    def _place_in(self, nesting: Nesting, written: Mapping[Counter, str]) -> Place | None:
        texts = {axis: written.get(key) for key, axis in counters_of(nesting).items()}
        place: list[int | str] = []
        for part, earlier in zip(nesting, self._cursor.place_in(nesting), strict=True):
            text = texts[part] if isinstance(part, Axis) else None
            value = self._phrases.row(part, text) if text else earlier
            if value is None:
                return None
            place.append(value)
        return tuple(place)

    def _slot(self, nesting: Nesting, place: Place, name: str) -> Slot | None:
        """One loop's given may have the name of another loop's cell."""
        blocks = [block for block in self._form.blocks if block.place == nesting]
        is_given = any(given.name == name for block in blocks for given in block.givens_at(place))
        if is_given and not any(name in block.by_name for block in blocks):
            return Slot(place_id(place, name), place, None)
        return self._placer.vocabulary.slot_at(place, name)


def _fits(nesting: Nesting, written: Mapping[Counter, str], word: str | None) -> bool:
    """Whether the loop has all these counters, and one of them is its own."""
    counters = list(counters_of(nesting))
    own_word = nesting[0] if isinstance(nesting[0], str) else None
    return own_word == word and written.keys() <= {*counters} and {*counters[-1:]} <= written.keys()

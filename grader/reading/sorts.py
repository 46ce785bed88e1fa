"""A yes or a no that is given as a word for the row: "frequent", "not frequent", or "noise"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from grader.engine.answers import Answer, Sheet
from grader.engine.decisions import NO, YES
from grader.engine.events import Cell, place_id
from grader.engine.forms import Axis, Block
from grader.reading.phrases import phrases_for
from grader.reading.spelling import name_key
from grader.reading.vocabulary import Slot, Vocabulary

_NEGATION = re.compile(r"^(?:not|non|in|nie|" + name_key("не") + ")-?")


class Sorts:
    """The words of one yes-or-no cell. Its own name says yes.

    Where the form goes on to ask for sets of the other rows, such as the noise points, the name of
    such a set says no, and also puts the row into that set.
    """

    def __init__(self, vocabulary: Vocabulary, cell: Cell) -> None:
        self._vocabulary, self._cell = vocabulary, cell
        form = vocabulary.form
        self._block = block = next(each for each in form.blocks if cell.name in each.by_name)
        names = _row_names(block)
        self._sets = [
            slot
            for later in form.blocks[form.blocks.index(block) + 1 :]
            if len(later.place) == 1 and isinstance(word := later.place[0], str)
            for each in later.cells
            if each.is_set and each.labels == names
            if (slot := vocabulary.slot_at((word,), each.name))
        ]
        self._own = self._words_for(cell)
        self._others: Mapping[str, Slot] = {
            word: slot for slot in self._sets if slot.cell for word in self._words_for(slot.cell)
        }

    def label(self, text: str) -> str | None:
        word = name_key(text)
        if word in self._own:
            return YES
        return NO if word in self._others or _NEGATION.sub("", word) in self._own else None

    def sets_in(self, sheet: Sheet) -> Iterator[tuple[Slot, Answer]]:
        """The sets, if the word of every row says where it belongs."""
        block, members = self._block, {slot.id: list[str]() for slot in self._sets}
        for row, name in enumerate(_row_names(block), 1):
            answer = sheet.answers.get(place_id((str(block.place[0]), row), self._cell.name))
            if answer and (slot := self._others.get(name_key(answer.text))):
                members[slot.id].append(name)
            elif not (answer and answer.value == YES):
                return
        for slot in self._sets if any(members.values()) else ():
            yield slot, Answer(", ".join(members[slot.id]) or "∅", tuple(members[slot.id]))

    def _words_for(self, cell: Cell) -> set[str]:
        captions = phrases_for(self._vocabulary).keys(cell.kind.caption)
        return {*map(name_key, (cell.name, *cell.aliases)), *captions}


@lru_cache(maxsize=64)
def sorts_of(vocabulary: Vocabulary, name: str) -> Sorts:
    return Sorts(vocabulary, vocabulary.cells[name])


def _row_names(block: Block) -> Sequence[str]:
    is_a_part = len(block.place) == 2 and isinstance(block.place[0], str)
    axis = block.place[1] if is_a_part else None
    return tuple(map(str, axis.names)) if isinstance(axis, Axis) else ()

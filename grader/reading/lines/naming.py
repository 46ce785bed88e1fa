"""Which cell a statement is about."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from grader.engine.events import Cell, Place
from grader.engine.forms import ASIDE, Loop, places_in
from grader.reading.cursor import START, Cursor
from grader.reading.lines.clauses import Statement
from grader.reading.phrases import Phrases
from grader.reading.spelling import name_key, tidy
from grader.reading.titles import Meaning, meanings
from grader.reading.vocabulary import Slot

MOST_PLACES_SEARCHED = 60
MOST_WORDS_IN_A_NAME = 3
_OPERATOR = re.compile(r"[-−+*·∙×/<>≤≥≠]\s*$|\d\s*$")


class Namer:
    def __init__(self, phrases: Phrases, cursor: Cursor) -> None:
        self._phrases, self._cursor = phrases, cursor
        self._vocabulary = phrases.vocabulary
        self._form = phrases.vocabulary.form

    def meanings(self, said: Statement, place: Place | None = None) -> list[Meaning]:
        """Each link of "w0 = w1 = w2 = 0.25" is a name, but "w1 = w2 + 1 = 3" has only one."""
        place = place or self._cursor.place
        first = self._first(said, place)
        if said.is_captioned:
            return [each for each in first if each.row is None]
        if len(said.links) == 2:
            return first
        others = [self._meaning(link, place) for link in said.links[1:-1]]
        if first and not all(others):
            return first
        return list(
            {each.name: each for each in (*(m for own in others for m in own), *first)}.values()
        )

    def only_place(self, said: Statement) -> Place | None:
        """The one place outside the rounds that has this name, for work without titles."""
        if self._form.round_axis and not self._cursor.has_begun:
            return None
        places = [p for p in self._word_places if p != (START,) and self._is_a_cell(said, p)]
        return places[0] if len(places) == 1 else None

    def equation(self, caption: str) -> Slot | None:
        for place in self._word_places:
            for each in self._meaning(caption, place):
                slot = self._vocabulary.slot_at(place, each.name)
                if slot and slot.cell and slot.cell.monomials:
                    return slot
        return None

    def row_names(self) -> Sequence[str]:
        return [cell.name for cell in self._cursor.cells]

    def spelling(self, said: Statement) -> str:
        """The name itself, without the prose that leads up to it."""
        place = self._cursor.place
        name = next((each for each in self._endings(said) if self._meaning(each, place)), "")
        return re.sub(r"\(.*|[\d\s]", "", name)

    def cell_after(self, name: str) -> Cell | None:
        names = list(self.row_names())
        later = names[names.index(name) + 1 :] if name in names else []
        return self._vocabulary.cells[later[0]] if later else None

    def may_begin(self, name: str, spelling: str, *, has_working: bool) -> bool:
        """Before any heading, a step's first value, or working, shows that the givens are over."""
        if has_working or not self._form.round_axis:
            return True
        cells = self._vocabulary.cells
        first = next((cells[each] for each in self.row_names()), None)
        is_first = first is not None and name in (first.name, first.array and first.array.name)
        others = self._vocabulary.meanings.get(name_key(spelling))
        return is_first and others in (None, (name, ASIDE))

    def arrays_named_in(self, line: str) -> Sequence[str]:
        """A round's own vectors, such as its centres, if the line speaks of them."""
        names, stems = self._round_arrays
        words = tidy(line[:200]) if names else ""
        return names if any(stem in words for stem in stems) else ()

    @cached_property
    def given_values(self) -> set[object]:
        return {given.value for block in self._form.blocks for row in block.givens for given in row}

    @cached_property
    def _round_arrays(self) -> tuple[list[str], set[str]]:
        blocks = (block for block in self._form.blocks if block.holds((1,)))
        arrays = {
            c.array: None for block in blocks for c in block.cells if c.array and c.kind.state
        }
        words = (name_key(alias) for array in arrays for alias in array.aliases)
        return [array.name for array in arrays], {word[:4] for word in words if len(word) > 5}

    @cached_property
    def _word_places(self) -> list[Place]:
        loops = (loop for loop in self._form.body if isinstance(loop, Loop) and loop.is_a_word)
        places = (place for loop in loops for place, _ in places_in([loop], (), None))
        return list(islice(places, MOST_PLACES_SEARCHED))

    def _is_a_cell(self, said: Statement, place: Place) -> bool:
        slots = (self._vocabulary.slot_at(place, each.name) for each in self.meanings(said, place))
        return any(slot and any(each.cell for each in slot.singles) for slot in slots)

    def _first(self, said: Statement, place: Place) -> list[Meaning]:
        for name in self._endings(said):
            if found := self._meaning(name, place):
                return found
        return []

    @staticmethod
    def _endings(said: Statement) -> Iterator[str]:
        """The whole left side, or the name that prose leads up to: "net < r so y"."""
        left = said.links[0]
        yield from dict.fromkeys((left.rpartition(":")[2].strip(), left))
        if said.is_captioned:
            return
        words = left.rpartition(":")[2].split()
        for count in range(min(len(words), MOST_WORDS_IN_A_NAME), 0, -1):
            if not _OPERATOR.search(" ".join(words[:-count])):
                yield " ".join(words[-count:])

    def _meaning(self, name: str, place: Place) -> list[Meaning]:
        if not name or len(name) > 120 or not any(map(str.isalpha, name)):
            return []
        return list(meanings(self._phrases, name, place)[:1])

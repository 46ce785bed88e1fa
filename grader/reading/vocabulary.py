"""The ways in which people spell an exercise's names and places."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.engine.events import Cell, Place, place_id
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis
from grader.reading.spelling import name_key, tidy
from grader.specs.exercise import Exercise

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_COUNTER = re.compile(r"(?:[^\W\d]+ ?=? ?)?(\d{1,6})(?:[.,]0*)?|(?:[^\W\d]+ )?([ivxlc]{1,9})\.?")
MOST_SLOTS_KEPT = 4096


class Slot(NamedTuple):
    """Where an id belongs: a cell, the `entries` of an array, or else a given that was copied."""

    id: str
    place: Place
    cell: Cell | None
    entries: Sequence["Slot"] = ()


class Vocabulary:
    def __init__(self, exercise: Exercise) -> None:
        form = self.form = exercise.form
        self._letters = exercise.spec.letters
        givens = [given for block in form.blocks for row in block.givens[:1] for given in row]
        named = [(cell.name, cell.symbol) for cell in reversed(form.cells)]
        named += [(given.name, given.symbol) for given in givens]
        self._arrays: dict[str, dict[str, None]] = {}
        for cell in (cell for block in form.blocks for cell in block.cells):
            if cell.array:
                self._arrays.setdefault(cell.array.name, {})[cell.name] = None
        self._exact = {*self._arrays, *(name for name, _ in named)}
        spellings = [
            *form.aliases.items(),
            *((alias, cell.name) for cell in form.cells for alias in cell.aliases),
        ]
        self._names = {name_key(spelling): name for spelling, name in spellings}
        self._ids = Counter(map(name_key, self._exact))
        # w1_11 and w11_1 have one key, so each of them must be written exactly.
        self._names |= {key: name for name in self._exact if self._ids[key := name_key(name)] == 1}
        self._own = {
            name_key(self.letter(symbol) + symbol.subscript + symbol.mark): name
            for name, symbol in named
            if symbol and symbol.key in self._letters
        }
        words = {p: p for block in form.blocks for p in block.place if isinstance(p, str)}
        self._words = {name_key(word): meant for word, meant in {**form.words, **words}.items()}
        # Every sheet of a class has the same ids.
        self.slot = lru_cache(MOST_SLOTS_KEPT)(self._slot)
        self.row = lru_cache(MOST_SLOTS_KEPT)(self._row)
        self.slot_at = lru_cache(MOST_SLOTS_KEPT)(self._slot_at)

    def letter(self, symbol: Symbol) -> str:
        return self._letters.get(symbol.key, symbol.letter)

    def axis_names(self, axis: Axis) -> list[str]:
        """Its names, the most telling first: "sample" counts rows, where "t" may be the target."""
        own = [self.letter(axis.heading)] if isinstance(axis.heading, Symbol) else []
        return [name_key(name) for name in (*axis.aliases, *own, axis.name)]

    def names_under(self, titles: Collection[str]) -> Mapping[str, str | None]:
        """What a header's titles mean. If all are ids, as on a blank sheet, they mean those."""
        uses_letters = any(
            name_key(title) in self._own.keys() - self._ids.keys() for title in titles
        )
        own = self._own if uses_letters else {}
        return {title: own.get(name_key(title)) or self.name(title) for title in titles}

    def name(self, spelling: str) -> str | None:
        if spelling in self._exact:
            return spelling
        key = name_key(spelling)
        return self._names.get(key) or self._own.get(key)

    def place_part(self, text: str) -> int | str | None:
        """A counter's value, as in 2, II or "Epoka 2"; or a word such as "final"."""
        return self._words.get(name_key(text)) or _counter(text[:80])

    def _row(self, head: int | str, text: str) -> int:
        """The position of the row that a table calls so, by its name or number; 0 if none."""
        axis = self.form.row_axis(head)
        names = [name_key(name) for name in axis.names if isinstance(name, str)] if axis else []
        number = _counter(text[:80])
        if name_key(text) in names and not text.isdecimal():
            return names.index(name_key(text)) + 1
        return 0 if number is None else number + 1 - (axis.first if axis else 1)

    def _slot(self, id: object) -> Slot | None:
        *parts, name = str(id)[:80].split(".")
        return self._slot_at(tuple(self.place_part(part) or 0 for part in parts), self.name(name))

    def _slot_at(self, place: Place, name: str | None) -> Slot | None:
        """An epoch's own values may stand in any of its rows, so shorter places are tried too."""
        if name is None:
            return None
        for depth in range(len(place), -1, -1):
            at = place[:depth]
            cell = self.form.cell_at(at, name)
            if cell or self.form.given_at(at, name) is not None:
                return Slot(place_id(at, name), at, cell)
            cells = (self.form.cell_at(at, each) for each in self._arrays.get(name, ()))
            if entries := [Slot(place_id(at, each.name), at, each) for each in cells if each]:
                return Slot(place_id(at, name), at, None, entries)
        return None


@lru_cache(maxsize=32)
def vocabulary_for(exercise: Exercise) -> Vocabulary:
    return Vocabulary(exercise)


@lru_cache(maxsize=256)
def _counter(text: str) -> int | None:
    if not (match := _COUNTER.fullmatch(tidy(text))):
        return None
    if match[1]:
        return int(match[1])
    digits = [_ROMAN[letter] for letter in match[2]]
    return sum(-d if d < after else d for d, after in zip(digits, [*digits[1:], 0], strict=True))

"""Puts typed values in their places on an exercise's form."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from grader.engine.answers import Answer, Sheet
from grader.engine.events import Cell, Place, place_id
from grader.engine.prose import Text
from grader.reading import values
from grader.specs.exercise import Exercise

MOST_NAMED = 8
# A dash says "nothing here", as an empty cell does.
_BLANKS = frozenset(("", "-", "–", "—", "−", "--", "~", "null"))
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_COUNTER = re.compile(r"(?:[^\W\d]+ ?=? ?)?(\d{1,6})(?:[.,]0*)?|(?:[^\W\d]+ )?([ivxlc]{1,9})\.?")


class Slot(NamedTuple):
    """Where an id belongs. Without a cell it is a given that the student copied."""

    id: str
    place: Place
    cell: Cell | None


def name_key(name: str) -> str:
    """A name, whatever its letter case, spaces, subscripts and look-alike letters."""
    return re.sub(r"[\s_]", "", values.tidy(name[:80]))


class Vocabulary:
    """The ways in which people spell an exercise's names and places."""

    def __init__(self, exercise: Exercise) -> None:
        form, letters = exercise.form, exercise.spec.symbols
        self.form = form
        self.decimal_comma = exercise.spec.language != "en"
        givens = [given for block in form.blocks for row in block.givens[:1] for given in row]
        named = [(cell.name, cell.symbol) for cell in reversed(form.cells)]
        named += [(given.name, given.symbol) for given in givens]
        spellings = [
            *form.aliases.items(),
            *((alias, cell.name) for cell in form.cells for alias in cell.aliases),
            *((name, name) for name, _ in named),
        ]
        own = [
            (letters[s.key] + s.subscript + s.mark, name)
            for name, s in named
            if s and s.key in letters
        ]
        self.names = {name_key(spelling): name for spelling, name in spellings}
        # An id never changes with the course's letters, but in a table's header they come first.
        self.headers = {**self.names, **{name_key(spelling): name for spelling, name in own}}
        words = {
            part: part for block in form.blocks for part in block.place if isinstance(part, str)
        }
        self._words = {name_key(word): meant for word, meant in {**form.words, **words}.items()}
        self.slots: dict[str, Slot] = {}

    def place_part(self, text: str) -> int | str | None:
        """A counter's value, as in 2, II or "Epoka 2"; or a word such as "final"."""
        if word := self._words.get(name_key(text)):
            return word
        match = _COUNTER.fullmatch(values.tidy(text[:80]))
        return match and (int(match[1]) if match[1] else _from_roman(match[2]))

    def slot(self, id: str) -> Slot | None:
        if known := self.slots.get(id):
            return known
        *parts, name = id[:80].split(".")
        place = tuple(self.place_part(part) or 0 for part in parts)
        key = name_key(name)
        slot = self.slot_at(place, self.names.get(key) or self.headers.get(key, ""))
        if slot and slot.id == id and len(self.slots) < self.form.size:
            self.slots[id] = slot
        return slot

    def slot_at(self, place: Place, name: str) -> Slot | None:
        """An epoch's own values may stand in any of its rows, so shorter places are tried too."""
        for depth in range(len(place), -1, -1):
            cell = self.form.cell_at(place[:depth], name)
            if cell or self.form.given_at(place[:depth], name) is not None:
                return Slot(place_id(place[:depth], name), place[:depth], cell)
        return None


@lru_cache(maxsize=32)
def vocabulary_for(exercise: Exercise) -> Vocabulary:
    return Vocabulary(exercise)


def _from_roman(numeral: str) -> int:
    digits = [_ROMAN[letter] for letter in numeral]
    return sum(-d if d < after else d for d, after in zip(digits, [*digits[1:], 0], strict=True))


class Placer:
    """Builds a sheet. Nothing is dropped silently: what has no place becomes a doubt."""

    def __init__(self, exercise: Exercise, source: str | None) -> None:
        self.vocabulary = vocabulary_for(exercise)
        self.sheet = Sheet(source)
        self._stray: list[str] = []

    def put_all(self, answers: Mapping[str, object]) -> None:
        slots, put = self.vocabulary.slots, self.put
        for id, value in answers.items():
            text = value if type(value) is str else _as_text(value)
            put(slots.get(id) or self.vocabulary.slot(str(id)), id, text)

    def put(self, slot: Slot | None, label: str, text: str, line: int | None = None) -> None:
        text = text.strip()
        if text in _BLANKS:
            return
        if slot is None:
            self._stray.append(str(label)[:40])
            return
        id, place, cell = slot
        sheet, decimal_comma = self.sheet, self.vocabulary.decimal_comma
        if cell is None:
            sheet.givens[id] = values.read_number(text, decimal_comma)
            return
        answer = values.read(text, cell, decimal_comma=decimal_comma)
        earlier = sheet.answers.setdefault(id, answer)
        if earlier is not answer and earlier.value != answer.value:
            both = f"{earlier.text} / {answer.text}"[: values.MAX_LENGTH]
            sheet.answers[id] = Answer(both, None, problem=Text("it is given twice, differently"))
        sheet.places.add(place)
        if line is not None:
            sheet.lines.setdefault(id, line)

    def finish(self) -> Sheet:
        if stray := list(dict.fromkeys(self._stray)):
            self.sheet.doubts.append(
                Text(
                    "These entries have no place in this exercise, and were not marked: {ids}.",
                    ids=stray[:MOST_NAMED] + ["…"] * (len(stray) > MOST_NAMED),
                )
            )
        return self.sheet


def _as_text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return f"[{'; '.join(map(str, value))}]"
    return "" if value is None else str(value)

"""Puts typed values in their places on an exercise's form."""

import re
from collections import Counter

from grader.engine import reasons
from grader.engine.answers import Answer, Sheet, Spot, Title
from grader.engine.decisions import NO, YES
from grader.engine.events import Cell, place_id
from grader.engine.forms import ASIDE, split_id
from grader.engine.prose import Text, some_of
from grader.formats import has_decimal_comma
from grader.reading.document import Computed, Dated
from grader.reading.files.limits import Tally
from grader.reading.forks import Forks, Option
from grader.reading.sorts import sorts_of
from grader.reading.spelling import name_key
from grader.reading.values.coordinates import read_coordinates
from grader.reading.values.equations import read_equation
from grader.reading.values.labels import read_label
from grader.reading.values.lists import is_vector, split_list
from grader.reading.values.notations import sizes_in, without_its_test
from grader.reading.values.numbers import A_DATE, read_number, unreadable
from grader.reading.values.sets import read_set, split_sequence
from grader.reading.vocabulary import Slot, vocabulary_for
from grader.reading.zeros import dashed_zeros, empty_zeros, unticked
from grader.specs.exercise import Exercise

# A dash says "nothing here", as an empty cell does, unless it stands for a zero or a no.
_DASHES = ("-", "–", "—", "−", "--", "---")
_MASKED = ("-inf", "−inf", "-∞", "−∞", "–∞")  # a score that is left out of a softmax
_NOTHING = ("", *_DASHES, *_MASKED, "~", "null", "…", "……", "...", '"', "〃")
_UNCHANGED = ("no change", "no update", "unchanged", "same", "bez zmian", "без изменений", "tetap")
BLANKS = frozenset((*_NOTHING, *_UNCHANGED, *map(str.capitalize, _UNCHANGED)))


class Placer:
    """Builds a sheet. Nothing is dropped silently: what has no place becomes a doubt."""

    def __init__(
        self, exercise: Exercise, source: str | None, language: str, forks: Forks | None = None
    ) -> None:
        self._forks, self.exercise = forks, exercise.unlabelled
        self.tally = forks.tally if forks else Tally()
        self.vocabulary = vocabulary_for(exercise.unlabelled)
        self.sheet = Sheet(source)
        self._decimal_comma = has_decimal_comma(language)
        self._accepts_working = exercise.spec.marking.accept_working
        self._stray: list[str] = []
        self._dashes = Counter[str]()  # by id
        self._in_words: set[str] = set()  # the yes-or-no cells that have had another word

    def put(self, slot: Slot | None, label: object, text: str, spot: Spot | None = None) -> None:
        if text in BLANKS and not (slot and slot.cell and text in slot.cell.labels):
            if slot and text in _DASHES:
                self._dashes[slot.id] += 1
            return
        if slot is None:
            self._stray.append(str(label)[:40])
            return
        if text[-1] in ")]":
            slot = self.widened(slot, text)
        if slot.cell and (sizes := sizes_in(text, slot.cell)):
            for name, size in sizes.items():
                self.put(self.vocabulary.slot_at(slot.place, name), label, size, spot)
        elif slot.cell:
            self.keep(slot, self.read(text, slot.cell), spot)
        elif slot.entries:
            self._put_entries(slot, text, spot)
        else:
            self.sheet.givens[slot.id] = self.number(text)

    def widened(self, slot: Slot, text: str) -> Slot:
        """A vector under an entry's name is the whole, and one entry more may be the bias."""
        vocabulary, listed = self.vocabulary, text.rpartition("=")[2].strip()
        cell = vocabulary.cells.get(slot.singles[0].id.rpartition(".")[2])
        array = cell.array if cell else None
        if not (array and self._forks and is_vector(listed)):
            return slot
        whole = slot if slot.entries else vocabulary.slot_at(slot.place, array.name) or slot
        extra = vocabulary.slot_at(slot.place, array.augmented_by)
        count = len(whole.entries)
        is_longer = split_list(listed, count + 1) and not split_list(listed, count)
        if not extra or extra in whole.entries or not is_longer:
            return whole
        ways = [
            Option(0, 0, Text("a vector's first entry as {name}", name=array.augmented_by)),
            Option(0.5, 1, Text("a vector's last entry as {name}", name=array.augmented_by)),
        ]
        is_last = self._forks.choose("augmented", ways)
        return whole._replace(
            entries=[*whole.entries, extra] if is_last else [extra, *whole.entries]
        )

    def put_if_absent(self, slot: Slot | None, text: str, spot: Spot | None) -> None:
        """For a value that is only restated here."""
        slot = slot and self.widened(slot, text)
        if slot and not any(each.id in self.sheet.answers for each in slot.singles):
            self.put(slot, slot.id, text, spot)

    def note_title(self, name: str, title: str) -> None:
        if name not in self.sheet.titles:
            others = () if title == name else self.vocabulary.meanings.get(name_key(title), ())
            self.sheet.titles[name] = Title(title[:30] or name, ASIDE in others)

    def forget(self, slot: Slot) -> None:
        for each in slot.singles:
            self.sheet.answers.pop(each.id, None)
            self.sheet.spots.pop(each.id, None)

    def keep(self, slot: Slot, answer: Answer, spot: Spot | None) -> None:
        sheet, id = self.sheet, slot.id
        earlier = sheet.answers.setdefault(id, answer)
        if earlier is not answer and not answer.restates(earlier):
            problem = Text("it is given twice, differently")
            twice = unreadable(f"{earlier.text} ≠ {answer.text}", problem)
            sheet.answers[id] = answer if earlier.restates(answer) else twice
        sheet.places.add(slot.place)
        if spot:
            sheet.spots.setdefault(id, spot)

    def finish(self) -> Sheet:
        if self.vocabulary.mirrors:
            self._mirror()
        for name in sorted(self._in_words):
            for slot, answer in sorts_of(self.vocabulary, name).sets_in(self.sheet):
                self.keep(slot, answer, None)
        self._settle_blanks()
        if self._stray:
            self.sheet.review_reasons.append(
                reasons.UNKNOWN_ENTRIES.about(ids=some_of(self._stray))
            )
        return self.sheet

    def number(self, text: str) -> Answer:
        return read_number(str(text), self._decimal_comma, self._accepts_working)

    def read(self, text: str, cell: Cell) -> Answer:
        if type(text) is not str:
            return self._read_special(text, cell)
        if cell.coordinates and (points := read_coordinates(text, cell, self._decimal_comma)):
            return points
        if cell.labels:
            return read_set(text, cell.labels) if cell.is_set else self._read_label(text, cell)
        if cell.digits:  # a chromosome may have spaces, or a bar at its cut
            return self.number(re.sub(r"[\s|]", "", text))._replace(text=text)
        if cell.monomials:
            letter = self.vocabulary.letter(cell.monomials[0][0])
            return read_equation(text, cell.monomials, letter, self._decimal_comma)
        return read_number(without_its_test(text, cell), self._decimal_comma, self._accepts_working)

    def _read_label(self, text: str, cell: Cell) -> Answer:
        answer = read_label(text, cell.labels)
        is_open = answer.value is None and cell.labels == (YES, NO)
        if is_open and (label := sorts_of(self.vocabulary, cell.name).label(text)):
            self._in_words.add(cell.name)
            return Answer(text, label)
        return answer

    def _settle_blanks(self) -> None:
        # Several dashes for one value are those of a table's inner rows, which have no such box.
        dashed = {id for id, count in self._dashes.items() if count == 1}
        for id in list(dashed_zeros(self.exercise, self.sheet, dashed)):
            self.put(self.vocabulary.slot(id), id, "0")
        self._doubt(list(empty_zeros(self.exercise, self.sheet)), Text("zeros in them"))
        unanswered = list(unticked(self.exercise, self.sheet))
        for id in filter(dashed.__contains__, unanswered):
            self.put(self.vocabulary.slot(id), id, NO)
        self._doubt([id for id in unanswered if id not in dashed], Text("“no” in them"))

    def _doubt(self, empty: list[str], meaning: Text) -> None:
        if empty:
            first = Text("these boxes as not worked: {ids}", ids=some_of(empty))
            doubt = reasons.TWO_READINGS.about(first=first, second=meaning)
            self.sheet.review_reasons.append(doubt)

    def _mirror(self) -> None:
        """A lower triangle alone stands for the upper one, which is what a procedure works out."""
        sheet = self.sheet
        for id in list(sheet.answers):
            place, name = split_id(id)
            upper = self.vocabulary.mirrors.get(name)
            slot = upper and self.vocabulary.slot(place_id(place, upper))
            if slot and slot.id not in sheet.answers:
                self.keep(slot, sheet.answers[id], sheet.spots.get(id))

    def _read_special(self, text: str, cell: Cell) -> Answer:
        if isinstance(text, Dated):
            return unreadable(str(text), A_DATE)
        if isinstance(text, Computed):
            # "=1/3" is how a fraction is typed into a spreadsheet.
            if (typed := read_number(text.formula, False, False)).value is not None:
                return typed
            if not self._accepts_working or text == text.formula:
                return unreadable(text.formula, Text("it is a formula, not a result"))
        return self.read(str(text), cell)

    def _put_entries(self, slot: Slot, text: str, spot: Spot | None) -> None:
        listed, count, first = text.rpartition("=")[2], len(slot.entries), slot.entries[0].cell
        labels = first.labels if first else ()
        parts = (labels and split_sequence(listed, labels, count)) or split_list(listed, count)
        for index, entry in enumerate(slot.entries):
            if parts is not None:
                self.put(entry, entry.id, parts[index], spot)
            elif entry.cell:
                problem = Text("it should be a list of {count} numbers", count=count)
                self.keep(entry, unreadable(str(text), problem), spot)

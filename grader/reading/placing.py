"""Puts typed values in their places on an exercise's form."""

from grader.engine.answers import Answer, Sheet
from grader.engine.events import Cell
from grader.engine.prose import Text, some_of
from grader.formats import has_decimal_comma
from grader.reading.equations import read_equation
from grader.reading.labels import read_label, read_set
from grader.reading.lists import split_list
from grader.reading.numbers import read_number, unreadable
from grader.reading.vocabulary import Slot, vocabulary_for
from grader.specs.exercise import Exercise

# A dash says "nothing here", as an empty cell does.
_BLANKS = frozenset(("", "-", "–", "—", "−", "--", "~", "null"))


class Placer:
    """Builds a sheet. Nothing is dropped silently: what has no place becomes a doubt."""

    def __init__(self, exercise: Exercise, source: str | None, language: str) -> None:
        self.vocabulary = vocabulary_for(exercise)
        self.sheet = Sheet(source)
        self._decimal_comma = has_decimal_comma(language)
        self._stray: list[str] = []

    def put(self, slot: Slot | None, label: object, text: str, line: int | None = None) -> None:
        text = text.strip()
        if text in _BLANKS and not (slot and slot.cell and text in slot.cell.labels):
            return
        if slot is None:
            self._stray.append(str(label)[:40])
        elif slot.cell:
            self._keep(slot, self._read(text, slot.cell), line)
        elif slot.entries:
            self._put_entries(slot, text, line)
        else:
            self.sheet.givens[slot.id] = read_number(text, self._decimal_comma)

    def finish(self) -> Sheet:
        if self._stray:
            self.sheet.doubts.append(
                Text(
                    "These entries have no place in this exercise, and were not marked: {ids}.",
                    ids=some_of(self._stray),
                )
            )
        return self.sheet

    def _put_entries(self, slot: Slot, text: str, line: int | None) -> None:
        parts = split_list(text, len(slot.entries))
        for index, entry in enumerate(slot.entries):
            if parts is None:
                problem = Text("it should be a list of {count} numbers", count=len(slot.entries))
                self._keep(entry, unreadable(text, problem), line)
            else:
                self.put(entry, entry.id, parts[index], line)

    def _keep(self, slot: Slot, answer: Answer, line: int | None) -> None:
        sheet, id = self.sheet, slot.id
        earlier = sheet.answers.setdefault(id, answer)
        if earlier is not answer and earlier.value != answer.value:
            problem = Text("it is given twice, differently")
            sheet.answers[id] = unreadable(f"{earlier.text} / {answer.text}", problem)
        sheet.places.add(slot.place)
        if line:
            sheet.lines.setdefault(id, line)

    def _read(self, text: str, cell: Cell) -> Answer:
        if cell.labels:
            return (read_set if cell.is_set else read_label)(text, cell.labels)
        if cell.monomials:
            letter = self.vocabulary.letter(cell.monomials[0][0])
            return read_equation(text, cell.monomials, letter, self._decimal_comma)
        return read_number(text, self._decimal_comma)

"""Puts typed values in their places on an exercise's form."""

from grader.engine.answers import Answer, Sheet
from grader.engine.events import Cell
from grader.engine.prose import Text, some_of
from grader.formats import has_decimal_comma
from grader.reading.equations import read_equation
from grader.reading.labels import read_label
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
            return
        id, place, cell = slot
        sheet = self.sheet
        if cell is None:
            sheet.givens[id] = read_number(text, self._decimal_comma)
            return
        answer = self._read(text, cell)
        earlier = sheet.answers.setdefault(id, answer)
        if earlier is not answer and earlier.value != answer.value:
            problem = Text("it is given twice, differently")
            sheet.answers[id] = unreadable(f"{earlier.text} / {answer.text}", problem)
        sheet.places.add(place)
        if line:
            sheet.lines.setdefault(id, line)

    def finish(self) -> Sheet:
        if self._stray:
            self.sheet.doubts.append(
                Text(
                    "These entries have no place in this exercise, and were not marked: {ids}.",
                    ids=some_of(self._stray),
                )
            )
        return self.sheet

    def _read(self, text: str, cell: Cell) -> Answer:
        if cell.labels:
            return read_label(text, cell.labels)
        if cell.unknowns:
            letter = self.vocabulary.letter(cell.unknowns[0])
            return read_equation(text, len(cell.unknowns), letter, self._decimal_comma)
        return read_number(text, self._decimal_comma)

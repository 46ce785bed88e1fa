"""A decision that is given in a sentence, such as "so it is classified as Good"."""

import re

from grader.engine.decisions import NO, NONE, YES
from grader.engine.events import Place
from grader.reading.spelling import tidy
from grader.reading.vocabulary import Vocabulary

_CONCLUDING = re.compile(
    r"(?i)classified|choose|answer|wybieramy|odpowiedź|относится|ответ|termasuk"
)
_HEDGED = re.compile(
    r"(?i)\b(?:not?|non|cannot|if|than|instead|nie|jeśli|gdy|niż|zamiast|не|если|чем|вместо"
    r"|tidak|bukan|jika)\b|n['’]t\b|\?"
)
_CHOICES = re.compile(r"^[^=:]*\([^()]*,[^()]*\)$")  # a blank sheet's caption lists them


class Conclusions:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        cells = vocabulary.form.cells
        self._labels = {label for cell in cells for label in cell.labels} - {YES, NO, NONE}
        self._has_names = not all(map(str.isdecimal, self._labels))

    def stated_in(self, clause: str, line: str, place: Place) -> tuple[str, str] | None:
        """The one cell here that can take the one name after a word such as "choose"."""
        concluding = _CONCLUDING.search(clause)
        if not concluding or _HEDGED.search(clause):
            return None
        words = self.labels_in(clause[concluding.end() :])
        later = self.labels_in(line.partition(clause)[2]) - words
        found = [
            (cell.name, word)
            for cell in self._vocabulary.form.cells
            for word in words.intersection(cell.labels)
            if not (cell.is_set or word.isdecimal()) and self._vocabulary.slot_at(place, cell.name)
        ]
        return found[0] if len(found) == 1 and all(map(str.isdecimal, later)) else None

    def may_be_in(self, clause: str, *, has_begun: bool) -> bool:
        """Once the work has begun, any sentence may name the class in words of its own."""
        is_worded = clause.endswith((".", "!")) or _CONCLUDING.search(clause)
        is_a_sentence = is_worded and " " in clause and "…" not in clause and ".." not in clause
        if has_begun and self._has_names and is_a_sentence:
            return True
        return bool(self.labels_in(clause)) and not _CHOICES.match(clause)

    def labels_in(self, text: str) -> set[str]:
        """A single letter is also a word, so it counts in another script only at the end."""
        words = re.findall(r"\w+", text) if self._labels else []
        loose = {tidy(word) for word in words if len(word) > 1}
        loose |= {tidy(word) for word in words[-1:] if word.isupper()}
        return {label for label in self._labels if label in words or tidy(label) in loose}

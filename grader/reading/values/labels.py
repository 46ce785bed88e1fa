"""Reads a decision that is a word, such as yes or the name of a class."""

import re
from functools import lru_cache

from grader.engine.answers import Answer
from grader.engine.decisions import NO, NONE, REJECT, YES
from grader.engine.prose import Shown, Text
from grader.reading.spelling import tidy
from grader.reading.values.numbers import MAX_LENGTH, unreadable

_SYNONYMS = {
    YES: "y, true, stop, tak, t, prawda, koniec, да, д, истина, стоп, ✓, ✔, +",
    NO: "n, false, go on, next epoch, nie, fałsz, dalej, kolejna epoka, нет, ложь, дальше, ✗, ✘",
    NONE: "neither, żadna, brak, нет",
    REJECT: "rejection, odmowa, odrzuć, odrzucenie, отказ",
    "up": "↑, u, n, north, góra, w górę, вверх",
    "down": "↓, d, s, south, dół, w dół, вниз",
    "left": "←, <-, l, w, west, lewo, w lewo, влево, налево",
    "right": "→, ->, r, e, east, prawo, w prawo, вправо, направо",
}
_NUMBERED = re.compile(r"(?:[^\W\d]+ ?)?\+?(\d+)(?:[.,]0+)?")


@lru_cache(maxsize=256)
def read_label(text: str, labels: tuple[str, ...]) -> Answer:
    if text in labels:
        return Answer(text, text)
    word = _word(text[:MAX_LENGTH])
    meant = [label for label in labels if word == _word(label)] or [
        label for label in labels if word in tidy(_SYNONYMS.get(label, "")).split(", ")
    ]
    meant = meant or _by_number(word, labels)
    if word and len(meant) == 1:
        return Answer(text, meant[0])
    return unreadable(text, Text("it should be one of: {labels}", labels=list(map(Shown, labels))))


def _by_number(word: str, labels: tuple[str, ...]) -> list[str]:
    """Where things are numbered, "B", "C2", "cluster 2" and a spreadsheet's "2.0" are all 2.

    A plus sign makes no difference, so "+1" and "1" are one class.
    """
    match = _NUMBERED.fullmatch(word)
    if len(word) == 1 and "a" <= word <= "z" and labels[0] == "1":
        return [label for label in labels if label == str(ord(word) - ord("a") + 1)]
    return [label for label in labels if match and label.removeprefix("+") == match[1]]


def _word(text: str) -> str:
    return tidy(text).strip(".! ")

"""Reads a decision that is a word: yes or no, or the name of a class."""

from functools import lru_cache

from grader.engine.answers import Answer
from grader.engine.decisions import NO, NONE, YES
from grader.engine.prose import Shown, Text
from grader.reading.numbers import MAX_LENGTH, unreadable
from grader.reading.spelling import tidy

_SYNONYMS = {
    YES: "y, true, stop, tak, t, prawda, koniec, да, д, истина, стоп",
    NO: "n, false, go on, next epoch, nie, fałsz, dalej, kolejna epoka, нет, ложь, дальше",
    NONE: "neither, żadna, brak, нет",
}


@lru_cache(maxsize=256)
def read_label(text: str, labels: tuple[str, ...]) -> Answer:
    if text in labels:
        return Answer(text, text)
    word = _word(text[:MAX_LENGTH])
    meant = [label for label in labels if word == _word(label)] or [
        label for label in labels if word in tidy(_SYNONYMS.get(label, "")).split(", ")
    ]
    if word and len(meant) == 1:
        return Answer(text, meant[0])
    return unreadable(text, Text("it should be one of: {labels}", labels=list(map(Shown, labels))))


def _word(text: str) -> str:
    return tidy(text).strip(".! ")

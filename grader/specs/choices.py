"""A question with options: their letters, what a written choice means, and its score."""

import re
import unicodedata
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from grader.engine.numbers import ZERO, Number
from grader.formats import Language

MOST_OPTIONS = 8
ALPHABETS = _LATIN, _CYRILLIC = "abcdefgh", "абвгдежз"
# A letter of the other alphabet may stand for the one in its place, or the one that looks or
# sounds like it. These are the letters for which that is another option.
_LATIN_AS_CYRILLIC = {"B": "в", "d": "д", "D": "д", "e": "е", "E": "е", "g": "г", "G": "г"}
_CYRILLIC_AS_LATIN = {"в": "b", "с": "c", "д": "d", "е": "e", "г": "g"}
_LETTERED = re.compile(r"(?s)[(\[]?([^\W\d_])(?:[)\].:]|\s|$)[\s–—]*(?:- )?(.*)")
_DECORATION = str.maketrans("−–", "--", '$`"“”„«»')


def letter_of(index: int, language: str) -> str:
    return (_CYRILLIC if language == "ru" else _LATIN)[index]


def wording_of(text: str) -> str:
    """Without what two people would type differently. Signs and letter case stay."""
    plain = "".join(unicodedata.normalize("NFC", text).translate(_DECORATION).split())
    plain = re.sub(r"^(\*{1,2})([^*]+)\1$", r"\2", plain)
    return re.sub(r"(?<=\d),(?=\d)", ".", plain).removesuffix(".")


class Choice(NamedTuple):
    """Options count from 0. If it `is_multiple`, a student may pick several.

    `printed` has each option as a workbook shows it, with x² for a formula.
    """

    options: Sequence[Mapping[Language, str]]
    correct: Set[int] = frozenset()
    is_multiple: bool = False
    printed: Sequence[str] = ()

    def score(self, picked: Set[int]) -> Number:
        """The share of the right options that were picked, less the share of the wrong ones."""
        right = Number(len(picked & self.correct), len(self.correct))
        wrong = Number(len(picked - self.correct), len(self.options) - len(self.correct))
        return max(ZERO, right - wrong)

    def meant_by(self, text: str, language: str) -> set[int]:
        """Each option that this may name: by its letter, by its words, or by both together."""
        found = self.worded(text)
        if lettered := _LETTERED.fullmatch(text.strip()):
            places = {each for each in _places(lettered[1], language) if each < len(self.options)}
            found |= places & self.worded(lettered[2]) if wording_of(lettered[2]) else places
        return found

    def worded(self, text: str) -> set[int]:
        """The options with these words in any language. Letter case only tells two apart."""
        own = wording_of(text)
        words = [
            (index, wording_of(version))
            for index, option in enumerate(self.options)
            for version in (*option.values(), *self.printed[index : index + 1])
        ]
        exact = {index for index, each in words if each == own}
        return exact or {index for index, each in words if each.casefold() == own.casefold()}


def _places(letter: str, language: str) -> set[int]:
    small = letter.lower()
    if language == "ru":
        alike = _CYRILLIC.find(_LATIN_AS_CYRILLIC.get(letter, "?"))
    else:
        alike = _LATIN.find(_CYRILLIC_AS_LATIN.get(small, "?"))
    return {_LATIN.find(small), _CYRILLIC.find(small), alike} - {-1}

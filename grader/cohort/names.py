"""Compares names and ids, however a person, a file system or an LMS has spelled them."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import permutations

from anyascii import anyascii

from grader.formats import PHOTOS

LEAST_LIKENESS = 0.7  # of a word and its transliteration
MOST_WORDS_IN_ANY_ORDER = 4

_DROPPED = re.compile(r"['’`ʼ\"&]")  # Moodle takes them out of a file's name
_OTHER_ALPHABETS = re.compile("[\u0080-\u052f\u1e00-\u1fff]+")  # accented Latin, Greek, Cyrillic
_TYPED = r"\.(?:[ct]sv|te?xt|md|markdown|html?|xls[xm]?|od[st]|docx?|pdf|ya?ml|json|zip)"
_EXTENSIONS = re.compile(f"(?i)(?:{'|'.join([_TYPED, *map(re.escape, PHOTOS)])})+$")


def words_of(text: str) -> list[str]:
    """Its words and numbers in Latin letters, without case, accents or apostrophes."""
    latin = _OTHER_ALPHABETS.sub(lambda found: anyascii(found[0]), text)
    return re.findall(r"[^\W_]+", _DROPPED.sub("", latin).casefold())


def joined(words: Sequence[str]) -> str:
    """Joins words so that O'Brien, O Brien and obrien are equal, but 1 2 is not 12."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def spellings_of(name: str) -> Iterator[str]:
    """The whole name, joined, with its words in any order."""
    words = words_of(name)
    if len(words) <= MOST_WORDS_IN_ANY_ORDER:
        return map(joined, permutations(words))
    return (joined([*words[first:], *words[:first]]) for first in range(len(words)))


def short_spellings_of(name: str) -> Iterator[str]:
    """A name of three words without the middle one, or without a patronymic at its end."""
    words = words_of(name)
    if len(words) == 3 and all(map(str.isalpha, words)):
        first, second, third = words
        yield from (first + third, third + first)
        if third.endswith(("vich", "vna")):
            yield from (first + second, second + first)


def without_extensions(name: str) -> str:
    """`s12.csv.txt` gives `s12`, and `anna.lee.csv` gives `anna.lee`."""
    return _EXTENSIONS.sub("", name)


def may_be_one(first: str, second: str) -> bool:
    """Whether these may be one person's names. A shared first name is not enough.

    Each word of the shorter name must be in the longer one. If only one of the names is in Latin
    letters, a word may be spelled a little differently.
    """
    shorter, longer = sorted((words_of(first), words_of(second)), key=len)
    if not shorter or _is_garbled(first):
        return True
    is_transliterated = _is_cyrillic(first) != _is_cyrillic(second)

    def is_like(word: str, other: str) -> bool:
        if is_transliterated and word.isalpha():
            return SequenceMatcher(None, word, other).ratio() >= LEAST_LIKENESS
        return word == other

    is_within = all(any(is_like(word, other) for other in longer) for word in shorter)
    return is_within and (len(shorter) > 1 or len(longer) == 1 or second.split() == [second])


def _is_cyrillic(name: str) -> bool:
    return bool(re.search("[\u0400-\u04ff]", name))


def _is_garbled(name: str) -> bool:
    """A program that repacks a zip may have read Cyrillic as cp437, which makes nonsense of it."""
    is_cp437 = len(name.encode("cp437", "ignore")) == len(name)
    return is_cp437 and not any(each.isascii() and each.isalnum() for each in name)

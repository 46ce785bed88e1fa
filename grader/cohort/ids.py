"""Says what an id looks like, and when a word in a file's name may be one."""

import re
from collections.abc import Iterable, Sequence

from grader.cohort import names

SHORTEST = 3  # characters; anything shorter is likelier to number a page or a task
LONGEST_ORDINARY_NUMBER = 4  # digits, as in a year or in the number of a course

_PARTS = re.compile(r"(\D*)(\d+)(.*)")


class IdForms:
    """The forms of one class's ids. Beside s01 and s02, s99 has their form, but s1 has not."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._lengths: dict[str, set[int]] = {}
        for id in (id.casefold() for id in ids if id.isalnum() and not id.isalpha()):
            self._lengths.setdefault(_letters_of(id), set()).add(len(id))

    def __contains__(self, word: str) -> bool:
        lengths = self._lengths.get(_letters_of(word), ())
        if word.isdecimal():
            return len(word) in lengths and len(word) > SHORTEST
        return any(len(word) >= length for length in lengths)


def plain(id: str) -> str:
    """Without punctuation, and without the leading zeros that a spreadsheet removes."""
    words = " ".join(names.words_of(id))
    return words.lstrip("0") or words if words.isdecimal() else words


def with_logins(ids: Sequence[str]) -> list[str]:
    """The ids, and of an address such as s12@example.edu also the s12."""
    logins = (id.partition("@")[0] for id in ids if "@" in id)
    return [*ids, *(login for login in logins if any(map(str.isdecimal, login)))]


def is_short(text: str) -> bool:
    """As the 2 in lab_2, or the 01 04 of a date. A letter with a digit, as in s2, is not short."""
    joined = text.replace(" ", "")
    is_of_one_kind = joined.isdecimal() or joined.isalpha()
    return is_of_one_kind and len(joined) < SHORTEST + (" " in text)


def is_ordinary_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= LONGEST_ORDINARY_NUMBER


def is_a_year(word: str) -> bool:
    return bool(re.fullmatch(r"20[2-4]\d", word))


def number_in(word: str) -> str:
    """The 123456 of nr123456. Empty if the word is not letters and then a long number."""
    found = re.fullmatch(r"[a-z]+(\d+)", word)
    return found[1] if found and not is_ordinary_number(found[1]) else ""


def stands_as_an_id(word: str, text: str) -> bool:
    """Whether this word of a longer text may be an id. In "CS 101" and "hw_2027", none may.

    An ordinary number must begin the text, end it after an underscore, or have a leading zero.
    """
    if is_short(word) or is_a_year(word):
        return False
    if not is_ordinary_number(word) or text.startswith(word):
        return True
    return len(word) > SHORTEST and (text.endswith(f"_{word}") or word.startswith("0"))


def are_of_two_students(one: str, other: str) -> bool:
    """Whether two names begin with different ids of one form, as s39 and s40 do."""
    first, second = _PARTS.match(one), _PARTS.match(other)
    if not first or not second:
        return False
    return first[1] == second[1] and len(first[1]) < SHORTEST and first[2] != second[2]


def _letters_of(word: str) -> str:
    return re.sub(r"\d+", "0", word)

"""Limits on what one student hands in. Each thing is counted before the work that it causes.

Bytes say little about that work: a small file may unpack into millions of paragraphs, and a long
line costs far more than many short ones. So a `Tally` counts the things themselves, over all the
files of a hand-in. No clock is involved, so every machine refuses the same files.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from grader.reading.document import Computed, Row

MAX_FILE_BYTES = 20_000_000  # a Word file may hold photos
MAX_TEXT_BYTES = 1_000_000
MAX_MEMBERS = 2_000
MAX_PART_BYTES = 20_000_000  # of one XML part of a workbook or a Word file, unpacked
MAX_TAGS = 320_000  # in the parts of one such file, all of which may be in memory at once
MAX_COLUMNS = 2_000
MAX_ANSWERS = 25_000  # a little more than the longest solution has
# Patterns may try each character of a text against each other one, so a longer text counts more.
LONG_TEXT = 1_000

ENCRYPTED = "the file is protected by a password; save it without one"
DAMAGED = "the file is damaged; save it again, and hand in the new copy"
EMPTY = "the file is empty; hand in the one with the work"

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:[.,][0-9]{1,25})?")


class Limit(NamedTuple):
    most: int
    things: str


# To open the files. Any one of these takes about a second.
FILES = Limit(500, "files")
BYTES = Limit(30_000_000, "unpacked bytes")
TEXT_BYTES = Limit(4_000_000, "bytes of text")
KEYED_BYTES = Limit(1_200_000, "bytes of YAML and JSON")
XML_MARKS = Limit(1_000_000, "tags and attributes")
ELEMENTS = Limit(200_000, "paragraphs, cells and pieces of text")  # in Word or HTML
CELLS = Limit(2_000_000, "cells")
TEXT_TO_SPLIT = Limit(400_000, "characters of text")
# To read them once. Any one of these takes about a second too.
ROWS = Limit(50_000, "lines")
VALUES = Limit(200_000, "filled cells")
CHARACTERS = Limit(80_000, "characters")
COLUMNS = Limit(5_000, "columns in all its tables")
COMPARISONS = Limit(3_000_000, "comparisons to place its values")


class RefusedError(Exception):
    """The file cannot be read. The message gives the cause, and the remedy."""


class Tally:
    """Adds up the share of each limit that is used: all of one, or half of two, and so on.

    Work that is one of several equal `parts` may use only its part of what is left.
    """

    def __init__(self, used: float = 0, parts: int = 1) -> None:
        self.used, self.parts = used, parts
        self._shares: dict[Limit, float] = defaultdict(float)

    def copy(self) -> "Tally":
        return Tally(self.used, self.parts)

    def count(self, limit: Limit, count: int) -> None:
        """Raises RefusedError, and then counts nothing, since that work is never done."""
        share = count * self.parts / limit.most
        if self.used + share > 1:
            raise self._refusal(limit, share)
        self.used += share
        self._shares[limit] += share

    def count_rows(self, rows: Sequence[Row]) -> None:
        """What it takes to read them once."""
        self.count(ROWS, len(rows))
        self.count(CHARACTERS, sum(length_of(row.text) for row in rows if not row.cells))
        self.count_values([cell for row in rows for cell in row.cells if cell])

    def count_values(self, texts: Sequence[str]) -> None:
        self.count(VALUES, len(texts))
        formulas = [text.formula for text in texts if type(text) is Computed]
        self.count(CHARACTERS, sum(map(parsed_length_of, chain(texts, formulas))))

    def _refusal(self, limit: Limit, share: float) -> RefusedError:
        shares = {**self._shares, limit: self._shares[limit] + share}
        most, things = fullest = max(shares, key=shares.__getitem__)
        if shares[fullest] > self.parts:
            return _past(most, things)
        return RefusedError(
            f"the work is too large: with all else in it, it has too many {things} "
            f"(the limit is {most:,}); hand in only the work"
        )


def parsed_length_of(value: str) -> int:
    """A plain number takes no parsing, so it counts nothing."""
    return 0 if _PLAIN_NUMBER.fullmatch(value) else length_of(value)


def length_of(text: str) -> int:
    """A text that is twice as long as `LONG_TEXT` counts twice over, and so on."""
    return max(len(text), len(text) ** 2 // LONG_TEXT)


def within(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise _past(limit, things)


def _past(limit: int, things: str) -> RefusedError:
    return RefusedError(f"the file is past the limit of {limit:,} {things}; hand in only the work")

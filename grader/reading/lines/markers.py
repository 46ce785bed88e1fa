"""What says where the work is: "Epoka II", "t = 3:", "Case – 2", "Final weights"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.engine.forms import Axis, Loop, Nesting
from grader.reading.phrases import Phrases
from grader.reading.spelling import name_key
from grader.reading.vocabulary import counter

_NUMBERING = re.compile(r"\s*(?:\d{1,3}[.)]\s+(?=[^\W\d])|[a-h]\)\s*|[-–—=*# ]+(?=[^\W\d]))")
_COUNTED = re.compile(
    r"([^\W\d_]+\.?|№)\s*(?:(=)|[-–:#№]|(?i:no\.?|nr\.?|ke-?)(?=\s*\d))?\s*"  # Epoch no.
    r"(\d{1,6}|(?<=\s)[IVX][IVXLC]{0,6})(?:/\d+(?= *-*$))?(?![\w/]|[.,]\d)"  # 2, II or 2/5
    r"\s*([:.),–-]*)\s*"
)
_ORDINAL = re.compile(r"(\d{1,4}|[IVX]{1,6})(?:st|nd|rd|th|-?[яйа]|\.)?\s+([^\W\d_]+)\s*[:.]?\s*")
_ORDINAL_WORDS = (
    "first|pierwsz|перв",
    "second|drug|втор",
    "third|trzec|трет",
    "fourth|czwart|четв[её]рт",
    "fifth|piąt|пят",
    "sixth|szóst|шест",
    "seventh|siódm|седьм",
    "eighth|ósm|восьм",
)
_ORDINAL_WORD = re.compile(
    rf"(?i)(?:{'|'.join(f'({each})' for each in _ORDINAL_WORDS)})\w{{0,3}}(?= )"
)
_LEAD = re.compile(r"(?i)(?:for|dla|для|now)(?: the)? |the ")
_AFTER = re.compile(r"(?i)(?:\w+ ){0,2}(?:after|po|после) (?=\w+ \d+:)")
_UNDER_WAY = frozenset(map(name_key, ("iteration", "iteracja", "итерация", "iter", "iterasi")))


class Marker(NamedTuple):
    """A `part` by its title, the turn with this `number` in one of some `loops`, or else a row.

    An `unclear` row may be a round too.
    """

    rest: str
    part: Nesting | None = None
    loops: Sequence[Loop] = ()
    number: int = 0
    row: int | None = None
    unclear: bool = False
    is_afterthought: bool = False  # "Weights after sample 2:" goes back to a row


@lru_cache(maxsize=1024)
def marker(clause: str, phrases: Phrases, rows: Axis | None, *, opens_line: bool) -> Marker | None:
    if numbering := _NUMBERING.match(clause):
        clause = clause[numbering.end() :]
    if after := _AFTER.match(clause):
        later = marker(clause[after.end() :], phrases, rows, opens_line=opens_line)
        return later._replace(is_afterthought=True) if later and later.row else None
    title, _, rest = clause.partition(":")
    part = phrases.titles.get(name_key(title))
    if part is not None and not (rest.strip() and name_key(title) in phrases.anywhere):
        return Marker(rest, part=part)
    if rows and rows.names and (row := _named_row(title, rows, phrases)):
        return Marker(rest, row=row)
    if lead := _LEAD.match(clause):
        clause = clause[lead.end() :]
    if ordinal := _ORDINAL_WORD.match(clause):
        clause = f"{ordinal.lastindex}{clause[ordinal.end() :]}"
    if found := _COUNTED.match(clause):
        word, equals, digits, closing = found.groups()
        rest = clause[found.end() :]
        # "t = 1" in the middle of a line is a target, and "x1 = 2" has no marker.
        is_value = (
            equals and not closing.startswith(":") and (rest or not opens_line)
        ) or rest.startswith("=")
        is_cell = equals and not closing.startswith(":") and name_key(word) in phrases.anywhere
        if not (is_value or is_cell):
            return _counted(word, digits, rest, phrases, rows)
    if found := _ORDINAL.match(clause):
        return _counted(found[2], found[1], clause[found.end() :], phrases, rows)
    return None


def _counted(
    word: str, digits: str, rest: str, phrases: Phrases, rows: Axis | None
) -> Marker | None:
    key, number, rounds = name_key(word), counter(digits), phrases.vocabulary.form.round_axis
    if number is None:
        return None
    if loops := phrases.loops.get(key):
        return Marker(rest, loops=loops, number=number)
    if rows and key in phrases.axis_words(rows):
        return Marker("" if rows.names else rest, row=number + 1 - rows.first)
    return Marker(rest, row=number, unclear=True) if rounds and rows and key in _UNDER_WAY else None


def _named_row(title: str, rows: Axis, phrases: Phrases) -> int | None:
    """Such as "Class A"."""
    key = name_key(title)
    for word in phrases.axis_words(rows):
        if key.startswith(word) and (row := phrases.row_names(rows).get(key[len(word) :])):
            return row
    return None

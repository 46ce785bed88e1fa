"""How much room a table needs, by estimate: to measure it, typst would lay it out twice."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from grader.engine.prose import Text
from grader.rendering.grids import Card, Entry, LongEntry, Rows
from grader.rendering.notations import LONGEST_WORD
from grader.rendering.writer import Writer

# All are in ems.
PADDING = 1.0
BLANK = 3.4
BLANK_FOR_A_SET = 11
SIGN = 1.2
LONGEST_LINE = 16
# What these characters add to the usual width of one, in New Computer Modern.
_USUAL = 0.54
_OTHERS = (
    (re.compile("[A-ZА-ЯĄĆĘŁŃÓŚŹŻΑ-Ωmwжмфшщыю−+=→≤≥]"), 0.27),
    (re.compile("[ilj.,;:'′| ]"), -0.22),
    (re.compile(r"[frstł()\[\]₀-₉⁰-⁹¹²³-]"), -0.12),
)


def widths(plain: Writer, header: Sequence[object], rows: Sequence[Sequence[object]]) -> Markup:
    """A typst array with a number for each column."""

    def of_heading(name: object) -> float:
        text = str(plain.write(name))
        # Captions may take two lines or so, but mathematics is not broken.
        return max(longest_word(text), ems(text) / 2) if isinstance(name, Text) else ems(text)

    def of_cell(cell: object) -> float:
        entry = cell if isinstance(cell, Entry) else Entry(cell)
        if entry.style == "blank":
            return BLANK_FOR_A_SET if isinstance(entry, LongEntry) else BLANK
        text = str(plain.write(entry.content))
        return max(longest_word(text), min(ems(text), LONGEST_LINE)) + SIGN * bool(entry.sign)

    needed = [
        max(1.2, of_heading(name), *map(of_cell, cells)) + PADDING
        for name, *cells in zip(header, *rows, strict=True)
    ]
    return Markup("(" + "".join(f"{width:.1f}," for width in needed) + ")")


def height(part: Rows | Card) -> int:
    """In rows, at the most."""
    if isinstance(part, Rows):
        return len(part.rows)
    return sum(len(field.rows) for field in part.fields) + (part.label is not None)


def longest_word(text: str) -> float:
    """A very long word can be broken, but not a number."""
    words = [word if word[-1].isdigit() else word[:LONGEST_WORD] for word in text.split()]
    return max(map(ems, words), default=0)


@lru_cache(maxsize=1024)
def ems(text: str) -> float:
    return _USUAL * len(text) + sum(more * len(kind.findall(text)) for kind, more in _OTHERS)

"""A Word file: its paragraphs and tables, with the text of their equations."""

import io
from collections.abc import Iterator
from itertools import count
from typing import Any

import docx
from docx.table import Table

from grader.reading.document import Row, merged_row
from grader.reading.files import limits, text

# What stands around each part of an equation, so that ½ does not become 12.
_AROUND = {
    "num": ("(", ")/"),
    "den": ("(", ")"),
    "sup": ("^(", ")"),
    "rad": ("√(", ")"),
    "d": ("(", ")"),
}
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = frozenset(("del", "moveFrom", "Fallback", "pPr"))
# A mark with no value is on. Some programs write the value out, and write "0" where it is off.
_STRUCK_OUT = frozenset(
    (mark, *value) for mark in ("strike", "dstrike") for value in ((), ("1",), ("true",), ("on",))
)
# The Symbol font's letters, as Word stores them.
_SYMBOLS = {
    0x2D: "-",
    0xD7: "·",
    0xB4: "×",
    0xAE: "→",
    0xBB: "≈",
    0x44: "Δ",
    0x65: "ε",
    0x68: "η",
    0x71: "θ",
}


def rows(data: bytes) -> list[Row]:
    """A line's number counts the paragraphs and the rows of tables."""
    found: list[Row] = []
    lines: list[tuple[int, str]] = []
    numbers = count(1)
    for part in docx.Document(io.BytesIO(data)).iter_inner_content():
        if not isinstance(part, Table):
            number = next(numbers)
            lines += [(number, line) for line in _text(part._element).split("\n")]
            continue
        found += text.rows(lines)
        lines = []
        for cells in _table(part):
            number = next(numbers)
            found += [merged_row(number, cells)] * any(cells)
    return found + text.rows(lines)


def _table(table: Table) -> Iterator[list[str]]:
    """A merged cell's text stands in each of its places."""
    above: list[str] = []
    for row in table._tbl.tr_lst:
        limits.within(
            row.grid_before + sum(each.grid_span for each in row.tc_lst),
            limits.MAX_COLUMNS,
            "columns",
        )
        cells = [""] * row.grid_before
        for cell in row.tc_lst:
            goes_on = cell.vMerge == "continue" and len(cells) < len(above)
            content = above[len(cells)] if goes_on else " ".join(_text(cell).split())
            cells += [content] * cell.grid_span
        yield (above := cells)


def _text(element: Any) -> str:
    name = str(element.tag).rpartition("}")[2]
    if name in _UNSEEN or name in _SIGNS:
        return _SIGNS.get(name, "")
    if name == "t":
        return element.text or ""
    if name == "sym":
        code = next((value for key, value in element.attrib.items() if key.endswith("char")), "0")
        return _SYMBOLS.get(int(code, 16) & 0xFF, "?")
    inside = "".join(map(_text, element))
    marks = {
        (str(each.tag).rpartition("}")[2], *each.attrib.values())
        for each in element.iterfind("{*}rPr/*")
    }
    if not marks.isdisjoint(_STRUCK_OUT):
        return ""
    before, after = _AROUND.get("sup" if ("vertAlign", "superscript") in marks else name, ("", ""))
    return before + inside + after + " " * (name == "p") if inside else ""

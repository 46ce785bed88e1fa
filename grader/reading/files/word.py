"""A Word file: its paragraphs and tables, with the text of their equations."""

from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element

from grader.reading.document import Row, merged_row
from grader.reading.files import limits, text
from grader.reading.files.limits import Tally
from grader.reading.files.package import Package, attribute, name_of

# What stands around each part of an equation, so that ½ does not become 12.
_AROUND = {
    "num": ("(", ")/"),
    "den": ("(", ")"),
    "sup": ("^(", ")"),
    "rad": ("√(", ")"),
    "d": ("(", ")"),
}
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr", "tcPr"))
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


def rows(package: Package) -> list[Row]:
    """A line's number counts the paragraphs and the rows of tables."""
    tally, found = package.tally, list[Row]()
    lines: list[tuple[int, str]] = []
    numbers = count(1)
    for part in package.tree(package.main_part()).iterfind("{*}body/*"):
        tally.count(limits.ELEMENTS, 1)
        if name_of(part) == "p":
            number = next(numbers)
            lines += [(number, line) for line in _text(part, tally).split("\n") if line]
        elif name_of(part) == "tbl":
            found += text.rows(lines, tally)
            lines = []
            for cells in _table(part, tally):
                number = next(numbers)
                found += [merged_row(number, cells)] * any(cells)
    return found + text.rows(lines, tally)


def _table(table: Element, tally: Tally) -> Iterator[list[str]]:
    """A merged cell's text stands in each of its places."""
    above: list[str] = []
    for row in table.iterfind("{*}tr"):
        tally.count(limits.ELEMENTS, 1 + len(row))
        cells = [""] * _columns(row, "{*}trPr/{*}gridBefore", 0)
        for cell in row.iterfind("{*}tc"):
            merges = (attribute(each, "val") for each in cell.iterfind("{*}tcPr/{*}vMerge"))
            goes_on = any(each != "restart" for each in merges) and len(cells) < len(above)
            content = above[len(cells)] if goes_on else " ".join(_text(cell, tally).split())
            cells += [content] * _columns(cell, "{*}tcPr/{*}gridSpan", 1)
            limits.within(len(cells), limits.MAX_COLUMNS, "columns")
        tally.count(limits.CELLS, len(cells))
        yield (above := cells)


def _columns(element: Element, path: str, default: int) -> int:
    stated = element.find(path)
    columns = default if stated is None else int(attribute(stated, "val") or default)
    limits.within(columns, limits.MAX_COLUMNS, "columns")
    return columns


def _text(element: Element, tally: Tally) -> str:
    tally.count(limits.ELEMENTS, 1)
    name = name_of(element)
    if name in _UNSEEN or name in _SIGNS:
        return _SIGNS.get(name, "")
    if name == "t":
        tally.count(limits.TEXT_BYTES, len(element.text or ""))
        return element.text or ""
    if name == "sym":
        return _SYMBOLS.get(int(attribute(element, "char") or "0", 16) & 0xFF, "?")
    inside = "".join([_text(each, tally) for each in element])
    marks = {
        (name_of(mark), *mark.attrib.values())
        for each in element
        if name_of(each) == "rPr"
        for mark in each
    }
    if not marks.isdisjoint(_STRUCK_OUT):
        return ""
    before, after = _AROUND.get("sup" if ("vertAlign", "superscript") in marks else name, ("", ""))
    return before + inside + after + " " * (name == "p") if inside else ""

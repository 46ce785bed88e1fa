"""An OpenDocument workbook's visible sheets."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from grader.reading.document import Computed, Dated, Row, paged
from grader.reading.files import limits
from grader.reading.files.limits import Tally
from grader.reading.files.package import Package, outermost

_NAMES = "urn:oasis:names:tc:opendocument:xmlns"
_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{{_NAMES}:{name}:1.0}}" for name in ("table", "office", "text", "style")
)
_CELLS_FOR_AN_ELEMENT = 4  # what a row or a stored cell costs, against a repeated one


def rows(package: Package) -> list[Row]:
    root = package.tree("content.xml")
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    tables = (
        each
        for each in outermost(root, f"{_TABLE}table")
        if each.get(f"{_TABLE}style-name") not in hidden
    )
    return paged(
        {each.get(f"{_TABLE}name", ""): list(_rows(each, package.tally)) for each in tables}
    )


def _rows(table: Element, tally: Tally) -> Iterator[tuple[int, list[str]]]:
    """Equal rows and cells are stored once, with a count. The empty ones fill the whole sheet."""
    line = 1
    for row in outermost(table, f"{_TABLE}table-row"):
        cells, repeats = _cells(row, tally), _repeats(row, "rows")
        if cells:
            limits.within(repeats, limits.ROWS.most, "lines")
            tally.count(limits.CELLS, (len(cells) + _CELLS_FOR_AN_ELEMENT) * repeats)
            yield from ((line + index, cells) for index in range(repeats))
        line += repeats


def _cells(row: Element, tally: Tally) -> list[str]:
    cells: list[str] = []
    empty = 0
    tally.count(limits.CELLS, _CELLS_FOR_AN_ELEMENT * len(row))
    for cell in row:
        text, repeats = _text(cell), _repeats(cell, "columns")
        if text:
            limits.within(len(cells) + empty + repeats, limits.MAX_COLUMNS, "columns")
            cells += [""] * empty + [text] * repeats
        empty = 0 if text else empty + repeats
    return cells


def _repeats(element: Element, things: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{things}-repeated", 1)))


def _text(cell: Element) -> str:
    for space in cell.iter(f"{_TEXT}s"):
        space.text = " "
    text = " ".join("".join(each.itertext()) for each in cell.findall(f"{_TEXT}p")).strip()
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "percentage", "currency"):
        text = f"{float(cell.get(f'{_OFFICE}value', 'nan')):.15g}"
    elif kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", "")
    if formula := cell.get(f"{_TABLE}formula"):
        return Computed(text, formula.removeprefix("of:"))
    return Dated(text) if kind in ("date", "time") else text

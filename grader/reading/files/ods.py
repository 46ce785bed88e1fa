"""An OpenDocument workbook's visible sheets."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from grader.reading.document import Computed, Dated, Row, paged
from grader.reading.files import limits

_NAMES = "urn:oasis:names:tc:opendocument:xmlns"
_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{{_NAMES}:{name}:1.0}}" for name in ("table", "office", "text", "style")
)


def rows(content: bytes) -> list[Row]:
    root = fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    tables = (
        each
        for each in root.iter(f"{_TABLE}table")
        if each.get(f"{_TABLE}style-name") not in hidden
    )
    return paged({table.get(f"{_TABLE}name", ""): list(_rows(table)) for table in tables})


def _rows(table: Element) -> Iterator[tuple[int, list[str]]]:
    """Equal rows and cells are stored once, with a count. The empty ones fill the whole sheet."""
    line, count = 1, 0
    for row in table.iter(f"{_TABLE}table-row"):
        cells, repeats = _cells(row), int(row.get(f"{_TABLE}number-rows-repeated", 1))
        count += len(cells) * repeats
        limits.within(count, limits.MAX_CELLS, "cells")
        yield from ((line + index, cells) for index in range(repeats if cells else 0))
        line += repeats


def _cells(row: Element) -> list[str]:
    cells: list[str] = []
    empty = 0
    for cell in row:
        text, repeats = _text(cell), int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if text:
            limits.within(len(cells) + empty + repeats, limits.MAX_COLUMNS, "columns")
            cells += [""] * empty + [text] * repeats
        empty = 0 if text else empty + repeats
    return cells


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

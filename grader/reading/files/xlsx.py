"""An Excel workbook's visible sheets."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

import openpyxl

from grader.reading.document import Computed, Dated, Row, paged
from grader.reading.files import limits


def rows(data: bytes) -> list[Row]:
    pages = {name: list(cells) for name, cells in _sheets(data, saved=False)}
    has_formulas = any(
        cell.data_type == "f" for page in pages.values() for _, row in page for cell in row
    )
    saved = {name: dict(cells) for name, cells in _sheets(data, saved=True)} if has_formulas else {}

    def text(name: str, line: int, column: int, cell: Any) -> str:
        if cell.data_type != "f":
            return _typed(cell.value)
        return Computed(
            _typed(saved[name][line][column].value), str(getattr(cell.value, "text", cell.value))
        )

    return paged(
        {
            name: [
                (line, [text(name, line, *each) for each in enumerate(row)]) for line, row in page
            ]
            for name, page in pages.items()
        }
    )


def _sheets(data: bytes, *, saved: bool) -> list[tuple[str, list[tuple[int, Any]]]]:
    """A formula and its saved value can only be read in two passes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which hold no work
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved)
        return [
            (sheet.title, list(_cells(sheet)))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        ]


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # the stated ones may be wrong, or huge
    count = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        count += len(row)
        limits.within(line, limits.MAX_LINES, "lines")
        limits.within(count, limits.MAX_CELLS, "cells")
        if row:
            yield line, row


def _typed(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return Dated(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows
    return "" if value is None else str(value).strip()

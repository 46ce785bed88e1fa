"""An Excel workbook's visible sheets.

openpyxl would also build every style, name and range, at a cost that cannot be counted beforehand.
So the cells are read here, and openpyxl only explains dates and shared formulas.
"""

from collections.abc import Iterator
from datetime import date, time, timedelta
from xml.etree.ElementTree import Element

from openpyxl.formula.translate import Translator
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from grader.reading.document import Computed, Dated, Row, paged
from grader.reading.files import limits
from grader.reading.files.package import Package, attribute

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_VALUE, _FORMULA, _INLINE, _TEXT, _RUN = (_MAIN + name for name in ("v", "f", "is", "t", "r"))


def rows(package: Package) -> list[Row]:
    return _Workbook(package).rows()


class _Workbook:
    def __init__(self, package: Package) -> None:
        self._package, self._tally = package, package.tally
        main = package.main_part()
        self._book, self._links = package.tree(main), package.links(main)
        self._strings = list(map(_string, self._part("sharedStrings")))
        self._date_formats = dict(self._dates_among(self._part("styles")))
        counts_from_1904 = any(
            each.get("date1904") in ("1", "true") for each in self._book.iter(f"{_MAIN}workbookPr")
        )
        self._epoch = MAC_EPOCH if counts_from_1904 else WINDOWS_EPOCH
        self._shared_formulas: dict[str | None, tuple[str, Translator]] = {}

    def rows(self) -> list[Row]:
        sheets = self._book.findall("{*}sheets/{*}sheet")
        limits.within(len(sheets), limits.MAX_MEMBERS, "sheets")
        pages = {}
        for sheet in sheets:
            link = self._links.get(attribute(sheet, "id") or "")
            if link and link.kind == "worksheet" and sheet.get("state", "visible") == "visible":
                pages[sheet.get("name", "")] = list(self._rows(self._package.tree(link.part)))
        return paged(pages)

    def _part(self, kind: str) -> Element:
        """An empty element if the workbook has no such part."""
        parts = (link.part for link in self._links.values() if link.kind == kind)
        part = next(parts, None)
        return self._package.tree(part) if part in self._package.names else Element(kind)

    def _dates_among(self, styles: Element) -> Iterator[tuple[str, str]]:
        """The number of each style that shows a date or a time, with its format."""
        codes = {str(id): code for id, code in BUILTIN_FORMATS.items()}
        for each in styles.iterfind("{*}numFmts/{*}numFmt"):
            code = codes[each.get("numFmtId", "")] = each.get("formatCode", "")
            self._tally.count(limits.TEXT_TO_SPLIT, limits.length_of(code))
        dates = {id: code for id, code in codes.items() if is_date_format(code)}
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            if (id := style.get("numFmtId")) in dates:
                yield str(number), dates[id]

    def _rows(self, sheet: Element) -> Iterator[tuple[int, list[str]]]:
        self._shared_formulas, line = {}, 0
        for row in sheet.iterfind("{*}sheetData/{*}row"):
            line = int(float(row.get("r", line + 1)))
            cells: list[str] = []
            column = 0
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_index_from_string(letters) if letters else column + 1
                # A cell that has only a colour or a border does not make its row longer.
                if len(cell) and ((text := self._text(cell)) or isinstance(text, Computed)):
                    cells += [*[""] * (column - 1 - len(cells)), text]
            self._tally.count(limits.CELLS, max(0, len(cells) - len(row)))  # the rest are tags
            if any(cells):
                yield line, cells

    def _text(self, cell: Element) -> str:
        saved, formula = self._saved(cell), cell.find(_FORMULA)
        return saved if formula is None else Computed(saved, self._formula(cell, formula))

    def _saved(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext(_VALUE)
        if kind == "inlineStr":
            return "".join(map(_string, cell.findall(_INLINE)))
        if not value:
            return ""
        if kind == "n":
            return self._number(value, self._date_formats.get(cell.get("s", "0")))
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return str(bool(int(value)))
        return _dated(from_ISO8601(value)) if kind == "d" else value.strip()

    def _number(self, value: str, date_format: str | None) -> str:
        if date_format is None:
            # As many digits as a spreadsheet shows, but a long id keeps all of its own.
            return value if value.isdecimal() else f"{float(value):.15g}"
        self._tally.count(limits.TEXT_TO_SPLIT, limits.length_of(date_format))
        try:
            return _dated(from_excel(float(value), self._epoch, is_timedelta_format(date_format)))
        except (OverflowError, ValueError):
            return "#VALUE!"

    def _formula(self, cell: Element, formula: Element) -> str:
        """One that was filled down is stored in its first cell alone."""
        text, group = f"={formula.text or ''}", formula.get("si")
        first, translator = self._shared_formulas.get(group, (text, None))
        self._tally.count(limits.TEXT_TO_SPLIT, limits.length_of(first))
        if translator:
            return str(translator.translate_formula(cell.get("r")))
        if formula.get("t") == "shared" and formula.text:
            self._shared_formulas[group] = text, Translator(text, cell.get("r", "A1"))
        return text


def _string(item: Element) -> str:
    """Text in several fonts is stored in runs."""
    text = "".join(each.findtext(_TEXT, "") for each in (item, *item.findall(_RUN)))
    return text.replace("_x005F_", "_").strip()  # an escaped underscore


def _dated(value: date | time | timedelta | None) -> Dated:
    return Dated(str(value).removesuffix(" 00:00:00"))

"""Feedback as a file of the kind that a student handed in.

Canvas shows an uploaded comment under the name of the student's own file, so it must open under
that name.
"""

import csv
import io
import zipfile
from collections.abc import Callable, Sequence
from xml.sax.saxutils import escape

from grader.rendering.sheets import as_text_in_spreadsheet
from grader.rendering.workbooks import new_workbook
from grader.rendering.zips import zipped

FONT = "Courier New"  # the text has tables in columns
_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def _as_text(lines: Sequence[str]) -> bytes:
    return "\n".join([*lines, ""]).encode("utf-8-sig")


def _as_csv(lines: Sequence[str]) -> bytes:
    table = csv.writer(out := io.StringIO(), quoting=csv.QUOTE_ALL)
    table.writerows([as_text_in_spreadsheet(line)] for line in lines)
    return out.getvalue().encode("utf-8-sig")


def _as_xlsx(lines: Sequence[str]) -> bytes:
    with new_workbook(out := io.BytesIO()) as book:
        sheet, style = book.add_worksheet(), book.add_format({"font_name": FONT})
        for row, line in enumerate(lines):
            sheet.write_string(row, 0, line, style)
    return out.getvalue()


def _as_docx(lines: Sequence[str]) -> bytes:
    import docx
    from docx.shared import Pt

    document = docx.Document()
    font = document.add_paragraph().add_run("\n".join(lines)).font
    font.name, font.size = FONT, Pt(9)
    document.save(out := io.BytesIO())
    with zipfile.ZipFile(out) as saved:  # packed again, so that its bytes have no time in them
        return zipped({name: saved.read(name) for name in saved.namelist()})


def _as_ods(lines: Sequence[str]) -> bytes:
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    row = f"<table:table-row>{cell}</table:table-row>"
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    rows = "".join(row.format(escape(line).replace("  ", " <text:s/>")) for line in lines)
    parts = {
        "mimetype": _ODS,  # it must come first, and not be compressed
        "content.xml": f'<office:document-content {spaces} office:version="1.2"><office:body>'
        f"<office:spreadsheet><table:table><table:table-column/>{rows}</table:table>"
        "</office:spreadsheet></office:body></office:document-content>",
        "META-INF/manifest.xml": f'<m:manifest xmlns:m="{_ODF}:manifest:1.0" m:version="1.2">'
        f'<m:file-entry m:full-path="/" m:media-type="{_ODS}"/>'
        '<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
    }
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return out.getvalue()


_WRITERS: dict[str, Callable[[Sequence[str]], bytes]] = {
    ".docx": _as_docx,
    **dict.fromkeys((".txt", ".text", ".md", ".markdown", ".yaml", ".yml", ".json"), _as_text),
    ".xlsx": _as_xlsx,
    ".ods": _as_ods,
    **dict.fromkeys((".csv", ".tsv"), _as_csv),
}
KINDS_OF_TEXT = tuple(_WRITERS)  # those that read best come first


def text_as(suffix: str, text: str) -> bytes:
    """`suffix` is one of `KINDS_OF_TEXT`."""
    lines = ["".join(c if c.isprintable() else " " for c in line) for line in text.splitlines()]
    return _WRITERS[suffix](lines)

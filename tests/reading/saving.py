"""Writes rows of text as the files that people save. No code of the product's is used."""

import csv
import io
import zipfile
from html import escape

import docx
import openpyxl


def delimited(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def _runs(rows):
    """Lines and tables in turn. A row of one cell is a line."""
    table = []
    for row in [*rows, [""]]:
        if len(row) > 1:
            table.append(row)
            continue
        if table:
            yield table
        table = []
        yield from row


def markdown(rows, outer=True):
    def piped(cells):
        return f"| {' | '.join(cells)} |" if outer else " | ".join(cell or "-" for cell in cells)

    return "\n\n".join(
        run
        if isinstance(run, str)
        else "\n".join(map(piped, [run[0], ["---"] * len(run[0]), *run[1:]]))
        for run in _runs(rows)
    )


def aligned(rows, justify=str.rjust):
    def table(run):
        widths = [max(1, *map(len, column)) for column in zip(*run, strict=True)]
        return "\n".join("  ".join(map(justify, row, widths)) for row in run)

    return "\n\n".join(run if isinstance(run, str) else table(run) for run in _runs(rows))


def html(rows):
    def table(run):
        cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in run)
        return "<table>\n" + "\n".join(f"<tr>{row}</tr>" for row in cells) + "\n</table>"

    return "\n".join(
        f"<p>{escape(run)}</p>" if isinstance(run, str) else table(run) for run in _runs(rows)
    )


def word(rows):
    document, out = docx.Document(), io.BytesIO()
    for run in _runs(rows):
        if isinstance(run, str):
            document.add_paragraph(run)
            continue
        for row, texts in zip(document.add_table(len(run), len(run[0])).rows, run, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(out)
    return out.getvalue()


def _typed(text):
    """As a spreadsheet takes what is typed into it."""
    try:
        return float(text)
    except (TypeError, ValueError):
        return text or None


def xlsx(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([_typed(text) for text in row])
    book.save(out)
    return out.getvalue()


def ods(rows, more=""):
    def cell(text):
        number = f' office:value-type="float" office:value="{text}"' * isinstance(
            _typed(text), float
        )
        return f"<table:table-cell{number}><text:p>{escape(text)}</text:p></table:table-cell>"

    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    table = f'<table:table table:name="A">{body}{more}</table:table>'
    return zipped(
        {"content.xml": f"<office:document-content {spaces}>{table}</office:document-content>"}
    )


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


# By the file's name.
FORMS = {
    "comma.csv": delimited,
    "semicolon.csv": lambda rows: delimited(rows, ";").encode("utf-8-sig"),
    "tabs.tsv": lambda rows: delimited(rows, "\t"),
    "excel.txt": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "semicolon.txt": lambda rows: delimited(rows, ";"),
    "pipes.md": markdown,
    "bare.md": lambda rows: markdown(rows, outer=False),
    "right.txt": aligned,
    "left.txt": lambda rows: aligned(rows, str.ljust),
    "page.html": html,
    "notes.docx": word,
    "book.xlsx": xlsx,
    "book.ods": ods,
}

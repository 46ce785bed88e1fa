"""Tells what a file is, and opens it."""

import re
from pathlib import Path, PurePath

from grader.engine.prose import Text
from grader.formats import PHOTOS
from grader.reading.document import Document
from grader.reading.files import delimited, limits, text
from grader.reading.files.limits import RefusedError
from grader.specs.files import decoded

# A person can read these, though the product cannot.
FOR_A_PERSON = (*PHOTOS, ".pdf", ".doc", ".xls", ".odt", ".rtf", ".pages", ".numbers", ".pptx")
KEYED = (".yaml", ".yml", ".json")
_OFFICE = (".xlsx", ".xlsm", ".ods", ".docx")
_TEXT = (".csv", ".tsv", ".txt", ".text", ".md", ".markdown", ".html", ".htm", "")

_PICTURE_OR_PDF = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|%PDF|\{\\rtf")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_for_a_person(path: Path, data: bytes) -> bool:
    """Whatever it is called, a photo is a photo."""
    is_old_office = data.startswith(_COMPOUND_FILE) and not _is_encrypted(data)
    return path.suffix.lower() in FOR_A_PERSON or is_old_office or bool(_PICTURE_OR_PDF.match(data))


def may_hold_work(path: PurePath) -> bool:
    """By its name. A program or a notebook that comes with the work is no rival to it."""
    return path.suffix.lower() in (*_OFFICE, *_TEXT, *KEYED, ".zip", ".rar", ".7z")


def text_of(data: bytes, language: str) -> str:
    limits.within(len(data), limits.MAX_TEXT_BYTES, "bytes of text")
    found = decoded(data, language)
    if found is None:
        raise RefusedError("this is a binary file, or a damaged one; save it again as text")
    if not found.strip():
        raise RefusedError(limits.EMPTY)
    limits.within(found.count("\n"), limits.MAX_LINES, "lines")
    return found


def document(path: Path, data: bytes, language: str) -> Document:
    suffix = path.suffix.lower()
    if suffix not in (*_OFFICE, *_TEXT):
        raise RefusedError(
            "this kind of file cannot be read; hand in a workbook, a Word file or text"
        )
    if _is_encrypted(data):
        raise RefusedError(limits.ENCRYPTED)
    if suffix in _OFFICE or data.startswith(b"PK\x03\x04"):
        return _office(data)
    content = text_of(data, language)
    if suffix in (".html", ".htm") or re.match(r"(?i)\s*<(!doctype html|html|table)", content):
        from grader.reading.files import html

        return html.document(content)
    if suffix in (".csv", ".tsv"):
        return Document(Text("CSV"), delimited.rows(content))
    return Document(
        Text("text"), text.rows(enumerate(text.lines_of(content), 1)), text.pictures(content)
    )


def _is_encrypted(data: bytes) -> bool:
    return data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data


def _office(data: bytes) -> Document:
    # These libraries are slow to import, and a text file needs none of them.
    try:
        opened = limits.archive(
            data, (b"<c ", b"<c>", b":c ", b":table-cell", b"<w:tc>", b"<w:p>", b"<w:p ")
        )
        names = opened.namelist()
        if any(name.startswith("word/") for name in names):
            from grader.reading.files import word

            kind, rows = Text("a Word document"), word.rows(data)
        elif "content.xml" in names:
            from grader.reading.files import ods

            kind, rows = Text("a workbook"), ods.rows(opened.read("content.xml"))
        else:
            from grader.reading.files import xlsx

            kind, rows = Text("a workbook"), xlsx.rows(data)
    except RefusedError:
        raise
    except Exception as error:  # each library has its own many ways to say that a file is broken
        raise RefusedError(limits.DAMAGED) from error
    pictures = limits.pictures_in(opened)
    if not rows and not pictures:
        raise RefusedError(limits.EMPTY)
    return Document(kind, rows, pictures)

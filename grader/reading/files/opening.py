"""Tells what a file is, and opens it."""

import re
from pathlib import Path, PurePath

from grader.engine.prose import Text
from grader.formats import PHOTOS
from grader.reading.document import Document
from grader.reading.files import delimited, limits, text
from grader.reading.files.limits import RefusedError, Tally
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


def text_of(data: bytes, language: str, tally: Tally | None = None) -> str:
    """`tally` has what the other files of the same hand-in took to open."""
    limits.within(len(data), limits.MAX_TEXT_BYTES, "bytes of text")
    (tally or Tally()).count(limits.TEXT_BYTES, len(data))
    found = decoded(data, language)
    if found is None:
        raise RefusedError("this is a binary file, or a damaged one; save it again as text")
    if not found.strip():
        raise RefusedError(limits.EMPTY)
    limits.within(max(map(found.count, "\r\n")), limits.ROWS.most, "lines")
    return found


def document(path: Path, data: bytes, language: str, tally: Tally | None = None) -> Document:
    suffix, tally = path.suffix.lower(), tally or Tally()
    if suffix not in (*_OFFICE, *_TEXT):
        raise RefusedError(
            "this kind of file cannot be read; hand in a workbook, a Word file or text"
        )
    if _is_encrypted(data):
        raise RefusedError(limits.ENCRYPTED)
    if suffix in _OFFICE or data.startswith(b"PK\x03\x04"):
        return _office(data, tally)
    content = text_of(data, language, tally)
    if suffix in (".html", ".htm") or re.match(r"(?i)\s*<(!doctype html|html|table)", content):
        from grader.reading.files import html

        return html.document(content, tally)
    if suffix in (".csv", ".tsv"):
        return Document(Text("CSV"), delimited.rows(content))
    rows = text.rows(enumerate(text.lines_of(content), 1), tally)
    return Document(Text("text"), rows, text.pictures(content))


def _is_encrypted(data: bytes) -> bool:
    return data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data


def _office(data: bytes, tally: Tally) -> Document:
    # These are slow to import, and a text file needs none of them.
    from grader.reading.files import ods, word
    from grader.reading.files.package import Package

    try:
        package = Package(data, tally)
        if any(name.startswith("word/") for name in package.names):
            kind, rows = Text("a Word document"), word.rows(package)
        elif "content.xml" in package.names:
            kind, rows = Text("a workbook"), ods.rows(package)
        else:
            from grader.reading.files import xlsx

            kind, rows = Text("a workbook"), xlsx.rows(package)
    except RefusedError:
        raise
    except Exception as error:  # a zip and its XML can be broken in very many ways
        raise RefusedError(limits.DAMAGED) from error
    if not rows and not package.pictures:
        raise RefusedError(limits.EMPTY)
    return Document(kind, rows, package.pictures)

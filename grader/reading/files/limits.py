"""Limits on a handed-in file. Each is checked before the work that it bounds."""

import io
import zipfile
from collections.abc import Sequence

MAX_FILE_BYTES = 20_000_000  # a Word file may hold photos
MAX_TEXT_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 20_000_000  # of the XML in a workbook or a Word file
MAX_MEMBERS = 2_000
MAX_CELLS = 200_000
MAX_COLUMNS = 2_000
MAX_LINES = 50_000

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".emf", ".wmf", ".svg")


ENCRYPTED = "the file is protected by a password; save it without one"
DAMAGED = "the file is damaged; save it again, and hand in the new copy"
EMPTY = "the file is empty; hand in the one with the work"


class RefusedError(Exception):
    """The file cannot be read. The message gives the cause, and the remedy."""


def within(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise RefusedError(
            f"the file is past the limit of {limit:,} {things}; hand in only the work"
        )


def archive(data: bytes, cell_tags: Sequence[bytes]) -> zipfile.ZipFile:
    """An office file within the limits. No part can yield more bytes than it declares."""
    opened = zipfile.ZipFile(io.BytesIO(data))
    members = opened.infolist()
    within(len(members), MAX_MEMBERS, "parts")
    if any(member.flag_bits & 1 for member in members):
        raise RefusedError(ENCRYPTED)
    parts = [each for each in members if not each.filename.lower().endswith(_PICTURES)]
    within(sum(each.file_size for each in parts), MAX_UNPACKED_BYTES, "unpacked bytes")
    within(sum(each.file_size for each in members), 3 * MAX_FILE_BYTES, "unpacked bytes")
    cells = 0
    for part in parts:
        text = opened.read(part)
        if b"encryption-data" in text and part.filename.endswith("manifest.xml"):
            raise RefusedError(ENCRYPTED)
        # No office program writes one, and its entities could unpack without bound.
        if b"<!ENTITY" in text.replace(b"\0", b""):
            raise RefusedError(DAMAGED)
        cells += sum(map(text.count, cell_tags))
    within(cells, MAX_CELLS, "cells")
    return opened


def pictures_in(opened: zipfile.ZipFile) -> int:
    names = (name.lower() for name in opened.namelist())
    return sum(name.endswith(_PICTURES) and "thumbnail" not in name for name in names)

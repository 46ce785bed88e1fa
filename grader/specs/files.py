"""A file's text, however it was saved."""

import re
from importlib.resources.abc import Traversable

import chardet

from grader.errors import InputError, Problem

MAX_BYTES = 250_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16")
# A sheet of numbers has few letters to go by, so the course's language shortens the list.
_ENCODINGS = {
    "en": (*_UNICODE, "cp1250", "cp1251", "cp1252"),
    "pl": (*_UNICODE, "cp1250"),
    "ru": (*_UNICODE, "cp1251"),
}
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f]")


def read_text(file: Traversable, source: str, language: str = "en") -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        cause = (error.strerror or "it cannot be opened").lower()
        if isinstance(error, IsADirectoryError):
            cause = "this is a folder, with no file to read"
        raise InputError(Problem(source, 1, f"{cause}; check the file's path")) from error
    if len(data) > MAX_BYTES:
        raise InputError(too_large(source))
    found = chardet.detect(
        data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS[language], no_match_encoding="utf-8"
    )
    text = data.decode(found["encoding"] or "utf-8", errors="replace")
    if _NOT_TEXT.search(text):
        raise InputError(not_text(source))
    return text


def too_large(source: str) -> Problem:
    return Problem(source, 1, f"the file is larger than the limit of {MAX_BYTES:,} bytes; trim it")


def not_text(source: str) -> Problem:
    return Problem(source, 1, "this is a binary file; save it as plain text")

"""A file's text, however it was saved."""

import re
from importlib.resources.abc import Traversable

from grader.errors import Grouped, InputError, Message, Problem

MAX_BYTES = 250_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16")
# A sheet of numbers has few letters to go by, so the course's language shortens the list.
_ENCODINGS = {
    "en": (*_UNICODE, "cp1250", "cp1251", "cp1252"),
    "pl": (*_UNICODE, "cp1250"),
    "ru": (*_UNICODE, "cp1251"),
}
_PLAIN_ASCII = re.compile(rb"[ -~\t\r\n]*")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f]")
_CAUSES = {
    FileNotFoundError: Message("no such file or directory"),
    IsADirectoryError: Message("this is a folder, with no file to read"),
    PermissionError: Message("permission denied"),
}


def read_bytes(file: Traversable, source: str, limit: int) -> bytes:
    try:
        with file.open("rb") as stream:
            # Asking for the whole limit at once would set that much memory aside for every file.
            data = stream.read(MAX_BYTES)
            data += stream.read(limit + 1 - len(data)) if len(data) == MAX_BYTES else b""
    except OSError as error:
        cause = _CAUSES.get(type(error), Message("it cannot be opened"))
        refusal = Message("{cause}; check the file's path", cause=cause)
        raise InputError(Problem(source, 1, refusal)) from error
    if len(data) > limit:
        raise InputError(too_large(source, limit))
    return data


def encoding_of(data: bytes, language: str) -> str:
    if _PLAIN_ASCII.fullmatch(data):
        return "utf-8"
    import chardet  # slow to import and to ask, and most sheets are only digits and Latin letters

    found = chardet.detect(
        data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS[language], no_match_encoding="utf-8"
    )
    return (found["encoding"] or "utf-8").replace("ascii", "utf-8")


def decoded(data: bytes, language: str) -> str | None:
    """None if the bytes are not text."""
    text = data.decode(encoding_of(data, language), errors="replace")
    return None if _NOT_TEXT.search(text) else text


def read_text(file: Traversable, source: str, limit: int = MAX_BYTES) -> str:
    text = decoded(read_bytes(file, source, limit), "en")
    if text is None:
        raise InputError(not_text(source))
    return text


def too_large(source: str, limit: int = MAX_BYTES) -> Problem:
    return Problem(
        source,
        1,
        Message(
            "the file is larger than the limit of {limit} bytes; trim it", limit=Grouped(limit)
        ),
    )


def not_text(source: str) -> Problem:
    return Problem(source, 1, Message("this is a binary file; save it as plain text"))

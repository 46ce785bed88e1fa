"""The files in folders and zips. Nothing is unpacked to disk, so no name can lead anywhere."""

import io
import os
import zipfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

from grader.cohort.file_names import safe_part
from grader.cohort.lms_names import moodle_label
from grader.errors import InputError, Problem
from grader.reading.files import limits
from grader.specs.files import read_bytes, too_large

MAX_MEMBERS = 50_000
MAX_OWN_FILES = 60  # from one student
MAX_OWN_BYTES = 100_000_000
# A zip may unpack to this much, or else to MAX_RATIO times its own size.
MAX_UNPACKED_BYTES = 500_000_000
MAX_RATIO = 50

_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 1
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_DAMAGED_ZIP = "the zip is damaged or incomplete; get a new copy"


class Entry(NamedTuple):
    """A file on disk, or a `member` of one. `parts` lead to it from what was named, inclusive."""

    source: str
    parts: tuple[str, ...]
    path: str
    member: int | None = None
    refusal: str = ""


class Content(NamedTuple):
    source: str
    data: bytes | Problem


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def entries_in(work: str, leaving_out: Collection[Path] = ()) -> list[Entry]:
    """In order of name. What has no files stands for itself, and is refused when it is read."""
    top = Path(work)
    itself = _of_a_file(work, (top.name,))
    if os.path.isdir(work):
        found = list(_on_disk(work, (top.resolve().name,), set(map(os.path.realpath, leaving_out))))
        return sorted(found, key=lambda entry: entry.parts) or [itself]
    return members_of(itself) if is_zip(work) and os.path.isfile(work) else [itself]


def members_of(zipped: Entry) -> list[Entry]:
    try:
        with zipfile.ZipFile(zipped.path) as opened:
            members = _listed(opened, Path(zipped.path).stat().st_size)
    except limits.RefusedError as error:
        return [zipped._replace(refusal=str(error))]
    except _BROKEN:
        return [zipped._replace(refusal=_DAMAGED_ZIP)]
    return [
        Entry(_source(zipped.source, parts), (*zipped.parts, *parts), zipped.path, index)
        for parts, index in members
    ]


def contents(entries: Sequence[Entry]) -> list[Content]:
    """One student's files, with a zip of their own opened, and each file only once."""
    found: dict[bytes | Problem, Content] = {}
    size = 0
    for count, content in enumerate((c for entry in entries for c in _unzipped(_read(entry))), 1):
        size += len(content.data) if isinstance(content.data, bytes) else 0
        if count > MAX_OWN_FILES or size > MAX_OWN_BYTES:
            cause = (
                f"one student's files are past the limit of {MAX_OWN_FILES} files or "
                f"{MAX_OWN_BYTES:,} bytes; hand in only the work"
            )
            return [Content(entries[0].source, Problem(entries[0].source, 1, cause))]
        found.setdefault(content.data, content)
    return list(found.values())


def close_all() -> None:
    """Windows keeps an open zip locked."""
    _opened.cache_clear()


def _on_disk(folder: str, parts: tuple[str, ...], leaving_out: set[str]) -> Iterator[Entry]:
    real = os.path.realpath(folder)
    with os.scandir(folder) as listing:
        for item in listing:
            if _is_litter(parts[-1], item.name) or f"{real}{os.sep}{item.name}" in leaving_out:
                continue
            if item.is_dir(follow_symlinks=False):
                yield from _on_disk(item.path, (*parts, item.name), leaving_out)
            elif item.is_file():
                yield _of_a_file(str(Path(item.path)), (*parts, item.name))


def _of_a_file(path: str, parts: Sequence[str]) -> Entry:
    """A name from another system's zip may be bytes that no document can hold."""
    source, *names = (os.fsencode(each).decode(errors="replace") for each in (path, *parts))
    return Entry(source, tuple(names), path)


def _is_litter(folder: str, name: str) -> bool:
    """What an operating system or Office leaves behind, or what is hidden and not from Moodle."""
    if name.startswith(("._", ".~", "~$")) or name.lower() in _LITTER:
        return True
    if not name.startswith("."):
        return False
    may_be_work = (folder, name) if PurePath(name).suffix else (name,)  # .work.csv, not .git
    return moodle_label(may_be_work) is None


def _listed(opened: zipfile.ZipFile, size: int) -> list[tuple[tuple[str, ...], int]]:
    members = opened.infolist()
    if len(members) > MAX_MEMBERS:
        raise limits.RefusedError(f"the zip is past the limit of {MAX_MEMBERS:,} files; split it")
    # A file that is too large is never read, and must not stop the others.
    unpacked = sum(each.file_size for each in members if each.file_size <= limits.MAX_FILE_BYTES)
    if unpacked > (most := max(MAX_UNPACKED_BYTES, MAX_RATIO * size)):
        raise limits.RefusedError(f"the zip would unpack past the limit of {most:,} bytes")
    named = [(_parts(each), index) for index, each in enumerate(members) if _is_file(each)]
    found = sorted(each for each in named if each[0] and not _has_litter(each[0]))
    if not found:
        raise limits.RefusedError("the zip holds no files; get a new copy")
    return found


def _has_litter(parts: Sequence[str]) -> bool:
    return any(map(_is_litter, ("", *parts), parts))


def _is_file(member: zipfile.ZipInfo) -> bool:
    return not member.filename.endswith(("/", "\\"))


def _parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # Canvas and macOS write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return tuple(part for part in name.replace("\\", "/").split("/") if part.strip("."))


def _source(zipped: str, parts: Sequence[str]) -> str:
    return str(PurePath(zipped, *map(safe_part, parts)))


@lru_cache(maxsize=4)
def _opened(path: str) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


def _read(entry: Entry) -> Content:
    if entry.refusal:
        return Content(entry.source, Problem(entry.source, 1, entry.refusal))
    if entry.member is not None:
        return _member(_opened(entry.path), entry.member, entry.source)
    try:
        data = read_bytes(Path(entry.path), entry.source, limits.MAX_FILE_BYTES)
    except InputError as error:
        return Content(entry.source, error.problems[0])
    return Content(entry.source, data)


def _member(opened: zipfile.ZipFile, index: int, source: str) -> Content:
    member = opened.infolist()[index]
    if member.file_size > limits.MAX_FILE_BYTES:
        return Content(source, too_large(source, limits.MAX_FILE_BYTES))
    if member.flag_bits & _ENCRYPTED_FLAG:
        return Content(source, Problem(source, 1, limits.ENCRYPTED))
    # With any other method, Python unpacks all that a block holds, whatever size it declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Content(source, Problem(source, 1, "it is packed in a rare way; use a plain zip"))
    try:
        with opened.open(member) as stream:
            return Content(source, stream.read(member.file_size + 1))
    except _BROKEN:
        return Content(source, Problem(source, 1, limits.DAMAGED))


def _unzipped(content: Content) -> Iterator[Content]:
    source, data = content
    if not (is_zip(source) and isinstance(data, bytes)):
        yield content
        return
    try:
        opened = zipfile.ZipFile(io.BytesIO(data))
        members = _listed(opened, len(data))
    except (limits.RefusedError, *_BROKEN) as error:
        cause = str(error) if isinstance(error, limits.RefusedError) else _DAMAGED_ZIP
        yield Content(source, Problem(source, 1, cause))
        return
    for parts, index in members:
        yield _member(opened, index, _source(source, parts))

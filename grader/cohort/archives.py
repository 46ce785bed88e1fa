"""The files in folders and zips. Nothing is unpacked to disk, so no name can lead anywhere."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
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
MAX_OWN_LITTER = 1_000
TOO_MANY_FILES = (
    f"one student's files are past the limit of {MAX_OWN_FILES} files or "
    f"{MAX_OWN_BYTES:,} bytes; hand in only the work"
)
# A zip may unpack to this much, or else to MAX_RATIO times its own size.
MAX_UNPACKED_BYTES = 500_000_000
MAX_RATIO = 50

_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
# Windows packs names in the code page of its language: Western, Central European or Cyrillic.
_CODE_PAGES = ("cp437", "cp852", "cp866")
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 1
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_DAMAGED_ZIP = "the zip is damaged or incomplete; get a new copy"


# Says how many words of a text are known, as those of the students' names are.
WordCounter = Callable[[str], int]


class Entry(NamedTuple):
    """A file on disk, or a `member` of a zip. If that is a zip too, `inner` is a member of it.

    `parts` lead to it from what was named, inclusive. The first says whose it is only if
    `has_own_top`. Litter is what a system left behind, and may be a whole folder.
    """

    source: str
    parts: tuple[str, ...]
    path: str
    member: int | None = None
    inner: int | None = None
    refusal: str = ""
    is_litter: bool = False
    has_own_top: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        """Those of its folders, and last its own."""
        return self.parts if self.has_own_top else self.parts[1:] or self.parts


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def entries_in(work: str, leaving_out: Collection[Path], count_known: WordCounter) -> list[Entry]:
    """In order of name. A file that cannot be opened is refused only when it is read."""
    top = Path(work)
    if os.path.isdir(work):
        found = _on_disk(work, (top.resolve().name,), set(map(os.path.realpath, leaving_out)))
        return sorted(found, key=lambda entry: entry.parts)
    itself = _of_a_file(work, (top.name,))
    return members_of(itself, count_known) if is_zip(work) and os.path.isfile(work) else [itself]


def members_of(zipped: Entry, count_known: WordCounter) -> list[Entry]:
    try:
        with zipfile.ZipFile(zipped.path) as opened:
            members = _listed(opened, Path(zipped.path).stat().st_size, count_known)
    except (limits.RefusedError, *_BROKEN) as error:
        return [_refused(zipped, error)]
    return [_within(zipped, parts)._replace(member=index) for parts, index in members]


def contents(entries: Sequence[Entry]) -> list[tuple[Entry, bytes | Problem]]:
    """One student's files, with a zip of their own opened. Past the limits, all are refused."""
    found: list[tuple[Entry, bytes | Problem]] = []
    count = size = 0
    for entry in (own for each in entries for own in _unzipped(each)):
        data = b"" if entry.is_litter else read(entry)
        count, size = (
            count + (not entry.is_litter),
            size + (len(data) if isinstance(data, bytes) else 0),
        )
        if count > MAX_OWN_FILES or size > MAX_OWN_BYTES or len(found) > MAX_OWN_LITTER:
            refused = (each._replace(refusal=TOO_MANY_FILES) for each in entries)
            return [(each, read(each)) for each in refused]
        found.append((entry, data))
    return found


def read(entry: Entry) -> bytes | Problem:
    if entry.refusal:
        return Problem(entry.source, 1, entry.refusal)
    if entry.inner is not None:
        return _member(_opened_within(entry.path, entry.member), entry.inner, entry.source)
    if entry.member is not None:
        return _member(_opened(entry.path), entry.member, entry.source)
    try:
        return read_bytes(Path(entry.path), entry.source, limits.MAX_FILE_BYTES)
    except InputError as error:
        return error.problems[0]


def close_all() -> None:
    """Windows keeps an open zip locked."""
    _opened.cache_clear()
    _opened_within.cache_clear()


def _on_disk(folder: str, parts: tuple[str, ...], leaving_out: set[str]) -> Iterator[Entry]:
    real = os.path.realpath(folder)
    with os.scandir(folder) as listing:
        for item in listing:
            if f"{real}{os.sep}{item.name}" in leaving_out:
                continue
            if _is_litter(parts[-1], item.name):
                yield _of_a_file(str(Path(item.path)), (*parts, item.name))._replace(is_litter=True)
            elif item.is_dir(follow_symlinks=False):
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


def _listed(
    opened: zipfile.ZipFile, size: int, count_known: WordCounter
) -> list[tuple[tuple[str, ...], int]]:
    members = opened.infolist()
    if len(members) > MAX_MEMBERS:
        raise limits.RefusedError(f"the zip is past the limit of {MAX_MEMBERS:,} files; split it")
    # A file that is too large is never read, and must not stop the others.
    unpacked = sum(each.file_size for each in members if each.file_size <= limits.MAX_FILE_BYTES)
    if unpacked > (most := max(MAX_UNPACKED_BYTES, MAX_RATIO * size)):
        raise limits.RefusedError(f"the zip would unpack past the limit of {most:,} bytes")
    names = enumerate(_names(members, count_known))
    named = [(_parts(name), index) for index, name in names if not name.endswith(("/", "\\"))]
    found = sorted(each for each in named if each[0])
    if all(_litter_in(parts) for parts, _ in found):
        raise limits.RefusedError("the zip holds no files; get a new copy")
    return found


def _litter_in(parts: tuple[str, ...]) -> tuple[str, ...]:
    """The path up to its first part that is litter. It is empty if there is none."""
    is_litter = list(map(_is_litter, ("", *parts), parts))
    return parts[: is_litter.index(True) + 1] if any(is_litter) else ()


def _names(members: Sequence[zipfile.ZipInfo], count_known: WordCounter) -> list[str]:
    """The members' names. Where the zip does not say their encoding, the likeliest is taken."""
    names, unstated = [member.filename for member in members], dict[int, bytes]()
    for index, member in enumerate(members):
        raw = member.filename.encode("cp437", "replace")
        if member.flag_bits & _UTF8_FLAG or raw.decode("cp437") != member.filename:
            continue
        try:
            names[index] = raw.decode()  # Canvas and macOS write UTF-8 without saying so
        except UnicodeError:
            unstated[index] = raw

    def likelihood(page: str) -> tuple[int, int]:
        text = b"/".join(unstated.values()).decode(page)
        return count_known(text), -_count_oddities(text)

    page = max(_CODE_PAGES, key=likelihood)
    return [unstated[i].decode(page) if i in unstated else name for i, name in enumerate(names)]


def _count_oddities(text: str) -> int:
    """Counts what names seldom have: symbols, mixed alphabets, and a capital within a word."""
    foreign = [(before, c) for before, c in pairwise(" " + text) if not c.isascii()]
    odd = sum(not c.isalpha() or (c.isupper() and before.islower()) for before, c in foreign)
    mixed = re.findall("(?i)[a-z][α-ωа-яё]|[α-ωа-яё][a-z]|[à-ž]{4}", text)
    return odd + len(mixed)


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.replace("\\", "/").split("/") if part.strip("."))


def _within(zipped: Entry, parts: tuple[str, ...]) -> Entry:
    return zipped._replace(
        source=str(PurePath(zipped.source, *map(safe_part, parts))),
        parts=(*zipped.parts, *parts),
        is_litter=bool(_litter_in(parts)),
    )


def _refused(zipped: Entry, error: Exception) -> Entry:
    is_explained = isinstance(error, limits.RefusedError)
    return zipped._replace(refusal=str(error) if is_explained else _DAMAGED_ZIP)


@lru_cache(maxsize=4)
def _opened(path: str) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


@lru_cache(maxsize=1)
def _opened_within(path: str, member: int | None) -> zipfile.ZipFile:
    """A student's own zip."""
    data = read(Entry(path, (), path, member))
    if isinstance(data, Problem):
        raise limits.RefusedError(data.message)
    return zipfile.ZipFile(io.BytesIO(data))


def _member(opened: zipfile.ZipFile, index: int, source: str) -> bytes | Problem:
    member = opened.infolist()[index]
    if member.file_size > limits.MAX_FILE_BYTES:
        return too_large(source, limits.MAX_FILE_BYTES)
    if member.flag_bits & _ENCRYPTED_FLAG:
        return Problem(source, 1, limits.ENCRYPTED)
    # With any other method, Python unpacks all that a block holds, whatever size it declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Problem(source, 1, "it is packed in a rare way; use a plain zip")
    try:
        with opened.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _BROKEN:
        return Problem(source, 1, limits.DAMAGED)


def _unzipped(entry: Entry) -> list[Entry]:
    """The members of a student's own zip, with a folder of litter as one; or else the file."""
    if not is_zip(entry.source) or entry.refusal or entry.is_litter:
        return [entry]
    try:
        opened = _opened_within(entry.path, entry.member)
        members = _listed(opened, limits.MAX_FILE_BYTES, lambda _: 0)
    except (limits.RefusedError, *_BROKEN) as error:
        return [_refused(entry, error)]
    litter = dict.fromkeys(filter(None, (_litter_in(parts) for parts, _ in members)))
    work = [(parts, index) for parts, index in members if not _litter_in(parts)]
    return [
        *(_within(entry, parts)._replace(inner=index) for parts, index in work),
        *(_within(entry, parts) for parts in litter),
    ]

"""A file name for each student, safe on Windows, macOS and Linux."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.cohort.rosters import Student

# Short enough for Windows' 260 characters a path, with room for the folders.
MAX_NAME_BYTES = 70
MAX_ID_BYTES = 40
MAX_PART_BYTES = 150

_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[\d¹²³]")


def safe_names(students: Iterable[Student]) -> list[str]:
    """Stems such as `Łucja-Żółć_12345`, distinct even where case is ignored. None has a dot."""
    stems: dict[str, str] = {}
    for student in students:
        parts = _plain(student.name, MAX_NAME_BYTES), _plain(student.id, MAX_ID_BYTES)
        first = "_".join(filter(None, parts)) or "student"
        stem, number = first, 1
        while _key(stem) in stems or _DEVICE.fullmatch(stem):
            number += 1
            stem = f"{first}-{number}"
        stems[_key(stem)] = stem
    return list(stems.values())


def feedback_paths(files: Sequence[str], suffix: str, taken: Iterable[str] = ()) -> Iterator[str]:
    """A relative path for each file, distinct even where letter case is ignored.

    Subfolders are kept, since a folder for each student is often all that tells files apart.
    """
    paths, used = (
        [Path(os.path.normpath(Path(file).absolute())) for file in files],
        set(map(_key, taken)),
    )
    folders = {path.parent for path in paths}
    tops = paths[0].parents if paths else ()
    root = next((top for top in tops if all(each.is_relative_to(top) for each in folders)), None)
    for path in paths:
        first = path.relative_to(root) if root else Path(path.name)
        name, number = first.with_name(first.stem + suffix).as_posix(), 1
        while _key(name) in used:
            number += 1
            name = first.with_name(f"{first.stem}-{number}{suffix}").as_posix()
        used.add(_key(name))
        yield name


def safe_part(name: str) -> str:
    """One part of a path, as near to the name as is safe. It keeps its extension."""
    stem, dot, suffix = _FORBIDDEN.sub("_", name).rstrip(". ").rpartition(".")
    if not dot or len(suffix) > 10:
        stem, dot, suffix = stem + dot + suffix, "", ""
    stem = stem.encode(errors="replace")[:MAX_PART_BYTES].decode(errors="ignore")
    return "_" * bool(_DEVICE.fullmatch(stem.partition(".")[0])) + stem + dot + suffix or "_"


def _plain(text: str, most_bytes: int) -> str:
    """Letters and digits of any script, with a hyphen for each run of anything else."""
    composed = unicodedata.normalize("NFC", text)
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in composed)
    return "-".join(kept.split()).encode()[:most_bytes].decode(errors="ignore").rstrip("-")


def _key(stem: str) -> str:
    # Windows compares upper case, and macOS folds case and decomposes.
    return unicodedata.normalize("NFD", stem.upper().casefold())

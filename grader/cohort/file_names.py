"""A file name for each student, safe on Windows, macOS and Linux."""

import re
import unicodedata
from collections.abc import Iterable

from grader.cohort.rosters import Student

# Short enough for Windows' 260 characters a path, with room for the folders.
MAX_NAME_BYTES = 70
MAX_ID_BYTES = 40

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


def _plain(text: str, most_bytes: int) -> str:
    """Letters and digits of any script, with a hyphen for each run of anything else."""
    composed = unicodedata.normalize("NFC", text)
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in composed)
    return "-".join(kept.split()).encode()[:most_bytes].decode(errors="ignore").rstrip("-")


def _key(stem: str) -> str:
    # Windows compares upper case, and macOS folds case and decomposes.
    return unicodedata.normalize("NFD", stem.upper().casefold())

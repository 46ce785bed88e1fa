"""The files that `grader grade` is given, and the names of their feedback."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.errors import InputError, Problem


def files_in(works: Sequence[str]) -> list[str]:
    """Each file as it was named, and each folder's files in order of name."""
    found = []
    for work in works:
        if not Path(work).is_dir():
            found.append(work)
        elif inside := sorted(filter(_is_submission, Path(work).rglob("*"))):
            found += map(str, inside)
        else:
            raise InputError(Problem(work, 1, "the folder has no files; check its path"))
    return found


def feedback_paths(files: Sequence[str], folder: Path, suffix: str) -> Iterator[Path]:
    """One path for each submission, distinct even where letter case is ignored."""
    taken = {
        Path(file).name.casefold()
        for file in files
        if Path(file).resolve().parent == folder.resolve()
    }
    for file in files:
        stem, number = Path(file).stem, 1
        name = stem + suffix
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}{suffix}"
        taken.add(name.casefold())
        yield folder / name


def _is_submission(path: Path) -> bool:
    """Hidden files, and those that an operating system or Office leaves behind, are not."""
    litter = path.name.startswith((".", "~$")) or path.name.lower() in ("thumbs.db", "desktop.ini")
    return path.is_file() and not litter

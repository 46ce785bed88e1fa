"""The files that `grader grade` is given, and the names of their feedback."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def files_in(works: Sequence[str], output: Path | None) -> list[str]:
    """Each file as it was named, and each folder's files in order of name.

    A folder with no files stands for itself, and is refused like any other unreadable input.
    """
    found = []
    for work in works:
        inside = sorted(_submissions_in(Path(work), output)) if os.path.isdir(work) else []
        found += [str(path) for path in inside] or [work]
    return found


def feedback_paths(files: Sequence[str], folder: Path, suffix: str) -> Iterator[Path]:
    """One path for each submission, distinct even where letter case is ignored.

    Subfolders are kept, since a folder for each student is often all that tells files apart.
    """
    paths = [Path(file).resolve() for file in files]
    root = next((top for top in paths[0].parents if all(top in p.parents for p in paths)), None)
    taken = {str(path).casefold() for path in paths}
    for path in paths:
        first = folder / (path.relative_to(root) if root else path.name)
        target, number = first.with_name(first.stem + suffix), 1
        while (key := str(target.resolve()).casefold()) in taken:
            number += 1
            target = first.with_name(f"{first.stem}-{number}{suffix}")
        taken.add(key)
        yield target


def _submissions_in(folder: Path, output: Path | None) -> Iterator[Path]:
    """Not what is hidden, what an operating system or Office leaves behind, or our own feedback."""
    for path in folder.iterdir():
        litter = path.name.startswith((".", "~$")) or path.name.lower() in _LITTER
        if litter or (output and path.resolve() == output.resolve() and path.is_dir()):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _submissions_in(path, output)

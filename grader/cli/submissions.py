"""The files that `grader grade` is given, and the names of their feedback."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from pathlib import Path

from grader.formats import PHOTOS

_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def submissions_in(works: Sequence[str], output: Path | None) -> list[list[str]]:
    """Each file as it was named, and each folder's files in order of name, with their photos.

    A folder with no files stands for itself, and is refused like any other unreadable input.
    """
    files = []
    for work in works:
        inside = sorted(_files_in(Path(work), output)) if os.path.isdir(work) else []
        files += [str(path) for path in inside] or [work]
    return _with_photos(files, {Path(work) for work in works})


def _with_photos(files: Sequence[str], named: Set[Path]) -> list[list[str]]:
    """A photo goes with the typed file of its own name, or with the only one in a student's folder.

    Any other may be all that a student handed in, and so stands for itself.
    """
    photos = {file for file in files if file.lower().endswith(PHOTOS)}
    owners: dict[Path, list[list[str]]] = defaultdict(list)
    submissions = [[file] for file in files]
    for submission in submissions if photos else ():
        if (file := submission[0]) not in photos:
            owners[Path(file).with_suffix("")].append(submission)
            if not {Path(file), Path(file).parent} & named:
                owners[Path(file).parent].append(submission)
    for submission in submissions:
        path = Path(submission[0])
        own = (
            (owners.get(path.with_suffix("")) or owners.get(path.parent))
            if submission[0] in photos
            else None
        )
        if own and len(own) == 1:
            own[0].append(submission.pop())
    return list(filter(None, submissions))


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


def _files_in(folder: Path, output: Path | None) -> Iterator[Path]:
    """Not what is hidden, what an operating system or Office leaves behind, or our own feedback."""
    for path in folder.iterdir():
        litter = path.name.startswith((".", "~$")) or path.name.lower() in _LITTER
        if litter or (output and path.resolve() == output.resolve() and path.is_dir()):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_in(path, output)

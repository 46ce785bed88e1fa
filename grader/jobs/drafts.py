"""A job's files are made aside first, so that Ctrl-C or a full disk leaves earlier ones whole."""

import os
import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import current_thread, main_thread

from grader.errors import InputError, Problem


@contextmanager
def drafted(folder: Path, inputs: Iterable[str] = ()) -> Iterator[Path]:
    """A folder to write in. Its files replace those of the same names once all has gone well."""
    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".draft-", dir=folder) as name:
            yield Path(name)
            _move_in(Path(name), folder, inputs)
    except OSError as error:
        remedy = "make room, or give -o another folder"
        if isinstance(error, PermissionError):
            remedy = "if Excel or another program has it open, close it there"
        whole = error.filename2 or error.filename
        source = str(whole if whole and ".draft-" not in str(whole) else folder)
        cause = f"it cannot be written ({error.strerror}); {remedy}"
        raise InputError(Problem(source, 1, cause)) from error
    finally:
        if is_new:
            with suppress(OSError):  # it stays if it has files
                folder.rmdir()


def put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def as_bytes(page: str | bytes) -> bytes:
    return page if isinstance(page, bytes) else page.encode(errors="replace")


def refuse_to_overwrite(targets: Iterable[Path], inputs: Iterable[str]) -> None:
    there = [target for target in targets if os.path.exists(target)]
    given = {_identity(each) for each in inputs if os.path.exists(each)} if there else ()
    for target in there:
        if _identity(target) in given:
            raise InputError(
                Problem(str(target), 1, "this is also an input; give -o another folder")
            )


def _identity(path: str | Path) -> tuple[int, int]:
    status = Path(path).stat()
    return status.st_dev, status.st_ino


def _move_in(draft: Path, folder: Path, inputs: Iterable[str]) -> None:
    files = sorted(path.relative_to(draft) for path in draft.rglob("*") if path.is_file())
    targets = [folder / file for file in files]
    refuse_to_overwrite(targets, inputs)
    _make_way(targets)
    with _uninterrupted():
        for file, target in zip(files, targets, strict=True):
            (draft / file).replace(target)


def _make_way(targets: Sequence[Path]) -> None:
    for parent in {target.parent for target in targets}:
        parent.mkdir(parents=True, exist_ok=True)
    for target in targets:
        if target.exists():
            target.open("ab").close()  # fails if a viewer has it locked


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Half of the new files beside half of the old would be worse than finishing."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)

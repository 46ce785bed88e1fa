"""What the last run into a folder gave, so that the next can say what has changed."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.cohort.summaries import Member

FILE = ".last-run"
FORMAT = 1
NO_WORK = "missing"


class Standing(NamedTuple):
    """`score` is None unless it is final. `students` has the ids of those whose work it is."""

    status: str
    score: float | None
    students: str = ""


class Change(NamedTuple):
    key: str
    before: Standing
    now: Standing

    @property
    def has_moved(self) -> bool:
        """Whether work of one status is now another student's. Release 0.1 did not record whose."""
        before, now = self.before, self.now
        is_known = bool(before.students and now.students) and before.status == now.status
        return is_known and before.students != now.students


class OverrideKey(NamedTuple):
    """The digest of the work that an override was first used for.

    A mark for paper has no file, so we store the digests of the `classmates`' work.
    """

    work: str
    classmates: Sequence[str] = ()


class LastRun(NamedTuple):
    """`files` has a digest of each that it wrote, by path. `override_keys` are by entry."""

    standings: Mapping[str, Standing]
    files: Mapping[str, str]
    override_keys: Mapping[str, OverrideKey]

    def as_bytes(self) -> bytes:
        stored = {"standings": self.standings, "files": self.files, "pins": self.override_keys}
        return json.dumps({"format": FORMAT, **stored}).encode()

    def changes_in(self, now: Mapping[str, Standing]) -> Iterator[Change]:
        absent = Standing(NO_WORK, None)
        for key in {**now, **self.standings}:
            change = Change(key, self.standings.get(key, absent), now.get(key, absent))
            if change.has_moved or change.before[:2] != change.now[:2]:
                yield change


def last_run_in(folder: Path) -> LastRun | None:
    """Without a sound record there is no last run, and every file there counts as someone's own."""
    try:
        data = json.loads((folder / FILE).read_bytes())
        standings = {key: Standing(*each) for key, each in data["standings"].items()}
        keys = {entry: OverrideKey(*each) for entry, each in data["pins"].items()}
        return LastRun(standings, dict(data["files"]), keys)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def digests_of(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: _digest(data) for name, data in files.items()}


def edited_files(folder: Path, before: LastRun | None, now: LastRun) -> dict[str, str]:
    """Those about to be replaced that are not as a run left them, each with a name for its copy."""
    found = {}
    for name, digest in now.files.items():
        if _digest_at(folder / name) not in (None, digest, before and before.files.get(name)):
            path = PurePosixPath(name)
            copies = (str(path.with_stem(f"{path.stem} (edited {n})")) for n in count(1))
            found[name] = next(copy for copy in copies if not os.path.lexists(folder / copy))
    return found


def outdated_files(
    folder: Path, before: LastRun | None, now: LastRun, inputs: Sequence[str]
) -> Iterator[Path]:
    """What only the last run wrote, if nobody has touched it or made an input of it."""
    gone = [name for name in before.files if name not in now.files] if before else []
    given = set(map(os.path.realpath, inputs)) if gone else set()
    for name in gone:
        path = (folder / name).resolve()
        is_ours = path.is_relative_to(folder.resolve()) and str(path) not in given
        if before and is_ours and _digest_at(path) == before.files[name]:
            yield path


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _digest_at(path: Path) -> str | None:
    return _digest(path.read_bytes()) if os.path.isfile(path) else None


def standings_of(members: Sequence[Member]) -> dict[str, Standing]:
    ids = defaultdict(list)
    for member in members:
        ids[member.key].append(member.id)
    return {
        member.key: Standing(
            summary.status,
            None if member.needs_a_person else float(summary.score or 0),
            ", ".join(sorted(ids[member.key])),
        )
        for member in members
        if (summary := member.summary)
    }

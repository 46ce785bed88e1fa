"""Gathers handed-in files into bundles: the files that came together, whoever's they are."""

import pickle
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path, PurePath
from typing import NamedTuple

from grader.cohort import archives, ids
from grader.cohort.archives import Entry
from grader.cohort.headings import Heading
from grader.cohort.lms_names import Label, canvas_label, moodle_label
from grader.cohort.register import Register
from grader.errors import InputError, Problem
from grader.formats import PHOTOS
from grader.reading.opened import File

MAX_SUBMISSIONS = 20_000
_RENUMBERED = re.compile(r"(-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)")  # a name that was taken already


class HandedFile(NamedTuple):
    """One file. It `is_earlier` if a later hand-in has replaced it.

    The other fields are set once it has been read. `problem` says why it cannot be opened. Only
    a typed file has a `heading`, and only a small one is kept as it was `opened`.
    """

    entry: Entry
    is_earlier: bool = False
    digest: str = ""
    size: int = 0
    problem: str = ""
    heading: Heading | None = None
    packed: bytes = b""

    @property
    def opened(self) -> File | None:
        return pickle.loads(self.packed) if self.packed else None

    def keeping(self, opened: File) -> "HandedFile":
        """Keeps the opened file as bytes, which take a small part of the memory of its rows."""
        return self._replace(packed=pickle.dumps(opened))


class Bundle(NamedTuple):
    """The files of one user of an LMS, or one loose file with its photos.

    `key` names it from run to run.
    """

    key: str
    files: Sequence[HandedFile]
    label: Label | None = None

    @property
    def is_litter(self) -> bool:
        return all(file.entry.is_litter for file in self.files)


def bundles_in(
    works: Sequence[str], register: Register, leaving_out: Collection[Path] = ()
) -> list[Bundle]:
    """Those of an LMS by name, then loose files as they were given. Raises InputError."""
    count_known = register.count_known_words
    listed = []
    for work in works:
        found = archives.entries_in(work, leaving_out, count_known)
        # Without a list of students, each of several folders is owed a result, even an empty one.
        is_owed = len(works) > 1 and not register.people
        listed += found or ([Entry(work, (Path(work).name,), work)] if is_owed else [])
    every = [
        own._replace(has_own_top=len(works) > 1)
        for entry in listed
        for own in _with_downloads_opened(entry, count_known)
    ]
    entries = [entry for entry in every if not entry.is_litter]
    labels = _labels(entries, {p.lms_id for p in register.people if register.lms == "canvas"})
    users: dict[tuple[str, str], list[tuple[Entry, Label]]] = defaultdict(list)
    for entry, label in zip(entries, labels, strict=True):
        if label:
            users[label.lms, label.id].append((entry, label))
    loose = [entry for entry, label in zip(entries, labels, strict=True) if label is None]
    groups = _with_photos(loose, by_folder=not register.people)
    if len(users) + len(groups) > MAX_SUBMISSIONS:
        cause = f"there are more submissions than the limit of {MAX_SUBMISSIONS:,}; split them"
        raise InputError(Problem(works[0], 1, cause))
    groups += [[entry] for entry in every if entry.is_litter]
    return [*sorted(map(_of_a_user, users.values()), key=lambda each: each.key), *_loose(groups)]


def digest_of(key: str, files: Iterable[HandedFile]) -> str:
    """Identifies some work. It starts with a letter, so that no editor takes it for a number."""
    own = sorted({bytes.fromhex(file.digest) for file in files if not file.is_earlier})
    return "w" + sha256(b"".join([key.encode(errors="replace"), *own])).hexdigest()[:9]


def _with_downloads_opened(entry: Entry, count_known: archives.WordCounter) -> list[Entry]:
    """A zip in a folder is one student's, unless an LMS made it."""
    is_in_a_folder = entry.member is None and len(entry.parts) > 1 and not entry.is_litter
    if is_in_a_folder and archives.is_zip(entry.source) and not _label(entry):
        members = archives.members_of(entry, count_known)
        if any(_labels([member for member in members if not member.is_litter], ())):
            return members
    return [entry]


def _label(entry: Entry) -> Label | None:
    return moodle_label(entry.parts) or canvas_label(entry.parts[-1])


def _labels(entries: Sequence[Entry], canvas_ids: Collection[str]) -> list[Label | None]:
    """lab_1_2_anna.csv and Anna_14_12_2026.csv only look like Canvas' own names.

    There, each user has one name, with no space in it, and most names differ.
    """
    labels = list(map(_label, entries))
    names: dict[str, set[str]] = defaultdict(set)
    for label in labels:
        if label and label.lms == "canvas" and (" " not in label.name or label.id in canvas_ids):
            names[label.id].add(label.name)
    users = {
        id: min(own)
        for id, own in names.items()
        if len(own) == 1 or (id in canvas_ids and all(map(_is_canvas_name, own)))  # renamed
    }
    is_known = any(id in canvas_ids for id in users) or any(e and e.is_anonymous for e in labels)
    is_canvas = is_known or 2 * len(set(users.values())) > len(names) > 1
    return [
        label if label and (label.lms == "moodle" or (is_canvas and label.id in users)) else None
        for label in labels
    ]


def _is_canvas_name(name: str) -> bool:
    return name.isalnum() and name == name.lower()


def _of_a_user(files: Sequence[tuple[Entry, Label]]) -> Bundle:
    latest = files
    if files[0][1].lms == "canvas":
        # A late attempt follows any other, and attachments are numbered as they arrive.
        is_late = any(label.is_late for _, label in files)
        in_order = sorted(files, key=lambda file: file[1].attachment)
        attempt = [file for file in in_order if file[1].is_late == is_late]
        by_name: dict[str, tuple[Entry, Label]] = {}
        for file in attempt:
            by_name[_first_name(file[1].file, by_name)] = file
        latest = list(by_name.values())
    entries, label = [entry for entry, _ in latest], latest[-1][1]
    earlier = [HandedFile(entry, is_earlier=True) for entry, _ in files if entry not in entries]
    return Bundle(
        f"{label.name} ({label.id})".lstrip(), [*map(HandedFile, entries), *earlier], label
    )


def _first_name(name: str, names: Collection[str]) -> str:
    """After work.csv, work-1.csv is the same again; but page-1.csv and page-2.csv are parts."""
    return first if (first := _RENUMBERED.sub("", name)) in names else name


def _loose(groups: Sequence[Sequence[Entry]]) -> Iterator[Bundle]:
    keys = ["/".join(first.parts[1:] or first.parts) for first, *_ in groups]
    counts, seen = Counter(keys), Counter[str]()
    for key, group in zip(keys, groups, strict=True):
        whole = key if counts[key] == 1 else PurePath(group[0].source).as_posix()
        seen[whole] += 1
        yield Bundle(whole + f" ({seen[whole]})" * (seen[whole] > 1), list(map(HandedFile, group)))


def _with_photos(entries: Sequence[Entry], *, by_folder: bool) -> list[list[Entry]]:
    """A photo goes with the typed file of its own name. Any other stands for itself.

    Without a list of students, nothing else can tell whose a photo is. Then, `by_folder`, it also
    goes with the only typed file of its folder, unless their names differ as s39 and s40 do.
    """
    groups = [[entry] for entry in entries]
    photos = [group for group in groups if is_photo(group[0])]
    typed: dict[PurePath, list[list[Entry]]] = defaultdict(list)
    for group in groups if photos else ():
        if not is_photo(entry := group[0]):
            typed[PurePath(entry.source).with_suffix("")].append(group)
            if by_folder and len(entry.parts) > 2:
                typed[PurePath(entry.source).parent].append(group)
    paths = [PurePath(photo.source) for (photo,) in photos]
    of_classes = {
        path.parent
        for path in paths
        for (entry,) in typed.get(path.parent, ())[:1]
        if ids.are_of_two_students(path.stem, PurePath(entry.source).stem)
    }
    for group, path in zip(photos, paths, strict=True):
        in_folder = None if path.parent in of_classes else typed.get(path.parent)
        own = typed.get(path.with_suffix("")) or in_folder
        if own and len(own) == 1:
            own[0].append(group.pop())
    return list(filter(None, groups))


def is_photo(entry: Entry) -> bool:
    return entry.source.lower().endswith(PHOTOS)

"""Gathers handed-in files into submissions: one for each student, where the names tell."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from grader.cohort import archives
from grader.cohort.archives import Entry
from grader.cohort.lms_names import Label, canvas_label, moodle_label
from grader.errors import InputError, Problem
from grader.formats import PHOTOS

MAX_SUBMISSIONS = 20_000
_RENUMBERED = re.compile(r"(-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)")  # a name that was taken already


class Submission(NamedTuple):
    """`key` names it from run to run. `earlier` are the hand-ins that a later one replaced."""

    key: str
    entries: Sequence[Entry]
    label: Label | None = None
    earlier: Sequence[Entry] = ()


def submissions_in(
    works: Sequence[str], leaving_out: Collection[Path] = (), canvas_ids: Collection[str] = ()
) -> list[Submission]:
    """Those of an LMS by name, then loose files as they were given. Raises InputError."""
    listed = (entry for work in works for entry in archives.entries_in(work, leaving_out))
    entries = [own for entry in listed for own in _with_downloads_opened(entry)]
    labels = _labels(entries, canvas_ids)
    students: dict[tuple[str, str], list[tuple[Entry, Label]]] = defaultdict(list)
    for entry, label in zip(entries, labels, strict=True):
        if label:
            students[label.lms, label.id].append((entry, label))
    loose = [entry for entry, label in zip(entries, labels, strict=True) if label is None]
    found = [*sorted(map(_of_a_student, students.values()), key=lambda s: s.key), *_loose(loose)]
    if len(found) > MAX_SUBMISSIONS:
        cause = f"there are more submissions than the limit of {MAX_SUBMISSIONS:,}; split them"
        raise InputError(Problem(works[0], 1, cause))
    return found


def _with_downloads_opened(entry: Entry) -> list[Entry]:
    """A zip in a folder is one student's, unless an LMS made it."""
    is_in_a_folder = entry.member is None and len(entry.parts) > 1
    if is_in_a_folder and archives.is_zip(entry.source) and not _label(entry):
        members = archives.members_of(entry)
        if any(_labels(members, ())):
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


def _of_a_student(files: Sequence[tuple[Entry, Label]]) -> Submission:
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
    earlier = [entry for entry, _ in files if entry not in entries]
    return Submission(f"{label.name} ({label.id})".lstrip(), entries, label, earlier)


def _first_name(name: str, names: Collection[str]) -> str:
    """After work.csv, work-1.csv is the same again; but page-1.csv and page-2.csv are parts."""
    return first if (first := _RENUMBERED.sub("", name)) in names else name


def _loose(entries: Sequence[Entry]) -> Iterator[Submission]:
    groups = _with_photos(entries)
    keys = ["/".join(first.parts[1:] or first.parts) for first, *_ in groups]
    counts, seen = Counter(keys), Counter[str]()
    for key, group in zip(keys, groups, strict=True):
        whole = key if counts[key] == 1 else PurePath(group[0].source).as_posix()
        seen[whole] += 1
        yield Submission(whole + f" ({seen[whole]})" * (seen[whole] > 1), group)


def _with_photos(entries: Sequence[Entry]) -> list[list[Entry]]:
    """A photo goes with the typed file of its own name, or with the only one in a student's folder.

    Any other may be all that a student handed in, and so stands for itself.
    """
    groups = [[entry] for entry in entries]
    photos = [group for group in groups if _is_photo(group[0])]
    owners: dict[PurePath, list[list[Entry]]] = defaultdict(list)
    for group in groups if photos else ():
        if not _is_photo(entry := group[0]):
            owners[PurePath(entry.source).with_suffix("")].append(group)
            if len(entry.parts) > 2:
                owners[PurePath(entry.source).parent].append(group)
    for group in photos:
        path = PurePath(group[0].source)
        own = owners.get(path.with_suffix("")) or owners.get(path.parent)
        if own and len(own) == 1:
            own[0].append(group.pop())
    return list(filter(None, groups))


def _is_photo(entry: Entry) -> bool:
    return entry.source.lower().endswith(PHOTOS)

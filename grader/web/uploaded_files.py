"""Stores the files of an uploaded class, with their signs and the staff's choices."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.cohort import archives
from grader.cohort.archives import Entry
from grader.cohort.bundles import Bundle, HandedFile, bundles_in
from grader.cohort.headings import Heading
from grader.cohort.intake import Instruction
from grader.cohort.lms_names import Label
from grader.cohort.register import Register
from grader.errors import InputError, Problem
from grader.jobs import class_files
from grader.web import assignments, jobs, specs
from grader.web.models import Job, UploadedFile
from grader.web.storing import writing


class Choice(NamedTuple):
    """What the staff say about a file. `owners` are members' ids, and hold for its whole bundle.

    Once it `is_applied`, the file is in its owners' submissions, and the choice stays.
    """

    owners: Sequence[int] = ()
    is_left_out: bool = False
    is_applied: bool = False

    @classmethod
    def of(cls, row: UploadedFile) -> "Choice":
        return cls(*json.loads(row.choice) or ())


class Told(NamedTuple):
    """The decision on a file, in words. `bundle` is the id of the first file that it came with."""

    bundle: int
    owners: Sequence[str]
    why: str
    problem: str
    size: int


def unpack(job: Job, register: Register) -> dict[int, bytes]:
    """Replaces the job's zip by its files. Gives the `packed` form of each, by its id.

    Raises InputError.
    """
    example = specs.example_of(job.assignment, assignments.latest(job.assignment))
    language = assignments.language_of(job.assignment)
    with TemporaryDirectory() as name:
        (path := Path(name) / "class.zip").write_bytes(job.source)
        try:
            found = bundles_in([str(path)], register)
            if refusal := found[0].files[0].entry.refusal:
                raise InputError(Problem("", 1, refusal))
            register.check_download((each.label for each in found if each.label), "")
            progress, bundles = jobs.progress_of(job, len(found)), []
            for bundle in found:
                bundles.append(class_files.with_headings(bundle, example, language))
                progress(1)
            return _stored(job, bundles)
        finally:
            archives.close_all()


def bundles_of(rows: Iterable[UploadedFile], opened: Mapping[int, bytes]) -> list[Bundle]:
    """The `member` of each file's entry is the id of its row."""
    files: dict[str, list[HandedFile]] = defaultdict(list)
    labels = {}
    for row in rows:
        signs = json.loads(row.signs)
        parts, heading, label = ("", *signs["names"]), signs["heading"], signs["label"]
        entry = Entry(signs["name"], parts, "", row.pk, is_litter=signs["is_litter"])
        file = HandedFile(entry, **signs["facts"], heading=heading and Heading(*heading))
        files[signs["key"]].append(file._replace(packed=opened.get(row.pk, b"")))
        labels[signs["key"]] = label and Label(*label)
    return [Bundle(key, own, labels[key]) for key, own in files.items()]


def id_of(file: HandedFile) -> int:
    assert file.entry.member is not None
    return file.entry.member


def instruction_on(
    bundle: Bundle, choices: Mapping[int, Choice], indices: Mapping[int, int]
) -> Instruction:
    """`choices` are by the files' ids. `indices` has each student's place in the register."""
    own = [choices[id_of(file)] for file in bundle.files]
    chosen = (member for each in own if not each.is_left_out for member in each.owners)
    owners = {indices[member] for member in chosen if member in indices}
    left_out = {position for position, each in enumerate(own) if each.is_left_out}
    return Instruction(tuple(owners), left_out)


def is_open(job: Job) -> bool:
    """Whether the upload still has its files, so that more of it can be applied."""
    return job.files.exclude(signs="").exists()


def close(job: Job) -> None:
    """Deletes the upload's own copies of the files. The list of what became of them stays."""
    with writing():
        job.files.update(data=b"", signs="")
        Job.objects.filter(pk=job.pk).update(worksheet=b"")


def _stored(job: Job, bundles: Sequence[Bundle]) -> dict[int, bytes]:
    files = [file for bundle in bundles for file in bundle.files]
    if sum(file.size for file in files) > archives.MAX_UNPACKED_BYTES:
        cause = f"the zip unpacks past the limit of {archives.MAX_UNPACKED_BYTES:,} bytes; split it"
        raise InputError(Problem("", 1, cause))
    opened = {}
    with writing():
        if not Job.objects.filter(pk=job.pk).exclude(source=b"").update(source=b""):
            return {}  # another run of this job has stored them
        for file, row in zip(files, _rows(job, bundles), strict=True):
            row.save()
            if kept := file.opened:
                name = PurePath(file.entry.source).name
                opened[row.pk] = file.keeping(kept._replace(source=name)).packed
    return opened


def _rows(job: Job, bundles: Sequence[Bundle]) -> Iterator[UploadedFile]:
    """A file that cannot be unpacked is stored as an empty one, so that it goes to a person."""
    for bundle in bundles:
        for file in bundle.files:
            entry = file.entry
            data = class_files.for_marking(entry, archives.read(entry)) if file.digest else b""
            facts = ("is_earlier", "digest", "size", "problem")
            signs = {
                "key": bundle.key,
                "label": bundle.label,
                "name": PurePath(entry.source).name,
                "names": entry.names,
                "is_litter": entry.is_litter,
                "heading": file.heading,
                "facts": {name: getattr(file, name) for name in facts},
            }
            data = data if isinstance(data, bytes) else b""
            yield UploadedFile(
                job=job, path="/".join(entry.names), data=data, signs=json.dumps(signs)
            )

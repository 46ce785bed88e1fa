"""Stores the files of an uploaded class until they are applied, with their signs and choices."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from django.db.models import QuerySet

from grader.cohort import archives
from grader.cohort.archives import Entry
from grader.cohort.bundles import Bundle, HandedFile, bundles_in
from grader.cohort.headings import Heading
from grader.cohort.intake import Instruction, Outcome
from grader.cohort.lms_names import Label
from grader.cohort.register import Register
from grader.errors import InputError, Problem
from grader.jobs import class_files
from grader.web import assignments, jobs, specs
from grader.web.models import Job, UploadedFile, ZipPart
from grader.web.storing import writing

PART_BYTES = 1_000_000
# The outcomes of a file that has left its upload, beside those of the intake.
APPLIED, REPEATED = "applied", "repeated"


class Choice(NamedTuple):
    """What the staff say about a file. `owners` are members' ids, and hold for its whole bundle."""

    owners: Sequence[int] = []
    is_left_out: bool = False

    @classmethod
    def of(cls, row: UploadedFile) -> "Choice":
        return cls(*json.loads(row.choice) or ())


class FileDecision(NamedTuple):
    """What the last preview decided on a file.

    `bundle` is the id of the first file that it came with. `owners` are members' ids, and so are
    `candidates`: all to whom it has ever pointed. One that `is_disputed` needs a person's choice.
    """

    bundle: int = 0
    owners: Sequence[int] = ()
    why: str = ""
    problem: str = ""
    size: int = 0
    candidates: Sequence[int] = ()
    is_disputed: bool = False

    @classmethod
    def of(cls, row: UploadedFile) -> "FileDecision":
        return cls(*json.loads(row.decision) or ())


def store_zip(job: Job, zipped: IO[bytes]) -> None:
    """Call it in the transaction that starts the job."""
    for data in iter(partial(zipped.read, PART_BYTES), b""):
        ZipPart.objects.create(job=job, data=data)


def unpack(job: Job, register: Register) -> dict[int, bytes]:
    """Replaces the job's zip by its files. Gives the `packed` form of each, by its id.

    Raises InputError.
    """
    example = specs.example_of(job.assignment, assignments.latest(job.assignment))
    language = assignments.language_of(job.assignment)
    with TemporaryDirectory() as name:
        with (path := Path(name) / "class.zip").open("wb") as zipped:
            for id in job.zip_parts.order_by("pk").values_list("pk", flat=True):
                zipped.writelines(job.zip_parts.filter(pk=id).values_list("data", flat=True))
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


def waiting_in(job: Job) -> QuerySet[UploadedFile]:
    """The files that the upload still holds, so that they can be applied."""
    return job.files.exclude(signs="")


def let_go(job: Job, ids: Collection[int], outcome: str) -> None:
    """Takes files out of the upload for good, once they are in their students' submissions."""
    own = job.files.filter(pk__in=ids)
    own.filter(outcome=Outcome.GIVEN).update(outcome=outcome)
    own.update(data=b"", signs="", choice="null")


def close(job: Job) -> None:
    """Deletes the upload's own copies of the files. The list of what became of them stays."""
    with writing():
        waiting_in(job).update(data=b"", signs="", choice="null")
        Job.objects.filter(pk=job.pk).update(worksheet=b"")


def _stored(job: Job, bundles: Sequence[Bundle]) -> dict[int, bytes]:
    files = [file for bundle in bundles for file in bundle.files]
    if sum(file.size for file in files) > archives.MAX_UNPACKED_BYTES:
        cause = f"the zip unpacks past the limit of {archives.MAX_UNPACKED_BYTES:,} bytes; split it"
        raise InputError(Problem("", 1, cause))
    opened = {}
    with writing():
        deleted, _ = job.zip_parts.all().delete()
        if not deleted:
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

"""A job: takes in a zip of a class's work, as an LMS or an instructor made it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from django.utils import translation

from grader.cohort import archives
from grader.cohort.archives import Entry
from grader.cohort.register import Person, Register
from grader.cohort.submissions import Submission, submissions_in
from grader.engine.prose import Text
from grader.errors import InputError, Problem
from grader.web import assignments, jobs, rosters, sheets, specs
from grader.web.models import Channel, Job
from grader.web.storing import digest, record
from grader.web.submissions import Work, hand_in, read
from grader.web.words import in_words


def take(job: Job) -> None:
    with TemporaryDirectory() as name:
        (path := Path(name) / "class.zip").write_bytes(job.source)
        try:
            found = submissions_in([str(path)])
            if refusal := found[0].entries[0].refusal:
                raise InputError(Problem("", 1, refusal))
            told = list(_taken(job, found))
        finally:
            archives.close_all()
    with translation.override(job.assignment.course.language):
        report = list(map(in_words, told))
    with jobs.finishing(job, report) as is_first:
        if is_first:
            record(job.user, "uploaded", job.assignment)


def _taken(job: Job, found: Sequence[Submission]) -> Iterator[Text]:
    """The same files of one student count once, however often they are uploaded."""
    assignment, members = job.assignment, list(rosters.students_of(job.assignment.course))
    register = Register([Person(member.name, (member.student_id,)) for member in members])
    entries: dict[int, list[Entry]] = defaultdict(list)
    for submission, by_name in zip(found, register.senders_of(found), strict=True):
        index = _claimant(job, submission, register) if by_name is None else by_name
        if index is None:
            yield Text("{name} fits no one student, and was not taken.", name=submission.key)
        else:
            entries[index] += submission.entries
    progress = jobs.progress_of(job, len(entries))
    for index, own in entries.items():
        work, member = _work(job, own), members[index]
        files = sorted(sha256(data).digest() for _, data in work.files)
        once = digest("class", assignment.pk, member.pk, files)
        sheet = sheets.of(assignment, member)
        is_judged = sheet.counted is not None and sheet.counted.manual_score is not None
        stored, is_new = hand_in(sheet, work, Channel.CLASS_UPLOAD, once)
        if is_new and is_judged:
            yield Text("{name} has a manual mark for earlier work.", name=member.name)
        elif not is_new and stored.pk != sheet.counted_id:
            yield Text(
                "{name} has handed in these files before, and other work counts.", name=member.name
            )
        progress(1)
    yield Text("Students whose work was taken: {count}.", count=len(entries))


def _claimant(job: Job, submission: Submission, register: Register) -> int | None:
    example = specs.example_of(job.assignment, assignments.latest(job.assignment))
    named = read(example, _work(job, submission.entries)).student
    return register.claimed_by(submission, register.with_id(named))


def _work(job: Job, entries: Sequence[Entry]) -> Work:
    """A file that cannot be unpacked stands as an empty one, and so goes to a person."""
    files = [
        (PurePath(source).name, data if isinstance(data, bytes) else b"")
        for source, data in archives.contents(entries)
    ]
    return Work(job.assignment.course.language, files=files)

"""Two jobs for a zip of a class's work: making its preview, and applying just what that showed."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils import translation

from grader.cohort.class_lists import ClassList, read_class_list
from grader.cohort.intake import Intake, Outcome, intake_of
from grader.cohort.register import Person, Register
from grader.errors import InputError, Problem
from grader.web import jobs, rosters, sheets, uploaded_files, uploaded_works
from grader.web.models import Assignment, Job, Member, UploadedFile, UploadedWork
from grader.web.storing import record, writing
from grader.web.uploaded_files import Choice, Told, id_of
from grader.web.uploaded_works import TO_APPLY, Plan, Share, State
from grader.web.words import in_words

BATCH = 100


def preview(job: Job) -> None:
    """Decides whose each file is, and marks each student's files. No mark changes."""
    members = list(rosters.students_of(job.assignment.course))
    if not members:
        raise InputError(Problem("", 1, "the course has no students; add its roster first"))
    register = _register(job, members)
    opened = uploaded_files.unpack(job, register) if job.source else {}
    rows = {row.pk: row for row in job.files.defer("data").order_by("pk")}
    bundles = uploaded_files.bundles_of(rows.values(), opened)
    choices = {id: Choice.of(row) for id, row in rows.items()}
    indices = {member.pk: index for index, member in enumerate(members)}
    told = {each.key: uploaded_files.instruction_on(each, choices, indices) for each in bundles}
    intake = intake_of(bundles, register, told)
    earlier = {work.member_id: work for work in job.works.defer("result", "summary")}
    shares, works = list(_shares(intake, members)), list[UploadedWork]()
    progress = jobs.progress_of(job, len(shares))
    for share in shares:
        works.append(uploaded_works.previewed(job, share, register, earlier.get(share.member.pk)))
        progress(1)
    with translation.override(job.assignment.course.language):
        decided = [
            row for row in _decided(intake, register, rows) if not choices[row.pk].is_applied
        ]
    with jobs.finishing(job) as is_first:
        if is_first:
            _store(job, works, decided)


def apply(job: Job) -> None:
    """Work is applied only if its preview still holds. The rest is previewed again."""
    ready = list(job.works.filter(state__in=TO_APPLY).values_list("pk", flat=True))
    progress, count = jobs.progress_of(job, len(ready)), 0
    for id in ready:
        work = job.works.select_related("member").filter(pk=id, state__in=TO_APPLY).first()
        count += bool(work and uploaded_works.apply(job, work))
        progress(1)
    with writing():
        _keep_what_is_applied(job)
        record(job.user, "uploaded", job.assignment, detail=count)
    preview(job)


def register_of(assignment: Assignment, members: Sequence[Member]) -> Register:
    issued = dict(assignment.sheets.filter(version__isnull=False).values_list("member", "variant"))
    numbers = (issued.get(each.pk, sheets.number_for(assignment, each)) for each in members)
    people = [
        Person(member.name, (member.student_id,), variants=(number,))
        for member, number in zip(members, numbers, strict=True)
    ]
    return Register(people, has_roster=True)


def _register(job: Job, members: Sequence[Member]) -> Register:
    register = register_of(job.assignment, members)
    if not job.worksheet:
        return register
    listing = _gradebook(bytes(job.worksheet))
    return register.with_gradebook(Register(listing.people, listing.lms))


def _gradebook(data: bytes) -> ClassList:
    with TemporaryDirectory() as name:
        (path := Path(name) / "gradebook.csv").write_bytes(data)
        try:
            return read_class_list(str(path))
        except InputError as error:
            cause = f"the gradebook, line {error.problems[0].line}: {error.problems[0].message}"
            raise InputError(Problem("", 1, cause)) from error


def _shares(intake: Intake, members: Sequence[Member]) -> Iterator[Share]:
    """A student who has work both alone and in a group gets all of it as one submission."""
    for index, own in intake.owners_with.items():
        claims = [claim for owners in own for claim in intake.by_owners[owners]]
        if files := [file for claim in claims for file in claim.files]:
            reservations = intake.reservations_about(intake.by_owners[own[0]])
            yield Share(members[index], files, own[0], reservations)


def _decided(
    intake: Intake, register: Register, rows: dict[int, UploadedFile]
) -> Iterator[UploadedFile]:
    """The rows whose decision is new or has changed, with that decision."""
    for key, claim in intake.claims.items():
        files = claim.bundle.files
        for file, decision in zip(files, intake.decisions_on(key), strict=True):
            owners = [_name_of(register.people[index]) for index in decision.owners]
            why = in_words(decision.why)
            told = json.dumps(Told(id_of(files[0]), owners, why, file.problem, file.size))
            row = rows[id_of(file)]
            if (row.outcome, row.decision) != (decision.outcome, told):
                row.outcome, row.decision = decision.outcome, told
                yield row


def _name_of(person: Person) -> str:
    """With the course's own id, which the staff know, and not the LMS's number."""
    return person._replace(lms_id="").key


def _store(job: Job, works: Sequence[UploadedWork], decided: Sequence[UploadedFile]) -> None:
    outdated = set(job.works.values_list("pk", flat=True)) - {work.pk for work in works}
    for id in outdated:
        job.works.filter(pk=id).delete()
    UploadedWork.objects.bulk_create([work for work in works if work.pk is None], BATCH)
    for row in decided:
        row.save(update_fields=["outcome", "decision"])
    is_undecided = job.files.filter(outcome=Outcome.UNDECIDED).exists()
    is_done = all(work.state in (State.APPLIED, State.REPEATED) for work in works)
    if job.kind == Job.Kind.APPLY_UPLOAD and is_done and not is_undecided:
        uploaded_files.close(job)


def _keep_what_is_applied(job: Job) -> None:
    """An applied file stays with its students, whatever the roster becomes."""
    owners: dict[int, list[int]] = {}
    for work in job.works.filter(state=State.APPLIED).only("member", "plan", "job"):
        for id, _ in Plan.of(work).files:
            owners.setdefault(id, []).append(work.member_id)
    waiting = job.works.filter(state__in=TO_APPLY).only("plan", "job")
    for id in owners.keys() - {id for work in waiting for id, _ in Plan.of(work).files}:
        job.files.filter(pk=id).update(choice=json.dumps(Choice(owners[id], is_applied=True)))

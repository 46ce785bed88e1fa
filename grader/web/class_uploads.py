"""Two jobs for a zip of a class's work: making its preview, and applying just what that showed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils import translation

from grader.cohort.class_lists import ClassList, read_class_list
from grader.cohort.intake import Decision, Intake, Outcome, intake_of
from grader.cohort.register import Person, Register
from grader.engine.prose import Text
from grader.errors import InputError, Problem
from grader.web import jobs, rosters, sheets, uploaded_files, uploaded_works
from grader.web.models import Assignment, Job, Member, UploadedFile, UploadedWork
from grader.web.storing import digest, record, writing
from grader.web.uploaded_files import Choice, FileDecision, id_of
from grader.web.uploaded_works import StudentFiles
from grader.web.words import in_words

BATCH = 100
STILL_DISPUTED = Text("It was in doubt before, or its student has left the class. Say whose it is.")


def preview(job: Job) -> None:
    """Decides whose each waiting file is, and marks each student's files. No mark changes."""
    members = list(rosters.students_of(job.assignment.course))
    if not members:
        raise InputError(Problem("", 1, "the course has no students; add its roster first"))
    register = _register(job, members)
    opened = uploaded_files.unpack(job, register) if job.zip_parts.exists() else {}
    rows = {row.pk: row for row in uploaded_files.waiting_in(job).defer("data").order_by("pk")}
    bundles = uploaded_files.bundles_of(rows.values(), opened)
    choices = {id: Choice.of(row) for id, row in rows.items()}
    indices = {member.pk: index for index, member in enumerate(members)}
    told = {each.key: uploaded_files.instruction_on(each, choices, indices) for each in bundles}
    disputed = {
        each.key
        for each in bundles
        if any(_is_disputed(rows[id_of(f)], indices) for f in each.files)
    }
    intake = _holding_back(intake_of(bundles, register, told), disputed)
    earlier = {work.member_id: work for work in job.works.defer("result", "summary")}
    students, works = list(_by_student(job, intake, members)), list[UploadedWork]()
    progress = jobs.progress_of(job, len(students))
    for own in students:
        works.append(uploaded_works.previewed(job, own, register, earlier.get(own.member.pk)))
        progress(1)
    with translation.override(job.assignment.course.language):
        decided = list(_decided(intake, members, rows, disputed))
    with jobs.finishing(job) as is_first:
        if is_first:
            _store(job, works, decided)


def apply(job: Job) -> None:
    """Work is applied only if its preview still holds. The rest is previewed again."""
    batches = uploaded_works.sharing_files(job)
    progress, count = jobs.progress_of(job, len(batches)), 0
    for ids in batches:
        count += uploaded_works.apply(job, ids)
        progress(1)
    with writing():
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


def _is_disputed(row: UploadedFile, students: Mapping[int, int]) -> bool:
    """Whether it was ever undecided, or was given to people of whom none is a student any more."""
    decision = FileDecision.of(row)
    owners = Choice.of(row).owners or decision.owners
    return decision.is_disputed or bool(owners and students.keys().isdisjoint(owners))


def _holding_back(intake: Intake, disputed: set[str]) -> Intake:
    """Keeps undecided files undecided until a person chooses.

    A later preview sees fewer files or other students. It may no longer see that a name fits two
    students, or that a folder holds the work of several.
    """
    undecided = Decision(Outcome.UNDECIDED, STILL_DISPUTED)
    held = {
        key: claim._replace(decision=undecided)
        for key, claim in intake.claims.items()
        if key in disputed and claim.decision.owners and not intake.instructions[key].owners
    }
    return replace(intake, claims={**intake.claims, **held})


def _by_student(job: Job, intake: Intake, members: Sequence[Member]) -> Iterator[StudentFiles]:
    """A student who has work both alone and in a group gets all of it as one submission."""
    for index, own in intake.owners_with.items():
        claims = [claim for owners in own for claim in intake.by_owners[owners]]
        if files := [file for claim in claims for file in claim.files]:
            group = sorted(members[each].pk for each in max(own, key=len))
            yield StudentFiles(
                members[index],
                files,
                [id_of(file) for claim in claims for file in claim.bundle.files],
                own[0],
                digest(job.assignment_id, group) if len(group) > 1 else "",
                intake.reservations_about(intake.by_owners[own[0]]),
            )


def _decided(
    intake: Intake, members: Sequence[Member], rows: Mapping[int, UploadedFile], disputed: set[str]
) -> Iterator[UploadedFile]:
    """The rows whose decision is new or has changed, with that decision."""
    for key, claim in intake.claims.items():
        files = claim.bundle.files
        pointed_to = {members[index].pk for index in (*claim.candidates, *claim.decision.owners)}
        for file, decision in zip(files, intake.decisions_on(key), strict=True):
            row = rows[id_of(file)]
            new = FileDecision(
                id_of(files[0]),
                [members[index].pk for index in decision.owners],
                in_words(decision.why),
                file.problem,
                file.size,
                sorted({*pointed_to, *FileDecision.of(row).candidates}),
                claim.decision.outcome is Outcome.UNDECIDED or key in disputed,
            )
            if (row.outcome, row.decision) != (decision.outcome, stored := json.dumps(new)):
                row.outcome, row.decision = decision.outcome, stored
                yield row


def _store(job: Job, works: Sequence[UploadedWork], decided: Sequence[UploadedFile]) -> None:
    outdated = set(job.works.values_list("pk", flat=True)) - {work.pk for work in works}
    for id in outdated:
        job.works.filter(pk=id).delete()
    UploadedWork.objects.bulk_create([work for work in works if work.pk is None], BATCH)
    for row in decided:
        row.save(update_fields=["outcome", "decision"])
    is_undecided = job.files.filter(outcome=Outcome.UNDECIDED).exists()
    if job.kind == Job.Kind.APPLY_UPLOAD and not (works or is_undecided):
        uploaded_files.close(job)

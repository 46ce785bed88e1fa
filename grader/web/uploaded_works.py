"""What an uploaded class would give one student: marked for the preview, and stored on Apply."""

import json
from collections.abc import Iterable, Sequence
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple, cast

from django.db import transaction

from grader.authoring import variants
from grader.cohort import archives
from grader.cohort.bundles import HandedFile
from grader.cohort.counting_mark import CountingMark
from grader.cohort.headings import Heading
from grader.cohort.intake import Reservations
from grader.cohort.register import Register
from grader.engine import reasons
from grader.engine.prose import some_of
from grader.engine.reasons import Reason
from grader.jobs import class_files, variant_choice
from grader.marking.review import Status
from grader.web import assignments, marks, sheets, specs, submissions, uploaded_files
from grader.web.models import (
    Channel,
    File,
    Job,
    Member,
    Sheet,
    Submission,
    UploadedFile,
    UploadedWork,
    as_float,
)
from grader.web.storing import digest, writing
from grader.web.uploaded_files import id_of


class State(StrEnum):
    READY = "ready"
    CHANGED = "changed"  # it is ready again, after its student's records changed under a preview
    REPEATED = "repeated"  # the student has a submission of these very files
    TOO_LARGE = "too_large"


TO_APPLY = (State.READY, State.CHANGED)


class StudentFiles(NamedTuple):
    """One student's files in an upload. `owners` are the indices of all who share them.

    `row_ids` also has the files that came with them and are left out.
    """

    member: Member
    files: Sequence[HandedFile]
    row_ids: Sequence[int]
    owners: Sequence[int]
    group_key: str
    reservations: Reservations


class PreviewedMark(NamedTuple):
    """A mark as the preview shows it. Without a `status`, there is no work."""

    status: str = ""
    score: float | None = None
    is_by_a_person: bool = False


class Plan(NamedTuple):
    """What a submission is made from, and the marks that count `before` and `after` it."""

    idempotency_key: str
    inputs: str  # a digest of what the intake gave
    files: Sequence[tuple[int, str]]  # each one's id and name
    row_ids: Sequence[int]  # the files that leave the upload with it
    adds_to: int | None  # the submission that the files join, in place of making a new one
    group_key: str
    code: str | None
    variant: int | None
    intake_reasons: str
    language: str
    before: PreviewedMark
    after: PreviewedMark

    @classmethod
    def of(cls, work: UploadedWork) -> "Plan":
        plan = cls(*json.loads(work.plan))
        return plan._replace(before=PreviewedMark(*plan.before), after=PreviewedMark(*plan.after))


def drawn_for(sheet: Sheet, code: str | None) -> Sheet:
    """With its numbers. A sheet that the command printed may be from an earlier version."""
    assignment = sheet.assignment
    versions = assignment.versions.order_by("-number") if code and not sheet.version_id else ()
    issuing = (
        v for v in versions if variants.has_issued(specs.example_of(assignment, v), str(code))
    )
    return sheets.drawn(sheet, next(issuing, None))


def basis_of(sheet: Sheet) -> str:
    """A digest of all that a preview for this sheet rests on, apart from the upload itself."""
    issue = sheet.version_id, sheet.rules_id, sheet.variant
    records = marks.records_of(sheet)
    # A correction may leave the score as it was, but files that join the work are marked with it.
    own = sheet.submissions.order_by("pk").values_list("revision", flat=True) if records else ()
    return digest(issue, sheet.course_language, sheet.assignment.counts_best, records, list(own))


def previewed(
    job: Job, own: StudentFiles, register: Register, earlier: UploadedWork | None
) -> UploadedWork:
    """Marks the student's files, unless the `earlier` preview still holds. Nothing is stored.

    They join the submission that this upload has already given the student, unless that has been
    withdrawn. So a student has each file once, and withdrawing that submission hides it.
    """
    heading = class_files.heading_of(own.files) or Heading()
    applied = job.submissions.filter(sheet__member=own.member, is_withdrawn=False).last()
    kept = submissions.work_in(applied) if applied else None
    kept_files = kept.files if kept else ()
    kept_digests = {sha256(data).digest() for _, data in kept_files}
    files = [f for f in class_files.distinct(own.files) if _digest_of(f) not in kept_digests]
    key = _key_of(job, own.member, [*kept_digests, *map(_digest_of, files)])
    codes = [reason.code for reason in own.reservations.about(is_incomplete=True)]
    inputs = digest(key, own.row_ids, own.group_key, codes)
    sheet = drawn_for(sheets.of(job.assignment, own.member), heading.code)
    basis, state = basis_of(sheet), State.READY
    if earlier and (Plan.of(earlier).inputs, earlier.basis) == (inputs, basis):
        return earlier
    sizes = [*(len(data) for _, data in kept_files), *(file.size for file in files)]
    if len(sizes) > archives.MAX_OWN_FILES or sum(sizes) > archives.MAX_OWN_BYTES:
        files, state = [], State.TOO_LARGE
    elif _is_repeated(job, sheet, key):
        state = State.REPEATED
    elif earlier and earlier.state in TO_APPLY and earlier.basis != basis:
        state = State.CHANGED
    named = [(id_of(file), file.entry.source) for file in files]
    if kept:
        work = kept._replace(files=[*kept_files, *_with_data(named)])
    else:
        language, opened = assignments.language_on(sheet), class_files.kept_open(files)
        work = submissions.Work(language, files=_with_data(named), opened=opened)
    new = _marked(sheet, work, own, register, heading, applied)
    adds_to = applied.pk if applied else None
    before = _as_previewed(marks.counting_on(sheet))
    plan = Plan(
        idempotency_key=key,
        inputs=inputs,
        files=named,
        row_ids=own.row_ids,
        adds_to=adds_to,
        group_key=own.group_key or (applied.group_key if applied else ""),
        code=heading.code,
        variant=new.variant,
        intake_reasons=new.intake_reasons,
        language=work.language,
        before=before,
        after=_as_previewed(marks.counting_on(sheet, new, adds_to))
        if state in TO_APPLY
        else before,
    )
    return UploadedWork(
        job=job, member=own.member, basis=basis, plan=json.dumps(plan), state=state, **_marking(new)
    )


def sharing_files(job: Job) -> list[set[int]]:
    """The ids of the upload's works, in sets that have no file in common with each other."""
    by_file: dict[int, set[int]] = {}
    by_work: dict[int, set[int]] = {}
    for work in job.works.only("plan", "job").order_by("pk"):
        row_ids = Plan.of(work).row_ids
        for id in row_ids:
            by_file.setdefault(id, set()).add(work.pk)
        linked = (by_work.get(other, {other}) for id in row_ids for other in by_file[id])
        joined = set[int]().union(*linked)
        by_work |= dict.fromkeys(joined, joined)
    return [ids for id, ids in by_work.items() if id == min(ids)]


def apply(job: Job, ids: set[int]) -> int:
    """Moves the files of these works out of the upload, into submissions. Gives their number.

    Nothing is stored if any of the previews no longer holds, so that a file is never both applied
    and waiting.
    """
    works = list(job.works.filter(pk__in=ids).select_related("member").order_by("member"))
    plans = [Plan.of(work) for work in works]
    if not works or any(work.member.is_staff or work.state == State.TOO_LARGE for work in works):
        return 0
    drawn = [
        drawn_for(sheets.of(job.assignment, work.member), plan.code)
        for work, plan in zip(works, plans, strict=True)
    ]
    with writing():
        locked = list(map(sheets.locked, drawn))
        deleted, _ = job.works.filter(pk__in=ids).delete()
        if deleted != len(ids) or list(map(basis_of, locked)) != [work.basis for work in works]:
            transaction.set_rollback(True)
            return 0
        new = [each for each in zip(works, plans, locked, strict=True) if each[0].state in TO_APPLY]
        for work, plan, sheet in new:
            if plan.adds_to:
                _join(sheet.submissions.get(pk=plan.adds_to), work, plan, sheet)
            else:
                _store(job, work, plan, sheet)
        outcome = uploaded_files.APPLIED if new else uploaded_files.REPEATED
        uploaded_files.let_go(job, {id for plan in plans for id in plan.row_ids}, outcome)
    return len(new)


def _store(job: Job, previewed: UploadedWork, plan: Plan, sheet: Sheet) -> None:
    submission = Submission(
        sheet=sheet,
        issued_id=sheet.version_id,
        variant=plan.variant,
        intake_reasons=plan.intake_reasons,
        channel=Channel.CLASS_UPLOAD,
        language=plan.language,
        idempotency_key=plan.idempotency_key,
        upload=job,
        group_key=plan.group_key,
        **_marking(previewed),
    )
    submissions.store(submission, submissions.Work(plan.language, files=_with_data(plan.files)))


def _join(submission: Submission, previewed: UploadedWork, plan: Plan, sheet: Sheet) -> None:
    """Adds the files to a submission, and marks it again as a correction would."""
    for name, data in _with_data(plan.files):
        File.objects.create(sheet=sheet, submission=submission, name=name, data=data)
    submission.version_id, submission.variant = previewed.version_id, plan.variant
    submission.intake_reasons, submission.group_key = plan.intake_reasons, plan.group_key
    status = cast(Status, previewed.status)
    marks.replace_marking(submission, status, previewed.score, previewed.result, previewed.summary)
    marks.recount(sheet)


def _key_of(job: Job, member: Member, digests: Iterable[bytes]) -> str:
    """The same files of one student count once, however often they are uploaded."""
    return digest("class", job.assignment_id, member.pk, sorted(digests))


def _is_repeated(job: Job, sheet: Sheet, key: str) -> bool:
    """Whether a submission was made from just these files, or has them since others joined it."""
    if sheet.pk is None:
        return False
    uploads = sheet.submissions.filter(channel=Channel.CLASS_UPLOAD, is_withdrawn=False)
    for each in uploads.only("sheet", "idempotency_key", "revision"):
        keys = [each.idempotency_key]
        if each.revision:
            stored = each.files.values_list("data", flat=True)
            keys.append(_key_of(job, sheet.member, {sha256(data).digest() for data in stored}))
        if key in keys:
            return True
    return False


def _marked(
    sheet: Sheet,
    work: submissions.Work,
    own: StudentFiles,
    register: Register,
    heading: Heading,
    applied: Submission | None,
) -> Submission:
    assert sheet.version is not None
    example = specs.example_of(sheet.assignment, sheet.version)
    issued = variant_choice.issued_to(example, register, own.owners, heading)
    candidates, about_the_variant = variant_choice.choose(example, heading, issued)
    carried = _reasons_carried_from(applied, own) if applied else []

    def on_variant(number: int | None, *, is_incomplete: bool = False) -> Submission:
        found = [*carried, *own.reservations.about(is_incomplete=is_incomplete), *about_the_variant]
        return submissions.marked(
            sheet,
            work,
            Channel.CLASS_UPLOAD,
            variant=None if number == sheet.variant else number,
            intake_reasons=list({reason.code: reason for reason in found}.values()),
        )

    if applied and applied.variant is not None and not heading.code:
        best = on_variant(applied.variant)
    else:
        numbers = (variant_choice.number_of(each) for each in candidates if each.code)
        best = variant_choice.best_of(numbers, on_variant) or on_variant(None)
    exercise = submissions.exercise_for(best) if own.reservations.if_incomplete else None
    if exercise and submissions.result_of(exercise, work).lacks_values:
        return on_variant(best.variant, is_incomplete=True)
    return best


def _reasons_carried_from(applied: Submission, own: StudentFiles) -> list[Reason]:
    """The doubts about work that was applied before still hold when files are added to it."""
    outdated = reasons.VALUES_IN_AN_UNDECIDED_FILE.code  # the intake has just weighed that again
    found = [each for each in submissions.intake_reasons_of(applied) if each.code != outdated]
    if applied.group_key != own.group_key:
        names = [
            *applied.files.values_list("name", flat=True),
            *(f.entry.source for f in own.files),
        ]
        found.append(reasons.SEVERAL_HAND_INS.about(names=some_of(names)))
    return found


def _digest_of(file: HandedFile) -> bytes:
    """A file that could not be unpacked is stored as an empty one."""
    return bytes.fromhex(file.digest) or sha256().digest()


def _with_data(files: Sequence[tuple[int, str]]) -> list[tuple[str, bytes]]:
    """The name and the content of each waiting file, which is given by its id and name."""
    rows = UploadedFile.objects.filter(pk__in=[id for id, _ in files]).values_list("pk", "data")
    data = dict(rows)
    return [(name, bytes(data[id])) for id, name in files]


def _marking(marked: Submission | UploadedWork) -> dict[str, object]:
    names = ("version_id", "status", "score", "result", "summary")
    return {name: getattr(marked, name) for name in names}


def _as_previewed(counting: CountingMark[int] | None) -> PreviewedMark:
    if counting is None:
        return PreviewedMark()
    return PreviewedMark(
        counting.mark.status, as_float(counting.mark.score), counting.mark.is_by_a_person
    )

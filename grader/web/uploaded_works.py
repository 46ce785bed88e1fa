"""What an uploaded class would give one student: marked for the preview, and stored on Apply."""

import json
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from grader.authoring import variants
from grader.cohort import archives
from grader.cohort.bundles import HandedFile
from grader.cohort.counting_mark import CountingMark
from grader.cohort.headings import Heading
from grader.cohort.intake import Reservations
from grader.cohort.register import Register
from grader.engine.reasons import Reason
from grader.jobs import class_files, variant_choice
from grader.web import assignments, marks, sheets, specs, submissions
from grader.web.models import (
    Assignment,
    Channel,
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
    APPLIED = "applied"
    REPEATED = "repeated"  # the student has a submission of these very files
    TOO_LARGE = "too_large"


TO_APPLY = (State.READY, State.CHANGED)


class Share(NamedTuple):
    """One student's files in an upload. `owners` are the indices of all who share them."""

    member: Member
    files: Sequence[HandedFile]
    owners: Sequence[int]
    reservations: Reservations

    def once(self, job: Job) -> str:
        """The same files of one student count once, however often they are uploaded."""
        own = class_files.distinct(self.files)
        digests = sorted(bytes.fromhex(file.digest) or sha256().digest() for file in own)
        return digest("class", job.assignment_id, self.member.pk, digests)


class Shown(NamedTuple):
    """A mark as the preview shows it. Without a `status`, there is no work."""

    status: str = ""
    score: float | None = None
    is_by_a_person: bool = False


class Plan(NamedTuple):
    """What a submission is made from, and the marks that count `before` and `after` it."""

    once: str
    inputs: str  # a digest of what the intake gave
    files: Sequence[tuple[int, str]]  # each one's id and name
    code: str | None
    variant: int | None
    intake_reasons: str
    language: str
    before: Shown
    after: Shown

    @classmethod
    def of(cls, work: UploadedWork) -> "Plan":
        plan = cls(*json.loads(work.plan))
        return plan._replace(before=Shown(*plan.before), after=Shown(*plan.after))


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
    return digest(issue, sheet.assignment.counts_best, marks.records_of(sheet))


def previewed(
    job: Job, share: Share, register: Register, earlier: UploadedWork | None
) -> UploadedWork:
    """Marks the student's files, unless the `earlier` preview still holds. Nothing is stored."""
    heading = class_files.heading_of(share.files) or Heading()
    about = share.reservations.about(is_incomplete=True)
    inputs = digest(share.once(job), len(share.owners), [reason.code for reason in about])
    was = earlier and Plan.of(earlier)
    if earlier and was and earlier.state == State.APPLIED and was.once == share.once(job):
        return earlier
    sheet = drawn_for(sheets.of(job.assignment, share.member), heading.code)
    basis = basis_of(sheet)
    if earlier and was and (was.inputs, earlier.basis) == (inputs, basis):
        return earlier
    files, state = class_files.distinct(share.files), State.READY
    if len(files) > archives.MAX_OWN_FILES or sum(f.size for f in files) > archives.MAX_OWN_BYTES:
        files, state = [], State.TOO_LARGE
    elif Submission.objects.filter(once=share.once(job), is_withdrawn=False).exists():
        state = State.REPEATED
    elif earlier and earlier.state in TO_APPLY and earlier.basis != basis:
        state = State.CHANGED
    named = [(id_of(file), file.entry.source) for file in files]
    work = _work(named, assignments.language_on(sheet))._replace(
        opened=class_files.kept_open(files)
    )
    new = _marked(sheet, work, share, register, heading)
    before = _shown(marks.counting_on(sheet))
    after = _shown(marks.counting_on(sheet, new)) if state in TO_APPLY else before
    plan = Plan(
        share.once(job),
        inputs,
        named,
        heading.code,
        new.variant,
        new.intake_reasons,
        work.language,
        before,
        after,
    )
    return UploadedWork(
        job=job,
        member=share.member,
        basis=basis,
        plan=json.dumps(plan),
        state=state,
        **_marking(new),
    )


def apply(job: Job, previewed: UploadedWork) -> bool:
    """Stores the previewed submission. False if what the preview rested on has changed."""
    plan, assignment = Plan.of(previewed), job.assignment
    work, sheet = _work(plan.files, plan.language), sheets.of(assignment, previewed.member)
    if sheet.is_trial or basis_of(drawn_for(sheet, plan.code)) != previewed.basis:
        return False
    with writing():
        sheet = sheets.locked(sheet)
        if basis_of(sheet) != previewed.basis:  # it has changed just now
            return False
        submission = Submission(
            sheet=sheet,
            issued_id=sheet.version_id,
            variant=plan.variant,
            intake_reasons=plan.intake_reasons,
            channel=Channel.CLASS_UPLOAD,
            language=plan.language,
            once=plan.once,
            **_marking(previewed),
        )
        submissions.store(submission, work)
        job.works.filter(pk=previewed.pk).update(state=State.APPLIED, result="", summary="")
    return True


def shared_with_an_earlier_one(assignment: Assignment) -> set[int]:
    """The ids of the submissions of a group's work, except for each group's first that counts."""
    works = UploadedWork.objects.filter(job__assignment=assignment, state=State.APPLIED)
    counted = dict(assignment.sheets.values_list("counted__once", "counted"))
    by_files: dict[str, list[int]] = defaultdict(list)
    for plan in map(Plan.of, works.only("plan").order_by("pk")):
        if plan.once in counted:
            by_files[str(plan.files)].append(counted[plan.once])
    return {id for ids in by_files.values() for id in ids[1:]}


def _marked(
    sheet: Sheet, work: submissions.Work, share: Share, register: Register, heading: Heading
) -> Submission:
    assert sheet.version is not None
    example = specs.example_of(sheet.assignment, sheet.version)
    issued = variant_choice.issued_to(example, register, share.owners, heading)
    candidates, about_the_variant = variant_choice.choose(example, heading, issued)

    def on_variant(number: int | None, *, is_incomplete: bool = False) -> Submission:
        found: list[Reason] = [*share.reservations.about(is_incomplete=is_incomplete)]
        return submissions.marked(
            sheet,
            work,
            Channel.CLASS_UPLOAD,
            variant=None if number == sheet.variant else number,
            intake_reasons=[*found, *about_the_variant],
        )

    numbers = (variant_choice.number_of(each) for each in candidates if each.code)
    best = variant_choice.best_of(numbers, on_variant) or on_variant(None)
    exercise = submissions.exercise_for(best) if share.reservations.if_incomplete else None
    if exercise and submissions.result_of(exercise, work).lacks_values:
        return on_variant(best.variant, is_incomplete=True)
    return best


def _work(files: Sequence[tuple[int, str]], language: str) -> submissions.Work:
    rows = UploadedFile.objects.filter(pk__in=[id for id, _ in files]).values_list("pk", "data")
    data = dict(rows)
    return submissions.Work(language, files=[(name, bytes(data[id])) for id, name in files])


def _marking(marked: Submission | UploadedWork) -> dict[str, object]:
    names = ("version_id", "status", "score", "result", "summary")
    return {name: getattr(marked, name) for name in names}


def _shown(counting: CountingMark[int] | None) -> Shown:
    if counting is None:
        return Shown()
    return Shown(counting.mark.status, as_float(counting.mark.score), counting.mark.is_by_a_person)

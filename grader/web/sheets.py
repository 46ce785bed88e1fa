"""Issues each member's own copy of an assignment, and keeps their draft."""

import json
import secrets
from collections.abc import Mapping

from grader.authoring import codes
from grader.jobs.summarising import key_prints
from grader.specs.exercise import Exercise
from grader.web import assignments, rosters, specs
from grader.web.models import Assignment, Member, Sheet, Version
from grader.web.storing import is_inserted, writing

MOST_DRAWS = 25
_ISSUE = ("version", "rules", "variant", "course_language", "numbers", "key_prints")


class NoVariantError(Exception):
    """All that practice could show is what a graded assignment asks."""


def number_for(assignment: Assignment, member: Member) -> int:
    """The staff get other numbers than they would have as students."""
    id = f"staff {member.pk}" if member.is_staff else member.student_id
    return codes.number_of(assignment.seed, id)


def drawn(sheet: Sheet, version: Version | None = None) -> Sheet:
    """With its numbers, which are not saved yet. Those that it has already stay."""
    if sheet.version_id is None:
        sheet.version = version or assignments.latest(sheet.assignment)
        sheet.variant = number_for(sheet.assignment, sheet.member)
        sheet.course_language = sheet.assignment.course.language
        sheet.rules = _rules_of_regrade(sheet, version) if version else None
        exercise = exercise_on(sheet)
        sheet.numbers = specs.numbers_in(exercise)
        sheet.key_prints = json.dumps(key_prints(exercise) if exercise.spec.variants else [])
    return sheet


def _rules_of_regrade(sheet: Sheet, issued: Version) -> Version | None:
    """A sheet that the command printed may come in after its version has been regraded."""
    applied = sheet.assignment.jobs.filter(
        regrade__finished__isnull=False, regrade__has_failed=False
    )
    later = Version.objects.filter(pk__in=applied.values("version"), number__gt=issued.number)
    for rules in later.order_by("-number"):
        if specs.to_mark_by(sheet.assignment, issued, rules, sheet.variant):
            return rules
    return None


def exercise_on(sheet: Sheet) -> Exercise:
    assert sheet.version is not None
    rules = sheet.rules or sheet.version
    exercise = specs.to_mark_by(sheet.assignment, sheet.version, rules, sheet.variant)
    assert exercise is not None  # a regrade gives a sheet only rules that fit it
    return exercise


def of(assignment: Assignment, member: Member) -> Sheet:
    """The member's stored sheet, or else a new one that is not stored. The staff's is a trial."""
    whose = {"assignment": assignment, "member": member, "is_trial": member.is_staff}
    found = Sheet.with_trials.select_related("version").filter(**whose)
    sheet = next(iter(found), None) or Sheet(**whose)
    sheet.assignment, sheet.member = assignment, member
    return sheet


def locked(sheet: Sheet) -> Sheet:
    """Within a transaction: the stored one, issued as this one is unless it was before."""
    issue = {name: getattr(sheet, name) for name in _ISSUE}
    whose = {"assignment": sheet.assignment, "member": sheet.member, "is_trial": sheet.is_trial}
    if sheet.pk is None and is_inserted(new := Sheet(**whose, **issue)):
        return new
    stored = Sheet.with_trials.select_for_update().get(**whose)
    stored.assignment, stored.member = sheet.assignment, sheet.member
    if stored.version_id is None and sheet.version_id is not None:
        for name, value in issue.items():
            setattr(stored, name, value)
        stored.save(update_fields=_ISSUE)
    return stored


def issued_to(assignment: Assignment, member: Member, version: Version | None = None) -> Sheet:
    """The member's sheet, which gets its numbers now if it has none. Raises NoVariantError."""
    sheet = of(assignment, member)
    if sheet.version_id is not None:
        return _on_latest_version(sheet) if sheet.is_trial else sheet
    if assignment.is_practice:
        return with_new_variant(sheet)
    drawn(sheet, version)
    with writing():
        return locked(sheet)


def _on_latest_version(trial: Sheet) -> Sheet:
    """A new version gives a trial all its attempts again. Its draft and its submissions stay."""
    latest = assignments.latest(trial.assignment)
    if trial.version_id != latest.pk:
        trial.version, trial.rules, trial.attempts = latest, None, 0
        trial.numbers = specs.numbers_in(exercise_on(trial))
        with writing():
            trial.save(update_fields=["version", "rules", "attempts", "numbers"])
    return trial


def with_variant(assignment: Assignment, number: int) -> list[Sheet]:
    """The sheets of the students who have this variant, also if they have not opened theirs."""
    issued = assignment.sheets.filter(version__isnull=False)
    waiting = rosters.students_of(assignment.course).exclude(sheets__in=issued)
    unissued = [of(assignment, each) for each in waiting if number_for(assignment, each) == number]
    return [*issued.filter(variant=number), *unissued]


def is_on_a_graded_sheet(sheet: Sheet) -> bool:
    graded = {"assignment__course_id": sheet.assignment.course_id, "assignment__is_practice": False}
    return Sheet.with_trials.filter(numbers=sheet.numbers, **graded).exists()


def is_graded_too(sheet: Sheet) -> bool:
    """Whether a graded assignment has these numbers, for this member or on anyone's sheet."""
    if is_on_a_graded_sheet(sheet):
        return True
    graded = Assignment.objects.filter(course_id=sheet.assignment.course_id, is_practice=False)
    practice = exercise_on(sheet)
    versions = Version.objects.filter(assignment__in=graded).select_related("assignment")
    issued = (
        specs.issued(each.assignment, each, number_for(each.assignment, sheet.member))
        for each in versions
        if specs.exercise_of(each.text).model is practice.model
    )
    return any(specs.gives_away(practice, own) for own in issued)


def with_new_variant(sheet: Sheet) -> Sheet:
    """For practice. Raises NoVariantError."""
    before, sheet.version = sheet.numbers, assignments.latest(sheet.assignment)
    sheet.course_language = sheet.assignment.course.language
    for left in reversed(range(MOST_DRAWS)):
        sheet.variant = codes.GROUPS + secrets.randbelow(codes.NUMBERS - codes.GROUPS)
        sheet.numbers = specs.numbers_in(exercise_on(sheet))
        is_new = sheet.numbers != before or left < MOST_DRAWS // 2
        if is_new and not is_graded_too(sheet):
            break
    else:
        raise NoVariantError
    with writing():
        sheet.pk, sheet.draft, sheet.rounds = locked(sheet).pk, "{}", 1
        sheet.save(update_fields=[*_ISSUE, "draft", "rounds"])
    return sheet


def draft_of(sheet: Sheet) -> dict[str, str]:
    draft: dict[str, str] = json.loads(sheet.draft)
    return draft


def save_draft(sheet: Sheet, values: Mapping[str, str], rounds: int = 0) -> None:
    """Only the values that are given change, so that another tab's are not lost."""
    with writing():
        stored = Sheet.with_trials.select_for_update().only("draft", "rounds").get(pk=sheet.pk)
        merged = {id: text for id, text in {**draft_of(stored), **values}.items() if text}
        sheet.draft, sheet.rounds = json.dumps(merged), max(stored.rounds, rounds)
        if (sheet.draft, sheet.rounds) != (stored.draft, stored.rounds):
            sheet.save(update_fields=["draft", "rounds"])

"""What a change would show to students, or take from them.

The policy is asked about each student before and after the change, so no setting needs a rule of
its own here. Each function is to be called in the transaction that makes the change.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from datetime import datetime
from typing import NamedTuple

from django.forms.models import model_to_dict
from django.utils.timezone import now

from grader.engine.prose import Text, some_of
from grader.web import assignments, policy, rosters, specs
from grader.web.confirming import Consequences
from grader.web.models import Assignment, Member, Sheet
from grader.web.pages import when

Sheets = Mapping[int, Sheet]  # by the member's id


class Access(NamedTuple):
    """What one student can do and see at one moment."""

    may_hand_in: bool
    is_over: bool  # no work would be taken, even if the assignment were open
    is_too_late: bool  # only the deadline is in the way
    has_attempts: bool
    sees_marks: bool
    sees_solution: bool
    may_know_solution: bool  # hiding an assignment does not take back what was seen


def of_terms(changed: Assignment) -> Consequences:
    """The consequences of saving an assignment's settings."""
    stored = _locked(changed)
    if not (stored.is_practice or _students_of(stored)):
        return Consequences(list(_about_newcomers(stored, changed)), model_to_dict(stored))
    before = _sheets_of(stored)
    after = {member: copy(sheet) for member, sheet in before.items()}
    for sheet in after.values():
        sheet.assignment = changed
    return _compared(stored, before, after)


def of_extension(changed: Sheet) -> Consequences:
    """The consequences of saving a student's own deadline and extra attempts."""
    stored = _locked(changed.assignment)
    before = _sheets_of(stored)
    own = copy(before[changed.member_id])
    own.deadline, own.extra_attempts = changed.deadline, changed.extra_attempts
    return _compared(stored, before, {**before, changed.member_id: own})


def of_leaving(member: Member) -> Consequences:
    """The consequences of erasing a student, whose extension may hold back the others' solution."""
    sentences, bases = [], []
    for sheet in member.sheets.exclude(deadline=None).order_by("assignment_id"):
        stored = _locked(sheet.assignment)
        before = _sheets_of(stored)
        found = _compared(stored, before, {id: before[id] for id in before if id != member.pk})
        sentences += [
            Text("{name}: {value}", name=stored.title, value=each) for each in found.sentences
        ]
        bases.append(found.basis)
    return Consequences(sentences, bases)


def of_returning(member: Member) -> Consequences:
    """The consequences of making one of the staff a student again. Staff see every solution."""
    stored = {sheet.assignment_id: sheet for sheet in member.sheets.defer("draft", "key_prints")}
    titles = [
        each.title
        for each in member.course.assignments.filter(is_practice=False).order_by("pk")
        if policy.refusal(stored.get(each.pk) or Sheet(assignment=each)) is None
    ]
    sentence = Text(
        "As one of the staff, {name} could see solutions and corrections. As a student, they can "
        "still hand in: {titles}.",
        name=member.name or member.student_id,
        titles=some_of(titles),
    )
    return Consequences([sentence] if titles else [], titles)


def _locked(assignment: Assignment) -> Assignment:
    return Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)


def _students_of(assignment: Assignment) -> set[int]:
    return set(rosters.students_of(assignment.course).values_list("pk", flat=True))


def _sheets_of(assignment: Assignment) -> Sheets:
    """A sheet for each student, also for those who have not opened theirs. Practice has none."""
    if assignment.is_practice:
        return {}
    stored = {sheet.member_id: sheet for sheet in assignment.sheets.defer("draft", "key_prints")}
    students = _students_of(assignment)
    return {id: Sheet(assignment=assignment) for id in students if id not in stored} | stored


def _access_in(sheets: Sheets, students: Collection[int], at: datetime) -> dict[int, Access]:
    """A former student, who is now one of the staff, may still have the last extension."""
    last_extension = max((each.deadline for each in sheets.values() if each.deadline), default=None)
    return {
        member: _access_to(sheet, last_extension, at)
        for member, sheet in sheets.items()
        if member in students
    }


def _access_to(sheet: Sheet, last_extension: datetime | None, at: datetime) -> Access:
    is_open, has_work = sheet.assignment.is_open, bool(sheet.status)
    refusal, has_attempts = policy.refusal(sheet, at), policy.attempts_left(sheet) != 0
    is_solution_due = policy.is_solution_due(sheet, last_extension, at)
    return Access(
        may_hand_in=is_open and refusal is None,
        is_over=refusal is not None,
        is_too_late=is_open and has_attempts and refusal is policy.TOO_LATE,
        has_attempts=has_attempts,
        sees_marks=is_open and has_work and policy.shows_marks(sheet, at),
        sees_solution=is_open and is_solution_due,
        may_know_solution=is_solution_due and (is_open or has_work),
    )


class _Change(NamedTuple):
    """Each student's access before and after."""

    before: Mapping[int, Access]
    after: Mapping[int, Access]

    def students(self, fits: Callable[[Access, Access], bool]) -> list[int]:
        return sorted(id for id, new in self.after.items() if fits(self.before[id], new))


def _compared(stored: Assignment, before: Sheets, after: Sheets) -> Consequences:
    at, students = now(), _students_of(stored)
    change = _Change(_access_in(before, students, at), _access_in(after, students, at))
    sentences = [*_about_handing_in(change, after), *_about_releases(change, stored)]
    affected = change.students(lambda old, new: old != new)
    return Consequences(sentences, (model_to_dict(stored), affected))


def _about_newcomers(stored: Assignment, changed: Assignment) -> Iterator[Text]:
    """A course in an LMS has no students until they first open it."""
    old, new = (_access_to(Sheet(assignment=each), None, now()) for each in (stored, changed))
    if changed.deadline and new.is_too_late and not old.is_too_late:
        yield Text(
            "The deadline, {deadline}, is in the past. Students who join cannot hand in.",
            deadline=when(changed.deadline),
        )
    if new.sees_solution and not old.sees_solution:
        yield Text("Students who join the course will see the solution at once.")


def _about_handing_in(change: _Change, after: Sheets) -> Iterator[Text]:
    if late := change.students(lambda old, new: new.is_too_late and not old.is_too_late):
        yield Text(
            "The deadline, {deadline}, is in the past. Students who cannot hand in: {count}.",
            deadline=when(min(filter(None, (policy.deadline_of(after[id]) for id in late)))),
            count=len(late),
        )
    if let_in := change.students(lambda old, new: old.may_know_solution and not new.is_over):
        yield Text(
            "Students who may have seen their solution, and can hand in again: {count}.",
            count=len(let_in),
        )


def _about_releases(change: _Change, assignment: Assignment) -> Iterator[Text]:
    if marked := change.students(lambda old, new: new.sees_marks and not old.sees_marks):
        yield Text(
            "Students who will see their marks at once: {count}. With attempts left: {left}.",
            count=len(marked),
            left=sum(change.after[id].has_attempts for id in marked),
        )
    if solved := change.students(lambda old, new: new.sees_solution and not old.sees_solution):
        yield Text(
            "Students who will see the solution at once: {count}. With attempts left: {left}.",
            count=len(solved),
            left=sum(change.after[id].has_attempts for id in solved),
        )
        working = change.students(lambda _, new: new.may_hand_in)
        if working and not specs.exercise_of(assignments.latest(assignment).text).spec.variants:
            yield Text(
                "Students who have the same numbers, and can still hand in: {count}.",
                count=len(working),
            )

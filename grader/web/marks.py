"""Stores what people decide about marks, and keeps each sheet's mark that counts up to date."""

from math import isclose

from django.dispatch import Signal

from grader.cohort.counting_mark import CountingMark, Record, mark_that_counts, marked_again
from grader.engine.prose import Text
from grader.marking.review import Status
from grader.rendering.class_report import percent
from grader.web import sheets
from grader.web.models import Assignment, Sheet, Submission, User, as_float, exact
from grader.web.storing import record, writing

NOT_STORED = 0  # the key of a submission that has no id yet

# Both are sent within the transaction that makes the change.
mark_changed = Signal()  # with the `sheet`, whose mark or deadline may be another
terms_changed = Signal()  # with the `assignment`, whose deadline or release may be another


def records_of(sheet: Sheet) -> dict[int, Record]:
    """The record of each of the sheet's submissions, by its id, oldest first."""
    if sheet.pk is None:
        return {}
    own = sheet.submissions.defer("result", "summary", "answers", "corrections")
    return {each.pk: each.record for each in own.order_by("pk")}


def counting_on(
    sheet: Sheet, new: Submission | None = None, marking_of: int | None = None
) -> CountingMark[int] | None:
    """The mark that counts now, or that would count if a `new` submission were stored.

    With `marking_of`, the new one is only another automatic mark for the submission with that id.
    """
    records = records_of(sheet)
    if new and marking_of in records:
        records[marking_of] = marked_again(records[marking_of], new.record.status, new.record.score)
    elif new:
        records[NOT_STORED] = new.record
    return mark_that_counts(records, sheet.assignment.counting_rule)


def recount(sheet: Sheet, new: Submission | None = None) -> None:
    """Stores the mark that counts on the sheet, which must be locked.

    If a `new` submission is the only change and nothing counted before, no other has to be read.
    """
    if new and sheet.counted_id is None:
        records = {new.pk: new.record}
    else:
        records = records_of(sheet)
        # The rule may have been changed while the work was being marked.
        sheet.assignment.refresh_from_db(fields=["counts_best"])
    if counting := mark_that_counts(records, sheet.assignment.counting_rule):
        sheet.counted_id, sheet.status = counting.key, counting.mark.status
        sheet.score = as_float(counting.mark.score)
    else:
        sheet.counted_id, sheet.status, sheet.score = None, "", None
    sheet.save(update_fields=["counted", "status", "score", "attempts"])
    mark_changed.send(Sheet, sheet=sheet)


def recount_all(assignment: Assignment) -> int:
    """After a change of the rule, within its transaction. Returns how many marks have changed."""
    changed = 0
    for sheet in assignment.sheets.select_for_update().exclude(status="").order_by("pk"):
        before = sheet.status, sheet.score
        recount(sheet)
        changed += (sheet.status, sheet.score) != before
    return changed


def why_it_does_not_count(submission: Submission) -> Text | None:
    """What to tell a person who has just marked this work, unless it is the work that counts."""
    sheet = submission.sheet
    if sheet.is_trial:
        return Text("This is a trial by one of the staff, so it does not count.")
    if submission.is_withdrawn:
        return Text("This work is withdrawn, so it does not count.")
    counting = counting_on(sheet)
    if counting is None or counting.key == submission.pk:
        return None
    if counting.mark.score is None:
        return Text("This work does not count now. The student's mark waits for other work.")
    score = percent(counting.mark.score)
    if sheet.assignment.counts_best:
        return Text("This work does not count. The best submission counts: {score}.", score=score)
    return Text("This work does not count. The last submission counts: {score}.", score=score)


def replace_marking(
    submission: Submission, status: Status, score: float | None, result: str, summary: str
) -> None:
    """Saves it with the automatic mark of a correction or a regrade. Its sheet must be locked."""
    after = marked_again(submission.record, status, exact(score))
    if submission.is_accepted and after.accepted_score is None:
        submission.manual_score, submission.is_accepted = None, False
    submission.status, submission.score = status, score
    submission.result, submission.summary = result, summary
    submission.revision += 1
    submission.save()


def judge(
    submission: Submission, score: float | None, comment: str, user: User, *, accepts: bool = False
) -> None:
    """Saves a manual mark, or one that `accepts` the provisional score. None takes it back."""
    before = submission.manual_score
    # The form shows a score to ten digits, so one that comes back from it is not quite the same.
    is_same = score is not None and before is not None and isclose(score, before, abs_tol=1e-9)
    with writing():
        sheet = sheets.locked(submission.sheet)
        if accepts or not is_same:
            submission.manual_score, submission.is_accepted = score, accepts
        if (submission.manual_score, comment) != (before, submission.comment):
            told = "" if score is None else f"{score:.1%}"
            record(user, "marked", sheet.assignment, sheet.member, told)
        submission.comment = comment
        submission.save(update_fields=["manual_score", "is_accepted", "comment"])
        recount(sheet)


def withdraw(submission: Submission, user: User) -> None:
    """Sets aside work that the staff put in by mistake. Nothing is deleted."""
    _set_withdrawn(submission, True, user, "withdrawn")


def restore(submission: Submission, user: User) -> None:
    """Undoes a withdrawal. The work gets back its place among the student's submissions."""
    _set_withdrawn(submission, False, user, "restored")


def discard(submission: Submission, user: User) -> None:
    """Deletes withdrawn work for good, with its files."""
    with writing():
        sheet = sheets.locked(submission.sheet)
        deleted, _ = sheet.submissions.filter(pk=submission.pk, is_withdrawn=True).delete()
        if deleted:
            record(user, "discarded", sheet.assignment, sheet.member)


def _set_withdrawn(submission: Submission, is_withdrawn: bool, user: User, action: str) -> None:
    with writing():
        sheet = sheets.locked(submission.sheet)
        changing = sheet.submissions.filter(pk=submission.pk, is_withdrawn=not is_withdrawn)
        if changing.update(is_withdrawn=is_withdrawn):
            record(user, action, sheet.assignment, sheet.member)
            recount(sheet)
    submission.is_withdrawn = is_withdrawn

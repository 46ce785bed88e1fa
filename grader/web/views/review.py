"""The review queue, and one submission beside its reading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from markupsafe import Markup

from grader.engine.prose import Text
from grader.reading.document import Document, Row
from grader.reading.opened import open_all
from grader.rendering import documents
from grader.web import answer_forms, marks, submissions
from grader.web.access import INSTRUCTOR, STAFF, assignment_in, submission_in, user_of
from grader.web.downloads import picture_type
from grader.web.forms.marks import Corrections, ManualMark
from grader.web.models import Assignment, Channel, File, Role, Submission
from grader.web.pages import page, status_of, tell
from grader.web.parameters import paged
from grader.web.storing import digest
from grader.web.views.assignments import WAITING
from grader.web.views.errors import error_page
from grader.web.words import in_words, language

MOST_ROWS, MOST_COLUMNS = 400, 40


class ShownFile(NamedTuple):
    """A file as it came: a picture, or its rows, or neither."""

    file: File
    is_picture: bool
    rows: list[Row]


def waiting_in(assignment: Assignment) -> QuerySet[Submission]:
    """Those that hold up a student's mark."""
    sheets = assignment.sheets.filter(status__in=WAITING, member__role=Role.STUDENT)
    return Submission.objects.filter(pk__in=sheets.values("counted")).order_by("pk")


def queue(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = assignment_in(request, id, STAFF)
    rows = paged(
        request, waiting_in(assignment).select_related("sheet__member").defer("result", "answers")
    )
    reasons = {each.pk: submissions.summary_in(each.summary).reasons for each in rows}
    return page(request, "queue", me, assignment, rows=rows, reasons=reasons)


def review(request: HttpRequest, id: int) -> HttpResponse:
    submission, me = submission_in(request, id, STAFF)
    action = request.POST.get("action")
    may_withdraw = submission.channel not in submissions.FROM_STUDENTS
    # The button that withdraws is in the mark's form, and what was typed there is saved first.
    saves_first = action == "withdraw" and may_withdraw and "comment" in request.POST
    if action in ("withdraw", "restore", "discard") and not saves_first:
        return _set_aside(request, submission, action)
    score = None if submission.manual_score is None else f"{100 * submission.manual_score:.10g}"
    mark = ManualMark(
        request.POST if action in ("mark", "accept") or saves_first else None,
        initial={"score": score, "comment": submission.comment},
    )
    mark.fields["score"].required = submission.channel == Channel.BY_HAND
    work = submissions.work_in(submission)
    lines = [f"{id} = {text}" for id, text in work.corrections.items()]
    corrections = Corrections(
        request.POST if action == "correct" else None, initial={"values": "\n".join(lines)}
    )
    seen = digest(submission.manual_score, submission.comment, submission.revision)
    if request.POST.get("seen", seen) != seen:
        _refuse_as_stale(mark, submission.comment)
        _refuse_as_stale(corrections, "; ".join(lines))
    if corrections.is_valid():
        submissions.correct(submission, corrections.cleaned_data["values"], user_of(request))
        tell(request, Text("Marked again."))
        return redirect("review", id)
    if mark.is_valid():
        accepts, comment = action == "accept", mark.cleaned_data["comment"]
        share = submission.score if accepts else mark.share
        marks.judge(submission, share, comment, user_of(request), accepts=accepts)
        if saves_first:
            return _set_aside(request, submission, "withdraw")
        return _onwards(request, submission)
    exercise = submissions.exercise_for(submission)
    assert exercise is not None
    result = submissions.result_in_course(submission, exercise, work)
    # A document's own writer does not know the service's messages.
    heading = Text("{words}", words=in_words(Text("How it was read and marked")))
    return page(
        request,
        "review",
        me,
        submission.sheet.assignment,
        exercise,
        status=max(status_of(mark), status_of(corrections)),
        values_language=submission.language,
        submission=submission,
        not_counting=marks.why_it_does_not_count(submission),
        typed=work.answers,
        files=list(_shown(list(submission.files.order_by("pk")), work.language)),
        reading=[] if result.path else answer_forms.read_grids(exercise, result.sheet.answers),
        feedback=Markup(documents.feedback(result, "html", language(), heading, work.language)),
        is_outdated=(result.status, result.score) != (submission.status, submission.score),
        mark=mark,
        seen=seen,
        may_withdraw=may_withdraw,
        corrections=corrections,
    )


def _refuse_as_stale(form: Form, stored: str) -> None:
    """Shows what a colleague has typed meanwhile, since saving again will replace it."""
    if form.is_valid():
        cause = Text("Someone has just changed this mark. Look, and save again.")
        form.add_error(None, in_words(cause))
        if stored:
            form.add_error(None, in_words(Text("Saving will replace this: {text}", text=stored)))


def _set_aside(request: HttpRequest, submission: Submission, action: str) -> HttpResponse:
    """Withdraws work that the staff put in, restores it, or deletes it once it is withdrawn."""
    sheet, user = submission.sheet, user_of(request)
    if submission.channel in submissions.FROM_STUDENTS:
        return error_page(request, 409, Text("What a student handed in cannot be withdrawn."))
    if action == "discard":
        assignment_in(request, sheet.assignment_id, INSTRUCTOR)
        if not (submission.is_withdrawn and "confirm" in request.POST):
            return error_page(request, 400, Text("Nothing was deleted: tick the box to confirm."))
        marks.discard(submission, user)
        tell(request, Text("The withdrawn work is deleted."))
        return redirect("sheet", sheet.assignment_id, sheet.member_id)
    if action == "withdraw":
        marks.withdraw(submission, user)
        tell(request, Text("Withdrawn. Nothing was deleted, and you can restore it here."))
    else:
        marks.restore(submission, user)
        tell(request, Text("Restored."))
    return redirect("review", submission.pk)


def _onwards(request: HttpRequest, submission: Submission) -> HttpResponse:
    """From one that was waiting, to the next."""
    sheet = submission.sheet
    tell(request, Text("Saved for {name}.", name=sheet.member.name or sheet.member.student_id))
    was_waiting = sheet.status in WAITING and sheet.counted_id == submission.pk
    if not was_waiting or submission.final_status in WAITING:
        return redirect("review", submission.pk)
    if not_counting := marks.why_it_does_not_count(submission):
        tell(request, not_counting)
    following = waiting_in(sheet.assignment).only("pk").first()
    return redirect("review", following.pk) if following else redirect("queue", sheet.assignment_id)


def _shown(files: Sequence[File], language: str) -> Iterator[ShownFile]:
    """They are opened together, so that the limits hold for all of them at once."""
    named = [(file.name, bytes(file.data)) for file in files]
    for file, opened in zip(files, open_all(named, language), strict=True):
        content = opened.content
        rows = content.rows if isinstance(content, Document) else []
        if isinstance(content, str):
            rows = [Row(number, line) for number, line in enumerate(content.splitlines(), 1)]
        cut = [row._replace(cells=row.cells[:MOST_COLUMNS]) for row in rows[:MOST_ROWS]]
        yield ShownFile(file, picture_type(bytes(file.data)) is not None, cut)

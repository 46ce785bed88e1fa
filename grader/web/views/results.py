"""One submission, as much of it as its student may see yet; and its files."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from markupsafe import Markup

from grader.engine.prose import Text
from grader.rendering import documents, feedback
from grader.specs.exercise import Trace
from grader.web import answer_forms, assignments, policy, sheets, stored_feedback, submissions
from grader.web.access import ANYONE, assignment_in, submission_in
from grader.web.downloads import picture_or_download
from grader.web.models import Channel
from grader.web.pages import page
from grader.web.views.errors import error_page
from grader.web.words import language


def result(request: HttpRequest, id: int) -> HttpResponse:
    submission, me = submission_in(request, id, ANYONE)
    sheet, work = submission.sheet, submissions.work_in(submission)
    is_released = policy.shows_marks(sheet)
    is_marked = is_released and submission.final_status == "graded"
    has_work = submission.channel != Channel.BY_HAND
    shows_verdicts = is_marked and policy.shows_verdicts_on(submission)
    shown = submissions.as_marked(submission) if shows_verdicts and has_work else None
    exercise = submissions.exercise_for(submission)
    assert exercise is not None
    stored = stored_feedback.of(submission, exercise) if shows_verdicts and not shown else None
    shows_corrections, corrections = is_marked and policy.shows_solution_to(submission), None
    if shown and shown.path and shows_corrections:
        corrections = Markup(
            documents.feedback(shown, "html", language(), Text("Feedback"), submission.language)
        )
    if shown and shown.path:
        grids = feedback.marked_grids(shown)
    elif stored:
        grids = stored.grids
    elif submission.channel == Channel.PAPER or not has_work:
        grids = []  # on paper, what was not typed in is the key's
    else:
        as_it_came = submissions.read(exercise, work._replace(corrections={}))
        grids = answer_forms.read_grids(exercise, as_it_came.answers)
    return page(
        request,
        "result",
        me,
        sheet.assignment,
        exercise,
        values_language=submission.language,
        submission=submission,
        files=submission.files.defer("data"),
        is_released=is_released,
        is_marked=is_marked,
        verdicts=feedback.VERDICTS if stored or (shown and shown.path) else None,
        grids=grids,
        corrections=corrections,
        mistakes=stored.mistakes if stored and shows_corrections else [],
    )


def solution(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = assignment_in(request, id, ANYONE)
    sheet = sheets.of(assignment, me)
    if assignment.is_practice:
        if sheet.version is None or sheets.is_graded_too(sheet):
            raise Http404
    elif not (me.is_staff or policy.shows_solution(sheet)):
        return error_page(request, 403, Text("The solution is not shown yet."))
    exercise, counted = sheets.exercise_on(sheets.drawn(sheet)), sheet.counted
    if counted and (me.is_staff or policy.shows_solution_to(counted)):
        exercise = submissions.exercise_for(counted) or exercise
    text = documents.solution(
        Trace(exercise), "html", language(), Text("Worked solution"), assignments.language_on(sheet)
    )
    return page(request, "document", me, assignment, exercise, content=Markup(text))


def file(request: HttpRequest, id: int, number: int) -> HttpResponse:
    submission, _ = submission_in(request, id, ANYONE)
    found = get_object_or_404(submission.files, pk=number)
    return picture_or_download(found.name, bytes(found.data))

"""Paper entry: only what differs from the expected value is typed, and the rest follows from it."""

from collections.abc import Mapping
from itertools import pairwise

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from markupsafe import Markup

from grader.authoring import codes, variants
from grader.authoring.continuing import run_from
from grader.engine.events import Cell, Event, spelled
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.errors import InputError
from grader.rendering import extents
from grader.rendering.class_report import STATUSES, percent
from grader.rendering.grids import Entry, Grid, grids
from grader.specs.exercise import Exercise
from grader.web import answer_forms, assignments, marks, rosters, sheets, specs, submissions
from grader.web.access import STAFF, graded_in, user_of
from grader.web.models import Assignment, Channel, Member, Sheet, Version, new_secret
from grader.web.pages import page, tell
from grader.web.storing import digest, record, writing
from grader.web.words import writer_for

OUT_OF_SIGHT = "kept:"  # a typed value past the end, which may come back


def find(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = graded_in(request, id, STAFF)
    cause = None
    if typed := request.GET.get("code", "").strip()[:200]:
        found = _whose(assignment, typed.replace("\0", ""))
        if isinstance(found, Member):
            return redirect("paper-entry", id, found.pk)
        cause = found
    return page(
        request, "paper", me, assignment, status=404 if cause else 200, cause=cause, typed=typed
    )


def _whose(assignment: Assignment, typed: str) -> Member | Text:
    students = rosters.students_of(assignment.course)
    if member := students.filter(key=rosters.key_of(typed)).first():
        return member
    if (code := codes.read_code(typed)) is None:
        return Text("This is no student's id, and no variant code. Check it against the sheet.")
    owners = [each for each in students if sheets.number_for(assignment, each) == code.number]
    own = [(each, v) for each in owners if (v := _printed_from(assignment, each, str(code)))]
    if len(own) != 1:
        return Text("No one sheet of this assignment has this code. Try the student's id.")
    return sheets.issued_to(assignment, *own[0]).member


def _printed_from(assignment: Assignment, member: Member, code: str) -> Version | None:
    """A sheet that the command printed is not issued yet, and may be from any version."""
    issued = sheets.of(assignment, member).version
    for version in [issued] if issued else assignment.versions.order_by("-number"):
        if variants.has_issued(specs.example_of(assignment, version), code):
            return version
    return None


def entry(request: HttpRequest, id: int, student: int) -> HttpResponse:
    assignment, me = graded_in(request, id, STAFF)
    sheet = sheets.drawn(
        sheets.of(assignment, get_object_or_404(rosters.students_of(me.course), pk=student))
    )
    exercise, language = sheets.exercise_on(sheet), assignments.language_on(sheet)
    typed = {
        name.removeprefix(prefix): str(text).strip()
        for prefix in (OUT_OF_SIGHT, answer_forms.PREFIX)
        for name, text in request.POST.items()
        if name.startswith(prefix)
    }
    try:
        events, causes = _events(exercise, typed, language), []
    except InputError as error:
        # The form is shown again with all that was typed, but nothing is worked out from it.
        events = _events(exercise, {}, language)
        causes = [problem.message.removeprefix("--given: ") for problem in error.problems]
    ids, end = [event.id for event in events], request.POST.get("end", "")
    written = events[: ids.index(end)] if end in ids else events
    answers = {e.id: typed.get(e.id, _short(exercise, e)) for e in written if typed.get(e.id) != ""}
    if request.POST.get("action") == "save" and not causes:
        return _save(request, sheet, submissions.Work(language, answers))
    left = request.POST.get("left", "").removeprefix(answer_forms.PREFIX)
    focus = dict(pairwise(ids)).get(left) if left else ids[0]
    return page(
        request,
        "paper_entry",
        me,
        assignment,
        exercise,
        status=400 if causes else 200,
        values_language=language,
        causes=causes,
        sheet=sheet,
        code=exercise.code,
        grids=_grids(exercise, written, typed, focus),
        result=submissions.result_of(exercise, submissions.Work(language, answers)),
        kept={OUT_OF_SIGHT + id: typed[id] for id in typed.keys() - {e.id for e in written}},
        end=end if end in ids else "",
        is_finished=focus not in {event.id for event in written},
        entry_key=request.POST.get("entry_key") or new_secret(),
    )


def _events(exercise: Exercise, typed: Mapping[str, str], language: str) -> list[Event]:
    """The asked values, as the work goes on from those that were typed. Raises InputError."""
    given = {id: text for id, text in typed.items() if text}
    run = run_from(exercise, given, language) if given else exercise.key
    return [event for event in run.events if event.asked]


def _grids(
    exercise: Exercise, events: list[Event], typed: Mapping[str, str], focus: str | None
) -> list[Grid]:
    plain, by_id = writer_for(exercise, "text"), {event.id: event for event in events}

    def fill(cell: Cell, id: str) -> Entry | None:
        if (event := by_id.get(id)) is None:
            return None
        more = Markup(' data-order="{}"{}{}').format(
            event.line.index, " data-typed" * (id in typed), " autofocus" * (id == focus)
        )
        value = typed.get(id, _short(exercise, event))
        return Entry(
            answer_forms.field(plain, cell, id, value, more),
            "entry typed" if id in typed else "entry",
        )

    return list(grids(exercise.form, extents.of_ids(exercise.form, by_id), fill))


def _short(exercise: Exercise, event: Event) -> str:
    entries = event.result if isinstance(event.result, tuple) else (event.result,)
    short = [
        exercise.precision.round(each) if isinstance(each, Number) else each for each in entries
    ]
    return "; ".join(str(spelled(each)) for each in short) or "∅"


def _save(request: HttpRequest, sheet: Sheet, work: submissions.Work) -> HttpResponse:
    idempotency_key = digest(
        "paper", sheet.assignment_id, sheet.member_id, request.POST.get("entry_key"), work.answers
    )
    with writing():
        stored, is_new = submissions.hand_in(sheet, work, Channel.PAPER, idempotency_key)
        if is_new:
            record(user_of(request), "entered", sheet.assignment, sheet.member)
    score = STATUSES["review"] if stored.mark.score is None else percent(stored.mark.score)
    tell(
        request,
        Text("{name}: {value}", name=sheet.member.name or sheet.member.student_id, value=score),
    )
    if not_counting := marks.why_it_does_not_count(stored):
        tell(request, not_counting)
    return redirect("paper", sheet.assignment_id)

"""A student's form, which saves itself and, in practice, checks each step."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from grader.engine.prose import Text
from grader.marking.results import Result
from grader.rendering import statements
from grader.rendering.feedback import VERDICTS
from grader.rendering.writer import Writer
from grader.web import answer_forms, policy, practice, sheets, submissions, waiting_files
from grader.web.access import ANYONE, assignment_in
from grader.web.assignments import language_on
from grader.web.models import Channel, Sheet, Submission
from grader.web.notes import Notes
from grader.web.pages import page, tell
from grader.web.parameters import whole_number
from grader.web.views.errors import error_page
from grader.web.words import writer_for

View = Callable[[HttpRequest, Sheet], HttpResponse]

OTHER_NUMBERS = Text(
    "Your numbers have changed since that page was opened, so its values were not saved."
)


def with_own_sheet(view: View) -> Callable[[HttpRequest, int], HttpResponse]:
    """Who is signed in decides the sheet. Nothing in a request can name another."""

    @wraps(view)
    def found(request: HttpRequest, id: int) -> HttpResponse:
        try:
            return view(request, sheets.issued_to(*assignment_in(request, id, ANYONE)))
        except sheets.NoVariantError:
            cause = Text(
                "There are no numbers to practise on that a graded assignment does not use."
            )
            return error_page(request, 409, cause)

    return found


def numbers_on(sheet: Sheet) -> str:
    """A page says which numbers it shows, so that one left open cannot write on others."""
    return f"{sheet.pk}-{sheet.version_id}-{sheet.variant}"


def last_hand_in(sheet: Sheet) -> Submission | None:
    """The student's own latest submission, and not one that the staff put in."""
    if not sheet.attempts:  # a trial has none again once its spec has a new version
        return None
    own = sheet.submissions.filter(channel__in=submissions.FROM_STUDENTS)
    return own.defer("result", "summary").order_by("pk").last()


@with_own_sheet
def work(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    if request.method == "POST":
        return _act(request, sheet)
    if sheet.assignment.is_practice and sheets.is_graded_too(sheet):
        sheets.with_new_variant(sheet)
        tell(request, Text("You have new numbers to practise on, so the form is empty."))
    return _form(request, sheet)


def _is_outdated(request: HttpRequest, sheet: Sheet) -> bool:
    """Practice that was left open must also stop once graded work has its numbers."""
    if request.POST.get("numbers") != numbers_on(sheet):
        return True
    return sheet.assignment.is_practice and sheets.is_on_a_graded_sheet(sheet)


def save_form(request: HttpRequest, sheet: Sheet) -> bool:
    """Merges a posted form into the draft. False if the form was for other numbers."""
    if _is_outdated(request, sheet):
        tell(request, OTHER_NUMBERS)
        return False
    exercise, draft = sheets.exercise_on(sheet), sheets.draft_of(sheet)
    shown = answer_forms.rounds_shown(exercise, sheet.rounds, draft)
    rounds = answer_forms.rounds_shown(
        exercise, shown + (request.POST.get("action") == "round"), {}
    )
    changes = answer_forms.changes_in(request.POST, exercise)
    if replaced := answer_forms.overwritten(request.POST, changes, draft):
        told = Text(
            "What you typed has replaced these values from another tab or device: {values}.",
            values=answer_forms.listed(replaced),
        )
        tell(request, told)
    sheets.save_draft(sheet, changes, rounds)
    return True


def _act(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    action, id = request.POST.get("action"), sheet.assignment_id
    if not save_form(request, sheet):
        return redirect("work", id)
    if action == "variant" and sheet.assignment.is_practice:
        sheets.with_new_variant(sheet)
    if action == "hint" and sheet.assignment.is_practice:
        return _form(request, sheet)
    if action == "hand-in":
        return redirect("hand-in", id)
    if action != "round":
        return redirect("work", id)
    added = answer_forms.added_place(sheets.exercise_on(sheet), sheet.rounds)
    return redirect(reverse("work", args=[id]) + f"?added={added}")


def _form(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    exercise, draft = sheets.exercise_on(sheet), sheets.draft_of(sheet)
    language, rounds = language_on(sheet), answer_forms.rounds_shown(exercise, sheet.rounds, draft)
    writer, shown = (
        writer_for(exercise, values_language=language),
        answer_forms.on_form(exercise, draft),
    )
    notes, result = _checked(sheet, writer, draft)
    attempts = submissions.listed_on(sheet)
    return page(
        request,
        "work",
        sheet.member,
        sheet.assignment,
        exercise,
        values_language=language,
        sheet=sheet,
        shown=[(answer_forms.SHOWN + id, text) for id, text in shown.items()],
        files=list(waiting_files.on(sheet).values_list("name", flat=True)),
        has_changed=_has_changed(sheet, shown),
        numbers=numbers_on(sheet),
        policy=policy,
        attempts=[] if sheet.assignment.is_practice else list(attempts),
        statement=statements.statement(exercise),
        authors_text=statements.authors_text(exercise, writer),
        instructions=list(statements.instructions(exercise)),
        grids=answer_forms.form_grids(writer, rounds, draft, notes.at),
        may_add=answer_forms.addable(exercise, rounds),
        verdicts=VERDICTS,
        **_help(request, writer, result),
    )


def _has_changed(sheet: Sheet, values: dict[str, str]) -> bool:
    """Whether the form was handed in, and has other values now."""
    last = last_hand_in(sheet)
    return last is not None and last.channel == Channel.FORM and json.loads(last.answers) != values


@require_POST
@with_own_sheet
def save(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """For htmx. The reply replaces what stands beside the fields, and never a field itself."""
    if _is_outdated(request, sheet):
        tell(request, OTHER_NUMBERS)
        return HttpResponse(status=409, headers={"HX-Refresh": "true"})
    exercise = sheets.exercise_on(sheet)
    typed = answer_forms.typed_in(request.POST, exercise)
    sheets.save_draft(sheet, typed)
    if "typing" in request.POST:
        return HttpResponse(status=204, headers={"X-Saved": "1"})
    draft, language = sheets.draft_of(sheet), language_on(sheet)
    writer = writer_for(exercise, values_language=language)
    notes, result = _checked(sheet, writer, draft)
    ids, left = {**draft, **typed}, request.POST.get("left", "")
    response = page(
        request,
        "saved",
        exercise=exercise,
        values_language=language,
        notes=[notes.at(id, replacing=True) for id in ids],
        left=left,
        spoken=notes.spoken(left.removeprefix(answer_forms.PREFIX)),
        **_help(request, writer, result),
    )
    response["X-Saved"] = "1"
    return response


def _checked(sheet: Sheet, writer: Writer, draft: dict[str, str]) -> tuple[Notes, Result | None]:
    """A graded draft is only read, and never marked."""
    exercise, language = writer.exercise, language_on(sheet)
    if not sheet.assignment.is_practice:
        answers = answer_forms.read(exercise, draft, language)
        return Notes(writer, answers, None), None
    result = submissions.result_of(exercise, submissions.Work(language, draft))
    return Notes(writer, result.sheet.answers, result), result


def _help(request: HttpRequest, writer: Writer, result: Result | None) -> dict[str, Any]:
    if result is None:
        return {"result": None}
    about, level = request.POST.get("about", ""), whole_number(request.POST.get("level"))
    is_asked = request.POST.get("action") == "hint"
    hint = practice.hint(result, writer, about, level - (not is_asked))
    return {
        "result": result,
        "hint": hint if hint and (is_asked or hint.id == about) else None,
        "is_done": result.path is not None and practice.next_step(result) is None,
        "picture": practice.picture_of(result),
    }

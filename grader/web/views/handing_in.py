"""Handing in: the student sees how their form and their files were read, and then confirms."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import PurePath

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from grader.cohort.file_names import safe_part
from grader.engine.answers import Sheet as Reading
from grader.engine.prose import Text, some_of
from grader.errors import InputError, Problem
from grader.jobs.marking import first_reading, identity_of
from grader.reading.document import Document
from grader.reading.opened import Files
from grader.specs.exercise import Exercise
from grader.web import answer_forms, confirming, policy, sheets, submissions, waiting_files
from grader.web.assignments import language_on
from grader.web.models import Channel, File, Sheet, Submission
from grader.web.pages import page, tell
from grader.web.parameters import whole_number
from grader.web.storing import digest, writing
from grader.web.submissions import Work
from grader.web.views.errors import error_page
from grader.web.views.work import last_hand_in, save_form, with_own_sheet

ALREADY = Text("This work is already handed in. No further attempt was used.")


@with_own_sheet
def hand_in(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """Hands in the form, together with the files that the student has uploaded."""
    if sheet.assignment.is_practice:
        raise Http404
    if request.POST.get("action") == "remove":
        _remove(request, sheet)
        return redirect("hand-in", sheet.assignment_id)
    return _confirm(request, sheet, Channel.FORM, list(waiting_files.on(sheet)))


@require_POST
@with_own_sheet
def upload(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """Takes the form with its chosen files, so that neither is lost when the other is sent."""
    if "numbers" in request.POST and not save_form(request, sheet):
        return redirect("work", sheet.assignment_id)
    is_handing_in = request.POST.get("action") == "hand-in"
    files = [
        (safe_part(PurePath(str(f.name)).name), f.read()) for f in request.FILES.getlist("files")
    ]
    work, back = Work(language_on(sheet), files=files), reverse("work", args=[sheet.assignment_id])
    if is_handing_in and not files:
        return redirect("hand-in", sheet.assignment_id)
    if not files:
        return error_page(request, 400, Text("Choose a file."), back)
    try:
        first_reading(sheets.exercise_on(sheet), work.to_read(), work.language)
        waiting_files.add(sheet, files)
    except InputError as error:
        cause = Text("Nothing was uploaded. {causes}", causes=_causes(error.problems))
        return error_page(request, 400, cause, back)
    except waiting_files.TooManyError as error:
        cause = Text("Nothing was uploaded. {causes}", causes=error.cause)
        return error_page(request, 413, cause, back)
    return redirect("hand-in" if is_handing_in else "uploaded", sheet.assignment_id)


@with_own_sheet
def uploaded(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """Hands in the files alone, or moves their values into the form."""
    if request.POST.get("action") == "remove":
        _remove(request, sheet)
        return redirect(
            "uploaded" if waiting_files.on(sheet).exists() else "work", sheet.assignment_id
        )
    if not (files := list(waiting_files.on(sheet))):
        if (last := last_hand_in(sheet)) and last.channel == Channel.FILE:
            tell(request, ALREADY)
        return redirect("work", sheet.assignment_id)
    if request.POST.get("action") == "copy" or (
        request.method == "POST" and sheet.assignment.is_practice
    ):
        return _move_into_form(request, sheet, files)
    return _confirm(request, sheet, Channel.FILE, files)


def _remove(request: HttpRequest, sheet: Sheet) -> None:
    waiting_files.remove(sheet, [whole_number(request.POST.get("file"))])
    tell(request, Text("The file is removed."))


def _work_of(sheet: Sheet, files: Sequence[File], answers: Mapping[str, str]) -> Work:
    return Work(language_on(sheet), answers, [(file.name, bytes(file.data)) for file in files])


def _move_into_form(request: HttpRequest, sheet: Sheet, files: Sequence[File]) -> HttpResponse:
    """The form takes the place of the typed files, which would contradict each later change."""
    exercise, work = sheets.exercise_on(sheet), _work_of(sheet, files, {})
    opened = work.to_read()
    assert isinstance(opened, Files)
    answers = identity_of(exercise, opened, work.language).answers
    typed = {id: answer_forms.as_typed(answer) for id, answer in answers.items()}
    values = answer_forms.on_form(exercise, typed)
    moved = _only_typed(files, opened) if values else []
    with writing():
        draft = sheets.draft_of(sheets.locked(sheet))
        replaced = _replaced(exercise, draft, values, work.language)
        if asked := confirming.question(request, sheet.member, replaced, sheet.assignment):
            return asked
        sheets.save_draft(sheet, values)
        waiting_files.remove(sheet, moved)
    tell(request, Text("The file's values are now in the form."))
    return redirect("work", sheet.assignment_id)


def _only_typed(files: Sequence[File], opened: Files) -> list[int]:
    """The ids of the files that hold nothing that only a person can read."""
    return [
        file.pk
        for file, (_, content, _) in zip(files, opened.files, strict=True)
        if content is not None and not (isinstance(content, Document) and content.pictures)
    ]


def _replaced(
    exercise: Exercise, draft: Mapping[str, str], values: Mapping[str, str], language: str
) -> confirming.Consequences:
    old, new = (answer_forms.read(exercise, each, language) for each in (draft, values))
    lost = {
        id: draft[id] for id in new if id in draft and id in old and old[id].value != new[id].value
    }
    sentence = Text(
        "The file replaces these values that you typed into the form: {values}.",
        values=answer_forms.listed(lost),
    )
    return confirming.Consequences([sentence] if lost else [], (lost, values))


def _confirm(
    request: HttpRequest, sheet: Sheet, channel: Channel, files: Sequence[File]
) -> HttpResponse:
    """What is shown is read without the key, so it cannot tell whether a value is right."""
    exercise, last = sheets.exercise_on(sheet), last_hand_in(sheet)
    draft = answer_forms.on_form(exercise, sheets.draft_of(sheet))
    work = _work_of(sheet, files, draft if channel == Channel.FORM else {})
    seen, cause = _fingerprint(work), None
    handed_in = _fingerprint(submissions.work_in(last)) if last else None
    is_repeated = handed_in == seen
    if request.method == "POST":
        # A second press of the button finds the photos of a hand-in without its typed files.
        if request.POST.get("seen", "") == handed_in and (is_repeated or channel == Channel.FILE):
            tell(request, ALREADY)
            return redirect("work", sheet.assignment_id)
        if request.POST.get("seen") != seen:
            cause = Text("The work has changed since it was shown. Check it again.")
        elif (cause := _taken(sheet, work, channel, last)) is None:
            if channel == Channel.FILE:
                _remove_typed_files(sheet, files, work)
            tell(request, Text("Your work is handed in."))
            return redirect("work", sheet.assignment_id)
    opened = work.to_read()
    reading = identity_of(exercise, opened, work.language)
    refusal = policy.refusal(sheet)
    return page(
        request,
        "confirm",
        sheet.member,
        sheet.assignment,
        exercise,
        status=409 if cause else 200,
        values_language=work.language,
        cause=cause or (None if is_repeated else refusal),
        may_hand_in=not (sheet.assignment.is_practice or refusal or is_repeated)
        and bool(work.files or work.answers),
        left=policy.attempts_left(sheet),
        last=last,
        is_repeated=is_repeated,
        files=files,
        is_form=channel == Channel.FORM,
        typed=len(draft),
        reading=reading,
        warnings=_warnings(reading, opened.problems if isinstance(opened, Files) else []),
        grids=answer_forms.read_grids(exercise, reading.answers),
        empty=len(answer_forms.empty_ids(exercise, reading.answers)),
        seen=seen,
    )


def _remove_typed_files(sheet: Sheet, files: Sequence[File], work: Work) -> None:
    """Photos stay, so that a later hand-in of the form is not marked without them."""
    opened = work.to_read()
    assert isinstance(opened, Files)
    if identity_of(sheets.exercise_on(sheet), opened, work.language).answers:
        waiting_files.remove(sheet, _only_typed(files, opened))


def _fingerprint(work: Work) -> str:
    """The same for the same work, whatever its files are called."""
    files = sorted(sha256(data).hexdigest() for _, data in work.files)
    return digest(work.language, sorted(work.answers.items()), files)


def _taken(sheet: Sheet, work: Work, channel: Channel, last: Submission | None) -> Text | None:
    """Hands the work in, or else says why not. Two requests at the same moment use one attempt."""
    if not (work.answers or work.files):
        return Text("There is nothing to hand in.")
    idempotency_key = digest(
        "page", sheet.pk, sheet.version_id, last and last.pk, _fingerprint(work)
    )
    try:
        submissions.hand_in(sheet, work, channel, idempotency_key)
    except submissions.NotTakenError as error:
        return error.reason
    return None


def _causes(problems: Sequence[Problem]) -> list[str]:
    return [f"{problem.source}: {problem.message}" for problem in problems]


def _warnings(reading: Reading, problems: Sequence[Problem]) -> list[Text | str]:
    found = [
        Text(
            "{id}: “{text}” could not be read: {why}.", id=id, text=answer.text, why=answer.problem
        )
        for id, answer in reading.answers.items()
        if answer.value is None
    ]
    if spots := some_of(spot.cell or str(spot.line) for spot in reading.leftovers):
        found.append(
            Text("Some numbers could not be placed. Their lines or cells: {spots}.", spots=spots)
        )
    return [*_causes(problems), *reading.review_reasons, *found]

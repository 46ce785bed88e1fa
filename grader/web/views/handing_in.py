"""Handing in: the student sees how their form or their files were read, and then confirms."""

from pathlib import PurePath

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from grader.cohort.file_names import safe_part
from grader.engine.answers import Sheet as Reading
from grader.engine.prose import Text, some_of
from grader.errors import InputError
from grader.jobs.marking import first_reading
from grader.web import answer_forms, policy, sheets, submissions
from grader.web.models import Channel, File, Sheet, new_secret
from grader.web.pages import page, tell
from grader.web.storing import digest, writing
from grader.web.submissions import Work
from grader.web.views.errors import error_page
from grader.web.views.work import with_own_sheet
from grader.web.words import language


@with_own_sheet
def hand_in(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    if sheet.assignment.is_practice:
        raise Http404
    answers = answer_forms.on_form(sheets.exercise_on(sheet), sheets.draft_of(sheet))
    return _confirm(request, sheet, Work(language(), answers), Channel.FORM)


@require_POST
@with_own_sheet
def upload(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    files = [
        (safe_part(PurePath(str(f.name)).name), f.read()) for f in request.FILES.getlist("files")
    ]
    try:
        if not files:
            return error_page(request, 400, Text("Choose a file."))
        first_reading(
            sheets.exercise_on(sheet), Work(language(), files=files).to_read(), language()
        )
    except InputError as error:
        causes = [f"{problem.source}: {problem.message}" for problem in error.problems]
        return error_page(request, 400, Text("Nothing was uploaded. {causes}", causes=causes))
    with writing():
        sheet.files.filter(submission=None).delete()
        File.objects.bulk_create(File(sheet=sheet, name=name, data=data) for name, data in files)
    return redirect("uploaded", sheet.assignment_id)


@with_own_sheet
def uploaded(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    waiting = sheet.files.filter(submission=None)
    work = Work(
        language(), files=[(file.name, bytes(file.data)) for file in waiting.order_by("pk")]
    )
    if not work.files:
        return redirect("work", sheet.assignment_id)
    if request.POST.get("action") == "copy" or (
        request.method == "POST" and sheet.assignment.is_practice
    ):
        return _copy_into_form(request, sheet, work)
    return _confirm(request, sheet, work, Channel.FILE)


def _copy_into_form(request: HttpRequest, sheet: Sheet, work: Work) -> HttpResponse:
    exercise = sheets.exercise_on(sheet)
    answers = first_reading(exercise, work.to_read(), work.language).answers
    typed = {id: answer_forms.as_typed(answer) for id, answer in answers.items()}
    sheets.save_draft(sheet, answer_forms.on_form(exercise, typed))
    tell(request, Text("The file's values are now in the form."))
    return redirect("work", sheet.assignment_id)


def _confirm(request: HttpRequest, sheet: Sheet, work: Work, channel: Channel) -> HttpResponse:
    """What is shown is read without the key, so it cannot tell whether a value is right."""
    seen, cause = digest(work.language, sorted(work.answers.items()), work.files), None
    if request.method == "POST":
        if request.POST.get("seen") != seen:
            cause = Text("The work has changed since it was shown. Check it again.")
        elif (cause := _taken(request, sheet, work, channel)) is None:
            tell(request, Text("Your work is handed in."))
            return redirect("work", sheet.assignment_id)
    exercise = sheets.exercise_on(sheet)
    reading = first_reading(exercise, work.to_read(), work.language)
    refusal, rounds = policy.refusal(sheet), answer_forms.rounds_shown(exercise, 1, reading.answers)
    return page(
        request,
        "confirm",
        sheet.member,
        sheet.assignment,
        exercise,
        status=409 if cause else 200,
        cause=cause or refusal,
        may_hand_in=not (sheet.assignment.is_practice or refusal)
        and bool(work.files or work.answers),
        left=policy.attempts_left(sheet),
        names=[name for name, _ in work.files],
        reading=reading,
        warnings=_warnings(reading),
        grids=answer_forms.read_grids(exercise, reading.answers),
        empty=sum(id not in reading.answers for id in answer_forms.asked_ids(exercise, rounds)),
        seen=seen,
        once=new_secret(),
    )


def _taken(request: HttpRequest, sheet: Sheet, work: Work, channel: Channel) -> Text | None:
    """Or else why not. A button that is pressed twice uses one attempt."""
    if not (work.answers or work.files):
        return Text("There is nothing to hand in.")
    try:
        submissions.hand_in(
            sheet,
            work,
            channel,
            digest("page", sheet.pk, request.POST.get("once"), request.POST["seen"]),
        )
    except submissions.NotTakenError as error:
        return error.reason
    sheet.files.filter(submission=None).delete()
    return None


def _warnings(reading: Reading) -> list[Text]:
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
    return [*reading.review_reasons, *found]

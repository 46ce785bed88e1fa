"""Writing a spec, with its solution and the advice on it beside."""

from difflib import unified_diff

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from markupsafe import Markup

from grader import models
from grader.advice.checking import advice
from grader.authoring import variants
from grader.authoring.starting import starting_spec
from grader.engine.prose import Text
from grader.errors import InputError
from grader.rendering import documents
from grader.specs.exercise import Trace
from grader.web import assignments, seeds, specs
from grader.web.access import INSTRUCTOR, STAFF, assignment_in, member_in, user_of
from grader.web.downloads import download
from grader.web.forms.assignments import NewAssignment, Revision, Spec
from grader.web.models import Assignment, Member, Version
from grader.web.pages import page, status_of, tell
from grader.web.parameters import posted
from grader.web.words import in_words, language, writer_for

FIRST_MODEL = "perceptron"
NEW_NUMBERS = Text(
    "The spec's seed was used before, so the students get new numbers."
    " Sheets that were printed from the same file do not fit this assignment."
)


def new_assignment(request: HttpRequest, id: int) -> HttpResponse:
    me = member_in(request, id, INSTRUCTOR)
    name = wanted if (wanted := request.GET.get("model", "")) in models.BUNDLED else FIRST_MODEL
    start = starting_spec(models.model_named(name), me.course.language).text
    form = NewAssignment(posted(request), initial={"spec": start})
    if form.is_valid():
        title, kind, text = (form.cleaned_data[each] for each in ("title", "kind", "spec"))
        assignment = Assignment(course=me.course, title=title, is_practice=kind == "practice")
        try:
            keeps_seed = form.cleaned_data["keeps_seed"]
            assignments.create(assignment, text, user_of(request), may_repeat_seed=keeps_seed)
        except InputError as error:
            _blame(form, error)
        else:
            tell(request, Text("Created. Students see it once you open it here."))
            if seeds.is_replaced(assignment, specs.exercise_of(text)):
                tell(request, NEW_NUMBERS)
            return redirect("terms", assignment.pk)
    return page(
        request, "editor", me, status=status_of(form), form=form, models=models.BUNDLED, model=name
    )


def edit_spec(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = assignment_in(request, id, INSTRUCTOR)
    latest = assignments.latest(assignment)
    form = Revision(posted(request), initial={"spec": latest.text, "base": latest.number})
    if form.is_valid() and _would_replace(form, latest):
        return _show_both(request, me, assignment, latest)
    if form.is_valid():
        try:
            version = assignments.revise(assignment, form.cleaned_data["spec"], user_of(request))
        except InputError as error:
            _blame(form, error)
        else:
            told = Text(
                "This is version {number}. Sheets that are out keep theirs.", number=version.number
            )
            tell(request, told)
            return redirect("assignment", id)
    return page(request, "editor", me, assignment, status=status_of(form), form=form)


def _would_replace(form: Revision, latest: Version) -> bool:
    """Whether saving would undo a version that this editor has never shown."""
    base, text = form.cleaned_data["base"], form.cleaned_data["spec"]
    return base not in (None, latest.number) and text != latest.text


def _show_both(
    request: HttpRequest, me: Member, assignment: Assignment, latest: Version
) -> HttpResponse:
    """The editor again, with the typed text and how the latest version differs from it."""
    form = Revision({"spec": request.POST["spec"], "base": latest.number})
    lines = unified_diff(latest.text.splitlines(), str(request.POST["spec"]).splitlines(), n=0)
    differences = "\n".join(line for line in list(lines)[2:] if line[0] in "+-")
    return page(
        request,
        "editor",
        me,
        assignment,
        status=409,
        form=form,
        newer=latest,
        differences=differences,
    )


def _blame(form: Spec, error: InputError) -> None:
    for problem in error.problems:
        form.add_error(
            "spec",
            in_words(Text("Line {number}: {cause}", number=problem.line, cause=problem.message)),
        )


@require_POST
def preview(request: HttpRequest, id: int) -> HttpResponse:
    """The advice takes longer, and is asked for apart."""
    me, text = member_in(request, id, INSTRUCTOR), request.POST.get("spec", "")
    wants_advice = "advice" in request.GET
    try:
        exercise = specs.exercise_of(text.replace("\r\n", "\n"))
        variants.numbered(exercise, 0)
    except InputError as error:
        problems = [] if wants_advice else error.problems
        return page(request, "preview", me, problems=problems, advice=[], solution=None)
    if wants_advice:
        try:
            writer = writer_for(exercise)
            found = [writer.write(each.text) for each in advice(exercise)]
            return page(request, "preview", me, problems=[], advice=found, solution=None)
        except InputError as error:  # only among more variants
            return page(request, "preview", me, problems=error.problems, advice=[], solution=None)
    values_language = specs.language_named_in(exercise) or me.course.language
    solution = documents.solution(
        Trace(exercise), "html", language(), Text("Worked solution"), values_language
    )
    return page(request, "preview", me, problems=[], advice=[], solution=Markup(solution))


def download_spec(request: HttpRequest, id: int) -> HttpResponse:
    """With the assignment's seed, so that the command gives the same variants."""
    assignment, _ = assignment_in(request, id, STAFF)
    return download(
        "spec.yaml", specs.seeded_text(assignment, assignments.latest(assignment)).encode()
    )

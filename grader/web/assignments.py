"""Making and deleting assignments, and new versions of their specs."""

from grader.authoring.variants import seed_of
from grader.errors import InputError, Message, Problem
from grader.models.spec import LATEST_DRAWING
from grader.web import seeds, specs
from grader.web.models import NAME_LENGTH, Assignment, Course, Sheet, User, Version
from grader.web.storing import record, writing


def create(
    assignment: Assignment, text: str, user: User | None, *, may_repeat_seed: bool = False
) -> None:
    """Stores a new assignment, with the spec as its first version. Raises InputError."""
    exercise = specs.exercise_of(text)
    titles = exercise.spec.title
    usual = titles.get(exercise.spec.language) or next(iter(titles.values()), "")
    title = assignment.title or usual or exercise.model.title.message
    assignment.title = "".join(filter(str.isprintable, title))[:NAME_LENGTH]
    with writing():
        Course.objects.select_for_update().get(pk=assignment.course_id)
        assignment.seed = seeds.for_new(assignment, exercise, may_repeat=may_repeat_seed)
        assignment.drawing = None if assignment.seed == seed_of(exercise) else LATEST_DRAWING
        assignment.save()
        specs.try_out(assignment, assignment.versions.create(number=1, text=text))
        record(user, "created", assignment)


def is_in_use(assignment: Assignment) -> bool:
    """Whether a student, or a former one, has a graded sheet of it, on a screen or on paper."""
    return not assignment.is_practice and assignment.sheets.exists()


def delete(assignment: Assignment, user: User) -> bool:
    """False, and nothing goes, if it is in use."""
    with writing():
        Assignment.objects.select_for_update().get(pk=assignment.pk)
        if is_in_use(assignment):
            return False
        record(user, "deleted", assignment.course, detail=assignment.title)
        assignment.delete()
    return True


def latest(assignment: Assignment) -> Version:
    return assignment.versions.latest("number")


def language_of(assignment: Assignment) -> str:
    """The language that decides what a comma in a value is: the spec's, or else the course's."""
    named = specs.language_named_in(specs.exercise_of(latest(assignment).text))
    return named or assignment.course.language


def language_on(sheet: Sheet) -> str:
    """The assignment's language when the sheet was issued, so that its draft keeps its meaning."""
    if sheet.version is None:
        return language_of(sheet.assignment)
    return specs.language_named_in(specs.exercise_of(sheet.version.text)) or sheet.course_language


def revise(assignment: Assignment, text: str, user: User) -> Version:
    """Sheets that are out keep their version. Raises InputError."""
    model = specs.exercise_of(text).model
    with writing():
        Assignment.objects.select_for_update().get(pk=assignment.pk)
        last = latest(assignment)
        if text == last.text:
            return last
        if model is not specs.exercise_of(last.text).model:
            cause = Message("model: an assignment keeps its model; make a new one for another")
            raise InputError(Problem(specs.SOURCE, 1, cause))
        version = assignment.versions.create(number=last.number + 1, text=text)
        specs.try_out(assignment, version)
        record(user, "revised", assignment, detail=version.number)
    return version

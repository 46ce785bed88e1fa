"""Checks of a spec against its model: the names that it uses, its form and its run."""

from grader.engine.decisions import YES
from grader.engine.events import Sort
from grader.engine.forms import split_id
from grader.engine.solving import UnsolvableError
from grader.errors import quoted, suggestion
from grader.models.fields import intact, sound
from grader.models.model import Model
from grader.models.spec import Spec
from grader.models.variation import key_of
from grader.specs.exercise import Exercise
from grader.specs.validation import Document

MAX_FORM_CELLS = 200_000


def check_shares(document: Document, model: Model, spec: Spec) -> None:
    skills = [skill.name for skill in model.skills]
    for name in spec.marking.shares if sound(spec.marking) and sound(spec.marking.shares) else ():
        if name not in skills:
            unknown = f"there is no skill {quoted(name)}; {suggestion(name, skills)}"
            document.report(("marking", "shares", name), unknown)


def check_variants(document: Document, model: Model, spec: Spec) -> None:
    if spec.variants is None or not intact(spec.variants):
        return
    if model.variation is None:
        document.report(("variants",), "this model has no variants; remove the key")
        return
    paths = model.variation.paths
    ranged = sorted({key_of(path) for path in paths if path not in model.variation.columns})
    keys = sorted(
        {key for path in (*paths, *model.variation.negated) for key in path.split(".")} - {"*"}
    )
    for name in spec.variants.ranges:
        if name not in ranged:
            remedy = suggestion(name, ranged) if ranged else "this model's variants take none"
            document.report(("variants", "ranges", name), f"it has no range; {remedy}")
    for index, name in enumerate(spec.variants.keep):
        if name not in keys:
            cause = f"{quoted(name)} never varies; {suggestion(name, keys)}"
            document.report(("variants", "keep", index), cause)


def check_form(document: Document, exercise: Exercise) -> None:
    form = exercise.form
    if form.size > MAX_FORM_CELLS:
        document.report(
            (),
            f"the answer sheet would pass the limit of {MAX_FORM_CELLS:,} events; "
            "use fewer samples, inputs or rounds",
        )
    names = list(exercise.askable) if exercise.spec.ask else []
    for index, entry in enumerate(exercise.spec.ask or ()):
        if document.is_full:
            return
        if entry not in names and not form.cell_at(*split_id(entry[:60])):
            remedy = suggestion(entry.rpartition(".")[2], names)
            if entry.rpartition(".")[2] in names:
                remedy = "check its place against the blank sheet"
            document.report(("ask", index), f"there is no value {quoted(entry)}; {remedy}")


def check_run(document: Document, exercise: Exercise) -> None:
    try:
        key = exercise.key
    except UnsolvableError as error:
        document.report(error.path, str(error))
        return
    if any(e.line.cell.kind.sort is Sort.GOAL and e.result != YES for e in key.events):
        document.report((), "the spec's own example does not do what the task asks; mend it")
    kinds = ((event.line.cell.kind, event.asked) for event in key.events)
    skills = {kind.skill for kind, asked in kinds if asked or kind.sort is Sort.GOAL} - {None}
    if not skills:
        document.report(("ask",), "the solution has none of these values; ask for others")
    elif not any(exercise.shares[skill] for skill in skills if skill):
        document.report(("marking",), "every skill that is asked for has a share of 0; raise one")

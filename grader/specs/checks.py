"""Checks of a spec against its model: the names that it uses, its form and its run."""

from collections.abc import Container

from grader.engine.decisions import YES
from grader.engine.events import Sort
from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, spell
from grader.engine.solving import UnsolvableError
from grader.errors import Grouped, Message, quoted, suggestion
from grader.models.fields import intact, sound
from grader.models.model import Model
from grader.models.spec import Spec
from grader.models.variation import key_of
from grader.specs.exercise import Exercise
from grader.specs.selections import Selection, names_in
from grader.specs.validation import Document

MAX_FORM_CELLS = 200_000


def check_shares(document: Document, model: Model, spec: Spec) -> None:
    skills = [skill.name for skill in model.skills]
    for name in spec.marking.shares if sound(spec.marking) and sound(spec.marking.shares) else ():
        if name not in skills:
            unknown = Message(
                "there is no skill {name}; {remedy}",
                name=quoted(name),
                remedy=suggestion(name, skills),
            )
            document.report(("marking", "shares", name), unknown)


def check_variants(document: Document, model: Model, spec: Spec) -> None:
    if spec.variants is None or not intact(spec.variants):
        return
    if model.variation is None:
        document.report(("variants",), Message("this model has no variants; remove the key"))
        return
    paths = model.variation.paths
    ranged = sorted({key_of(path) for path in paths if path not in model.variation.columns})
    keys = sorted(
        {key for path in (*paths, *model.variation.negated) for key in path.split(".")} - {"*"}
    )
    for name in spec.variants.ranges:
        if name not in ranged:
            remedy = (
                suggestion(name, ranged) if ranged else Message("this model's variants take none")
            )
            document.report(
                ("variants", "ranges", name), Message("it has no range; {remedy}", remedy=remedy)
            )
    for index, name in enumerate(spec.variants.keep):
        if name not in keys:
            cause = Message(
                "{name} never varies; {remedy}", name=quoted(name), remedy=suggestion(name, keys)
            )
            document.report(("variants", "keep", index), cause)


def check_form(document: Document, exercise: Exercise) -> None:
    form = exercise.form
    if form.size > MAX_FORM_CELLS:
        document.report(
            (),
            Message(
                "the answer sheet would pass the limit of {most} events; "
                "use fewer samples, inputs or rounds",
                most=Grouped(MAX_FORM_CELLS),
            ),
        )


def check_run(document: Document, exercise: Exercise) -> None:
    try:
        key = exercise.key
    except UnsolvableError as error:
        failure = Message("{cause}", cause=str(error))
        failure.subject = exercise
        document.report(error.path, failure)
        return
    if any(e.line.cell.kind.sort is Sort.GOAL and e.result != YES for e in key.events):
        document.report(
            (), Message("the spec's own example does not do what the task asks; mend it")
        )
    _check_asked(document, exercise)
    if document.problems:
        return
    due = (e for e in key.events if e.asked or e.line.cell.kind.sort is Sort.GOAL)
    skills = {exercise.skill_of(event.line.cell, event.id) for event in due} - {None}
    if exercise.parts:
        _check_parts(document, exercise, skills)
    elif not skills:
        document.report(("ask",), Message("the solution has none of these values; ask for others"))
    elif not any(exercise.shares[skill] for skill in skills if skill):
        document.report(
            ("marking",), Message("every skill that is asked for has a share of 0; raise one")
        )


def _check_asked(document: Document, exercise: Exercise) -> None:
    spec, events = exercise.spec, exercise.key.events
    lists: dict[KeyPath, list[str] | None] = {("ask",): spec.ask}
    lists |= {("parts", index, "ask"): part.ask for index, part in enumerate(spec.parts)}
    for path, entries in lists.items():
        for index, entry in enumerate(entries or ()):
            if document.is_full:
                return
            scopes = Selection([entry], exercise.form).scopes
            if scopes and not any(scopes[0].holds(each.line.cell, each.id) for each in events):
                cause = Message(
                    "there is no value {name}; {remedy}",
                    name=quoted(entry),
                    remedy=_remedy_for(entry, exercise),
                )
                document.report((*path, index), cause)


def _remedy_for(entry: str, exercise: Exercise) -> str:
    names, last = list(names_in(exercise.form)), entry.rpartition(".")[2]
    is_a_place = last in names or last.isdecimal()
    return (
        Message("check its place against the blank sheet")
        if is_a_place
        else suggestion(last, names)
    )


def _check_parts(document: Document, exercise: Exercise, due: Container[str | None]) -> None:
    for index, part in enumerate(exercise.parts):
        if part.skill.name not in due:
            cause = Message(
                "earlier parts take all its values, or the solution has none; ask for others"
            )
            document.report(("parts", index), cause)
    stated = sum((part.points for part in exercise.spec.parts), ZERO)
    if exercise.spec.points != stated:
        cause = Message(
            "the parts add up to {number}; write that, or leave the key out", number=spell(stated)
        )
        document.report(("points",), cause)

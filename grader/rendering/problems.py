"""An error's message as a person sees it: in their language, with the sheet's names for steps."""

from dataclasses import replace

from grader.catalogue import error_wordings
from grader.engine.prose import Text
from grader.engine.solving import Step
from grader.errors import Grouped, Message, filled
from grader.formats import has_decimal_comma
from grader.specs.exercise import Exercise


def shown(message: object, language: str, subject: object = None) -> str:
    """A plain string, such as a plug-in's, stays as it is. So do a spec's keys and values."""
    if isinstance(message, Message):
        template = error_wordings(language).get(message.template, message.template)
        about = message.subject or subject
        return filled(template, message.arguments, lambda part: shown(part, language, about))
    if isinstance(message, Step) and isinstance(subject, Exercise):
        return _step_name(message, subject, language)
    if isinstance(message, Grouped) and has_decimal_comma(language):
        return str(message).replace(",", "\N{NO-BREAK SPACE}")
    return str(message)


def _step_name(step: Step, exercise: Exercise, language: str) -> str:
    # Most errors name no step, and need not wait for the typesetter.
    from grader.rendering.grids import cell_name
    from grader.rendering.places import joined, place_labels
    from grader.rendering.writer import Writer

    form, cell = exercise.form, step.cell
    block = (cell and form.block_of(step.place, cell.name)) or form.block_at(step.place)
    labels = place_labels(form, block, step.place) if block else []
    if cell and labels:
        labels = [Text("{name} ({value})", name=cell_name(cell), value=joined(labels))]
    # Some models take their precision from the solution, and there is none.
    unsolved = replace(exercise, model=replace(exercise.model, precision_for=None))
    return str(Writer(unsolved, "text", language).write(joined(labels) if labels else str(step)))

"""What heads a solution and a sheet: the title, the task, the givens and the conventions."""

from collections.abc import Iterator

from markupsafe import Markup

from grader.engine.prose import Plural, Statement, Text
from grader.rendering import texts
from grader.rendering.parts import wanted_values
from grader.rendering.wording import Wording
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise


def title(exercise: Exercise, writer: Writer) -> object:
    return texts.in_language(exercise.spec.title, writer) or exercise.model.title


def variant_details(exercise: Exercise) -> list[Text]:
    group = [Text("Group {letter}", letter=exercise.group)] * bool(exercise.group)
    return group + [Text("Variant {code}", code=exercise.code)] * bool(exercise.code)


def statement(exercise: Exercise, *, open_book: bool = False) -> Statement:
    """What the spec leaves of the model's statement, and after its conventions the precision."""
    told = Wording(exercise, open_book=open_book).statement()
    digits = exercise.precision.digits
    if exercise.precision.significant:
        precision = Plural(
            "Round to {count} significant digit.", "Round to {count} significant digits.", digits
        )
    else:
        precision = Plural(
            "Where needed, round to {count} decimal place.",
            "Where needed, round to {count} decimal places.",
            digits,
        )
    return told._replace(conventions=[*told.conventions, precision])


def instructions(exercise: Exercise) -> Iterator[Text]:
    """How to fill the sheet in."""
    yield from wanted_values(exercise)
    yield from Wording(exercise).sentences(exercise.form.instructions)


def authors_text(exercise: Exercise, writer: Writer) -> Markup:
    """The statement, and after it the instruction."""
    own = (exercise.spec.statement, exercise.spec.instruction)
    return Markup("\n\n").join(filter(None, (texts.written(text, writer) for text in own)))

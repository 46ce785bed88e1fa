"""What heads a solution and a sheet: the title, the task, the givens and the conventions."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from grader.engine.events import place_id
from grader.engine.prose import Plural, Statement, Text
from grader.formats import Language
from grader.rendering.grids import cell_name
from grader.rendering.places import place_name
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def title(exercise: Exercise, writer: Writer) -> object:
    return in_language(exercise.spec.title, writer) or exercise.model.title


def task_title(number: int, exercise: Exercise | None, writer: Writer) -> Text:
    """In an exam. A question for a person has only its number."""
    task = Text("Task {number}", number=number)
    return Text("{name}: {value}", name=task, value=title(exercise, writer)) if exercise else task


def variant_details(exercise: Exercise) -> list[Text]:
    group = [Text("Group {letter}", letter=exercise.group)] * bool(exercise.group)
    return group + [Text("Variant {code}", code=exercise.code)] * bool(exercise.code)


def statement(exercise: Exercise) -> Statement:
    """The model's own statement, and after its conventions the precision."""
    told = exercise.model.statement(exercise.spec)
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
    form = exercise.form
    if exercise.spec.ask is not None:
        wanted = [
            cell_name(cell) for cell in form.cells if exercise.asks(cell, "") and cell.kind.skill
        ]
        wanted += [
            Text("{name} ({value})", name=cell_name(cell), value=place_name(form, place, cell.name))
            for place, block in form.places()
            for cell in block.cells
            if place_id(place, cell.name) in exercise.spec.ask
        ]
        yield Text("Only these values need be written: {names}.", names=wanted)
    yield from form.instructions


def authors_text(exercise: Exercise, writer: Writer) -> Markup:
    return in_markdown(exercise.spec.statement, writer)


def in_markdown(versions: Mapping[Language, str], writer: Writer) -> Markup:
    """An author's Markdown, in which HTML stays text."""
    text = in_language(versions, writer).strip()
    if writer.format == "html":
        return Markup(_markdown().render(text) if text else "")
    if writer.format == "pdf" and text:
        from grader.rendering.pdf.markdown import as_typst

        return Markup(as_typst(_markdown().parse(text)))
    if writer.format == "md" and "<" in text and _has_html(text):
        return Markup(text.replace("<", "&lt;"))
    return Markup(text)


def _has_html(text: str) -> bool:
    return bool(_markdown(html=True).render(text) != _markdown().render(text))


def in_language(versions: Mapping[Language, str], writer: Writer) -> str:
    wanted = (writer.language, writer.spec.language, *versions)
    return next((text for lang in wanted for have, text in versions.items() if have == lang), "")


@cache
def _markdown(*, html: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without images, a page never reaches for another file or host.
    return MarkdownIt("commonmark", {"html": html}).enable("table").disable("image")

"""A text's formulas, figures and quoted givens, with the numbers of the writer's exercise."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from grader.engine.images import Figure
from grader.engine.prose import Text
from grader.models.spec import OwnText
from grader.rendering.writer import Writer
from grader.specs.images import pixels_in
from grader.specs.texts import TextError
from grader.specs.texts.checks import MAX_SPANS
from grader.specs.texts.givens import Quoted, given_named, with_givens
from grader.specs.texts.spans import Span, spans_in, with_placeholders

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# The room for a figure that has no width of its own, in pixels: 12 by 6 cm.
USUAL_WIDTH, USUAL_HEIGHT = 454, 227
MOST_HEIGHT = 850  # of any figure, so that it fits on a page


class Latex(NamedTuple):
    source: str
    tree: "Element"
    is_display: bool


class Shown(NamedTuple):
    """A figure with its description, and its width on the page in pixels."""

    figure: Figure
    words: str
    width: int


class Quote(NamedTuple):
    """`value` is ready for the writer."""

    value: object


Piece: TypeAlias = Latex | Shown | Quote


def pieces_of(text: str, writer: Writer) -> tuple[str, list[Piece]]:
    """The text with a placeholder for each piece. What cannot be set stays as it was typed."""
    found: dict[Span, Piece] = {}
    for span in spans_in(text)[:MAX_SPANS]:
        with suppress(TextError):  # the loader has warned of it
            if piece := _piece(span, text, writer):
                found[span] = piece
    return with_placeholders(text, list(found)).strip(), list(found.values())


def _piece(span: Span, text: str, writer: Writer) -> Piece | None:
    if span.kind == "command":
        return None
    if span.kind == "given":
        return Quote(_in_words(given_named(writer.spec, span.body)))
    if span.kind == "image":
        figure = text.figures.get(span.body) if isinstance(text, OwnText) else None
        return Shown(figure, span.words, _width(figure, span.width)) if figure else None
    from grader.specs.texts import formulas

    formulas.check_source(span.body)
    separator = ";" if writer.decimal_comma else ","
    latex = with_givens(span.body, writer.spec, writer.typesetter.exactly, separator)
    is_display = span.kind == "display"
    tree = formulas.parsed(latex, display=is_display)
    return Latex(formulas.in_usual_form(latex), tree, is_display)


def _in_words(value: Quoted) -> object:
    if isinstance(value, list):
        return Text("({entries})", entries=list(map(_in_words, value)))
    return value


def _width(figure: Figure, wanted: str | None) -> int:
    fitting = min(figure.width, USUAL_WIDTH, USUAL_HEIGHT * figure.width / figure.height)
    width = (wanted and pixels_in(wanted)) or fitting
    return max(1, round(min(width, MOST_HEIGHT * figure.width / figure.height)))

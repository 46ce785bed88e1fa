"""An author's own text, such as a statement or a question, in a document's format."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from grader.formats import Language
from grader.rendering.writer import Writer

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def written(versions: Mapping[Language, str], writer: Writer, *, inline: bool = False) -> Markup:
    """An author's Markdown, in which HTML stays text. `inline` is for a few words in a line."""
    text = in_language(versions, writer).strip()
    if writer.format == "html" and text:
        return Markup((_markdown().renderInline if inline else _markdown().render)(text))
    if writer.format == "pdf" and text:
        from grader.rendering.texts.typst import as_typst

        return Markup(as_typst((_markdown().parseInline if inline else _markdown().parse)(text)))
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

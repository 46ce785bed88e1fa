"""An author's own text, such as a statement or a question, in a document's format."""

import re
from collections.abc import Mapping

from markupsafe import Markup

from grader.formats import Language
from grader.rendering.texts.pieces import Piece, pieces_of
from grader.rendering.writer import Writer
from grader.specs.texts.spans import PLACEHOLDER, markdown


def written(versions: Mapping[Language, str], writer: Writer, *, inline: bool = False) -> Markup:
    """An author's Markdown, in which HTML stays text. `inline` is for a few words in a line."""
    text, pieces = pieces_of(in_language(versions, writer), writer)
    if not text:
        return Markup()
    if writer.format == "pdf":
        from grader.rendering.texts.typst import as_typst

        tokens = (markdown().parseInline if inline else markdown().parse)(text)
        return Markup(as_typst(tokens, pieces, writer))
    if writer.format == "html":
        from grader.rendering.texts.html import as_html

        page = (markdown().renderInline if inline else markdown().render)(text)
        return Markup(PLACEHOLDER.sub(lambda at: as_html(pieces[int(at[1])], writer), page))
    if writer.format == "md":
        from grader.rendering.texts.markdown_file import as_markdown

        return Markup(as_markdown(" ".join(text.split()) if inline else text, pieces, writer))
    return Markup(_as_plain_text(text, pieces, writer, inline=inline))


def in_language(versions: Mapping[Language, str], writer: Writer) -> str:
    wanted = (writer.language, writer.spec.language, *versions)
    return next((text for lang in wanted for have, text in versions.items() if have == lang), "")


def _as_plain_text(text: str, pieces: list[Piece], writer: Writer, *, inline: bool) -> str:
    if pieces:
        from grader.rendering.texts.plain import as_plain_text

        text = PLACEHOLDER.sub(lambda at: as_plain_text(pieces[int(at[1])], writer), text)
        text = re.sub(r" *\n?\0(.*?)\0 *\n?", r"\n\1\n", text, flags=re.DOTALL).strip("\n")
    text = text.replace("\\$", "$")
    return " ".join(text.split()) if inline else text

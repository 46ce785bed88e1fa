"""An author's text as Markdown. Formulas stay LaTeX, which GitHub and most editors set."""

import re
from collections.abc import Sequence

from grader.rendering.texts.pieces import Latex, Piece, Quote
from grader.rendering.writer import Writer
from grader.specs.texts.spans import PLACEHOLDER, markdown


def as_markdown(text: str, pieces: Sequence[Piece], writer: Writer) -> str:
    if "<" in text and markdown(html=True).render(text) != markdown().render(text):
        text = text.replace("<", "&lt;")
    # An image that is left was refused, and a viewer must not fetch it.
    text = re.sub(r"(\\.)|!(?=\[)", lambda found: found[1] or "\\!", text)

    def in_line(line: str) -> str:
        in_table = "|" in line
        return PLACEHOLDER.sub(lambda at: _piece(pieces[int(at[1])], writer, in_table), line)

    return "\n".join(map(in_line, text.split("\n")))


def _piece(piece: Piece, writer: Writer, in_table: bool) -> str:
    if isinstance(piece, Quote):
        return str(writer.markup(piece.value))
    if not isinstance(piece, Latex):
        return f"![{writer.markup(piece.words)}]({piece.figure.image.address})"
    # A viewer without mathematics must not find a tag or an image in a formula.
    latex = re.sub(r"<(?=\S)|!(?=\[)", r"\g<0> ", " ".join(piece.source.split()))
    if in_table:
        latex = latex.replace("\\|", "\\Vert{}").replace("|", "\\vert{}")
    return f"$${latex}$$" if piece.is_display else f"${latex}$"

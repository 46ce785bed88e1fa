"""The author's Markdown as typst's function calls, in which all of its text is in strings."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from grader.rendering.notations import Typst, typst_string
from grader.rendering.texts.pieces import Latex, Piece, Quote
from grader.rendering.writer import Writer
from grader.specs.texts.spans import PLACEHOLDER

_text = Typst().users_text
# What opens and what closes each element.
_ENCLOSING = {
    "paragraph": ("\n\n", "\n\n"),
    "heading": ("#heading(level: 3)[", "];"),
    "blockquote": ("#quote(block: true)[", "];"),
    "bullet_list": ("#list(", ");"),
    "ordered_list": ("#enum(start: {start}, ", ");"),
    "list_item": ("[", "],"),
    "em": ("#emph[", "];"),
    "strong": ("#strong[", "];"),
    "table": ("#authors-table(", ");"),
    "tr": ("(", "),"),
    "th": ("[", "],"),
    "td": ("[", "],"),
}
_ALONE = {"softbreak": " ", "hardbreak": "#linebreak();", "hr": "#line(length: 100%);"}


def as_typst(tokens: Sequence[Token], pieces: Sequence[Piece], writer: Writer) -> str:
    markup = "".join(_markup(tokens))
    return PLACEHOLDER.sub(lambda at: _piece(pieces[int(at[1])], writer), markup)


def _piece(piece: Piece, writer: Writer) -> str:
    if isinstance(piece, Quote):
        return str(writer.markup(piece.value))
    if isinstance(piece, Latex):
        from grader.rendering.texts.typst_formulas import formula

        return formula(piece.tree, is_display=piece.is_display)
    # The compiler turns the address into a file. A pixel is three quarters of a point.
    width = f"calc.min({piece.width * 0.75}pt,room.width*94%)"  # the line may be indented
    options = f"alt:{typst_string(piece.words)},width:{width}"
    return f'#box(layout(room=>image("{piece.figure.image.address}",{options})));'


def _words(text: str, *, is_bold: bool) -> str:
    """A placeholder stays outside the strings, and is never bold, as a vector's letter is."""
    parts = PLACEHOLDER.split(text)
    parts[::2] = map(_text, parts[::2])
    placeholder = "#strong(delta:-300)[\ue000{}\ue001];" if is_bold else "\ue000{}\ue001"
    parts[1::2] = map(placeholder.format, parts[1::2])
    return "".join(parts)


def _markup(tokens: Sequence[Token]) -> Iterator[str]:
    address, boldness = "", 0
    for index, token in enumerate(tokens):
        element = token.type.rpartition("_")[0]
        boldness += token.nesting * (element == "strong")
        if token.children:
            yield from _markup(token.children)
        elif token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close" and address != tokens[index - 1].content:
            yield _text(f" ({address})")  # on paper, a link is only as good as its address
        elif element in _ENCLOSING and not token.hidden:
            yield _ENCLOSING[element][token.nesting < 0].format(start=token.attrs.get("start", 1))
        elif token.type in ("fence", "code_block"):
            lines = ",".join(map(typst_string, token.content.expandtabs(4).splitlines()))
            yield f'#raw(({lines or typst_string("")},).join("\\n"), block: true);'
        elif token.type == "code_inline":
            yield f"#raw({typst_string(token.content)});"
        else:
            yield _ALONE.get(token.type) or _words(token.content, is_bold=boldness > 0)

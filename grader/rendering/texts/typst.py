"""The author's Markdown as typst's function calls, in which all of its text is in strings."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from grader.rendering.notations import Typst, typst_string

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


def as_typst(tokens: Sequence[Token]) -> str:
    return "".join(_pieces(tokens))


def _pieces(tokens: Sequence[Token]) -> Iterator[str]:
    address = ""
    for index, token in enumerate(tokens):
        element = token.type.rpartition("_")[0]
        if token.children:
            yield from _pieces(token.children)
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
            yield _ALONE.get(token.type) or _text(token.content)

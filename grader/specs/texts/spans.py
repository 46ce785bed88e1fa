"""Finds the formulas, images and quoted givens in an author's Markdown.

They are taken out before the Markdown is parsed. Otherwise a bar in a formula would end a table's
cell, and a line of it that begins with a plus would start a list.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

PLACEHOLDER = re.compile("\ue000([0-9]+)\ue001")
QUOTE = re.compile(r"\\given\s*\{(?P<name>[^{}\n]{0,200})\}")
_NOT_PLACEHOLDERS = str.maketrans("\ue000\ue001", "\ufffd\ufffd")
_SPAN = re.compile(
    QUOTE.pattern
    + r"""
    | (?P<command>\\[A-Za-z]{2,})
    | \\.
    | (?P<ticks>`+)(?!`) (?:(?!\n\s*\n).){1,2000}? (?<!`)(?P=ticks)(?!`) | `+
    | <https?://[^\s<>]*>
    | \${3,}
    | \$\$ (?P<display>(?:\\.|[^\\$]|\$(?!\$))+) \$\$
    | \$ (?P<inline>(?:\\.|[^\\$\n`]|\n(?!\s*\n))+) \$(?![0-9])
    | !\[(?P<words>[^\]]{0,500})\] \((?P<file>[^()\n]{1,500})\)
      (?:\{\ *width\ *=(?P<width>[^{}\n]{0,40})\})?
    """,
    re.VERBOSE | re.DOTALL,
)
_LATEX = re.compile(r"[\\^_=]|\nabla|^\s*[^\W\d]\s*$")
_PRICE = re.compile(r"\s*[0-9][0-9.,]*[kKM]?[;:)]?\s+[^\W\d_]{2}")


class Span(NamedTuple):
    """`body` is the LaTeX, the file or the name. A `command` is LaTeX outside any formula."""

    kind: Literal["inline", "display", "image", "given", "command"]
    start: int
    end: int
    body: str
    words: str = ""
    width: str | None = None


@cache
def markdown(*, html: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without images of its own, a page never reaches for another file or host.
    return MarkdownIt("commonmark", {"html": html}).enable("table").disable("image")


@lru_cache(maxsize=256)
def spans_in(text: str) -> Sequence[Span]:
    """Those that stand in the words, and not in code or in a link's address."""
    found = list(_candidates(text))
    if not found or not re.search(r"```|~~~|    |\t|\]\(|\]:", with_placeholders(text, found)):
        return found
    tokens = markdown().parse(with_placeholders(text, found))
    words = (each for token in tokens for each in token.children or () if each.type == "text")
    shown = {int(index) for each in words for index in PLACEHOLDER.findall(each.content)}
    return [span for index, span in enumerate(found) if index in shown]


def with_placeholders(text: str, spans: Sequence[Span]) -> str:
    """Each holds its span's index. The author's own text cannot hold one."""
    text, pieces, done = text.translate(_NOT_PLACEHOLDERS), [], 0
    for index, span in enumerate(spans):
        pieces.append(f"{text[done : span.start]}\ue000{index}\ue001")
        done = span.end
    return "".join(pieces) + text[done:]


def _candidates(text: str) -> Iterator[Span]:
    at = 0 if "$" in text or "\\" in text or "![" in text else len(text)
    while at < len(text) and (found := _SPAN.search(text, at)):
        start, at = found.span()
        if found["name"] is not None:
            yield Span("given", start, at, found["name"].strip())
        elif found["command"]:
            yield Span("command", start, at, found[0])
        elif found["file"]:
            name = re.sub(r"""\s+(".*"|'.*')$""", "", found["file"].strip()).strip("<>")
            yield Span("image", start, at, name, " ".join(found["words"].split()), found["width"])
        elif found["display"] and found["display"].strip() and not _is_money(text, found):
            yield Span("display", start, at, found["display"])
        elif found["inline"] and not _is_money(text, found):
            yield Span("inline", start, at, found["inline"])
        elif found["inline"] or found["display"]:
            at = start + 1  # its closing dollar may open a formula


def _is_money(text: str, found: re.Match[str]) -> bool:
    """As in "$5 or US$ 6", "5$ and 10$" and "5 $ or 6 $"."""
    body = found["inline"] or found["display"]
    is_loose = found["inline"] is not None and body != body.strip(" \n")
    is_latex = bool(_LATEX.search(body))
    if text[found.start() - 1 : found.start()].isdigit() and body[0] not in "\\^_":
        return True
    return (is_loose or not is_latex) if _PRICE.match(body) else (is_loose and not is_latex)

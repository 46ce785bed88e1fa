"""A web page, or the online text of an LMS: its paragraphs and its tables."""

import re
from html.parser import HTMLParser

from grader.engine.prose import Text
from grader.reading.document import Document, Row, merged_row
from grader.reading.files import limits, text
from grader.reading.files.limits import Tally

_STRUCK_OUT = ("del", "s", "strike")
_UNSEEN = {"script", "style", "svg", "head", "annotation", "figcaption", "template", *_STRUCK_OUT}
_BREAKS = frozenset(
    [
        "p",
        "div",
        "br",
        "li",
        "dt",
        "dd",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "caption",
        "section",
        "pre",
        "blockquote",
    ]
)
_AROUND = {"sup": ("^(", ")"), "msqrt": ("√(", ")")}
_BETWEEN = {"mfrac": ("(", ")/(", ")"), "msup": ("", "^(", ")")}
_POWER = re.compile(r"\^\((\d+|\(\d+\))\)")  # such an exponent needs no brackets of ours
MOST_SPANNED = 100
# Any of these may begin an attribute, and the parser needs much memory for each one in a tag.
_SEPARATOR = re.compile(r"""[\s/'"]""")
MOST_SEPARATORS = 250_000


def document(source: str, tally: Tally) -> Document:
    tally.count(limits.ELEMENTS, source.count("<"))
    limits.within(len(_SEPARATOR.findall(source)), MOST_SEPARATORS, "spaces, slashes and quotes")
    page = _Page(tally)
    try:
        page.feed(source)
        # What follows a tag that is never closed is searched again from each "<" in it.
        tally.count(limits.TEXT_TO_SPLIT, limits.length_of(page.rawdata))
        page.close()
    except AssertionError as error:  # the parser's way to say that a declaration is broken
        raise limits.RefusedError(limits.DAMAGED) from error
    page.end_lines()
    return Document(Text("HTML"), page.rows, page.pictures)


class _Page(HTMLParser):
    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self._tally = tally
        self.rows: list[Row] = []
        self.pictures = 0
        self._lines: list[tuple[int, str]] = []
        self._text: list[str] = []
        self._line = 1
        self._unseen: str | None = None  # the open element whose text is no work
        self._unseen_depth = 0  # it may hold others of its own kind
        self._math: list[tuple[str, int]] = []  # the open elements, each with its count of children
        self._is_preformatted = False
        self._is_matrix = False  # in the product's own pages, a table in brackets
        self._cells: list[str] | None = None
        self._span: tuple[int, int] | None = None  # the open cell's columns and rows
        self._spanning: dict[int, tuple[str, int]] = {}  # by column, from the rows above

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.pictures += tag == "img"
        if not self._unseen and _is_unseen(tag, attrs):
            self._unseen, self._unseen_depth = tag, 1
        elif tag == "body":
            self._unseen = None
        elif self._unseen:
            self._unseen_depth += tag == self._unseen
        elif self._is_matrix or (tag == "table" and ("class", "matrix") in attrs):
            self._is_matrix = True
            if tag == "table":
                self._text.append("[")
            elif tag == "td" and self._text[-1] != "[":
                self._text.append("; ")
        elif tag == "tr":
            self._end_row()
            self.end_lines()
            self._cells, self._line = [], self.getpos()[0]
        elif tag in ("td", "th") and self._cells is not None:
            self._end_cell()
            self._span = _span(dict(attrs).get("colspan")), _span(dict(attrs).get("rowspan"))
        elif tag in _BREAKS:
            self._break()
            self._is_preformatted |= tag == "pre"
        else:
            self._open_math(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen_depth -= tag == self._unseen
            if not self._unseen_depth:
                self._unseen = None
        elif self._is_matrix:
            if tag == "table":
                self._is_matrix = False
                self._text.append("]")
        elif tag in ("tr", "table"):
            self._end_row()
            if tag == "table":
                self._spanning = {}
        elif tag in _BREAKS:
            self._break()
            self._is_preformatted &= tag != "pre"
        elif self._math and self._math[-1][0] == tag:
            self._math.pop()
            self._text.append((_AROUND.get(tag) or _BETWEEN.get(tag) or ("",))[-1])

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        lines = data.split("\n") if self._is_preformatted else [data.replace("\n", " ")]
        for index, line in enumerate(lines):
            if index:
                self._break()
            if self._cells is None and not self._text:
                self._line = self.getpos()[0] + index
            self._text.append(line + " " * (line in (",", ";") and bool(self._math)))

    def end_lines(self) -> None:
        self._break()
        self.rows += text.rows(self._lines, self._tally)
        self._lines = []

    def _open_math(self, tag: str) -> None:
        if self._math:
            outer, count = self._math[-1]
            self._math[-1] = outer, count + 1
            self._text.append(_BETWEEN[outer][1] if count and outer in _BETWEEN else "")
        if tag == "sup" or (tag.startswith("m") and tag not in ("main", "meta")):
            self._math.append((tag, 0))
            self._text.append((_AROUND.get(tag) or _BETWEEN.get(tag) or ("",))[0])

    def _break(self) -> None:
        if self._cells is not None:
            self._text.append(" ")
        else:
            self._lines.append(
                (self._line, _POWER.sub(r"^\1", "".join(self._text).replace("\xa0", " ")))
            )
            self._text = []

    def _end_cell(self) -> None:
        assert self._cells is not None
        content, self._text = " ".join("".join(self._text).split()), []
        columns, rows = self._span or (0, 0)
        self._tally.count(limits.ELEMENTS, max(0, columns * rows - 1))
        for _ in range(columns):
            self._take_spanning()
            self._spanning[len(self._cells)] = content, rows - 1
            self._cells.append(content)
        self._span = None

    def _take_spanning(self) -> None:
        assert self._cells is not None
        while (above := self._spanning.get(len(self._cells))) and above[1]:
            self._spanning[len(self._cells)] = above[0], above[1] - 1
            self._cells.append(above[0])
        limits.within(len(self._cells), limits.MAX_COLUMNS, "columns")

    def _end_row(self) -> None:
        if self._cells is None:
            return
        self._end_cell()
        self._take_spanning()
        if any(self._cells):
            self.rows.append(merged_row(self._line, self._cells))
        self._cells = None


def _is_unseen(tag: str, attrs: list[tuple[str, str | None]]) -> bool:
    """Editors also strike text out by its style."""
    if tag == "span":
        return "line-through" in (dict(attrs).get("style") or "")
    return tag in _UNSEEN


def _span(count: str | None) -> int:
    if not (count and count.isascii() and count.isdigit()):
        return 1
    return min(int(count[:4]), MOST_SPANNED) or 1

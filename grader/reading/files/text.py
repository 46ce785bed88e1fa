"""Plain text and Markdown: lines, among which some may be the rows of tables."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from grader.reading.document import Row
from grader.reading.files import aligned, limits
from grader.reading.files.limits import Tally

_FOR_A_LINE = 4  # what a line costs beside its characters

_RULE = re.compile(r"[\s|:+=_─-╿-]*[=_─-╿-]{2}[\s|:+=_─-╿-]*|(\|\s*:?-:?\s*)+\|?")
_PIPE = re.compile(r"(?<!\\)[|│┃║]")
# An absolute value, or a condition as in P(k|x).
_BAR_IN_A_FORMULA = re.compile(r"[=+∑·*]\s*\||\|\s*[=+]|\([^()|]*\|[^()|]*\)")
_WORKED = re.compile(r":|=\s*[-−(\[]*\d")
_DIAGRAM = re.compile(r"(?ms)^```mermaid.*?(^```|\Z)")
# A plot or a bar chart, as the product's own documents draw them.
_DRAWING = re.compile(r"(?m)^ *\S* ?│[ ·●○▲△■□+?]*$|^ *└─+( \S+)?\r?\n.*|^.*[█░].*")
_EMBEDDED = re.compile(r"\(data:image/[\w+]+;base64,[\w+/=]+\)")
_EMPHASIS = re.compile(
    r"(?<![\w)\]*\\])(\*{1,3}|_{1,2})(?=[^\s*])([^*\n]{1,300}?)(?<=[^\s\\])\1(?![\w(*])"
)
_LEAD = re.compile(r"^\s*(?:(?:#{1,6}(?= \S)|>|[-*+•](?= +[^\d\s(.,]))\s+)+")
_TAG = re.compile(r"</?(?:sub|b|i|em|strong|br|span)\s*/?>|`|~~[^~]*~~")
_TABULAR = re.compile(
    r"(?s)\\begin\{tabular\}(?:\{[^\n]{0,300}?\}(?=\s|\\))?(.*?)(?:\\end\{tabular\}|\Z)"
)
_TABULAR_RULE = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|\\)")
_ESCAPED = re.compile(r"\\([\\`*_\[\]<>|&#~$])")
_NUMBER = re.compile(r"[-−–+(]*\s?[\d.,]*\d[\d.,/)]*")


def lines_of(text: str) -> list[str]:
    """Pictures hold no work."""
    text = re.sub(r"\r\n?", "\n", text)
    for picture in (_DIAGRAM, _DRAWING, _EMBEDDED):
        text = picture.sub(lambda found: "\n" * found[0].count("\n"), text)
    return _TABULAR.sub(_with_tabs, text).split("\n")


def _with_tabs(tabular: re.Match[str]) -> str:
    return _TABULAR_RULE.sub("", tabular[1]).replace("&", "\t")


def pictures(text: str) -> int:
    return text.count("![") + text.count("<img")


def rows(lines: Iterable[tuple[int, str]], tally: Tally) -> list[Row]:
    """Each line has its number in the file."""
    kept = [(n, line.rstrip()) for n, line in lines if line.strip()]
    tally.count(limits.TEXT_TO_SPLIT, sum(limits.length_of(line) + _FOR_A_LINE for _, line in kept))
    kept = [(n, line) for n, line in kept if not _RULE.fullmatch(line)]
    found: list[Row] = []
    for mark, run in groupby(
        zip(kept, _separators([line for _, line in kept]), strict=True), lambda each: each[1]
    ):
        block = [numbered for numbered, _ in run]
        if mark:
            found += [
                Row(n, plain(line), list(map(plain, _cells(line, mark)))) for n, line in block
            ]
        else:
            found += aligned.rows(
                [(n, plain(line, keeps_columns=True)) for n, line in block], tally
            )
    return found


def plain(text: str, *, keeps_columns: bool = False) -> str:
    """Without Markdown's marks."""
    text = _TAG.sub("", _LEAD.sub("", text)).replace("<sup>", "^(").replace("</sup>", ")")
    text = re.sub(r'^"([^"]*)"$', r"\1", text)
    text = _ESCAPED.sub(r"\1", _EMPHASIS.sub(r"\2", text))
    return text if keeps_columns else text.strip()


def _separators(lines: Sequence[str]) -> Iterator[str]:
    """What parts each line's cells, if anything does. One line alone makes no table."""
    marks = list(map(_likely_separator, lines))
    for index, (mark, count) in enumerate(marks):
        near = [*marks[max(0, index - 2) : index], *marks[index + 1 : index + 3]]
        is_open_pipe = mark == "|" and not _PIPE.match(lines[index].lstrip())
        fits = (mark, count) in near if is_open_pipe else any(other == mark for other, _ in near)
        yield mark if fits else ""


def _likely_separator(line: str) -> tuple[str, int]:
    count = len(_PIPE.findall(line))
    if count and (_PIPE.match(line.lstrip()) or not _BAR_IN_A_FORMULA.search(line)):
        return "|", count
    if "\t" in line.strip():
        return "\t", 0
    for mark in ";,":
        cells = _cells(line, mark) if mark in line else []
        is_terse = all(len(cell.split()) < 4 for cell in cells) and not _WORKED.search(line)
        # In "1 0,5 -0,8" the spaces part the cells, and the commas are decimal marks.
        is_spaced = any(
            len(words := cell.split()) > 1 and all(map(_NUMBER.fullmatch, words)) for cell in cells
        )
        if (
            len(cells) > 2
            and is_terse
            and not is_spaced
            and all(c.count("(") == c.count(")") and c.count("{") == c.count("}") for c in cells)
        ):
            return mark, 0
    return "", 0


def _cells(line: str, mark: str) -> list[str]:
    if mark != "|":
        return next(csv.reader([line], delimiter=mark))
    cells = _PIPE.split(line.strip())
    return cells[not cells[0] : len(cells) - (not cells[-1])]

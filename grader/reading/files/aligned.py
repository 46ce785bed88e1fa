"""Tables in plain text whose columns are parted by spaces alone."""

import re
from bisect import bisect
from collections.abc import Sequence

from grader.reading.document import Row
from grader.reading.files import limits
from grader.reading.files.limits import Tally

_WORD = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]\S*|\S+")
_PHRASE = re.compile(r"\S+(?: \S+)*")
_NUMBER = re.compile(r"[-−–+(\[]*[.,]?\d[\d.,;/ −-]*[)\]]?")
_WORKED = re.compile(r"[=≈⎡⎢⎣]|: \S+ (?:→|->)|^[^\d]*:\s|: [-−\d(].*;")

Span = tuple[int, int]


def rows(lines: Sequence[tuple[int, str]], tally: Tally) -> list[Row]:
    """A run of lines with numbers is a table, with the line before it as the header."""
    found = [Row(number, line.strip()) for number, line in lines]
    texts = [line.expandtabs() for _, line in lines]
    has_numbers = list(map(_is_data, texts))
    start = 0
    while start < len(lines):
        end = start
        while end < len(lines) and has_numbers[end]:
            end += 1
        if end > start:
            first = start - (start > 0 and _may_be_header(texts[start - 1], texts[start]))
            columns = _columns(texts[first:end], tally)
            if (
                not all(columns)
                and all(alone := _columns(texts[start:end], tally))
                and not texts[start].split()[0][0].isdigit()
            ):
                first, columns = start, alone  # the line before was no header after all
            for index, cells in enumerate(columns, first):
                found[index] = found[index]._replace(cells=cells)
        start = end + 1
    return found


def _is_data(line: str) -> bool:
    if not line.strip():
        return False
    words = _WORD.findall(line)
    numbers = sum(bool(_NUMBER.fullmatch(word)) for word in words)
    is_spread = len(_PHRASE.findall(line)) > 1 and not line.rstrip().endswith(".")
    is_numeric = 2 * numbers >= len(words) > 1 + any(map(str.isalpha, line))
    # A row's label may be a formula, as in "s = Σwx", but then its values stand apart from it.
    first, *rest = _PHRASE.findall(line)
    is_labelled = len(rest) > 1 and all(map(_NUMBER.fullmatch, rest)) and first[-1].isalpha()
    return is_labelled or ((is_numeric or is_spread) and not _WORKED.search(line))


def _may_be_header(line: str, below: str) -> bool:
    is_worked = re.search(r"=\s*[-−(]?\d", line)
    has_own = not any(map(_NUMBER.fullmatch, _WORD.findall(below)))
    return not (is_worked or has_own) and len(_WORD.findall(line)) >= max(
        2, len(_PHRASE.findall(below))
    )


def _columns(lines: Sequence[str], tally: Tally) -> Sequence[Sequence[str]]:
    """Rows that cannot be lined up get no cells, and so are not read as a table's."""
    for pattern in (_PHRASE, _WORD):
        split = [pattern.findall(line) for line in lines]
        if len({len(cells) for cells in split}) == 1 and len(split[0]) > 1:
            return split
    for pattern in (_PHRASE, _WORD):
        spans = [[found.span() for found in pattern.finditer(line)] for line in lines]
        if (columns := _merged(spans)) and len(columns) > 1:
            tally.count(limits.CELLS, len(columns) * len(lines))
            return [[line[start:end].strip() for start, end in columns] for line in lines]
    split = [_WORD.findall(line) for line in lines]
    return [cells if len(cells) == len(split[0]) else () for cells in split]


def _merged(rows: Sequence[Sequence[Span]]) -> list[Span] | None:
    """The stretches that any row's text covers, if some row fills them all, a cell in each."""
    columns: list[Span] = []
    for start, end in sorted(span for row in rows for span in row):
        if columns and start <= columns[-1][1]:
            columns[-1] = columns[-1][0], max(end, columns[-1][1])
        else:
            columns.append((start, end))
    firsts = [start for start, _ in columns]
    is_one_each = all(len({bisect(firsts, start) for start, _ in row}) == len(row) for row in rows)
    return columns if is_one_each and len(columns) == max(map(len, rows)) else None

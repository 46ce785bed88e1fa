"""Finds the tables among a document's rows, and turns any that lie on their side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from string import ascii_uppercase

from grader.engine.forms import PART
from grader.reading.document import Row
from grader.reading.files.limits import VALUES, Tally
from grader.reading.heads import STUDENT_WORDS
from grader.reading.phrases import Phrases
from grader.reading.spelling import name_key
from grader.reading.titles import meanings

_VALUE = re.compile(r"[-−–+(\[$√ ]*[.,]?[\d½-¾]|=|.*= *[-−–(\[]*\d+[\d.,;/ −-]*[)\]]?$")
MOST_TITLE_CHARACTERS = 60


@dataclass(eq=False)
class Table:
    """`above` has the headings over the titles. Without any titles, it had no header."""

    titles: tuple[str, ...]
    above: tuple[str, ...]
    header: Row
    rows: list[Row] = field(default_factory=list)


def is_value(text: str) -> bool:
    return text[:1].isdigit() or _VALUE.match(text[-200:] if "=" in text else text) is not None


def tables_in(
    rows: Sequence[Row], phrases: Phrases, tally: Tally
) -> list[tuple[Row, Table | None]]:
    """Each row that is not a header, with the table that it belongs to."""
    rows = list(_upright(rows, phrases, tally))
    found: list[tuple[Row, Table | None]] = []
    table: Table | None = None
    for index, row in enumerate(rows):
        following = rows[index + 1] if index + 1 < len(rows) else None
        is_alone = _filled(row) < 2 and not (table and _may_stand_alone(row, table, phrases))
        if is_alone or _are_captions(rows, index, phrases):
            found.append((row, None))
        elif _is_header(row, following, phrases, within=table is not None and _fits(row, table)):
            above = rows[index - 1] if index and _is_above(rows[index - 1], row, found) else None
            table = Table(tuple(row.cells), _spread(above, len(row.cells)), row)
            if above and row.cells[0] == PART.name and found and found[-1][0] is above:
                found.pop()  # a workbook's captions, which may list the members of a set
            if above:
                table.titles = tuple(
                    a or b for a, b in zip_longest(row.cells, above.cells, fillvalue="")
                )
        else:
            if not (table and _fits(row, table)):
                is_grid = following and _values(row) > 2 and len(following.cells) == len(row.cells)
                table = Table(("",) * len(row.cells), (), row) if is_grid else None
            if table:
                table.rows.append(row)
            found.append((row, table))
    return found


def is_known(title: str, phrases: Phrases) -> bool:
    form = phrases.vocabulary.form
    if title in phrases.vocabulary.exact or any(title == axis.name for axis in form.axes):
        return True
    if not title or len(title) > MOST_TITLE_CHARACTERS or is_value(title):
        return False
    axes = (part for block in form.blocks for part in block.place if not isinstance(part, str))
    key = name_key(title)
    return bool(meanings(phrases, title, None)) or any(key in phrases.axis_words(a) for a in axes)


def named_vector(row: Row, phrases: Phrases) -> tuple[str, str] | None:
    """The name and the value of a row such as "C1, 2.5, 4" in a table of the new centres."""
    vocabulary, entries = phrases.vocabulary, [text for text in row.cells if text][1:]
    name = vocabulary.name(_label(row)) or ""
    fits = len(vocabulary.arrays.get(name, ())) == len(entries) > 1 and vocabulary.is_state(name)
    return (name, f"[{'; '.join(entries)}]") if fits and all(map(is_number, entries)) else None


def is_number(text: str) -> bool:
    return re.fullmatch(r"[-−]?[\d.,/]+", text) is not None


def _may_stand_alone(row: Row, table: Table, phrases: Phrases) -> bool:
    """Whether a row of one cell is the table's: a value, or a part's title under "part"."""
    text = "".join(row.cells)
    if table.titles[0] == PART.name and text in phrases.vocabulary.words.values():
        return True  # a part's row that has not been filled in
    if table.titles[0] == PART.name and not phrases.vocabulary.form.is_plain and not table.rows:
        return name_key(text) in phrases.titles
    return is_value(text) and not any(map(str.isalpha, text))


def _are_captions(rows: Sequence[Row], index: int, phrases: Phrases) -> bool:
    """Whether a workbook's row stands after a gap and over a header, and so is in no table."""
    if not 0 < index < len(rows) - 1:
        return False
    before, row, header = rows[index - 1 : index + 2]
    if row.text or not header.cells or not before.line + 1 < row.line == header.line - 1:
        return False
    counters = {PART.name, *(axis.name for axis in phrases.vocabulary.form.axes)}
    return header.cells[0] in counters and not row.cells[0] and not any(map(is_number, row.cells))


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _values(row: Row) -> int:
    return sum(map(is_value, row.cells))


def _fits(row: Row, table: Table) -> bool:
    """In text, a line of another width is another thing, unless bars or tabs say otherwise."""
    width = len(table.header.cells)
    if row.page != table.header.page or bool(row.text) != bool(table.header.text):
        return False
    marks = [mark for mark in "|\t;" if mark in row.text]
    return (
        not row.text or len(row.cells) == width or any(mark in table.header.text for mark in marks)
    )


def _is_header(row: Row, following: Row | None, phrases: Phrases, *, within: bool) -> bool:
    if _filled(row) == 2 and name_key(row.cells[0]) in STUDENT_WORDS:
        return False
    if row.cells[0][:1].isdigit() or 4 * _values(row) > _filled(row):
        return False
    if within and row.cells[0] in phrases.names_of_rows:
        return False
    known = sum(is_known(title, phrases) for title in row.cells)
    if known > 1:
        return not within or 2 * known >= _filled(row) or _filled(row) > 4
    is_over_values = following is not None and 2 * _values(following) >= _filled(following) > 1
    is_another = (
        following and _filled(following) == _filled(row) and is_known(row.cells[0], phrases)
    )
    return is_over_values and not _values(row) and (not within or bool(is_another))


def _is_above(row: Row, header: Row, found: Sequence[tuple[Row, Table | None]]) -> bool:
    """A row of headings, each over one column or several."""
    is_data = bool(found) and found[-1][0] is row and found[-1][1] is not None
    is_next = header.line - row.line <= 2 and row.page == header.page
    has_headings = any(row.cells[1:]) and 4 * _values(row) <= _filled(row)
    return is_next and has_headings and not is_data and len(row.cells) <= len(header.cells) + 2


def _spread(row: Row | None, width: int) -> tuple[str, ...]:
    """A merged heading stands in the first of its columns only."""
    headings = [""]
    for text in [*row.cells, *[""] * width][:width] if row else ():
        headings.append(text or headings[-1])
    return tuple(headings[1:])


def _upright(rows: Sequence[Row], phrases: Phrases, tally: Tally) -> Iterator[Row]:
    start = 0
    while start < len(rows):
        end = _end_of_labelled(rows, start, phrases)
        if end == start:
            yield rows[start]
            start += 1
            continue
        run = rows[start:end]
        others = (row for row in run if named_vector(row, phrases) is None)
        labels = (label for row in others if (label := _label(row)) not in phrases.vocabulary.words)
        known = sum(is_known(each, phrases) for each in labels if each not in phrases.names_of_rows)
        is_lettered = ascii_uppercase.startswith("".join(map(_label, run)))
        if known > 1 and 2 * known >= len(run) and not is_lettered:
            tally.count(VALUES, len(run) * max(len(row.cells) for row in run))
            yield from _transposed(run)
        else:
            yield from run
        start = end


def _label(row: Row) -> str:
    return next(filter(None, row.cells), "")


def _end_of_labelled(rows: Sequence[Row], start: int, phrases: Phrases) -> int:
    """Of the rows from here that each have a name, and after it values."""
    for end in range(start, len(rows)):
        row, label = rows[end], _label(rows[end])
        is_corner = end == start and len(row.cells) > 2 and not row.cells[0] and _filled(row) > 1
        if is_corner and rows[end + 1 : end + 2] and rows[end + 1].cells[:1] not in ([], [""], ()):
            continue
        if not label or label[0].isdigit() or is_value(label) or row.page != rows[start].page:
            return end
        rest = [cell for cell in row.cells if cell][1:]
        names = sum(is_known(cell, phrases) for cell in rest[:4])
        has_names = names >= 2 or names == len(rest) == 1
        is_again = end > start and label == _label(rows[start])
        if has_names or is_again or len(row.cells) < 2 or not (rest or is_known(label, phrases)):
            return end
    return len(rows)


def _transposed(run: Sequence[Row]) -> Iterator[Row]:
    for index, cells in enumerate(zip_longest(*(row.cells for row in run), fillvalue="")):
        if any(cells):
            yield Row(run[0].line, "", cells, run[0].page, [row.spot(index) for row in run])

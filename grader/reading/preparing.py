"""What every reading of a document shares: its rows of work, each with its table if it has one."""

import re
from collections.abc import Iterator, Sequence

from grader.engine.prose import Text
from grader.reading.document import Document, Row
from grader.reading.files.limits import CHARACTERS, Tally, length_of
from grader.reading.lines.markers import marker
from grader.reading.phrases import Phrases
from grader.reading.spelling import name_key
from grader.reading.tables.finding import Table, tables_in

_TASK, _RULES, _ANSWERS = Text("Task"), Text("Rules"), Text("Answers")
_MATRIX = re.compile(r"[⎡⎢⎣]([^⎤⎥⎦]*)[⎤⎥⎦]")

Parts = Sequence[tuple[Row, Table | None]]


def parts_of(document: Document, phrases: Phrases, tally: Tally) -> Parts:
    return tables_in(
        list(_joined(_without_statement(document.rows, phrases), tally)), phrases, tally
    )


def _without_statement(rows: Sequence[Row], phrases: Phrases) -> Sequence[Row]:
    """The product's own documents begin with the task, whose formulas and tables are no work."""
    alone = [(index, text) for index, row in enumerate(rows) if (text := _heading(row))]
    if len(alone) < 3:
        return rows
    start = next((i for i, text in alone if name_key(text) in phrases.keys(_TASK)), None)
    rules = next((i for i, text in alone if name_key(text) in phrases.keys(_RULES)), None)
    if start is None or rules is None or rules < start:
        return rows
    for index, text in alone:
        outermost = text.partition(", ")[0]  # of a title such as "Loop 2, Epoch I"
        found = marker(outermost, phrases, None, opens_line=True) if index > rules else None
        is_heading = found and not found.rest and not text[0].isdigit() and not text.endswith(".")
        if is_heading or (index > rules and name_key(text) in phrases.keys(_ANSWERS)):
            return [*rows[:start], *rows[index:]]
    return rows[:start]


def _heading(row: Row) -> str:
    if row.text or not row.cells:
        return row.text.strip() if len(row.text) < 60 else ""
    return row.cells[0] if len(row.cells[0]) < 60 and not any(row.cells[1:]) else ""


def _joined(rows: Sequence[Row], tally: Tally) -> Iterator[Row]:
    """A line that starts with "=" goes on from the one before, and so does a matrix's next row."""
    start = 0
    for end in range(1, len(rows) + 1):
        text = rows[end].text.lstrip("&$ ") if end < len(rows) else ""
        is_continued = (
            re.match(r"[=≈](?![=>])|[⎢⎣]", text) and rows[start].text and "|" not in text[:2]
        )
        if not is_continued:
            yield rows[start] if end == start + 1 else _as_one(rows[start:end], tally)
            start = end


def _as_one(rows: Sequence[Row], tally: Tally) -> Row:
    text = " ".join(row.text for row in rows)
    tally.count(CHARACTERS, length_of(text) - len(text))  # its parts are counted already
    if entries := _MATRIX.findall(text):
        text = f"{text.partition('⎡')[0]}[{'; '.join(' '.join(entries).split())}]"
    return Row(rows[-1].line, text, page=rows[0].page)

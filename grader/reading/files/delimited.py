"""Text whose cells stand between commas, semicolons or tabs."""

import csv
import io
import re

from grader.reading.document import Row
from grader.reading.files import limits
from grader.reading.files.limits import RefusedError

_ENCLOSED = re.compile(r'"[^"\n]*"|\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}')
LINES_LOOKED_AT = 400


def separator_of(lines: list[str]) -> str:
    """A comma comes last, since it is also a decimal mark."""
    bare = [_ENCLOSED.sub("", line) for line in lines if not line.startswith(("#", '"#'))]
    counts = {mark: sum(mark in line for line in bare) for mark in "\t;|,"}
    return next(
        mark
        for mark, count in counts.items()
        if 2 * count >= max(counts.values()) and (count or mark == ",")
    )


def rows(text: str) -> list[Row]:
    separator = separator_of(text.splitlines()[-LINES_LOOKED_AT:])
    found, line = [], 1
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            # A spreadsheet's "#REF!" is no comment, and "#" alone heads a column.
            is_comment = (
                cells and cells[0][:1] == "#" and cells[0][1:2] == " " and "\n" not in cells[0]
            )
            if any(cells) and not is_comment:
                limits.within(len(cells), limits.MAX_COLUMNS, "columns")
                found.append(Row(line, "", [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise RefusedError(f"the table is damaged ({error}); save it again as CSV") from error
    return found

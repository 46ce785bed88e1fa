"""A CSV file in which some cells are replaced, and every other byte stays as it is.

The csv module cannot do that: it writes each row again, with its own quotes and line ends.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Record(NamedTuple):
    line: int
    cells: list[str]
    spans: list[tuple[int, int]]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


def records(text: str, separator: str) -> Iterator[Record]:
    end = f"{separator}\r\n"
    field = re.compile(rf'( *"((?:[^"]++|"")*+)" *|[^{end}]*)(\r\n|[{end}]|\Z)')
    record, line = Record(1, [], []), 1
    for found in field.finditer(text):
        record.cells.append(found[1] if found[2] is None else found[2].replace('""', '"'))
        record.spans.append(found.span(1))
        line += found[0].count("\n") or found[0].count("\r")
        if found[3] != separator:
            if any(map(str.strip, record.cells)):
                yield record
            record = Record(line, [], [])


def spliced(text: str, separator: str, changes: list[tuple[Record, Mapping[int, str]]]) -> str:
    """`changes` are in the file's order, each with new cells by their column."""
    pieces, done = [], 0
    for record, cells in changes:
        width = len(record.spans)
        for index in sorted(cells):
            is_there = index < len(record.spans)
            start, end = record.spans[index] if is_there else (record.spans[-1][1],) * 2
            padding, width = separator * (index + 1 - width), max(width, index + 1)
            pieces += [text[done:start], padding, _quoted(cells[index], separator)]
            done = end
    return "".join([*pieces, text[done:]])


def _quoted(cell: str, separator: str) -> str:
    needs_quotes = any(each in cell for each in f'{separator}"\r\n')
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell

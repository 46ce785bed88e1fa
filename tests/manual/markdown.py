"""The little Markdown that the generated sections need."""

import textwrap


def table(headings, rows):
    return "\n".join([_row(headings), "|---" * len(headings) + "|", *map(_row, rows)])


def _row(cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def paragraph(text):
    return textwrap.fill(text, 100, break_on_hyphens=False)


def code(text):
    return f"`{text}`"


def either(words):
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last

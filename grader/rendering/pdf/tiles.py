"""The ways to set one table, or one card of fields, on paper. Lengths are in millimetres."""

from collections.abc import Container, Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from grader.engine.prose import Formula, Text
from grader.rendering.grids import Card, Entry, Field, Rows
from grader.rendering.pdf.measuring import (
    BOX_HEIGHT,
    HEADING_TYPE,
    LONGEST_LINE,
    PADDING,
    Ruler,
    Widths,
)
from grader.rendering.pdf.shelves import (
    Gaps,
    Options,
    Shape,
    Stack,
    best_of,
    flowed,
    flows,
    shelf,
    stack,
)

T = TypeVar("T")

LINE = 176  # of A4, within the margins of page.typ
# The widths at which a card, or a group of tables, is tried.
ROOMS = (LINE, 140, 116, 100, 85, 70, 54, 39, 1)
BETWEEN_FIELDS = Gaps(4, 1.5)
BETWEEN_PARTS = Gaps(4, 2)
BOX_GIVE = 4
BOLD = 1.17  # times the width of upright type
BRACKETS = 2
LEAST_FOLDED_ROWS = 4
FOLDING_PENALTY = 14


class Ruled(NamedTuple):
    """A table. The `fixed` columns come first, and the others share the rest by their widths."""

    header: Sequence[object]
    rows: Sequence[Sequence[Entry]]
    widths: Sequence[float]
    fixed: int
    height: str  # of a row, as typst's source

    @property
    def columns(self) -> str:
        sized = enumerate(self.widths)
        return (
            f"({''.join(f'{w:.0f}mm,' if at < self.fixed else f'{w:.0f}fr,' for at, w in sized)})"
        )


class Named(NamedTuple):
    """A field. If it is `flush`, its entries end where its shape does, below those of others."""

    field: Field
    entries_width: float
    has_boxes: bool
    flush: bool


def titled(title: object, body: Shape, ruler: Ruler, *, is_minor: bool = False) -> Shape:
    """`body` is a stack. A long title takes two lines, and does not widen it further."""
    assert isinstance(body.content, Stack)
    if title is None:
        return body
    needed = BOLD * ruler.width(title)
    width = min(LINE, max(body.width, needed if needed < 60 else needed / 2 + 10))
    return body._replace(
        width=max(width, body.width),
        give=max(0, body.width + body.give - width),
        height=body.height + ruler.line * ceil(needed / width - 0.01),
        content=body.content._replace(title=title, is_minor=is_minor),
    )


def given_columns(table: Rows) -> int:
    return sum(entry.style == "given" for entry in table.rows[0])


def table_options(
    table: Rows, widths: Widths, ruler: Ruler, without: Container[int] = ()
) -> Options:
    """Whole, or folded into pieces side by side. One that is too wide is cut into bands."""
    columns = [column for column in range(len(widths)) if column not in without]
    whole = table_shape(table, widths, ruler, columns)
    if whole.width > LINE and len(columns) > 2:
        return [_in_bands(table, widths, ruler, columns)]
    options = [whole]
    for count in range(2, len(table.rows) // LEAST_FOLDED_ROWS + 1):
        pieces = [table._replace(rows=rows) for rows in _cut(table.rows, count)]
        folded = shelf([table_shape(each, widths, ruler, columns) for each in pieces], 3)
        if folded.width > LINE:
            break
        options.append(folded._replace(penalty=FOLDING_PENALTY * (count - 1) ** 0.5))
    return best_of(options)


def table_shape(table: Rows, widths: Widths, ruler: Ruler, columns: Sequence[int]) -> Shape:
    header = [table.header[column] for column in columns]
    rows = [[row[column] for column in columns] for row in table.rows]
    own = [widths[column] for column in columns]
    fixed = sum(table.rows[0][column].style == "given" for column in columns)
    has_boxes = any(entry.style == "blank" for row in table.rows for entry in row)
    lines = 1
    if max(own) >= LONGEST_LINE:
        lines = max(_lines([entry.content for entry in row[:fixed]], own, ruler) for row in rows)
    header_lines = _lines(header, [width / HEADING_TYPE for width in own], ruler)
    row_height = max(BOX_HEIGHT * has_boxes, ruler.row + ruler.line * (lines - 1))
    if has_boxes:
        height = f"{row_height / BOX_HEIGHT:.2f} * shelves.box-height"
    else:  # typst need not measure rows of one line
        is_low = max(own) < LONGEST_LINE and all(
            type(entry.content) is not Formula for row in rows for entry in row
        )
        height = "1.53em" if is_low else "auto"
    return Shape(
        sum(own),
        ruler.row + ruler.line * (header_lines - 1) + row_height * len(rows),
        Ruled(header, rows, own, fixed, height),
        give=(BOX_GIVE if has_boxes else 1.5) * (len(own) - fixed),
    )


def _lines(row: Sequence[object], widths: Sequence[float], ruler: Ruler) -> int:
    cells = zip(row, widths, strict=False)
    return max((ruler.lines(each, width - PADDING / 2) for each, width in cells), default=1)


def _in_bands(table: Rows, widths: Widths, ruler: Ruler, columns: Sequence[int]) -> Shape:
    """Each band repeats the column that names the rows, and no box gets smaller."""
    first, *rest = columns
    for count in range(2, len(rest) + 1):
        bands = [table_shape(table, widths, ruler, [first, *each]) for each in _cut(rest, count)]
        if all(band.width <= LINE for band in bands):
            break
    return stack([shelf([band], 0) for band in bands], BETWEEN_PARTS.down)._replace(width=LINE)


def _cut(items: Sequence[T], count: int) -> list[Sequence[T]]:
    size = ceil(len(items) / count)
    return [items[start : start + size] for start in range(0, len(items), size)]


def card_options(card: Card, widths: Widths, ruler: Ruler) -> Options:
    natural = [[each] for each in _field_shapes(card, widths, ruler, flush=False)]
    found = list(flows(natural, ROOMS, BETWEEN_FIELDS))
    if len(natural) > 1:
        # Fields of one width stand in columns, which is tidier wherever there are several lines.
        width = max(each.width for (each,) in natural)
        even = [[e._replace(width=width)] for e in _field_shapes(card, widths, ruler, flush=True)]
        found = [_tidied(each, even) for each in found]
    return best_of(titled(card.label, each, ruler, is_minor=True) for each in found)


def _tidied(loose: Shape, even: Sequence[Options]) -> Shape:
    assert isinstance(loose.content, Stack)
    if len(loose.content.shelves) == 1:
        return loose
    room = min((room for room in ROOMS if room >= loose.width), default=LINE)
    return min(flowed(even, room, BETWEEN_FIELDS), loose, key=lambda each: each.height)


def _field_shapes(card: Card, widths: Widths, ruler: Ruler, *, flush: bool) -> Iterator[Shape]:
    for index, whole in enumerate(card.fields):
        name, entry, points = widths[3 * index : 3 * index + 3]
        has_boxes = any(each.style == "blank" for row in whole.rows for each in row)
        entry += 2 * (has_boxes and not whole.is_array)
        for field in _pieces(whole, int((LINE - name - points - BRACKETS) // entry)):
            entries = entry * len(field.rows[0]) + BRACKETS * field.is_array
            height = (BOX_HEIGHT if has_boxes else ruler.line) * len(field.rows)
            yield Shape(
                min(LINE, name + entries + points + 14 * (field is not whole)),
                height + field.is_array,
                Named(field, entries, has_boxes, flush),
                level="horizon",
            )


def _pieces(field: Field, most_columns: int) -> Iterator[Field]:
    """An array that is wider than the line goes on below, with the numbers of its columns."""
    columns = range(len(field.rows[0]))
    if len(columns) <= max(1, most_columns):
        yield field
        return
    for own in _cut(columns, ceil(len(columns) / max(1, most_columns - 1))):
        numbers = f"{own[0] + 1}–{own[-1] + 1}"
        yield field._replace(
            name=Text("{name} ({value})", name=field.name, value=numbers),
            rows=[row[own[0] : own[-1] + 1] for row in field.rows],
            points=field.points if own[-1] == columns[-1] else None,
        )

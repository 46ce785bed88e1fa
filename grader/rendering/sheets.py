"""Blank answer sheets. They come from the form alone, so they cannot give the answer away."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from grader.engine.events import Cell, Place, place_id
from grader.engine.expressions import Given
from grader.engine.forms import PART, Axis, Block, Form, Loop, counters_of
from grader.engine.prose import MOST_NAMED, Instruction, Matrix, Shown, Text
from grader.rendering import extents, statements
from grader.rendering.grids import Entry, Grid, grids
from grader.rendering.parts import lettered_parts
from grader.rendering.places import joined, place_labels
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise

# On paper, where a limit of twenty epochs would fill page after page.
MOST_PRINTED_ROUNDS = 4
MOST_PRINTED_ROWS = 10
# In a file to type in, where an open loop within another one is listed again for each turn.
MOST_LISTED_INNER_TURNS = 20
_INDENT = "    "
# A spreadsheet that splits at another separator must not find a formula after it.
_BEFORE_FORMULA = re.compile(r"(?<=[,;])(?=[=+@-])")


@dataclass(frozen=True)
class Box:
    """The room for one answer. It prints as nothing, and a PDF sizes it by its cell."""

    cell: Cell
    id: str

    def __str__(self) -> str:
        return ""


def printed_grids(exercise: Exercise, *, compact: bool = False) -> list[Grid]:
    def fill(cell: Cell, id: str) -> Entry | None:
        return Entry(Box(cell, id), "blank") if exercise.asks(cell, id) else None

    extent = extents.up_to(partial(printed_turns, exercise))
    return list(grids(exercise.form, extent, fill, compact=compact))


def needs_more_paper(exercise: Exercise) -> bool:
    loops = exercise.form.open_loops
    return any(loop.axis.count > printed_turns(exercise, loop) for loop in loops)


def printed_turns(exercise: Exercise, loop: Loop) -> int:
    """How many empty turns of an open loop a sheet has at most, whatever the solution takes."""
    usual = MOST_PRINTED_ROWS if loop.is_innermost else MOST_PRINTED_ROUNDS
    return (len(loop.place) == 1 and exercise.spec.look.rounds) or usual


def _listed_turns(loop: Loop) -> int:
    return MOST_LISTED_INNER_TURNS if len(loop.place) > 1 else loop.axis.count


def typing_instructions(exercise: Exercise) -> Iterator[Text]:
    """How to fill in a file."""
    yield from statements.instructions(exercise)
    if any(loop.axis.count > _listed_turns(loop) for loop in exercise.form.open_loops):
        yield Text("If the rows run out, add more in the same way.")


class TableRow(NamedTuple):
    """`block` is one of the blocks whose cells stand in the row."""

    block: Block
    place: Place
    givens: Sequence[Given]
    asked: set[str]


def table_rows(exercise: Exercise) -> list[TableRow]:
    form = exercise.form
    rows: list[TableRow] = []
    for place, block in form.places(extents.up_to(_listed_turns)):
        asked = {cell.name for cell in _asked(exercise, block, place)}
        is_counted = bool(place) and isinstance(place[-1], int)
        row = TableRow(block, place, block.givens_at(place) if is_counted else (), asked)
        if rows and _share_a_row(form, rows[-1], row):
            last = rows.pop()
            inner = max(last, row, key=lambda each: len(each.place))
            row = inner._replace(givens=inner.givens or row.givens, asked=last.asked | asked)
        rows.append(row)
    return [row for row in rows if row.asked]


def _share_a_row(form: Form, first: TableRow, second: TableRow) -> bool:
    """In a plain form a round's own values stand in its last row, or else in its first."""
    if form.is_plain and len(first.place) != len(second.place):
        return first.place[:1] == second.place[:1]
    return (first.block.place, first.place) == (second.block.place, second.place)


def as_csv(exercise: Exercise, writer: Writer) -> str:
    form, rows = exercise.form, table_rows(exercise)
    cells = [cell for cell in form.cells if any(cell.name in row.asked for row in rows)]
    out = io.StringIO()
    table = _csv_writer(out, writer)
    out.write(csv_head(exercise, writer))
    table.writerows([comment] for comment in _comments(exercise, writer, cells))
    table.writerow(
        [
            *(form.title_of(axis, exercise.spec.letters) for axis in form.axes),
            *(c.name for c in cells),
        ]
    )
    table.writerows(
        [
            *map(writer.write, place_columns(form, form.axes, row)),
            *("-" if _is_barred(form, row, c) else "" for c in cells),
        ]
        for row in rows
    )
    return out.getvalue()


def _is_barred(form: Form, row: TableRow, cell: Cell) -> bool:
    """Where each row has its own columns, dashes show which are not to be filled in."""
    has_own_columns = row.block.omits or not (form.has_steps and form.is_plain)
    return bool(has_own_columns) and cell.name not in row.asked


def as_yaml(exercise: Exercise, writer: Writer) -> str:
    form = exercise.form
    body: list[str] = []
    cells: dict[str, Cell] = {}
    for place, block in form.places(extents.up_to(_listed_turns)):
        asked = _asked(exercise, block, place)
        if asked:
            body.append(f"  # {writer.write(joined(place_labels(form, block, place)))}")
            body += [f"  {place_id(place, cell.name)}:" for cell in asked]
            cells |= {cell.name: cell for cell in asked if cell.name not in cells}
    return "\n".join(
        [*_comments(exercise, writer, list(cells.values())), yaml_head(exercise, writer)]
    ) + "\n".join([*body, ""])


def csv_head(exercise: Exercise, writer: Writer) -> str:
    rows = [("student", exercise.student), ("variant", exercise.code)]
    _csv_writer(out := io.StringIO(), writer).writerows(
        [key, as_text_in_spreadsheet(str(writer.write(value)))] for key, value in rows if value
    )
    return out.getvalue()


def yaml_head(exercise: Exercise, writer: Writer) -> str:
    student = f" {json.dumps(str(writer.write(exercise.student)), ensure_ascii=False)}"
    variant = f'variant: "{exercise.code}"\n' * bool(exercise.code)
    return f"student:{student * bool(exercise.student)}\n{variant}answers:\n"


def comment_line(text: str, format: str, writer: Writer) -> str:
    comment = "# " + _BEFORE_FORMULA.sub(" ", text)
    _csv_writer(out := io.StringIO(), writer).writerow([comment])
    return out.getvalue() if format == "csv" else f"  {comment}\n"


def _csv_writer(out: io.StringIO, writer: Writer) -> Any:
    # Where the comma is the decimal mark, spreadsheets expect semicolons.
    return csv.writer(out, delimiter=";" if writer.decimal_comma else ",", lineterminator="\n")


def _comments(exercise: Exercise, writer: Writer, cells: list[Cell]) -> Iterator[str]:
    told = statements.statement(exercise)
    own = str(statements.authors_text(exercise, writer)).splitlines()
    lines: list[object] = [statements.title(exercise, writer), *own, *told.task]
    for table in told.givens:
        if isinstance(table, Matrix):
            rows = [Text("[{entries}]", entries=list(row)) for row in table.rows]
            lines.append(Text("{name} = {value}", name=table.name, value=rows))
            continue
        lines.append(Text("{name}: {value}", name=table.title, value=""))
        lines += [
            [
                Text("{name} = {value}", name=n, value=v)
                for n, v in zip(table.header, row, strict=True)
            ]
            for row in table.rows
        ]
    lines += lettered_parts(writer)
    if told.algorithm:
        lines.append(Text("{name}: {value}", name=Text("Algorithm"), value=""))
    lines += [*told.algorithm, *told.conventions, *typing_instructions(exercise)]
    lines.append([Text("{name}: {value}", name=c.name, value=meaning(c)) for c in cells])
    lines += row_names(exercise.form)
    for line in lines:
        indent = _INDENT * (line.depth + 1) if isinstance(line, Instruction) else ""
        text = str(writer.write(line.text if isinstance(line, Instruction) else line)).strip()
        yield "# " + indent + _BEFORE_FORMULA.sub(" ", text)


def _asked(exercise: Exercise, block: Block, place: Place) -> list[Cell]:
    return [c for c in block.cells_at(place) if exercise.asks(c, place_id(place, c.name))]


def place_columns(form: Form, axes: Sequence[Axis], row: TableRow) -> Sequence[object]:
    """What a row has under each of these axes."""
    nesting, place = row.block.place, row.place
    turns = [
        part.shown(value)
        for part, value in zip(nesting, place, strict=True)
        if isinstance(part, Axis) and isinstance(value, int)
    ]
    if form.is_plain:
        head = place[0] if isinstance(place[0], str) else turns.pop(0)
        return [head, *turns, ""][: len(axes)]
    by_counter = dict(zip(counters_of(nesting), turns, strict=True))
    part = place[0] if place and isinstance(place[0], str) else form.part_title(row.block)
    return [
        part if axis is PART else by_counter.get(key, "")
        for key, axis in counters_of(tuple(axes)).items()
    ]


def row_names(form: Form) -> Iterator[Text]:
    axes = dict.fromkeys(part for block in form.blocks for part in block.place)
    for axis in axes:
        if isinstance(axis, Axis) and axis.names:
            names = enumerate(axis.names, axis.first)
            pairs = [Text("{name} = {value}", name=number, value=name) for number, name in names]
            yield Text("{name}: {value}", name=axis.heading, value=pairs)


def meaning(cell: Cell) -> Text:
    caption = cell.kind.caption
    if 0 < len(cell.labels) <= MOST_NAMED:
        return Text("{name} ({value})", name=caption, value=list(map(Shown, cell.labels)))
    return Text("{name} {value}", name=caption, value=cell.symbol) if cell.symbol else caption


def as_text_in_spreadsheet(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

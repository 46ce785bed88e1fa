"""Blank answer sheets. They come from the form alone, so they cannot give the answer away."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.engine.events import Cell, Place, place_id
from grader.engine.expressions import Given
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import MOST_NAMED, Matrix, Shown, Text
from grader.rendering import statements
from grader.rendering.grids import Entry, Grid, grids
from grader.rendering.places import place_name
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise

# On paper, where a limit of twenty epochs would fill page after page.
MOST_PRINTED_ROUNDS = 5
# A spreadsheet that splits at another separator must not find a formula after it.
_BEFORE_FORMULA = re.compile(r"(?<=[,;])(?=[=+@-])")


def printed_grids(exercise: Exercise) -> list[Grid]:
    axis = exercise.form.round_axis
    rounds = axis.count if axis else 0
    if needs_more_paper(exercise):
        rounds = MOST_PRINTED_ROUNDS

    def fill(cell: Cell, id: str) -> Entry | None:
        return Entry(style="blank") if exercise.asks(cell, id) else None

    return list(grids(exercise.form, range(1, rounds + 1), fill))


def needs_more_paper(exercise: Exercise) -> bool:
    axis = exercise.form.round_axis
    return axis is not None and axis.open and axis.count > MOST_PRINTED_ROUNDS


class TableRow(NamedTuple):
    place: Place
    givens: Sequence[Given]
    asked: set[str]


def table_rows(exercise: Exercise) -> list[TableRow]:
    form = exercise.form
    rows: dict[Place, TableRow] = {}
    for place, block in form.places():
        asked = {cell.name for cell in _asked(exercise, block, place)}
        givens = block.givens_at(place) if len(place) > 1 else ()
        if axis := len(place) == 1 and form.row_axis(place[0]):
            # A round's own values stand in its last row, or in its first if they come before it.
            place = (place[0], axis.count if (place[0], axis.count) in rows else 1)
        earlier = rows.get(place, TableRow(place, (), set()))
        rows[place] = TableRow(place, givens or earlier.givens, asked | earlier.asked)
    return [row for row in rows.values() if row.asked]


def as_csv(exercise: Exercise, writer: Writer) -> str:
    form, rows = exercise.form, table_rows(exercise)
    cells = [cell for cell in form.cells if any(cell.name in row.asked for row in rows)]
    # Where each row has its own columns, dashes show which are not to be filled in.
    unused = "" if form.has_steps else "-"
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
        [*place_columns(form, place), *("" if c.name in asked else unused for c in cells)]
        for place, _, asked in rows
    )
    return out.getvalue()


def as_yaml(exercise: Exercise, writer: Writer) -> str:
    form = exercise.form
    body: list[str] = []
    cells: dict[str, Cell] = {}
    for place, block in form.places():
        asked = _asked(exercise, block, place)
        if asked:
            body.append(f"  # {writer.write(place_name(form, place))}")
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
    lines += [*told.conventions, *statements.instructions(exercise)]
    lines.append([Text("{name}: {value}", name=c.name, value=meaning(c)) for c in cells])
    lines += row_names(exercise.form)
    for line in lines:
        text = str(writer.write(line)).strip()
        yield "# " + _BEFORE_FORMULA.sub(" ", text)


def _asked(exercise: Exercise, block: Block, place: Place) -> list[Cell]:
    return [c for c in block.cells_at(place) if exercise.asks(c, place_id(place, c.name))]


def place_columns(form: Form, place: Place) -> list[int | str]:
    axis, last = form.row_axis(place[0]), place[-1]
    row = axis.shown(last) if axis and len(place) > 1 and isinstance(last, int) else ""
    return [place[0], row][: len(form.axes)]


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

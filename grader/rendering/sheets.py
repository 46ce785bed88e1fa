"""Blank answer sheets. They come from the form alone, so they cannot give the answer away."""

import csv
import io
import json
import re
from collections.abc import Iterator

from grader.engine.events import Cell, place_id
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis
from grader.engine.prose import Shown, Text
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
    rounds = (
        0 if axis is None else min(axis.count, MOST_PRINTED_ROUNDS) if axis.open else axis.count
    )

    def fill(cell: Cell, id: str) -> Entry | None:
        return Entry(style="blank") if exercise.asks(cell, id) else None

    return list(grids(exercise.form, range(1, rounds + 1), fill))


def needs_more_paper(exercise: Exercise) -> bool:
    axis = exercise.form.round_axis
    return axis is not None and axis.open and axis.count > MOST_PRINTED_ROUNDS


def as_csv(exercise: Exercise, writer: Writer) -> str:
    form = exercise.form
    axes = [_title(axis, exercise) for axis in form.axes]
    rows: list[tuple[list[int | str], set[str]]] = []
    for place, block in form.places():
        asked = {c.name for c in block.cells if exercise.asks(c, place_id(place, c.name))}
        if len(place) < len(axes) and rows and rows[-1][0][0] == place[0]:
            rows[-1][1].update(asked)  # a round's own values stand in its last row
        elif asked:
            rows.append(([*place, *[""] * (len(axes) - len(place))], asked))
    cells = [cell for cell in form.cells if any(cell.name in asked for _, asked in rows)]
    out = io.StringIO()
    # Where the comma is the decimal mark, spreadsheets expect semicolons.
    table = csv.writer(out, delimiter=";" if writer.decimal_comma else ",", lineterminator="\n")
    table.writerows([comment] for comment in _comments(exercise, writer, cells))
    if exercise.student:
        table.writerow(["student", _as_text_in_spreadsheet(str(writer.write(exercise.student)))])
    table.writerow([*axes, *(cell.name for cell in cells)])
    table.writerows([*place, *[""] * len(cells)] for place, _ in rows)
    return out.getvalue()


def as_yaml(exercise: Exercise, writer: Writer) -> str:
    form = exercise.form
    body: list[str] = []
    cells: dict[str, Cell] = {}
    for place, block in form.places():
        asked = [c for c in block.cells if exercise.asks(c, place_id(place, c.name))]
        if asked:
            body.append(f"  # {writer.write(place_name(form, place))}")
            body += [f"  {place_id(place, cell.name)}:" for cell in asked]
            cells |= {cell.name: cell for cell in asked if cell.name not in cells}
    student = f" {json.dumps(str(writer.write(exercise.student)), ensure_ascii=False)}"
    head = [*_comments(exercise, writer, list(cells.values()))]
    return "\n".join([*head, "student:" + student * bool(exercise.student), "answers:", *body, ""])


def _comments(exercise: Exercise, writer: Writer, cells: list[Cell]) -> Iterator[str]:
    told = statements.statement(exercise)
    own = str(statements.authors_text(exercise, writer)).splitlines()
    lines: list[object] = [statements.title(exercise, writer), *own, *told.task]
    for table in told.givens:
        lines.append(Text("{name}: {value}", name=table.title, value=""))
        lines += [
            [
                Text("{name} = {value}", name=n, value=v)
                for n, v in zip(table.header, row, strict=True)
            ]
            for row in table.rows
        ]
    lines += [*told.conventions, *statements.instructions(exercise)]
    lines.append([_legend(cell) for cell in cells])
    for line in lines:
        text = str(writer.write(line)).strip()
        yield "# " + _BEFORE_FORMULA.sub(" ", text)


def _title(axis: Axis, exercise: Exercise) -> str:
    """A counter has the course's letter, since its usual one may then stand for something else."""
    key = axis.heading.key if isinstance(axis.heading, Symbol) else ""
    return exercise.spec.letters.get(key, axis.name)


def _legend(cell: Cell) -> Text:
    meaning: object = cell.kind.caption
    if cell.labels:
        meaning = Text(
            "{name} ({value})", name=meaning, value=[Shown(label) for label in cell.labels]
        )
    elif cell.symbol:
        meaning = Text("{name} {value}", name=meaning, value=cell.symbol)
    return Text("{name}: {value}", name=cell.name, value=meaning)


def _as_text_in_spreadsheet(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

"""Jinja, set up so that every value in a template passes through the document's writer."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from grader.engine.prose import Formula, Matrix, Shown, Text
from grader.rendering.grids import Entry, Field
from grader.rendering.pictures import characters, flowcharts, graphs, plots
from grader.rendering.writer import Writer


def _source(name: str) -> str:
    return (files("grader.reports") / name).read_text(encoding="utf-8")


@pass_context
def _write(context: Context, value: object) -> Markup:
    writer: Writer = context["writer"]
    return writer.write(value)


@pass_context
def _aligned(context: Context, rows: Sequence[Sequence[object]]) -> list[str]:
    """Rows of plain text, each column flush right."""
    cells = [[_plain(context, cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)).rstrip() for row in cells]


@pass_context
def _plain(context: Context, value: object) -> str:
    """For places that take no markup, such as a title or a diagram's label."""
    return str(context["plain_writer"].write(value))


def _as_field(matrix: Matrix) -> Field:
    return Field(matrix.name, [list(map(Entry, row)) for row in matrix.rows], is_array=True)


def _in_line(vector: Matrix) -> Formula:
    """A matrix of one row."""
    entries = [part for entry in vector.rows[0] for part in (",", entry)][1:]
    name = vector.name.parts if isinstance(vector.name, Formula) else [vector.name]
    parts: list[Any] = [*name, "=", *(entries if len(entries) == 1 else ["(", *entries, ")"])]
    return Formula(*parts)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        finalize=_write,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        _=Text,
        Shown=Shown,
        flowchart_layout=flowcharts.layout,
        graph_layout=graphs.laid_out,
        plot_of=plots.Plot,
        in_characters=characters.drawn,
        markers=characters.MARKERS,
    )
    environment.tests.update(a=lambda item, name: type(item).__name__ == name)
    environment.filters.update(aligned=_aligned, plain=_plain, field=_as_field, in_line=_in_line)
    return environment


def fill(document: str, writer: Writer, **values: object) -> str:
    """Set a document's outline in the writer's format."""
    environment = _environment()
    context = {"writer": writer, "plain_writer": writer.plain()}
    parts = environment.get_template(f"{writer.format}.jinja").make_module(context)
    page = environment.get_template(f"{document}.jinja").render(context, f=parts, **values)
    return re.sub(r"\n{3,}", "\n\n", page).strip("\n") + "\n"

"""Jinja, set up so that every value in a template passes through the document's writer."""

import re
from collections.abc import Mapping, MutableMapping, Sequence
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from grader.engine.prose import Formula, Matrix, Shown, Table, Text
from grader.errors import InputError
from grader.rendering import look
from grader.rendering.compiler import Compiler, kept_bytecode
from grader.rendering.grids import Entry, Field, Rows
from grader.rendering.math_font import with_font
from grader.rendering.notations import typst_string
from grader.rendering.parts import lettered_parts
from grader.rendering.pdf.drawings import drawing
from grader.rendering.pdf.sizes import height, widths
from grader.rendering.pictures import boards, characters, charts, flowcharts, graphs, plots
from grader.rendering.writer import Writer

_BLANK_LINES = re.compile(r"\n\n\n+")  # as a plain prefix, it is found much faster than \n{3,}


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
    return str(context.parent["plain_writer"].markup(value))


def _as_field(matrix: Matrix) -> Field:
    return Field(matrix.name, [list(map(Entry, row)) for row in matrix.rows], is_array=True)


def _in_line(vector: Matrix) -> Formula:
    """A matrix of one row."""
    entries = [part for entry in vector.rows[0] for part in (",", entry)][1:]
    name = vector.name.parts if isinstance(vector.name, Formula) else [vector.name]
    parts: list[Any] = [*name, "=", *(entries if len(entries) == 1 else ["(", *entries, ")"])]
    return Formula(*parts)


@pass_context
def _widths(context: Context, table: Table | Rows) -> Markup:
    return widths(context["plain_writer"], table.header, table.rows)


def _loader(own: Path | None) -> FunctionLoader:
    def load(name: str) -> tuple[str, str | None, None] | None:
        path = look.own_file(own, name)
        try:
            return look.template(own, name), str(path) if path else None, None
        except OSError:
            return None

    return FunctionLoader(load)


class _Bundled(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of mappings is slow to copy, and every import and include copies it."""
        return {**self.globals, **(d or {})}


@lru_cache(maxsize=8)
def _environment(own: Path | None, version: object) -> Environment:
    """`version` only tells an edited folder from the one in the cache."""
    environment = (SandboxedEnvironment if own else _Bundled)(
        loader=_loader(own),
        autoescape=True,
        finalize=_write,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=None if own else kept_bytecode(),
    )
    environment.code_generator_class = Compiler
    environment.globals.update(
        _=Text,
        Shown=Shown,
        lettered_parts=lettered_parts,
        flowchart_layout=flowcharts.layout,
        graph_layout=graphs.laid_out,
        boards_layout=boards.laid_out,
        plot_of=plots.Plot,
        axes_of=charts.Axes,
        in_characters=characters.drawn,
        chart_in_characters=characters.chart_drawn,
        named_ticks=characters.named_ticks,
        sign_of=characters.sign_of,
        markers=characters.MARKERS,
    )
    environment.tests.update(a=lambda item, *names: type(item).__name__ in names)
    environment.filters.update(
        aligned=_aligned,
        plain=_plain,
        field=_as_field,
        in_line=_in_line,
        widths=_widths,
        height=height,
        drawing=drawing,
        quoted=lambda text: Markup(typst_string(text)),
    )
    return environment


def fill(document: str, writer: Writer, **values: object) -> str:
    """Set a document's outline in the writer's format. For PDF, that gives typst's source."""
    own = look.folder(writer.exercise)
    try:
        page = _filled(_environment(own, look.version(own)), document, writer, values)
    except InputError:
        raise
    except Exception as error:
        # An author's template can fail in any way that Python can.
        if own is None:
            raise
        raise InputError(look.template_problem(own, error)) from error
    page = _BLANK_LINES.sub("\n\n", page).strip("\n") + "\n"
    return with_font(page) if writer.format == "html" else page


def _filled(
    environment: Environment, document: str, writer: Writer, values: Mapping[str, object]
) -> str:
    context: dict[str, object] = {"writer": writer, "plain_writer": writer.plain()}
    if writer.format == "html":
        context["logo"] = look.logo(writer.exercise)
    if writer.format == "pdf":
        # A drawing's text is XML, whatever the page around it.
        in_svg = context | {"writer": writer.for_svg()}
        context["svg"] = environment.get_template("svg.jinja").make_module(in_svg)
    name = f"{writer.format}.jinja"
    parts: object = environment.get_template(name).make_module(context)
    if isinstance(environment, SandboxedEnvironment):
        # An author's copy may be older than some of the macros that the outlines call.
        bundled = _environment(None, None).get_template(name).make_module(context)
        parts = SimpleNamespace(**vars(bundled) | vars(parts))
    return environment.get_template(f"{document}.jinja").render(context, f=parts, **values)

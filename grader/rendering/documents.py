"""An exercise's documents, each in its formats. With a `part`, its heading in an exam."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from grader.engine.numbers import Number
from grader.engine.prose import Statement, Text
from grader.formats import REPORT_FORMATS, SHEET_FORMATS, has_decimal_comma
from grader.marking.results import Result
from grader.rendering import data, feedback as marked, keys, sheets, solutions, statements
from grader.rendering.explanations import explain
from grader.rendering.parts import wanted_values
from grader.rendering.writer import NOTATIONS, Writer
from grader.specs.exercise import Exercise, Trace

Shorten = Callable[[Statement], Statement]  # leaves out what an exam has printed already


def finished(source: str | bytes, exercise: Exercise, format: str) -> str | bytes:
    """The other functions give a PDF as typst's source, so that several can be compiled as one."""
    if format != "pdf" or isinstance(source, bytes):
        return source
    from grader.rendering.pdf import compiled

    return compiled([source], exercise)


def solution(
    trace: Trace,
    format: str,
    lang: str | None,
    part: Text | None = None,
    values_language: str | None = None,
    shorten: Shorten | None = None,
) -> str:
    exercise = trace.exercise
    writer = writer_for(exercise, format, REPORT_FORMATS, lang, values_language)
    if format == "json":
        return data.trace_json(trace)
    return page(
        "solution",
        writer,
        part,
        chapters=list(solutions.chapters(exercise, writer)),
        summary=solutions.summary(exercise),
        rounded=solutions.shows_rounded_values(exercise),
        converged=trace.converged,
        **_statement(exercise, writer, shorten, open_book=True),
    )


def key(
    exercise: Exercise,
    format: str,
    lang: str | None,
    part: Text | None = None,
    points: Number | None = None,
) -> str:
    """The answers alone, to mark paper by. A PDF has the points of each step too."""
    writer = writer_for(exercise, format, REPORT_FORMATS, lang)
    points = (exercise.spec.points or keys.WITHOUT_POINTS) if points is None else points
    values: dict[str, object] = {"points": points, "follow_through": keys.FOLLOW_THROUGH}
    if format != "pdf":
        return page("key", writer, part, summary=solutions.summary(exercise), layout=None, **values)
    from grader.rendering.pdf.layouts import key_layout

    tables, remarks = keys.marking_key(exercise, points)
    layout = key_layout(tables, writer)
    return page("key", writer, part, summary=tables, layout=layout, remarks=remarks, **values)


def blank_sheet(
    exercise: Exercise,
    format: str,
    lang: str | None,
    part: Text | None = None,
    shorten: Shorten | None = None,
    example: Exercise | None = None,
) -> str | bytes:
    """A task of an exam needs to be told the `example` that it was drawn from."""
    writer = writer_for(exercise, format, SHEET_FORMATS, lang)
    if format == "xlsx":
        from grader.rendering.workbooks import as_xlsx

        return as_xlsx(exercise, writer)
    if format in ("csv", "yaml"):
        return (sheets.as_csv if format == "csv" else sheets.as_yaml)(exercise, writer)
    values = _statement(exercise, writer, shorten) | {"layout": None}
    if format == "pdf":
        from grader.rendering.pdf.layouts import SheetLayout

        values["layout"] = SheetLayout(writer, example or exercise.example or exercise)
    if not exercise.spec.answer_tables:
        wanted = list(wanted_values(exercise))
        return page("sheet", writer, part, instructions=wanted, grids=[], **values)
    instructions = list(statements.instructions(exercise))
    if sheets.needs_more_paper(exercise):
        instructions.append(Text("If the tables run out, go on in the same way on another page."))
    grids = sheets.printed_grids(exercise, compact=format == "pdf")
    return page("sheet", writer, part, instructions=instructions, grids=grids, **values)


def feedback(
    result: Result,
    format: str,
    lang: str | None,
    part: Text | None = None,
    values_language: str | None = None,
) -> str:
    writer = writer_for(result.exercise, format, REPORT_FORMATS, lang, values_language)
    if format == "json":
        return data.result_json(result, writer)
    values: dict[str, object] = {
        "result": result,
        "student": result.student,
        # A student's page need not show the instructor's folders.
        "file_name": result.source and PurePath(result.source).name,
    }
    if result.exact_score is not None:
        values |= {"earned": result.in_points(result.exact_score), "worth": result.worth}
    if result.path:
        values |= {
            "explanations": [explain(result, mistake, writer) for mistake in result.mistakes],
            "left_out": list(marked.left_out(result)),
            "done_right": marked.done_right(result),
            "score_lines": list(marked.score_lines(result)),
            "grids": marked.marked_grids(result),
            "verdicts": marked.VERDICTS,
            "extra_steps": marked.has_extra_steps(result),
        }
    return page("feedback", writer, part, **values)


def writer_for(
    exercise: Exercise,
    format: str,
    formats: Sequence[str],
    lang: str | None,
    values_language: str | None = None,
) -> Writer:
    """Numbers have the decimal mark of `values_language`, or else that of the words."""
    if format not in formats:
        raise ValueError(f"unknown format {format!r}; use one of: {', '.join(formats)}")
    language = exercise.spec.language_or(lang)
    decimal_comma = has_decimal_comma(values_language or language)
    return Writer(
        exercise, format if format in NOTATIONS else "text", language, decimal_comma=decimal_comma
    )


def _statement(
    exercise: Exercise, writer: Writer, shorten: Shorten | None, *, open_book: bool = False
) -> dict[str, object]:
    told = statements.statement(exercise, open_book=open_book)
    return {
        "statement": shorten(told) if shorten else told,
        "authors_text": statements.authors_text(exercise, writer),
        "points": exercise.spec.points,
    }


def page(document: str, writer: Writer, part: Text | None, **values: object) -> str:
    from grader.rendering.templates import fill  # JSON output does not wait for Jinja

    exercise = writer.exercise
    head = {
        "title": statements.title(exercise, writer),
        "details": statements.variant_details(exercise),
        "student": exercise.student,
        "name": exercise.name,
    }
    return fill(document, writer, part=part, **{**head, **values})

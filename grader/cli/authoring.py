"""The commands and options for an exercise's author: new, schema, and solve's --given."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

import grader
from grader.cli.output import emit, output_option
from grader.errors import InputError, Problem, quoted
from grader.formats import LANGUAGES

SCHEMA_FILE = "tracegrade.schema.json"


@click.command(epilog="Example: grader new perceptron -o homework.yaml")
@click.argument("model")
@output_option
@click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="The spec's language.")
def new(model: str, output: Path | None, lang: str) -> None:
    """Write a commented spec to start from.

    MODEL is one of those that `grader list` shows, or `exam`. No file is overwritten.
    """
    from grader import models
    from grader.authoring.starting import Start, starting_spec
    from grader.authoring.starting_exam import starting_exam
    from grader.specs import model_search

    if model != "exam" and model not in models.names():
        remedy = model_search.remedy(model_search.meant_by(model))
        raise click.UsageError(f"there is no model {quoted(model)}; {remedy}")
    if output and os.path.lexists(output):
        raise InputError(Problem(str(output), 1, "this exists already; give -o a new file's name"))
    schema_file = SCHEMA_FILE if output else None
    try:
        if model == "exam":
            start = Start(starting_exam(lang, schema_file), [])
        else:
            start = starting_spec(models.model_named(model), lang, schema_file)
    except models.BrokenPluginError as error:
        raise InputError(Problem(model, 1, str(error))) from error
    emit(start.text, output)
    if output and not os.path.lexists(beside := output.with_name(SCHEMA_FILE)):
        emit(_schema_text(), beside)
    if start.unfilled:
        click.echo(f"{model} has no example; fill in: {', '.join(start.unfilled)}", err=True)
    elif output:
        click.echo(f"Wrote {output}. See its solution with: grader solve {output}", err=True)


@click.command(epilog=f"Example: grader schema -o {SCHEMA_FILE}")
@output_option
def schema(output: Path | None) -> None:
    """Write the JSON Schema of specs, for completion in an editor."""
    emit(_schema_text(), output)


def _schema_text() -> str:
    from grader.authoring.exam_schema import exercise_or_exam_schema

    return json.dumps(exercise_or_exam_schema()) + "\n"


def _by_id(_: click.Context, __: click.Parameter, entries: Sequence[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for entry in entries:
        id, _sign, text = map(str.strip, entry.partition("="))
        if not (id and text):
            raise click.BadParameter(f"write {quoted(entry)} as ID=VALUE, as in 1.2.w1=-2")
        if given.setdefault(id, text) != text:
            raise click.BadParameter(f"{quoted(id)} has two values; keep one")
    return given


given_option = click.option(
    "--given",
    multiple=True,
    metavar="ID=VALUE",
    callback=_by_id,
    help="Go on from a student's value, as in 1.2.w1=-2, and show the score. May be repeated.",
)
watch_option = click.option(
    "--watch", is_flag=True, help="Write -o again whenever the spec is saved, until Ctrl-C."
)


def solution(
    exercise: "grader.Exercise | grader.Exam",
    given: Mapping[str, str],
    format: str,
    lang: str | None,
) -> str | bytes:
    """The key, or the work as it goes on from the values that were given."""
    if not given:
        return grader.render(grader.solve(exercise), format, lang)
    from grader.authoring.continuing import continued

    if isinstance(exercise, grader.Exam):
        lang = exercise.language_or(lang)
        exercise, given = _one_task(exercise, given)
    trace, result = continued(exercise, given, lang)
    if format != "json":
        return grader.render(trace, format, lang)
    events, marks = (json.loads(grader.render(each, format, lang)) for each in (trace, result))
    return json.dumps(events | {"result": marks}) + "\n"


def _one_task(
    exam: "grader.Exam", given: Mapping[str, str]
) -> tuple["grader.Exercise", dict[str, str]]:
    for task in exam.tasks:
        prefix = f"task{task.number}."
        if task.exercise and all(id.startswith(prefix) for id in given):
            return task.exercise, {id.removeprefix(prefix): text for id, text in given.items()}
    raise click.UsageError("in an exam, begin each id with one and the same task: task1.1.2.w1=-2")

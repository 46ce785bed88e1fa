"""The commands and their options."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

import grader
from grader.cli import authoring, exporting, paper
from grader.cli.output import SUFFIXES, OutputPath, chosen_format, complain, emit
from grader.cli.submissions import feedback_paths, submissions_in
from grader.cli.watching import keep_drawing
from grader.errors import InputError
from grader.formats import LANGUAGES, REPORT_FORMATS, SHEET_FORMATS

Command = TypeVar("Command", bound=Callable[..., Any])

LANGUAGE = click.Choice(LANGUAGES)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            complain(error.problems)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tracegrade")
def main() -> None:
    """Solve and mark machine-learning exercises that are worked by hand.

    SPEC is a YAML file, or a bundled exercise such as perceptron/lecture.
    """


def _document_options(formats: Sequence[str]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in (
            click.option(
                "-o", "--output", type=OutputPath(), help="Write here, not to standard output."
            ),
            click.option("--variant", "code", metavar="CODE", help="The code printed on a sheet."),
            click.option("--student", metavar="ID", help="The student whose variant it is."),
            click.option("--lang", type=LANGUAGE, help="Default: the spec's language."),
            click.option(
                "--format",
                type=click.Choice(formats),
                help=f"Default: by the output's extension, or else {formats[0]}.",
            ),
            click.argument("spec"),
        ):
            command = option(command)
        return command

    return decorate


def _exercise(spec: str, student: str | None, code: str | None) -> "grader.Exercise | grader.Exam":
    return grader.variant(grader.load(spec), student, code=code)


def _marks(
    _context: click.Context, _option: click.Parameter, pairs: Sequence[str]
) -> dict[int, str]:
    split = [pair.partition("=") for pair in pairs]
    if not all(sign and task.strip().isdecimal() for task, sign, _ in split):
        raise click.BadParameter("write the task's number and its points, as in 2=3.5")
    if len({int(task) for task, _, _ in split}) < len(split):
        raise click.BadParameter("a task has two marks; keep one")
    return {int(task): points for task, _, points in split}


@main.command(epilog="Example: grader solve perceptron/lecture -o solution.html")
@_document_options(REPORT_FORMATS)
@authoring.given_option
@authoring.watch_option
def solve(
    spec: str,
    format: str | None,
    lang: str | None,
    student: str | None,
    code: str | None,
    output: Path | None,
    given: dict[str, str],
    watch: bool,
) -> None:
    """Write the worked solution."""
    format = chosen_format(format, output, REPORT_FORMATS)

    def draw() -> None:
        emit(
            authoring.solution(_exercise(spec, student, code), given, format, lang), output, [spec]
        )

    if watch:
        keep_drawing(spec, output, draw)
    else:
        draw()


@main.command(epilog="Example: grader sheet perceptron/lecture -o sheet.csv")
@_document_options(SHEET_FORMATS)
def sheet(
    spec: str,
    format: str | None,
    lang: str | None,
    student: str | None,
    code: str | None,
    output: Path | None,
) -> None:
    """Write the blank answer sheet."""
    format = chosen_format(format, output, SHEET_FORMATS)
    emit(grader.sheet(_exercise(spec, student, code), format, lang), output, [spec])


@main.command(epilog="Example: grader grade perceptron/lecture answers.csv -o feedback.html")
@_document_options(REPORT_FORMATS)
@click.argument("work", nargs=-1, required=True)
@click.option(
    "--mark",
    "marks",
    metavar="TASK=POINTS",
    multiple=True,
    callback=_marks,
    help="What a person gave an exam's task.",
)
def grade(
    spec: str,
    work: Sequence[str],
    format: str | None,
    lang: str | None,
    student: str | None,
    code: str | None,
    output: Path | None,
    marks: dict[int, str],
) -> None:
    """Mark answer files, and write feedback.

    WORK is a workbook, a Word, CSV, text, Markdown, HTML, YAML or JSON file, or a folder of them.
    With several, -o names a folder.
    """
    submissions = submissions_in(work, output)
    files = [own[0] for own in submissions]
    several = len(files) > 1 or any(map(os.path.isdir, work))
    format, targets = _feedback_plan(files, format, output, several=several)
    if len(files) > 1 and (student or marks):
        raise click.UsageError("--student and --mark take one submission")
    exercise = _exercise(spec, student, code)
    refused = False
    results = _graded(exercise, submissions, lang, marks)
    for index, (own, target, result) in enumerate(zip(submissions, targets, results, strict=True)):
        complain(result.problems)
        refused = refused or result.status == "refused"
        gap = "\n" if index and target is None and format != "json" else ""
        page = grader.render(result, format, lang)
        emit(gap + page if isinstance(page, str) else page, target, [spec, *own])
    if refused:
        raise click.exceptions.Exit(1)


def _graded(
    exercise: "grader.Exercise | grader.Exam",
    submissions: Sequence[Sequence[str]],
    lang: str | None,
    marks: dict[int, str],
) -> Iterable["grader.Result | grader.ExamResult"]:
    """One by one, unless there are variants to compare."""
    from grader.authoring.variants import seed_of
    from grader.jobs.comparing import among_the_class

    results = (grader.grade(exercise, own, lang, marks) for own in submissions)
    return results if seed_of(exercise) is None else among_the_class(list(results))


def _feedback_plan(
    files: Sequence[str], format: str | None, output: Path | None, *, several: bool
) -> tuple[str, Sequence[Path | None]]:
    """The format, and where each submission's feedback goes."""
    if output is None or not (several or os.path.isdir(output)):
        format = chosen_format(format, output, REPORT_FORMATS)
        if format in ("html", "pdf") and len(files) > 1:
            raise click.UsageError(f"several {format.upper()} pages need -o FOLDER")
        return format, [output] * len(files)
    if output.suffix in SUFFIXES.values() and not os.path.isdir(output):
        raise click.UsageError(
            "with several submissions -o names a folder; for one file, use > FILE"
        )
    format = format or REPORT_FORMATS[0]
    return format, list(feedback_paths(files, output, SUFFIXES[format]))


@main.command(name="list", epilog="Example: grader list")
def list_exercises() -> None:
    """List the models and the bundled exercises."""
    from grader import models
    from grader.specs.loading import bundled

    for name in models.names():
        try:
            click.echo(f"{name:<38}{models.model_named(name).title.message}")
        except models.BrokenPluginError as error:
            click.echo(f"{name:<38}{error}", err=True)
        for exercise in bundled():
            if exercise.startswith(f"{name}/"):
                title = grader.load(exercise).spec.title.get("en", "")
                click.echo(f"  {exercise:<36}{title}".rstrip())


@main.command(epilog="Example: grader demo -o demo --lang pl")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    default="demo",
    show_default=True,
    help="A folder.",
)
@click.option("--lang", type=LANGUAGE, default="en", show_default=True)
def demo(output: Path, lang: str) -> None:
    """Solve the lecture's exercise and grade sample sheets."""
    from grader.cli.demo import run_demo

    run_demo(output, lang)


main.add_command(paper.check)
main.add_command(paper.pack)
main.add_command(authoring.new)
main.add_command(authoring.schema)
main.add_command(exporting.export)

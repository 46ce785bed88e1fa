"""The commands and their options."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

import grader
from grader.cli import authoring, exporting, listing, lti, paper, service
from grader.cli.output import (
    chosen_format,
    complain,
    complain_of_bad_input,
    emit,
    language_option,
    output_option,
)
from grader.cli.watching import keep_drawing
from grader.formats import LANGUAGES, REPORT_FORMATS, SHEET_FORMATS
from grader.jobs.gc_tuning import collect_rarely

Command = TypeVar("Command", bound=Callable[..., Any])


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tracegrade")
def main() -> None:
    """Solve and mark machine-learning exercises that are worked by hand.

    SPEC is a YAML file, or a bundled exercise such as perceptron/lecture.
    """
    collect_rarely()


def _document_options(formats: Sequence[str]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in (
            output_option,
            click.option("--variant", "code", metavar="CODE", help="The code printed on a sheet."),
            click.option("--student", metavar="ID", help="The student whose variant it is."),
            language_option,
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
) -> dict[str, str]:
    split = [pair.partition("=") for pair in pairs]
    if not all(sign and task.strip().isalnum() for task, sign, _ in split):
        raise click.BadParameter("write the task's number and its points, as in 2=3.5")
    if len({task.strip() for task, _, _ in split}) < len(split):
        raise click.BadParameter("a task has two marks; keep one")
    return {task.strip(): points for task, _, points in split}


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
        exercise = _exercise(spec, student, code)
        emit(authoring.solution(exercise, given, format, lang), output, [spec])
        paper.warn(exercise, lang)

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
    exercise = _exercise(spec, student, code)
    emit(grader.sheet(exercise, format, lang), output, [spec])
    paper.warn(exercise, lang)


@main.command(
    epilog="Example: grader grade homework.yaml submissions.zip --gradebook Grades.csv -o marked"
)
@_document_options(REPORT_FORMATS)
@click.argument("work", nargs=-1)
@click.option(
    "--mark",
    "marks",
    metavar="TASK=POINTS",
    multiple=True,
    callback=_marks,
    help="What a person gave an exam's task: 2=3.5, or in a shuffled exam B=3.5.",
)
@click.option("--gradebook", metavar="FILE", help="Moodle's or Canvas' CSV, to be filled in.")
@click.option("--replace-grades", is_flag=True, help="Also where it has another grade already.")
@click.option("--grade-column", metavar="TITLE", help="Its column of grades, if that is unclear.")
@click.option("--comment-column", metavar="TITLE", help="Its column of comments.")
@click.option("--id-column", metavar="TITLE", help="Its column of ids, or the roster's.")
@click.option("--out-of", metavar="POINTS", help="Its maximum, if it gives none.")
@click.option("--roster", metavar="FILE", help="The roster that the sheets were packed for.")
@click.option("--workers", type=click.IntRange(1, 32), help="Default: two, for a long job.")
def grade(
    spec: str,
    work: Sequence[str],
    format: str | None,
    lang: str | None,
    student: str | None,
    code: str | None,
    output: Path | None,
    marks: dict[str, str],
    **of_a_class: Any,
) -> None:
    """Mark one student's work, or a whole class.

    WORK is a workbook, a Word, CSV, text, Markdown, HTML, YAML or JSON file, or a folder or a zip
    of them. With several, -o names a folder, which gets the feedback, a report and the gradebook.
    If all the work is on paper, leave WORK out, and write the marks in overrides.yaml there.
    """
    if not work and not (output and (of_a_class["gradebook"] or of_a_class["roster"])):
        raise click.UsageError("give WORK, or for marks on paper, -o with --gradebook or --roster")
    is_a_file = len(work) == 1 and not (os.path.isdir(work[0]) or work[0].lower().endswith(".zip"))
    if is_a_file and not any(of_a_class.values()) and not (output and os.path.isdir(output)):
        format = chosen_format(format, output, REPORT_FORMATS)
        result = grader.grade(_exercise(spec, student, code), work, lang, marks)
        complain(result.problems)
        emit(grader.render(result, format, lang), output, [spec, *work])
        is_whole = not result.problems
    else:
        from grader.cli.classes import Options, grade_class

        options = Options(format, lang, student, code, marks, **of_a_class)
        is_whole = grade_class(spec, work, output, options)
    if not is_whole:
        raise click.exceptions.Exit(1)


@main.command(epilog="Example: grader demo -o demo --lang pl")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    default="demo",
    show_default=True,
    help="A folder.",
)
@click.option("--lang", type=click.Choice(LANGUAGES), default="en", show_default=True)
def demo(output: Path, lang: str) -> None:
    """Solve the lecture's exercise, and grade sample sheets and a simulated class."""
    from grader.cli.demo import run_demo

    run_demo(output, lang)


main.add_command(listing.list_models)
main.add_command(paper.check)
main.add_command(paper.pack)
main.add_command(authoring.new)
main.add_command(authoring.schema)
main.add_command(exporting.export)
main.add_command(lti.lti)
for command in service.COMMANDS:
    main.add_command(command)
complain_of_bad_input(main)

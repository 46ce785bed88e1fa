"""The command that writes a quiz for Moodle or Canvas."""

from pathlib import Path

import click

import grader
from grader.cli.output import emit, language_option, output_option
from grader.cli.paper import warn

MOST_VARIANTS = 200
_SUFFIXES = {"moodle": ".xml", "qti": ".zip"}
_NEXT_STEP = {
    "moodle": "Import it into the question bank as Moodle XML. Then add one random question from "
    "each category to a quiz, and set its points there.",
    "qti": "Import it into Canvas as a QTI .zip file. It asks for checkpoints, not every value.",
}
_LIMITS = (
    "Such a quiz cannot carry an error forward: one slip also costs the values that follow from "
    "it. Its fixed rows reveal the number of epochs."
)


@click.command(epilog="Example: grader export homework.yaml --to moodle -n 20 -o quiz.xml")
@click.argument("spec")
@click.option(
    "--to",
    type=click.Choice(list(_SUFFIXES)),
    required=True,
    help="Moodle XML, or a QTI 1.2 zip for Canvas.",
)
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MOST_VARIANTS),
    metavar="COUNT",
    help="How many variants. Default: 10 if the spec has variants, or else 1.",
)
@output_option
@language_option
def export(spec: str, to: str, count: int | None, output: Path | None, lang: str | None) -> None:
    """Write a quiz for Moodle or Canvas, with the solution as feedback."""
    from grader.jobs import exporting

    if output and output.suffix.lower() in set(_SUFFIXES.values()) - {_SUFFIXES[to]}:
        raise click.UsageError(f"--to {to} writes a {_SUFFIXES[to]} file; give -o such a name")
    subject = grader.load(spec)
    exported = exporting.export(subject, to, count, lang)
    exercises = exporting.every_exercise_of(subject)
    emit(exported.file, output, [spec, *(each.source for each in exercises)])
    warn(subject, lang)
    counts = ", ".join(str(pool.size) for pool in exported.pools)
    made = f"Variants{' of each task' * (len(exported.pools) > 1)}: {counts}."
    click.echo(
        "\n".join([f"{made} {_NEXT_STEP[to]}", *exported.notes, *[_LIMITS] * bool(exercises)]),
        err=True,
    )

"""The commands that get an exercise ready for a class: check and pack."""

import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import grader
from grader.cli.output import complain, emit, language_option
from grader.errors import InputError
from grader.formats import SHEET_FORMATS

if TYPE_CHECKING:
    from grader.advice.wording import Worded

MOST_GROUPS = 1000
_ADVICE_FIELDS = ("task", "alternative", "code", "message", "ids")


@click.command(epilog="Example: grader check homework.yaml")
@click.argument("specs", metavar="SPEC...", nargs=-1, required=True)
@click.option("--format", type=click.Choice(("text", "json")), default="text", show_default=True)
@click.option("--student", metavar="ID", help="Check this student's variant.")
@click.option("--variant", "code", metavar="CODE", help="Check the variant with this code.")
@language_option
def check(
    specs: Sequence[str], format: str, student: str | None, code: str | None, lang: str | None
) -> None:
    """Give a spec's errors, and then advice on its numbers and its texts."""
    refused = False
    for spec in specs:
        try:
            (verdict, found), errors = _advice(spec, student, code, lang), []
        except InputError as error:
            verdict, found, errors, refused = "", [], error.problems, True
        complain(errors, spec)
        if format == "json":
            advice = [{key: getattr(each, key) for key in _ADVICE_FIELDS} for each in found]
            told = {"format": 1, "source": spec, "errors": list(map(str, errors)), "advice": advice}
            emit(json.dumps(told) + "\n", None)
        elif not errors:
            emit("".join([f"{spec}: {verdict}\n", *(f"  {each}\n" for each in found)]), None)
    if refused:
        raise click.exceptions.Exit(1)


def _advice(
    spec: str, student: str | None, code: str | None, lang: str | None
) -> tuple[str, list["Worded"]]:
    """The words for "no errors", and the advice."""
    from grader.advice.checking import advice
    from grader.advice.wording import in_words, worded
    from grader.engine.prose import Text

    subject = grader.variant(grader.load(spec), student, code=code)
    grader.sheet(subject, "html")  # for errors in the logo and in the author's own templates
    language = subject.language_or(lang)
    exam = subject if isinstance(subject, grader.Exam) else None
    found = worded(subject, language, partial(advice, is_example=subject.code is None, exam=exam))
    return in_words(Text("no errors"), subject, language), list(found)


def warn(subject: "grader.Exercise | grader.Exam", lang: str | None) -> None:
    """Print the likely mistakes in the spec, for an author who does not run `check`."""
    from grader.advice.warnings import warnings
    from grader.advice.wording import in_words, worded
    from grader.engine.prose import Text

    example, language = subject.example or subject, subject.language_or(lang)
    for each in worded(example, language, warnings):
        warning = Text("{source}: warning: {message}", source=example.source, message=str(each))
        click.echo(in_words(warning, example, language), err=True)


@click.command(epilog="Example: grader pack exam.yaml --roster class.csv -o exam")
@click.argument("spec")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="A folder.",
)
@click.option("--roster", metavar="FILE", help="The students: CSV or xlsx, with ids and names.")
@click.option(
    "--gradebook", metavar="FILE", help="Instead: an LMS's. For Moodle, writes a zip too."
)
@click.option("--id-column", metavar="TITLE", help="The roster's column of ids, if it is unclear.")
@click.option(
    "-n",
    "--groups",
    "count",
    type=click.IntRange(1, MOST_GROUPS),
    help="Instead of a roster: groups A, B, …",
)
@click.option(
    "--format",
    type=click.Choice(SHEET_FORMATS),
    default="pdf",
    show_default=True,
    help="Of each student's own file.",
)
@language_option
def pack(
    spec: str,
    output: Path,
    roster: str | None,
    gradebook: str | None,
    id_column: str | None,
    count: int | None,
    format: str,
    lang: str | None,
) -> None:
    """Write a sheet for each student, one file to print, and the keys."""
    from grader.authoring.variants import seed_of
    from grader.cohort.class_lists import read_class_list
    from grader.cohort.lms_names import Label
    from grader.cohort.rosters import Student, read_roster
    from grader.jobs import packing

    if [roster, gradebook, count].count(None) != 2:
        raise click.UsageError("give one of --roster FILE, --gradebook FILE and -n COUNT")
    subject = grader.load(spec)
    warn(subject, lang)
    language = subject.language_or(lang)
    students = read_roster(roster, id_column, language) if roster else packing.groups(count or 0)
    labels: list[Label] = []
    if gradebook:
        listing = read_class_list(gradebook, id_column)
        students = [Student(person.ids[0], person.name) for person in listing.people]
        # In a group assignment, Moodle would take a participant's number for a group's.
        is_one_each = listing.lms == "moodle" and not any(each.group for each in listing.people)
        labels = [Label("moodle", p.lms_id, p.name) for p in listing.people if is_one_each]
    inputs = [spec, *filter(None, (roster, gradebook))]
    order = packing.Order(spec, students, count is not None, format, lang, labels, inputs)
    with click.progressbar(length=len(students), label="Packing", file=sys.stderr) as bar:
        packed = packing.pack(order, output, bar.update)
    told = [
        f"Sheets: {packed.sheets}. Print {output / packing.PRINT}.",
        f"Keep {output / packing.KEYS} from the students.",
    ]
    if labels:
        told.append(f"Upload {output / packing.FOR_MOODLE} to Moodle as feedback files.")
    elif gradebook:
        told.append("Only Moodle's worksheet without groups gives a zip that an LMS can hand out.")
    if packed.sharing and seed_of(subject) is None:
        told.append(
            "All have the same numbers. For different ones, add variants: {seed: …} to the spec."
        )
    elif packed.sharing:
        told.append(
            f"{packed.sharing} of them share a variant with another. Let more numbers vary."
        )
    if packed.others:
        told.append(
            f"Files from before that are still in {output / packing.SHEETS}: {packed.others}."
        )
    emit("\n".join([*told, ""]), None)

"""The commands that get an exercise ready for a class: check and pack."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

import grader
from grader.cli.output import complain, emit, language_option
from grader.errors import InputError
from grader.formats import SHEET_FORMATS

if TYPE_CHECKING:
    from grader.authoring.checking import Advice

MOST_GROUPS = 1000


@click.command(epilog="Example: grader check homework.yaml")
@click.argument("specs", metavar="SPEC...", nargs=-1, required=True)
@click.option("--format", type=click.Choice(("text", "json")), default="text", show_default=True)
@click.option("--student", metavar="ID", help="Check this student's variant.")
@click.option("--variant", "code", metavar="CODE", help="Check the variant with this code.")
def check(specs: Sequence[str], format: str, student: str | None, code: str | None) -> None:
    """Give a spec's errors, and then advice on its numbers."""
    refused = False
    for spec in specs:
        try:
            found, errors = list(_advice(spec, student, code)), []
        except InputError as error:
            found, errors, refused = [], error.problems, True
        complain(errors)
        if format == "json":
            advice = [{"task": task, **each._asdict()} for task, each in found]
            told = {"format": 1, "source": spec, "errors": list(map(str, errors)), "advice": advice}
            emit(json.dumps(told) + "\n", None)
        elif not errors:
            lines = (f"  {f'Task {task}: ' * bool(task)}{each.message}\n" for task, each in found)
            emit(f"{spec}: no errors\n{''.join(lines)}", None)
    if refused:
        raise click.exceptions.Exit(1)


def _advice(
    spec: str, student: str | None, code: str | None
) -> Iterator[tuple[int | None, "Advice"]]:
    from grader.authoring.checking import advice

    subject = grader.variant(grader.load(spec), student, code=code)
    grader.sheet(subject, "html")  # for errors in the logo and in the author's own templates
    tasks = (
        [(t.number, t.exercise) for t in subject.tasks_to_show]
        if isinstance(subject, grader.Exam)
        else [(None, subject)]
    )
    for number, exercise in tasks:
        for each in advice(exercise, is_example=subject.code is None) if exercise else ():
            yield number, each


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

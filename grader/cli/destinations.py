"""Where `grader grade` writes, when it is given more than one file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import click

from grader.cli.output import chosen_format
from grader.cohort import archives, overrides
from grader.cohort.bundles import Bundle
from grader.errors import InputError, Problem
from grader.formats import REPORT_FORMATS, SUFFIXES
from grader.jobs.class_inputs import Sources
from grader.jobs.drafts import refuse_to_overwrite


class Destination(NamedTuple):
    """A folder gets all of a `class`, or its `feedback` alone. A `stream` is a file, or none."""

    kind: Literal["class", "feedback", "stream"]
    format: str


def destination_of(
    sources: Sources, bundles: Sequence[Bundle], output: Path | None, format: str | None
) -> Destination:
    """`bundles` are those that hold work."""
    has_one_file = len(bundles) == 1 and not any(map(_holds_files, sources.works))
    is_a_class = bool(sources.gradebook) or not has_one_file
    if not bundles and not (output and (sources.gradebook or sources.roster)):
        cause = "there is no work here; for marks on paper, give -o and --gradebook or --roster"
        raise InputError(Problem(sources.works[0], 1, cause))
    if output is None or not (is_a_class or os.path.isdir(output)):
        format = chosen_format(format, output, REPORT_FORMATS)
        if format in ("html", "pdf") and len(bundles) > 1:
            raise click.UsageError(f"several {format.upper()} pages need -o FOLDER")
        return Destination("stream", format)
    if output.suffix in SUFFIXES.values() and not os.path.isdir(output):
        raise click.UsageError(
            "with several submissions -o names a folder; for one file, use > FILE"
        )
    is_a_download = any(each.label or each.files[0].entry.member is not None for each in bundles)
    if not is_a_class or (format and bundles and not (sources.gradebook or is_a_download)):
        return Destination("feedback", format or REPORT_FORMATS[0])
    _check(output, sources, bundles)
    return Destination("class", format or "html")


def _holds_files(work: str) -> bool:
    return os.path.isdir(work) or archives.is_zip(work)


def _check(folder: Path, sources: Sources, bundles: Sequence[Bundle]) -> None:
    """Checks the destination before marking starts."""
    folders = filter(os.path.isdir, sources.works)
    if os.path.isdir(folder) and any(map(folder.samefile, folders)):
        raise InputError(Problem(str(folder), 1, "this holds the work; give -o another folder"))
    refuse_to_overwrite([folder / Path(sources.gradebook or overrides.FILE).name], sources.files)
    entries = [each.files[0].entry for each in bundles]
    if entries and all(entry.refusal for entry in entries):
        raise InputError(*(Problem(entry.source, 1, entry.refusal) for entry in entries))

"""`grader grade` for more than one file: feedback alone, or all that a class needs."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from grader.cli.output import chosen_format, complain, emit
from grader.cohort import archives, overrides
from grader.cohort.gradebooks import Choices, number_in
from grader.cohort.overrides import Override
from grader.cohort.submissions import Submission
from grader.errors import InputError, Problem
from grader.formats import REPORT_FORMATS, SUFFIXES
from grader.jobs import class_inputs, marking
from grader.jobs.batches import Order, subject_of
from grader.jobs.class_inputs import Sources
from grader.jobs.classes import MarkedClass
from grader.jobs.drafts import refuse_to_overwrite
from grader.jobs.intake import intake_of
from grader.specs.loading import load


class Options(NamedTuple):
    format: str | None = None
    lang: str | None = None
    student: str | None = None
    code: str | None = None
    marks: Mapping[int, object] = {}
    gradebook: str | None = None
    replace_grades: bool = False
    grade_column: str | None = None
    comment_column: str | None = None
    id_column: str | None = None
    out_of: str | None = None
    roster: str | None = None
    workers: int | None = None


def grade_class(spec: str, works: Sequence[str], output: Path | None, options: Options) -> bool:
    """Whether every input was taken."""
    sources, subject = _sources(spec, works, output, options), load(spec)
    language = subject.language_or(options.lang)
    gradebook = class_inputs.gradebook_of(sources, subject)
    register = class_inputs.register_of(sources, gradebook, language)
    submissions = class_inputs.submissions_of(sources, gradebook, output)
    folder = _class_folder(sources, submissions, output, options)
    slots = gradebook.slots if gradebook else ()
    worth = slots[0].maximum if slots else None
    words = class_inputs.overrides_of(folder, subject, worth) if folder else {}
    if options.student or options.marks:
        if len(submissions) > 1 or folder:
            raise click.UsageError("--student and --mark take one submission")
        words = {submissions[0].key: Override(tasks=marking.given_points(subject, options.marks))}
    format = (
        options.format or "html" if folder else _loose_format(sources, submissions, output, options)
    )
    order = Order(
        sources.spec,
        format,
        language,
        options.student,
        options.code,
        worth,
        bool(folder),
        options.workers,
    )
    marked = MarkedClass(
        order, intake_of(submissions, register, words), register, slots, options.replace_grades
    )
    try:
        _mark(marked)
        complain(problem for done in marked.done.values() for problem in done.problems)
        if folder is None:
            _write_feedback(marked, sources, output)
        else:
            from grader.cli.class_summary import summary_of
            from grader.jobs.class_folder import write_class

            comments = options.lang or (gradebook and gradebook.language) or language
            written = write_class(
                marked, gradebook, folder, _inputs(sources, submissions), comments
            )
            emit(
                "".join(f"{line}\n" for line in summary_of(written, sources.gradebook, folder)),
                None,
            )
    finally:
        archives.close_all()
        subject_of.cache_clear()
    return not any(done.problems for done in marked.done.values())


def _sources(spec: str, works: Sequence[str], output: Path | None, options: Options) -> Sources:
    choices = Choices(options.grade_column, options.comment_column, number_in(options.out_of or ""))
    if options.out_of is not None and not choices.out_of:
        raise click.UsageError("--out-of takes a number above 0")
    if options.gradebook and output is None:
        raise click.UsageError("--gradebook needs -o FOLDER, to write it back to")
    if (any(choices) or options.replace_grades) and not options.gradebook:
        raise click.UsageError("the options for a gradebook need --gradebook FILE")
    return Sources(spec, works, options.gradebook, options.roster, options.id_column, choices)


def _inputs(sources: Sources, submissions: Sequence[Submission]) -> list[str]:
    paths = (entry.path for each in submissions for entry in (*each.entries, *each.earlier))
    return list(dict.fromkeys((*sources.files, *paths)))


def _is_several(sources: Sources, submissions: Sequence[Submission]) -> bool:
    return len(submissions) > 1 or any(
        os.path.isdir(w) or archives.is_zip(w) for w in sources.works
    )


def _class_folder(
    sources: Sources, submissions: Sequence[Submission], output: Path | None, options: Options
) -> Path | None:
    """None where only feedback is wanted: for one student, or for loose files with --format."""
    if output is None or not (sources.gradebook or _is_several(sources, submissions)):
        return None
    if output.suffix in SUFFIXES.values() and not os.path.isdir(output):
        raise click.UsageError(
            "with several submissions -o names a folder; for one file, use > FILE"
        )
    is_a_download = any(each.label or each.entries[0].member is not None for each in submissions)
    if (options.format or options.student or options.marks) and not (
        sources.gradebook or is_a_download
    ):
        return None
    if any(
        os.path.isdir(w) and os.path.isdir(output) and output.samefile(w) for w in sources.works
    ):
        raise InputError(Problem(str(output), 1, "this holds the work; give -o another folder"))
    refuse_to_overwrite([output / Path(sources.gradebook or overrides.FILE).name], sources.files)
    if all(each.entries[0].refusal for each in submissions):
        raise InputError(*(Problem(e.source, 1, e.refusal) for s in submissions for e in s.entries))
    return output


def _loose_format(
    sources: Sources, submissions: Sequence[Submission], output: Path | None, options: Options
) -> str:
    if output and (_is_several(sources, submissions) or os.path.isdir(output)):
        return options.format or REPORT_FORMATS[0]
    format = chosen_format(options.format, output, REPORT_FORMATS)
    if format in ("html", "pdf") and len(submissions) > 1:
        raise click.UsageError(f"several {format.upper()} pages need -o FOLDER")
    return format


def _mark(marked: MarkedClass) -> None:
    count, is_shown = len(marked.intake.hand_ins), sys.stderr.isatty()
    with click.progressbar(
        length=count, label="Marking", file=sys.stderr, hidden=not is_shown, show_pos=True
    ) as bar:
        marked.mark(bar.update)


def _write_feedback(marked: MarkedClass, sources: Sources, output: Path | None) -> None:
    submissions = [each.submission for each in marked.intake.hand_ins.values() if each.submission]
    pages, inputs = [done.page for done in marked.done.values()], _inputs(sources, submissions)
    if output and (_is_several(sources, submissions) or os.path.isdir(output)):
        from grader.jobs.class_folder import write_feedback

        write_feedback(marked, output, inputs)
    elif len(pages) == 1:
        emit(pages[0], output, inputs)
    else:
        emit(("" if marked.order.format == "json" else "\n").join(map(str, pages)), None)
    for sign in marked.signs if marked.order.format != "json" else ():
        click.echo(f"{sign.keys[0]}: {marked.in_words(sign.evidence)}", err=True)

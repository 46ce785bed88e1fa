"""`grader grade` for more than one file: feedback alone, or all that a class needs."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from grader.authoring.variants import Subject
from grader.cli.destinations import destination_of
from grader.cli.output import complain, emit
from grader.cohort import archives
from grader.cohort.bundles import Bundle
from grader.cohort.gradebooks import Choices, Gradebook, number_in
from grader.cohort.last_run import last_run_in
from grader.cohort.overrides import Override
from grader.cohort.register import Register
from grader.jobs import class_files, class_inputs, classes, override_keys
from grader.jobs.batches import Order, read_all, subject_of
from grader.jobs.class_hand_ins import class_work_of
from grader.jobs.class_inputs import Sources
from grader.jobs.marked_class import MarkedClass
from grader.jobs.task_labels import given_points
from grader.rendering.any_documents import host
from grader.rendering.writer import Writer
from grader.specs.loading import load


class Options(NamedTuple):
    format: str | None = None
    lang: str | None = None
    student: str | None = None
    code: str | None = None
    marks: Mapping[str, object] = {}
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
    register = class_inputs.register_of(sources, gradebook, subject, language, options.student)
    bundles = class_inputs.bundles_of(sources, register, output)
    with_work = [bundle for bundle in bundles if not bundle.is_litter]
    kind, format = destination_of(sources, with_work, output, options.format)
    folder = output if kind == "class" else None
    slots = gradebook.slots if gradebook else ()
    worth = slots[0].maximum if slots else None
    before = last_run_in(folder) if folder else None
    overrides = class_inputs.overrides_of(folder, subject, worth) if folder else {}
    overrides = override_keys.with_their_work(overrides, before)
    if options.student or options.marks:
        if len(with_work) != 1 or gradebook:
            raise click.UsageError("--student and --mark take one submission")
        if not (told := _as_override(options, subject, register)).is_blank:
            overrides[with_work[0].key] = told
    order = Order(
        spec, format, language, options.student, options.code, worth, bool(folder), options.workers
    )
    inputs = _inputs(sources, bundles)
    try:
        # Without a list of students, nothing inside a file can change whose it is.
        read = read_all(order, bundles) if register.people else map(class_files.listed, bundles)
        apart = before.standings if before else {}
        work = class_work_of(subject, list(read), register, overrides, apart)
        marked = MarkedClass(
            order, work, register, overrides, slots, options.replace_grades, before
        )
        _mark(marked)
        if folder:
            _write_class(marked, gradebook, folder, inputs, options.lang)
        else:
            _write_feedback(marked, output, inputs, is_a_folder=kind == "feedback")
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


def _as_override(options: Options, subject: Subject, register: Register) -> Override:
    """--student and --mark say what an entry for the one submission would."""
    students = [options.student] if options.student and register.people else []
    return Override(tasks=given_points(subject, options.marks), students=tuple(students))


def _inputs(sources: Sources, bundles: Sequence[Bundle]) -> list[str]:
    paths = (file.entry.path for bundle in bundles for file in bundle.files)
    return list(dict.fromkeys((*sources.files, *paths)))


def _mark(marked: MarkedClass) -> None:
    count, hidden = len(marked.work.hand_ins), not sys.stderr.isatty()
    with click.progressbar(length=count, label="Marking", file=sys.stderr, hidden=hidden) as bar:
        classes.mark(marked, bar.update)
    complain(problem for done in marked.done.values() for problem in done.problems)


def _write_class(
    marked: MarkedClass,
    gradebook: Gradebook | None,
    folder: Path,
    inputs: Sequence[str],
    lang: str | None,
) -> None:
    from grader.cli.class_summary import summary_of
    from grader.jobs.class_folder import write_class

    comments = lang or (gradebook and gradebook.language) or marked.order.language
    written = write_class(marked, gradebook, folder, inputs, comments)
    lines = summary_of(written, gradebook, folder)
    emit("\n".join([*lines, ""]), None)


def _write_feedback(
    marked: MarkedClass, output: Path | None, inputs: Sequence[str], *, is_a_folder: bool
) -> None:
    pages, is_json = [done.page for done in marked.done.values()], marked.order.format == "json"
    if output and is_a_folder:
        from grader.jobs.class_folder import write_feedback

        write_feedback(marked, output, inputs)
    elif len(pages) == 1:
        emit(pages[0], output, inputs)
    else:
        emit(("" if is_json else "\n").join(map(str, pages)), None)
    intake, writer = marked.work.intake, Writer(host(marked.subject), "text", marked.order.language)
    notes = [(key, intake.claims[key].decision.why) for key in intake.undecided]
    notes += [(sign.keys[0], sign.evidence) for sign in marked.signs]
    for key, note in () if is_json else notes:
        click.echo(f"{key}: {writer.write(note)}", err=True)

"""What `grader grade` says once a class is marked."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from grader.cohort import overrides
from grader.cohort.gradebooks import Gradebook
from grader.cohort.intake import Outcome
from grader.cohort.last_run import NO_WORK, Standing
from grader.errors import quoted, some
from grader.jobs.class_folder import FEEDBACK, FEEDBACK_ZIP, FILE_LIST, REPORT, Written
from grader.rendering.class_report import STATUSES, Report, status_of
from grader.specs.exam import Exam

MOST_LISTED = 20


def summary_of(written: Written, gradebook: Gradebook | None, folder: Path) -> Iterator[str]:
    report = written.report
    counts = Counter(map(status_of, report.members))
    waiting = counts["review"] + counts["refused"]
    absent = f" No work: {counts[NO_WORK]}." * bool(counts[NO_WORK])
    yield f"Marked: {counts['graded']}. Need review: {waiting}.{absent}"
    yield from _about_the_files(report, folder)
    yield from _warnings(report)
    yield from _changes(report)
    for name in written.set_aside:
        yield f"A file that was edited since the last run is kept as {folder / name}."
    yield f"\nRead {folder / REPORT} first."
    if not report.files and not counts["graded"]:
        yield f"Write the marks for paper in {folder / overrides.FILE}, and run this again."
    elif waiting:
        yield f"Settle what needs a person in {folder / overrides.FILE}, and run this again."
    if gradebook:
        path, title = folder / Path(gradebook.listing.path).name, quoted(gradebook.grade_title)
        yield f"Upload {path}. Grades filled in: {written.grades}, under {title}."
    if written.has_zip:
        yield f"Upload {folder / FEEDBACK_ZIP} as the students' feedback."
    if written.not_returned:
        yield (
            f"The LMS cannot take the feedback for {some(map(quoted, written.not_returned), 3)} "
            f"in a zip. Give it to them from {folder / FEEDBACK}."
        )


def _about_the_files(report: Report, folder: Path) -> Iterator[str]:
    counts = Counter(line.outcome for line in report.files)
    undecided, left_out = counts[Outcome.UNDECIDED], counts[Outcome.LEFT_OUT]
    if undecided or left_out:
        yield (
            f"Files whose owner is unclear: {undecided}. Files left out: {left_out}. "
            f"{folder / FILE_LIST} says why."
        )


def _warnings(report: Report) -> Iterator[str]:
    for task in report.tasks:
        if task.counted.shared:
            exam, place = report.subject, task.counted.number
            where = f" in task {exam.label_of(place)}" if isinstance(exam, Exam) else ""
            settings = [each if ":" in each else f"no {each}" for each in task.settings]
            fitting = f" Their work fits {' or '.join(settings)}." * bool(settings)
            if settings and task.exercise.spec.variants:
                fitting += " Changing that would also change the variants; see the report."
            yield f"Most of the class shares one mistake{where}; check the spec.{fitting}"
    if report.kept:
        yield (
            f"Grades kept as the gradebook has them: {len(report.kept)} "
            f"({some(map(quoted, report.kept), 3)}). To replace them, add --replace-grades."
        )
    if report.unused:
        yield (
            f"Overrides that were not used: {some(map(quoted, report.unused))}. An entry must be "
            "the only one for its student, and give a mark if they have no files."
        )
    if report.signs:
        yield f"Signs of copying: {len(report.signs)}."


def _changes(report: Report) -> Iterator[str]:
    if report.changes is None:
        return
    count = len(report.changes)
    yield (
        f"Changed since the last run: {count}." if count else "Nothing changed since the last run."
    )
    for change in report.changes[:MOST_LISTED]:
        key, before, now = change
        moved = f", and moved from {quoted(before.students)} to {quoted(now.students)}"
        yield f"  {quoted(key)}: {_standing(before)} -> {_standing(now)}{moved * change.has_moved}"


def _standing(standing: Standing) -> str:
    if standing.score is None:
        return STATUSES.get(standing.status, STATUSES[NO_WORK]).message
    return f"{standing.score:.1%}"

"""The class report: who needs a person, how the class did, and what to teach again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mean, median
from typing import NamedTuple

from markupsafe import Markup

from grader.cohort import statistics
from grader.cohort.last_run import NO_WORK, Change
from grader.cohort.statistics import TaskStatistics
from grader.cohort.summaries import FileLine, Member, Sign
from grader.engine.events import Cell
from grader.engine.forms import split_id
from grader.engine.numbers import Number, rounded
from grader.engine.prose import Text
from grader.rendering import any_documents, documents, extents, file_list, questions, task_names
from grader.rendering.grids import Entry, Grid, cell_name, grids
from grader.rendering.places import place_name
from grader.rendering.writer import Writer
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise

SHADES = 4
STATUSES = {
    "graded": Text("marked"),
    "review": Text("needs review"),
    "refused": Text("cannot be opened"),
    NO_WORK: Text("no work"),
}


class TaskReport(NamedTuple):
    """`settings` are those of the spec under which what most of the class shares is no mistake."""

    exercise: Exercise
    counted: TaskStatistics
    settings: Sequence[str]
    alternative: int = 0


class Report(NamedTuple):
    """`changes` is None without an earlier run. `unused` are the overrides that fit nobody."""

    subject: Exercise | Exam
    members: Sequence[Member]
    tasks: Sequence[TaskReport]
    signs: Sequence[Sign]
    kept: Mapping[str, Text] = {}
    changes: Sequence[Change] | None = None
    unused: Sequence[str] = ()
    files: Sequence[FileLine] = ()


def status_of(member: Member) -> str:
    return member.summary.status if member.summary else NO_WORK


def as_html(report: Report, language: str, template: str = "class/report") -> str:
    writer = Writer(any_documents.host(report.subject), "html", language)
    members, bins = report.members, statistics.spread(report.members)
    scores = [s for each in members if each.summary and (s := each.summary.score) is not None]
    sharing = Counter(member.key for member in members)  # the members of a group have one key
    return documents.page(
        template,
        writer,
        None,
        title=any_documents.title(report.subject, writer),
        report=report,
        by_key={member.key: member for member in members if sharing[member.key] == 1},
        outcomes=file_list.OUTCOMES,
        files={each: [f for f in report.files if f.outcome == each] for each in file_list.OUTCOMES},
        having={status: [m for m in members if status_of(m) == status] for status in STATUSES},
        # An exam's question puts everyone here, and must not bury those with other reasons.
        waiting=sorted(
            (each for each in members if each.needs_a_person),
            key=lambda each: -len(each.summary.reasons if each.summary else ()),
        ),
        statuses=STATUSES,
        bins=bins,
        tallest=max(1, *(each.final + each.provisional for each in bins)),
        averages=[percent(of(map(float, scores))) for of in (median, mean) if scores],
        percent=percent,
        warnings=[
            _part("warning", report, task, language) for task in report.tasks if task.counted.shared
        ],
        lessons=_lessons(report, writer),
    )


def percent(score: float | Number) -> Text:
    return Text("{value}%", value=rounded(Number(score) * 100, Number(1, 10)))


def _lessons(report: Report, writer: Writer) -> list[Markup]:
    """In the order of the exam's file."""
    parts = {
        (task.counted.number, task.alternative): _part("lessons", report, task, writer.language)
        for task in report.tasks
        if task.counted.sheets
    }
    exam = report.subject
    for own in exam.every_task if isinstance(exam, Exam) else ():
        if picks := statistics.picks_of(report.members, own.place, own.alternative):
            heading = task_names.for_the_class(exam, own.place, own.alternative)
            parts[own.place, own.alternative] = Markup(
                questions.counted(own, picks, writer, heading)
            )
    return [parts[at] for at in sorted(parts)]


def _part(name: str, report: Report, task: TaskReport, language: str) -> Markup:
    """By the task's own writer, which knows its model's words and its course's letters."""
    exercise, counted = task.exercise, task.counted
    writer = Writer(exercise, "html", language)
    heading = None
    if counted.number:
        own = task_names.for_the_class(report.subject, counted.number, task.alternative)
        heading = task_names.with_its_title(own, exercise, writer)
    first_wrong = counted.shared and counted.shared.first_wrong
    return Markup(
        documents.page(
            f"class/{name}",
            writer,
            heading,
            task=task,
            counted=counted,
            place=_value_name(exercise, first_wrong) if first_wrong else None,
            map=_map(exercise, counted.first_wrong),
            Markup=Markup,
        )
    )


def _value_name(exercise: Exercise, id: str) -> object:
    place, name = split_id(id)
    cell = exercise.form.cell_at(place, name)
    assert cell is not None
    return Text(
        "{outer}, {inner}", outer=place_name(exercise.form, place, name), inner=cell_name(cell)
    )


def _map(exercise: Exercise, first_wrong: Mapping[str, int]) -> list[Grid]:
    """The answer sheet, with a count in each cell, up to the last round that has one."""
    most = max(first_wrong.values(), default=0)
    extent = extents.up_to_ids(exercise.form, first_wrong)

    def fill(cell: Cell, id: str) -> Entry | None:
        if count := first_wrong.get(id):
            return Entry(count, f"shade{-(-SHADES * count // most)}")
        return Entry(style="shade0") if exercise.asks(cell, id) else None

    return list(grids(exercise.form, extent, fill)) if most else []

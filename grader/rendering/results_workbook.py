"""A class's results as a workbook: a row for each student, and a column for each task and skill."""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.cohort.summaries import Member, OnTheSheet, Summary
from grader.engine.numbers import Number
from grader.engine.prose import Capitalised, Text
from grader.rendering import task_names
from grader.rendering.any_documents import host
from grader.rendering.class_report import STATUSES, status_of
from grader.rendering.questions import letters
from grader.rendering.workbooks import new_workbook
from grader.rendering.writer import Writer
from grader.specs.exam import Exam, Task, exercises_by_task, worth_of
from grader.specs.exercise import Exercise

_STYLES = {
    "header": {"bold": True, "bg_color": "#DFE7F3", "text_wrap": True, "valign": "vcenter"},
    "text": {"num_format": "@"},
    "share": {"num_format": "0%"},
    "score": {"num_format": "0.0%"},
    "whole": {"num_format": "0"},
    "points": {"num_format": "0.00"},
}


class Column(NamedTuple):
    title: object
    style: str
    width: int
    value: Callable[[Summary], object]


def as_xlsx(subject: Exercise | Exam, members: Sequence[Member], language: str) -> bytes:
    writer, out = Writer(host(subject), "text", language), io.BytesIO()
    columns = list(_columns(subject, language))
    with new_workbook(out) as book:
        sheet = book.add_worksheet(str(writer.write(Text("Results"))))
        styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        titles: list[object] = [Text("Name"), Text("Student id"), Text("Status"), Text("Late")]
        titles += [*(column.title for column in columns), Text("Notes")]
        for index, width in enumerate([26, 22, 16, 8, *(column.width for column in columns), 60]):
            sheet.set_column(index, index, width)
            sheet.write_string(0, index, str(writer.write(titles[index])), styles["header"])
        for row, member in enumerate(members, 1):
            for index, (value, style) in enumerate(_cells(member, columns, writer)):
                # Never `write`, which would make a formula of a name such as =1+1.
                if isinstance(value, float | Number):
                    sheet.write_number(row, index, float(value), styles[style])
                elif value:
                    sheet.write_string(row, index, str(value), styles["text"])
        sheet.set_row(0, 48)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(members), len(titles) - 1)
    return out.getvalue()


def _cells(member: Member, columns: Sequence[Column], writer: Writer) -> list[tuple[object, str]]:
    summary = member.summary
    notes = [*(summary.reasons if summary else ()), *map(writer.write, member.remarks)]
    late = writer.write(Text("yes")) if member.is_late else None
    first = member.name, member.id, writer.write(STATUSES[status_of(member)]), late
    return [
        *((each, "text") for each in first),
        *((summary and column.value(summary), column.style) for column in columns),
        (" ".join(notes), "text"),
    ]


def _columns(subject: Exercise | Exam, language: str) -> Iterator[Column]:
    """A score that is not final stands apart, so that no sum takes it in by mistake."""
    worth = worth_of(subject)
    yield Column(Text("Percent"), "score", 10, _final)
    if worth:
        yield Column(Text("Points"), "points", 10, lambda s: (own := _final(s)) and own * worth)
    if isinstance(subject, Exam) and subject.spec.scale:
        yield Column(Text("Grade"), "text", 10, lambda summary: summary.grade)
    yield Column(Text("Provisional score"), "score", 13, lambda s: s.score if s.reasons else None)
    if isinstance(subject, Exercise):
        yield from _of_skills(subject, None, (0, 0), language)
    else:
        for pool in subject.pools:
            yield from _of_task(subject, pool, language)
    is_arranged = isinstance(subject, Exam) and subject.is_arranged
    if is_arranged or any(each.spec.variants for each in exercises_by_task(subject).values()):
        yield Column(Text("Variant"), "text", 12, lambda summary: summary.code)
    yield Column(Text("Mistakes"), "text", 28, _mistakes)


def _of_task(exam: Exam, pool: Sequence[Task], language: str) -> Iterator[Column]:
    """Each column has one task of the file, wherever a student's sheet had it."""
    place = pool[0].place
    name = task_names.for_the_class(exam, place)
    yield Column(name, "points", 10, lambda summary: summary.points.get(place))

    def detail(title: Text, style: str, value: Callable[[OnTheSheet], object]) -> Column:
        whole = Text("{name}: {value}", name=name, value=title)
        return Column(whole, style, 12, lambda s: (own := s.at(place)) and value(own))

    if exam.spec.shuffle:
        yield detail(Text("number on the sheet"), "whole", lambda own: float(own.number))
    if len(pool) > 1:
        yield detail(Text("alternative"), "whole", lambda own: float(own.alternative))
    if any(task.choice for task in pool):
        yield detail(Text("choice"), "text", lambda own: letters(own.picked or (), language))
    for task in pool:
        if task.exercise:
            own = task_names.for_the_class(exam, place, task.alternative)
            yield from _of_skills(task.exercise, own, (place, task.alternative), language)


def _of_skills(
    exercise: Exercise, task: Text | None, at: tuple[int, int], language: str
) -> Iterator[Column]:
    writer = Writer(exercise, "text", language)
    due = {exercise.skill_of(each.line.cell, each.id) for each in exercise.key.events if each.asked}
    for skill in (skill for skill in exercise.skills if skill.name in due):
        title = (
            Text("{name}: {value}", name=task, value=skill.title)
            if task
            else Capitalised(skill.title)
        )
        yield Column(writer.write(title), "share", 15, _skill(at, skill.name))


def _skill(at: tuple[int, int], name: str) -> Callable[[Summary], object]:
    return lambda s: next(
        (task.skills.get(name) for task in s.tasks if (task.number, task.alternative) == at), None
    )


def _final(summary: Summary) -> Number | None:
    return summary.score if summary.status == "graded" else None


def _mistakes(summary: Summary) -> str:
    return ", ".join(dict.fromkeys(each.code for task in summary.tasks for each in task.findings))

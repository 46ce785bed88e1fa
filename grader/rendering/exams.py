"""An exam's documents: one page, with a part for each task, set by that task's own writer."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from markupsafe import Markup

from grader.engine.numbers import Number, rounded
from grader.engine.prose import Table, Text
from grader.formats import REPORT_FORMATS, SHEET_FORMATS
from grader.marking.exams import ExamResult
from grader.rendering import documents, exam_data, sheets, statements
from grader.rendering.writer import Writer
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise, Trace

LINES_FOR_A_POINT, LEAST_LINES, MOST_LINES = 2, 4, 20

Part = Callable[[Task, Exercise, Text], str | bytes]


def host(exam: Exam) -> Exercise:
    """Stands for the exam where a page needs a look and an addressee."""
    first = exam.exercises[0]
    spec = first.spec.with_value(("look",), exam.spec.look)
    return _addressed(exam, replace(first, spec=spec, source=exam.source))


def solution(exam: Exam, format: str, lang: str | None) -> str:
    lang = exam.language_or(lang)
    if format == "json":
        return exam_data.trace_json(exam)
    parts = _parts(
        exam, format, lang, lambda _, e, part: documents.solution(Trace(e), format, lang, part)
    )
    writer = documents.writer_for(host(exam), format, REPORT_FORMATS, lang)
    text = statements.in_markdown(exam.spec.statement, writer)
    kind = Text("Worked solution")
    return _page(exam, format, lang, kind, parts, more=_people(exam), authors_text=text)


def key(exam: Exam, format: str, lang: str | None) -> str:
    lang = exam.language_or(lang)
    tasks = [task for task in exam.tasks if task.exercise]
    parts = _parts(
        replace(exam, tasks=tasks),
        format,
        lang,
        lambda _, e, part: documents.key(e, format, lang, part),
    )
    return _page(exam, format, lang, Text("Key"), parts, more=_people(exam))


def blank_sheet(exam: Exam, format: str, lang: str | None) -> str | bytes:
    lang = exam.language_or(lang)
    writer = documents.writer_for(host(exam), format, SHEET_FORMATS, lang)
    if format == "xlsx":
        from grader.rendering.workbooks import exam_as_xlsx

        pages = [(task, _addressed(exam, task.exercise or host(exam))) for task in exam.tasks]
        return exam_as_xlsx(pages, writer)
    if format in ("csv", "yaml"):
        return "".join(_as_data(exam, format, writer))
    parts = _parts(
        exam,
        format,
        lang,
        lambda _, e, part: documents.blank_sheet(e, format, lang, part),
        is_sheet=True,
    )
    more = [*filter(None, [exam.name]), Text("Points: {points}", points=exam.points)]
    return _page(
        exam,
        format,
        lang,
        Text("Answer sheet"),
        parts,
        more=more,
        is_sheet=True,
        tables=_scale(exam),
        authors_text=statements.in_markdown(exam.spec.statement, writer),
    )


def feedback(result: ExamResult, format: str, lang: str | None) -> str:
    exam, lang = result.exam, result.exam.language_or(lang)
    if format == "json":
        return exam_data.result_json(result, lang)

    def part(task: Task, _: Exercise, heading: Text) -> str:
        return documents.feedback(result.results[task.number], format, lang, heading)

    parts = _parts(exam, format, lang, part) if result.results and not result.problems else []
    totals: list[tuple[Text, object]] = []
    if result.exact_points is not None:
        earned = Text("{earned} of {worth}", earned=_short(result.exact_points), worth=exam.points)
        totals.append(
            (Text("Provisional score") if result.review_reasons else Text("Score"), earned)
        )
    totals += [(Text("Grade"), result.grade)] * (result.grade is not None)
    rows = [[task.number, _short(result.earned(task)), task.points] for task in exam.tasks]
    return _page(
        exam,
        format,
        lang,
        Text("Feedback"),
        parts,
        more=list(
            filter(
                None, (exam.name, result.student, result.source and PurePath(result.source).name)
            )
        ),
        comment=result.comment,
        is_by_hand=result.total is not None,
        totals=totals,
        review_reasons=[] if result.problems else result.review_reasons,
        problems=[problem.message for problem in result.problems],
        tables=[Table(Text("Points"), [Text("Task"), Text("Score"), Text("Out of")], rows)]
        * bool(totals and (result.results or result.given)),
    )


def _parts(
    exam: Exam, format: str, lang: str, part: Part, *, is_sheet: bool = False
) -> list[Markup]:
    writer, found = documents.writer_for(host(exam), format, REPORT_FORMATS, lang), []
    for task in exam.tasks:
        heading = statements.task_title(task.number, task.exercise, writer)
        worth = Text("Points: {points}", points=task.points)
        heading = Text("{name} · {value}", name=heading, value=worth)
        if task.exercise:
            found.append(part(task, task.exercise, heading))
            continue
        lines = min(MOST_LINES, max(LEAST_LINES, int(LINES_FOR_A_POINT * task.points)))
        question = statements.in_markdown(task.question, writer)
        found.append(
            documents.page("question", writer, heading, question=question, room=lines * is_sheet)
        )
    return [Markup(each) for each in found]


def _page(
    exam: Exam, format: str, lang: str, kind: Text, parts: Sequence[Markup], **values: object
) -> str:
    writer = documents.writer_for(host(exam), format, REPORT_FORMATS, lang)
    defaults = {"is_sheet": False, "totals": [], "review_reasons": [], "problems": [], "tables": []}
    defaults |= {"comment": "", "is_by_hand": False, "authors_text": ""}
    return documents.page(
        "exam",
        writer,
        None,
        **{**defaults, **values},
        title=title(exam, writer),
        kind=kind,
        parts=parts,
    )


def title(exam: Exam, writer: Writer) -> object:
    return statements.in_language(exam.spec.title, writer) or Text("Exam")


def _people(exam: Exam) -> list[str]:
    return list(filter(None, (exam.name, exam.student)))


def _scale(exam: Exam) -> list[Table]:
    grades = sorted(exam.spec.scale, key=exam.spec.scale.__getitem__)
    row = [Text("Points from"), *(_short(exam.spec.scale[each] * exam.points) for each in grades)]
    return [Table(Text("Grades"), [Text("Grade"), *grades], [row])] * bool(grades)


def _short(points: Number | None) -> object:
    return "?" if points is None else rounded(points, Number(1, 100))


def _addressed(exam: Exam, exercise: Exercise) -> Exercise:
    return exercise.labelled(student=exam.student, name=exam.name, group=exam.group, code=exam.code)


def _as_data(exam: Exam, format: str, writer: Writer) -> Iterator[str]:
    """Each task's own sheet, under one head."""
    yield (
        sheets.yaml_head(host(exam), writer)
        if format == "yaml"
        else sheets.csv_head(host(exam), writer)
    )
    for task in exam.tasks:
        heading = writer.write(Text("Task {number}", number=task.number))
        yield f"  task{task.number}:\n" if format == "yaml" else f"{heading}\n"
        if task.exercise is None:
            words = writer.write(statements.in_language(task.question, writer))
            yield sheets.comment_line(str(words), format, writer)
            continue
        own = str(documents.blank_sheet(task.exercise, format, writer.language))
        yield (
            textwrap.indent(re.sub(r"(?m)^(student|answers):\n", "", own), "  ")
            if format == "yaml"
            else own
        )

"""An exam's documents: one page, with a part for each task, set by that task's own writer."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import PurePath

from markupsafe import Markup

from grader.engine.numbers import Number, rounded
from grader.engine.prose import Table, Text
from grader.formats import REPORT_FORMATS, SHEET_FORMATS
from grader.marking.exams import ExamResult
from grader.rendering import documents, exam_data, keys, questions, sheets, task_names, texts
from grader.rendering.shared_givens import PrintedGivens
from grader.rendering.writer import Writer
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Exercise, Trace


def host(exam: Exam) -> Exercise:
    """Stands for the exam where a page needs a look and an addressee."""
    spec = exam.stand_in.spec.with_value(("look",), exam.spec.look)
    return _addressed(exam, exam.stand_in.labelled(spec=spec, source=exam.source))


def solution(exam: Exam, format: str, lang: str | None) -> str:
    lang = exam.language_or(lang)
    if format == "json":
        return exam_data.trace_json(exam)
    writer, printed = _writer(exam, format, lang), PrintedGivens(lang)

    def part(task: Task) -> str:
        heading = _heading(task_names.for_the_marker(exam, task), task, writer)
        if task.exercise is None:
            return questions.answered(task, writer, heading, is_a_key=False)
        shorten = partial(printed.shortened, task)
        return documents.solution(Trace(task.exercise), format, lang, heading, shorten=shorten)

    parts, text = map(part, exam.tasks_to_show), texts.written(exam.spec.statement, writer)
    return _page(
        exam, writer, Text("Worked solution"), parts, more=_people(exam), authors_text=text
    )


def key(exam: Exam, format: str, lang: str | None) -> str:
    lang = exam.language_or(lang)
    writer = _writer(exam, format, lang)

    def part(task: Task) -> str:
        heading = _heading(task_names.for_the_marker(exam, task), task, writer)
        if task.exercise is None:
            return questions.answered(task, writer, heading, is_a_key=True)
        return documents.key(task.exercise, format, lang, heading, task.points)

    remarks = [keys.FOLLOW_THROUGH] * (format == "pdf" and bool(exam.exercises))
    parts = map(part, exam.tasks)
    return _page(exam, writer, Text("Key"), parts, more=_people(exam), remarks=remarks)


def blank_sheet(exam: Exam, format: str, lang: str | None) -> str | bytes:
    lang = exam.language_or(lang)
    writer = documents.writer_for(host(exam), format, SHEET_FORMATS, lang)
    statement, printed = texts.written(exam.spec.statement, writer), PrintedGivens(lang)
    if format == "xlsx":
        from grader.rendering.workbooks import exam_as_xlsx

        pages = [(task, _addressed(exam, task.exercise or host(exam))) for task in exam.tasks]
        return exam_as_xlsx(title(exam, writer), str(statement), pages, writer)
    if format in ("csv", "yaml"):
        return "".join(_as_data(exam, str(statement), format, writer))

    examples = {(task.place, task.alternative): task.exercise for task in exam.every_task}

    def part(task: Task) -> str | bytes:
        heading = _heading(task_names.on_the_sheet(task), task, writer)
        if task.exercise is None:
            return questions.on_the_sheet(exam, task, writer, heading)
        shorten = partial(printed.shortened, task)
        example = examples[task.place, task.alternative]
        return documents.blank_sheet(task.exercise, format, lang, heading, shorten, example)

    return _page(
        exam,
        writer,
        Text("Answer sheet"),
        map(part, exam.tasks),
        more=[*filter(None, [exam.name]), Text("Points: {points}", points=exam.points)],
        is_sheet=True,
        tables=_scale(exam),
        authors_text=statement,
    )


def feedback(result: ExamResult, format: str, lang: str | None) -> str:
    exam, lang = result.exam, result.exam.language_or(lang)
    if format == "json":
        return exam_data.result_json(result, lang)

    writer = _writer(exam, format, lang)

    def part(task: Task) -> str:
        heading = _heading(task_names.on_the_sheet(task), task, writer)
        if task.exercise:
            return documents.feedback(result.results[task.number], format, lang, heading)
        picked = None if task.number in result.given else result.choices.get(task.number)
        earned = result.earned(task)
        score = None if earned is None else _out_of(earned, task.points)
        return questions.marked(task, picked, score, writer, heading)

    # Marks from paper do not tell which of an arranged exam's sheets the student had.
    has_tasks = result.knows_the_tasks or result.has_answers
    parts = map(part, exam.tasks if has_tasks and result.was_read and not result.problems else ())
    totals: list[tuple[Text, object]] = []
    if result.exact_points is not None:
        earned = _out_of(result.exact_points, exam.points)
        totals.append(
            (Text("Provisional score") if result.review_reasons else Text("Score"), earned)
        )
    totals += [(Text("Grade"), result.grade)] * (result.grade is not None)
    rows = [[task.number, _short(result.earned(task)), task.points] for task in exam.tasks]
    return _page(
        exam,
        writer,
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
        doubts=[] if result.problems else result.review_reasons,
        problems=[problem.message for problem in result.problems],
        tables=[Table(Text("Points"), [Text("Task"), Text("Score"), Text("Out of")], rows)]
        * bool(totals and has_tasks and (result.was_read or result.given)),
    )


def _writer(exam: Exam, format: str, lang: str) -> Writer:
    return documents.writer_for(host(exam), format, REPORT_FORMATS, lang)


def _heading(name: Text, task: Task, writer: Writer) -> Text:
    titled = task_names.with_its_title(name, task.exercise, writer)
    return Text("{name} · {value}", name=titled, value=Text("Points: {points}", points=task.points))


def _page(
    exam: Exam, writer: Writer, kind: Text, parts: Iterable[str | bytes], **values: object
) -> str:
    defaults = {"is_sheet": False, "totals": [], "doubts": [], "problems": [], "tables": []}
    defaults |= {"comment": "", "is_by_hand": False, "authors_text": "", "remarks": []}
    return documents.page(
        "exam",
        writer,
        None,
        **{**defaults, **values},
        title=title(exam, writer),
        kind=kind,
        has_exercises=bool(exam.exercises),
        parts=list(map(Markup, parts)),
    )


def title(exam: Exam, writer: Writer) -> object:
    return texts.in_language(exam.spec.title, writer) or Text("Exam")


def _people(exam: Exam) -> list[str]:
    return list(filter(None, (exam.name, exam.student)))


def _scale(exam: Exam) -> list[Table]:
    grades = sorted(exam.spec.scale, key=exam.spec.scale.__getitem__)
    row = [Text("Points from"), *(_short(exam.spec.scale[each] * exam.points) for each in grades)]
    return [Table(Text("Grades"), [Text("Grade"), *grades], [row])] * bool(grades)


def _out_of(earned: Number, worth: Number) -> Text:
    return Text("{earned} of {worth}", earned=_short(earned), worth=worth)


def _short(points: Number | None) -> object:
    return "?" if points is None else rounded(points, Number(1, 100))


def _addressed(exam: Exam, exercise: Exercise) -> Exercise:
    return exercise.labelled(student=exam.student, name=exam.name, group=exam.group, code=exam.code)


def _as_data(exam: Exam, statement: str, format: str, writer: Writer) -> Iterator[str]:
    """Each task's own sheet, under one head."""

    def comments(lines: Iterable[str]) -> str:
        return "".join(sheets.comment_line(line, format, writer) for line in lines if line.strip())

    yield comments(statement.splitlines())
    yield (
        sheets.yaml_head(host(exam), writer)
        if format == "yaml"
        else sheets.csv_head(host(exam), writer)
    )
    for task in exam.tasks:
        name = str(writer.write(task_names.on_the_sheet(task)))
        heading = f"  task{task.number}:\n" if format == "yaml" else f"{name}\n"
        if task.exercise is None:
            question = comments(questions.typed_lines(task, writer))
            box = f"{writer.write(questions.ANSWER)}{';' if writer.decimal_comma else ','}\n"
            yield question + heading if format == "yaml" else heading + question + box
            continue
        yield heading
        own = str(documents.blank_sheet(task.exercise, format, writer.language))
        yield (
            textwrap.indent(re.sub(r"(?m)^(student|answers):\n", "", own), "  ")
            if format == "yaml"
            else own
        )

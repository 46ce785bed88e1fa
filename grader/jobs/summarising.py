"""Boils a result down to what a class's report needs."""

from collections.abc import Iterator

from grader.authoring import variants
from grader.cohort.near_variants import prints_of
from grader.cohort.shared_slips import slips_in
from grader.cohort.summaries import Finding, OnTheSheet, Summary, TaskSummary
from grader.engine.answers import Picked
from grader.engine.prose import Capitalised, Text
from grader.marking.exams import ExamResult
from grader.marking.mistakes import Mistake
from grader.marking.results import Result
from grader.marking.rulings import BY_HAND
from grader.marking.verdicts import Verdict
from grader.rendering.any_documents import host
from grader.rendering.explanations import explain
from grader.rendering.writer import Writer
from grader.specs.exam import Task, id_in_task
from grader.specs.exercise import Exercise

EXAMPLE_LINES = 2


def by_task(result: Result | ExamResult) -> dict[int, Result]:
    """By each task's place in the exam's file, which is the same for the whole class."""
    if isinstance(result, Result):
        return {0: result}
    tasks = (task for task in result.exam.tasks if task.number in result.results)
    return {task.place: result.results[task.number] for task in tasks}


def key_prints(exercise: Exercise) -> list[int]:
    return prints_of({event.id: event.result for event in exercise.key.events if event.asked})


def work_prints(result: Result) -> list[int]:
    return prints_of({id: answer.value for id, answer in result.sheet.answers.items()})


def summary_of(result: Result | ExamResult, language: str) -> Summary:
    tasks = by_task(result)
    exam = result if isinstance(result, ExamResult) else None
    subject = result.exercise if isinstance(result, Result) else result.exam
    earned = {task.place: exam.earned(task) for task in exam.exam.tasks} if exam else {}
    choices = _open_choices(exam) if exam else []
    return Summary(
        status=result.status,
        spelled_score=None if result.exact_score is None else str(result.exact_score),
        grade=exam.grade if exam else None,
        reasons=[]
        if result.status == "graded"
        else list(_reasons(result, host(subject), language)),
        named=next(
            filter(None, (own.sheet.student for own in tasks.values())),
            exam.named if exam and not tasks else None,
        ),
        code=subject.code,
        points={
            number: None if points is None else float(points) for number, points in earned.items()
        },
        open_tasks=[
            place
            for place, points in earned.items()
            if points is None or (place in tasks and tasks[place].review_reasons)
        ],
        unclear={
            id_in_task(subject, place, id): answer.text
            for place, own in tasks.items()
            for id, answer in (own.sheet.answers.items() if own.review_reasons else ())
            if answer.value is None
        }
        | {id_in_task(subject, task.place): own.text for task, own in choices if own.text},
        tasks=[
            _task(place, exam.exam.task_at(place).alternative if exam else 0, own, language)
            for place, own in tasks.items()
        ],
        is_by_hand=exam.total is not None
        if exam
        else any(i.code == BY_HAND for i in tasks[0].items),
        sheet=list(_sheet(exam)) if exam else (),
    )


def _open_choices(result: ExamResult) -> list[tuple[Task, Picked]]:
    tasks = filter(result.is_open, result.exam.tasks)
    return [(task, result.choices[task.number]) for task in tasks if task.number in result.choices]


def _sheet(result: ExamResult) -> Iterator[OnTheSheet]:
    for task in result.exam.tasks if result.knows_the_tasks and result.was_read else ():
        picked = None if task.number in result.given else result.choices.get(task.number)
        options = None if picked is None or picked.options is None else sorted(picked.options)
        yield OnTheSheet(task.place, task.number, task.alternative, options)


def _reasons(result: Result | ExamResult, host: Exercise, language: str) -> Iterator[str]:
    yield from (problem.message for problem in result.problems)
    if result.problems:
        return
    yield from (str(Writer(host, "text", language).write(each)) for each in result.review_reasons)
    if isinstance(result, Result):
        return
    for task in filter(result.is_open, result.exam.tasks):
        name = Text("Task {number}", number=result.name_of(task))
        own = result.results.get(task.number) or result.choices.get(task.number)
        for reason in own.review_reasons if own else ():
            told = Text("{name}: {value}", name=name, value=reason)
            yield str(Writer(task.exercise or host, "text", language).write(told))


def _task(place: int, alternative: int, result: Result, language: str) -> TaskSummary:
    exercise = result.exercise
    varies = exercise.spec.variants is not None
    return TaskSummary(
        number=place,
        alternative=alternative,
        is_followed=result.path is not None and bool(result.sheet.answers),
        skills={
            item.code: float(item.exact / item.possible) for item in result.items if item.possible
        },
        first_wrong=_first_wrong(result),
        findings=[_finding(result, mistake, language) for mistake in result.mistakes],
        slips=slips_in(result),
        numbers=variants.numbers_of(exercise)
        if (varies or alternative) and result.mistakes
        else "",
        prints=work_prints(result) if varies else [],
        key_prints=key_prints(exercise) if varies else [],
    )


def _first_wrong(result: Result) -> str | None:
    if result.path is None or result.exact_score == 1:
        return None
    faulty = (Verdict.WRONG, Verdict.MISSING)
    return next((j.line.id for j in result.path.judgements if j.verdict in faulty), None)


def _finding(result: Result, mistake: Mistake, language: str) -> Finding:
    if mistake.kind != "misconception" or mistake.reason is None:
        return Finding(mistake.kind, mistake.code, "", [])
    writer = Writer(result.exercise, "html", language)
    lines = explain(result, mistake, writer).corrections[:EXAMPLE_LINES]
    example = [(str(writer.write(p)), str(right), str(writer.write(w))) for p, right, w in lines]
    return Finding(
        mistake.kind, mistake.code, str(writer.write(Capitalised(mistake.reason))), example
    )

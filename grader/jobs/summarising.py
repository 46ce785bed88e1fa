"""Boils a result down to what a class's report needs."""

from collections.abc import Iterator

from grader.authoring import variants
from grader.cohort.near_variants import prints_of
from grader.cohort.shared_slips import slips_in
from grader.cohort.summaries import Finding, Summary, TaskSummary
from grader.engine.prose import Capitalised, Text
from grader.marking.exams import ExamResult
from grader.marking.mistakes import Mistake
from grader.marking.results import Result
from grader.marking.rulings import BY_HAND
from grader.marking.verdicts import Verdict
from grader.rendering.any_documents import host
from grader.rendering.explanations import explain
from grader.rendering.writer import Writer
from grader.specs.exam import id_in_task
from grader.specs.exercise import Exercise

EXAMPLE_LINES = 2


def by_task(result: Result | ExamResult) -> dict[int, Result]:
    return {0: result} if isinstance(result, Result) else dict(result.results)


def key_prints(exercise: Exercise) -> list[int]:
    return prints_of({event.id: event.result for event in exercise.key.events if event.asked})


def work_prints(result: Result) -> list[int]:
    return prints_of({id: answer.value for id, answer in result.sheet.answers.items()})


def summary_of(result: Result | ExamResult, language: str) -> Summary:
    tasks = by_task(result)
    exam = result if isinstance(result, ExamResult) else None
    subject = result.exercise if isinstance(result, Result) else result.exam
    earned = {task.number: exam.earned(task) for task in exam.exam.tasks} if exam else {}
    return Summary(
        status=result.status,
        spelled_score=None if result.exact_score is None else str(result.exact_score),
        grade=exam.grade if exam else None,
        reasons=[]
        if result.status == "graded"
        else list(_reasons(result, host(subject), language)),
        named=next(filter(None, (own.sheet.student for own in tasks.values())), None),
        code=subject.code,
        points={
            number: None if points is None else float(points) for number, points in earned.items()
        },
        open_tasks=[
            n
            for n, points in earned.items()
            if points is None or (n in tasks and tasks[n].review_reasons)
        ],
        unclear={
            id_in_task(number, id): answer.text
            for number, own in tasks.items()
            for id, answer in (own.sheet.answers.items() if own.review_reasons else ())
            if answer.value is None
        },
        tasks=[_task(number, own, language) for number, own in tasks.items()],
        is_by_hand=exam.total is not None
        if exam
        else any(i.code == BY_HAND for i in tasks[0].items),
    )


def _reasons(result: Result | ExamResult, host: Exercise, language: str) -> Iterator[str]:
    yield from (problem.message for problem in result.problems)
    if result.problems:
        return
    yield from (str(Writer(host, "text", language).write(each)) for each in result.review_reasons)
    for number, own in result.results.items() if isinstance(result, ExamResult) else ():
        task = Text("Task {number}", number=number)
        for reason in own.review_reasons:
            told = Text("{name}: {value}", name=task, value=reason)
            yield str(Writer(own.exercise, "text", language).write(told))


def _task(number: int, result: Result, language: str) -> TaskSummary:
    exercise = result.exercise
    varies = exercise.spec.variants is not None
    return TaskSummary(
        number=number,
        is_followed=result.path is not None and bool(result.sheet.answers),
        skills={
            item.code: float(item.exact / item.possible) for item in result.items if item.possible
        },
        first_wrong=_first_wrong(result),
        findings=[_finding(result, mistake, language) for mistake in result.mistakes],
        slips=slips_in(result),
        numbers=variants.numbers_of(exercise) if varies and result.mistakes else "",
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

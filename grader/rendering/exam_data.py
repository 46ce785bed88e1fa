"""An exam's traces and results as JSON."""

import json
from collections.abc import Set

from grader.formats import REPORT_FORMATS
from grader.marking.exams import ExamResult
from grader.rendering import data, documents
from grader.specs.choices import letter_of
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Trace


def trace_json(exam: Exam) -> str:
    tasks = []
    for task in exam.tasks_to_show:
        trace = data.trace_json(Trace(task.exercise)) if task.exercise else None
        tasks.append(_task_json(exam, task, trace))
    return json.dumps({"format": data.FORMAT, "variant": exam.code, "tasks": tasks}) + "\n"


def _task_json(exam: Exam, task: Task, own: str | None) -> dict[str, object]:
    told: dict[str, object] = {"task": task.number, "worth": float(task.points)}
    if exam.spec.shuffle:
        told["letter"] = exam.label_of(task.place)
    if task.alternative:
        told["alternative"] = task.alternative
    if task.choice:
        told["correct"] = _letters(task.choice.correct)
    return told | dict(json.loads(own or "{}"))


def _letters(options: Set[int] | None) -> list[str] | None:
    return None if options is None else [letter_of(index, "en") for index in sorted(options)]


def result_json(result: ExamResult, lang: str) -> str:
    writer = documents.writer_for(result.exam.stand_in, "json", REPORT_FORMATS, lang)
    tasks = []
    for task in result.exam.tasks:
        own, earned = result.results.get(task.number), result.earned(task)
        told = _task_json(result.exam, task, documents.feedback(own, "json", lang) if own else None)
        if picked := result.choices.get(task.number):
            doubts = picked.review_reasons if result.is_open(task) else ()
            told |= {
                "chosen": _letters(picked.options),
                "reasons": list(map(writer.write, doubts)),
                "reason_codes": [reason.code for reason in doubts],
            }
        tasks.append(told | {"points": None if earned is None else float(earned)})
    reasons = [*map(str, result.problems), *map(writer.write, result.review_reasons)]
    fields = ("source", "student", "status", "score", "points", "grade")
    whole = {"format": data.FORMAT, "variant": result.exam.code} | {
        f: getattr(result, f) for f in fields
    }
    told = {"reasons": reasons, "reason_codes": result.reason_codes, "notes": reasons}
    return json.dumps(whole | {"tasks": tasks} | told) + "\n"

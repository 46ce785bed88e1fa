"""An exam's traces and results as JSON."""

import json

from grader.formats import REPORT_FORMATS
from grader.marking.exams import ExamResult
from grader.rendering import data, documents
from grader.specs.exam import Exam, Task
from grader.specs.exercise import Trace


def trace_json(exam: Exam) -> str:
    traces = (data.trace_json(Trace(t.exercise)) if t.exercise else None for t in exam.tasks)
    tasks = list(map(_task_json, exam.tasks, traces))
    return json.dumps({"format": data.FORMAT, "variant": exam.code, "tasks": tasks}) + "\n"


def _task_json(task: Task, own: str | None) -> dict[str, object]:
    return {"task": task.number, "worth": float(task.points), **json.loads(own or "{}")}


def result_json(result: ExamResult, lang: str) -> str:
    writer = documents.writer_for(result.exam.exercises[0], "json", REPORT_FORMATS, lang)
    tasks = []
    for task in result.exam.tasks:
        own, earned = result.results.get(task.number), result.earned(task)
        told = _task_json(task, documents.feedback(own, "json", lang) if own else None)
        tasks.append(told | {"points": None if earned is None else float(earned)})
    reasons = [*map(str, result.problems), *map(writer.write, result.review_reasons)]
    fields = ("source", "student", "status", "score", "points", "grade")
    whole = {"format": data.FORMAT, "variant": result.exam.code} | {
        f: getattr(result, f) for f in fields
    }
    told = {"reasons": reasons, "reason_codes": result.reason_codes, "notes": reasons}
    return json.dumps(whole | {"tasks": tasks} | told) + "\n"

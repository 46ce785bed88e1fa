"""The JSON Schema of an exam, joined with that of an exercise, which its tasks refer to."""

from grader.authoring.schema import Schema, section_schema, spec_schema
from grader.specs.exam import ExamSpec

_EXERCISE = {"$ref": "#/definitions/exercise"}
_IS_AN_EXAM = {"required": ["tasks"], "not": {"required": ["model"]}}


def exercise_or_exam_schema() -> Schema:
    exercise = spec_schema()
    return {
        "$schema": exercise.pop("$schema"),
        "title": "A Tracegrade exercise or exam",
        "definitions": {"exercise": exercise},
        "if": _IS_AN_EXAM,
        "then": _exam_schema(),
        "else": _EXERCISE,
    }


def _exam_schema() -> Schema:
    exam = section_schema(ExamSpec)
    task = exam["properties"]["tasks"]["items"]["properties"]
    task["spec"] = {
        "description": task["spec"]["description"],
        "if": {"type": "object"},
        "then": _EXERCISE,
        "else": {"type": "string"},
    }
    return exam

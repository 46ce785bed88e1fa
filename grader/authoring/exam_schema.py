"""The JSON Schema of an exam, joined with that of an exercise, which its tasks refer to."""

from grader.authoring.schema import Schema, section_schema, spec_schema
from grader.specs.exam_keys import ExamSpec

_EXERCISE = {"$ref": "#/definitions/exercise"}
_IS_AN_EXAM = {"required": ["tasks"], "not": {"required": ["model"]}}


def exercise_or_exam_schema() -> Schema:
    """A task may leave keys to the exam's data and its seed to the exam, so it requires none."""
    exercise = spec_schema()
    required = []
    for case in exercise["allOf"]:
        seeded = {"variants": {"required": case["then"]["properties"]["variants"].pop("required")}}
        whole = {"required": case["then"].pop("required"), "properties": seeded}
        required.append({"if": case["if"], "then": whole})
    return {
        "$schema": exercise.pop("$schema"),
        "title": "A Tracegrade exercise or exam",
        "if": _IS_AN_EXAM,
        "then": _exam_schema(),
        "else": {"required": exercise.pop("required"), "allOf": [_EXERCISE, *required]},
        "definitions": {"exercise": exercise},
    }


def _exam_schema() -> Schema:
    exam = section_schema(ExamSpec)
    task = exam["properties"]["tasks"]["items"]["properties"]
    for keys in (task, task["pool"]["items"]["properties"]):
        keys["spec"] = {
            "description": keys["spec"]["description"],
            "if": {"type": "object"},
            "then": _EXERCISE,
            "else": {"type": "string"},
        }
    return exam

"""The advice that points to a likely mistake in the spec. Every command that prints gives it."""

from grader.advice import Advice
from grader.advice.naming import key_id, key_name
from grader.advice.own_texts import about_missing_task, about_typed_numbers
from grader.advice.typos import about_typos
from grader.engine.prose import Text
from grader.errors import Problem
from grader.specs.exam import Exam
from grader.specs.exercise import Exercise
from grader.specs.texts.checks import warnings_of


def warnings(example: Exercise) -> list[Advice]:
    """They take no further solving, so they are quick."""
    spec = example.spec
    of_the_model = [
        Advice(code, Text("{name}: {value}", name=key_name(spec, path), value=text), [key_id(path)])
        for code, path, text in example.model.cautions(spec)
    ]
    return [
        *map(_about_text, warnings_of(example)),
        *about_typos(spec),
        *of_the_model,
        *about_typed_numbers(example),
        *about_missing_task(example),
    ]


def exams_own_warnings(exam: Exam) -> list[Advice]:
    """On its statement and its questions."""
    exercises = (task.exercise for task in exam.every_task if task.exercise)
    of_exercises = {problem for exercise in exercises for problem in warnings_of(exercise)}
    return [_about_text(problem) for problem in warnings_of(exam) if problem not in of_exercises]


def _about_text(problem: Problem) -> Advice:
    """A formula or an image that cannot be set, and is printed as it was typed."""
    return Advice(
        "text", Text("Line {number}: {cause}", number=problem.line, cause=problem.message)
    )

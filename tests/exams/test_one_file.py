"""An exam whose tasks are written in place."""

import jsonschema
import yaml

import grader
from grader.authoring.exam_schema import exercise_or_exam_schema
from tests.exams.papers import errors

EXAM = """\
language: pl
statement: Masz **90 minut**.
closed_book: true
tasks:
  - points: 4
    spec:
      model: perceptron
      samples:
        - {x: [1, 1], target: 1}
        - {x: [3, 2], target: -1}
      weights: [2, 3]
      bias: 3
  - {spec: bayes/screening, points: 6}
"""


def test_a_task_in_place_is_solved_and_takes_the_exams_language():
    exercise = grader.loads(EXAM).tasks[0].exercise
    assert exercise.key.by_id["1.1.s"].result == 2 * 1 + 3 * 1 + 3
    assert exercise.spec.language == "pl"


def test_errors_in_place_are_at_their_own_lines():
    found = errors(EXAM.replace("[3, 2]", "[3, two]").replace("bias", "bais"))
    assert [line for line, _ in found] == [10, 12]
    assert "did you mean 'bias'" in found[1][1]
    assert [line for line, _ in errors(EXAM.replace("      model: perceptron\n", ""))] == [6]


def test_a_closed_book_holds_for_every_task_unless_one_in_place_says_otherwise():
    assert [each.spec.closed_book for each in grader.loads(EXAM).exercises] == [True, True]
    opened = grader.loads(EXAM.replace("bias: 3", "bias: 3\n      closed_book: false"))
    assert [each.spec.closed_book for each in opened.exercises] == [False, True]


def test_a_closed_book_and_a_statement_change_no_code():
    seeded = EXAM + "variants: {seed: s}\n"
    plain = seeded[seeded.index("tasks:") :]
    assert len({grader.variant(grader.loads(text), "a").code for text in (seeded, plain)}) == 1


def test_the_statement_stands_above_the_first_task():
    page = grader.sheet(grader.loads(EXAM), "html")
    assert page.index("<strong>90 minut</strong>") < page.index("Zadanie 1")


def test_the_schema_looks_into_a_task_in_place():
    schema = jsonschema.Draft7Validator(exercise_or_exam_schema())
    exam = yaml.safe_load(EXAM)
    assert schema.is_valid(exam)
    assert schema.is_valid(exam["tasks"][0]["spec"])
    assert not schema.is_valid(yaml.safe_load(EXAM.replace("bias", "bais")))
    assert not schema.is_valid(yaml.safe_load(EXAM.replace("closed_book", "closed")))

"""Small exams, and ways to answer them."""

import io

import openpyxl
import pytest

import grader
from tests.sheets import key

QUIZ = """\
tasks:
  - {question: Which is bounded?, options: [ReLU, the sigmoid, x, "-1"], correct: b, points: 2}
  - {question: Which are distances?, options: [L1, L2, sum, cosh, L3], correct: [a, b], points: 6}
"""
SHUFFLED = """\
shuffle: true
variants: {seed: s}
tasks:
  - {spec: bayes/screening, points: 8}
  - {question: Why?, answer: Because of the bias., points: 4}
  - {question: Which is odd?, options: [one, two, four], correct: a, points: 1}
  - points: 2
    pool:
      - {question: Which is even?, options: [one, two, three], correct: b}
      - {question: Which is prime?, options: [four, six, seven], correct: c}
"""
RIGHT = {"Which is odd?": "a", "Which is even?": "b", "Which is prime?": "c"}


def errors(text):
    with pytest.raises(grader.InputError) as refusal:
        grader.loads(text)
    return [(problem.line, problem.message) for problem in refusal.value.problems]


def right_answers(variant):
    """Of SHUFFLED, by what each task says on this sheet."""
    return {
        f"task{task.number}": key(task.exercise) if task.exercise else RIGHT[task.question["en"]]
        for task in variant.tasks
        if task.exercise or task.choice
    }


def filled_workbook(exam, answers, lang=None):
    """`answers` has the text for the box of each worksheet."""
    book = openpyxl.load_workbook(io.BytesIO(grader.sheet(exam, "xlsx", lang)))
    for name, text in answers.items():
        book[name].cell(book[name].max_row, 2, text)
    book.save(out := io.BytesIO())
    return out.getvalue()

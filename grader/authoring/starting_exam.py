"""A commented exam to start from, with one task of each kind."""

import json
import secrets

from grader import models
from grader.catalogue import catalogue
from grader.engine.prose import Text
from grader.models.spec import LATEST_DRAWING
from grader.specs.choices import letter_of

_WORDS = {
    "title": Text("Exam"),
    "statement": Text("You have 60 minutes. You may use a calculator."),
    "choice": Text("What can a single perceptron not learn?"),
    "open": Text("Why should k be odd when k nearest neighbours decide between two classes?"),
    "answer": Text("The vote can then never be a tie."),
}
_EXAM = """\
# Put in your own tasks and numbers. `grader new MODEL` shows the
# keys of any other model, to paste below `spec:`.
title: {title}
language: {language}
statement: {statement}
# The sheets have no formulas, only what makes each answer unique.
closed_book: true

# Each student's numbers and tasks follow from this seed. Keep it
# from them, and do not change it once the sheets are out.
variants: {{seed: "{seed}", drawing: {drawing}}}
# Each student gets the tasks in another order.
# shuffle: true

# Keys that several tasks share. They vary together, and their
# table is printed once.
data:
  neighbours:
    samples:
      - {{x: [1, 1], target: A}}
      - {{x: [2, 4], target: A}}
      - {{x: [6, 3], target: A}}
      - {{x: [3, 2], target: B}}
      - {{x: [7, 5], target: B}}
      - {{x: [9, 2], target: B}}
    classify: [[4, 1]]
    distance: manhattan

tasks:
  - points: 6
    spec:
      model: perceptron
      samples:
        - {{x: [1, 1], target: 1}}
        - {{x: [3, 2], target: -1}}
        - {{x: [3, 5], target: 1}}
        - {{x: [4, 1], target: -1}}
      weights: [2, 3]
      bias: 3
      epochs: 1
      epoch_error: none

  - {{points: 3, data: neighbours, spec: {{model: knn, k: 1}}}}
  - {{points: 3, data: neighbours, spec: {{model: knn, k: 3}}}}

  # Each student gets one task of a pool. A spec may also be a
  # file beside this one, or a bundled name.
  - points: 4
    pool:
      - spec: {{model: metrics, matrix: [[5, 1], [2, 8]], matrix_rows: actual}}
      - spec: bayes/screening

  # With a list, as in `correct: [a, c]`, a student may choose several.
  - points: 1
    question: {choice}
    options: [AND, OR, XOR, NAND]
    correct: {correct}

  # A person marks this one. Only the key and the solution have the answer.
  - points: 3
    question: {open}
    lines: 4
    answer: {answer}

# The least share of the points for each grade.
scale: {{"3": 50%, "4": 70%, "5": 90%}}
"""


def starting_exam(language: str = "en", schema_file: str | None = None) -> str:
    """Each call has a new seed. `schema_file` is the schema's path from the exam's folder."""
    wording = catalogue(language, models.model_named("knn")).wording
    words = {key: json.dumps(wording(text), ensure_ascii=False) for key, text in _WORDS.items()}
    head = f"# yaml-language-server: $schema={schema_file}\n" * bool(schema_file)
    own = {"language": language, "seed": secrets.token_hex(12), "correct": letter_of(2, language)}
    return head + _EXAM.format(drawing=LATEST_DRAWING, **own, **words)

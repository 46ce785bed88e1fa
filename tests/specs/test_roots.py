"""Givens such as √2."""

import math

import pytest

import grader
from grader.engine.numbers import Number, sqrt
from grader.engine.roots import spell_root
from grader.models.fields import read_number
from tests.rendering.test_pdf import text

SPEC = """model: custom
given: {a: √2, b: 2√3, c: -1/√2}
algorithm: |
  p = a*b
  q = b**2 + c
  r = a*c
"""


@pytest.mark.parametrize(
    ("typed", "value", "printed"),
    [
        ("√2", math.sqrt(2), "√2"),
        ("sqrt(2)", math.sqrt(2), "√2"),
        ("2√3", 2 * math.sqrt(3), "2√3"),
        ("−2 * sqrt(3)", -2 * math.sqrt(3), "-2√3"),
        ("1/√2", 1 / math.sqrt(2), "1/√2"),
        ("√3/2", math.sqrt(3) / 2, "√3/2"),
        ("1/(2√3)", 1 / (2 * math.sqrt(3)), "√3/6"),
        ("√0.5", math.sqrt(0.5), "1/√2"),
    ],
)
def test_a_root_is_read_and_printed(typed, value, printed):
    assert float(read_number(typed)) == pytest.approx(value, rel=1e-15)
    assert spell_root(read_number(typed)) == printed


def test_a_root_that_is_a_fraction_is_exact_and_other_numbers_are_no_roots():
    assert read_number("√4/3") == Number(2, 3)
    assert spell_root(sqrt(Number(2)) + 1) is None
    assert spell_root(read_number("1.41421356237309504880168872420969807857")) is None


@pytest.mark.parametrize("typed", ["√-2", "√", "1/2√3", "√2+1", "√2/0", "sqrt(x)", "√2√3"])
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match=r"write a root as|divides by zero"):
        read_number(typed)


def test_a_sheet_prints_the_root_and_not_its_digits():
    exercise = grader.loads(SPEC)
    assert "(2√3)² " in grader.render(grader.solve(exercise), "text")
    assert "<mn>2</mn><msqrt><mn>3</mn></msqrt>" in grader.sheet(exercise, "html")
    printed = text(grader.sheet(exercise, "pdf"))
    assert printed.count("√") == 3
    assert "1.414" not in printed


def test_a_student_may_round_the_roots_first_or_keep_them():
    exercise = grader.loads(SPEC)
    ids = [event.id for event in grader.solve(exercise).events]
    # 1.414·3.464, 3.464² − 0.707 and 1.414·(−0.707)
    for values in (["4.898", "11.292", "-1"], ["2√6", "11.293", "-1"]):
        assert grader.grade(exercise, dict(zip(ids, values, strict=True))).score == 1
    assert grader.grade(exercise, dict(zip(ids, ["4.8", "11.293", "-1"], strict=True))).score < 1


def test_a_root_may_be_rounded_before_it_is_multiplied():
    exercise = grader.loads("model: custom\ngiven: {a: √2, b: 8}\nalgorithm: p = a*b/3")
    (event,) = grader.solve(exercise).events
    assert event.value.startswith("3.7712361663")
    # 1.414·8 = 11.312
    exercise = grader.loads("model: custom\ngiven: {a: √2, b: 8}\nalgorithm: p = a*b")
    scores = [grader.grade(exercise, {event.id: p}).score for p in ("11.312", "11.314", "11.34")]
    assert scores == [1, 1, 0]


def test_variants_have_no_long_numbers():
    example = grader.loads(
        "model: perceptron\nsamples: [{x: [√2, 1], target: 1}, {x: [3, -2], target: -1}]\n"
        "weights: [2, 3]\nbias: 1\nvariants: {seed: s}"
    )
    for student in "abc":
        sheet = grader.sheet(grader.variant(example, student), "md")
        assert not [word for word in sheet.split() if sum(map(str.isdigit, word)) > 9]

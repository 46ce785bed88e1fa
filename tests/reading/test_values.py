import random

import pytest

import grader
from grader.engine.numbers import spell
from grader.reading.values.numbers import read_number
from tests.sheets import key, lecture, marked


def reading(text, decimal_comma=True):
    value = read_number(text, decimal_comma).value
    return None if value is None else spell(value, exact=False)


@pytest.mark.parametrize(
    ("texts", "value"),
    [
        (["0,5", "0.5", ".5", ",5", "1/2", "+0.5", "(0,5)", "5e-1", "0.500", "½", "50%"], "0.5"),
        (["-4", "−4", "–4", "－4", "- 4", "(−4)", "$-4$", "\u200e-4", "-4."], "-4"),
        (["-0", "-0,00"], "0"),
        (["1 000", "1\u00a0000"], "1000"),
        (["2+(-1)*3=-1", "w1 = 2 − 3 = −1", "w₁ = w₁ + d·x₁ = 2 + (−1)·3 = −1"], "-1"),
        (
            [
                "w1 = 0.5(1-0)5 - 3,5 = -1",
                "2 x (-1) + 1 = -1",
                r"$\frac{-2}{2}$",
                "1+" * 150 + "0=-1",
            ],
            "-1",
        ),
        (["√13", "sqrt(13)", r"\sqrt{13}"], "3.6055512754639892931"),
        (["ln 2"], "0.69314718055994530942"),
        (["1,2·10^-3", "1.2×10⁻³", "1.2E-03", "1,2x10^-3", r"1.2 \times 10^{-3}"], "0.0012"),
        (["2+(-1)*3", "2*3", "=1+1", "1 1/2", "1½", "1 2", "2²", "1,2,3", "1.2.2024"], None),
        (["8 → y = 1", "s=8; y=1", "s=8, y=1", "s = 8 y = 1", "8>=0", "9e999"], None),
        (["nan", "inf", "1_0", "abc", "1e999999", "9^9^9", "1/0", "(" * 150, "1" * 201], None),
    ],
)
def test_a_value_is_read_alike_in_every_language(texts, value):
    for decimal_comma in (True, False):
        assert {text: reading(text, decimal_comma) for text in texts} == dict.fromkeys(texts, value)


def test_a_comma_before_three_digits_is_ambiguous_only_in_english():
    assert (reading("16,000"), reading("16,000", False), reading("0,125", False)) == (
        "16",
        None,
        "0.125",
    )


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("3.stop", ["yes", "TAK", "да", "Y", "true", "stop", "Koniec", "стоп", True]),
        ("1.stop", ["No", "nie", "нет", "kolejna epoka!", False]),
    ],
)
def test_a_stop_decision_in_any_language(id, words):
    exercise = lecture()
    for word in words:
        assert grader.grade(exercise, key(exercise) | {id: word}).score == 1, word


def test_a_class_name_typed_in_cyrillic():
    exercise = lecture(classify=[[1, 3]], classes=["A", "B"])
    assert grader.grade(exercise, key(exercise) | {"classify.1.class": "А"}).score == 1


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("x2 = x1 − 0,5", "correct"),
        ("−4x1+4x2+2=0", "correct"),
        ("2x₁ − 2x₂ = 1", "correct"),
        ("[1.333; -1.333; -0.667]", "correct"),
        ([-8, 8, 4], "correct"),
        ("x2 = x1 + 0.5", "wrong"),
        ("[0, 0, 0]", "wrong"),
        ("[0.0001, 0, 0]", "wrong"),
        ("[1, 2]", "unreadable"),
        ("x1*x2 = 1", "unreadable"),
    ],
)
def test_a_boundary_is_right_up_to_a_factor(text, verdict):
    result = grader.grade(lecture(ask=["final.boundary"]), {"final.boundary": text})
    assert marked(result, verdict) == ["final.boundary"]


def test_random_text_is_read_or_unreadable_but_never_crashes():
    rng = random.Random(5)
    pieces = [*"0123456789+-*/^().,= %e", "√", "ln", "x1", "10^", "½", "²", "exp", "99"]
    answers = [
        read_number("".join(rng.choices(pieces, k=rng.randint(1, 9))), True) for _ in range(4000)
    ]
    assert all((answer.value is None) == (answer.problem is not None) for answer in answers)
    assert sum(answer.value is not None for answer in answers) > 300


def test_values_as_the_product_prints_them():
    keys = {"classes": ["+", "-"], "classify": [[1, 0.5], [5, 0]], "at_zero": "zero"}
    exercise = lecture(symbols={"x": "u"}, ask=["class", "boundary"], **keys)
    sheet = {"classify.1.class": "żadna", "classify.2.class": "-", "final.boundary": "u₂ = u₁ − ½"}
    assert grader.grade(exercise, sheet).score == 1


def test_the_students_language_settles_a_comma():
    exercise = lecture(learning_rate=0.125)
    assert "1.2.w1" in marked(grader.grade(exercise, {"1.2.w1": "1,625"}, "pl"), "correct")
    assert "1.2.w1" in marked(grader.grade(exercise, {"1.2.w1": "1,625"}), "unreadable")


def test_halves_are_printed_away_from_zero_and_zero_has_no_sign():
    spec = lecture(
        samples=[{"x": [1], "target": 1}], weights=["419.5675"], bias=None, classify=[["-1e-9"]]
    )
    solution = grader.render(grader.solve(spec), "text")
    assert ("≈ 419.568" in solution, "≈ 0.000" in solution, "−0.000\n" in solution) == (
        True,
        True,
        False,
    )

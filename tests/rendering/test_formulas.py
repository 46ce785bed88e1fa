"""Formulas and quoted givens in an author's text."""

import base64
import io
import json
import re
import time

import openpyxl
import pytest
import uharfbuzz as harfbuzz

import grader
from grader.jobs.exporting import export
from grader.rendering import texts
from grader.rendering.writer import Writer
from grader.specs.texts.checks import warnings_of
from tests.filling import fill_workbook
from tests.rendering.quiz_readers import clozes
from tests.rendering.test_pdf import text as pdf_text

SPEC = """model: perceptron
samples: [{x: [1, 1], target: 1}, {x: [3, 2], target: -1}]
weights: [2, -3]
bias: 3
learning_rate: 0.5
"""
LECTURERS = [
    (r"H = -\sum_{i=1}^n p_i \log_2 p_i", "H = −∑ᵢ₌₁ⁿ pᵢ log₂ pᵢ"),
    (r"\frac{1}{1 + e^{-s}}", "1/(1 + e^(−s))"),
    (r"\frac12 x^2", "(1/2)x²"),
    (r"\left(\frac{a}{b}\right)^2", "(a/b)²"),
    (r"\sqrt{x_1^2 + 1} \le \sqrt[3]{2}", "√(x₁² + 1) ≤ ³√2"),
    (r"\hat y = \operatorname{sgn}(\mathbf{w}^\top \mathbf{x})", "y\u0302 = sgn(wᵀx)"),
    (r"\|\vec w\| = |\bar x| + f'(\alpha)", "‖w\u20d7‖ = |x\u0304| + f′(α)"),
    (r"\begin{bmatrix} 1 & -2 \\ 0{,}5 & 4 \\ \end{bmatrix}", "[1, −2; 0,5, 4]"),
    (r"\begin{cases} 1 & \text{jeśli $s > 0$} \\ 0 & \text{иначе} \end{cases}",
     "{1, jeśli s > 0; 0, иначе}"),
    (r"\begin{align} a &= b \\[2pt] &= c \end{align}", "a = b = c"),
    (r"a = 1 \\ b = 2", "a = 1 b = 2"),
    (r"P = 50% + 1", "P = 50% + 1"),
    (r"\arg\max_k g_k, \ldots, {}^2x", "arg maxₖ gₖ, …, ²x"),
    (r"\frac{\partial E}{\partial w_{ij}}", "∂E/∂wᵢⱼ"),
]  # fmt: skip


def with_text(words, key="statement", more=""):
    return grader.loads(f"{SPEC}{more}{key}: {json.dumps(words)}\n")


def written(words, format="text", lang="en", **keys):
    exercise = with_text(words, **keys)
    return str(texts.written(exercise.spec.statement, Writer(exercise, format, lang)))


def error(words, key="instruction", more=""):
    with pytest.raises(grader.InputError) as caught:
        with_text(words, key, more)
    return str(caught.value)


@pytest.mark.parametrize(("latex", "expected"), LECTURERS)
def test_a_formula_reads_right_as_plain_text(latex, expected):
    assert " ".join(written(f"$${latex}$$").split()) == expected


def test_each_formula_is_set_in_a_pdf():
    exercise = with_text(" ".join(f"$${latex}$$" for latex, _ in LECTURERS), "instruction")
    printed = pdf_text(grader.sheet(exercise, "pdf"))
    assert all(each in printed for each in ("∑", "√", "sgn", "иначе", "50%", "𝜕𝐸"))
    assert not re.search(r"[$\\]", printed)


def test_a_page_has_mathml_and_markdown_keeps_the_latex():
    assert written(r"So $\frac{a}{2}$.", "html") == (
        "<p>So <math><mfrac><mi>a</mi><mn>2</mn></mfrac></math>.</p>\n"
    )
    assert written(r"So $\frac{a}{\given{bias}}$.", "md") == r"So $\frac{a}{{3}}$."


@pytest.mark.parametrize(
    "words",
    [
        "It costs $5 and $10.",
        "From 5$ to 10$, or 5 $ to 10 $.",
        "US$5 or US$ 6",
        "$5/$10",
        "Cell $A$1",
        "It is $5.\n\nOr 6$.",
        "$$$ or $$",
    ],
)
def test_money_stays_text(words):
    assert written(words) == words
    assert not warnings_of(with_text(words))


@pytest.mark.parametrize(
    "words", [r"\$x\$", "`$x$`", "```\n$x$\n\n```", "a\n\n    $x$", "[a](http://a.org/$x$)"]
)
def test_dollars_in_code_and_addresses_stay(words):
    assert "$x$" in written(words, "html")


def test_a_formula_may_follow_a_price_and_have_spaces():
    assert written("Pay $5, if $x$ is $ 2^3 $.") == "Pay $5, if x is 2³."


def test_markdowns_signs_in_a_formula_are_not_markdown():
    page = written("| a | b |\n|-|-|\n| $|x|$ | $a*b*c$ |\n\nSo\n$$\na\n+ b\n$$", "html")
    assert (page.count("<td>"), page.count("<math"), "<em>" in page, "<li>" in page) == (
        (2, 3, False, False)
    )


@pytest.mark.parametrize("format", ["html", "md", "pdf"])
def test_no_formula_is_markup(format):
    words = (
        r'$\text{<script>a</script>") \#read("page.typ") \$}$ $a<img/onerror=b>"$ '
        + "\ue0000\ue001"
    )
    sheet = grader.sheet(with_text(words, "instruction"), format)
    if format == "pdf":
        assert re.search(r"<script>a</script>.\) #read\(.page.typ.\) \$", pdf_text(sheet))
    else:
        assert not re.search("<script|<img", sheet)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (r"$\input{a}$", r"$\input{a}$: the command \input is not known"),
        (r"$\href{a}{b}$", r"the command \href is not known"),
        (r"$\frac{1}{2$", "a closing } is missing"),
        ("$x^$", "lacks its argument"),
        (r"$\def\a{\a\a}\a$", "cannot define a command"),
        (r"$\cancel{x}$", "cannot be set in every format"),
        ("$" + "{" * 21 + "x" + "}" * 21 + "$", "nested more than 20 levels"),
        ("$" + r"\hat\dot" * 200 + " x$", "nested more than 20 levels"),
        ("$" + "x" * 2001 + "$", "more than 2,000 characters"),
        ("$x$ " * 501, "may have 500 formulas"),
        ("$\frac12$", "put the text in single quotes"),
        (r"Find \( \alpha \).", "put the formula between two $ signs"),
    ],
    ids=lambda each: repr(each[:20]),
)
def test_a_formula_that_cannot_be_set_is_an_error(words, expected):
    assert expected in error(words)


def test_brackets_that_are_left_open_take_no_time():
    start = time.process_time()
    with_text("$" + "(" * 29 + "$")
    assert time.process_time() - start < 2


def test_a_statement_still_opens_and_is_warned_of_at_its_line():
    exercise = grader.loads(SPEC + "statement: |\n  First $x$.\n  Then $\\alpa$.\n")
    (warning,) = warnings_of(exercise)
    assert warning.line == 8
    assert warning.message.startswith(r"statement: $\alpa$: the command \alpa is not known")
    assert r"Then $\alpa$." in grader.sheet(exercise, "html")


@pytest.mark.parametrize(
    ("words", "lang", "expected"),
    [
        (r"\given{learning_rate} and \given{weights}", "en", "0.5 and (2, −3)"),
        (r"\given{learning_rate} and \given{weights}", "pl", "0,5 and (2; −3)"),
        (r"$\eta = \given{learning_rate}, w = \given{weights}$", "ru", "η = 0,5, w = (2; −3)"),
        (r"\given{samples.2.x} \given{samples.2}", "en", "(3, 2) ((3, 2), −1)"),
        (r"$w = \given{weights.2}$", "en", "w = −3"),
        (r"$\given{weights.2}^2 - \given{weights.2}$", "en", "(−3)² − (−3)"),
        (r"$x\given{weights.2} + 2\given{bias} + \log_2\given{bias}$", "en",
         "x(−3) + 2·3 + log₂ 3"),
    ],
)  # fmt: skip
def test_a_given_is_quoted(words, lang, expected):
    assert written(words, lang=lang) == expected


def test_a_quote_follows_the_variant():
    example = with_text(r"Start at $b = \given{bias}$!", more="variants: {seed: s}\n")
    biases = set()
    for student in "abcdef":
        own = grader.variant(example, student)
        biases.add(bias := str(own.spec.bias).replace("-", "−"))
        assert f"Start at b = {bias}!" in grader.sheet(own, "csv")
    assert len(biases) > 1


def test_the_givens_of_an_own_algorithm_are_quoted_by_name():
    exercise = grader.loads(
        "model: custom\ngiven: {A: [[1, 2], [3, 4]], c: 2}\nalgorithm: y = c*A[0][1]\n"
        r"statement: $\given{A}$ and \given{c}"
    )
    assert "[1, 2; 3, 4] and 2" in grader.sheet(exercise, "csv")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("learning_rat", "did you mean 'learning_rate'?"),
        ("samples.3", "'samples' has no such item; write 1 to 2"),
        ("samples.1.targt", "did you mean 'target'?"),
        ("variants.seed", "there is no given 'variants'"),
        ("variants", "there is no given 'variants'"),
        ("seed", "there is no given 'seed'"),
        ("weights.__class__", "has no such item"),
    ],
)
def test_an_unknown_given_is_an_error_even_in_a_statement(name, expected):
    found = error(rf"$\given{{{name}}}$", "statement", "variants: {seed: hush}\n")
    assert expected in found
    assert "hush" not in found


def test_the_formulas_in_a_workbook_are_not_taken_for_answers(tmp_path):
    exercise = with_text("$$s = 99$$\n$w_1 = 77$\n\n$$\\begin{matrix}1&1&5\\\\1&2&6\\end{matrix}$$")
    (path := tmp_path / "a.xlsx").write_bytes(book := grader.sheet(exercise, "xlsx"))
    cells = [row[0] for row in openpyxl.load_workbook(io.BytesIO(book)).active.values]
    assert "w₁ = 77" in cells
    fill_workbook(exercise, path, {e.id: e.value for e in grader.solve(exercise).events})
    result = grader.grade(exercise, path)
    assert (result.status, result.score) == ("graded", 1)


def test_a_quiz_has_mathml_that_needs_no_style_sheet_and_adds_no_gap():
    latex = r"$$\begin{cases} 1 & \text{\{1:SA:=x\}} \end{cases}$$"
    quiz = export(with_text(latex), "moodle", 1, "en").file
    assert '<mtd style="text-align:left;' in str(quiz)
    assert "{1:SA" not in str(quiz)
    assert len(clozes(quiz)) == 1


def test_a_page_carries_the_font_for_its_own_characters():
    page = grader.sheet(with_text(r"$\sum \xi \in \mathbb{R}$"), "html")
    (font,) = map(base64.b64decode, re.findall(r"font/ttf;base64,([^)]+)", page))
    face = harfbuzz.Face(harfbuzz.Blob(font))
    assert set(map(ord, "∑𝜉∈ℝ𝑤7")) <= set(face.unicodes)
    assert ord("∫") not in face.unicodes
    assert "MATH" in face.table_tags
    assert len(font) < 40_000

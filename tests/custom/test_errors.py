"""A faulty algorithm is refused with its line in the spec, the cause and the remedy."""

import pytest

import grader
from tests.custom.specs import LINES_ABOVE, problem, spec_text

# Each fault is the algorithm, its faulty line, and words from the cause and from the remedy.
WRONG_SHAPES = [
    ("z = x + w", 1, "a vector of 3 and a vector of 2", "the same length"),
    ("z = A @ x", 1, "a 2×2 matrix times a vector of 3", "add .T"),
    ("z = x[3]", 1, "the index 3 is too far", "the last is 2"),
    ("z = x[0, 1]", 1, "too many indexes for a vector of 3", "remove one"),
    ("z = x[0.5]", 1, "must be a whole number", "use floor"),
    ("z = det(x)", 1, "a vector of 3", "use a square matrix"),
    ("z = sum(A, axis=2)", 1, "has no axis 2", "the last is 1"),
    ("p, q = x", 1, "2 names are given 3 values", "one name for each value"),
    ("w[0] = x", 1, "does not fit where one number belongs", "the same shape"),
    ("for u, v in zip(x, w):\n    z = u * v", 1, "'x' has 3, 'w' has 2", "the same length"),
    ("if x > 1:\n    z = b * 2", 1, "'x > 1' is a vector of 3", "pick one entry"),
]
UNKNOWN_NAMES = [
    ("z = bb * 2", 1, "the name 'bb' is unknown", "did you mean 'b'?"),
    ("z = momentum * 2", 1, "the name 'momentum' is unknown", "add it under given"),
    ("z = y * 2\ny = b + 1", 1, "'y' is used before it has a value", "assign it above"),
    ("if b > 5:\n    u = b * 2\nz = u + 1", 3, "'u' has no value here", "give it a first value"),
    ("z = sqr(b)", 1, "there is no function 'sqr'", "did you mean 'sqrt'?"),
    ("z = b(x)", 1, "there is no function 'b'", "write b * (…) to multiply"),
]
UNDEFINED_VALUES = [
    ("z = 1 / (b - 2)", 1, "divides by zero", "change the givens"),
    (
        "for v in x:\n    z = b / (v - 2)",
        2,
        "2.z cannot be worked out",
        "guard the line with an if",
    ),
    ("z = log(b - 2)", 1, "the logarithm of a number that is not above zero", "change the givens"),
    ("z = sqrt(-b)", 1, "the square root of a negative number", "change the givens"),
    ("z = mean(x[x > 5])", 1, "no value is selected", "change the givens"),
]
ENDLESS_LOOPS = [
    ("while b > 0:\n    b = b + 1", 1, "does not end within 50 turns", "max_rounds"),
    ("while True:\n    b = b + 1", 1, "does not end", "change a value that its condition tests"),
    ("_i = 0\nwhile _i >= 0:\n    _i += 1", 2, "does not end", "its condition"),
]
OTHER_NOTATIONS = [
    ("z = 2b", 1, "not valid Python", "write * to multiply"),
    ("z = b ^ 2", 1, "^ is not allowed", "write ** for a power"),
    ("for v in x\n    z = v", 1, "not valid Python", "end this line with a colon"),
    ("z = b\n  y = b", 2, "unexpected indent", "indent the lines"),
]
CLASHING_IDS = [("w1 = w[0] * 2\nw = w * 3", 2, "would both have the id w1", "rename one")]

# Each attempt is the text, and the words by which the refusal names it.
ESCAPES = [
    ("import os", "import"),
    ("from os import path", "import"),
    ("z = __import__('os')", "'__import__'"),
    ("z = eval('1')", "'eval'"),
    ("z = exec(b)", "'exec'"),
    ("z = getattr(b, x)", "'getattr'"),
    ("z = __builtins__", "'__builtins__'"),
    ("z = (lambda: 1)()", "lambda"),
    ("z = x[0](b)", "only a function can be called"),
    ("z = exp(x, out=b)", "'out'"),
    ("z = f'{b}'", "text"),
    ("z = b.__class__", "'.__class__'"),
    ("z = x.T.__class__", "'.__class__'"),
    ("z = [v.__class__ for v in x]", "'.__class__'"),
    ("b.real = 1", "'.real'"),
    ("def unused(v): return v.__dict__", "'.__dict__'"),
    ("if b > 5: z = eval(b)", "'eval'"),
    ("with b as z: y = b", "with"),
    ("class C: z = b", "class"),
    ("global b", "global"),
]


@pytest.mark.parametrize(
    ("algorithm", "line", "cause", "remedy"),
    [
        *WRONG_SHAPES,
        *UNKNOWN_NAMES,
        *UNDEFINED_VALUES,
        *ENDLESS_LOOPS,
        *OTHER_NOTATIONS,
        *CLASHING_IDS,
    ],
)
def test_an_error_gives_the_line_the_cause_and_the_remedy(algorithm, line, cause, remedy):
    found = problem(f"# A comment and an empty line count too.\n\nfirst = b * 2\n{algorithm}")
    line += 3
    assert found.line == LINES_ABOVE + line
    assert found.message.startswith(f"algorithm, line {line}: ")
    before, _, after = found.message.partition("; ")
    assert cause in before
    assert remedy in after


def test_an_error_in_a_file_names_the_file_and_its_line(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("# One line above.\n" + spec_text("y = b * 2\nz = x + w"), encoding="utf-8")
    with pytest.raises(grader.InputError, match=rf"mine\.yaml:{1 + LINES_ABOVE + 2}: "):
        grader.load(path)


@pytest.mark.parametrize(
    ("instead", "cause", "remedy"),
    [
        ("q = b", "does not assign 'q'", "use one of: z"),
        ("z = bb", "the name 'bb' is unknown", "did you mean 'b'?"),
        ("z = b / 0", "divides by zero", "check the divisor"),
    ],
)
def test_an_error_in_a_wrong_rule_names_that_rule(instead, cause, remedy):
    found = problem("z = b * 2", wrong={"mine": {"says": "it is wrong", "instead": instead}})
    assert found.line == LINES_ABOVE + 2
    assert found.message.startswith("wrong, mine, instead")
    before, _, after = found.message.partition("; ")
    assert cause in before
    assert remedy in after


@pytest.mark.parametrize(("attempt", "words"), ESCAPES)
def test_text_that_imports_calls_or_reaches_an_attribute_is_refused(attempt, words):
    found = problem(f"y = b * 2\n{attempt}")
    assert found.line == LINES_ABOVE + 2
    assert words in found.message.partition("; ")[0]


@pytest.mark.parametrize(("attempt", "_words"), ESCAPES)
def test_such_text_is_refused_in_a_wrong_rule_too(attempt, _words):
    found = problem("z = b * 2", wrong={"mine": {"says": "it is wrong", "instead": attempt}})
    assert found.message.startswith("wrong, mine, instead")


@pytest.mark.parametrize(
    "algorithm",
    [
        "z = open({path!r}, 'w')",
        "z = b * 2\nopen({path!r}, 'w')",
        "def f(v=open({path!r}, 'w')): return v\nz = f(b)",
        "@open({path!r}, 'w')\ndef f(v): return v\nz = f(b)",
    ],
)
def test_refused_text_has_not_been_run(algorithm, tmp_path):
    path = tmp_path / "made"
    problem(algorithm.format(path=str(path)))
    assert not path.exists()

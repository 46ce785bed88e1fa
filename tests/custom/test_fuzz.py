"""Whatever a spec says, it is refused with InputError, or it makes an exercise that works.

To run more cases: python -m tests.custom.test_fuzz FIRST_SEED LAST_SEED
"""

import re
import sys
from collections import Counter
from random import Random

import pytest

import grader
from grader.models.custom.signatures import INSTEAD, SIGNATURES
from tests.custom.random_programs import MOST_TURNS, random_program
from tests.custom.specs import GIVEN, spec_text
from tests.sheets import key

NAMES = [*GIVEN, "y", "k", "_h", "_", "__", "y1", "y_v2", "pi", "i", "round", "_if1", "η", "ŷ_hat"]
NUMBERS = ["0", "1", "2", "-1", "0.5", "True", "False", "1e29", "1e-29", "10**9", "[]", "()"]
SIGNS = ["+", "-", "*", "/", "**", "@", "<", ">=", "==", "!=", "and", "or"]
TOKENS = [
    *NAMES, *NUMBERS, *SIGNS, *SIGNATURES, *list(INSTEAD)[:5], *"()[]{},:.;=#'\"\\%&|^~!",
    *("for", "in", "while", "if", "elif", "else", "break", "def", "return", "not", "lambda"),
    *("None", "...", ".T", "+=", ":=", "axis=", "ddof=", "async", "await", "yield", "f'{b}'"),
    *("1e999", "0x1F", "1_0", "1j", "9" * 5000, "\n", "\n    ", "\n        ", "\t"),
]  # fmt: skip
ODD_CHARACTERS = "−×·≤←²½µμℌªﬁ𝐱٣१я中\u0301\u200b\u200f\u2028\x85\xa0\x0b\x0c\x1c\x00\ufeff😀"
ODD_VALUES = [
    None, True, "", "x", "1/0", "1/3", "nan", "1e400", "9" * 400, 0, -1, 1e30, [], [[]], [1],
    [[1]], [1, [2]], [[1, 2], [3]], [[[[[1]]]]], ["a", "b"], ["a", "A"], ["1", "2", "3"],
    ["yes", "no", "a b"], {}, {"a": 1}, {"says": "x"},
]  # fmt: skip


def mutated(text, random):
    """With a few tokens or lines changed, dropped or repeated."""
    for _ in range(random.choice((1, 1, 2, 3))):
        is_by_line = random.random() < 0.25
        pieces = text.splitlines(True) if is_by_line else re.findall(r"\w+|\s+|.", text)
        if not pieces:
            break
        at = random.randrange(len(pieces))
        words = [each for each in pieces if each.isidentifier()] or NAMES
        alike = words if pieces[at].isidentifier() else NUMBERS if pieces[at].isdigit() else TOKENS
        other = random.choice(pieces if is_by_line else alike)
        pieces[at] = random.choice(("", other, other, other, other + pieces[at]))
        text = "".join(pieces)
    return text


def careless_formula(random, depth):
    """Valid Python, written with no regard for shapes."""
    if depth <= 0:
        return random.choice(random.choice((list(GIVEN), list(GIVEN), NAMES[:7], NUMBERS)))
    a, b, c = (careless_formula(random, depth - random.choice((1, 2, 2))) for _ in range(3))
    function, sign = random.choice(list(SIGNATURES)), random.choice(SIGNS)
    return random.choice((
        *[f"({a} {sign} {b})", f"{function}({a})"] * 4, f"{function}({a}, {b})",
        f"{function}({a}, axis={b})", f"where({a}, {b}, {c})", f"({a} if {b} else {c})",
        f"[{a}, {b}]", f"({a})[{b}]", f"({a})[{b}, {c}]", f"({a})[{b}:{c}]", f"({a})[:, None]",
        f"({a})[::{b}]", f"({a}).T", f"(not {a})", f"(-{a})", f"[{a} for y in {b}]",
        f"[{a} for y, k in {b} if {c}]", f"{function}({a} for k in {b} for y in {c})",
    ))  # fmt: skip


def careless_lines(random, indent=""):
    for _ in range(random.choice((1, 1, 2, 3))):
        name, formula = random.choice(NAMES[:7] * 3 + NAMES), careless_formula(random, 2)
        index = careless_formula(random, random.choice((0, 1)))
        if len(indent) < 8 and random.random() < 0.3:
            headers = (f"if {index}", f"while {index}", f"for {name} in {index}")
            yield f"{indent}{random.choice((*headers, f'for y, k in {formula}'))}:"
            yield from careless_lines(random, indent + "    ")
            yield from [f"{indent}    break"] * (random.random() < 0.2)
        else:
            left = random.choice((name, name, name, f"{name}[{index}]", f"{name}, k"))
            yield f"{indent}{left} {random.choice(('=', '=', '=', '+='))} {formula}"


def mutated_program(random):
    text, given = random_program(random.randrange(10**6))
    return spec_text(mutated(text, random), given, max_rounds=MOST_TURNS)


def careless_program(random):
    return spec_text("\n".join(careless_lines(random)), max_rounds=MOST_TURNS)


def token_soup(random):
    tokens = random.choices(TOKENS, k=random.randint(1, 12))
    return spec_text(random.choice(("", "y = ")) + random.choice(("", " ")).join(tokens))


def odd_characters(random):
    characters = list("y = b * x  # a caption\nif y[0] > 1:\n    z_hat = sum(y)")
    for _ in range(random.randint(1, 2)):
        characters.insert(random.randrange(len(characters)), random.choice(ODD_CHARACTERS))
    return spec_text("".join(characters))


def deep_nesting(random):
    before, after = random.choice((
        ("(", ")"), ("[", "]"), ("-", ""), ("not ", ""), ("abs(", ")"), ("", " + b"), ("b ** ", ""),
        ("", ".T"), ("", "[0]"), ("b if b else ", ""), ("", " < b"), ("[", " for b in x]"),
        ("lambda: ", ""), ("", "()"), ("k = ", ""), ("x[", "]"), ("softmax(", ")"),
    ))  # fmt: skip
    depth = random.choice((3, 20, 45, 60, 190, 600, 2400))
    nested = f"{before * depth}x{after * depth}"
    places = ("y = {}", "y = b + 1\n{} = x", "for {} in x:\n    y = b", "y = b + 1\nif 0: z = {}")
    return spec_text(random.choice(places).format(nested))


def odd_keys(random):
    name, value = random.choice([*NAMES, "", "if", "1a", "a b", "sum"]), random.choice(ODD_VALUES)
    says = random.choice(("{0} <b> $x$ \\", "it is wrong", value))
    instead = f"{random.choice('ykx')} = {careless_formula(random, 2)}"
    keys = random.choice((
        {"given": value}, {"given": GIVEN | {name: value}}, {"wrong": value}, {"labels": value},
        {"labels": {random.choice(("k", name)): value}}, {"wrong": {name: value}},
        {"wrong": {"rule": {"says": says, "instead": value}}}, {"ties": value},
        *[{"wrong": {"rule": {"says": says, "instead": instead}}}] * 4, {"max_rounds": value},
        {"ask": [name]}, {"symbols": {name: value}}, {"settings": {name: value}},
        {"variants": {"seed": "a long secret", "ranges": {name: value}}},
    ))  # fmt: skip
    return spec_text("for i in range(2):\n    y = b * x\n    k = argmax(y)\n    x[k] -= 1", **keys)


FUZZERS = (mutated_program, careless_program, token_soup, odd_characters, deep_nesting, odd_keys)


def outcome_of(text):
    try:
        exercise = grader.loads(text)
    except grader.InputError as error:
        assert all(1 <= each.line <= len(text.splitlines()) for each in error.problems)
        assert all(len(each.message.splitlines()) == 1 for each in error.problems)
        return "refused"
    assert grader.render(grader.solve(exercise), "html")
    assert grader.sheet(exercise, "md")
    for event in exercise.key.events:
        assert exercise.form.cell_at(event.line.place, event.line.cell.name), event.id
    right = key(exercise)
    assert grader.grade(exercise, right).score == 1
    partly_wrong = right | dict.fromkeys(list(right)[::2], "7")
    assert grader.render(grader.grade(exercise, partly_wrong), "text")
    return "accepted"


@pytest.mark.parametrize("fuzzer", FUZZERS)
def test_only_input_errors_are_raised(fuzzer):
    outcomes = Counter()
    for seed in range(200):
        print(f"seed {seed}")
        outcomes[outcome_of(fuzzer(Random(seed)))] += 1
    assert outcomes["refused"] > 20


if __name__ == "__main__":
    for each in FUZZERS:
        seeds = range(*map(int, sys.argv[1:]))
        print(each.__name__, Counter(outcome_of(each(Random(seed))) for seed in seeds))

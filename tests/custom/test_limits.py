"""Each limit on the manual's page admits what lies within it, and refuses what lies beyond."""

import re

import pytest

from grader.models.custom import limits
from grader.models.custom.spec import MAX_WRONG_RULES
from tests.custom.specs import LINES_ABOVE, custom, problem
from tests.sheets import ROOT, key

DOCUMENTED = {
    "Characters in an algorithm": {limits.MAX_CHARACTERS},
    "Loops within each other, and axes of an array": {limits.MAX_LOOP_DEPTH, limits.MAX_DIMENSIONS},
    "Entries of one array": {limits.MAX_ENTRIES},
    "Rows for `det` and `inv`": {limits.LARGEST_INVERTED},
    "Numbers and operations behind one value": {limits.MAX_OPERATIONS},
    "Steps of one run, about one for each operation": {limits.MAX_STEPS},
    "Wrong rules": {MAX_WRONG_RULES},
}


def of_length(characters):
    """The spec adds the last character, which ends the line."""
    return "z = b * 2  #".ljust(characters - 1, "-")


def nested_loops(depth):
    loops = [" " * level + f"for i{level} in range(1):" for level in range(depth)]
    return "\n".join([*loops, " " * depth + "b = b * 2"])


def with_axes(axes):
    return f"z = ones({(1,) * axes}) * b"


def with_entries(entries):
    return f"z = ones({entries})[0] * b"


def determinant(rows):
    return f"z = det(eye({rows}) * b)"


def inverse(rows):
    return f"z = inv(eye({rows}) * b)"


def wrong_rules(count):
    return {f"r{n}": {"says": f"{n} was added", "instead": f"z = b + {n}"} for n in range(count)}


@pytest.mark.parametrize(("what", "enforced"), DOCUMENTED.items())
def test_the_manual_gives_the_limit_that_is_enforced(what, enforced):
    page = (ROOT / "docs" / "models" / "custom.md").read_text(encoding="utf-8")
    (stated,) = re.findall(rf"(?m)^\| {re.escape(what)} \| ([\d,]+) \|$", page)
    assert {int(stated.replace(",", ""))} == enforced


@pytest.mark.parametrize(
    ("algorithm_of", "limit", "unit"),
    [
        (of_length, limits.MAX_CHARACTERS, "characters"),
        (nested_loops, limits.MAX_LOOP_DEPTH, "loops"),
        (with_axes, limits.MAX_DIMENSIONS, "axes"),
        (with_entries, limits.MAX_ENTRIES, "entries"),
        (determinant, limits.LARGEST_INVERTED, "rows"),
        (inverse, limits.LARGEST_INVERTED, "rows"),
    ],
)
def test_a_size_is_admitted_up_to_its_limit(algorithm_of, limit, unit):
    assert key(custom(algorithm_of(limit)))
    assert f"{limit:,} {unit}" in problem(algorithm_of(limit + 1)).message


def test_a_given_has_no_more_axes_than_an_array():
    assert key(custom("z = T * 2", {"T": [[[[3]]]]})) == {"z1_1_1_1": "6"}
    assert f"at most {limits.MAX_DIMENSIONS} deep" in problem("z = T", {"T": [[[[[3]]]]]}).message


def test_the_operations_behind_one_value_are_limited():
    most = limits.MAX_OPERATIONS
    assert key(custom(f"z = sum(b + i for i in range({most // 10}))"))
    found = problem(f"z = sum(b + i for i in range({most}))")
    assert f"{most:,} numbers and operations" in found.message


def test_the_wrong_rules_are_limited():
    own = custom("z = b * 3", wrong=wrong_rules(MAX_WRONG_RULES))
    assert len(own.wrong_rules) == MAX_WRONG_RULES
    found = problem("z = b * 3", wrong=wrong_rules(MAX_WRONG_RULES + 1))
    assert f"{MAX_WRONG_RULES} wrong rules" in found.message


@pytest.mark.parametrize(
    "algorithm",
    [
        "for i in range(1000):\n    for j in range(1000):\n        _t = i + j\nz = b * 2",
        "z = sum(b for i in range(10000) for j in range(10000))",
        "while b < 9:\n while b < 8:\n  while b < 7:\n   while b < 6:\n    b = b + 1",
    ],
    ids=["loops that record nothing", "a comprehension", "the form of nested whiles"],
)
def test_the_steps_of_a_run_are_limited(algorithm):
    assert f"{limits.MAX_STEPS:,} steps" in problem(algorithm).message


def test_the_steps_of_a_wrong_rule_are_limited_too():
    instead = "z = sum(b for i in range(10000) for j in range(10000))"
    found = problem("z = b * 2", wrong={"heavy": {"says": "it is wrong", "instead": instead}})
    assert found.message.startswith("wrong, heavy, instead")
    assert f"{limits.MAX_STEPS:,} steps" in found.message


def test_max_rounds_is_how_often_a_while_may_turn():
    seven_turns = "while b < 9:\n    b = b + 1"
    assert key(custom(seven_turns, max_rounds=7))["7.b"] == "9"
    assert "does not end within 6 turns" in problem(seven_turns, max_rounds=6).message


@pytest.mark.parametrize("line", ["z = sum(x[:n])", "for i in range(n): z = b * i"])
def test_no_length_depends_on_a_value_that_the_student_calculates(line):
    found = problem(f"n = b + 1\n{line}")
    assert found.line == LINES_ABOVE + 2
    assert "depends on a value that the student calculates; use while" in found.message


@pytest.mark.parametrize(
    ("algorithm", "cause"),
    [
        ("z = zeros(10 ** 8) + b", "entries"),
        ("z = [b] * 10 ** 8", "entries"),
        ("for i in range(10 ** 8): b = b + 1", "entries"),
        ("z = outer(ones(10000), ones(10000)) * b", "entries"),
        ("z = b ** 10 ** 10", "too large"),
        ("z = b * 9 ** 9 ** 9", "too large"),
        ("z = b * 1e999", "out of range"),
        ("z = exp(exp(exp(b * 5)))", "grows past"),
        ("for i in range(100): b = b * b", "grows past"),
        ("z = " + "-" * 5000 + "b", "nested too deeply"),
        ("z = " + "+".join("b" * 4000), "nested too deeply"),
    ],
    ids=lambda text: text[:40],
)
def test_a_huge_array_number_or_formula_is_refused(algorithm, cause):
    assert cause in problem(algorithm).message


def test_helpers_that_double_in_length_are_refused():
    helpers = [f"def f{n + 1}(v): return f{n}(f{n}(v))" for n in range(30)]
    algorithm = "\n".join(["def f0(v): return v * v + v", *helpers, "z = f30(b)"])
    assert "too long once it is written out" in problem(algorithm).message

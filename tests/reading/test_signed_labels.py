"""Classes that are called 1 and −1."""

import pytest

import grader
from tests.sheets import exercise, key


@pytest.mark.parametrize("label", ["1", "+1"])
@pytest.mark.parametrize(
    ("text", "verdict"),
    [("1", "correct"), ("+1", "correct"), ("−1", "wrong"), ("+2", "unreadable")],
)
def test_a_plus_sign_makes_no_difference_to_a_class(label, text, verdict):
    table = {"columns": ["F", "C"], "rows": [["a", label], ["b", "-1"]]}
    tree = exercise(table, model="id3", classify=[["a"]])
    marks = grader.grade(tree, key(tree) | {"classify.1.class": text}).marks
    assert [mark.verdict for mark in marks if mark.id == "classify.1.class"] == [verdict]

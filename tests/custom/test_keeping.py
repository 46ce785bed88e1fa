"""What is kept from one spec must never show in another."""

import pytest

import grader
from tests.sheets import exercise, key

WINDOWS = """
_n = floor((len(x) - 2) / stride) + 1
y = [x[i * stride] + x[i * stride + 1] for i in range(_n)]
"""


def custom(algorithm, **given):
    return exercise({"model": "custom", "given": given, "algorithm": algorithm})


def test_other_numbers_give_their_own_key_and_their_own_rows():
    text = "for a in x:\n    y = a * a"
    custom(text, x=[1, 2])
    second = custom(text, x=[3, 4])
    assert key(second) == {"1.y": "9", "2.y": "16"}
    assert [row[0].value for row in second.form.blocks[0].givens] == [3, 4]


def test_a_count_among_the_givens_changes_the_form():
    text = "for t in range(n):\n    w = w * 2"
    assert [custom(text, w=1, n=n).form.size for n in (2, 5, 2)] == [2, 5, 2]


def test_a_count_that_a_hidden_value_holds_changes_the_form():
    forms = [custom(WINDOWS, x=[1, 2, 3, 4], stride=each).form for each in (1, 2)]
    assert [len(form.blocks[0].visible_cells) for form in forms] == [3, 2]


def test_an_index_outside_is_refused_after_one_inside():
    custom("y = 2 * x[k]", x=[1, 2], k=1)
    with pytest.raises(grader.InputError, match="too far"):
        custom("y = 2 * x[k]", x=[1, 2], k=2)

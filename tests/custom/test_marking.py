"""Marking an algorithm that is written in the spec. The students here work in plain Python."""

import math

import numpy as np
import pytest

import grader
from tests.models.drawn import bundled_spec
from tests.sheets import exercise, key, marked, mistakes, without

LOGISTIC = bundled_spec("custom/logistic_regression")


def custom(algorithm, **given):
    return exercise({"model": "custom", "given": given, "algorithm": algorithm})


def logistic_sheet(mistake=""):
    answers, w, b = {}, [0.5, -0.3], 0.1
    for epoch in (1, 2):
        first = w, b
        for t, (x, d) in enumerate([([2, 1], 1), ([1, 3], 0), ([-1, -2], 1)], 1):
            used, bias = first if mistake == "stale" else (w, b)
            z = bias * (mistake != "no bias") + x[0] * used[0] + x[1] * used[1]
            p = 1 / (1 + math.exp(z if mistake == "exp(z)" else -z))
            step = {"no rate": 1, "subtracted": -0.4}.get(mistake, 0.4) * (d - p)
            w, b = [w[0] + step * x[0], w[1] + step * x[1]], b + step
            row = {"z": z, "p": p, "w1": w[0], "w2": w[1], "b": b}
            answers |= {f"{epoch}.{t}.{name}": f"{value:.3f}" for name, value in row.items()}
    return answers


def test_right_work_scores_one():
    result = grader.grade(exercise(LOGISTIC), logistic_sheet())
    assert (result.score, result.status) == (1, "graded")


def test_a_wrong_rule_that_the_author_wrote_is_named_by_its_code():
    result = grader.grade(exercise(LOGISTIC), logistic_sheet("no rate"))
    assert [each[:2] for each in mistakes(result)] == [("misconception", "rate_left_out")]
    assert "the learning rate was left out" in grader.render(result, "text")


@pytest.mark.parametrize(
    ("mistake", "code", "words"),
    [
        ("no bias", "term_dropped", "the term b was left out of z"),
        ("no rate", "factor_dropped", "the factor η was left out of w, b"),
        ("subtracted", "sign_reversed", "the sign of the correction was reversed in w, b"),
        ("exp(z)", "sign_reversed", "the sign of −z was reversed in p"),
        ("stale", "stale_value", "an old value of b, w was used for z"),
    ],
)
def test_a_mistake_that_nobody_wrote_down_is_named_and_charged_once(mistake, code, words):
    result = grader.grade(exercise(LOGISTIC, wrong=None), logistic_sheet(mistake))
    assert [each[:2] for each in mistakes(result)] == [("misconception", code)]
    assert result.status == "graded"
    assert 0.75 <= result.score < 1
    assert words in grader.render(result, "text")


def test_a_slip_beside_such_a_mistake_is_told_apart():
    answers = logistic_sheet("no bias") | {"2.3.w2": "5"}
    result = grader.grade(exercise(LOGISTIC, wrong=None), answers)
    assert [(kind, at[-1]) for kind, _, at in mistakes(result)] == [
        ("misconception", "2.3.z"),
        ("slip", "2.3.w2"),
    ]


def test_a_constant_in_every_box_is_no_dropped_factor():
    convolution = grader.load("custom/convolution")
    result = grader.grade(convolution, dict.fromkeys(key(convolution), "2"))
    assert result.score <= 0.2


BRANCHING = "s = a * b\nif s > 1:\n    u = s + a\nelse:\n    v = s - a"


def test_a_branch_follows_the_students_own_number():
    result = grader.grade(custom(BRANCHING, a=3, b=4), {"s": "-12", "v": "-15"})
    assert (marked(result, "wrong"), marked(result, "follow_through")) == (["s"], ["v"])


@pytest.mark.parametrize("last", [{"u": "4"}, {"v": "-2"}])
def test_within_rounding_of_a_condition_either_way_is_right(last):
    result = grader.grade(custom(BRANCHING, a=3, b=0.33337), {"s": "1.000"} | last)
    assert (result.score, result.status) == (1, "graded")


def test_an_update_that_a_branch_skips_may_be_written_or_left_out():
    own = custom("for x in X:\n    if x * w < 5:\n        w = w + x", X=[1, 9, -2], w=2)
    for answers in ({"1.w": 3, "3.w": 1}, {"1.w": 3, "2.w": 3, "3.w": 1}):
        result = grader.grade(own, answers)
        assert (result.score, result.status) == (1, "graded")


def test_a_calculated_index_follows_the_students_own_choice():
    own = custom("d = abs(W - x)\nk = argmin(d)\nW[k] = (W[k] + x) / 2", W=[1, 8], x=3)
    result = grader.grade(own, {"d1": 7, "d2": 5, "k": 2, "W2": 5.5})
    assert (marked(result, "wrong"), marked(result, "missing")) == (["d1"], [])


def test_a_slip_may_make_a_loop_longer_or_shorter():
    own = custom("while x > 3:\n    x = x / 2 - 1\nr = 10 * x + 1", x=30)
    assert key(own) == {"1.x": "14", "2.x": "6", "3.x": "2", "r": "21"}
    longer = grader.grade(own, {"1.x": 14, "2.x": 10, "3.x": 4, "4.x": 1, "r": 11})
    shorter = grader.grade(own, {"1.x": 14, "2.x": 2.5, "r": 26})
    assert [marked(each, "wrong") + marked(each, "missing") for each in (longer, shorter)] == [
        ["2.x"],
        ["2.x"],
    ]


def test_unfinished_turns_are_missing():
    own = custom("while x > 3:\n    x = x / 2 - 1", x=30)
    assert marked(grader.grade(own, without(key(own), "3.")), "missing") == ["3.x"]


def test_a_sheet_on_which_the_algorithm_cannot_go_on_goes_to_a_person():
    own = custom("i = floor(a / 2)\ny = 3 * x[i]", a=3, x=[5, 6])
    assert grader.grade(own, {"i": 7, "y": 21}).status == "review"


@pytest.mark.parametrize("format", ["csv", "yaml", "html"])
def test_a_sheet_shows_neither_the_turns_nor_the_branches(format):
    algorithm = "while x > 3:\n    if x > 20:\n        u = x - 9\n    x = x / 2 - 1"
    long, short = (grader.sheet(custom(algorithm, x=x), format) for x in (7717, 11))
    assert long.replace("7717", "11") == short


def test_ask_and_shares_take_the_names():
    own = exercise(LOGISTIC, ask=["p", "w"], marking={"shares": {"p": 80, "w": 20}})
    answers = {id: value for id, value in logistic_sheet().items() if id.endswith(("w1", "w2"))}
    assert set(key(own)) == {id for id in logistic_sheet() if not id.endswith(("z", "b"))}
    assert grader.grade(own, answers).score == pytest.approx(0.2)


def one_off(algorithm, **given):
    return exercise({"model": "custom", "given": given, "algorithm": algorithm})


@pytest.mark.parametrize(
    ("posterior", "score"), [("0.019", 1), ("0.02", 1), ("0.012", 0.5), ("0", 0.5)]
)
def test_a_product_that_is_lost_before_a_division_is_no_rounding(posterior, score):
    text = "e = s * p + f * (1 - p)\npost = s * p / e"
    result = grader.grade(one_off(text, p=0.001, s=0.99, f=0.05), {"e": "0.051", "post": posterior})
    assert result.score == score


def test_small_values_that_matter_are_asked_to_significant_digits():
    text = "a = prod(p)\nb = prod(q)\npost = a / (a + b)"
    own = one_off(text, p=[0.01, 0.02, 0.05], q=[0.03, 0.01, 0.02])
    assert "4 significant" in grader.sheet(own, "md")
    assert grader.grade(own, {"a": "0.00001", "b": "0.000006", "post": "0.625"}).score == 1
    assert grader.grade(own, {"a": "0.0004", "b": "0.0006", "post": "0.4"}).score < 0.5


def test_selecting_the_greatest_is_calculation():
    pooling = one_off("y = max(X, axis=1)", X=[[1, 4, 2], [2, 0, 5], [3, 1, 2], [7, 2, 4]])
    result = grader.grade(pooling, {"y1": "4", "y2": "2", "y3": "3", "y4": "7"})
    assert (result.score, result.status) == (0.75, "graded")


def test_a_dropped_factor_that_leaves_a_copy_is_named_if_the_work_goes_on_from_it():
    text = """
for t in range(1, 4):
    m = 0.9 * m + 0.2 * w
    c = m / (1 - 0.9 ** t)
    w = w - 0.3 * c
"""
    uncorrected = one_off(text.replace(" / (1 - 0.9 ** t)", " * 1"), m=0, w=3)
    result = grader.grade(one_off(text, m=0, w=3), key(uncorrected))
    assert [each.code for each in result.mistakes] == ["factor_dropped"]
    assert (result.score, result.status) == (pytest.approx(2 / 3), "graded")


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_a_table_that_is_filled_entry_by_entry_reads_back(format, tmp_path):
    text = """
Y = zeros((2, 3))
for i in range(2):
    for j in range(3):
        Y[i, j] = a[i] * b[j]
"""
    own = one_off(text, a=[2, 3], b=[4, 5, 7])
    assert "Y₂₃" in grader.sheet(own, "md")
    path = tmp_path / f"a.{format.replace('text', 'txt')}"
    path.write_text(grader.render(grader.solve(own), format), encoding="utf-8")
    result = grader.grade(own, path)
    assert (result.score, result.status) == (1, "graded")


def test_order_and_remainders_agree_with_numpy():
    x = [7, -3, 12, 4, 4, 9]
    own = one_off(
        "s = sort(x)\nm = median(x)\nr = x % 5\nq = x // 5\nn = sum((x > 0) & (x < 9))", x=x
    )
    expected = [*np.sort(x), np.median(x), *np.mod(x, 5), *np.floor_divide(x, 5), 3]
    assert list(map(float, key(own).values())) == expected


TRACKING = """
for u in x:
    e = u - m
    if e > 0:
        m = m + 0.5 * e
    else:
        m = m + 0.1 * e
"""
ENTRY_BY_ENTRY = "for i in range(3):\n    w[i] = w[i] - eta * g[i]"
RECURRENT = "for u in x:\n    h = tanh(0.7 * h + 0.4 * u)"


@pytest.mark.parametrize(
    ("text", "given", "change", "code"),
    [
        (TRACKING, {"x": [5, 1, 7, 2], "m": 3}, (">", "<"), "condition_reversed"),
        (ENTRY_BY_ENTRY, {"w": [1, 2, 3], "g": [4, 5, 7], "eta": 0.1}, ("-", "+"), "sign_reversed"),
        (RECURRENT, {"x": [1, 3, -2, 2], "h": 0.5}, ("tanh", ""), "function_dropped"),
    ],
)
def test_a_mistake_that_nobody_wrote_down_is_charged_once(text, given, change, code):
    result = grader.grade(one_off(text, **given), key(one_off(text.replace(*change), **given)))
    assert [each.code for each in result.mistakes] == [code]
    assert (result.score, result.status) == (0.75, "graded")


def test_whole_numbers_for_values_with_one_digit_are_each_charged():
    own = one_off("y = r + 0.9 * q", r=[1, 0.8, 0.3], q=[1, 1, 0.5])
    result = grader.grade(own, {"y1": "2", "y2": "2", "y3": "0.75"})
    assert result.score == pytest.approx(1 / 3)


def test_a_wrong_rule_may_call_a_helper_of_the_algorithm():
    text = "a = x + 1\ndef half(v):\n    return v / 2\nb = half(a)"
    wrong = {"early": {"says": "x was halved", "instead": "b = half(x)"}}
    own = exercise({"model": "custom", "given": {"x": [3, 6]}, "algorithm": text, "wrong": wrong})
    result = grader.grade(own, {"a1": "4", "a2": "7", "b1": "1.5", "b2": "3"})
    assert [each.code for each in result.mistakes] == ["early"]

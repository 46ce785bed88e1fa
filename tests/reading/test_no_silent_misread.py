"""Right work in unusual shapes gets full marks or goes to a person; never a lower final mark."""

import re

import pytest

import grader
from tests.sheets import ANSWERS, lecture

PERCEPTRON = """model: perceptron
samples: [{x: [2, 1], target: 1}, {x: [-1, 3], target: -1}, {x: [1, -2], target: 1}]
weights: [-0.5, 0.4]
bias: 0.2
learning_rate: 0.5
epochs: 1
epoch_error: none
"""
HEBB = """model: hebb
samples: [{x: [1, 1], target: 1}, {x: [1, -1], target: -1}, {x: [-1, 1], target: -1}]
weights: [0, 0]
bias: 0
"""
ADALINE = """model: delta_rule
samples: [{x: [1, 2], target: 1}, {x: [2, -1], target: -1}]
weights: [0.1, 0.2]
bias: 0.1
learning_rate: 0.1
"""
LOGISTIC = """model: delta_rule
activation: sigmoid
samples: [{x: [1], target: 1}]
weights: [0.1]
learning_rate: 1
"""
TWO_SIGMOIDS = LOGISTIC.replace("target: 1}", "target: 1}, {x: [2], target: 0}")
KNN = """model: knn
samples: [{x: [1, 1], target: A}, {x: [2, 4], target: B}, {x: [3, 2], target: B}]
classify: [[3, 3]]
k: 1
"""
BAYES = """model: bayes
classes: [{name: healthy, prior: 0.9, likelihood: 0.1}, {name: ill, prior: 0.1, likelihood: 0.8}]
"""
Q_LEARNING = """model: q_learning
moves:
  - {state: B, action: right, reward: 10, next: C}
  - {state: A, action: right, reward: -1, next: B}
  - {state: B, action: left, reward: -1, next: A}
terminal: [C]
discount: 0.9
learning_rate: 0.5
"""
DISTANCES = "d1 = 2.828\nd2 = 1.414\nd3 = 1\nneighbours = 3\n"
POSTERIORS = "joint1 = 0.09\njoint2 = 0.08\nP(x) = 0.17\nP(healthy|x) = 0.529\nP(ill|x) = 0.471\n"
VALUES = "T = 10, Q = 5\nT = 3.5, Q = 1.75\nT = 0.575, Q = 0.288\n"
SUMS = "t,s,y\n1,-0.4,-1\n2,2.9,1\n3,2.4,1\n"
WEIGHTS = "t,w1,w2,b\n1,0.5,0.9,0.7\n2,1,-0.6,0.2\n3,1,-0.6,0.2\n"
TABLE = "t,{},y,w1,w2,{}\n1,{},-1,0.5,0.9,{}\n2,{},1,1,-0.6,{}\n3,{},1,1,-0.6,{}\n"
SIGMOIDS = "t,s,y,{},w1\n1,0.1,0.525,{},0.218\n2,0.437,0.608,{},-0.071\n"
WHOLE_SUMS = (-0.4, 0.7, 2.9, 0.2, 2.4, 0.2)
WITHOUT_BIAS = (-0.6, 0.7, 2.2, 0.2, 2.2, 0.2)
OPPOSITE_BIAS = (-0.4, -0.7, 2.9, -0.2, 2.4, -0.2)


def steps(line):
    rows = [
        (1, -0.6, -0.4, -1, "<", "w1 = 0.5, w2 = 0.9, b = 0.7"),
        (-1, 2.2, 2.9, 1, ">", "w1 = 1, w2 = -0.6, b = 0.2"),
        (1, 2.2, 2.4, 1, ">", ""),
    ]
    return "".join(
        f"Step {t}: {line.format(d=d, products=products, s=s, y=y, side=side)}\n{weights}\n"
        for t, (d, products, s, y, side, weights) in enumerate(rows, 1)
    )


READ = {
    "two tables": (PERCEPTRON, f"{SUMS}\n{WEIGHTS}", "csv"),
    "weights first": (PERCEPTRON, f"{WEIGHTS}\n{SUMS}", "csv"),
    "counted from 1": (f"{PERCEPTRON}first_index: 0", f"{SUMS}\n{WEIGHTS}", "csv"),
    "a first row of givens": (HEBB, "w1,w2,b\n0,0,0\n1,1,1\n0,2,0\n1,1,-1\n", "csv"),
    "y for the sum": (
        ADALINE,
        "y = 0.6\ne = 1 - 0.6 = 0.4\nw1 = 0.14, w2 = 0.28, b = 0.14\n"
        "y = 0.14\ne = -1 - 0.14 = -1.14\nw1 = -0.088, w2 = 0.394, b = 0.026\n",
        "txt",
    ),
    "the sum as an argument": (PERCEPTRON, steps("y = f({s}) = {y}"), "txt"),
    "y for the target": (PERCEPTRON, steps("y = {d}, s = {s}, sign(s) = {y}"), "txt"),
    "a colon after a given": (PERCEPTRON, steps("d = {d}: s = {s}, y = {y}"), "txt"),
    "the first weights in a summary": (
        PERCEPTRON,
        steps("s = {s}, y = {y}") + "Initial weights: w1 = -0.5, w2 = 0.4, b = 0.2",
        "txt",
    ),
    "the sum in a sigmoid": (LOGISTIC, "y = σ(0.1) = 0.525\ne = 0.475\nw1 = 0.218", "txt"),
    "the epoch's E": (
        f"{ADALINE}epoch_error: running\nloss: squared",
        "s = 0.6, e = 0.4\nw1 = 0.14, w2 = 0.28, b = 0.14\n"
        "s = 0.14, e = -1.14\nw1 = -0.088, w2 = 0.394, b = 0.026\nE = 1.46",
        "txt",
    ),
    "w·x with the bias in it": (PERCEPTRON, TABLE.format("w·x", "b", *WHOLE_SUMS), "csv"),
    "w·x opening each step": (
        PERCEPTRON,
        re.sub(r"Step .: ", "", steps("w·x = {s}, y = {y}")),
        "txt",
    ),
    "w·x and then the sum": (PERCEPTRON, steps("w·x = {products}, s = {s}, y = {y}"), "txt"),
    "δ beside e": (TWO_SIGMOIDS, SIGMOIDS.format("e,δ", "0.475,0.118", "-0.608,-0.145"), "csv"),
    "neighbours in words": (KNN, f"{DISTANCES}P1 belongs to A\nClass: B", "txt"),
    "a Cyrillic class": (KNN, f"{DISTANCES}Ответ: точка относится к классу В.", "txt"),
    "a capital": (BAYES, f"{POSTERIORS}The patient is classified as Healthy.", "txt"),
}
UNCLEAR = {
    "the sum in a comparison": (PERCEPTRON, steps("{s} {side} 0, so y = {y}"), "txt"),
    "the bias added later": (PERCEPTRON, steps("s = {products}, s + b = {s}, y = {y}"), "txt"),
    "the sum in a cell's working": (
        PERCEPTRON,
        "t,y,w1,w2,b\n1,f(-0.4) = -1,0.5,0.9,0.7\n2,f(2.9) = 1,1,-0.6,0.2\n3,f(2.4) = 1,,,\n",
        "csv",
    ),
    "the output in words": (PERCEPTRON, steps("s = {s}, so we know if it fires"), "txt"),
    "the output as a sign": (
        PERCEPTRON,
        "t,s,answer,w1,w2,b\n1,-0.4,-,0.5,0.9,0.7\n2,2.9,+,1,-0.6,0.2\n3,2.4,+,,,\n",
        "csv",
    ),
    "the class that loses": (BAYES, f"{POSTERIORS}We choose the likelier one than ill.", "txt"),
    "a denial": (BAYES, f"{POSTERIORS}It cannot be classified as ill", "txt"),
    "a second thought": (
        BAYES,
        f"{POSTERIORS}Class: ill\nBut it is less likely than healthy.",
        "txt",
    ),
    "a class in other words": (BAYES, f"{POSTERIORS}The patient is well.", "txt"),
    "a δ with the derivative": (LOGISTIC, "s = 0.1, y = 0.525\nδ = 0.118\nw1 = 0.218", "txt"),
    "a column of such δ": (TWO_SIGMOIDS, SIGMOIDS.format("δ", 0.118, -0.145), "csv"),
    "E for each step's loss": (TWO_SIGMOIDS, SIGMOIDS.format("E", 0.113, 0.185), "csv"),
    "e with the other sign": (TWO_SIGMOIDS, SIGMOIDS.format("e", -0.475, 0.608), "csv"),
    "a threshold for the bias": (PERCEPTRON, TABLE.format("s", "theta", *OPPOSITE_BIAS), "csv"),
    "a bias for the threshold": (
        PERCEPTRON.replace("bias: ", "threshold: -"),
        TABLE.format("s", "b", *WHOLE_SUMS),
        "csv",
    ),
    "θ in lines": (PERCEPTRON, steps("s = {s}, y = {y}").replace("b = ", "θ = -"), "txt"),
    "w·x without the bias": (PERCEPTRON, TABLE.format("w·x", "b", *WITHOUT_BIAS), "csv"),
    "such a w·x in lines": (PERCEPTRON, steps("w·x = {products}, y = {y}"), "txt"),
    "a summary of the weights": (PERCEPTRON, f"{steps('s = {s}, y = {y}')}\n{WEIGHTS}", "txt"),
    "a class by its turn": (BAYES, f"{POSTERIORS}We choose the first class.", "txt"),
    "ticked neighbours": (
        KNN,
        "No,distance,neighbour?\n1,2.828,no\n2,1.414,no\n3,1,yes\n\nAnswer: class B\n",
        "csv",
    ),
    "a policy's line": (Q_LEARNING, f"{VALUES}π(A) = right, π(B) = right", "txt"),
    "a policy's table": (
        Q_LEARNING,
        f"{VALUES}\n|State|Best action|\n|-|-|\n|A|right|\n|B|right|",
        "md",
    ),
}


@pytest.mark.parametrize("case", READ)
def test_it_is_read(graded, case):
    spec, work, suffix = READ[case]
    result = graded(work, f"a.{suffix}", grader.loads(spec))
    assert (result.status, result.score) == ("graded", 1)


@pytest.mark.parametrize("case", UNCLEAR)
def test_it_goes_to_a_person(graded, case):
    spec, work, suffix = UNCLEAR[case]
    assert graded(work, f"a.{suffix}", grader.loads(spec)).status == "review"


@pytest.mark.parametrize("errors", [(0.9, 0.2), (-0.475, 0.608)])
def test_two_slips_in_a_column_of_the_products_own_sheet_are_slips(graded, errors):
    rows = SIGMOIDS.format("e", *errors).splitlines()
    work = "".join(f"{epoch},{row}\n" for epoch, row in zip(("epoch", 1, 1), rows, strict=True))
    assert graded(work, exercise=grader.loads(TWO_SIGMOIDS)).status == "graded"


def test_so_are_two_unrelated_ones_in_a_students_table(graded):
    work = SIGMOIDS.format("e", 0.9, 0.2)
    assert graded(work, exercise=grader.loads(TWO_SIGMOIDS)).status == "graded"


def test_a_plain_title_leaves_no_doubt_of_a_wrong_rule(graded):
    result = graded(TABLE.format("net", "b", *WITHOUT_BIAS), exercise=grader.loads(PERCEPTRON))
    assert (result.status, [each.code for each in result.mistakes]) == ("graded", ["bias_left_out"])


def test_nor_does_an_output_that_follows_it(graded):
    spec = PERCEPTRON.replace("bias: 0.2", "bias: 1.2")
    result = graded(
        TABLE.format("w·x", "b", -0.6, 1.7, 2.2, 1.2, 2.2, 1.2), exercise=grader.loads(spec)
    )
    assert (result.status, [each.code for each in result.mistakes]) == ("graded", ["bias_left_out"])


def test_a_y_before_the_sum_is_charged_as_no_wrong_output(graded):
    result = graded(steps("y = {d}\ns = {s}"), "a.txt", grader.loads(PERCEPTRON))
    assert "wrong" not in {mark.verdict for mark in result.marks}


def lecture_columns(*names, leaving_out=None):
    lines = (ANSWERS / "right.csv").read_text().splitlines()[1:]
    header, *rows = (line.split(",") for line in lines)
    kept = [header, *(row for row in rows if row[:2] != leaving_out and row[0].isdecimal())]
    return "".join(",".join(row[header.index(name)] for name in names) + "\n" for row in kept)


def test_a_table_of_weights_goes_through_the_same_epochs_again(graded):
    sums = lecture_columns("epoch", "t", "s", "y", "check_s", "check_y", "error")
    result = graded(f"{sums}\n{lecture_columns('t', 'w1', 'w2', 'b')}", exercise=lecture())
    assert (result.status, result.score) == ("graded", 1)


def test_a_second_table_with_an_unknown_title_does_not_vanish(graded):
    main = lecture_columns("epoch", "t", "s", "y", "w1", "w2", "b", "check_s", "check_y")
    assert graded(f"{main}\nepoch,mistakes\n1,1\n2,1\n3,0\n").status == "review"


def test_a_row_that_is_left_out_is_only_missing_or_goes_to_a_person(graded):
    names = ("s", "y", "w1", "w2", "b", "check_s", "check_y", "error")
    numbered, unnumbered = (
        graded(lecture_columns("epoch", *counter, *names, leaving_out=["1", "1"]))
        for counter in (["t"], [])
    )
    assert (numbered.status, list(numbered.mistakes), unnumbered.status) == ("graded", [], "review")


def test_steps_1_and_3_are_no_targets(graded):
    work = "t,s,y,w1,w2,b\n1,-0.4,-1,0.5,0.9,0.7\n3,-0.6,-1,1,-0.1,1.2\n"
    result = graded(work, exercise=grader.loads(PERCEPTRON))
    assert {mark.id[:3] for mark in result.marks if mark.verdict == "missing"} == {"1.2"}


def test_a_column_that_is_plainly_something_else_needs_no_person(graded):
    work = "x0,s,y = f(s),w1,w2,b\n1,0.6,1,0.14,0.28,0.14\n1,0.14,1,-0.088,0.394,0.026\n"
    result = graded(work, exercise=grader.loads(ADALINE))
    assert (result.status, list(result.mistakes)) == ("graded", [])

"""The same two steps, in the words and notations of textbooks and homework."""

import pytest

import grader
from tests.sheets import as_json, exercise, key, lecture, marked

TWO_STEPS = lecture(
    samples=[{"x": [1, 1], "target": 1}, {"x": [3, 2], "target": -1}], epochs=1, epoch_error="none"
)
FIRST = "Sample 1\ns = 8\ny = 1\nSample 2\n"
UPDATE = "w1 = -1, w2 = 1, b = 2"
HEADER = "t,s,y,w1,w2,b\n"


def is_all_right(result):
    return (result.status, result.score, result.mistakes) == ("graded", 1, [])


@pytest.mark.parametrize(
    "step",
    [
        "s = 15 > 0 → +1",
        "w·x = 12\nw·x + b = 15\nsign(15) = 1",
        "The weighted sum comes to 15. The output is 1.",
        "score 15, predict +1",
        "A=3, B=2 and Target = -1\nwi.xi + b = 15\ny = 1",
        "net2 = 15\no2 = sgn(15) = 1",
        "s = ~~14~~ 15\ny = 1 ≠ d = -1",
        "s = 15\ny = 1, but it should be y = -1",
    ],
)
def test_a_sum_and_its_output(graded, step):
    assert is_all_right(graded(f"{FIRST}{step}\n{UPDATE}", "a.md", TWO_STEPS))


@pytest.mark.parametrize(
    "update",
    [
        "w = (2, -1, 1)",
        "w = [-1 1 2]^T",
        "w = [-1; 1,0], b = 2",
        "(b, w1, w2) = (2, -1, 1)",
        "w1 = 2 → -1; w2 = 3 → 1; b = 3 → 2",
        "w1 += -3\nchange in w2 = -2\nΔb = -1",
        r"$\mathbf{w} \leftarrow \begin{bmatrix} -1 \\ 1 \end{bmatrix}$, $b \leftarrow 2$",
        UPDATE + "\nCheck with the new weights: s = 1",
        UPDATE + "\nTesting\ns = 2\ny = -1",
    ],
)
def test_an_update(graded, update):
    assert is_all_right(graded(f"{FIRST}s = 15\ny = 1\n{update}", "a.md", TWO_STEPS))


@pytest.mark.parametrize(
    ("name", "work"),
    [
        ("a.csv", HEADER + "A,8,1 ✓,same,same,same\nB,15,1 ✗,2 → -1,3 → 1,3 → 2"),
        ("a.csv", "t,sum,sum + b,y,w1,w2,b\n1,5,8,1,2,3,3\n2,12,15,1,-1,1,2"),
        ("a.md", f"|t|s|y|\n|1|8|1|\n|2|15|1|\n\nWeights after sample 2: {UPDATE}"),
        (
            "a.txt",
            f"First epoch\nFor the 1st instance\ns = 8, y = 1\n"
            f"2nd instance\ns = 15, y = 1\n{UPDATE}",
        ),
        (
            "a.html",
            "<table><tr><td>t<td>s<td>y<td>w (after)<tr><td>1<td><del>7</del>8<td>1<td>(3, 2, 3)"
            "<tr><td>2<td>15<td>1<td>(2, -1, 1)</table>",
        ),
        (
            "a.txt",
            "\\begin{tabular}{c|ccccc}\n$t$ & $s$ & $\\hat{y}$ & $w_1$ & $w_2$ & $b$ \\\\ \\hline\n"
            "1 & 8 & 1 & 2 & 3 & 3 \\\\\n2 & 15 & 1 & -1 & 1 & 2 \\\\\n\\end{tabular}",
        ),
    ],
    ids=range(6),
)
def test_a_whole_layout(graded, name, work):
    assert is_all_right(graded(work, name, TWO_STEPS))


@pytest.mark.parametrize("output", ["the neuron fires, giving us 1 here", "so we get 1"])
def test_unread_words_where_a_value_is_missing_go_to_review(graded, output):
    result = as_json(graded(f"{FIRST}s = 15\n{output}\n{UPDATE}", "a.md", TWO_STEPS))
    assert result["reasons"] == ["Some numbers could not be placed. Their lines or cells: 6."]


def test_a_name_that_disagrees_with_another_is_the_target(graded):
    work = f"Sample 1: y = 1\ns = 8\nŷ = 1\nSample 2: y = -1\ns = 15\nŷ = 1\n{UPDATE}"
    assert is_all_right(graded(work, "a.md", TWO_STEPS))


def test_a_value_that_is_simply_left_out_is_missing(graded):
    result = graded(f"Group 3\n{FIRST}s = 15\nIt is wrong.\n{UPDATE}", "a.md", TWO_STEPS)
    assert (result.status, marked(result, "missing")) == ("graded", ["1.2.y"])


def test_distances_by_point_and_centre_with_a_table_of_centres(graded):
    spec = exercise(
        {"model": "kmeans", "rounds": 1}, samples=[[0, 0], [3, 4]], centres=[[0, 0], [3, 0]]
    )
    work = (
        "Iteration 1\nd(P1, m1) = 0; d(P1, m2) = 3 → cluster 1\n"
        "d(P2, m1) = 5; d(P2, m2) = 4 → cluster 2\n\n|Centre|x|y|\n|C1|0|0|\n|C2|3|4|"
    )
    assert is_all_right(graded(work, "a.md", spec))


def test_a_network_with_hidden_and_output_units(graded):
    layers = [{"weights": [[1], [2]], "activation": "relu"}, {"weights": [[1, -1]]}]
    spec = exercise({"model": "forward_pass", "samples": [{"x": [2]}]}, layers=layers)
    output = float(key(spec)["sample.1.y2_1"])
    work = f"net_h1 = 2\nout_h1 = 2\nnet_h2 = 4\nout_h2 = 4\nnet_o = -2\nout_o = {output:.3f}"
    assert is_all_right(graded(work, "a.txt", spec))


def test_bayes_with_the_observation_named(graded):
    classes = [
        {"name": "ill", "prior": 0.2, "likelihood": 0.9},
        {"name": "well", "prior": 0.8, "likelihood": 0.1},
    ]
    work = (
        "P(ill) = 0.2, P(+|ill) = 0.9\nP(+|ill)P(ill) = 0.18\nP(+|well)P(well) = 0.08\n"
        "P(+) = 0.26\nP(ill|+) = 0.692\nP(well|+) = 0.308\nSo the decision is ill."
    )
    assert is_all_right(graded(work, "a.txt", exercise({"model": "bayes"}, classes=classes)))


@pytest.mark.parametrize(
    ("sentence", "status"),
    [("It is classified as Good.", "graded"), ("It is not classified as Bad.", "review")],
)
def test_a_class_in_a_plain_sentence(graded, sentence, status):
    samples = [{"x": [1], "target": "Good"}, {"x": [5], "target": "Bad"}]
    spec = exercise({"model": "knn", "k": 1, "classify": [[2]]}, samples=samples)
    result = graded(f"d1 = 1\nd2 = 3\nNeighbours: 1\n{sentence}", "a.txt", spec)
    assert (result.status, result.score == 1) == (status, status == "graded")


def test_a_table_that_runs_past_the_last_case_does_not_crash(graded):
    work = ",yes,no\nprior,4/7,3/7\np1,2/4,2/3\np2,1/4,2/3\njoint,0.07,0.19\njoint,1,2\nClass: no"
    assert graded(work, exercise=grader.load("naive_bayes/fruit")).status == "review"


@pytest.mark.parametrize(
    "titles", ["Distance to mean 1|Distance to mean 2", "Distance to A1|Distance to B1"]
)
def test_distances_under_long_titles(graded, titles):
    points = {"samples": [[0, 0], [3, 4], [6, 8]], "centres": [[0, 0], [3, 4]]}
    spec = exercise({"model": "kmeans", "rounds": 1, "ask": ["d", "cluster"]}, **points)
    work = f"|Point|{titles}|Cluster|\n|1|0|5|1|\n|2|5|0|2|\n|3|10|5|2|"
    assert is_all_right(graded(work, "a.md", spec))


def test_work_that_was_not_understood_gets_no_zero(graded):
    result = graded("Sample 1\ns = 77\nzeta = 4 + 5 = 9\n", "a.md", TWO_STEPS)
    assert (result.status, result.score) == ("review", None)

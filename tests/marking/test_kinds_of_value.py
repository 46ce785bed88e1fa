"""Ties, sets, matrices, equations and goals, each through a model that has them."""

import pytest

import grader
from tests.sheets import as_json, exercise, key, marked, values, without

TIED = {"model": "kmeans", "samples": [0, 2, 4], "centres": [0, 4]}
AND = {
    "model": "forward_pass",
    "activation": "unipolar",
    "weights": "student",
    "samples": [{"x": [a, b], "target": a & b} for a in (0, 1) for b in (0, 1)],
}


def test_either_side_of_a_tie_is_right_and_is_followed_unless_a_rule_settles_it():
    other_way = key(exercise(TIED, ties="last"))
    assert other_way["1.m1_1"] != key(exercise(TIED))["1.m1_1"]
    result = grader.grade(exercise(TIED), other_way)
    assert (result.score, {mark.verdict for mark in result.marks}) == (1, {"correct"})
    assert marked(grader.grade(exercise(TIED, ties="first"), other_way), "wrong") == ["1.2.cluster"]


def test_a_wrong_centre_that_is_copied_into_the_last_round_is_charged_once():
    spec = exercise(TIED, samples=[0, 1, 9])
    sheet = key(spec) | {"1.m1_1": 1, "2.1.d1": 1, "2.2.d1": 0, "2.3.d1": 8, "2.m1_1": 1}
    assert marked(grader.grade(spec, sheet), "wrong") == ["1.m1_1"]


def test_a_zero_determinant_goes_on_from_the_right_value_and_to_review():
    spec = grader.load("gaussian_bayes/shared")
    result = grader.grade(spec, key(spec) | {"shared.det": "0"})
    assert (marked(result, "wrong"), result.status) == (["shared.det"], "review")


def test_a_slip_in_both_halves_of_a_symmetric_matrix_is_one_wrong_value():
    spec = grader.load("gaussian_bayes/shared")
    sheet = without(key(spec), "class.1.C")
    assert marked(grader.grade(spec, sheet | {"class.1.C": "[2 5; 5 2]"}), "wrong") == [
        "class.1.C1_2"
    ]
    assert grader.grade(spec, without(key(spec), "class.1.C2_1", "shared.A2_1")).score == 1


def test_a_probability_from_a_printed_table_is_right():
    classes = [{"name": "A", "mean": 0}, {"name": "B", "mean": "1.249"}]
    spec = exercise(
        {"model": "gaussian_bayes", "classes": classes}, covariance="identity", decimals=4
    )
    assert values(spec)["final.error"].startswith("0.2661")
    verdicts = [marked(grader.grade(spec, {"final.error": p}), "wrong") for p in (0.2676, 0.2709)]
    assert verdicts == [[], ["final.error"]]


@pytest.mark.parametrize("typed", ["2, 4, 3", "{4; 2; 3}", "[3,2,4]", "2 3 4", "x2, x3, x4"])
def test_a_set_is_read_in_any_order(typed):
    assert (
        marked(grader.grade(grader.load("knn/vote"), {"1.neighbours": typed}), "unreadable") == []
    )
    (mark, *_) = (
        m for m in grader.grade(grader.load("knn/vote"), {"1.neighbours": typed}).marks if m.text
    )
    assert mark.written == ["2", "3", "4"]


@pytest.mark.parametrize("typed", ["2, 2, 3", "2, 9", "two"])
def test_a_set_with_a_stranger_or_a_repeat_is_unreadable(typed):
    assert grader.grade(grader.load("knn/vote"), {"1.neighbours": typed}).status == "review"


@pytest.mark.parametrize(
    ("weights", "score"),
    [((2, 2, -3), 1), ((0.4, 0.3, -0.5), 1), ((1, 1, -0.5), 0), ((0, 0, 0), 0)],
)
def test_any_weights_that_give_the_targets_are_right(weights, score):
    answers = dict(zip(("start.w1", "start.w2", "start.b"), weights, strict=True))
    result = grader.grade(exercise(AND), answers | {"final.works": "yes"})
    assert (result.score, result.status) == (score, "graded")


def test_a_design_is_solved_with_an_example_that_the_sheet_does_not_show():
    assert grader.grade(exercise(AND), key(exercise(AND))).score == 1
    assert grader.grade(exercise(AND), {}).score == 0
    xor = [{"x": [a, b], "target": a ^ b} for a in (0, 1) for b in (0, 1)]
    with pytest.raises(grader.InputError, match="no single neuron"):
        exercise(AND, samples=xor)
    layers = [
        {"weights": [[71, 71]] * 2, "threshold": [37, 97]},
        {"weights": [[71, -71]], "threshold": 37},
    ]
    for format in ("html", "md", "csv", "yaml"):
        sheet = grader.sheet(exercise(AND, samples=xor, layers=layers), format)
        assert (
            ">71" not in sheet and " 71" not in sheet.partition("<svg")[0].rpartition("</style>")[2]
        )
    with pytest.raises(grader.InputError, match="own example"):
        exercise(AND, layers=layers)


def test_rows_counted_from_zero_keep_their_ids(tmp_path):
    spec = exercise(TIED, first_index=0)
    assert values(spec) == values(exercise(TIED))
    assert "t = 0:" in grader.render(grader.solve(spec), "text")
    (tmp_path / "a.csv").write_text("round,t,d1,d2\n1,0,0,4\n1,2,4,0\n")
    assert marked(grader.grade(spec, tmp_path / "a.csv"), "correct")[:2] == ["1.1.d1", "1.1.d2"]
    assert "\n1,0," in grader.sheet(spec, "csv")


def test_names_stay_text_in_formulas_and_pictures():
    classes = [{"name": name, "likelihood": p} for name, p in (("<b>x</b>", 0.2), ("```&", 0.5))]
    trace = grader.solve(exercise({"model": "bayes", "classes": classes}))
    assert "<b>" not in grader.render(trace, "html")
    assert grader.render(trace, "md").count("```") == 2


def test_weights_that_do_not_work_are_told_by_the_sample_that_they_miss():
    spec = exercise(AND)
    result = grader.grade(spec, {"start.w1": 2, "start.w2": 1, "start.b": -1.5})
    assert "3: they give y = 1, not 0." in as_json(result)["mistakes"][0]["message"]


def test_either_triangle_of_a_symmetric_matrix_will_do():
    spec = grader.load("gaussian_bayes/shared")
    lower = {id: value for id, value in key(spec).items() if not id.endswith("1_2")}
    assert len(lower) < len(key(spec))
    assert grader.grade(spec, lower).score == 1


def test_ask_takes_a_whole_family():
    network = {"layers": [{"weights": [[1], [2]]}, {"weights": [[1, 2]]}], "ask": ["delta"]}
    spec = exercise({"model": "backprop", "samples": [{"x": [1], "target": [1]}]}, **network)
    assert sorted(key(spec)) == ["1.1.delta1_1", "1.1.delta1_2", "1.1.delta2_1"]

"""Natural ways to write a value: paths, shapes, tests, words for yes and no, and dashes for 0."""

import pytest

import grader
from tests.sheets import exercise, key, marked, without

WEATHER = {
    "model": "hmm",
    "method": "viterbi",
    "states": ["Hot", "Cold"],
    "start": [0.8, 0.2],
    "transitions": [[0.6, 0.4], [0.3, 0.7]],
    "emissions": [[0.9, 0.1], [0.2, 0.8]],
    "symbols_seen": ["sun", "rain"],
    "observations": ["sun", "rain", "rain"],
}
ALEXNET = {
    "model": "layer_sizes",
    "input": [227, 227, 3],
    "layers": [
        {"type": "conv", "filters": 96, "kernel": 11, "stride": 4},
        {"type": "max_pool", "size": 3, "stride": 2},
    ],
}
CORRIDOR = {
    "model": "value_iteration",
    "grid": [["A", "B", "C", "D", "goal"]],
    "terminal": ["goal"],
    "rewards": {"goal": 8},
    "discount": 0.5,
    "policy": "none",
}
# Worked by hand: only these are not 0.
REACHED = {"1.4.q2": 4, "1.4.v": 4, "2.3.q2": 2, "2.3.v": 2, "2.4.q2": 4, "2.4.v": 4}
LINE = {"model": "dbscan", "samples": [0, 1, 2, 9], "eps": 1, "min_points": 3}


def outcome(result):
    return result.score, result.status


def from_text(subject, text, tmp_path):
    (path := tmp_path / "work.md").write_text(text, encoding="utf-8")
    return grader.grade(subject, path)


@pytest.mark.parametrize(
    "path",
    ["Hot → Cold → Cold", "H->C->C", "H-C-C", "hot – cold – cold", "HCC", r"$H \to C \to C$"],
)
def test_a_path(path, tmp_path):
    weather = exercise(WEATHER, ask=["path"])
    assert outcome(grader.grade(weather, {"final.path": path})) == (1, "graded")
    assert outcome(from_text(weather, f"Result\nPath: {path}", tmp_path)) == (1, "graded")


def test_a_path_keeps_its_order_and_needs_all_its_states():
    weather = exercise(WEATHER, ask=["path"])
    assert "final.path1" in marked(grader.grade(weather, {"final.path": "C-C-H"}), "wrong")
    assert grader.grade(weather, {"final.path": "H → C"}).status == "review"


@pytest.mark.parametrize("shape", ["{n}x{n}x96", "{n} × {n} × 96", "96*{n}*{n}", "({n}, {n}, 96)"])
def test_a_shape_and_a_dash_for_no_parameters(shape, tmp_path):
    table = (
        "| Layer | Output shape | Parameters |\n|--|--|--|\n"
        f"| 1 | {shape.format(n=55)} | 34944 |\n| 2 | {shape.format(n=27)} | - |\n\nTotal: 34944"
    )
    assert outcome(from_text(exercise(ALEXNET), table, tmp_path)) == (1, "graded")


@pytest.mark.parametrize(
    ("id", "text", "verdict"),
    [
        ("1.size", "55x55", "correct"),
        ("1.size", "54x54", "wrong"),
        ("1.size", "55x54", "unreadable"),
        ("1.parameters", "364x96", "unreadable"),
        ("1.parameters", "-", "missing"),
        ("1.parameters", "≤ 34944", "unreadable"),
    ],
)
def test_a_notation_serves_only_its_own_quantity(id, text, verdict):
    alexnet = exercise(ALEXNET)
    assert id in marked(grader.grade(alexnet, key(alexnet) | {id: text}), verdict)


@pytest.mark.parametrize("test", ["≤ {}", "<={}", "Area ≤ {}", "x > {}", r"$x \le {}$"])
def test_a_threshold_as_its_test(test):
    rent = grader.load("cart/rent")
    tests = {id: test.format(x) for id, x in key(rent).items() if id.endswith(("cut", "threshold"))}
    assert len(tests) == 5
    assert outcome(grader.grade(rent, key(rent) | tests)) == (1, "graded")


def typed(*words):
    return {f"points.{row}.core": word for row, word in enumerate(words, 1)}


def test_the_types_of_points_in_words_also_give_the_sets(tmp_path):
    line = exercise(LINE, ask=["count", "core", "border", "noise"])
    rows = "A | 2 | border\nB | 3 | core point\nC | 2 | Border\nD | 1 | noise"
    result = from_text(line, f"Neighbourhoods\n\nPoint | n | Type\n{rows}", tmp_path)
    assert outcome(result) == (1, "graded")


def test_a_wrong_type_is_wrong_and_one_that_contradicts_a_set_goes_to_review():
    line = exercise(LINE)
    answers = key(line) | typed("border", "core", "noise", "noise")
    assert "others.border" in marked(grader.grade(line, without(answers, "others")), "wrong")
    assert grader.grade(line, answers).status == "review"


@pytest.mark.parametrize("no", ["infrequent", "not frequent"])
def test_a_cells_own_name_says_yes(no):
    baskets = grader.load("apriori/baskets")
    words = {"yes": "Frequent", "no": no}
    own = {id: words[said] for id, said in key(baskets).items() if id.endswith("frequent")}
    assert outcome(grader.grade(baskets, key(baskets) | own)) == (1, "graded")


def test_dashes_for_values_that_are_still_zero():
    corridor = exercise(CORRIDOR)
    dashes = dict.fromkeys(key(corridor), "–")
    assert outcome(grader.grade(corridor, dashes | REACHED)) == (1, "graded")


def test_empty_boxes_for_zeros_go_to_review():
    assert grader.grade(exercise(CORRIDOR), REACHED).status == "review"
    alexnet = exercise(ALEXNET)
    assert grader.grade(alexnet, without(key(alexnet), "2.parameters")).status == "review"


def test_work_that_only_breaks_off_before_zeros_is_graded():
    corridor = exercise(CORRIDOR)
    assert grader.grade(corridor, without(key(corridor), "2.")).status == "graded"


@pytest.mark.parametrize("worked", [{}, {"1.4.q2": 4, "1.4.v": 4}])
def test_dashes_in_place_of_the_work_earn_nothing(worked):
    corridor = exercise(CORRIDOR)
    result = grader.grade(corridor, dict.fromkeys(key(corridor), "-") | worked)
    assert marked(result, "correct") == list(worked)


def test_a_dash_is_no_zero_that_takes_arithmetic():
    corridor = exercise(CORRIDOR, step_reward=-4)  # Q(D, right) = −4 + 0.5·8
    result = grader.grade(corridor, key(corridor) | {"1.4.q2": "-"})
    assert marked(result, "missing") == ["1.4.q2"]


def test_a_column_of_shapes_also_has_the_units_of_a_vector(tmp_path):
    network = exercise(ALEXNET, layers=[ALEXNET["layers"][0], "flatten"], find=["size"])
    table = "Layer | Output shape\n1 | 55x55x96\n2 | 290400"
    assert outcome(from_text(network, table, tmp_path)) == (1, "graded")


@pytest.mark.parametrize(
    ("yes", "no", "status"), [("✓", "✗", "graded"), ("+", "-", "graded"), ("yes", "", "review")]
)
def test_a_column_of_ticks(yes, no, status):
    baskets = grader.load("apriori/baskets")
    signs = {"yes": yes, "no": no}
    own = {id: signs[said] for id, said in key(baskets).items() if id.endswith("frequent")}
    result = grader.grade(baskets, key(baskets) | own)
    assert (result.status, result.score == 1) == (status, status == "graded")


def test_clusters_under_names_of_the_students_own_go_to_review(tmp_path):
    line = exercise(LINE, ask=["count", "members"])
    work = "Point | n\nA | 2\nB | 3\nC | 2\nD | 1\n\nClusters\nK1 = {A, B, C}"
    assert from_text(line, work, tmp_path).status == "review"


@pytest.mark.parametrize(
    ("between", "status"), [("", "graded"), ("L1\nItemset | Count\nA | 2\nB | 2\n\n", "review")]
)
def test_tables_of_candidates_and_of_frequent_itemsets(between, status, tmp_path):
    spec = {"model": "apriori", "transactions": [list("AB"), list("ABC")], "min_support": 2}
    first = "C1\nItemset | Count\nA | 2\nB | 2\nC | 1\n\n"
    work = f"{first}{between}C2\nItemset | Count\nA, B | 2"
    result = from_text(exercise(spec, ask=["itemset", "count"]), work, tmp_path)
    assert (result.status, result.score == 1) == (status, status == "graded")

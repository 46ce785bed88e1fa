"""Students' own tables. The lecture's first sums are 8, 15, 4, −1; its update is to (−1, 1, 2)."""

import pytest

import grader
from tests.reading.saving import FORMS
from tests.sheets import ADALINE, ANSWERS, as_json, exercise, key, lecture, marked, mistakes

ONE_EPOCH = lecture(epochs=1, epoch_error="none")
SLIP = [row.split(",") for row in (ANSWERS / "carried-slip.csv").read_text().splitlines()[1:]]


def rows(text):
    return [line.strip().split("|") for line in text.strip().splitlines()]


def outcome(result):
    return result.status, result.score, [(m.id, m.verdict, m.written) for m in result.marks]


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("name", FORMS)
def test_one_table_with_one_slip_gets_one_result_in_every_saved_form(graded, name, turned):
    table = [list(column) for column in zip(*SLIP, strict=True)] if turned else SLIP
    result = graded(FORMS[name]([["Homework 2"], *table]), name)
    assert outcome(result) == outcome(grader.grade(lecture(), ANSWERS / "carried-slip.csv"))


@pytest.mark.parametrize(
    "table",
    [
        "x1|x2|y|net|ŷ|w1|w2|theta\n1|1|1|8|1|2|3|3\n3|2|-1|15|1|-1|1|2\n3|5|1|4|1|-1|1|2\n4|1|-1|-1|-1|-1|1|2",
        "x|y|t|v|out|w0|w1|w2\n1|1|1|8|1|||\n3|2|-1|15|1|2|-1|1\n3|5|1|4|1|||\n4|1|-1|-1|-1|||",
        "t|y|f(s)|w1|w2|b\n1|8|1|2|3|3\n2|15|1|-1|1|2\n3|4|1|-1|1|2\n4|-1|-1|-1|1|2",
        "w1|w2|b|s|y|w1|w2|b\n2|3|3|8|1|2|3|3\n2|3|3|15|1|-1|1|2\n-1|1|2|4|1|-1|1|2\n-1|1|2|-1|-1|-1|1|2",
        "epoch|t|s|y|w1|w2|b\n1|1|8|1|2|3|3\n1|2|15|1|2|3|3\n1|3|4|1|-1|1|2\n1|4|-1|-1|-1|1|2",
        "t|s|y|w1|w2|b\n0|||2|3|3\n1|8|1|||\n2|15|1|-1|1|2\n3|4|1|||\n4|-1|-1|||",
        "t|s|y|Δw1|Δw2|Δb\n0|8|1|0|0|0\n1|15|1|-3|-2|-1\n2|4|1|0|0|0\n3|-1|-1|0|0|0",
        "x|s|y|w|b\n(1, 1)|8|1|(2, 3)|3\n(3, 2)|15|1|(-1, 1)|2\n(3, 5)|4|1||\n(4, 1)|-1|-1||",
        "|||Old||New|\nt|s|y|w1|w2|w1|w2\n1|8|1|2|3|2|3\n2|15|1|2|3|-1|1\n3|4|1|-1|1|-1|1\n4|-1|-1|-1|1|-1|1".replace(
            "\nt|s|y|w1|w2|w1|w2", "|\nt|s|y|w1|w2|w1|w2|b"
        ).replace("|-1|1\n3", "|-1|1|2\n3"),
        "Lépés|Összeg|Kimenet|w1|w2|b\n1|8|1|2|3|3\n2|15|1|-1|1|2\n3|4|1|-1|1|2\n4|-1|-1|-1|1|2",
        "t|x1·w1|s|y|error|w1|w2|b|note\n1|2|8|1|0||||ok\n2|6|15|1|-2|-1|1|2|wrong\n3|-3|4|1|0||||\n4|-4|-1|-1|0||||",
        "1.1.s|8\n1.1.y|1\n1.2.s|15\n1.2.y|1\n1.2.w|(-1; 1)\n1.2.b|2\n"
        "1.3.s|4\n1.3.y|1\n1.4.s|-1\n1.4.y|-1",
    ],
    ids=[
        "y is the target",
        "y is an input and t the target",
        "y is the sum",
        "one header twice",
        "the sheet's own header, with the weights before",
        "a carry-over row",
        "changes only, counted from 0",
        "vectors",
        "two header rows",
        "titles in another language",
        "columns on the way",
        "ids",
    ],
)
def test_roles_are_settled_by_titles_givens_and_relations(graded, table):
    result = graded(FORMS["semicolon.csv"](rows(table)), exercise=ONE_EPOCH)
    assert (result.status, result.score, as_json(result)["notes"]) == ("graded", 1, [])


def test_the_result_says_how_the_file_was_read_and_where_each_value_stands(graded):
    table = rows(
        "Step|w1|w2|bias|net|out\n1|2|3|3|8|1\n2|2|3|3|15|1\n3|-1|1|2|40|1\n4|-1|1|2|-1|-1"
    )
    result = graded(FORMS["book.xlsx"](table), "a.xlsx", ONE_EPOCH)
    assert as_json(result)["reading"] == [
        "the file as a workbook",
        "the columns as: Step → the row, w1, w2, bias → b, net → s, out → y",
        "each row's weights as those before its step",
    ]
    spots = {mark.id: (mark.line, mark.cell) for mark in result.marks}
    assert (marked(result, "wrong"), spots["1.3.s"], spots["1.2.w1"]) == (
        ["1.3.s"],
        (4, "E4"),
        (4, "B4"),
    )


def test_two_readings_that_are_marked_differently_go_to_review(graded):
    # Either the last update changed w1 alone, or w1 was changed for nothing one step earlier.
    spec = lecture(samples=[{"x": [1, 1], "target": 1}, {"x": [3, 2], "target": -1}], epochs=1)
    result = as_json(graded("t,s,y,w1,w2,bias\n1,8,1,2,3,3\n2,15,1,-1,3,3\n", exercise=spec))
    assert result["status"] == "review"
    assert "two ways" in result["reasons"][0]
    assert "before its step" in result["reasons"][0]


def test_a_second_table_of_sums_is_the_second_pass(graded):
    first = "Epoch 1\nt|s|y|w1|w2|b\n1|8|1|||\n2|15|1|-1|1|2\n3|4|1|||\n4|-1|-1|||"
    second = "\nCheck\nt|s|y\n1|2|1\n2|1|1\n3|4|1\n4|-1|-1\nε = 2"
    result = graded(FORMS["pipes.md"](rows(first + second)), "a.md", lecture(epochs=1))
    assert (result.status, result.score) == ("graded", 1)


def test_steps_may_be_counted_on_through_the_epochs(graded):
    sums = [value for id, value in key(lecture()).items() if id.endswith(".s")]
    table = "step,s\n" + "".join(f"{n},{s}\n" for n, s in enumerate(sums, 1))
    assert graded(table, exercise=lecture(ask=["s"])).score == 1


def test_a_linear_neurons_y_is_its_sum(graded):
    table = "x1,x2,w1,w2,b,y,t,E\n1,1,0.1,0.1,0.1,0.3,1,0.7\n1,-1,0.17,0.17,0.17,0.17,1,0.83\n"
    result = graded(table + "Final: w1 = 0.253; w2 = 0.087; b = 0.253", exercise=exercise(ADALINE))
    assert (result.status, result.score) == ("graded", 1)


def test_k_means_with_the_centres_in_the_captions(graded):
    spec = exercise(
        {"model": "kmeans", "samples": [[0, 0], [0, 2], [6, 8]], "centres": [[0, 2], [0, 8]]}
    )
    header = "| Point | Distance to A | Distance to B | Cluster |\n|--|--|--|--|\n"
    work = (
        f"Centroids: A: (0, 2) B: (0, 8)\n{header}| (0, 0) | 2 | 8 | A |\n| (0, 2) | 0 | 6 | A |\n"
    )
    work += f"| (6, 8) | 8.485 | 6 | B |\n\nCentroids: A: (0,1) B: (6, 8)\n{header}"
    work += "| (0, 0) | 1 | 10 | A |\n| (0, 2) | 1 | 8.458 | A |\n| (6, 8) | 9.22 | 0 | B |\n"
    result = graded(work, "a.md", spec)
    assert (result.status, mistakes(result)) == ("graded", [("slip", "digit", ["2.2.d2"])])
    assert marked(result, "missing") == []


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("x1|x2|s|y|w1\n1|1|8|1|2\n3|5|24|1|2\n3|2|15|1|-1", "not taken in the exercise's order"),
        (
            "t|s|y|p|q|r\n1|8|1|71|5|9\n2|15|1|13|44|17\n3|4|1|29|3|81\n4|-1|-1|6|52|33",
            "could not be placed",
        ),
        ("x1|x2|d|s|y\n7|7|1|38|1\n9|4|-1|33|1\n2|8|-1|31|1", "may be for another exercise"),
    ],
    ids=range(3),
)
def test_a_table_that_may_be_misread_goes_to_review(graded, table, words):
    result = as_json(graded(FORMS["comma.csv"](rows(table)), exercise=ONE_EPOCH))
    assert (result["status"], result["score"] != 0) == ("review", True)
    assert words in " ".join(result["reasons"])


def test_merged_cells_in_a_page(graded):
    page = """<table><tr><th rowspan=2>Epoch<th rowspan=2>s<th rowspan=2>y<th colspan=3>New weights
    <tr><th>w<sub>1</sub><th>w<sub>2</sub><th>b
    <tr><td rowspan=4>I<td>8<td>1<td><td><td><tr><td>1,5·10<sup>1</sup><td>1<td>&minus;1<td>1<td>2
    <tr><td>4<td>1<td><td><td><tr><td>-1<td>-1<td><td><td></table><script>s = 99</script>"""
    result = graded(page, "a.html", ONE_EPOCH)
    assert (result.status, result.score) == ("graded", 1)

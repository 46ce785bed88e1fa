"""Documents for forms with values outside all loops, several loops, or deeper ones."""

import io
import re

import openpyxl
import pytest

import grader
from grader.rendering import sheets, solutions
from grader.rendering.quizzes import gaps, pages
from grader.rendering.writer import Writer
from tests.shapes import each_shape, shaped, spec_of
from tests.sheets import key


def titles(shape, parts):
    writer = Writer(shaped(shape), "text", "en")
    return [str(writer.write(each.title)) for each in parts]


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("no loop", ["Calculation"]),
        ("around a loop", ["Before the loop", "Loop", "Result"]),
        ("two loops", ["Loop 1", "Between the loops", "Loop 2"]),
        ("two inner loops", ["Epoch I", "Epoch II"]),
    ],
)
def test_a_solution_and_a_sheet_have_the_same_parts(shape, expected):
    chapters = solutions.chapters(shaped(shape), Writer(shaped(shape), "text", "en"))
    assert titles(shape, chapters) == titles(shape, sheets.printed_grids(shaped(shape))) == expected


def test_a_deeper_loop_has_a_table_for_each_turn_around_it():
    assert titles("three deep", sheets.printed_grids(shaped("three deep")))[:4] == [
        "Epoch I",
        "Epoch I, i = 1",
        "Epoch I, i = 2",
        "Epoch I, at the end",
    ]


def test_a_loop_without_an_inner_one_is_one_table_and_an_open_one_has_ten_rows():
    fixed, open, _ = sheets.printed_grids(shaped("for before while"))
    assert [[entry.content for entry in row[:2]] for row in fixed.parts[0].rows] == [
        [1, 3],
        [2, 7],
        [3, 5],
        [4, 11],
    ]
    assert [len(part.rows) for part in open.parts] == [10]


@pytest.mark.parametrize("format", ["md", "html", "csv", "yaml"])
def test_a_sheet_does_not_show_how_often_a_loop_runs(format):
    given = {"Y": [2, 9, 4], "c": 4, "r": 0.6}
    short, long = (grader.loads(spec_of("while in for", given=given | {"a": a})) for a in (66, 999))
    assert len(key(short)) < len(key(long))
    texts = (grader.sheet(each, format) for each in (short, long))
    assert len({re.sub(r"\b(66|999)\b", "", text) for text in texts}) == 1


def test_a_csv_sheet_has_a_column_for_each_counter():
    rows = re.sub(r'(?m)^"?#.*\n', "", grader.sheet(shaped("three deep"), "csv")).splitlines()
    assert [row.split(",")[:4] for row in (*rows[:4], rows[-1])] == [
        ["part", "epoch", "i", "j"],
        ["Loop", "1", "", ""],
        ["Loop", "1", "1", ""],
        ["Loop", "1", "1", "1"],
        ["Result", "", "", ""],
    ]


@pytest.mark.parametrize("format", ["md", "html", "csv", "yaml"])
def test_the_algorithm_comes_before_the_rules(format):
    text = grader.sheet(shaped("one loop"), format)
    assert 0 < text.index("Algorithm") < text.index("Where needed, round")


def test_a_workbook_indents_the_algorithm():
    book = openpyxl.load_workbook(io.BytesIO(grader.sheet(shaped("one loop"), "xlsx")))
    column = [row[0] for row in book.active.iter_rows()]
    start = [cell.value for cell in column].index("Algorithm") + 1
    assert [cell.alignment.indent for cell in column[start : start + 3]] == [0, 2, 2]


@each_shape
def test_a_quiz_has_the_algorithm_and_a_place_for_each_gap(shape):
    exercise = shaped(shape)
    own, decoys = gaps.gaps_of(exercise), gaps.decoys(exercise)
    page = pages.whole_sheet(Writer(exercise, "html", "en"), own, decoys)
    placed = sorted(map(int, re.findall(r"\[gap (\d+)]", pages.with_gaps(page, "[gap {}]".format))))
    assert ("Algorithm" in page, placed) == (True, list(range(len(own) + len(decoys))))

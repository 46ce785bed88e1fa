"""Reading work on forms with values outside all loops, several loops, or deeper ones."""

import re

import pytest

import grader
from grader.rendering import documents, sheets
from grader.rendering.grids import Entry, grids
from tests.filling import fill_workbook, filled_table, filled_yaml
from tests.shapes import each_shape, shaped
from tests.sheets import key, marked


@pytest.fixture
def read(tmp_path):
    def grade(shape, name, text, lang="en"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return grader.grade(shaped(shape), path, lang)

    return grade


def outcome(result):
    return result.score, result.status


@each_shape
@pytest.mark.parametrize("lang", ["en", "pl"])
def test_its_own_sheets_read_back(read, shape, lang):
    exercise = shaped(shape)
    for name, fill in (("a.csv", filled_table), ("a.yaml", filled_yaml)):
        result = read(shape, name, fill(exercise, key(exercise), lang), lang)
        assert (name, *outcome(result)) == (name, 1, "graded")


@each_shape
def test_its_workbook_reads_back_blank_and_filled_in(shape, tmp_path):
    exercise = shaped(shape)
    (path := tmp_path / "a.xlsx").write_bytes(grader.sheet(exercise, "xlsx", "ru"))
    assert outcome(grader.grade(exercise, path, "ru")) == (0, "graded")
    fill_workbook(exercise, path, key(exercise))
    result = grader.grade(exercise, path, "ru")
    assert (*outcome(result), result.notes) == (1, "graded", [])


@each_shape
@pytest.mark.parametrize(("format", "lang"), [("text", "en"), ("md", "pl"), ("html", "ru")])
def test_its_worked_lines_and_its_tables_each_read_back(read, shape, format, lang):
    solution = grader.render(grader.solve(shaped(shape)), format, lang)
    lines, _ = re.split(r"(?m)^(?:## |<h2>)?(?:Summary|Podsumowanie|Сводка)\b", solution)
    for text in (solution, lines, documents.key(shaped(shape), format, lang)):
        result = read(shape, f"a.{'txt' if format == 'text' else format}", text, lang)
        assert outcome(result) == (1, "graded")


@each_shape
@pytest.mark.parametrize("name", ["a.txt", "a.yaml"])
def test_bare_values_by_id_are_read(read, shape, name):
    text = "".join(f"{id}: {value}\n" for id, value in key(shaped(shape)).items())
    assert outcome(read(shape, name, text)) == (1, "graded")


@each_shape
@pytest.mark.parametrize("format", ["md", "html"])
def test_a_printed_sheet_that_is_filled_in_reads_back(read, shape, format, monkeypatch):
    answers = key(shaped(shape))

    def filled_in(form, extent, blank, compact):
        return grids(
            form, extent, lambda cell, id: Entry(answers[id]) if id in answers else blank(cell, id)
        )

    monkeypatch.setattr(sheets, "grids", filled_in)
    result = read(shape, f"a.{format}", grader.sheet(shaped(shape), format))
    assert outcome(result) == (1, "graded")


def test_an_outer_counter_need_not_be_repeated(read):
    exercise = shaped("three deep")
    table = filled_table(exercise, key(exercise), "en")
    shorter, count = re.subn(r"(?m)^Loop,\d,\d,([23]),", r",,,\1,", table)
    assert (count, *outcome(read("three deep", "a.csv", shorter))) == (8, 1, "graded")


def test_a_row_without_its_counter_goes_to_a_person(read):
    result = read("one loop", "a.csv", "t,a,d\n1,18,36\n,46,276\n3,66,264\n4,110,1100\n")
    assert (result.reason_codes, marked(result, "wrong")) == (["unplaced_numbers"], [])


def test_a_value_past_an_inner_loop_is_not_taken_for_the_turns_own():
    answers = key(shaped("three deep"))
    answers["1.7.a"] = answers.pop("1.a")
    assert grader.grade(shaped("three deep"), answers).reason_codes == ["unknown_entries"]


def test_lines_without_headings_go_on_into_the_next_loop(read):
    exercise = shaped("two loops")
    text = "".join(f"{id.rpartition('.')[2]} = {value}\n" for id, value in key(exercise).items())
    assert outcome(read("two loops", "a.txt", text)) == (1, "graded")

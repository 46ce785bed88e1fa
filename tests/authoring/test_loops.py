"""Advice, variants, exams and marking on paper, for forms with any nesting of loops."""

import json

import openpyxl
import pytest
import yaml

import grader
from grader.advice import checking
from grader.authoring import continuing, simulating
from tests.filling import filled_table
from tests.shapes import each_shape, shaped, spec_of
from tests.sheets import key, marked


@each_shape
def test_simulated_students_are_marked(shape):
    results = [
        grader.grade(shaped(shape), simulating.simulated_work(shaped(shape), number))
        for number in (0, 1)
    ]
    assert [len(marked(result, "wrong")) for result in results] == [0, 1]


@each_shape
def test_a_solution_goes_on_from_a_students_value(shape):
    first = next(iter(key(shaped(shape))))
    trace, result = continuing.continued(shaped(shape), {first: "9"})
    assert marked(result, "wrong") == [first]
    assert "The student wrote" in grader.render(trace, "text")


@pytest.mark.parametrize("shape", ["no loop", "around a loop", "while in for"])
def test_a_variant_has_other_numbers_and_the_same_ids(shape):
    ranges = {"a": [3, 12], "c": [2, 9]}
    example = grader.loads(spec_of(shape, variants={"seed": "tests", "ranges": ranges}))
    drawn = [key(grader.variant(example, student)) for student in ("s1", "s2", "s3")]
    assert any(each != key(example) for each in drawn)
    assert {len(each) for each in drawn} == {len(key(example))}


@pytest.mark.parametrize(("sign", "codes"), [("==", ["workload"]), (">", ["workload", "at_zero"])])
def test_equal_sides_are_a_tie_unless_the_condition_asks_for_just_that(sign, codes):
    algorithm = f"m = a * c\nif m {sign} 24:\n    m = m * r"
    advice = checking.advice(grader.loads(spec_of("no loop", algorithm=algorithm)))
    assert [each.code for each in advice if each.code != "suggestion"] == codes


@pytest.fixture
def exam(tmp_path):
    shapes = ("one formula", "around a loop")
    for number, shape in enumerate(shapes):
        (tmp_path / f"{number}.yaml").write_text(spec_of(shape))
    tasks = [{"spec": f"{number}.yaml", "points": 5} for number in range(len(shapes))]
    (path := tmp_path / "exam.yaml").write_text(json.dumps({"tasks": tasks}))
    return grader.load(path)


def test_an_exams_solution_and_its_answers_by_id_read_back(exam, tmp_path):
    answers = {f"task{n}": key(exercise) for n, exercise in enumerate(exam.exercises, 1)}
    tables = (f"Task {n}\n{filled_table(e, key(e), 'en')}" for n, e in enumerate(exam.exercises, 1))
    files = {
        "a.yaml": yaml.safe_dump({"answers": answers}),
        "a.md": grader.render(grader.solve(exam), "md"),
        "a.csv": "".join(tables),
    }
    for name, text in files.items():
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        result = grader.grade(exam, path)
        assert (name, result.score, result.status) == (name, 1, "graded")


def test_an_exams_workbook_takes_a_value_outside_all_loops(exam, tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(grader.sheet(exam, "xlsx"))
    book = openpyxl.load_workbook(path)
    book.worksheets[0].cell(book.worksheets[0].max_row, 2).value = "6"
    book.save(path)
    result = grader.grade(exam, path)
    assert (result.score, result.status) == (0.5, "graded")

"""The bundled papers, from packing to the gradebook, with a simulated class."""

import io
import random
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader

import grader
from grader.specs.choices import letter_of
from grader.specs.loading import bundled_exams
from tests.cohort import classroom
from tests.contract.student import Habit, Student, other_value
from tests.filling import fill_worksheet

STUDENTS = 4
MAXIMUM = 100


def worked(path, variant, *, slips):
    """Fills the student's own workbook. With `slips`, the first task's first value is wrong."""
    book = openpyxl.load_workbook(path)
    for task, worksheet in zip(variant.tasks, book.worksheets[1:], strict=True):
        if task.choice:
            letters = (letter_of(each, variant.language_or(None)) for each in task.choice.correct)
            worksheet.cell(worksheet.max_row, 2, ", ".join(letters))
        elif task.exercise:
            first = next(event.id for event in task.exercise.key.events if event.asked)
            slip = other_value(task.exercise.precision, random.Random(1))
            own = {first: slip} if slips and task.number == 1 else {}
            answers = Student(task.exercise, Habit(), own).work().answers
            fill_worksheet(task.exercise, worksheet, answers)
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_there_is_a_paper_in_each_language():
    assert {grader.load(name).language_or(None) for name in bundled_exams()} == {"en", "pl", "ru"}
    assert set(bundled_exams()) <= set(classroom.run("list").stdout.split())


@pytest.mark.parametrize("name", bundled_exams())
def test_a_class_is_packed_and_marked_into_the_gradebook(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exam, people = grader.load(name), classroom.pupils(STUDENTS)
    classroom.write_csv("class.csv", [["id", "name"], *([p.email, p.name] for p in people)])
    packing = classroom.run("pack", name, "--roster", "class.csv", "--format", "xlsx", "-o", "out")
    assert packing.exit_code == 0, packing.stderr
    assert len(PdfReader("out/print.pdf").pages) <= 4 * STUDENTS

    _, *issued = classroom.read_csv("out/keys/variants.csv")
    for pupil, (_, _, _, file) in zip(people, issued, strict=True):
        variant = grader.variant(exam, pupil.email)
        pupil.files = {"work.xlsx": worked(Path("out", file), variant, slips=pupil is people[0])}
    classroom.write_zip("in.zip", classroom.moodle_files(people))
    classroom.write_csv("Grades.csv", classroom.moodle_rows(people, f"{MAXIMUM}.00"))
    marking = ("grade", name, "in.zip", "--gradebook", "Grades.csv", "-o", "marked")

    classroom.run(*marking)
    assert {row[4] for row in classroom.read_csv("marked/Grades.csv")[1:]} == {""}

    (essay,) = (task for task in exam.tasks if not task.exercise and not task.choice)
    overrides = Path("marked/overrides.yaml")
    line = f"    {essay.number}: "
    overrides.write_text(overrides.read_text("utf-8").replace(line, f"{line}1 "), "utf-8")
    classroom.run(*marking)
    first, *others = (float(row[4]) for row in classroom.read_csv("marked/Grades.csv")[1:])
    expected = float(MAXIMUM * (exam.points - essay.points + 1) / exam.points)
    assert others == pytest.approx([expected] * (STUDENTS - 1), abs=0.005)
    assert expected - 5 < first < expected

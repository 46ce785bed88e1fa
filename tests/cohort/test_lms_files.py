"""Files as Moodle writes and reads them, and feedback as Canvas shows it.

`moodle/` has downloads from a running Moodle, whose students are simulated.
"""

import io
import os
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

import grader
from grader.reading.opened import open_all
from tests.cohort import classroom
from tests.cohort.classroom import as_json, read_csv, run, with_slips, write_csv, write_zip
from tests.cohort.test_overrides import FILE
from tests.sheets import key

MOODLE = Path(__file__).with_name("moodle")
DOWNLOADED, AS_PHP_READS_IT = 1_800_000_000, "2027-01-15T08:00:00+00:00"


def mark_download(course, name):
    """Moodle's own names and worksheet, with right work in each folder."""
    with zipfile.ZipFile(MOODLE / f"{name}.zip") as archive:
        folders = [path.partition("/")[0] for path in archive.namelist()]
    write_zip("in.zip", {f"{each}/a.json": as_json(key(course.exercise)) for each in folders})
    shutil.copy(MOODLE / f"{name}-Grades.csv", "Grades.csv")
    os.utime("Grades.csv", (DOWNLOADED, DOWNLOADED))
    course.mark_again()
    return read_csv("Grades.csv")[1:], read_csv("out/Grades.csv")[1:]


@pytest.mark.parametrize(("name", "comment"), [("pl", "Wynik: 10"), ("ru", "Результат: 10")])
def test_a_polish_or_russian_worksheet_can_be_imported(course, name, comment):
    before, after = mark_download(course, name)
    assert [(row[4], row[9]) for row in after[:3]] == [("10,00", AS_PHP_READS_IT)] * 3
    assert after[0][10].startswith(comment)
    assert ([row[5:9] for row in after], after[3:]) == ([row[5:9] for row in before], before[3:])
    assert course.report.count("<span>Late</span>") == 3
    assert "Mary_Jo van der Berg" in course.report


def test_the_time_is_found_in_a_worksheet_of_any_language(course):
    rows = classroom.moodle_rows(course.people)
    rows[0] = [f"Titre {letter}" for letter in "abcdefghij"]
    rows[1][8] = "lundi 4 janvier 2027, 18:47"
    write_zip("in.zip", classroom.moodle_files(course.people))
    os.utime(write_csv("Grades.csv", rows), (DOWNLOADED, DOWNLOADED))
    course.mark_again("--grade-column", "Titre e")
    times = [row[7:9] for row in read_csv("out/Grades.csv")[1:3]]
    assert times == [[rows[1][7], AS_PHP_READS_IT], [rows[2][7], "-"]]


def test_sheets_from_a_polish_worksheet_have_names(course):
    packing = ["--format", "md", "-o", "packed", "--gradebook"]
    run("pack", "homework.yaml", *packing, MOODLE / "pl-Grades.csv")
    assert "Łukasz Żółć" in [row[1] for row in read_csv("packed/keys/variants.csv")]


def test_anonymous_marking_goes_by_the_numbers(course):
    _, after = mark_download(course, "blind")
    assert [row[2] for row in after[:4]] == ["10.00", "10.00", "10.00", ""]


def test_each_member_gets_the_groups_mark_and_the_feedback_goes_to_the_group(course):
    _, after = mark_download(course, "team")
    assert [row[5] for row in after] == ["10.00"] * 4 + [""] * 4
    assert set(classroom.as_moodle_takes("out/feedback.zip")) == {1, 2}
    FILE.write_text("Team A: {mark: 6}\ns4@example.com: {mark: 2}\n")
    course.mark_again()
    assert [row[5] for row in read_csv("out/Grades.csv")[1:5]] == ["6.00", "6.00", "10.00", "2.00"]
    assert set(classroom.as_moodle_takes("out/feedback.zip")) == {1, 2}


def test_a_group_may_work_on_any_members_variant_and_is_not_accused(course):
    course.use(variants={"seed": "teams"})
    second, fourth = (grader.variant(course.exercise, f"s{n}@example.com") for n in (2, 4))
    files = {
        "Team A_71_assignsubmission_file/a.json": as_json(key(second), variant=second.code),
        "Team B_2_assignsubmission_file/a.json": as_json(with_slips(fourth, 2, 1)),
        "Team C_3_assignsubmission_file/a.json": as_json(key(second), variant=second.code),
    }
    write_zip("in.zip", files)
    shutil.copy(MOODLE / "team-Grades.csv", "Grades.csv")
    course.mark_again()
    first, other, third, last, *rest = (row[5] for row in read_csv("out/Grades.csv")[1:])
    assert (first, other, third, rest) == ("10.00", "10.00", last, [""] * 4)
    assert (0 < float(last) < 10, "The same rare slips" in course.report) == (True, False)


def test_before_4_1_each_member_has_a_folder_with_the_groups_name(course):
    work = as_json(key(course.exercise))
    write_zip("in.zip", {"Team A-Anna Smith_71_assignsubmission_file_/a.json": work})
    shutil.copy(MOODLE / "team-Grades.csv", "Grades.csv")
    course.mark_again()
    assert [row[5] for row in read_csv("out/Grades.csv")[1:3]] == ["10.00", ""]


def test_no_sheet_is_sent_to_a_group_under_a_participants_number(course):
    worksheet = MOODLE / "team-Grades.csv"
    run("pack", "homework.yaml", "--format", "md", "-o", "p", "--gradebook", worksheet)
    assert (Path("p/sheets").exists(), Path("p/sheets.zip").exists()) == (True, False)


def test_feedback_for_canvas_opens_under_the_students_own_file_name(course):
    right = as_json(key(course.exercise))
    kinds = ("xlsx", "docx", "ods", "csv", "txt", "html", "zip", "jpg")
    people = classroom.pupils(len(kinds))
    for each, kind in zip(people, kinds, strict=True):
        each.files = {f"sheet.{kind}": b"\xff\xd8\xff"}
    write_zip("in.zip", classroom.canvas_files(people))
    write_csv("Grades.csv", classroom.canvas_rows(people))
    FILE.parent.mkdir()
    FILE.write_text("".join(f"{p.email}: {{mark: 13, comment: =A1 <b>}}\n" for p in people))
    assert "cannot take the feedback for" in course.mark_again().stdout
    returned = [data for _, data in sorted(classroom.as_canvas_takes("out/feedback.zip").items())]
    assert len(returned) == len(kinds) - 1
    assert zipfile.ZipFile(io.BytesIO(returned.pop())).namelist() == ["feedback.html"]
    for kind, data in zip(kinds, returned, strict=False):
        rows = open_all([(f"sheet.{kind}", data)], "en")[0].content.rows
        assert "13 of 20" in " ".join(row.text or " ".join(row.cells) for row in rows), kind
    cells = openpyxl.load_workbook(io.BytesIO(returned[0])).active["A"]
    assert "f" not in {cell.data_type for cell in cells}
    people[-1].files |= {"work.json": right}
    write_zip("in.zip", classroom.canvas_files(people))
    assert "cannot take" not in course.mark_again().stdout

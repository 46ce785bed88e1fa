"""Whose work each hand-in is, and on whose variant."""

import os
import zipfile
from pathlib import Path

import pytest

import grader
from tests.cohort import classroom
from tests.cohort.classroom import as_json, read_csv, with_slips, write_csv, write_zip
from tests.sheets import key


def test_a_variant_is_found_without_a_code_or_from_another_roster(course):
    course.use(variants={"seed": "found"})
    albums = [grader.variant(course.exercise, f"A{n}") for n in range(3)]
    course.people[0].files = {"a.json": as_json(key(albums[0]), variant=albums[0].code)}
    course.people[1].files = {"a.json": as_json(key(albums[1]), student="A1")}
    course.people[2].files = {"a.json": as_json(key(albums[2]))}
    course.mark()
    assert course.grades == ["", "", "", "20.00", "20.00", "20.00"]
    assert course.report.count("was not drawn from any id") == 2
    write_csv("roster.csv", [["id", "name"], *([f"A{n}", course.people[n].name] for n in range(3))])
    course.mark_again("--roster", "roster.csv")
    assert course.grades == ["20.00"] * 6
    del course.people[3:]  # then all were packed for the other roster
    course.mark()
    assert course.grades == ["20.00", "20.00", ""]


def test_work_is_never_written_into_a_strangers_row(course):
    course.people[0].name = "Group Alpha"
    stranger = classroom.Pupil(77, "Simulated Stranger", course.people[1].files)
    write_zip("in.zip", classroom.moodle_files([*course.people, stranger]))
    write_csv("Grades.csv", classroom.moodle_rows(classroom.pupils(6)))
    course.mark_again()
    assert course.grades == ["", *["20.00"] * 5]
    assert course.report.count("gets no grade until you say") == 2
    assert len(classroom.as_moodle_takes("out/feedback.zip")) == 5


def test_another_assignments_gradebook_is_refused(course):
    write_zip("in.zip", classroom.moodle_files(course.people))
    write_csv("Grades.csv", classroom.moodle_rows(classroom.pupils(20)[10:]))
    done = course.mark_again()
    assert (done.exit_code, Path("out").exists()) == (1, False)
    assert done.stderr.startswith("Grades.csv:1: none of the submissions")


def test_loose_files_are_matched_by_their_names_or_their_sheets(course):
    right, people = key(course.exercise), course.people
    files = {
        f"{people[0].email}.json": as_json(right),
        f"{people[1].name}/work.json": as_json(right),
        "lab_1_2_x.json": as_json(right, student=people[2].email.upper()),
        "lab_1_3_y.json": as_json(right, student=people[3].email),
        "again.json": as_json(with_slips(course.exercise, 1, 1), student=people[3].email),
        f"{people[4].email}.yaml": as_json(right, student=people[5].email),
    }
    write_zip("in.zip", files)
    write_csv("Grades.csv", classroom.moodle_rows(people))
    course.mark_again()
    assert course.grades == ["20.00", "20.00", "20.00", "", "", ""]


def test_names_that_disagree_put_no_grade_in_either_row(course):
    table = [["id", "name", "grade"], [1, "Simulated A", ""], [2, "Simulated B", ""]]
    write_csv("Grades.csv", table)
    work = as_json(key(course.exercise))
    for name, grades in [
        ("Simulated A/homework_2.json", ["5.00", ""]),
        ("Simulated A/2.json", ["", ""]),
    ]:
        write_zip("in.zip", {name: work})
        course.mark_again("--out-of", 5)
        assert [row[2] for row in read_csv("out/Grades.csv")[1:]] == grades
    write_csv("Grades.csv", classroom.moodle_rows(course.people))
    write_zip(
        "in.zip",
        {f"{course.people[0].name}_{course.people[1].id}_assignsubmission_file/a.json": work},
    )
    course.mark_again()
    assert course.grades == [""] * 6


@pytest.mark.parametrize(
    ("folder", "grade"),
    [
        ("Team A", ""),
        ("Ivan Petrov", "20.00"),
        ("Иван Петров".encode("cp866").decode("cp437"), "20.00"),
    ],
)
def test_a_name_in_another_script_must_still_be_theirs(course, folder, grade):
    course.people[0].name = folder
    write_zip("in.zip", classroom.moodle_files(course.people))
    course.people[0].name = "Иван Петров"
    write_csv("Grades.csv", classroom.moodle_rows(course.people))
    course.mark_again()
    assert course.grades[0] == grade


def test_two_users_with_one_name_are_not_one_student(course):
    people = course.people[:3]
    people[1].name = people[0].name
    write_zip("in.zip", classroom.moodle_files(people))
    write_csv("Grades.csv", [["id", "name", "grade"], *([p.email, p.name, ""] for p in people[1:])])
    assert "Need review: 2." in course.mark_again("--out-of", 5).stdout
    assert [row[2] for row in read_csv("out/Grades.csv")[1:]] == ["", "5.00"]


def test_namesakes_on_a_roster_keep_their_own_ids_and_variants(course):
    course.use(variants={"seed": "namesakes"})
    first, second = course.people[:2]
    second.name = first.name
    write_csv("roster.csv", [["id", "name"], ["111111", first.name], ["222222", first.name]])
    for each, id in ((first, "111111"), (second, "222222")):
        each.files = {"a.json": as_json(key(grader.variant(course.exercise, id)))}
    course.mark("--roster", "roster.csv")
    assert (course.grades[:2], "222222" in course.feedback(0)) == (["20.00"] * 2, False)
    second.files = first.files
    course.mark("--roster", "roster.csv")
    assert course.grades[:3] == ["", "", "20.00"]


def test_anonymous_work_in_canvas_is_matched_by_its_sheet(course):
    right, (a, b, c, *_) = key(course.exercise), course.people
    first = {id: value for id, value in right.items() if id.startswith("1.")}
    files = {
        "anon_aB3xZ_9001_240001_hw.json": as_json(right, student=a.email),
        "LATE_anon_Kq7mP_9002_240002_hw.json": as_json(right, student=b.email),
        "anon_12345_9003_hw.json": as_json(first, student=c.email),
        "anon_12345_9004_rest.jpg": b"\xff\xd8\xff",
    }
    write_zip("in.zip", files)
    write_csv("Grades.csv", classroom.canvas_rows(course.people))
    assert "Marked: 2. Need review: 1." in course.mark_again().stdout
    assert [row[6] for row in read_csv("out/Grades.csv")[3:6]] == ["20.00", "20.00", ""]
    assert "anon_aB3xZ_9001_feedback.json" in zipfile.ZipFile("out/feedback.zip").namelist()


@pytest.mark.parametrize("names", ["{name}_{day}_12_2026.json", "{word}_{day}_3_homework.json"])
@pytest.mark.parametrize("rows", [classroom.moodle_rows, classroom.canvas_rows])
def test_a_date_or_a_group_in_a_name_is_no_user_of_canvas(course, names, rows):
    people, files = course.people[:4], {}
    for number, each in enumerate(people):
        name = names.format(name=each.name, word=each.name.split()[1], day=7000 + number // 2)
        files[name] = as_json(with_slips(course.exercise, number % 2, 1), student=each.email)
    write_zip("in.zip", files)
    write_csv("Grades.csv", rows(people))
    course.mark_again()
    column = 4 if rows is classroom.moodle_rows else 6
    grades = [row[column] for row in read_csv("out/Grades.csv") if "Simulated" in row[0] + row[1]]
    assert [grade == "20.00" for grade in grades if grade] == [True, False, True, False]


def test_a_namesakes_file_does_not_go_to_a_third_student(course):
    first, second, third, *_ = course.people
    second.name = first.name
    write_csv("Grades.csv", classroom.moodle_rows(course.people))
    for named, grades in ((third, ["", "", ""]), (second, ["", "20.00", ""])):
        work = as_json(key(course.exercise), student=named.email)
        write_zip("in.zip", {f"{first.name}.json": work})
        course.mark_again()
        assert course.grades[:3] == grades


def test_a_name_that_is_no_text_stops_nobody(course):
    work = as_json(key(course.exercise), student=course.people[1].email)
    Path("work").mkdir()
    Path("work", os.fsdecode("Michał.json".encode("cp1250"))).write_bytes(work)
    write_csv("Grades.csv", classroom.moodle_rows(course.people))
    classroom.run("grade", "homework.yaml", "work", "--gradebook", "Grades.csv", "-o", "out")
    assert course.grades[1] == "20.00"


def test_a_dot_does_not_hide_what_moodle_hands_over(course):
    first, second, *_ = course.people
    first.name, work = ". Simulated", first.files["work.json"]
    second.files = {".work.json": work, ".DS_Store": b"x", "._work.json": b"x"}
    second.files[".ipynb_checkpoints/work.json"] = as_json({"1.1.s": 0})
    course.mark()
    assert course.grades == ["20.00"] * 6


def test_a_number_that_several_have_gives_nobody_a_variant(course):
    course.use(variants={"seed": "shared"})
    header, *rows = classroom.moodle_rows(course.people)
    write_csv("Grades.csv", [[*header, "ID number"], *([*row, "-"] for row in rows)])
    classroom.run("pack", "homework.yaml", "--gradebook", "Grades.csv", "--format", "md", "-o", "p")
    sheets = "".join(path.read_text("utf-8") for path in Path("p/sheets").iterdir())
    assert all(course.variant(each).code in sheets for each in course.people)


def test_a_user_of_canvas_may_change_their_name_between_two_downloads(course):
    slipped, right = as_json(with_slips(course.exercise, 1, 1)), as_json(key(course.exercise))
    write_zip("in.zip", {"old_7000_1_a.json": slipped, "new_7000_2_a.json": right})
    write_csv("Grades.csv", classroom.canvas_rows(course.people))
    course.mark_again()
    assert read_csv("out/Grades.csv")[3][6] == "20.00"

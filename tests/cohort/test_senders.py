"""Whose work each hand-in is, and on whose variant."""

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
    assert course.report.count("fits no one row of the gradebook") == 2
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
    assert "For a person: 2." in course.mark_again("--out-of", 5).stdout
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
    assert "Marked: 2. For a person: 1." in course.mark_again().stdout
    assert [row[6] for row in read_csv("out/Grades.csv")[3:6]] == ["20.00", "20.00", ""]
    assert "anon_aB3xZ_9001_feedback.html" in zipfile.ZipFile("out/feedback.zip").namelist()

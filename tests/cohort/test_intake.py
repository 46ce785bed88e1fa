"""Whose each file becomes in the command, and the list that accounts for all of them."""

import io
import json
import pickle
from pathlib import Path

import openpyxl
import pytest
import yaml

import grader
from grader.reading.opened import open_all
from tests.cohort import classroom
from tests.cohort.classroom import as_json, read_csv, run, with_slips, write_csv, write_zip
from tests.cohort.test_overrides import FILE, fill_in
from tests.sheets import key

PHOTO = b"\xff\xd8\xff"
STUDENTS = {
    "s08": "Anna Smith",
    "s35": "Sean O'Brien",
    "s39": "Łukasz Żółć",
    "s40": "Иванова Анна Петровна",
    "s41": "Mary_Jo van der Berg",
    "00123": "Jan Kowalski",
    "4567": "Jan Kowalski",
    "987654": "Ann",
}


@pytest.fixture
def mark(course):
    """Marks these files against a table of the students, and gives whose each one became."""
    write_csv("Grades.csv", [["id", "name", "grade"], *([*each, ""] for each in STUDENTS.items())])

    def marked(files=None):
        if files:
            write_zip("in.zip", files)
        course.mark_again("--out-of", 10)
        rows = read_csv("out/file-list.csv")[1:]
        return {path: who.rpartition("(")[2][:-1] or outcome for path, outcome, who, *_ in rows}

    return marked


def grades():
    return {id: grade for id, _, grade in read_csv("out/Grades.csv")[1:] if grade}


def test_a_folder_of_several_students_is_not_one_students(course, mark):
    right = as_json(key(course.exercise))
    photos = {
        f"Homework 1/{name}.jpg": PHOTO + name.encode() for name in ("s40", "s35", "IMG_4567")
    }
    owners = mark({"Homework 1/s39.json": right} | photos)
    assert sorted(owners.values()) == ["s35", "s39", "s40", "undecided"]
    owners = mark({"Homework 1/stranger.json": right} | photos)
    assert sorted(owners.values()) == ["s35", "s40", "undecided", "undecided"]
    assert all(name in course.report for name in owners)


def test_without_a_list_photos_go_with_a_folders_work_unless_named_as_classmates(course):
    right = as_json(key(course.exercise))
    files = {"a/work.json": right, "a/IMG_1.jpg": PHOTO, "b/s39.json": right, "b/s40.jpg": PHOTO}
    write_zip("in.zip", files)
    assert "Marked: 2. Need review: 1." in run("grade", "homework.yaml", "in.zip", "-o", "o").stdout
    assert sorted(row[0] for row in read_csv("o/file-list.csv")[1:]) == sorted(files)


@pytest.mark.parametrize(
    ("name", "inside", "owner"),
    [
        ("s08.json.json", None, "s08"),
        ("s40_homework.json", None, "s40"),
        ("hw2-S40 (1).json", None, "s40"),
        ("s35 page1.json", None, "s35"),
        ("s35/Task One.json", None, "s35"),
        ("Sean OBrien_3_assignsubmission_file/a.json", None, "s35"),
        ("obriensean.json", None, "s35"),
        ("Mary Jo van der Berg_3_assignsubmission_file/a.json", None, "s41"),
        ("lab 2 zolc lukasz.json", None, "s39"),
        ("Анна Иванова.json", None, "s40"),
        ("Ivanova_Anna.json", None, "s40"),
        ("123.json", None, "00123"),
        ("123_homework.json", None, "00123"),
        ("004567_homework.json", None, "4567"),
        ("nr987654.json", None, "987654"),
        ("work.json", "123", "00123"),
        ("work.json", "Anna Smith", "s08"),
        ("Jan Kowalski.json", "4567", "4567"),
        ("Smith.json", "s08", "s08"),
        ("s08.json", "my-own@example.org", "s08"),
        ("Participant_49_assignsubmission_file/a.json", "s08", "s08"),
        ("Jan Kowalski.json", None, "undecided"),
        ("Smith.json", None, "undecided"),
        ("Ann Other.json", None, "undecided"),
        ("stranger_s99.json", "s08", "undecided"),
        ("s08.json", "s99", "undecided"),
        ("s08.json", "s35", "undecided"),
        ("s08_s35.json", None, "undecided"),
        ("s99/s35.json", None, "undecided"),
        ("John Stranger/a.json", "s35", "undecided"),
        ("Smith/s35.json", None, "undecided"),
        ("s08/s35.json", None, "undecided"),
        ("Kowalski.json", "s08", "undecided"),
        ("John Stranger.json", "s08", "undecided"),
        ("Anna Stranger_3_assignsubmission_file/a.json", "s08", "undecided"),
        ("Anna Smith_3_assignsubmission_file/a.json", "s35", "undecided"),
        ("Anna Smith_3_assignsubmission_file/s35.json", None, "undecided"),
    ],
)
def test_the_signs_give_work_to_one_student_or_to_a_person(course, mark, name, inside, owner):
    assert mark({name: as_json(key(course.exercise), student=inside)}) == {name: owner}
    assert grades() == ({} if owner == "undecided" else {owner: "10.00"})


def test_a_title_that_many_students_share_is_nobodys_name(course, mark):
    right, ids = as_json(key(course.exercise)), ("s08", "s35", "s39")
    files = {f"Doctor Jones/{id}.json": right for id in ids}
    files |= {f"Evening Section/{id} Hopfield Memory.json": right for id in (*ids, "s40")}
    assert "undecided" not in mark(files).values()


def test_a_strangers_file_changes_no_mark_and_the_reason_names_its_signs(course, mark):
    slipped = as_json(with_slips(course.exercise, 2, 1), student="s08")
    mark({"s08.json": as_json(key(course.exercise)), "stranger_s99.json": slipped})
    assert grades() == {"s08": "10.00"}
    assert "“s99” → nobody in the class, the id inside “s08” → Anna Smith (s08)" in course.report


def test_work_that_lacks_values_waits_for_a_file_that_may_hold_them(course, mark):
    first = {id: value for id, value in key(course.exercise).items() if id.startswith("1.")}
    rest = {id: value for id, value in key(course.exercise).items() if id not in first}
    mark({"s08.json": as_json(first), "s08 rest.json": as_json(rest, student="s35")})
    assert grades() == {}
    fill_in("  student:\n", "  student: Anna Smith\n")
    assert (set(mark().values()), grades()) == ({"s08"}, {"s08": "10.00"})


@pytest.mark.parametrize(
    ("page", "name", "owner"), [("cp866", "Иванова Анна", "s40"), ("cp852", "Łukasz Żółć", "s39")]
)
def test_a_zip_from_windows_is_read_in_its_code_page(course, mark, page, name, owner):
    stand_in = "X" * len(name)
    data = write_zip(io.BytesIO(), {f"{stand_in}.json": as_json(key(course.exercise))}).getvalue()
    Path("in.zip").write_bytes(data.replace(stand_in.encode(), name.encode(page)))
    assert mark() == {f"{name}.json": owner}
    run("grade", "homework.yaml", "in.zip", "-o", "unlisted")
    assert read_csv("unlisted/file-list.csv")[1][0] == f"{name}.json"


def test_names_that_differ_only_in_their_digits_are_told_apart(course):
    write_csv("roster.csv", [["id", "name"], *([f"s{n}", f"Student {n:02}"] for n in (1, 2, 12))])
    people = [classroom.Pupil(n, f"Student {n:02}", course.people[0].files) for n in (1, 12, 13)]
    write_zip("in.zip", classroom.moodle_files(people))
    run("grade", "homework.yaml", "in.zip", "--roster", "roster.csv", "-o", "out")
    owners = [row[2] for row in read_csv("out/file-list.csv")[1:]]
    assert owners == ["Student 01 (s1)", "Student 12 (s12)", ""]


def test_litter_copies_and_a_students_own_zip_are_listed_once_each(course, mark):
    right = as_json(key(course.exercise))
    own = write_zip(io.BytesIO(), {"a.json": right, ".git/a": b"1", ".git/b": b"2"}).getvalue()
    files = {"s08.json": right, "s08 copy.json": right, "s35.zip": own, "s39.xlsx": b"PK\3\4"}
    assert mark(files | {"__MACOSX/._s08.json": b"x", "=1+1.txt": b"Hello"}) == {
        "s08.json": "s08",
        "s08 copy.json": "s08",
        "s35.zip/a.json": "s35",
        "s35.zip/.git": "left_out",
        "s39.xlsx": "s39",
        "__MACOSX/._s08.json": "left_out",
        "'=1+1.txt": "undecided",
    }
    assert len(read_csv("out/file-list.csv")) == 8


def test_an_entry_may_give_work_to_a_group_but_not_to_nobody(course, mark):
    mark({"s08_s35.json": as_json(key(course.exercise))})
    fill_in("  student:\n", "  student: [s08, s53]\n")
    mark()
    assert (grades(), "“s53”, which fits no one student" in course.report) == ({}, True)
    FILE.write_text(FILE.read_text("utf-8").replace("s53]", "s35]"), "utf-8")
    mark()
    assert grades() == {"s08": "10.00", "s35": "10.00"}


def test_a_mark_says_that_work_is_its_senders_but_a_corrected_value_does_not(course, mark):
    mark({"s08.json": as_json(key(course.exercise), student="s35")})
    for ruling, owner in (("values: {1.1.s: 8}", "undecided"), ("mark: accept", "s08")):
        FILE.write_text(f"s08.json: {{{ruling}}}")
        assert mark() == {"s08.json": owner}


def test_assigned_photos_are_one_piece_of_work_with_one_mark(course, mark):
    mark({"IMG_1.jpg": PHOTO + b"1", "IMG_2.jpg": PHOTO + b"2"})
    for _ in range(2):
        fill_in("  student:\n", "  student: s35\n")
    fill_in("  mark:\n", "  mark: 6\n")
    assert (set(mark().values()), grades()) == ({"s35"}, {"s35": "6.00"})
    assert "Need review: 0." in course.mark_again("--out-of", 10).stdout


def test_an_assignment_does_not_pass_to_another_file_of_that_name(course, mark):
    mark({"work.json": as_json(key(course.exercise))})
    fill_in("  student:\n", "  student: s35\n")
    assert mark() == {"work.json": "s35"}
    assert mark({"work.json": as_json({"1.1.s": 1})}) == {"work.json": "undecided"}


def test_two_marks_for_one_student_must_agree(course, mark):
    mark({"a.jpg": PHOTO + b"1", "b.jpg": PHOTO + b"2"})
    for second, expected in ((4, {}), (3, {"s08": "3.00"})):
        FILE.write_text(
            f"a.jpg: {{student: s08, mark: 3}}\nb.jpg: {{student: s08, mark: {second}}}"
        )
        mark()
        assert (grades(), "several hand-ins" in course.report) == (expected, not expected)


def test_a_page_for_a_student_names_no_classmate(course):
    write_csv("roster.csv", [["id", "name"], *STUDENTS.items()])
    Path("s08.json").write_bytes(as_json(key(course.exercise), student="s39"))
    done = run("grade", "homework.yaml", "s08.json", "--roster", "roster.csv", "--format", "text")
    assert ("not clear whose" in done.stdout, "Żółć" in done.stdout) == (True, False)
    assert "Żółć" in done.stderr


def test_a_workbook_with_formulas_can_be_sent_to_another_process():
    book = openpyxl.Workbook()
    book.active.append(["1.1.s", "=4+4"])
    book.save(data := io.BytesIO())
    (opened,) = open_all([("a.xlsx", data.getvalue())], "en")
    (row,) = pickle.loads(pickle.dumps(opened)).content.rows
    assert row.cells[1].formula == "=4+4"


def test_a_groups_code_is_taken_only_without_a_roster(course):
    course.use(variants={"seed": "groups"})
    group = grader.authoring.variants.for_group(course.exercise, 0, "A")
    for each in course.people[:2]:
        each.files = {"a.json": as_json(key(group), variant=group.code, student=each.email)}
    course.mark()
    assert course.grades[:3] == ["20.00"] * 3
    write_csv("roster.csv", [["id", "name"], *([p.email, p.name] for p in course.people)])
    course.mark_again("--roster", "roster.csv")
    assert (course.grades[:3], "is a group" in course.report) == (["", "", "20.00"], True)


@pytest.mark.parametrize("student", ["s1", "S1", "a-guest"])
def test_one_file_with_a_classmates_numbers_goes_to_review(course, student):
    course.use(variants={"seed": "neighbours"})
    write_csv("roster.csv", [["id"], ["s1"], ["s2"]])
    for whose, status in ((student, "graded"), ("s2", "review")):
        Path("work.json").write_bytes(as_json(key(grader.variant(course.exercise, whose))))
        options = f"--student {student} --roster roster.csv --format json".split()
        result = json.loads(run("grade", "homework.yaml", "work.json", *options).stdout)
        assert result["status"] == status
    assert "classmates_variant" in result["reason_codes"]


@pytest.mark.parametrize("work", [[], ["empty"]])
def test_marks_for_paper_need_no_work(course, work):
    Path("empty").mkdir()
    write_csv("Grades.csv", classroom.moodle_rows(course.people))
    command = ["grade", "homework.yaml", *work, "--gradebook", "Grades.csv", "-o", "out"]
    assert "Write the marks for paper" in run(*command).stdout
    FILE.write_text(FILE.read_text("utf-8") + f"{course.people[1].email}: {{mark: 7}}\n", "utf-8")
    done = run(*command)
    assert (done.exit_code, course.grades[:3]) == (0, ["", "7.00", ""])
    assert "Marked: 1. Need review: 0. No work: 5." in done.stdout
    course.use(weights=[5, 1])  # next week's, into the same folder
    run(*command)
    assert course.grades[:3] == ["", "", ""]
    assert run("grade", "homework.yaml", *work).exit_code != 0


@pytest.mark.parametrize("other", ["s08 page2.jpg", "s08 draft.json"])
@pytest.mark.parametrize("marked", ["s08.json", "s08.jpg"])
def test_a_mark_holds_when_a_file_that_was_apart_is_now_the_students(course, mark, marked, other):
    slipped = as_json(with_slips(course.exercise, 1, 1))
    files = {other: PHOTO + b"2" if "jpg" in other else slipped}
    files[marked] = PHOTO if "jpg" in marked else as_json(key(course.exercise))
    # A class list without the id leaves both files apart, as the first release left one of them.
    listed = Path("Grades.csv").read_bytes()
    Path("Grades.csv").write_bytes(listed.replace(b"s08", b"s07"))
    mark(files)
    work = yaml.safe_load(FILE.read_bytes())[marked]["work"]
    FILE.write_text(f"s08: {{mark: 5, work: {work}}}\n")
    Path("Grades.csv").write_bytes(listed)
    for _ in range(2):
        mark()
        assert (grades(), "work has changed" in course.report) == ({"s08": "5.00"}, False)


def test_typed_work_names_the_feedback_and_not_its_photo(course, mark):
    mark({"s08 page2.jpg": PHOTO, "s08.json": as_json(key(course.exercise))})
    assert [path.name for path in Path("out/feedback").iterdir()] == ["s08.html"]


def test_a_grade_that_moves_to_another_student_is_a_change(course, mark):
    mark({"s08.json": as_json(key(course.exercise))})
    FILE.write_text("s08.json: {student: s35}\n")
    told = course.mark_again("--out-of", 10).stdout
    assert ("moved from 's08' to 's35'" in told, "(s08 → s35)" in course.report) == (True, True)
    assert "Nothing changed" in course.mark_again("--out-of", 10).stdout

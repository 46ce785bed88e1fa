"""The instructor's word, and running again."""

import json
import re
from pathlib import Path

import pytest
import yaml

from grader.jobs import classes
from tests.cohort import classroom
from tests.cohort.classroom import as_json, read_csv, with_slips
from tests.sheets import key

FILE = Path("out/overrides.yaml")


def fill_in(old, new):
    text, count = re.subn(
        f"(?m)^( *){old.lstrip()}", rf"\g<1>{new.lstrip()}", FILE.read_text("utf-8"), count=1
    )
    assert count == 1
    FILE.write_text(text, "utf-8")


@pytest.fixture
def unreadable(course):
    course.people[0].files = {"a.json": as_json(key(course.exercise) | {"2.3.s": "l6?\n# x: y"})}
    course.mark()
    assert course.grades[0] == ""
    return course


def test_a_misread_value_is_corrected_and_the_change_is_told(unreadable):
    fill_in("2.3.s: ", "2.3.s: -16 ")
    written = FILE.read_bytes()
    told = unreadable.mark_again().stdout
    assert (unreadable.grades[0], FILE.read_bytes()) == ("20.00", written)
    assert "Changed since the last run: 1." in told
    assert "(7000)': needs review -> 100.0%" in told
    assert "Nothing changed" in unreadable.mark_again().stdout


@pytest.mark.parametrize(
    ("mark", "grade"),
    [
        ("15", "15.00"),
        ("7,5", "7.50"),
        ("80 %", "16.00"),
        ("1/4", "5.00"),
        ("0", "0.00"),
        ("accept", "19.33"),
    ],
)
def test_a_mark_and_a_comment_reach_the_gradebook_and_the_student(unreadable, mark, grade):
    fill_in("  mark: ", f"  mark: {mark}")
    fill_in('  comment: ""', '  comment: "=Write <b>clearly</b>"')
    unreadable.mark_again()
    assert unreadable.grades[0] == grade
    assert read_csv("out/Grades.csv")[1][9].endswith(" &#61;Write &lt;b&gt;clearly&lt;/b&gt;")
    assert f"Score: <strong>{float(grade):g} of 20" in unreadable.feedback(0)
    assert "=Write &lt;b&gt;clearly" in unreadable.feedback(0)


def test_a_mark_is_not_given_to_later_work(unreadable):
    fill_in("  mark: ", "  mark: 3")
    unreadable.people[0].files = {"a.json": as_json(key(unreadable.exercise))}
    unreadable.mark()
    assert (unreadable.grades[0], "work has changed" in unreadable.report) == ("", True)


def test_a_blank_entry_follows_later_work_and_new_ones_are_added(unreadable):
    fill_in("# Fill", "# My note\n# Fill")
    for each in unreadable.people[:2]:
        each.files = {"a.jpg": b"\xff\xd8\xff"}
    unreadable.mark()
    assert (len(yaml.safe_load(FILE.read_bytes())), FILE.read_text("utf-8")[:9]) == (2, "# My note")
    fill_in("  mark:", "  mark: 3")
    unreadable.mark_again()
    assert unreadable.grades[:2] == ["3.00", ""]


def test_a_blank_entry_shows_the_present_work_and_keeps_its_notes(unreadable):
    fill_in("  out_of", "  # Ask them\n  out_of")
    first = {id: value for id, value in key(unreadable.exercise).items() if id.startswith("1.")}
    unreadable.people[0].files = {"a.json": as_json(first | {"1.1.s": "??"})}
    unreadable.mark()
    written = FILE.read_text("utf-8")
    (entry,) = yaml.safe_load(written).values()
    assert (list(entry["values"]), "# Ask them" in written) == (["1.1.s"], True)
    unreadable.mark_again()
    assert FILE.read_text("utf-8") == written
    fill_in("  mark: ", "  mark: accept")
    unreadable.mark_again()
    assert float(unreadable.grades[0]) == float(re.findall(r"accept = (\S+)", written)[-1])


def test_an_entry_without_work_holds_only_for_what_it_first_met(course):
    people = course.people
    people[1].files = {}
    FILE.parent.mkdir()
    FILE.write_text(f"{people[0].email}: {{mark: 3}}\n{people[1].email}: {{mark: 7}}\n")
    for _ in range(2):
        course.mark()
        assert course.grades[:3] == ["3.00", "7.00", "20.00"]
    people[0].files["work.json"] += b"\n"
    FILE.write_text(FILE.read_text().replace("3}", "3, comment: Mended}"))
    for _ in range(2):
        course.mark()
        assert course.grades[:3] == ["", "7.00", "20.00"]
    course.use(weights=[5, 1])  # next week's, into the same folder
    people[1].files = {}
    for _ in range(2):
        course.mark()
        assert course.grades[:3] == ["", "", "20.00"]
    course.use()  # and back
    people[1].files = {}
    course.mark()
    assert course.grades[:3] == ["3.00", "7.00", "20.00"]
    course.use(weights=[5, 1])
    people[1].files = {}
    course.mark()
    entries = yaml.safe_load(FILE.read_bytes())
    work = entries[f"{people[1].name} ({people[1].id})"]["work"]
    FILE.write_text(f"{people[1].email}: {{mark: 7, work: {work}}}")
    course.mark()
    assert course.grades[:3] == ["20.00", "7.00", "20.00"]
    course.use(weights=[6, 1])  # nor does that pass to the week after
    people[1].files = {}
    course.mark()
    assert course.grades[:3] == ["20.00", "", "20.00"]
    FILE.write_text(FILE.read_text().replace(work, re.findall(r"work: (\S+)”", course.report)[0]))
    course.mark()
    assert course.grades[:3] == ["20.00", "7.00", "20.00"]


@pytest.mark.parametrize("ruling", ["mark: 3", "ignore: s0@example.edu.json"])
def test_an_entry_keeps_to_its_work_through_a_run_without_it(course, ruling):
    def grade_of(files):
        classroom.write_zip("in.zip", files | {"s1@example.edu.json": right})
        course.mark_again()
        return course.grades[0]

    right, own = as_json(key(course.exercise)), "s0@example.edu.json"
    course.mark()
    FILE.write_text(f"{own}: {{{ruling}}}\n")
    assert grade_of({own: as_json({"1.1.s": 0})}) == ("3.00" if "mark" in ruling else "")
    assert [grade_of({}), grade_of({own: right})] == ["", ""]
    assert "work has changed" in course.report


def test_a_mark_that_is_saved_during_a_run_stays(unreadable, monkeypatch):
    mark = classes.mark
    monkeypatch.setattr(
        classes, "mark", lambda *given: (fill_in("mark: ", "mark: 17"), mark(*given))
    )
    unreadable.mark_again()
    monkeypatch.setattr(classes, "mark", mark)
    unreadable.mark_again()
    assert unreadable.grades[0] == "17.00"


@pytest.mark.parametrize(
    ("entry", "grades"),
    [("7003", ["20.00"] * 2), ("Ann (7003)", ["5.00", "20.00"]), ("Ann (B)", ["20.00"] * 2)],
)
def test_an_entry_never_lands_in_anothers_row(course, entry, grades):
    course.people[0].name, course.people[1].name = "Ann", "Bob"
    course.mark()
    rows = classroom.moodle_rows(course.people)
    rows[0][2], rows[1][2], rows[2][2] = "ID number", "7003", "B"  # Bob is participant 7003
    classroom.write_csv("Grades.csv", rows)
    FILE.write_text(f"{entry}: {{mark: 5}}")
    told = course.mark_again().stdout
    assert (course.grades[:2], "were not used" in told) == (grades, "5.00" not in grades)


def test_entries_may_be_written_by_hand(course):
    people = course.people
    people[0].files = {}
    people[1].files |= {"draft.json": as_json(with_slips(course.exercise, 1, 1))}
    people[3].files = {"a.jpg": b"\xff\xd8\xff"}
    FILE.parent.mkdir()
    entries = {
        people[0].email: {"mark": 11},
        people[1].name: {"ignore": "draft.json"},
        people[2].id: {"mark": "50%"},
        people[3].id: {"values": key(course.exercise)},
        "nobody": {"mark": 1},
    }
    FILE.write_text(json.dumps(entries), "utf-16")
    assert "Overrides that were not used: 'nobody'" in course.mark().stdout
    assert course.grades[:5] == ["11.00", "20.00", "10.00", "20.00", "20.00"]


def test_unmatched_work_is_given_to_its_student(course):
    classroom.write_zip("in.zip", {"mine.json": as_json(key(course.exercise))})
    classroom.write_csv("Grades.csv", classroom.moodle_rows(course.people))
    course.mark_again()
    fill_in("  student:\n", f"  student: {course.people[4].email}\n")
    course.mark_again()
    assert course.grades == ["", "", "", "", "20.00", ""]
    assert "20 of 20" in course.feedback(4)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("  mark: ", "  mark: 21", "'21' is no mark; write 0 to 20"),
        ('  comment: ""', "  comment: Good\n  but late:", "put the comment in quotes"),
        ("  mark: ", "  mark: -1", "is no mark"),
        ("  mark: ", "  makr: 2", "did you mean 'mark'?"),
        ('  comment: ""', "  comment: a: b", "put the text in quotes"),
        ('  comment: ""', "  tasks: {1: 2}", "for an exam's tasks"),
    ],
)
def test_a_bad_entry_is_refused_and_changes_nothing(unreadable, old, new, words):
    fill_in(old, new)
    before, done = classroom.files_in("out"), unreadable.mark_again()
    assert (done.exit_code, classroom.files_in("out")) == (1, before)
    assert words in done.stderr
    assert done.stderr.startswith(f"{FILE}:1")


def test_a_bare_mark_needs_one_maximum(course):
    course.use(points=10)
    FILE.parent.mkdir()
    FILE.write_text("7000: {mark: 8}")
    assert "say what it is out of" in course.mark().stderr


def test_nothing_of_an_entry_outlives_its_work(unreadable):
    fill_in('  comment: ""', "  ignore: a.json\n  comment: Hand in again")
    unreadable.people[0].files = {"a.json": as_json(key(unreadable.exercise))}
    unreadable.mark()
    assert ("work has changed" in unreadable.report, read_csv("out/Grades.csv")[1][9]) == (True, "")


def test_a_comment_goes_only_with_its_mark(course):
    course.people[0].grade = "5"
    FILE.parent.mkdir()
    FILE.write_text("7000: {mark: 100%, comment: Full marks}")
    course.mark()
    assert "Full marks" not in course.feedback(0) + Path("out/Grades.csv").read_text("utf-8")


def halves(exercise):
    right = key(exercise)
    first = {id: value for id, value in right.items() if id.startswith("1.")}
    return first, {id: value for id, value in right.items() if id not in first}


@pytest.mark.parametrize("layout", ["/", "_"])
def test_only_the_file_of_that_very_name_is_ignored(course, layout):
    first, rest = halves(course.exercise)
    parts = {"one.json": first, "two.json": rest | {"2.3.s": 5}, "fixed_two.json": rest}
    course.people[0].files = {name: as_json(own) for name, own in parts.items()}
    course.mark(layout=layout)
    fill_in("  out_of", "  ignore: two.json\n  out_of")
    course.mark_again()
    assert course.grades[0] == "20.00"


def test_a_corrected_value_leaves_the_doubt_about_another_file(course):
    first, _ = halves(course.exercise)
    course.people[0].files = {"a.json": as_json(first | {"1.2.s": "x?"}), "b.xlsx": b"PK\3\4"}
    course.mark()
    fill_in("1.2.s: ", "1.2.s: 15 ")
    course.mark_again()
    assert (course.grades[0], "b.xlsx could not be opened" in course.report) == ("", True)


def test_a_corrected_value_settles_two_files_that_differ_about_it(course):
    first, _ = halves(course.exercise)
    course.people[0].files = {"a.json": as_json(first), "b.json": as_json({"1.2.s": 51})}
    course.mark()
    fill_in("1.2.s: ", "1.2.s: 15 ")
    course.mark_again()
    assert course.grades[0] == "5.87"


def test_an_entry_under_an_id_may_give_the_work_to_another(course):
    course.people[1].files = {}
    FILE.parent.mkdir()
    FILE.write_text(f"{course.people[0].email}: {{student: {course.people[1].email}}}")
    course.mark()
    assert course.grades[:2] == ["", "20.00"]


def test_a_mark_does_not_settle_whose_work_it_is(course):
    classroom.write_zip("in.zip", {"mine.json": as_json(key(course.exercise))})
    classroom.write_csv("Grades.csv", classroom.moodle_rows(course.people))
    course.mark_again()
    fill_in("  mark: ", "  mark: 12 ")
    assert "Need review: 1." in course.mark_again().stdout
    fill_in("  student:\n", f"  student: {course.people[4].email}\n")
    course.mark_again()
    assert course.grades[4] == "12.00"


def test_the_form_that_a_run_wrote_comes_before_the_entry_that_led_to_it(course):
    absent = course.people[1]
    absent.files = {}
    FILE.parent.mkdir()
    FILE.write_text(f"{absent.email}: {{values: {{1.1.s: unclear}}}}\n")
    course.mark()
    fill_in("  mark: ", "  mark: 4 ")
    assert f"were not used: '{absent.email}'" in course.mark_again().stdout
    assert course.grades[1] == "4.00"


def test_an_earlier_hand_in_can_be_seen_and_chosen(course):
    first, _ = halves(course.exercise)
    files = {"a_7000_1_all.json": key(course.exercise), "a_LATE_7000_5_part.json": first}
    classroom.write_zip("in.zip", {name: as_json(own) for name, own in files.items()})
    classroom.write_csv("Grades.csv", classroom.canvas_rows(course.people))
    course.mark_again()
    assert {p.name for p in Path("out/review").glob("*/*.json")} == {"1-part.json", "2-all.json"}
    fill_in("  out_of", "  ignore: part.json\n  out_of")
    course.mark_again()
    assert (read_csv("out/Grades.csv")[3][6], "instead of" in course.report) == ("20.00", False)

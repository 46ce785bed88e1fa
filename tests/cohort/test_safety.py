"""Hostile zips, failed runs, and other people's files."""

import errno
import zipfile
from pathlib import Path

import pytest

from grader.jobs import class_folder, marking
from tests.cohort import classroom
from tests.cohort.classroom import as_json, files_in, run, with_slips, write_zip
from tests.sheets import key


def test_no_name_leads_out_of_the_folder(course, tmp_path, monkeypatch):
    (deep := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.chdir(deep)
    names = [
        "../../x.json",
        f"{tmp_path}/y.json",
        "..\\..\\z.json",
        "C:/con.json",
        "n" * 400 + ".json",
    ]
    files = {name: as_json(key(course.exercise), note=name) for name in names}
    write_zip("in.zip", files | {"../_1_assignsubmission_file/../../p.jpg": b"\xff\xd8\xff"})
    before = files_in(tmp_path)
    assert (
        "Marked: 5. Need review: 1."
        in run("grade", "perceptron/lecture", "in.zip", "-o", "out").stdout
    )
    assert all(name.startswith("a/b/out/") for name in files_in(tmp_path).keys() - before.keys())
    assert not any(":" in name or name.endswith("/con.html") for name in files_in("out"))


def test_a_bomb_costs_only_its_own_student(course):
    course.people[0].files = {"a.csv": bytes(30_000_000)}
    course.people[1].files = {f"{n}.txt": b"%d" % n for n in range(100)}
    done = course.mark()
    assert course.grades[:3] == ["", "", "20.00"]
    assert "larger than the limit" in done.stderr
    assert "past the limit of 60 files" in done.stderr


def test_a_zip_that_is_a_bomb_as_a_whole_is_refused(course, monkeypatch):
    monkeypatch.setattr("grader.cohort.archives.MAX_UNPACKED_BYTES", 1_000_000)
    write_zip("in.zip", {f"{n}.csv": bytes(500_000) for n in range(5)})
    done = run("grade", "homework.yaml", "in.zip", "-o", "out")
    assert (done.exit_code, "would unpack past" in done.stderr, Path("out").exists()) == (
        1,
        True,
        False,
    )


def test_a_damaged_member_or_a_rare_method_stops_no_other(course):
    course.mark()
    data = bytearray(Path("in.zip").read_bytes())
    data[120:130] = bytes(10)
    Path("in.zip").write_bytes(data)
    with zipfile.ZipFile("in.zip", "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("other.json", "{}")
    done = course.mark_again()
    assert (course.grades, len(done.stderr.splitlines())) == (["", *["20.00"] * 5], 2)


def test_a_fault_in_marking_one_sheet_stops_no_other(course, monkeypatch):
    def grade(subject, work, *rest):
        return 1 / 0 if "_7000_" in work.files[0].source else real(subject, work, *rest)

    real = marking.grade
    monkeypatch.setattr(marking, "grade", grade)
    assert "mark it by hand" in course.mark().stderr
    assert course.grades == ["", *["20.00"] * 5]


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_failed_run_leaves_the_last_one_whole(course, monkeypatch, failure):
    def put(path, data):
        if path.name == "report.html":
            raise failure
        real(path, data)

    course.mark()
    before, real = files_in("out"), class_folder.put
    course.people[0].files = {"a.jpg": b"\xff\xd8\xff"}
    monkeypatch.setattr(class_folder, "put", put)
    assert course.mark().exit_code == 1
    assert (files_in("out"), len(list(Path("out").glob(".draft*")))) == (before, 0)


def test_no_input_is_overwritten(course):
    course.mark()
    before = files_in(".")
    for line in ("in.zip --gradebook Grades.csv -o .", "out/feedback.zip -o out", "out -o out"):
        done = run("grade", "homework.yaml", *line.split())
        assert (done.exit_code, files_in(".")) == (1, before)
        assert "give -o another folder" in done.stderr


def test_an_edited_output_is_kept_and_an_outdated_one_goes(course):
    course.mark()
    Path("out/Grades.csv").write_text("my own edits")
    course.people[0].files = {}
    assert "kept as out/Grades (edited 1).csv" in course.mark().stdout
    assert Path("out/Grades (edited 1).csv").read_text() == "my own edits"
    assert len(files_in("out/feedback")) == 5


def test_the_output_does_not_depend_on_the_workers(course):
    course.people = classroom.pupils(40)
    course.use(variants={"seed": "workers"})
    for each in course.people:
        each.files = {
            "a.json": as_json(with_slips(course.variant(each), each.number % 3, each.number))
        }
    course.people[1].files = course.people[30].files
    outputs = []
    for workers in (1, 3):
        course.mark("--workers", workers)
        outputs.append(files_in(Path("out").rename(f"out{workers}")))
    assert outputs[0] == outputs[1]


def test_students_text_stays_text_in_the_report(course):
    course.people[0].name = "<img src=x onerror=alert(1)>"
    course.people[0].files = {"<i>.json": as_json({"1.1.s": "<script>"})}
    course.mark()
    assert not any(tag in course.report + course.feedback(0) for tag in ("<img", "<script", "<i>"))
    assert "&lt;script&gt;" in course.report

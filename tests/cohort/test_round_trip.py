"""From the LMS's download to its gradebook."""

import io
import json
import zipfile
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import openpyxl
import pytest

import grader
from tests.cohort import classroom
from tests.cohort.classroom import as_json, read_csv, run, with_slips, write_csv, write_zip
from tests.sheets import ANSWERS, key

DAMAGED, ABSENT, FORMULA, NAMESAKES = 10, 20, 30, (40, 41)


def class_of_300(exercise):
    """With each one's grade out of 20, from marking that sheet alone."""
    people, grades = classroom.pupils(300), []
    people[FORMULA].name = "=1+1"
    people[NAMESAKES[1]].name = people[NAMESAKES[0]].name
    for each in people:
        answers = with_slips(exercise, each.number % 3, each.number)
        each.files = {"work.json": as_json(answers)}
        result = grader.grade(exercise, answers)
        points = (20 * Decimal(str(result.score))).quantize(Decimal("0.01"), ROUND_HALF_UP)
        grades.append(str(points) if result.status == "graded" else "")
    people[DAMAGED].files, people[ABSENT].files = {"work.xlsx": b"PK\x03\x04 cut off"}, {}
    grades[DAMAGED] = grades[ABSENT] = ""
    assert grades.count("") < 10
    assert grades[NAMESAKES[0]] != grades[NAMESAKES[1]]
    return people, grades


def without(rows, *columns):
    return [[cell for index, cell in enumerate(row) if index not in columns] for row in rows]


@pytest.mark.parametrize("layout", ["/", "_/", "_"])
def test_a_class_of_300_through_moodle(course, layout):
    course.people, grades = class_of_300(course.exercise)
    done = course.mark(layout=layout)
    assert (done.exit_code, done.stderr.count("\n"), "damaged" in done.stderr) == (1, 1, True)
    assert course.grades == grades
    assert without(read_csv("out/Grades.csv"), 4, 9) == without(read_csv("Grades.csv"), 4, 9)
    assert len(classroom.as_moodle_takes("out/feedback.zip")) == 299
    for index in (FORMULA, *NAMESAKES):
        assert f"{float(grades[index]):g} of 20" in course.feedback(index)
    assert "no score yet" in course.feedback(DAMAGED)
    header, *rows = openpyxl.load_workbook("out/results.xlsx").active.iter_rows()
    assert {"Percent", "Points", "Weighted sums"} <= {cell.value for cell in header}
    assert (len(rows), rows[0][0].value, rows[0][0].data_type) == (300, "=1+1", "s")
    points = {row[1].value: row[5].value for row in rows}
    assert [points[each.email] for each in course.people] == [
        pytest.approx(float(grade), abs=0.0051) if grade else None for grade in grades
    ]


def test_a_class_of_300_through_canvas(course):
    people, grades = class_of_300(course.exercise)
    write_zip("in.zip", classroom.canvas_files(people))
    write_csv("Grades.csv", classroom.canvas_rows(people), "utf-8", lineterminator="\n")
    assert course.mark_again().exit_code == 1
    before, after = read_csv("Grades.csv"), read_csv("out/Grades.csv")
    assert [row[6] for row in after] == ["Homework (42)", "", "20.00", *grades, ""]
    assert without(after, 6) == without(before, 6)
    assert set(classroom.as_canvas_takes("out/feedback.zip")) == {
        (each.id, 90000 + each.id) for each in people if each.files
    }


def test_sheets_go_out_and_come_back_by_one_road(course):
    course.use(variants={"seed": "road"})
    write_csv("Grades.csv", classroom.moodle_rows(course.people))
    packing = "pack homework.yaml --gradebook Grades.csv --format yaml -o packed"
    assert run(*packing.split()).exit_code == 0
    sheets = classroom.as_moodle_takes("packed/sheets.zip")
    for each in course.people:
        text = sheets[each.id].decode()
        for id, value in key(course.variant(each)).items():
            text = text.replace(f"  {id}:\n", f"  {id}: {value}\n")
        each.files = {"sheet.yaml": text.encode()}
    assert (course.mark().exit_code, course.grades) == (0, ["20.00"] * 6)


def test_online_text_and_several_files_are_one_work(course):
    right = key(course.exercise)
    rows = [line.split(",") for line in (ANSWERS / "right.csv").read_text().splitlines()]
    table = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows if len(row) > 5)
    page = "<!DOCTYPE html><html><body>{}</body></html>".format
    first = {id: value for id, value in right.items() if id.startswith("1.")}
    parts = {"a.json": as_json(first), "b.json": as_json(dict(right.items() - first.items()))}
    own = write_zip(io.BytesIO(), parts).getvalue()
    course.people[0].files = {"onlinetext.html": page(f"<table>{table}</table>").encode()}
    course.people[1].files |= {"onlinetext.html": page("<p>See the file.</p>").encode()}
    course.people[2].files = parts | {"onlinetext.html": page("").encode()}
    course.people[3].files = {"all.zip": own}
    course.people[4].files |= {"photo.jpg": b"\xff\xd8\xff", "check.py": b"print(1)"}
    course.people[5].files |= {"copy.json": as_json(right)}
    assert (course.mark().exit_code, course.grades) == (0, ["20.00"] * 6)


def test_files_that_disagree_or_do_not_open_go_to_a_person(course):
    slipped = as_json(with_slips(course.exercise, 1, 1))
    course.people[0].files |= {"draft.json": slipped}
    course.people[1].files = {"draft.json": slipped, "final.xlsx": b"PK\x03\x04"}
    course.mark()
    assert course.grades[:3] == ["", "", "20.00"]
    assert "differ about the same steps: draft.json, work.json" in course.report
    assert "final.xlsx could not be opened" in course.report


def test_in_canvas_the_latest_hand_in_counts_and_lateness_costs_nothing(course):
    right, slipped = as_json(key(course.exercise)), as_json(with_slips(course.exercise, 1, 1))
    lines = "".join(
        f"<p>{line}</p>"
        for line in grader.render(grader.solve(course.exercise), "text").splitlines()
    )
    a, b, c = (each.id for each in course.people[:3])
    files = {
        f"aa_{a}_500_work.json": slipped,
        f"aa_LATE_{a}_501_better.json": right,
        f"bb_{b}_999_work.json": slipped,
        f"bb_{b}_1000_work-1.json": right,
        f"cc_{c}_text.html": f"<html><body>\n<h1>Epoch 9: s = 1</h1><div>{lines}</div>",
    }
    write_zip("in.zip", files)
    write_csv("Grades.csv", classroom.canvas_rows(course.people))
    course.mark_again()
    assert [row[6] for row in read_csv("out/Grades.csv")[3:7]] == ["20.00", "20.00", "20.00", ""]
    assert course.report.count("A later hand-in was marked") == 2
    assert course.report.count("<span>Late</span>") == 1


def test_a_grade_that_is_there_stays_unless_asked(course):
    course.people[0].grade, course.people[0].comment = "12.50", "See me"
    course.people[1].grade = "20"
    course.people[2].files, course.people[2].grade = {"a.jpg": b"\xff\xd8\xff"}, "7.00"
    assert "Grades kept as the gradebook has them: 1" in course.mark().stdout
    assert course.grades[:4] == ["12.50", "20", "7.00", "20.00"]
    assert read_csv("out/Grades.csv")[1][9] == "See me"
    assert "has 12.50, which was kept. The work earns 20." in course.report
    assert "Score: <strong>12.5 of 20" in course.feedback(0)
    course.mark_again("--replace-grades")
    assert course.grades[:4] == ["20.00", "20", "7.00", "20.00"]


def test_a_download_needs_no_gradebook_and_may_be_unpacked(course):
    course.mark()
    zipfile.ZipFile("in.zip").extractall("unpacked")
    for work in ("in.zip", "unpacked"):
        lines = run("grade", "homework.yaml", work, "--format", "json").stdout.splitlines()
        assert [json.loads(line)["score"] for line in lines] == [1] * 6
    assert run("grade", "homework.yaml", "unpacked", "-o", "plain").exit_code == 0
    assert len(classroom.as_moodle_takes("plain/feedback.zip")) == 6


def test_canvas_parts_are_not_taken_for_repeated_hand_ins(course):
    right = key(course.exercise)
    first = {id: value for id, value in right.items() if id.startswith(("1.", "2."))}
    parts = as_json(first), as_json(dict(right.items() - first.items()))
    course.people[0].files = dict(zip(("page-1.json", "page-2.json"), parts, strict=True))
    course.people[1].files = dict(zip(("page.json", "page-1.json"), parts, strict=True))
    write_zip("in.zip", classroom.canvas_files(course.people))
    write_csv("Grades.csv", classroom.canvas_rows(course.people))
    course.mark_again()
    assert [row[6] for row in read_csv("out/Grades.csv")[3:5]] == ["20.00", ""]


def test_a_blank_sheet_or_a_link_to_the_rest_is_no_low_grade(course):
    first = {id: value for id, value in key(course.exercise).items() if id.startswith("1.")}
    course.people[0].files = {"sheet.xlsx": grader.sheet(course.exercise, "xlsx")}
    course.people[1].files = {"a.json": as_json(first), "onlinetext.html": b"<p>The rest: link</p>"}
    course.people[2].files = {"a.json": as_json(first), "onlinetext.html": b"<html></html>"}
    course.mark()
    assert list(map(bool, course.grades[:3])) == [False, False, True]


def test_json_never_goes_to_students(course):
    course.mark("--format", "json")
    assert not Path("out/feedback.zip").exists()


def test_in_canvas_an_earlier_upload_is_no_repeat_of_a_later_one(course):
    right, slipped = as_json(key(course.exercise)), as_json(with_slips(course.exercise, 1, 1))
    course.people[0].files = {"work-2.json": right, "work.json": slipped}
    write_zip("in.zip", classroom.canvas_files(course.people))
    write_csv("Grades.csv", classroom.canvas_rows(course.people))
    course.mark_again()
    assert [row[6] for row in read_csv("out/Grades.csv")[3:5]] == ["", "20.00"]


def test_a_comment_from_an_earlier_run_follows_the_grade(course):
    course.people[
        0
    ].comment = "Score: 5.87 of 20. The feedback file explains each lost point. See me"
    course.people[1].comment = "See me at 5"
    course.mark()
    comments = [row[9] for row in read_csv("out/Grades.csv")[1:3]]
    assert comments == ["Score: 20 of 20. See me", "See me at 5"]

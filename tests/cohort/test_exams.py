"""A class's exams: tasks in several files, and questions that a person marks."""

import json
from pathlib import Path

import openpyxl
import pytest

import grader
from tests.cohort.classroom import as_json, as_moodle_takes, moodle_rows, run, write_csv
from tests.cohort.test_overrides import FILE, fill_in
from tests.exams.papers import SHUFFLED, right_answers
from tests.sheets import key


@pytest.fixture
def exam_with(course):
    def with_second_task(task):
        Path("task.yaml").write_text(Path("homework.yaml").read_text())
        tasks = [{"spec": "task.yaml", "points": 6}, task | {"points": 4}]
        Path("homework.yaml").write_text(json.dumps({"tasks": tasks, "scale": {"pass": "50%"}}))
        for each in course.people:
            each.files = {"a.json": as_json({"task1": key(course.exercise)})}
        return grader.load("homework.yaml")

    return with_second_task


def test_a_question_is_marked_in_the_overrides(course, exam_with):
    exam_with({"question": "Why?"})
    course.people[0].files = {"a.json": as_json({"task1": key(course.exercise) | {"1.1.s": "?"}})}
    course.mark()
    assert course.grades == [""] * 6
    fill_in("task1.1.1.s: ", "task1.1.1.s: 8 ")
    fill_in("    2:  ", "    2: 1,5")
    course.mark_again()
    assert (course.grades[:2], "pass" in course.feedback(0)) == (["15.00", ""], True)


def test_marking_the_question_gives_a_blank_exercise_no_zero(course, exam_with):
    course.people[0].files = {"a.xlsx": grader.sheet(exam_with({"question": "Why?"}), "xlsx")}
    course.mark()
    fill_in("    2:  ", "    2: 3")
    course.mark_again()
    assert (course.grades[0], "The sheet has no answers." in course.report) == ("", True)
    fill_in("    1:  ", "    1: 0")
    course.mark_again()
    assert course.grades[0] == "6.00"


def test_a_file_that_names_no_task_may_hold_the_missing_one(course, exam_with):
    exam_with({"spec": "bayes/screening"})
    work = grader.render(grader.solve(grader.load("bayes/screening")), "md")
    course.people[0].files |= {"second.md": work.encode()}
    course.people[1].files |= {"second.md": f"# Task 2\n{work}".encode()}
    course.mark()
    assert course.grades[:3] == ["", "20.00", "12.00"]
    assert "nothing could be read in second.md" in course.report


@pytest.fixture
def shuffled(course):
    """Everyone has right work, on sheets in several orders. Returns their variants."""
    Path("homework.yaml").write_text(SHUFFLED)
    exam = grader.load("homework.yaml")
    own = [grader.variant(exam, each.email) for each in course.people]
    for pupil, variant in zip(course.people, own, strict=True):
        pupil.files = {"a.json": as_json(right_answers(variant), variant=variant.code)}
    assert len({variant.task_at(2).number for variant in own}) > 2
    return own


def test_marks_and_columns_follow_the_task_when_the_order_differs(course, shuffled):
    wrong = right_answers(shuffled[0]) | {f"task{shuffled[0].task_at(3).number}": "c"}
    course.people[0].files = {"a.json": as_json(wrong, variant=shuffled[0].code)}
    course.mark()
    assert f"task {shuffled[0].task_at(2).number} on this sheet" in FILE.read_text("utf-8")
    for _ in course.people:
        fill_in("    B:  ", "    B: 1")
    course.mark_again()
    assert course.grades == ["14.67", *["16.00"] * 5]  # 11 and 12 of 15, out of 20
    header, *rows = openpyxl.load_workbook("out/results.xlsx").active.values
    found = [dict(zip(header, row, strict=True)) for row in rows]
    assert [[row[f"Task {letter}"] for letter in "ABCD"] for row in found] == [
        [8, 1, 0, 2],
        *[[8, 1, 1, 2]] * 5,
    ]
    assert sorted(row["Task C: choice"] for row in found) == [*"aaaaa", "c"]
    assert "<td>one</td><td>✓</td><td>5</td>" in course.report


def test_marks_on_paper_get_no_guess_at_the_order_of_the_tasks(course, shuffled):
    """The student may have had any group's sheet."""
    write_csv("Grades.csv", moodle_rows(course.people))
    Path("paper").mkdir()
    Path("paper/overrides.yaml").write_text("s0@example.edu: {tasks: {A: 8, C: 1, D: 0}}\n")
    paper = ("grade", "homework.yaml", "--gradebook", "Grades.csv", "-o", "paper")
    run(*paper)
    assert "Task B is to be marked" in Path("paper/report.html").read_text("utf-8")
    Path("paper/overrides.yaml").write_text("s0@example.edu: {tasks: {A: 8, B: 3, C: 1, D: 0}}\n")
    run(*paper)
    (page,) = as_moodle_takes("paper/feedback.zip").values()
    assert (b"12 of 15" in page, b"Task 1" in page) == (True, False)


def test_a_correction_in_a_shuffled_exam_needs_the_tasks_letter(course, shuffled):
    number = shuffled[0].task_at(3).number
    unclear = right_answers(shuffled[0]) | {f"task{number}": "a?"}
    course.people[0].files = {"a.json": as_json(unclear, variant=shuffled[0].code)}
    course.mark()
    fill_in("    B:  ", "    B: 4")
    fill_in("    taskC: ", "    task3: a ")
    course.mark_again()
    assert (course.grades[0], "its task&#39;s letter" in course.report) == ("", True)
    fill_in("    task3: ", "    taskC: ")
    course.mark_again()
    assert course.grades[0] == "20.00"
    fill_in("    B: 4", "    2: 4")
    assert "give its letter from the key" in course.mark_again().stderr
